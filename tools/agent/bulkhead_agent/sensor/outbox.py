"""What the tasks have counted and the controller has yet to get."""

import threading
from collections import deque
from dataclasses import dataclass

MAX_BYTES = 64 << 20


@dataclass(frozen=True)
class Batch:
    task: str
    interval: int
    interfaces: list[dict[str, object]]
    lines: str


class Outbox:
    """Drops the oldest batches when it is full, and counts their lines."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self.lost = 0
        self._room = max_bytes
        self._batches: deque[Batch] = deque()
        self._changed = threading.Condition()

    def put(self, batch: Batch) -> None:
        with self._changed:
            self._batches.append(batch)
            self._room -= len(batch.lines)
            while self._room < 0:
                self.lose(self._pop())
            self._changed.notify()

    def take(self, timeout: float) -> Batch | None:
        with self._changed:
            return self._pop() if self._changed.wait_for(lambda: self._batches, timeout) else None

    def lose(self, batch: Batch) -> None:
        with self._changed:
            self.lost += batch.lines.count("\n")

    def _pop(self) -> Batch:
        batch = self._batches.popleft()
        self._room += len(batch.lines)
        return batch
