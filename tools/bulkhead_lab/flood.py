"""Bounded floods from a lab host, for the demo, the tests and the benchmarks.

A flood has a process of its own, so that it disturbs no timing in the caller. That process opens
no socket: it writes to the one that it is given, which lives in the host's namespace.
"""

import os
import random
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Callable
from ipaddress import ip_address
from types import TracebackType

from bulkhead_lab import CHECKOUT, LabError, campus
from bulkhead_lab.lab import Lab

MAX_RATE, MAX_SECONDS = 20_000, 60
TARGET, TARGET_PORT = campus.HOSTS["media"], 5201
IPV4, ARP, IPV6, LLDP = b"\x08\x00", b"\x08\x06", b"\x86\xdd", b"\x88\xcc"
TCP, UDP, ICMP6 = 6, 17, 58
NEIGHBOUR_SOLICITATION = 135
STRANGERS = "02:66:00:00:00:"  # how the MAC addresses of an EAPOL flood begin


class Frames:
    """Each public method makes one frame of the flood that it is named after."""

    def __init__(self, host: campus.Host) -> None:
        self._mac, self._ip, self._ip6 = _identity(host)
        self._target_mac, self._target_ip, _ = _identity(TARGET)
        self._to_target = self._target_mac + self._mac
        self._port = random.randrange(1 << 16)

    def ports(self) -> bytes:
        return self._to_target + _ipv4(self._ip, self._target_ip, UDP, self._datagram())

    def addresses(self) -> bytes:
        """The source address varies, and nothing else."""
        datagram = struct.pack("!4H", 40000, TARGET_PORT, 8, 0)
        return self._to_target + _ipv4(_any_ip(), self._target_ip, UDP, datagram)

    def everything(self) -> bytes:
        protocol = random.choice((TCP, UDP, random.randrange(143, 253)))
        ports = random.randrange(10_000, 1 << 16), random.randrange(10_000, 1 << 16)
        body = struct.pack("!2H2I4H", *ports, 20 << 16, 0, 0x5002, 1024, 0, 0)
        macs = _any_mac() + _any_mac()
        if random.random() < 0.5:
            return macs + _ipv4(_any_ip(), _any_ip(), protocol, body)
        return macs + _ipv6(_any_ip6(), _any_ip6(), protocol, body)

    def arp(self) -> bytes:
        request = bytes.fromhex("0001 0800 06 04 0001") + self._mac + self._ip + bytes(6)
        return b"\xff" * 6 + self._mac + ARP + request + _any_ip()

    def solicitations(self) -> bytes:
        body = struct.pack("!B7x", NEIGHBOUR_SOLICITATION) + _any_ip6()
        return self._to_target + _ipv6(self._ip6, _any_ip6(), ICMP6, body)

    def lldp(self) -> bytes:
        """Well formed, and from a chassis that is no switch."""
        tlvs = b"\x02\x07\x04" + _any_mac() + b"\x04\x05\x05eth0" + b"\x06\x02\x00\x78" + bytes(2)
        return bytes.fromhex("0180c200000e") + self._mac + LLDP + tlvs

    def eapol(self) -> bytes:
        """EAPOL-Start, from any of 256 devices."""
        source = bytes.fromhex(STRANGERS.replace(":", "")) + random.randbytes(1)
        return bytes.fromhex("0180c2000003") + source + bytes.fromhex("888e 01 01 0000")

    def fragments(self) -> bytes:
        """The four-byte tail of a datagram, which ONOS cannot parse."""
        return self._to_target + _ipv4(self._ip, self._target_ip, UDP, bytes(4), offset=185)

    def truncated(self) -> bytes:
        return self.ports()[:24]

    def _datagram(self) -> bytes:
        self._port += 1
        return struct.pack("!4H", 10_000 + self._port % 55_000, TARGET_PORT, 8, 0)


class Flood:
    """Under way once it is made. `started` is the monotonic time of its first frame."""

    def __init__(self, lab: Lab, host: str, kind: str, rate: int, seconds: float) -> None:
        if rate > MAX_RATE or seconds > MAX_SECONDS:
            raise LabError(f"a flood is limited to {MAX_RATE} frames a second for {MAX_SECONDS} s")
        with lab.node(host).socket(socket.AF_PACKET, socket.SOCK_RAW) as raw:
            raw.bind(("eth0", 0))
            self._process = subprocess.Popen(
                [sys.executable, "-m", "bulkhead_lab.flood", host, kind, str(rate), str(seconds)],
                env=os.environ | {"PYTHONPATH": str(CHECKOUT / "tools")},
                stdin=raw.fileno(),
                stdout=subprocess.PIPE,
            )
        self.started = float(self._report())

    def wait(self) -> int:
        """How many frames it sent."""
        return int(self._report())

    def stop(self) -> None:
        with self._process:
            self._process.kill()

    def _report(self) -> bytes:
        line = self._process.stdout.readline() if self._process.stdout else b""
        if not line:
            raise LabError("the flood ended early")
        return bytes(line)

    def __enter__(self) -> "Flood":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.stop()


def _identity(host: campus.Host) -> tuple[bytes, bytes, bytes]:
    ip, ip6 = (ip_address(address).packed for address in host.addresses)
    return bytes.fromhex(host.mac.replace(":", "")), ip, ip6


def _any_mac() -> bytes:
    return b"\x06" + random.randbytes(5)


def _any_ip() -> bytes:
    """In the campus's network, above every address that it uses."""
    return bytes((10, 0, random.randrange(64, 255), random.randrange(256)))


def _any_ip6() -> bytes:
    return b"\xfd" + bytes(7) + random.randbytes(8)


def _ipv4(source: bytes, target: bytes, protocol: int, body: bytes, offset: int = 0) -> bytes:
    head = struct.pack("!4H2B", 0x4500, 20 + len(body), 0, offset, 64, protocol)
    checksum = -int.from_bytes(head + source + target, "big") % 0xFFFF
    return IPV4 + head + checksum.to_bytes(2, "big") + source + target + body


def _ipv6(source: bytes, target: bytes, protocol: int, body: bytes) -> bytes:
    return IPV6 + struct.pack("!IH2B", 6 << 28, len(body), protocol, 255) + source + target + body


def _send(make: Callable[[], bytes], rate: int, seconds: float) -> None:
    with socket.socket(fileno=sys.stdin.fileno()) as raw:
        start, sent = time.monotonic(), 0
        print(start, flush=True)
        while (elapsed := time.monotonic() - start) < seconds:
            while sent <= elapsed * rate:
                raw.send(make())
                sent += 1
            time.sleep(0.001)
        print(sent, flush=True)


if __name__ == "__main__":
    frames = Frames(campus.HOSTS[sys.argv[1]])
    _send(getattr(frames, sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]))
