"""Isolation's QoS classes, on switches with real bottlenecks."""

import json
import socket
from contextlib import closing

import pytest

from bulkhead_lab import campus, contention, qosprobe
from bulkhead_lab.contention import GOLD, GUARANTEED_KBPS, Transfer, rates
from bulkhead_lab.qosprobe import SHORT, request
from support import on_both_pipelines, wait_until
from support.qosprobe import profile

SWITCHES = ("s1", "s2", "s3")


@pytest.fixture(scope="module", autouse=True)
def _bottlenecks(lab):
    with qosprobe.probes(lab.running, SWITCHES):
        yield


@pytest.fixture(scope="module")
def _probed(lab, _bottlenecks):
    """s1 keeps its guarantees, and the other two do not."""
    wanted = [request("guarantee", name, **SHORT) for name in SWITCHES]
    runs = qosprobe.conclude(lab.running, wanted)
    assert [run["verdict"] for run in runs] == ["pass", "fail", "fail"], json.dumps(runs)


@pytest.mark.slow
@pytest.mark.usefixtures("_probed")
def test_a_class_warns_of_failed_and_stale_switches_and_of_overbooking(lab, isolation):
    def warnings(qos_class=GOLD):
        policy = contention.policy(lab.running, qos_class)
        return "\n".join(
            lab.rest.put("/onos/isolation/policy?dryRun=true", policy).json["warnings"]
        )

    wait_until(lambda: f"{lab.s3.id}, which failed its probe" in warnings(), "the profiles")
    assert lab.s1.id not in warnings()
    assert "the guarantees add up to" in warnings({**GOLD, "guaranteedKbps": 20_000_000})
    with contention.services(lab.running, GOLD):
        isolation.grant(lab.bob, "stream")
        target = {"destination": contention.SERVER.ip, "port": contention.STREAM_PORT}
        (warning,) = isolation.get("trace", source=lab.bob.ip, **target)["warnings"]
        assert f"{lab.s2.id}, which failed its probe" in warning

    basic = f"/onos/v1/network/configuration/devices/{lab.s1.id}/basic"
    firmware = profile(lab, lab.s1)["make"]["firmware"]
    lab.undo.callback(lab.rest.post, basic, {"name": "s1"})
    lab.undo.callback(wait_until, lambda: not profile(lab, lab.s1)["stale"], "the old firmware")
    lab.undo.callback(lab.rest.post, basic, {"name": "s1", "swVersion": firmware})
    lab.rest.post(basic, {"name": "s1", "swVersion": "99.0"}).expect(200)
    wait_until(lambda: profile(lab, lab.s1)["stale"], "the profile to go stale")
    wait_until(lambda: f"{lab.s1.id}, which is not known to keep it" in warnings(), "a warning")


@pytest.mark.slow
@pytest.mark.usefixtures("_probed")
@on_both_pipelines
def test_a_guaranteed_service_survives_a_flood_only_with_its_class(lab):
    with contention.services(lab.running, GOLD), contention.contest(lab.running) as (stream, flood):

        def is_kept():
            alice, mallory = rates(2, stream, flood)
            return alice >= 0.9 * GUARANTEED_KBPS and mallory > 500

        def is_lost():
            alice, mallory = rates(2, stream, flood)
            return alice < 0.2 * GUARANTEED_KBPS < mallory

        wait_until(is_kept, "alice to have her rate", 40)
        contention.set_class(lab.running, None)
        wait_until(is_lost, "the flood to take the port", 40)


@on_both_pipelines
@pytest.mark.slow
def test_a_class_is_held_to_its_limit(lab):
    with (
        contention.services(lab.running, {**GOLD, "guaranteedKbps": 1000, "limitKbps": 3000}),
        closing(Transfer(lab.running, "alice", contention.STREAM_PORT, kbps=6000)) as limited,
        closing(Transfer(lab.running, "mallory", contention.BULK_PORT, kbps=6000)) as free,
    ):
        wanted = pytest.approx([3000, 6000], rel=0.1)
        wait_until(lambda: rates(2, limited, free) == wanted, "the limit to hold", 40)
    wait_until(lambda: "kbps" not in lab.s1.ofctl("dump-meters"), "the class's meter to go")


@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_INET6], ids=["IPv4", "IPv6"])
@on_both_pipelines
def test_only_a_class_decides_the_mark_that_arrives(lab, isolation, family):
    six = family == socket.AF_INET6
    level, send, receive = (
        (socket.IPPROTO_IPV6, socket.IPV6_TCLASS, socket.IPV6_RECVTCLASS)
        if six
        else (socket.IPPROTO_IP, socket.IP_TOS, socket.IP_RECVTOS)
    )
    address = campus.HOSTS["web"].addresses[six]
    isolation.edit_policy(qosClasses=[GOLD])

    for port, fields, dscp in ((7001, {"qosClass": "gold"}, 8), (7002, {}, 0)):
        isolation.put_service(
            f"udp{port}", addresses=[address], protocols=["udp"], ports=[port], **fields
        )
        isolation.grant(lab.alice, f"udp{port}")
        with (
            lab.running.node("web").socket(family, socket.SOCK_DGRAM) as server,
            lab.running.node("alice").socket(family, socket.SOCK_DGRAM) as client,
        ):
            server.setsockopt(level, receive, 1)
            server.bind((address, port))
            server.settimeout(20)
            client.setsockopt(level, send, 46 << 2)
            # The first datagram goes through the controller, and a later one by the rules.
            for _ in range(3):
                client.sendto(b"x", (address, port))
                _, ((_, _, mark),), *_ = server.recvmsg(1, 64)
                assert int.from_bytes(mark, "little") >> 2 == dscp
