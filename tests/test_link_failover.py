"""The switches repair a failed link by themselves, with fast-failover groups."""

import os
import re
from contextlib import closing, contextmanager

import pytest
from scapy.layers.inet import TCP
from scapy.layers.l2 import Ether

from bulkhead_bench import streams
from bulkhead_lab import campus, install, operations
from bulkhead_lab.isolation import await_tracking, tracking
from bulkhead_lab.launcher import launch
from support import Testbed, comes_true, wait_until
from support.frames import raw_socket
from support.southbound import other_southbound

pytestmark = pytest.mark.slow

DETOUR_PRIORITIES = (40450, 40425)
ETH_P_IP = 0x800
# ONOS confirms a group at its next poll, and may poll first while the group is on its way.
CONFIRM_SECONDS = 40


@pytest.fixture(scope="module")
def lab():
    with launch(f"failover-{os.getpid()}", ports="free", providers=other_southbound()) as running:
        yield Testbed(running)


def groups(switch):
    return sorted(re.findall(r"group_id=.*", switch.ofctl("dump-groups")))


def await_protection(lab):
    """Returns when all that alice's connections send into a trunk goes through a group."""
    trunks = tuple(f"output:{campus.port_towards(name)}" for name in campus.SWITCHES)

    def is_protected():
        rules = [rule for switch in lab.switches.values() for rule in switch.flows()]
        onwards = [rule for rule in rules if rule.priority not in DETOUR_PRIORITIES]
        plain = [rule for rule in onwards if rule.actions.endswith(trunks)]
        return any("group:" in rule.actions for rule in onwards) and not [
            rule
            for rule in plain
            if "0a:48" in str(rule) or "80" in (rule.match.get("tp_src"), rule.match.get("tp_dst"))
        ]

    wait_until(is_protected, "every link to have its detour", CONFIRM_SECONDS, 0.5)


def protection(lab):
    """The groups, and the rules that use them or carry their detours."""
    return {
        name: (
            groups(switch),
            [
                str(rule)
                for rule in switch.flows()
                if rule.priority in DETOUR_PRIORITIES or "group:" in rule.actions
            ],
        )
        for name, switch in lab.switches.items()
    }


@contextmanager
def cut(lab, *trunks):
    """Unlike `lab.link_down`, it does not wait for ONOS."""

    def set_all(state, is_down):
        for a, b in trunks:
            switch = lab.switches[a]
            switch.node.ip(f"link set {switch.ports()[campus.port_towards(b)]} {state}")
        wait_until(
            lambda: all(is_dark(a, b) == is_dark(b, a) == is_down for a, b in trunks),
            f"the switches to see {trunks} {state}",
        )

    def is_dark(a, b):
        ports = lab.switches[a].ofctl("dump-ports-desc")
        state = re.search(rf"^ {campus.port_towards(b)}\(.*?state:(.*?)$", ports, re.M | re.S)
        return "LIVE" not in state[1]

    try:
        set_all("down", True)
        yield
    finally:
        set_all("up", False)


def detoured(lab):
    rules = (rule for switch in lab.switches.values() for rule in switch.flows())
    return sum(rule.packets for rule in rules if rule.priority in DETOUR_PRIORITIES)


def next_segment(host, sender):
    with closing(raw_socket(host.node, ETH_P_IP)) as raw:
        raw.settimeout(5)
        frames = (Ether(raw.recv(1 << 16)) for _ in range(1000))
        return next(frame for frame in frames if TCP in frame and frame.payload.src == sender.ip)


def test_any_link_may_fail_while_the_controller_is_dead(lab, isolation, pipeline):
    tracked = pipeline == "conntrack"
    grant = isolation.grant(lab.alice, "web")
    if tracked:
        await_tracking(lab.running, "alice", "web", 80)
    download = lab.alice.download(lab.web)
    await_protection(lab)
    result = isolation.get("verify")
    assert (result["verified"], result["violations"]) == (True, [])

    with operations.stopped(lab.running, kill=True):
        for trunk in campus.TRUNKS:
            with cut(lab, trunk):
                for host in (lab.alice, lab.web):
                    host.forget_neighbours()
                assert download.is_flowing(within=5), trunk
                for host, peer in ((lab.alice, lab.web), (lab.web, lab.alice)):
                    assert next_segment(host, peer).src == peer.mac, trunk
                assert lab.alice.reaches(lab.web, timeout=5 if tracked else 1) == tracked, trunk
                assert not lab.mallory.reaches(lab.web, timeout=1), trunk
                assert not lab.alice.reaches(lab.erp, timeout=1), trunk
        assert detoured(lab) > 0

        with cut(lab, ("s2", "s4"), ("s3", "s4")):
            assert comes_true(lambda: not download.is_flowing(), 5)
            before = detoured(lab)
            assert not lab.alice.reaches(lab.web, timeout=1)
            assert detoured(lab) - before < 100, "frames go round in a loop"

    wait_until(lambda: lab.alice.reaches(lab.web), "the links to be used again", 60)
    isolation.revoke(grant)
    assert comes_true(lambda: not lab.alice.reaches(lab.web, timeout=1), 5)


def test_groups_outlast_a_restart_and_an_upgrade(lab, isolation):
    lab.undo.enter_context(tracking(lab.running))
    isolation.put_service("stream", addresses=lab.media.ip, protocols="udp", ports=streams.PORT)
    isolation.grant(lab.alice, "stream")
    await_tracking(lab.running, "alice", "media", streams.PORT, "udp")
    await_protection(lab)
    stream = lab.undo.enter_context(streams.streaming(lab.running, [100], answered=True))
    before = protection(lab)

    with operations.stopped(lab.running):
        assert protection(lab) == before
    await_tracking(lab.running, "alice", "media", streams.PORT, "udp")
    assert protection(lab) == before
    install.install(lab.rest, install.built_apps())
    await_tracking(lab.running, "alice", "media", streams.PORT, "udp")

    assert protection(lab) == before
    assert stream.stop_and_count_losses() == 0


def test_a_switch_that_has_lost_its_groups_gets_them_back(lab, isolation):
    lab.undo.enter_context(tracking(lab.running))
    isolation.grant(lab.alice, "web")
    await_tracking(lab.running, "alice", "web", 80)
    await_protection(lab)
    before = protection(lab)

    lab.s1.ofctl("del-groups")

    wait_until(lambda: lab.alice.reaches(lab.web), "the grant to work")
    wait_until(lambda: protection(lab) == before, "the groups and their rules", 90, 1)


def test_deactivation_removes_the_groups(lab, isolation):
    lab.undo.enter_context(tracking(lab.running))
    await_protection(lab)
    active = f"/onos/v1/applications/{install.ISOLATION}/active"
    lab.undo.callback(operations.reinstall, lab.running)

    lab.rest.delete(active).expect(204)

    wait_until(lambda: not any(map(groups, lab.switches.values())), "the groups to go", 30)
