"""How busy a function is that polls, and so always shows a full core."""

import struct
from dataclasses import dataclass
from pathlib import Path

COUNTERS = struct.Struct("=5Q")


@dataclass(frozen=True)
class LoopCounters:
    """What the function keeps in a file, in this order. Any unit of time will do."""

    total_time: int
    busy_time: int  # of the rounds that found packets
    packets: int
    batches: int
    batch_size: int  # the most packets that a round can take without loss

    def utilisation_since(self, earlier: "LoopCounters") -> float | None:
        """util+ of Durner's thesis. Time alone overstates, since small batches cost more."""
        elapsed, batches = self.total_time - earlier.total_time, self.batches - earlier.batches
        if elapsed <= 0 or batches < 0 or not self.batch_size:
            return None  # it has stopped, or begun anew
        filled = (self.packets - earlier.packets) / max(batches, 1) / self.batch_size
        busy = (self.busy_time - earlier.busy_time) / elapsed
        return min(1, max(0, busy * min(1, (1 + filled) / 2)))


def read_counters(path: Path) -> LoopCounters | None:
    try:
        return LoopCounters(*COUNTERS.unpack_from(path.read_bytes()))
    except (OSError, struct.error):
        return None


class PollingMeter:
    """Gives the utilisation over about the last period."""

    def __init__(self, path: Path, seconds: float = 1) -> None:
        self._path, self._seconds = path, seconds
        self._last: LoopCounters | None = None
        self._due = 0.0
        self._percent: int | None = None

    def percent(self, now: float) -> int | None:
        if now >= self._due:
            latest = read_counters(self._path)
            share = latest.utilisation_since(self._last) if latest and self._last else None
            self._percent = None if share is None else round(100 * share)
            self._last, self._due = latest, now + self._seconds
        return self._percent
