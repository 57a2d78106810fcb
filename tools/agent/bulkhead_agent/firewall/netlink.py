"""The kernel's connection tracking, over netlink. Names are those of nfnetlink_conntrack.h."""

import errno
import os
import socket
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from bulkhead_agent import AgentError

NETLINK_NETFILTER = 12
EVENT_GROUPS = 0b111  # new, update, destroy
SO_RCVBUFFORCE = 33
EVENT_BUFFER_BYTES = 16 << 20
MAX_EVENTS_AT_ONCE = 10_000

HEADER = struct.Struct("=IHHII")
ATTRIBUTE = struct.Struct("=HH")
NLMSG_ERROR, NLMSG_DONE = 2, 3
CT_NEW, CT_GET, CT_DELETE = 0x100, 0x101, 0x102
NLM_F_REQUEST, NLM_F_ACK, NLM_F_DUMP, NLM_F_CREATE = 0x1, 0x4, 0x300, 0x400
NLA_F_NESTED, NLA_TYPE_MASK = 0x8000, 0x3FFF

CTA_TUPLE_ORIG, CTA_STATUS, CTA_PROTOINFO, CTA_TIMEOUT, CTA_MARK = 1, 3, 4, 7, 8
CTA_COUNTERS_ORIG, CTA_COUNTERS_REPLY, CTA_ID, CTA_ZONE = 9, 10, 12, 18
CTA_TUPLE_IP, CTA_TUPLE_PROTO = 1, 2
CTA_ADDRESSES = {socket.AF_INET: (1, 2), socket.AF_INET6: (3, 4)}
CTA_PROTO_NUM, CTA_PROTO_SRC_PORT, CTA_PROTO_DST_PORT = 1, 2, 3
CTA_COUNTERS_PACKETS, CTA_COUNTERS_BYTES = 1, 2
CTA_PROTOINFO_TCP, CTA_PROTOINFO_TCP_STATE, CTA_PROTOINFO_TCP_FLAGS = 1, 1, (4, 5)
IP_CT_TCP_FLAG_BE_LIBERAL = 0x08
IPS_ASSURED = 0x4
TCP_ESTABLISHED, TCP_TIME_WAIT, TCP_CLOSE = 3, 7, 8
PROTOCOLS: dict[int, str] = {socket.IPPROTO_TCP: "tcp", socket.IPPROTO_UDP: "udp"}


class Change(Enum):
    CREATED = auto()
    UPDATED = auto()
    EXPIRED = auto()
    DELETED = auto()  # by a program, such as `conntrack -D`


@dataclass(frozen=True, slots=True)
class Entry:
    """A TCP or UDP connection that has a mark. Only some messages tell its state and counts."""

    id: int
    key: bytes  # names it to the kernel
    protocol: str
    source: str
    source_port: int
    destination: str
    destination_port: int
    mark: int
    assured: bool = False
    tcp_state: int | None = None
    packets: int = 0
    size: int = 0


class Conntrack:
    """The table of the network namespace in which it is made. It needs CAP_NET_ADMIN."""

    def __init__(self) -> None:
        try:
            self._requests, self._dumps, self._events = _open(0), _open(0), _open(EVENT_GROUPS)
        except OSError as error:
            raise AgentError(
                f"cannot follow conntrack, which needs CAP_NET_ADMIN: {error}"
            ) from None
        with suppress(PermissionError):  # as in a user namespace
            self._events.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, EVENT_BUFFER_BYTES)
        self._events.setblocking(False)

    def fileno(self) -> int:
        """Readable when there are events."""
        return self._events.fileno()

    def events(self) -> Iterator[tuple[Change, Entry]]:
        """What has happened. The kernel drops what does not fit, so this cannot replace `dump`."""
        for _ in range(MAX_EVENTS_AT_ONCE):
            try:
                data = self._events.recv(1 << 16)
            except BlockingIOError:
                return
            except OSError as error:
                if error.errno != errno.ENOBUFS:
                    raise
                continue
            for kind, flags, sender, body in _messages(data):
                if entry := _entry(body):
                    yield _change(kind, flags, sender), entry

    def dump(self) -> Iterator[Entry]:
        """The whole table. Read it to the end before the next."""
        return _ask(self._dumps, CT_GET, NLM_F_DUMP, bytes(4))

    def read(self, entry: Entry) -> Entry | None:
        """The same connection as it is now, unless it has gone."""
        found = list(_ask(self._requests, CT_GET, NLM_F_ACK, entry.key))
        return found[0] if found and found[0].id == entry.id else None

    def hold(self, entry: Entry, seconds: int | None) -> None:
        """Makes it accept packets after a gap in their sequence, and sets its timeout."""
        changes = _attribute(CTA_TIMEOUT, seconds.to_bytes(4, "big")) if seconds else b""
        if entry.protocol == "tcp":
            value_and_mask = bytes([IP_CT_TCP_FLAG_BE_LIBERAL] * 2)
            flags = b"".join(_attribute(side, value_and_mask) for side in CTA_PROTOINFO_TCP_FLAGS)
            tcp = _attribute(CTA_PROTOINFO_TCP | NLA_F_NESTED, flags)
            changes += _attribute(CTA_PROTOINFO | NLA_F_NESTED, tcp)
        list(_ask(self._requests, CT_NEW, NLM_F_ACK, entry.key + changes))


def _ask(channel: socket.socket, kind: int, flags: int, body: bytes) -> Iterator[Entry]:
    header = HEADER.pack(HEADER.size + len(body), kind, NLM_F_REQUEST | flags, 0, 0)
    channel.send(header + body)
    while True:
        for answer, _, _, payload in _messages(channel.recv(1 << 16)):
            if answer in (NLMSG_ERROR, NLMSG_DONE):
                code = -struct.unpack_from("=i", payload)[0]
                if code not in (0, errno.ENOENT):
                    raise AgentError(f"conntrack refused a request: {os.strerror(code)}")
                return
            if entry := _entry(payload):
                yield entry


def _open(groups: int) -> socket.socket:
    opened = socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, NETLINK_NETFILTER)
    opened.bind((0, groups))
    return opened


def _change(kind: int, flags: int, sender: int) -> Change:
    if kind == CT_DELETE:
        return Change.DELETED if sender else Change.EXPIRED
    return Change.CREATED if flags & NLM_F_CREATE else Change.UPDATED


def _messages(data: bytes) -> Iterator[tuple[int, int, int, bytes]]:
    at = 0
    while at < len(data):
        length, kind, flags, _, sender = HEADER.unpack_from(data, at)
        yield kind, flags, sender, data[at + HEADER.size : at + length]
        at += (length + 3) & ~3


def _entry(body: bytes) -> Entry | None:
    family, fields = socket.AddressFamily(body[0]), _attributes(body[4:])
    if not (mark := _number(fields, CTA_MARK)):
        return None
    original = _attributes(fields[CTA_TUPLE_ORIG])
    addresses, ports = _attributes(original[CTA_TUPLE_IP]), _attributes(original[CTA_TUPLE_PROTO])
    if not (protocol := PROTOCOLS.get(_number(ports, CTA_PROTO_NUM))):
        return None
    source, destination = (socket.inet_ntop(family, addresses[n]) for n in CTA_ADDRESSES[family])
    key = body[:4] + _attribute(CTA_TUPLE_ORIG | NLA_F_NESTED, fields[CTA_TUPLE_ORIG])
    tcp = _attributes(_attributes(fields.get(CTA_PROTOINFO, b"")).get(CTA_PROTOINFO_TCP, b""))
    counts = [_attributes(fields.get(n, b"")) for n in (CTA_COUNTERS_ORIG, CTA_COUNTERS_REPLY)]
    return Entry(
        id=_number(fields, CTA_ID),
        key=key + (_attribute(CTA_ZONE, fields[CTA_ZONE]) if CTA_ZONE in fields else b""),
        protocol=protocol,
        source=source,
        source_port=_number(ports, CTA_PROTO_SRC_PORT),
        destination=destination,
        destination_port=_number(ports, CTA_PROTO_DST_PORT),
        mark=mark,
        assured=bool(_number(fields, CTA_STATUS) & IPS_ASSURED),
        tcp_state=_number(tcp, CTA_PROTOINFO_TCP_STATE) or None,
        packets=sum(_number(side, CTA_COUNTERS_PACKETS) for side in counts),
        size=sum(_number(side, CTA_COUNTERS_BYTES) for side in counts),
    )


def _attributes(data: bytes) -> dict[int, bytes]:
    found, at = {}, 0
    while at < len(data):
        length, kind = ATTRIBUTE.unpack_from(data, at)
        found[kind & NLA_TYPE_MASK] = data[at + ATTRIBUTE.size : at + length]
        at += (length + 3) & ~3
    return found


def _attribute(kind: int, value: bytes) -> bytes:
    return ATTRIBUTE.pack(ATTRIBUTE.size + len(value), kind) + value + bytes(-len(value) % 4)


def _number(fields: dict[int, bytes], kind: int) -> int:
    return int.from_bytes(fields.get(kind, b""), "big")
