"""Datagrams at an even pace, from a thread of the caller's."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

MAX_SECONDS = 300
PAUSE_SECONDS = 0.002
MAX_BURST = 16


@dataclass
class Sent:
    count: int = 0


@contextmanager
def paced(connection: socket.socket, rate: int, payload: bytes = b"load") -> Iterator[Sent]:
    sent, done = Sent(), threading.Event()

    def send() -> None:
        began, skipped = time.monotonic(), 0
        while not done.wait(PAUSE_SECONDS) and (elapsed := time.monotonic() - began) < MAX_SECONDS:
            due = int(elapsed * rate) - sent.count - skipped
            skipped += max(0, due - MAX_BURST)  # a stalled machine must not cause a flood
            for _ in range(min(due, MAX_BURST)):
                sent.count += 1
                with suppress(OSError):
                    connection.send(payload)

    thread = threading.Thread(target=send)
    thread.start()
    try:
        yield sent
    finally:
        done.set()
        thread.join()
