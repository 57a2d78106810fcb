"""The firewall's connections, and the changes that have yet to be reported."""

from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from bulkhead_agent.firewall.netlink import TCP_ESTABLISHED, Entry

SIZE_IN_MARK = 0xFFFF


@dataclass(slots=True)
class Connection:
    entry: Entry
    established: bool = False
    held: bool = False
    mark: int = 0
    packets: int = 0
    size: int = 0
    end: str | None = None

    def merge(self, entry: Entry) -> bool:
        """Whether the entry changed what a report shows."""
        before = self.established, self.size
        self.established |= entry.assured and (entry.tcp_state or 0) >= TCP_ESTABLISHED
        self.packets, self.size = max(self.packets, entry.packets), max(self.size, entry.size)
        self.mark = max(self.mark, entry.mark)
        return before != (self.established, self.size)

    def to_json(self) -> dict[str, Any]:
        entry = self.entry
        return {
            "id": str(entry.id),
            "protocol": entry.protocol,
            "source": entry.source,
            "sourcePort": entry.source_port,
            "destination": entry.destination,
            "destinationPort": entry.destination_port,
            "firstPacketBytes": entry.mark & SIZE_IN_MARK,
            "established": self.established,
            "held": self.held,
            "packets": self.packets,
            "bytes": self.size,
        } | ({"end": self.end} if self.end else {})


class ConnectionTracker:
    """A report gives a connection's whole state, so one record of each is enough while the
    controller is away, and a report may be repeated. At most `limit` are open, and as many ended.
    """

    def __init__(self, limit: int) -> None:
        self.open: dict[int, Connection] = {}
        self.lost = 0
        self._limit = limit
        self._changed: dict[int, Connection] = {}
        self._ended: dict[int, Connection] = {}

    @property
    def backlog(self) -> int:
        return len(self._ended) + len(self._changed)

    @property
    def is_full(self) -> bool:
        return len(self.open) >= self._limit

    def contains(self, number: int) -> bool:
        return number in self.open or number in self._ended

    def add(self, entry: Entry) -> None:
        if self.contains(entry.id):
            return
        if self.is_full:
            self.lost += 1
        else:
            self.open[entry.id] = self._changed[entry.id] = Connection(entry)
            self.update(entry)

    def update(self, entry: Entry) -> None:
        if (connection := self.open.get(entry.id)) and connection.merge(entry):
            self._changed[entry.id] = connection

    def end(self, entry: Entry, cause: str) -> None:
        if connection := self.open.pop(entry.id, None):
            connection.merge(entry)
            connection.end = cause
            self._changed.pop(entry.id, None)
            if len(self._ended) < self._limit:
                self._ended[entry.id] = connection
            else:
                self.lost += 1

    def resend_all(self) -> None:
        self._changed = dict(self.open)

    def batch(self, size: int) -> list[Connection]:
        """Ends go first: they free ports for the connections after them, and remove bypasses."""
        return list(islice(chain(self._ended.values(), self._changed.values()), size))

    def confirm(self, batch: list[Connection]) -> None:
        """The controller has these. The tracker must not have changed since `batch`."""
        for connection in batch:
            del (self._ended if connection.end else self._changed)[connection.entry.id]
