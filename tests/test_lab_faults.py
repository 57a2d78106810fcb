"""The faults that tests inject are real to the switches and visible to ONOS."""

import pytest

from bulkhead_lab import readiness
from support import LabError, wait_until


def trunks(lab):
    return readiness.active_trunks(lab.running)


def test_a_link_goes_down_and_comes_back(lab):
    lab.link_down("s2", "s4")
    wait_until(lambda: ("s2", "s4") not in trunks(lab), "the link to go")
    lab.link_up("s2", "s4")
    wait_until(lambda: ("s2", "s4") in trunks(lab), "the link to return")


def test_a_disconnected_switch_keeps_its_rules_and_a_failed_one_loses_them(lab):
    wait_until(lambda: lab.s3.flows(dl_type="0x88cc"), "the LLDP intercept")
    lab.s3.disconnect()
    assert lab.s3.flows(dl_type="0x88cc")
    lab.s3.fail()
    assert lab.s3.flows() == []
    lab.s3.recover()
    assert lab.s3.connected


def test_a_limited_table_refuses_rules(lab):
    lab.s3.limit_flows(len(wait_until(lab.s3.flows, "the intercepts")))
    with pytest.raises(LabError, match="TABLE_FULL"):
        lab.s3.ofctl("add-flow", "priority=1,in_port=99,actions=drop")


def test_a_host_moves_to_a_free_port_or_an_unplugged_hosts(lab):
    lab.guest.plug("s3", 7)
    assert lab.s3.ports()[7] == "to-guest"
    assert 3 not in lab.s1.ports()

    with pytest.raises(LabError, match="taken by to-mallory"):
        lab.guest.plug("s1", 2)
    lab.mallory.unplug()
    lab.guest.plug("s1", 2)
    assert lab.s1.ports()[2] == "to-guest"

    lab.reset()
    assert {2: "to-mallory", 3: "to-guest"}.items() <= lab.s1.ports().items()
