"""The controller's clock, as far as the round trips to it tell. No host needs NTP."""

import time
from collections import deque
from dataclasses import dataclass

KEPT = 32


@dataclass(frozen=True)
class Reading:
    """The controller's milliseconds are `offset` ahead of this host's, give or take `error`."""

    offset: float
    error: float

    def now(self) -> float:
        return 1000 * time.monotonic() + self.offset


class Clock:
    def __init__(self) -> None:
        self._readings: deque[Reading] = deque(maxlen=KEPT)

    def note(self, asked: float, answer: float, heard: float) -> None:
        """The controller said `answer` at some time between two readings of `time.monotonic`."""
        new = Reading(answer - 500 * (asked + heard), 500 * (heard - asked))
        if any(abs(old.offset - new.offset) > old.error + new.error for old in self._readings):
            self._readings.clear()  # the controller has restarted, or the clocks have drifted
        self._readings.append(new)

    def reading(self) -> Reading:
        return min(self._readings, key=lambda reading: reading.error)
