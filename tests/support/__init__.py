"""The end-to-end tests' view of the lab. docs/reference/lab.md shows it in use."""

import pytest

from bulkhead_lab import LabError
from bulkhead_lab.waiting import comes_true, wait_until
from support.host import Host
from support.switch import Switch
from support.testbed import Testbed

on_conntrack = pytest.mark.pipelines("conntrack")
on_exact = pytest.mark.pipelines("exact")
on_both_pipelines = pytest.mark.pipelines("conntrack", "exact")
on_every_network = pytest.mark.pipelines("conntrack", "exact", "mixed")

__all__ = [
    "Host",
    "LabError",
    "Switch",
    "Testbed",
    "comes_true",
    "on_both_pipelines",
    "on_conntrack",
    "on_every_network",
    "on_exact",
    "wait_until",
]
