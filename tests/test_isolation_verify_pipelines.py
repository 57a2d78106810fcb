"""isolation:verify follows other apps' tables and groups as Open vSwitch itself does."""

import os
from contextlib import closing

import pytest

from support import on_exact
from support.foreign_rules import COOKIE, PROBES, Pipeline, Tracer, covers
from support.operations import keep_foreign_rules

SEEDS = int(os.environ.get("BULKHEAD_SEEDS", "12"))


@pytest.fixture
def install(lab, isolation):
    """Replaces the foreign rules and groups of s1, which ONOS is told to leave there."""
    keep_foreign_rules(lab)

    def replace(rules, groups=()):
        lab.s1.ofctl("del-flows", f"cookie={COOKIE}/-1")
        for number in (1, 2, 3):
            lab.s1.ofctl("del-groups", f"group_id={number}")
        for verb, lines in (("add-groups", groups), ("add-flows", rules)):
            command = ("ovs-ofctl", "-O", "OpenFlow13", verb, "s1", "-")
            lab.s1.node.check(*command, stdin="\n".join(lines))

    lab.undo.callback(replace, [])
    return replace


def test_a_drop_in_table_1_does_not_hide_a_leak_in_table_0(lab, isolation, install):
    install(
        [
            f"cookie={COOKIE},table=0,priority=100,in_port=2,actions=output:1",
            f"cookie={COOKIE},table=1,priority=60000,actions=drop",
        ]
    )

    result = isolation.get("verify")

    assert not result["verified"]
    assert [(each["from"], each["to"]) for each in result["violations"]] == [
        (f"{lab.s1.id}/2", f"{lab.s1.id}/1")
    ]


def test_an_allowed_packet_is_checked_as_it_arrives(lab, isolation, install):
    isolation.put_service("peer", addresses=[lab.mallory.ip], protocols="tcp", ports=[80])
    isolation.settle(lab.mallory)
    isolation.grant(lab.alice, "peer")
    allowed = (
        f"cookie={COOKIE},priority=100,in_port=1,vlan_tci=0/0x1fff,dl_src={lab.alice.mac},"
        f"tcp,nw_src={lab.alice.ip},nw_dst={lab.mallory.ip},tp_dst=80,actions=group:1"
    )
    install([allowed], ["group_id=1,type=all,bucket=output:2"])
    assert isolation.get("verify")["violations"] == []

    install([allowed], ["group_id=1,type=all,bucket=set_field:22->tcp_dst,output:2"])
    (violation,) = isolation.get("verify")["violations"]

    assert "nothing allows this" in violation["reason"]
    assert "destinationPort=22" in violation["reason"]


@pytest.mark.parametrize(
    "action", ["resubmit(,1)", "ct(commit,nat(dst=10.9.0.2))", "NORMAL", "push_mpls:0x8847"]
)
def test_a_rule_that_cannot_be_interpreted_is_unverified(lab, isolation, install, action):
    install([f"cookie={COOKIE},priority=100,in_port=2,ip,nw_dst=10.9.0.1,actions={action}"])

    result = isolation.get("verify")

    assert not result["verified"]
    (rule,) = result["unverified"]
    assert rule.startswith(f"{lab.s1.id} {COOKIE}: ")


@on_exact  # which leaves the later tables free
@pytest.mark.parametrize("exact", [True, False], ids=["exact", "overestimated"])
def test_generated_pipelines_agree_with_the_switch(lab, isolation, install, exact):
    tracer = lab.undo.enter_context(closing(Tracer(lab.s1)))
    leaks = 0
    for seed in range(SEEDS):
        pipeline = Pipeline(seed, exact)
        install(pipeline.rules, pipeline.groups)

        result = isolation.get("verify")
        real = {
            (probe, f"{lab.s1.id}/{port}") for probe in PROBES for port in tracer.outputs(probe)
        }

        context = f"with seed {seed}:\n{pipeline}"
        found = result["violations"]
        assert (result["unread"], result["violationCount"]) == ([], len(found)), context
        for probe, port in real:
            assert any(each["to"] in (port, None) and covers(each, probe) for each in found), (
                f"missed {probe} to {port} {context}"
            )
        for each in found if exact else []:
            assert any(each["to"] == port and covers(each, probe) for probe, port in real), (
                f"false alarm {each} {context}"
            )
        leaks += len(real)
    print(f"{leaks} deliveries in {SEEDS * len(PROBES)} traces")
    assert leaks > SEEDS
