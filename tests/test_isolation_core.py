"""Default deny, and a path for each connection that a grant allows."""

import io
import random
import socket

import pytest
from scapy.layers.inet import ICMP, IP, TCP, UDP, fragment
from scapy.layers.inet6 import ICMPv6EchoRequest, IPv6
from scapy.layers.l2 import Dot1Q, Ether

from bulkhead_lab import demo
from support import on_conntrack, on_every_network, on_exact, wait_until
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

pytestmark = on_every_network

MEDIA_PORT = "of:0000000000000004/3"


@in_both_versions
def test_nothing_passes_by_default_and_nothing_is_flooded(lab, isolation, ipv6):
    others = [lab.bob, lab.mallory, lab.printer, lab.web, lab.media]
    captures = [host.capture(lambda frame: frame.src == lab.alice.mac) for host in others]
    echo = ICMPv6EchoRequest() if ipv6 else ICMP()

    for host in others:
        lab.alice.send(
            who_has(lab.alice, host, ipv6),
            *(ip(lab.alice, host, ipv6) / top for top in (TCP(dport=80), UDP(dport=5201), echo)),
        )
    lab.alice.send(Ether(dst=BROADCAST) / IP(src=lab.alice.ip, dst="255.255.255.255") / UDP())
    isolation.settle(lab.alice)

    assert [capture.frames() for capture in captures] == [[]] * len(others)
    assert not lab.alice.reaches(lab.web, ipv6=ipv6)


@in_both_versions
def test_a_device_learns_the_mac_only_of_what_it_may_reach(lab, isolation, ipv6):
    isolation.edit_policy(portal=None)
    isolation.grant(lab.alice, "media")
    capture = lab.alice.capture()

    asked = (lab.bob, lab.web, lab.files, lab.router, lab.media, lab.portal)
    lab.alice.send(*(who_has(lab.alice, host, ipv6) for host in asked))
    allowed = {address(host, ipv6) for host in (lab.media, lab.portal)}
    wait_until(lambda: allowed <= answers(capture).keys(), "the answers")
    isolation.settle(lab.alice)

    said = answers(capture)
    told = {host.name: said.get(address(host, ipv6)) for host in asked}
    assert {name: mac for name, mac in told.items() if mac} == {
        "media": lab.media.mac,
        "portal": lab.portal.mac,
    }


@in_both_versions
def test_a_denied_http_request_is_sent_to_the_portal_and_reveals_no_server(lab, isolation, ipv6):
    lab.alice.forget_neighbours()
    capture = lab.alice.capture()
    at_servers = [host.capture(lambda frame: TCP in frame) for host in (lab.web, lab.router)]

    for server in (lab.web, lab.remote):
        head = lab.alice.check("curl", "-sgi", "-m10", server.url(ipv6=ipv6))
        assert head.startswith("HTTP/1.1 302")
        assert "Location: https://10.0.1.1/" in head

    assert not {lab.web.mac, lab.router.mac} & set(answers(capture).values())
    assert not any(f.src == lab.alice.mac for seen in at_servers for f in seen.frames())
    isolation.grant(lab.alice, "web")
    assert lab.alice.reaches(lab.web, ipv6=ipv6, timeout=5)


@in_both_versions
@on_exact
def test_a_connection_gets_its_exact_tuple_on_one_path(lab, isolation, ipv6):
    isolation.grant(lab.alice, "web")
    openings = lab.web.capture(lambda frame: TCP in frame and frame[TCP].flags == "S")

    port = lab.alice.download(lab.web, ipv6=ipv6).client_port

    there, back = isolation.rules(tp_src=port), isolation.rules(tp_dst=port)
    assert list(there) == list(back)
    assert list(there) in (["s1", "s2", "s4"], ["s1", "s3", "s4"])
    source, destination = ("ipv6_src", "ipv6_dst") if ipv6 else ("nw_src", "nw_dst")
    for rules, sender, receiver in ((there, lab.alice, lab.web), (back, lab.web, lab.alice)):
        for (rule,) in rules.values():
            assert {"in_port", "tp_src", "tp_dst", "tcp6" if ipv6 else "tcp"} <= rule.match.keys()
            assert rule.match["dl_src"] == sender.mac
            assert rule.match[source] == address(sender, ipv6)
            assert rule.match[destination] == address(receiver, ipv6)
    assert len(openings.frames(lambda frame: frame[TCP].sport == port)) == 1
    assert not lab.bob.reaches(lab.web, ipv6=ipv6)


@in_both_versions
def test_the_first_datagrams_are_neither_lost_nor_repeated(lab, isolation, ipv6):
    isolation.grant(lab.alice, "media")
    server = udp_server(lab.media, 5201, ipv6)
    lab.alice.forget_neighbours()
    client = lab.alice.socket(socket.SOCK_DGRAM, ipv6=ipv6, timeout=5)

    for number in range(5):
        client.sendto(bytes([number]), server.getsockname())
    received = [server.recvfrom(9) for _ in range(5)]
    server.sendto(b"reply", received[0][1])

    assert sorted(data[0] for data, _ in received) == [0, 1, 2, 3, 4]
    assert client.recv(9) == b"reply"
    client.sendto(b"last", server.getsockname())
    assert server.recv(9) == b"last"


@in_both_versions
def test_a_ping_goes_one_way_only(lab, isolation, ipv6):
    isolation.put_service("ping", addresses=lab.media.addresses, protocols="icmp")
    isolation.grant(lab.alice, "ping")

    assert lab.alice.pings(lab.media, ipv6=ipv6, timeout=5)
    assert not lab.media.pings(lab.alice, ipv6=ipv6)
    assert not lab.bob.pings(lab.media, ipv6=ipv6)


@in_both_versions
def test_a_service_cannot_open_a_connection_back(lab, isolation, ipv6):
    isolation.grant(lab.alice, "web")
    assert lab.alice.download(lab.web, ipv6=ipv6).is_flowing()
    capture = lab.alice.capture(lambda frame: getattr(frame, "dport", 0) == 2222)

    for top in (TCP(sport=80, dport=2222), TCP(sport=4000, dport=2222), UDP(sport=80, dport=2222)):
        lab.web.send(ip(lab.web, lab.alice, ipv6) / top)
    isolation.settle(lab.web)

    assert capture.frames() == []


@in_both_versions
def test_revoking_cuts_a_connection_in_both_directions(lab, isolation, ipv6):
    grant = isolation.grant(lab.alice, "media")
    server = udp_server(lab.media, 5201, ipv6)
    client = lab.alice.socket(socket.SOCK_DGRAM, ipv6=ipv6)
    client.sendto(b"before", server.getsockname())
    _, peer = server.recvfrom(9)
    assert isolation.carrying(lab.alice, lab.media, 5201, ipv6=ipv6)

    isolation.revoke(grant)
    wait_until(lambda: not isolation.carrying(lab.alice, lab.media, 5201, ipv6=ipv6), "it")
    ends = [host.capture(lambda f: b"after" in bytes(f)) for host in (lab.alice, lab.media)]
    client.sendto(b"after", server.getsockname())
    server.sendto(b"after", peer)
    isolation.settle(lab.alice)
    isolation.settle(lab.media)

    assert [capture.frames() for capture in ends] == [[], []]


def test_expiry_cuts_a_download(lab, isolation):
    grant = isolation.grant(lab.alice, "web", seconds=4)
    download = lab.alice.download(lab.web)
    assert download.is_flowing()

    isolation.await_event("expiry", grant)

    wait_until(lambda: not download.is_flowing(), "the download to stop")
    assert isolation.list("grants") == []
    assert not isolation.carrying(lab.alice, lab.web)


@pytest.mark.slow
@on_exact
def test_idle_rules_go_and_either_end_can_speak_again(lab, isolation):
    isolation.configure(idleSeconds=10)
    isolation.put_service(
        "shell", addresses=lab.media.ip, protocols="tcp", ports=22, attachment=MEDIA_PORT
    )
    isolation.grant(lab.alice, "shell")
    pairs = [tcp_pair(lab.alice, lab.media, 22) for _ in range(2)]
    assert isolation.rules(tp_dst=22)

    wait_until(lambda: not isolation.rules(tp_dst=22) | isolation.rules(tp_src=22), "idling", 60)

    for speaker, listener in (pairs[0], reversed(pairs[1])):
        speaker.sendall(b"still here")
        assert listener.recv(16) == b"still here"
    for _, far in pairs:
        far.close()


def test_no_frame_disconnects_a_switch_or_stops_isolation(lab, isolation):
    isolation.grant(lab.alice, "web")
    to_portal = ip(lab.mallory, lab.portal)
    known_faults = [
        *fragment(to_portal / UDP(dport=9) / bytes(1476), 1480),
        to_portal / UDP(sport=68, dport=67),
        to_portal / UDP(dport=4789),
        ip(lab.mallory, lab.portal, proto=6) / b"\1",
    ]
    samples = [
        bytes(Ether(src=lab.mallory.mac, dst=lab.portal.mac) / packet)
        for packet in (
            who_has(lab.mallory, lab.portal).payload,
            who_has(lab.mallory, lab.portal, ipv6=True).payload,
            to_portal.payload / TCP(dport=9, options=[("MSS", 1400)]),
            to_portal.payload / ICMP(type=3) / IP(src=lab.portal.ip, dst=lab.mallory.ip) / UDP(),
            Dot1Q() / IPv6(src=lab.mallory.ip6, dst=lab.portal.ip6) / UDP(dport=547),
        )
    ]
    dice = random.Random(1)
    cut = [sample[: dice.randrange(14, len(sample))] for sample in samples for _ in range(8)]
    malformed = isolation.get("status")["malformedFrames"]

    # ONOS sets a switch's classifiers up again each time that it connects.
    lab.s1.disconnect()
    lab.s1.reconnect()
    lab.await_topology()
    log_start = len(lab.log())
    lab.mallory.send(*known_faults, *cut)
    isolation.settle(lab.mallory)

    assert isolation.get("status")["malformedFrames"] > malformed
    assert "disconnected" not in lab.log()[log_start:].lower()
    assert "could not handle" not in lab.log()[log_start:]
    assert lab.alice.reaches(lab.web, timeout=5)


@pytest.mark.slow
@on_conntrack
def test_the_demo_passes(lab, isolation):
    output = io.StringIO()

    checks = demo.run(lab.running, output)

    assert {check["passed"] for check in checks} == {True}, output.getvalue()


@on_exact
def test_a_proactive_service_has_its_rules_before_any_packet_and_only_with_its_grant(
    lab, isolation
):
    isolation.put_service(**isolation.get("services/web"), proactive=True)

    def rules():
        return [flow for flow in lab.s1.flows(nw_dst=lab.web.ip) if "tp_src" not in flow.match]

    grant = isolation.grant(lab.alice, "web")

    wait_until(rules, "rules for any client port")
    download = lab.alice.download(lab.web)
    assert download.is_flowing()
    assert not isolation.rules(tp_src=download.client_port)
    assert {each["passage"] for each in isolation.list("connections", service="web")} == {
        "proactive"
    }
    assert isolation.get("verify")["violations"] == []
    assert not lab.bob.reaches(lab.web)
    isolation.revoke(grant)
    wait_until(lambda: not rules(), "the rules to go")
    assert not lab.alice.reaches(lab.web)
