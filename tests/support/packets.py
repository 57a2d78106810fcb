"""The packets that isolation's tests send by hand, in either IP version."""

import socket

import pytest
from scapy.layers.inet import IP
from scapy.layers.inet6 import (
    ICMPv6ND_NA,
    ICMPv6ND_NS,
    ICMPv6NDOptDstLLAddr,
    ICMPv6NDOptSrcLLAddr,
    IPv6,
)
from scapy.layers.l2 import ARP, Ether

BROADCAST = "ff:ff:ff:ff:ff:ff"

in_both_versions = pytest.mark.parametrize("ipv6", [False, True], ids=["ipv4", "ipv6"])


def address(host, ipv6):
    return host.ip6 if ipv6 else host.ip


def ip(source, destination, ipv6=False, **fields):
    """The Ethernet and IP headers of a packet that claims to be from `source`."""
    addresses = {"src": address(source, ipv6), "dst": address(destination, ipv6)}
    return Ether(dst=destination.mac) / (IPv6 if ipv6 else IP)(**addresses, **fields)


def who_has(asker, wanted, ipv6=False):
    if not ipv6:
        return Ether(dst=BROADCAST) / ARP(hwsrc=asker.mac, psrc=asker.ip, pdst=wanted.ip)
    headers = Ether(dst="33:33:00:00:00:01") / IPv6(src=asker.ip6, dst="ff02::1", hlim=255)
    return headers / ICMPv6ND_NS(tgt=wanted.ip6) / ICMPv6NDOptSrcLLAddr(lladdr=asker.mac)


def answers(capture):
    """What the ARP replies and neighbour advertisements in a capture say: address to MAC."""
    said = {}
    for frame in capture.frames():
        if ARP in frame and frame[ARP].op == 2:
            said[frame[ARP].psrc] = frame[ARP].hwsrc
        elif ICMPv6ND_NA in frame:
            said[frame[ICMPv6ND_NA].tgt] = frame[ICMPv6NDOptDstLLAddr].lladdr
    return said


def udp_server(host, port, ipv6=False):
    server = host.socket(socket.SOCK_DGRAM, ipv6=ipv6, timeout=5)
    server.bind((address(host, ipv6), port))
    return server


def tcp_pair(client, server, port, ipv6=False):
    """The two ends of a new TCP connection."""
    listener = server.socket(ipv6=ipv6, timeout=5)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind((address(server, ipv6), port))
    listener.listen()
    near = client.socket(ipv6=ipv6, timeout=5)
    near.connect(listener.getsockname())
    far, _ = listener.accept()
    far.settimeout(5)
    listener.close()
    return near, far
