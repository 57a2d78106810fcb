"""What the switches carry while the controller is dead, restarting or being upgraded."""

import os
import socket
import time

import pytest
from scapy.layers.dhcp import BOOTP, DHCP

from bulkhead_bench import streams
from bulkhead_lab import install, operations, readiness
from bulkhead_lab.isolation import await_tracking
from bulkhead_lab.launcher import launch
from support import Testbed, comes_true, on_both_pipelines, wait_until
from support.packets import tcp_pair
from support.southbound import other_southbound

pytestmark = [pytest.mark.slow, on_both_pipelines]


@pytest.fixture(scope="module")
def lab():
    with launch(f"outage-{os.getpid()}", ports="free", providers=other_southbound()) as running:
        yield Testbed(running)


@pytest.fixture
def tracked(pipeline):
    return pipeline == "conntrack"


def start_streams(lab, isolation, tracked):
    """One on the direct path, and one through a firewall."""
    started = []
    for port, inspection in enumerate(("none", "stateful"), streams.PORT):
        fields = {"addresses": lab.media.ip, "protocols": "udp", "inspection": inspection}
        isolation.put_service(f"udp{port}", ports=port, **fields)
        isolation.grant_tracked(lab.alice, f"udp{port}")
        streaming = streams.streaming(lab.running, [100], port, answered=True)
        started.append(lab.undo.enter_context(streaming))
    assert bool(isolation.rules(tp_dst=streams.PORT)) != tracked
    return started


def losses(started):
    return [stream.stop_and_count_losses() for stream in started]


def assert_taken_over(lab, isolation, grant, download):
    assert download.is_flowing()
    isolation.revoke(grant)
    assert comes_true(lambda: not download.is_flowing(), 5)


def await_takeover(lab, isolation, tracked):
    readiness.await_firewalls(lab.running)
    if tracked:
        await_tracking(lab.running, "alice", "media", streams.PORT, "udp")
    else:
        wait_until(lambda: isolation.list("connections", port=streams.PORT), "it", 60)


def renew(lab, leased):
    """As a client does it: from its own address, and straight to the server."""
    client = lab.guest.socket(socket.SOCK_DGRAM, timeout=5)
    client.bind((leased, 68))
    message = BOOTP(xid=7, ciaddr=leased, chaddr=bytes.fromhex(lab.guest.mac.replace(":", "")))
    client.sendto(bytes(message / DHCP(options=[("message-type", 3), "end"])), (lab.portal.ip, 67))
    return BOOTP(client.recv(1500)).yiaddr


def test_a_crash_loses_nothing_and_opens_nothing(lab, isolation, tracked):
    leased = lab.guest.dhcp()["address"]
    isolation.put_service("idle", addresses=lab.web.ip6, protocols="tcp", ports=8001)
    isolation.grant_tracked(lab.alice, "idle")
    grant = isolation.grant_tracked(lab.alice, "web")
    isolation.grant_tracked(lab.bob, "erp")
    isolation.grant_tracked(lab.bob, "web", seconds=12)
    expiry = time.monotonic() + 12
    started = start_streams(lab, isolation, tracked)
    download, expiring = lab.alice.download(lab.web), lab.bob.download(lab.web)
    near, far = tcp_pair(lab.alice, lab.web, 8001, ipv6=True)
    wait_until(lambda: lab.s1.flows(nd_target=lab.web.ip6), "rules for neighbour discovery")

    with operations.stopped(lab.running, kill=True):
        for host in (lab.alice, lab.web, lab.guest, lab.portal):
            host.forget_neighbours()
        assert download.is_flowing(within=5)
        far.sendall(b"!")
        assert near.recv(1) == b"!"
        assert lab.alice.reaches(lab.web) == tracked
        assert lab.bob.reaches(lab.erp) == tracked
        assert not lab.mallory.reaches(lab.web, timeout=1)
        assert not lab.alice.reaches(lab.erp, timeout=1)
        wait_until(lambda: time.monotonic() > expiry + 2, "the short grant's end")
        assert not expiring.is_flowing()

        def is_punted():
            found = (rule for switch in lab.switches.values() for rule in switch.flows(udp=""))
            return any(rule.hard_timeout and "CONTROLLER" in rule.actions for rule in found)

        wait_until(lambda: not is_punted(), "the switches to miss the controller", 35)
        assert renew(lab, leased) == leased

    await_takeover(lab, isolation, tracked)
    assert_taken_over(lab, isolation, grant, download)
    assert losses(started) == [0, 0]


def upgrade(lab):
    install.install(lab.rest, install.built_apps())


@pytest.mark.parametrize("replace", [upgrade, Testbed.restart])
def test_a_planned_stop_loses_nothing(lab, isolation, tracked, replace):
    grant = isolation.grant_tracked(lab.alice, "web")
    started = start_streams(lab, isolation, tracked)
    download = lab.alice.download(lab.web)

    replace(lab)

    await_takeover(lab, isolation, tracked)
    assert_taken_over(lab, isolation, grant, download)
    assert losses(started) == [0, 0]
    assert not isolation.get("status")["settings"]["keepFlowsWhenStopped"]
