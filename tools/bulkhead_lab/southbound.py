"""Runs other southbound apps in place of the lab's own providers."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from bulkhead_lab import LabError, build, campus, install
from bulkhead_lab.controller import Controller
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

PROVIDERS, FEATURE = "org.bulkhead.lab", "bulkhead-lab-providers"


def read(archives: Sequence[Path]) -> list[install.App]:
    """Refuses what cannot work before the minute that a lab takes."""
    if archives and build.stock_onos():
        raise LabError("--southbound is for the lab's own controller: unset ONOS_HOME")
    return install.in_order([install.App.read(archive) for archive in archives])


def remove_own(controller: Controller) -> None:
    """From a controller that has not started yet. ONOS's OpenFlow controller stays."""
    home = controller.node.path(controller.home)
    shutil.rmtree(home / "apps" / PROVIDERS)
    (features,) = home.glob("apache-karaf-*/etc/org.apache.karaf.features.cfg")
    features.write_text(features.read_text().replace(f" {FEATURE},", ""))
    description = home / "apps/org.onosproject.openflow/app.xml"
    suite = ElementTree.parse(description)
    suite.getroot().set("apps", "org.onosproject.openflow-base")
    suite.write(description)


def reconnect_switches(lab: Lab) -> None:
    """ONOS's meter provider knows no meters on a switch that connected before it had started."""
    logged = len(lab.controller.log())
    lab.node(campus.SWITCHES[0]).check("ovs-appctl", "bridge/reconnect")
    wait_until(
        lambda: lab.controller.log()[logged:].count("Added switch") >= len(campus.SWITCHES),
        "the switches to reconnect",
        90,
    )
