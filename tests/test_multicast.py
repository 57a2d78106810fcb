"""Streams, discovery, and all else that is no connection."""

import socket

import pytest
from scapy.layers.inet import ICMP, UDP

from support import on_both_pipelines, wait_until
from support.avahi import Avahi
from support.office import Channel, RawFrames, Tunnel, await_listener, folder, link_local_ping
from support.packets import ip

pytestmark = on_both_pipelines

SEARCH = (
    b'M-SEARCH * HTTP/1.1\r\nHOST: 239.255.255.250:1900\r\nMAN: "ssdp:discover"\r\n'
    b"MX: 1\r\nST: upnp:rootdevice\r\n\r\n"
)


@pytest.mark.parametrize("group", ["239.1.1.1", "ff15::101"], ids=["igmp", "mld"])
def test_a_stream_reaches_only_the_receivers_that_joined_and_may(lab, isolation, group):
    isolation.put_service("tv", addresses=group, ports="udp/5004", senders=lab.media.addresses)
    channel = Channel(lab.media, group, 5004)
    strays = [
        host.capture(lambda frame: UDP in frame and frame.dport == 5004)
        for host in (lab.mallory, lab.bob)
    ]
    grant = isolation.grant(lab.alice, "tv")
    for host in (lab.phone, lab.bob):
        isolation.grant(host, "tv")
    alice, phone, _ = (channel.listen(host) for host in (lab.alice, lab.phone, lab.mallory))

    def is_in_the_switches():
        return channel.works(alice) and any(rule.packets for rule in lab.s1.flows(tp_dst=5004))

    wait_until(is_in_the_switches, "the switches to carry the stream")
    assert channel.works(phone)
    assert not Channel(lab.web, group, 5004).works(alice, within=0.3)
    assert isolation.get("verify")["verified"]

    isolation.revoke(grant)
    wait_until(lambda: not channel.works(alice, within=0.3), "the revocation")
    assert channel.works(phone)
    phone.close()
    wait_until(lambda: not lab.s1.flows(tp_dst=5004), "the last receiver to leave")
    assert [capture.frames() for capture in strays] == [[], []]


@pytest.mark.slow
def test_audit_mode_carries_and_records_everything_and_its_proposal_keeps_it(lab, isolation):
    lab.undo.callback(isolation.forget_devices)
    broadcast, radio = Channel(lab.alice, "10.0.255.255", 9137), Channel(lab.bob, "239.2.2.2", 5006)
    listeners = broadcast.listen(lab.bob, join=False), radio.listen(lab.alice)
    wake_up = RawFrames(lab, lab.alice, lab.printer, 0x0842, broadcast=True)
    industrial = RawFrames(lab, lab.alice, lab.bob, 0x8892)
    llc = RawFrames(lab, lab.bob, lab.printer, None)
    tunnel = Tunnel(lab, lab.alice, lab.bob, 47)

    def working(within):
        return [
            broadcast.works(listeners[0], within),
            radio.works(listeners[1], within),
            *(each.works(within) for each in (wake_up, industrial, llc, tunnel)),
            link_local_ping(lab.alice, lab.bob, max(1, within)),
        ]

    assert not any(working(0.2))
    isolation.edit_policy(auditMode=["0.0.0.0/0", "::/0"])
    assert all(working(5))

    errors = lab.printer.capture(lambda frame: ICMP in frame and frame[ICMP].type == 3)
    lab.bob.send(ip(lab.bob, lab.printer) / ICMP(type=3) / ip(lab.printer, lab.bob).payload / UDP())
    errors.wait_for()

    wanted = {"udp", "igmp", "0x0842", "0x8892", "llc", "gre", "link-local"}
    wait_until(
        lambda: (
            wanted <= {seen["protocol"] for seen in isolation.list("observations", answered="true")}
        ),
        "the observations",
    )
    isolation.edit_policy(**isolation.get("policy/proposal") | {"auditMode": []})
    assert all(working(5))
    assert not RawFrames(lab, lab.mallory, lab.bob, 0x8892).works(0.3)


@pytest.mark.slow
def test_the_switches_carry_a_busy_flood(lab, isolation):
    isolation.edit_policy(auditMode=lab.alice.ip)
    channel = Channel(lab.alice, "239.3.3.3", 5008)
    receivers = [channel.listen(host) for host in (lab.bob, lab.printer, lab.mallory)]

    def is_in_the_switches():
        for _ in range(20):
            channel.send(b"x")
        return any(rule.packets for rule in lab.s4.flows(tp_dst=5008))

    wait_until(is_in_the_switches, "a flood's rules")
    assert all(channel.works(receiver) for receiver in receivers)
    assert isolation.get("verify")["verified"]

    isolation.edit_policy(auditMode=[])
    wait_until(lambda: not any(s.flows(tp_dst=5008) for s in lab.switches.values()), "their end")


@pytest.mark.slow
def test_avahi_finds_exactly_the_printers_and_screens_that_a_device_may_use(lab, isolation):
    printer, screen = Avahi(lab, lab.printer), Avahi(lab, lab.media)
    printer.publish("Office", "_ipp._tcp", 631)
    printer.publish("Admin", "_ssh._tcp", 22)
    screen.publish("Lobby", "_airplay._tcp", 5201)
    isolation.put_service("print", addresses=lab.printer.ip, ports="tcp/631", attachment="s3/1")
    laptop = Avahi(lab, lab.alice)

    def seen():
        return {(name, port) for name, _, port in laptop.browse()}

    assert seen() == set()
    grant = isolation.grant(lab.alice, "print")
    assert laptop.browse() == {("Office", lab.printer.ip, 631)}
    isolation.grant(lab.alice, "media")
    assert seen() == {("Office", 631), ("Lobby", 5201)}
    isolation.revoke(grant)
    assert seen() == {("Lobby", 5201)}
    isolation.edit_policy(auditMode=lab.alice.ip)
    assert seen() == {("Office", 631), ("Admin", 22), ("Lobby", 5201)}


@pytest.mark.slow
def test_ssdp_finds_only_a_server_that_a_device_may_use(lab, isolation):
    for host in (lab.media, lab.bob):
        root = folder(lab)
        settings = (
            f"port=8200\nnetwork_interface=eth0\nmedia_dir={root}\ndb_dir={root}\nlog_dir={root}\n"
        )
        (root / "conf").write_text(settings)
        host.spawn("minidlnad", "-S", "-f", f"{root}/conf", "-P", f"{root}/pid")
        await_listener(host, 8200)
    isolation.put_service("dlna", addresses=lab.media.ip, ports="tcp/8200", attachment="s4/3")
    isolation.grant(lab.alice, "dlna")
    isolation.grant(lab.mallory, "media")
    strays = lab.mallory.capture(lambda frame: b"LOCATION" in bytes(frame))
    searchers = [host.socket(socket.SOCK_DGRAM, timeout=5) for host in (lab.mallory, lab.alice)]

    for searcher in searchers:
        searcher.sendto(SEARCH, ("239.255.255.250", 1900))

    assert f"LOCATION: http://{lab.media.ip}:8200/".encode() in searchers[1].recv(2048)
    for host in (lab.media, lab.bob):
        isolation.settle(host)
    assert strays.frames() == []
    searchers[1].setblocking(False)
    with pytest.raises(BlockingIOError):
        searchers[1].recv(2048)
