"""Watches an interface of the lab. The kernel keeps and stamps the frames, so that nothing has to
run while they pass."""

import socket
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bulkhead_lab import LabError
from bulkhead_lab.node import Node

ETH_P_ALL, ETH_P_IP = 3, 0x0800
SO_RCVBUFFORCE, SO_TIMESTAMPNS = 33, 35
SOL_PACKET, PACKET_STATISTICS = 263, 6
BUFFER_BYTES = 256 << 20
SYN = 0x02
SEQUENCES = 1 << 32


@dataclass(frozen=True)
class Packet:
    """TCP or UDP over IPv4."""

    time: float  # as time.time() gives it
    outgoing: bool
    source_port: int
    destination_port: int
    is_syn: bool
    payload: bytes
    sequence: int = 0


class Tap:
    def __init__(self, raw: socket.socket) -> None:
        self._raw = raw

    def take(self) -> list[Packet]:
        """What has passed since the last call."""
        packets = []
        while True:
            try:
                data, stamps, _, (_, kind, direction, *_) = self._raw.recvmsg(1 << 17, 64)
            except BlockingIOError:
                break
            if kind == ETH_P_IP and data[9] in (socket.IPPROTO_TCP, socket.IPPROTO_UDP):
                seconds, nanos = struct.unpack("ll", stamps[0][2])
                outgoing = direction == socket.PACKET_OUTGOING
                packets.append(_parse(data, seconds + nanos / 1e9, outgoing))
        _, dropped = struct.unpack("II", self._raw.getsockopt(SOL_PACKET, PACKET_STATISTICS, 8))
        if dropped:
            raise LabError(f"the benchmark's tap missed {dropped} frames")
        return packets


@contextmanager
def tap(node: Node, interface: str = "eth0") -> Iterator[Tap]:
    with node.socket(socket.AF_PACKET, socket.SOCK_DGRAM) as raw:
        raw.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, BUFFER_BYTES)
        raw.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        raw.setblocking(False)
        raw.bind((interface, ETH_P_ALL))
        yield Tap(raw)


def streams(packets: Iterable[Packet]) -> dict[tuple[int, int], bytes]:
    """What TCP's receivers read, by source and destination port. A busy one is sent some twice."""
    segments = defaultdict(list)
    for packet in packets:
        if packet.payload:
            segments[packet.source_port, packet.destination_port].append(packet)
    return {ports: _reassemble(found) for ports, found in segments.items()}


def _reassemble(segments: list[Packet]) -> bytes:
    def position(segment: Packet) -> int:
        return (segment.sequence - segments[0].sequence + SEQUENCES // 2) % SEQUENCES

    start, stream = min(map(position, segments)), bytearray()
    for segment in sorted(segments, key=position):
        known = start + len(stream) - position(segment)
        if known < 0:
            raise LabError(f"the tap missed {-known} bytes from port {segment.source_port}")
        stream += segment.payload[known:]
    return bytes(stream)


def _parse(ip: bytes, time: float, outgoing: bool) -> Packet:
    segment = ip[(ip[0] & 0xF) * 4 :]
    source, destination, sequence = struct.unpack_from("!HHI", segment)
    tcp = ip[9] == socket.IPPROTO_TCP
    header = (segment[12] >> 4) * 4 if tcp else 8
    is_syn = tcp and bool(segment[13] & SYN)
    return Packet(time, outgoing, source, destination, is_syn, segment[header:], sequence * tcp)
