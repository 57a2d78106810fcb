"""The conntrack pipeline on live traffic."""

import re
import socket
from itertools import product

import pytest
from scapy.layers.inet import ICMP, IP, TCP, UDP
from scapy.layers.l2 import ARP, Ether

from bulkhead_lab import dosguard
from bulkhead_lab.flood import TARGET, TARGET_PORT, Flood
from support import comes_true, wait_until
from support.isolation import API
from support.packets import (
    BROADCAST,
    address,
    answers,
    in_both_versions,
    ip,
    tcp_pair,
    udp_server,
    who_has,
)

PORT = 8001
POLL_SECONDS = 5


@pytest.fixture(autouse=True)
def _readable_by_onos(lab):
    logged = len(lab.log())
    yield
    assert "OFParseError" not in lab.log()[logged:]


def tracked_rules(lab, **match):
    found = (flow for switch in lab.switches.values() for flow in switch.flows(**match))
    return [flow for flow in found if "ct(" in flow.actions]


def grant_echo(lab, isolation, protocol="tcp"):
    addresses = list(lab.web.addresses)
    isolation.put_service("echo", addresses=addresses, protocols=protocol, ports=PORT)
    return isolation.grant_tracked(lab.alice, "echo")


@pytest.mark.slow
def test_a_grant_becomes_rules_that_onos_leaves_alone(lab, isolation):
    grant_echo(lab, isolation)

    def is_old():
        rules = [*lab.s4.flows(tp_dst=PORT), *lab.s1.flows(tp_src=PORT)]
        permits = tracked_rules(lab, nw_src=lab.alice.ip)
        return rules and min(rule.seconds for rule in rules + permits) > 2 * POLL_SECONDS

    wait_until(is_old, "the rules to outlast two polls", 6 * POLL_SECONDS, 1)
    stored = lab.rest.get("/onos/v1/flows/application/org.bulkhead.isolation").expect(200).json
    assert {flow["state"] for flow in stored["flows"]} == {"ADDED"}
    assert not lab.s2.flows(nw_src=lab.alice.ip) + lab.s3.flows(nw_src=lab.alice.ip)
    result = isolation.get("verify")
    assert (result["verified"], result["violations"]) == (True, [])


@in_both_versions
def test_a_connection_gets_no_rule_and_is_still_listed(lab, isolation, ipv6):
    grant_echo(lab, isolation)

    near, far = tcp_pair(lab.alice, lab.web, PORT, ipv6)
    far.sendall(b"!")

    assert near.recv(1) == b"!"
    port, source = near.getsockname()[1], address(lab.alice, ipv6)
    (listed,) = wait_until(lambda: isolation.list("connections", sourcePort=port), "the list")
    assert listed["passage"] == "tracked"
    assert isolation.rules(tp_src=port) == {}
    trace = isolation.get("trace", source=source, destination=address(lab.web, ipv6), port=PORT)
    assert len(trace["path"]) == 3


def test_a_service_neither_opens_a_connection_back_nor_sends_out_of_state(lab, isolation):
    grant_echo(lab, isolation)
    near, far = tcp_pair(lab.alice, lab.web, PORT)
    port, forged = near.getsockname()[1], 4242
    seen = lab.alice.capture(lambda frame: TCP in frame and frame[TCP].window == forged)

    for to_port, flags in [(22, "S"), (port + 1, "SA"), (port + 1, "A"), (port, "SF"), (port, "A")]:
        segment = TCP(sport=PORT, dport=to_port, flags=flags, window=forged)
        lab.web.send(ip(lab.web, lab.alice) / segment)
    isolation.await_event("denial", "state of its TCP connection")
    far.sendall(b"!")

    assert near.recv(1) == b"!"
    assert seen.frames() == []


@in_both_versions
def test_a_fragmented_datagram_and_its_answer_arrive(lab, isolation, ipv6):
    grant_echo(lab, isolation, "udp")
    server = udp_server(lab.web, PORT, ipv6)
    client = lab.alice.socket(socket.SOCK_DGRAM, ipv6=ipv6, timeout=5)
    large = bytes(range(256)) * 16

    for datagram in (large, b"small", large):
        client.sendto(datagram, server.getsockname())
        received, sender = server.recvfrom(8192)
        server.sendto(received, sender)
        assert client.recv(8192) == datagram


@pytest.mark.parametrize(
    "end", ["revocation", "quarantine", pytest.param("expiry", marks=pytest.mark.slow)]
)
def test_an_established_connection_is_cut(lab, isolation, end):
    grant = isolation.grant_tracked(lab.alice, "web", seconds=4 if end == "expiry" else 600)
    download = lab.alice.download(lab.web)
    assert download.is_flowing()
    (tagging,) = lab.s1.flows(nw_dst=lab.web.ip, tp_dst=80)
    group = re.search(r"write_metadata:(\w+)", tagging.actions)[1]
    assert tracked_rules(lab, nw_src=lab.alice.ip, metadata=group)

    if end == "revocation":
        isolation.revoke(grant)
    elif end == "quarantine":
        lab.rest.post(f"{API}/quarantines", {"address": lab.alice.ip}).expect(201)

    assert comes_true(lambda: not download.is_flowing(), 10)
    assert not tracked_rules(lab, nw_src=lab.alice.ip, metadata=group)
    assert not lab.alice.reaches(lab.web, timeout=1)


@in_both_versions
def test_a_prefix_and_a_range_pass_with_path_mtu_discovery_and_open_no_more(lab, isolation, ipv6):
    (router,) = isolation.get("policy")["routers"]
    everywhere = ["0.0.0.0/0", "::/0"]
    isolation.edit_policy(routers=[router | {"prefixes": everywhere}])
    isolation.put_service(
        "outside", addresses=everywhere, protocols="tcp", ports="72-90", router="gateway"
    )
    isolation.grant_tracked(lab.alice, "outside")
    remote = address(lab.remote, ipv6)
    lab.alice.forget_neighbours()
    lab.alice.check("ip", "-6" if ipv6 else "-4", "route", "flush", "cache")
    at_router = lab.router.capture(lambda frame: TCP in frame and frame[TCP].sport == 4000)

    upload = ("curl", "-sg", "-m20", "--data-binary", "@-", lab.remote.url(ipv6=ipv6))
    assert "remote" in lab.alice.check(*upload, stdin="x" * 100_000)
    for server, port in product((lab.web, lab.remote), (71, 72, 90, 91)):
        lab.alice.send(
            Ether(dst=lab.router.mac)
            / ip(lab.alice, server, ipv6).payload
            / TCP(sport=4000, dport=port)
        )
    isolation.settle(lab.alice)

    assert "mtu 1280" in lab.alice.check("ip", "route", "get", remote)
    assert isolation.rules(tp_dst=80) == {}
    wait_until(lambda: any(rule.packets for rule in lab.s1.flows(metadata="0x1")), "the error")
    passed = {(frame.payload.dst, frame.dport) for frame in at_router.frames()}
    assert passed == {(remote, 72), (remote, 90)}
    result = isolation.get("verify")
    assert (result["verified"], result["violations"]) == (True, [])


def test_an_icmp_error_must_be_about_a_connection_to_its_sender(lab, isolation):
    grant_echo(lab, isolation)
    isolation.grant_tracked(lab.alice, "media")
    port = tcp_pair(lab.alice, lab.web, PORT)[0].getsockname()[1]
    errors = lab.alice.capture(lambda frame: ICMP in frame)

    def error(sender, quoted_port):
        quoted = IP(src=lab.alice.ip, dst=lab.web.ip) / TCP(sport=quoted_port, dport=PORT)
        sender.send(ip(sender, lab.alice) / ICMP(type=11) / quoted)
        isolation.settle(sender)

    error(lab.media, port)
    error(lab.web, port + 1)
    isolation.await_event("denial", "no connection of its sender's")
    error(lab.web, port)

    assert errors.wait_for().src == lab.web.mac
    assert len(errors.frames()) == 1


@pytest.mark.slow
def test_copies_past_their_limit_are_counted_and_their_packets_arrive(lab, isolation):
    grant_echo(lab, isolation, "udp")
    isolation.configure(copiesPerSecond=10)
    wait_until(lambda: copies_are_limited_to(lab.s1, 10), "the meter")
    before, count = isolation.get("status")["missedCopies"], 300
    arrived = lab.web.capture(lambda frame: UDP in frame and frame.dport == PORT)

    with dosguard.configured(lab.running, observeOnly=True):
        for first in range(20_000, 20_000 + count, 50):
            ports = range(first, first + 50)
            lab.alice.send(
                *(ip(lab.alice, lab.web) / UDP(sport=port, dport=PORT) for port in ports)
            )
            wait_until(lambda sent=ports.stop - 20_000: len(arrived.frames()) == sent, "datagrams")

        def accounted_for():
            missed = isolation.get("status")["missedCopies"] - before
            seen = len(isolation.list("connections", port=PORT, limit=1000))
            return missed > 0 and missed + seen == count

        wait_until(accounted_for, "each connection to be listed or counted", 25, 0.5)


def copies_are_limited_to(switch, rate):
    meters = re.findall(
        rf"meter=(\d+) pktps[^=]*=\s*type=drop rate={rate} ", switch.ofctl("dump-meters")
    )
    return any(
        rule.actions.startswith(f"meter:{meter},") for rule in switch.flows() for meter in meters
    )


def test_a_device_learns_of_no_one_else_and_claims_no_other_address(lab, isolation):
    grant_echo(lab, isolation)
    at_alice = lab.alice.capture()
    at_web = lab.web.capture(lambda frame: ARP in frame and frame[ARP].psrc == lab.bob.ip)
    claim = ARP(op=2, hwsrc=lab.alice.mac, psrc=lab.bob.ip, pdst=lab.web.ip)

    lab.alice.send(Ether(dst=BROADCAST) / claim)
    lab.alice.send(who_has(lab.alice, lab.bob), who_has(lab.alice, lab.web))

    wait_until(lambda: lab.web.ip in answers(at_alice), "web's answer")
    isolation.await_event("spoofing", lab.bob.ip)
    assert lab.bob.ip not in answers(at_alice)
    assert at_web.frames() == []


def test_a_flood_of_a_granted_service_is_seen_and_stopped(lab, isolation):
    isolation.put_service("flooded", addresses=TARGET.ip, protocols="udp", ports=TARGET_PORT)
    isolation.grant_tracked(lab.mallory, "flooded")

    def drops():
        return dosguard.drop_rules(lab.running, "mallory")

    def lifted():
        dosguard.lift_all(lab.running)
        return not drops()

    lab.undo.callback(wait_until, lifted, "the drop rules to go")
    with Flood(lab.running, "mallory", "ports", 1000, 40):
        assert wait_until(lambda: [rule for rule in drops() if rule.packets], "a drop", 30)


def test_a_device_past_its_quota_is_held_to_it_and_uses_up_no_other(lab, isolation):
    isolation.configure(connectionQuota=5, idleSeconds=10)
    lab.undo.callback(isolation.forget_devices)
    isolation.grant_tracked(lab.mallory, "media")
    isolation.grant_tracked(lab.alice, "web")
    ports = iter(range(20_000, 20_100))

    def is_refused():
        lab.mallory.send(ip(lab.mallory, lab.media) / UDP(sport=next(ports), dport=5201))
        return isolation.events("refusal", "quota of 5")

    wait_until(is_refused, "a refusal")
    assert len(isolation.list("connections", source=lab.mallory.ip)) <= 5
    assert lab.alice.reaches(lab.web, timeout=5)


@pytest.mark.pipelines("mixed")
def test_in_a_mixed_network_only_the_ends_of_a_path_need_to_track(lab, isolation):
    ports = {}
    for host in (lab.alice, lab.bob):
        isolation.grant_tracked(host, "web")
        ports[host.name] = host.download(lab.web).client_port

    def passages(port):
        return [each["passage"] for each in isolation.list("connections", sourcePort=port)]

    wait_until(lambda: all(map(passages, ports.values())), "both")
    assert [passages(port) for port in ports.values()] == [["tracked"], ["exact"]]
    tables = isolation.get("status")["tables"]
    assert [(each["pipeline"], each["capacity"]) for each in tables] == [
        (name, None) for name in ("conntrack", "exact", "exact", "conntrack")
    ]


def test_a_download_survives_the_loss_of_either_link(lab, isolation):
    isolation.grant_tracked(lab.alice, "web")
    download = lab.alice.download(lab.web)

    for middle in ("s2", "s3"):
        lab.link_down("s1", middle)
        assert download.is_flowing(within=10)
        assert lab.alice.reaches(lab.web, timeout=10)
        lab.link_up("s1", middle)
        lab.await_topology()


def test_a_download_survives_a_change_of_pipeline(lab, isolation):
    isolation.grant_tracked(lab.alice, "web")
    download = lab.alice.download(lab.web)
    wait_until(lambda: isolation.list("connections", sourcePort=download.client_port), "its copy")

    lab.select("exact")

    assert not tracked_rules(lab)
    assert download.is_flowing(within=5)
