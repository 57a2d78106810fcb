"""While one receive queue is overloaded, gives new connections an exact filter to the idlest."""

import logging
import select
import threading
import time
from collections.abc import Sequence

from bulkhead_agent.backend.ntuple import NtupleFilters
from bulkhead_agent.firewall.netlink import Change, Conntrack, Entry
from bulkhead_agent.polling import PollingMeter

OVERLOADED_PERCENT = 50
WAIT_SECONDS = 0.25
SWEEP_SECONDS = 60

log = logging.getLogger(__name__)


class QueueSteering:
    """A connection that gets no filter stays with the card's hash."""

    def __init__(self, filters: NtupleFilters, queues: Sequence[PollingMeter]) -> None:
        self._filters, self._queues = filters, queues
        self._free = list(reversed(range(filters.size)))
        self._locations: dict[int, int] = {}

    def follow(self, table: Conntrack, stop: threading.Event) -> None:
        swept = time.monotonic()
        try:
            while not stop.is_set():
                select.select([table], [], [], WAIT_SECONDS)
                loads = [queue.percent(time.monotonic()) for queue in self._queues]
                for change, entry in table.events():
                    self.on_event(change, entry, loads)
                if time.monotonic() - swept > SWEEP_SECONDS:  # the kernel may drop events
                    self.keep_only({entry.id for entry in table.dump()})
                    swept = time.monotonic()
        finally:
            self.keep_only(set())

    def on_event(self, change: Change, entry: Entry, loads: Sequence[int | None]) -> None:
        known = {queue: load for queue, load in enumerate(loads) if load is not None}
        if change in (Change.EXPIRED, Change.DELETED):
            self._remove(entry.id)
        elif change is Change.CREATED and max(known.values(), default=0) > OVERLOADED_PERCENT:
            self._add(entry, min(known, key=known.__getitem__))

    def keep_only(self, connections: set[int]) -> None:
        for number in self._locations.keys() - connections:
            self._remove(number)

    def _add(self, entry: Entry, queue: int) -> None:
        if self._free and ":" not in entry.source and entry.id not in self._locations:
            try:
                self._filters.insert(self._free[-1], entry, queue)
                self._locations[entry.id] = self._free.pop()
            except OSError as error:
                log.debug("The card has refused a filter: %s", error)

    def _remove(self, number: int) -> None:
        if number in self._locations:
            self._free.append(self._locations.pop(number))
            try:
                self._filters.delete(self._free[-1])
            except OSError as error:
                log.debug("The card has lost a filter: %s", error)
