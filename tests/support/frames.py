"""Raw frames on a host's eth0. Scapy builds and reads them, and touches no network itself."""

import select
import socket
import time
from collections.abc import Callable

import scapy.layers.inet6  # noqa: F401 (teaches Ether to dissect IPv4 and IPv6)
from scapy.layers.l2 import Ether
from scapy.packet import Packet

from bulkhead_lab.node import Node
from bulkhead_lab.waiting import wait_until

ETH_P_ALL = 3
SO_RCVBUFFORCE = 33

Filter = Callable[[Packet], object]


def raw_socket(node: Node, protocol: int = 0) -> socket.socket:
    raw = node.socket(socket.AF_PACKET, socket.SOCK_RAW)
    raw.bind(("eth0", protocol))
    return raw


def encode(frame: Packet | bytes, source: str) -> bytes:
    """Left to choose a MAC, Scapy would send ARP on the machine's own network."""
    if isinstance(frame, bytes):
        return frame
    if not isinstance(frame, Ether) or not frame.fields.get("dst"):
        raise ValueError("a frame must begin with Ether(dst=...)")
    frame = frame.copy()
    frame.src = frame.fields.get("src") or source
    return bytes(frame)


class Capture:
    """The frames that arrive at a host from now on, without those that it sends."""

    def __init__(self, node: Node, keep: Filter | None) -> None:
        self._name = node.name
        self._keep = keep
        self._frames: list[Packet] = []
        self._socket = raw_socket(node, ETH_P_ALL)
        self._socket.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 16 << 20)

    def frames(self, wanted: Filter | None = None) -> list[Packet]:
        """What has arrived so far."""
        deadline = time.monotonic() + 5  # a flood must not hold the test here
        while select.select([self._socket], [], [], 0)[0] and time.monotonic() < deadline:
            data, (_, _, direction, *_) = self._socket.recvfrom(1 << 16)
            if direction != socket.PACKET_OUTGOING:
                frame = Ether(data)
                if self._keep is None or self._keep(frame):
                    self._frames.append(frame)
        return [frame for frame in self._frames if wanted is None or wanted(frame)]

    def wait_for(self, wanted: Filter | None = None, timeout: float = 5) -> Packet:
        what = f"a frame at {self._name}"
        return wait_until(lambda: self.frames(wanted), what, timeout, interval=0.02)[0]

    def close(self) -> None:
        self._socket.close()
