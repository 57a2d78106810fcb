"""A network card's n-tuple filters, through the ioctl of linux/ethtool.h."""

import array
import errno
import fcntl
import socket
import struct
from collections.abc import Callable

from bulkhead_agent.firewall.netlink import Entry

SIOCETHTOOL = 0x8946
GET_COUNT, DELETE, INSERT = 0x2E, 0x31, 0x32
FLOW_TYPES = {"tcp": 1, "udp": 2}
SPECIAL_LOCATIONS = 0x8000_0000
# struct ethtool_rxnfc: cmd, data, and of its rule the type, header, mask, queue and location,
# and then rule_cnt.
REQUEST = struct.Struct("=I4xQI72s72s4xQI4xI4x")
HEADER = struct.Struct("!4s4sHH")

Ethtool = Callable[[str, bytes], bytes]


def ethtool(interface: str, request: bytes) -> bytes:
    buffer = array.array("B", request)
    with socket.socket() as handle:
        pointer = struct.pack("16sP24x", interface.encode(), buffer.buffer_info()[0])
        fcntl.ioctl(handle, SIOCETHTOOL, pointer)
    return buffer.tobytes()


class NtupleFilters:
    """Raises OSError for a card that has none, or whose table is in use."""

    def __init__(self, interface: str, call: Ethtool = ethtool) -> None:
        self._interface, self._call = interface, call
        _, size, *_, used = REQUEST.unpack(self._ask(GET_COUNT))
        if used:
            raise OSError(errno.EBUSY, f"it has {used} filters already, which `ethtool -n` lists")
        self.size: int = size & ~SPECIAL_LOCATIONS

    def insert(self, location: int, connection: Entry, queue: int) -> None:
        addresses = map(socket.inet_aton, (connection.source, connection.destination))
        header = HEADER.pack(*addresses, connection.source_port, connection.destination_port)
        self._ask(INSERT, location, (FLOW_TYPES[connection.protocol], header, queue))

    def delete(self, location: int) -> None:
        self._ask(DELETE, location)

    def _ask(
        self, command: int, location: int = 0, rule: tuple[int, bytes, int] = (0, b"", 0)
    ) -> bytes:
        kind, header, queue = rule
        mask = b"\xff" * len(header)
        return self._call(
            self._interface, REQUEST.pack(command, 0, kind, header, mask, queue, location, 0)
        )
