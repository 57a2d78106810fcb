"""A host of the campus, and what a test can do on it or to it."""

import socket
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, closing

from scapy.packet import Packet

from bulkhead_lab import CHECKOUT, addressing, campus, traffic
from bulkhead_lab.lab import Lab
from support.frames import Capture, Filter, encode, raw_socket
from support.process import Process
from support.switch import Switch

DHCP_CLIENT = str(CHECKOUT / "tools/bulkhead_lab/dhcp-client")


class Host:
    """`ip`, `ip6` and `mac` are the planned ones, whatever a test has changed since."""

    def __init__(self, lab: Lab, name: str, undo: ExitStack) -> None:
        self.name = name
        self.node = lab.node(name)
        self._lab = lab
        self._undo = undo
        if name == campus.REMOTE:
            self.mac, self.addresses, self.http_port = (
                campus.REMOTE_MAC,
                campus.REMOTE_ADDRESSES,
                80,
            )
        else:
            plan = campus.HOSTS[name]
            self.mac, self.addresses, self.http_port = plan.mac, plan.addresses, plan.http_port
        self.ip, self.ip6 = self.addresses or (None, None)

    def __repr__(self) -> str:
        return self.name

    # Commands

    def run(
        self, *command: str, stdin: str = "", timeout: float = 30
    ) -> subprocess.CompletedProcess[str]:
        return self.node.run(*command, stdin=stdin, timeout=timeout)

    def check(self, *command: str, stdin: str = "", timeout: float = 30) -> str:
        """The output of a command that must succeed."""
        return self.node.check(*command, stdin=stdin, timeout=timeout)

    def spawn(self, *command: str, timeout: float = 60) -> Process:
        return self._undo.enter_context(closing(Process(self.node, command, timeout)))

    # Traffic

    def url(self, path: str = "/", *, ipv6: bool = False) -> str:
        return f"http://{f'[{self.ip6}]' if ipv6 else self.ip}:{self.http_port}{path}"

    def fetch(self, url: str, timeout: float = 2) -> str | None:
        return traffic.fetch(self.node, url, timeout)

    def reaches(self, server: "Host", *, ipv6: bool = False, timeout: float = 2) -> bool:
        """Whether this host gets the server's own page."""
        return traffic.reaches(self.node, server.name, server.url(ipv6=ipv6), timeout)

    def pings(self, other: "Host", *, ipv6: bool = False, timeout: float = 1) -> bool:
        return traffic.pings(self.node, other.ip6 if ipv6 else other.ip, timeout)

    def download(self, server: "Host", *, ipv6: bool = False) -> traffic.Download:
        address = server.ip6 if ipv6 else server.ip
        return self._undo.enter_context(traffic.Download(self.node, address, server.http_port))

    def socket(
        self, kind: int = socket.SOCK_STREAM, *, ipv6: bool = False, timeout: float = 2
    ) -> socket.socket:
        """An ordinary socket, on this host's network."""
        opened = self.node.socket(socket.AF_INET6 if ipv6 else socket.AF_INET, kind)
        opened.settimeout(timeout)
        return self._undo.enter_context(opened)

    def send(self, *frames: Packet | bytes) -> None:
        """Sends whole Ethernet frames. The source MAC defaults to the one that eth0 has now."""
        with raw_socket(self.node) as raw:
            source = raw.getsockname()[4].hex(":")
            for frame in frames:
                raw.send(encode(frame, source))

    def capture(self, keep: Filter | None = None) -> Capture:
        return self._undo.enter_context(closing(Capture(self.node, keep)))

    def forget_neighbours(self) -> None:
        """Makes the next packet start with ARP or neighbour discovery, and at the full MTU."""
        self.node.ip("neighbour flush dev eth0", "route flush cache")
        self.node.check("ip", "-6", "route", "flush", "cache")

    # Identity

    def become(self, *, mac: str | None = None, addresses: Sequence[str] | None = None) -> None:
        """Takes another MAC, other addresses, or both. What is not given is as planned."""
        self._undo.callback(self.restore)
        addresses = self.addresses if addresses is None else addresses
        addressing.configure(self.node, mac or self.mac, addresses)

    def restore(self) -> None:
        addressing.configure(self.node, self.mac, self.addresses)

    def dhcp(self) -> dict[str, str] | None:
        """Takes a lease, and returns its address, router, dns and portal. None if none came."""
        self._undo.callback(self.restore)
        result = self.run(DHCP_CLIENT)
        lease = dict(line.split("=", 1) for line in result.stdout.splitlines() if "=" in line)
        return lease if result.returncode == 0 else None

    # Cabling

    def unplug(self) -> None:
        """The port goes down, and stays on its switch until the cable is plugged in elsewhere."""
        self._undo.callback(self.plug_back)
        self._unplug()

    def plug(self, switch: str, port: int) -> None:
        """Moves the cable to a free port, or to that of an unplugged host."""
        self._undo.callback(self.plug_back)
        self._move(switch, port)

    def plug_back(self) -> None:
        plan = campus.HOSTS[self.name]
        self._move(plan.switch, plan.port)

    def _unplug(self) -> None:
        if place := self._place():
            place[0].port_down(place[1])

    def _move(self, switch: str, port: int) -> None:
        target, place = Switch(self._lab, switch, self._undo), self._place()
        if not place or (place[0].name, place[1]) != (switch, port):
            self._unplug()
            target.attach(campus.cable(self.name), port)
        target.port_up(port)

    def _place(self) -> tuple[Switch, int] | None:
        for name in campus.SWITCHES:
            switch = Switch(self._lab, name, self._undo)
            for port, interface in switch.ports().items():
                if interface == campus.cable(self.name):
                    return switch, port
        return None
