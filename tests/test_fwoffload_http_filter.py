"""The firewalls' proxy judges whole requests, however they are cut into segments or spelt."""

import re
import socket
import struct
from fcntl import ioctl
from termios import TIOCOUTQ

import pytest

from bulkhead_lab import firewalls
from support import wait_until

FORBIDDEN = {
    "split": [b"GET /pay", b"roll HTTP/1.0\r\n\r\n"],
    "byte by byte": [bytes([byte]) for byte in b"GET /payroll HTTP/1.0\r\n\r\n"],
    "escaped": [b"GET /%70ayRoll HTTP/1.0\r\n\r\n"],
    "with dots": [b"GET /a/..//payroll HTTP/1.0\r\n\r\n"],
    "with a backslash": [b"GET /a/..%5cpayroll HTTP/1.0\r\n\r\n"],
    "with a bad escape": [b"GET /%70ayroll/%zz/.. HTTP/1.0\r\n\r\n"],
    "absolute": [b"GET http://erp/payroll HTTP/1.0\r\n\r\n"],
    "tunnel": [b"CONNECT erp:80 HTTP/1.0\r\n\r\n"],
}
ALLOWED = [b"GET /pay", b"ments HTTP/1.0\r\n\r\n"]


@pytest.fixture
def ask(lab, isolation, offload):
    """Sends alice's segments to erp, each once the last was acknowledged. Gives the statuses."""
    isolation.grant(lab.alice, "erp")
    assert lab.alice.reaches(lab.erp, timeout=10)

    def statuses(segments, *, ipv6=False):
        client = lab.alice.socket(ipv6=ipv6, timeout=10)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.connect((lab.erp.ip6 if ipv6 else lab.erp.ip, 80))
        for segment in segments:
            wait_until(lambda: not _unacknowledged(client), "an acknowledgement", interval=0.002)
            client.sendall(segment)
        answer = b"".join(iter(lambda: client.recv(4096), b""))
        return [int(status) for status in re.findall(rb"HTTP/1\.\d (\d+)", answer)]

    return statuses


@pytest.mark.parametrize("ipv6", [False, True], ids=["IPv4", "IPv6"])
def test_a_forbidden_path_is_refused_in_every_form(ask, ipv6):
    assert ask(ALLOWED, ipv6=ipv6) == [200]

    found = {form: ask(segments, ipv6=ipv6) for form, segments in FORBIDDEN.items()}

    assert found == {form: [403] for form in FORBIDDEN}


def test_each_request_of_a_connection_is_filtered(ask):
    first = b"GET / HTTP/1.1\r\nHost: erp\r\n\r\n"

    assert ask([first + b"GET /pay", b"roll HTTP/1.0\r\n\r\n"]) == [200, 403]


def test_a_proxied_connection_needs_admission_and_can_be_withdrawn(lab, offload, ask):
    download = lab.alice.download(lab.erp)
    assert f":{download.client_port}" in lab.erp.check("ss", "-Htn", f"dst {lab.alice.ip}")

    offload.forbid(f"ip saddr {lab.alice.ip}")
    assert ask(ALLOWED, ipv6=True) == [200]
    assert not lab.alice.reaches(lab.erp, timeout=1)
    assert download.is_flowing(within=5)

    for firewall in offload.firewalls.values():
        firewall.run("conntrack", "-D", "-s", lab.alice.ip)
    wait_until(lambda: not download.is_flowing(), "the download to stop")


def test_nothing_passes_while_the_proxy_is_down(lab, offload, ask):
    for name, firewall in offload.firewalls.items():
        firewall.check(
            "kill", "-KILL", firewall.check("cat", str(firewalls.proxy_pid_file(name))).strip()
        )
        wait_until(lambda node=firewall: not node.check("ss", "-Hltn", "sport = 3129"), "its end")
    try:
        assert not lab.alice.reaches(lab.erp, timeout=1)
    finally:
        for name in offload.firewalls:
            firewalls.start_proxy(lab.running.node(name))
    assert ask(ALLOWED) == [200]


def _unacknowledged(client):
    return struct.unpack("i", ioctl(client, TIOCOUTQ, bytes(4)))[0]
