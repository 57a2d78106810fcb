"""What the kernel knows of iperf3's sockets, from sock_diag(7).

iperf3 counts what its process has read. That says nothing of duplicates, and comes in bursts after
a loss. The kernel counts segments as they arrive.
"""

import socket
import struct
from collections.abc import Iterator
from dataclasses import dataclass

NETLINK_SOCK_DIAG, SOCK_DIAG_BY_FAMILY = 4, 20
REQUEST_AND_DUMP = 0x301
NLMSG_ERROR, NLMSG_DONE = 2, 3
INET_DIAG_INFO = 2
ESTABLISHED, UNCONNECTED, LISTENING = 1, 7, 10
HEADER = struct.Struct("=IHHII")
DIAG_MESSAGE_BYTES = 72
# Of struct tcp_info: snd_mss, rtt, total_retrans, data_segs_in and dsack_dups.
TCP_INFO = struct.Struct("=16xI48xI28xI48xI60xI")


@dataclass(frozen=True)
class Socket:
    state: int
    local_port: int
    remote_port: int
    mss: int
    srtt_micros: int
    retransmissions: int
    segments_in: int
    duplicates: int  # segments that the other end says it has had twice


def dump(protocol: int, *states: int) -> list[Socket]:
    """This host's IPv4 sockets in these states."""
    mask = sum(1 << state for state in states)
    body = struct.pack("=BBBxI48x", socket.AF_INET, protocol, 1 << (INET_DIAG_INFO - 1), mask)
    header = HEADER.pack(HEADER.size + len(body), SOCK_DIAG_BY_FAMILY, REQUEST_AND_DUMP, 0, 0)
    with socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, NETLINK_SOCK_DIAG) as kernel:
        kernel.send(header + body)
        return [_parse(message) for message in _messages(kernel)]


def _messages(kernel: socket.socket) -> Iterator[bytes]:
    while True:
        data = kernel.recv(1 << 16)
        while data:
            length, kind, *_ = HEADER.unpack_from(data)
            if kind == NLMSG_ERROR:
                raise OSError("the kernel does not list its sockets; it needs inet_diag")
            if kind == NLMSG_DONE:
                return
            yield data[HEADER.size : length]
            data = data[_aligned(length) :]


def _parse(message: bytes) -> Socket:
    info, attributes = b"", message[DIAG_MESSAGE_BYTES:]
    while attributes:
        length, kind = struct.unpack_from("=HH", attributes)
        if kind == INET_DIAG_INFO:
            info = attributes[4:length]
        attributes = attributes[_aligned(length) :]
    ports = struct.unpack_from("!HH", message, 4)
    return Socket(message[1], *ports, *TCP_INFO.unpack_from(info.ljust(TCP_INFO.size, b"\0")))


def _aligned(length: int) -> int:
    return (length + 3) & ~3
