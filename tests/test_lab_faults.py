"""The faults that tests inject are real to the switches and visible to ONOS."""

import pytest

from bulkhead_lab import isolation, pipelines, readiness
from support import LabError, wait_until


@pytest.fixture(autouse=True)
def _whole_afterwards(lab):
    """ONOS refills an empty switch at its next poll, and a full one counts as full for 10 s."""

    def is_whole():
        tables = lab.rest.get(isolation.SETTINGS.status).json["tables"]
        return lab.s3.flows(ip="") and all(table["capacity"] is None for table in tables)

    lab.undo.callback(pipelines.await_pipeline, lab.running, pipelines.CONNTRACK)
    lab.undo.callback(wait_until, is_whole, "s3 to have its rules and its room", 40)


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
    wait_until(lab.s3.flows, "the intercepts")
    lab.s3.limit_flows(1)
    with pytest.raises(LabError, match="TABLE_FULL"):
        lab.s3.ofctl("add-flow", "priority=1,in_port=99,actions=drop")
