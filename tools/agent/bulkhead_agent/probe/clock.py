"""The controller's clock, estimated from the round trips to it. No host needs NTP."""

import time
from collections import deque
from dataclasses import dataclass

KEPT = 32


@dataclass(frozen=True)
class ClockOffset:
    """The controller's milliseconds are `offset` ahead of this host's, give or take `error`."""

    offset: float
    error: float

    def now(self) -> float:
        return 1000 * time.monotonic() + self.offset


class Clock:
    def __init__(self) -> None:
        self._readings: deque[ClockOffset] = deque(maxlen=KEPT)

    def add_sample(self, sent: float, answer: float, received: float) -> None:
        """The controller's clock read `answer` between two readings of `time.monotonic`."""
        new = ClockOffset(answer - 500 * (sent + received), 500 * (received - sent))
        if any(abs(old.offset - new.offset) > old.error + new.error for old in self._readings):
            self._readings.clear()  # the controller has restarted, or the clocks have drifted
        self._readings.append(new)

    def best_offset(self) -> ClockOffset:
        return min(self._readings, key=lambda reading: reading.error)
