"""Keeps the connection tracker in step with the kernel's table."""

import select
import time
from collections.abc import Iterator, Mapping

from bulkhead_agent.firewall.netlink import (
    TCP_CLOSE,
    TCP_ESTABLISHED,
    TCP_TIME_WAIT,
    Change,
    Conntrack,
    Entry,
)
from bulkhead_agent.firewall.tracker import ConnectionTracker

CLOSINGS: Mapping[int | None, str] = {TCP_TIME_WAIT: "closed", TCP_CLOSE: "reset"}
REMOVALS = {Change.EXPIRED: "expired", Change.DELETED: "withdrawn"}
SWEEP_SECONDS = 1
SWEEP_STEP = 2_000
SWEEP_PAUSE = 4  # times as long as the sweep took


class ConntrackWatcher:
    """`timeouts` says, by protocol, for how many seconds a hold keeps a connection."""

    def __init__(
        self, table: Conntrack, tracker: ConnectionTracker, timeouts: Mapping[str, int]
    ) -> None:
        self._table, self._tracker, self._timeouts = table, tracker, timeouts
        self._sweep_due = 0.0
        self._sweeps = self._sweep_for_ever()
        self.has_swept = False

    def poll(self, seconds: float) -> None:
        """Waits at most that long for the kernel's events, and applies them."""
        select.select(
            [self._table], [], [], max(0, min(seconds, self._sweep_due - time.monotonic()))
        )
        for change, entry in self._table.events():
            self._on_event(change, entry)
        if time.monotonic() >= self._sweep_due:
            next(self._sweeps)

    def hold(self, number: int) -> bool:
        """Keeps a connection whose packets go past the firewall. False if it is unknown."""
        connection = self._tracker.open.get(number)
        if connection and (entry := self._table.read(connection.entry)):
            connection.held = True
            is_closing = entry.protocol == "tcp" and entry.tcp_state != TCP_ESTABLISHED
            self._table.hold(entry, None if is_closing else self._timeouts[entry.protocol])
        return self._tracker.contains(number)

    def _on_event(self, change: Change, entry: Entry) -> None:
        if change is Change.CREATED:
            self._tracker.add(entry)
        elif change in REMOVALS:
            self._tracker.end(entry, REMOVALS[change])
        elif connection := self._tracker.open.get(entry.id):
            # The event has no counts, which matter at a close and at each step of the mark.
            if entry.tcp_state in CLOSINGS or entry.mark > connection.mark:
                self._on_reading(self._table.read(entry) or entry)
            else:
                self._tracker.update(entry)

    def _on_reading(self, entry: Entry) -> None:
        if entry.tcp_state in CLOSINGS:
            self._tracker.end(entry, CLOSINGS[entry.tcp_state])
        else:
            self._tracker.update(entry)

    def _sweep_for_ever(self) -> Iterator[None]:
        """Yields between steps, or a large table would hold up the heartbeat."""
        while True:
            began, unseen = time.monotonic(), set(self._tracker.open)
            for count, entry in enumerate(self._table.dump(), 1):
                unseen.discard(entry.id)
                if entry.id in self._tracker.open:
                    self._on_reading(entry)
                elif entry.tcp_state not in CLOSINGS and not self._tracker.is_full:
                    self._add_if_present(entry)
                if count % SWEEP_STEP == 0:
                    yield
            self.has_swept = True
            yield  # an event may be waiting that tells why one of the unseen has gone
            for number in unseen:
                connection = self._tracker.open.get(number)
                if connection and not self._table.read(connection.entry):
                    self._tracker.end(connection.entry, "expired")
            took = time.monotonic() - began
            self._sweep_due = began + max(SWEEP_SECONDS, took * (1 + SWEEP_PAUSE))
            yield

    def _add_if_present(self, entry: Entry) -> None:
        """The dump may be older than the event that ended it, so it is read again."""
        current = self._table.read(entry)
        if current and current.tcp_state not in CLOSINGS:
            self._tracker.add(current)
