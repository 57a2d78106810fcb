"""What the switches carry while the controller is dead, restarting or being upgraded."""

import os
import time
from contextlib import nullcontext

import pytest

from bulkhead_bench import streams
from bulkhead_lab import install, operations
from bulkhead_lab.isolation import await_tracking, tracking
from bulkhead_lab.launcher import launch
from support import Testbed, comes_true, wait_until
from support.packets import tcp_pair
from support.southbound import other_southbound

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab():
    with launch(f"outage-{os.getpid()}", ports="free", providers=other_southbound()) as running:
        yield Testbed(running)


@pytest.fixture(params=["exact", "conntrack"])
def tracked(request, lab, isolation):
    tracks = request.param == "conntrack"
    with tracking(lab.running) if tracks else nullcontext():
        yield tracks


def start_stream(lab, isolation):
    isolation.put_service("stream", addresses=lab.media.ip, protocols="udp", ports=streams.PORT)
    isolation.grant(lab.alice, "stream")
    stream = lab.undo.enter_context(streams.streaming(lab.running, [100]))
    wait_until(lambda: isolation.rules(tp_dst=streams.PORT), "the stream's rules")
    return stream


def assert_taken_over(lab, isolation, grant, download):
    assert download.is_flowing()
    isolation.revoke(grant)
    assert comes_true(lambda: not download.is_flowing(), 5)


def await_takeover(isolation):
    wait_until(lambda: isolation.list("connections", port=streams.PORT), "it", 60)


def test_a_crash_loses_nothing_and_opens_nothing(lab, isolation, tracked):
    isolation.put_service("idle", addresses=lab.web.ip6, protocols="tcp", ports=8001)
    isolation.grant(lab.alice, "idle")
    grant = isolation.grant(lab.alice, "web")
    isolation.grant(lab.bob, "web", seconds=12)
    expiry = time.monotonic() + 12
    if tracked:
        await_tracking(lab.running, "bob", "web", 80)
    stream = start_stream(lab, isolation)
    download, expiring = lab.alice.download(lab.web), lab.bob.download(lab.web)
    near, far = tcp_pair(lab.alice, lab.web, 8001, ipv6=True)
    wait_until(lambda: lab.s1.flows(nd_target=lab.web.ip6), "rules for neighbour discovery")

    with operations.stopped(lab.running, kill=True):
        for host in (lab.alice, lab.web):
            host.forget_neighbours()
        assert download.is_flowing(within=5)
        far.sendall(b"!")
        assert near.recv(1) == b"!"
        assert lab.alice.reaches(lab.web) == tracked
        assert not lab.mallory.reaches(lab.web, timeout=1)
        assert not lab.alice.reaches(lab.erp, timeout=1)
        wait_until(lambda: time.monotonic() > expiry + 2, "the short grant's end")
        assert not expiring.is_flowing()

    await_takeover(isolation)
    assert_taken_over(lab, isolation, grant, download)
    assert stream.stop_and_count_losses() == 0


def test_an_upgrade_loses_nothing(lab, isolation, tracked):
    grant = isolation.grant(lab.alice, "web")
    if tracked:
        await_tracking(lab.running, "alice", "web", 80)
    stream = start_stream(lab, isolation)
    download = lab.alice.download(lab.web)

    install.install(lab.rest, install.built_apps())

    await_takeover(isolation)
    assert_taken_over(lab, isolation, grant, download)
    assert stream.stop_and_count_losses() == 0
    assert not isolation.get("status")["settings"]["keepFlowsWhenStopped"]
