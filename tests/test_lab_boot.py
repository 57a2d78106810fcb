"""The lab's controller boots on the configuration that it was built with."""

import pytest

from bulkhead_lab import build
from support.operations import karaf

SOURCES = build.CONTROLLER / "distribution/src/main/karaf/etc"


@pytest.mark.skipif(bool(build.stock_onos()), reason="about the lab's own assembly")
def test_a_boot_does_not_rewrite_the_files_that_it_is_reading(lab):
    etc = karaf(lab.running.controller) / "etc"
    unpacked = (etc / "custom.properties").stat().st_mtime

    written = [(etc / file.name).stat().st_mtime for file in SOURCES.glob("*.cfg")]

    assert max(written) <= unpacked + 1
