"""The switches repair a failed link by themselves, with fast-failover groups."""

import os
from contextlib import closing

import pytest
from scapy.layers.inet import TCP
from scapy.layers.l2 import Ether

from bulkhead_bench import streams
from bulkhead_lab import campus, install, operations
from bulkhead_lab.isolation import await_tracking
from bulkhead_lab.launcher import launch
from support import Testbed, comes_true, on_both_pipelines, wait_until
from support.failover import await_protection, cut, detoured, groups, protection
from support.frames import raw_socket
from support.southbound import other_southbound

pytestmark = pytest.mark.slow

ETH_P_IP = 0x800


@pytest.fixture(scope="module")
def lab():
    with launch(f"failover-{os.getpid()}", ports="free", providers=other_southbound()) as running:
        yield Testbed(running)


def next_segment(host, sender):
    with closing(raw_socket(host.node, ETH_P_IP)) as raw:
        raw.settimeout(5)
        frames = (Ether(raw.recv(1 << 16)) for _ in range(1000))
        return next(frame for frame in frames if TCP in frame and frame.payload.src == sender.ip)


@on_both_pipelines
def test_any_link_may_fail_while_the_controller_is_dead(lab, isolation, pipeline):
    tracked = pipeline == "conntrack"
    grant = isolation.grant_tracked(lab.alice, "web")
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
    isolation.put_service("stream", addresses=lab.media.ip, protocols="udp", ports=streams.PORT)
    isolation.grant_tracked(lab.alice, "stream")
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
    isolation.grant_tracked(lab.alice, "web")
    await_protection(lab)
    before = protection(lab)

    lab.s1.ofctl("del-groups")

    wait_until(lambda: lab.alice.reaches(lab.web), "the grant to work")
    wait_until(lambda: protection(lab) == before, "the groups and their rules", 90, 1)


def test_deactivation_removes_the_groups(lab, isolation):
    await_protection(lab)
    active = f"/onos/v1/applications/{install.ISOLATION}/active"
    lab.undo.callback(operations.reinstall, lab.running)

    lab.rest.delete(active).expect(204)

    wait_until(lambda: not any(map(groups, lab.switches.values())), "the groups to go", 30)
