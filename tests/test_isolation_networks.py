"""What a real campus has: DHCP, routers, VLANs, fragments, and links that fail."""

import os
import socket

import pytest
from scapy.layers.dhcp import BOOTP, DHCP
from scapy.layers.inet import ICMP, IP, TCP, UDP, fragment
from scapy.layers.inet6 import (
    ICMPv6ND_RA,
    ICMPv6ND_RS,
    ICMPv6NDOptPrefixInfo,
    IPv6,
    IPv6ExtHdrFragment,
    fragment6,
)
from scapy.layers.l2 import ARP, Dot1Q, Ether

from support import on_every_network, on_exact, wait_until
from support.packets import BROADCAST, address, in_both_versions, ip, udp_server

pytestmark = on_every_network

PRINTER = {"protocols": "tcp", "ports": 631, "attachment": "of:0000000000000003/1"}
INTERNET = {"addresses": ["192.0.2.0/24", "2001:db8::/64"], "protocols": "tcp", "ports": 80}


def test_a_device_with_no_grants_gets_a_lease_and_names(lab, isolation):
    at_bob = lab.bob.capture(lambda frame: BOOTP in frame)

    lease = lab.guest.dhcp()

    assert lease["portal"] == "https://10.0.1.1/api/captive"
    binding = isolation.binding(lease["address"])
    assert (binding["mac"], binding["learntFrom"][lease["address"]]) == (lab.guest.mac, "dhcp")
    assert lab.web.ip in lab.guest.check("getent", "ahostsv4", "web")
    assert not lab.guest.reaches(lab.web)
    assert at_bob.frames() == []


def test_only_the_configured_server_answers_dhcp(lab, isolation):
    # Even a rule that would allow the packets opens no way for them.
    isolation.put_service("any-udp", addresses="10.0.0.0/16", protocols="udp", ports="1-65535")
    isolation.put_rule("all-udp", [lab.mallory.ip], "any-udp")
    offers = lab.alice.capture(lambda frame: BOOTP in frame)
    message = BOOTP(xid=7, chaddr=bytes.fromhex(lab.alice.mac.replace(":", "")))
    discover = IP(src="0.0.0.0", dst="255.255.255.255") / UDP(sport=68, dport=67) / message
    lab.alice.send(Ether(dst=BROADCAST) / discover / DHCP(options=[("message-type", 1), "end"]))

    message.op, message.yiaddr = 2, "10.0.66.66"
    offer = UDP(sport=67, dport=68) / message / DHCP(options=[("message-type", 2), "end"])
    lab.mallory.send(ip(lab.mallory, lab.alice) / offer, ip(lab.portal, lab.alice) / offer)

    isolation.await_event("spoofing", "answered DHCP")
    offers.wait_for(timeout=15)
    assert {frame.src for frame in offers.frames()} == {lab.portal.mac}


def test_a_lease_from_behind_a_relay_is_renewed(lab, isolation, tmp_path):
    isolation.edit_policy(dhcpServers=[lab.router.ip])
    dnsmasq = ("dnsmasq", "--no-daemon", "--conf-file=/dev/null", "--port=0")
    pool = ("--dhcp-range=10.0.50.10,10.0.50.20,255.255.0.0,1h", "--no-ping")
    lab.remote.spawn(*dnsmasq, *pool, f"--dhcp-leasefile={tmp_path}/leases")
    lab.router.spawn(*dnsmasq, f"--dhcp-relay={lab.router.ip},{lab.remote.ip}")
    for host in (lab.remote, lab.router):
        wait_until(lambda host=host: host.check("ss", "-Huln", "sport = 67"), "dnsmasq")
    leased = lab.guest.dhcp()["address"]
    answers = lab.guest.capture(lambda frame: BOOTP in frame and frame[BOOTP].xid == 7)

    message = BOOTP(xid=7, ciaddr=leased, chaddr=bytes.fromhex(lab.guest.mac.replace(":", "")))
    renewal = UDP(sport=68, dport=67) / message / DHCP(options=[("message-type", 3), "end"])
    lab.guest.send(Ether(dst=lab.router.mac) / IP(src=leased, dst=lab.remote.ip) / renewal)

    answer = answers.wait_for()
    assert (answer[IP].src, answer[BOOTP].yiaddr) == (lab.remote.ip, leased)
    assert not isolation.events("spoofing", "answered DHCP")


def test_a_router_that_has_not_advertised_itself_is_solicited(lab, isolation):
    def solicitations():
        """As the router's kernel counts them, which it does only if their checksum is right."""
        return lab.router.check("grep", "Icmp6InRouterSolicits", "/proc/net/snmp6")

    before = solicitations()
    seen = lab.router.capture(lambda frame: ICMPv6ND_RS in frame)
    lab.undo.callback(lab.introduce_hosts)
    lab.rest.delete(f"/onos/isolation/bindings/{isolation.binding(lab.router.ip)['id']}")
    (router,) = isolation.get("policy")["routers"]

    isolation.edit_policy(routers=[router | {"name": "new"}])

    seen.wait_for(lambda frame: frame.src == "02:42:55:4c:4b:00")
    wait_until(lambda: solicitations() != before, "the router to take the solicitation")


def test_only_a_listed_router_advertises_itself(lab, isolation):
    lab.undo.callback(isolation.forget_devices)
    lab.undo.callback(lab.alice.restore)
    seen = lab.alice.capture(lambda frame: ICMPv6ND_RA in frame)
    solicitations = lab.router.capture(lambda frame: ICMPv6ND_RS in frame)
    everyone = Ether(dst="33:33:00:00:00:01") / IPv6(src="fe80::1", dst="ff02::1", hlim=255)
    prefix = ICMPv6NDOptPrefixInfo(prefix="fd00::", validlifetime=5, preferredlifetime=5, A=0)
    advertisement = everyone / ICMPv6ND_RA(routerlifetime=0) / prefix

    lab.alice.send(everyone / ICMPv6ND_RS())
    solicitations.wait_for(lambda frame: frame.src == lab.alice.mac)
    lab.mallory.send(advertisement)
    isolation.await_event("spoofing", "advertised itself")
    lab.router.send(advertisement)

    seen.wait_for()
    assert {frame.src for frame in seen.frames()} == {lab.router.mac}


@in_both_versions
def test_a_service_behind_a_router_works_with_path_mtu_discovery(lab, isolation, ipv6):
    isolation.put_service("outside", **INTERNET, router="gateway")
    isolation.grant(lab.alice, "outside")
    lab.alice.forget_neighbours()

    upload = ("curl", "-sg", "-m20", "--data-binary", "@-", lab.remote.url(ipv6=ipv6))
    assert "remote" in lab.alice.check(*upload, stdin="x" * 100_000)

    assert "mtu 1280" in lab.alice.check("ip", "route", "get", address(lab.remote, ipv6))
    assert not lab.bob.reaches(lab.remote, ipv6=ipv6)


def test_an_icmp_error_must_quote_a_connection_of_its_sender(lab, isolation):
    isolation.grant(lab.alice, "web")
    port = lab.alice.download(lab.web).client_port
    errors = lab.alice.capture(lambda frame: ICMP in frame)

    def error(sender, quoted_port):
        quoted = IP(src=lab.alice.ip, dst=lab.web.ip) / TCP(sport=quoted_port, dport=80)
        sender.send(ip(sender, lab.alice) / ICMP(type=11) / quoted)
        isolation.settle(sender)

    error(lab.mallory, port)
    error(lab.web, port + 1)
    assert errors.frames() == []
    error(lab.web, port)
    assert errors.wait_for().src == lab.web.mac


def test_a_wide_prefix_behind_a_router_does_not_open_the_campus(lab, isolation):
    (router,) = isolation.get("policy")["routers"]
    isolation.edit_policy(routers=[router | {"prefixes": ["0.0.0.0/0"]}])
    isolation.put_service("outside", **INTERNET | {"addresses": "0.0.0.0/0"}, router="gateway")
    isolation.grant(lab.alice, "outside")

    assert lab.alice.reaches(lab.remote, timeout=5)
    assert not lab.alice.reaches(lab.web)


def test_a_service_may_be_a_prefix_and_a_range_of_ports(lab, isolation):
    isolation.put_service("pool", addresses="10.0.1.10/31", protocols="udp", ports="7000-7002")
    isolation.grant(lab.alice, "pool")
    servers = (lab.web, lab.media, lab.files)
    captures = [host.capture(lambda f: UDP in f and f.src == lab.alice.mac) for host in servers]

    for host in servers:
        lab.alice.send(*(ip(lab.alice, host) / UDP(dport=port) for port in range(6999, 7004)))
    wait_until(lambda: all(len(seen.frames()) >= 3 for seen in captures[:2]), "the datagrams")
    isolation.settle(lab.alice)

    ports = [sorted(frame.dport for frame in capture.frames()) for capture in captures]
    assert ports == [[7000, 7001, 7002], [7000, 7001, 7002], []]


@in_both_versions
def test_a_tagged_port_works_as_client_and_as_service(lab, isolation, ipv6):
    tagged = {"attachment": "of:0000000000000001/4", "vlan": 20}
    isolation.put_service("phone", addresses=lab.phone.addresses, protocols="icmp", **tagged)
    isolation.grant(lab.phone, "web")
    isolation.grant(lab.alice, "phone")

    assert lab.phone.download(lab.web, ipv6=ipv6).is_flowing(5)
    assert lab.alice.pings(lab.phone, ipv6=ipv6, timeout=5)
    assert lab.alice.pings(lab.phone, ipv6=ipv6, timeout=5)  # this one by the switch's rules
    assert isolation.binding(lab.phone.ip)["vlan"] == 20


def test_another_tag_is_another_device(lab, isolation):
    lab.undo.callback(isolation.forget_devices)
    isolation.grant(lab.alice, "media")
    capture = lab.media.capture(lambda frame: UDP in frame and frame.dport == 5201)

    packet = ip(lab.alice, lab.media).payload / UDP(dport=5201)
    lab.alice.send(Ether(dst=lab.media.mac) / Dot1Q(vlan=30) / packet)

    isolation.await_event("spoofing", lab.alice.ip)
    assert capture.frames() == []


@in_both_versions
@pytest.mark.parametrize("allowed_by", ["rule", "audit-mode"])
def test_a_host_behind_a_router_can_be_a_client(lab, isolation, allowed_by, ipv6):
    # With a portal, the controller would stand in for web and the router, and hide a failure.
    isolation.edit_policy(portal=None)
    lab.router.forget_neighbours()
    lab.web.forget_neighbours()
    assert not lab.remote.reaches(lab.web, ipv6=ipv6, timeout=1)

    if allowed_by == "rule":
        isolation.put_rule("branch", lab.remote.addresses, "web")
    else:
        isolation.edit_policy(auditMode=lab.remote.addresses)

    wait_until(lambda: lab.remote.reaches(lab.web, ipv6=ipv6), "remote to reach web")


def test_two_networks_of_the_campus_are_joined_without_their_router(lab, isolation):
    isolation.edit_policy(portal=None, networks=["10.0.0.0/23", "10.0.2.0/24", "fd00::/64"])
    isolation.put_service("print", addresses=lab.printer.ip, **PRINTER)
    isolation.grant(lab.alice, "print")
    at_router = lab.router.capture(lambda frame: TCP in frame)
    for host, peer in ((lab.alice, lab.printer), (lab.printer, lab.alice)):
        host.check("ip", "route", "add", peer.ip, "via", lab.router.ip)
        lab.undo.callback(host.check, "ip", "route", "del", peer.ip)
        host.forget_neighbours()

    assert lab.alice.reaches(lab.printer, timeout=5)
    assert at_router.frames() == []


def test_standing_rules_serve_printers_and_servers(lab, isolation):
    isolation.put_service("print", addresses=lab.printer.ip, **PRINTER)
    isolation.put_rule("desks-print", ["10.0.0.0/28"], "print")
    isolation.put_rule("to-web", [lab.erp.ip], "web")

    assert lab.bob.reaches(lab.printer, timeout=5)
    assert lab.erp.reaches(lab.web, timeout=5)
    assert not lab.mallory.reaches(lab.printer, timeout=1)
    assert not lab.web.reaches(lab.erp, timeout=1)


def test_taking_an_absent_devices_address_does_not_give_its_standing_rule(lab, isolation):
    isolation.put_rule("to-web", [lab.bob.ip], "web")
    assert lab.bob.reaches(lab.web, timeout=5)
    lab.undo.callback(isolation.forget_devices)
    at_web = lab.web.capture(lambda frame: frame.src == lab.mallory.mac)
    lab.bob.unplug()
    attempt = Ether(dst=lab.web.mac) / IP(src=lab.bob.ip, dst=lab.web.ip) / TCP(dport=80)

    def is_refused():
        lab.mallory.send(attempt)
        return isolation.events("spoofing", "pin the address")

    wait_until(is_refused, "mallory to get the address without the rule")
    assert at_web.frames() == []


def fragments(source, destination, ipv6, port, payload):
    datagram = UDP(sport=4000, dport=port) / payload
    identification = int.from_bytes(os.urandom(2), "big")
    if ipv6:
        header = ip(source, destination, ipv6) / IPv6ExtHdrFragment(id=identification)
        pieces = fragment6(header.payload / datagram, 1280)
        return [Ether(dst=destination.mac) / piece for piece in pieces]
    return fragment(ip(source, destination, id=identification) / datagram, 1480)


@in_both_versions
def test_large_datagrams_arrive_in_any_order_and_both_ways(lab, isolation, ipv6):
    isolation.grant(lab.alice, "media")
    server, client = udp_server(lab.media, 5201, ipv6), udp_server(lab.alice, 4000, ipv6)
    payload = bytes(range(256)) * 40

    lab.alice.send(*reversed(fragments(lab.alice, lab.media, ipv6, 5201, payload)))
    assert server.recv(1 << 16) == payload

    for size in (1476, 60_000):
        client.sendto(bytes(size), server.getsockname())
        server.sendto(server.recv(1 << 16), client.getsockname())
        assert len(client.recv(1 << 16)) == size


@in_both_versions
def test_fragments_open_nothing_for_anyone_else(lab, isolation, ipv6):
    isolation.grant(lab.alice, "media")
    server = udp_server(lab.media, 5201, ipv6)
    lab.alice.send(*fragments(lab.alice, lab.media, ipv6, 5201, bytes(4000)))
    server.recv(1 << 16)
    capture = lab.media.capture(lambda frame: b"denied" in bytes(frame))

    for sender, port in ((lab.mallory, 5201), (lab.alice, 9)):
        pieces = fragments(sender, lab.media, ipv6, port, b"denied" * 700)
        sender.send(*(reversed(pieces) if sender is lab.mallory else pieces))
        isolation.settle(sender)

    assert capture.frames() == []


@pytest.mark.parametrize("failure", ["link", "switch"])
@on_exact
def test_connections_are_spread_and_move_when_their_path_fails(lab, isolation, failure):
    isolation.grant(lab.alice, "web")
    # With 24, the odds that all take one path by chance are one in eight million.
    downloads = [lab.alice.download(lab.web) for _ in range(24)]

    def carried_by(switch):
        ports = {
            flow.match["tp_src"] for flow in isolation.rules(nw_dst=lab.web.ip).get(switch.name, [])
        }
        return [download for download in downloads if str(download.client_port) in ports]

    moving = carried_by(lab.s3)
    assert 0 < len(moving) < len(downloads)

    if failure == "link":
        lab.link_down("s3", "s4")
    else:
        lab.s3.fail()

    wait_until(lambda: carried_by(lab.s2) == downloads, "all to take the other path")
    assert all(download.is_flowing(10) for download in moving)
    wait_until(lambda: not carried_by(lab.s3), "the old rules to go")


def test_a_silent_service_is_found_on_its_own_port_alone(lab, isolation, pipeline):
    isolation.grant(lab.alice, "web")
    elsewhere = lab.bob.capture(lambda frame: socket.inet_aton(lab.web.ip) in bytes(frame))
    asked = lab.web.capture(lambda frame: ARP in frame and frame[ARP].op == 1)
    lab.rest.delete(f"/onos/isolation/bindings/{isolation.binding(lab.web.ip)['id']}").expect(204)
    lab.undo.callback(lab.introduce_hosts)
    lab.alice.forget_neighbours()

    assert lab.alice.reaches(lab.web, timeout=5)
    assert elsewhere.frames() == []
    # From 0.0.0.0, it would be a conflict to a host that is checking its own address.
    askers = {frame[ARP].psrc for frame in asked.frames()}
    assert askers - {lab.alice.ip} == {"169.254.0.66"}
    # On conntrack the search begins before alice sends anything.
    assert lab.alice.ip in askers or pipeline != "exact"
