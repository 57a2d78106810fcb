"""Waiting for conditions, and telling the user about it."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bulkhead_lab import LabError

T = TypeVar("T")

HEARTBEAT_SECONDS = 15


class WaitTimeoutError(LabError):
    """A condition did not come true in time."""


def wait_until(
    condition: Callable[[], T | None], what: str, timeout: float = 20, interval: float = 0.05
) -> T:
    """Returns the first true value of `condition`. `what` completes "waiting for ..."."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise WaitTimeoutError(f"gave up after {timeout:g} s waiting for {what}")
        time.sleep(interval)
    return value


def comes_true(condition: Callable[[], object], timeout: float) -> bool:
    try:
        return bool(wait_until(condition, "a condition", timeout))
    except WaitTimeoutError:
        return False


def say(message: str) -> None:
    """Progress goes to standard error, which leaves standard output to the results."""
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress(activity: str) -> Iterator[None]:
    """Announces long work, and shows signs of life until it is done."""
    started, done = time.monotonic(), threading.Event()

    def heartbeat() -> None:
        while not done.wait(HEARTBEAT_SECONDS):
            say(f"  ... {time.monotonic() - started:.0f} s")

    say(activity)
    threading.Thread(target=heartbeat, daemon=True).start()
    try:
        yield
    finally:
        done.set()
