"""Measures a chain by the log of the proxy in front of it."""

import re
import socket
import statistics
import threading
import time
from contextlib import suppress
from pathlib import Path

from bulkhead_agent import AgentError

# Milliseconds, bytes and open connections, at the end of a line.
FIELDS = re.compile(rb"(?<![\w.-])(\d{1,9}) (\d{1,9}) (\d{1,4})\s*$")
LEAST_SECONDS, LONGEST_SECONDS = 2, 20
LEAST_REQUESTS, MOST_KEPT = 40, 100_000


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


class AccessLog:
    def __init__(self, path: Path) -> None:
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        try:
            if path.is_socket():
                path.unlink()
            self._socket.bind(str(path))
            path.chmod(0o660)
        except OSError as error:
            self._socket.close()
            raise AgentError(f"--access-log: cannot listen on {path}: {error}") from None
        self._lock = threading.Lock()
        self._begin()
        threading.Thread(target=self._listen, daemon=True).start()

    def take(self) -> dict[str, float] | None:
        """What has been served since the last measurement, once that is enough for one."""
        with self._lock:
            seconds, count = time.monotonic() - self._began, self._count
            if count < LEAST_REQUESTS or seconds < LEAST_SECONDS:
                if seconds > LONGEST_SECONDS or not count:
                    self._begin()
                return None
            measured = {
                "rate": max(1, round(count / seconds)),
                "size": max(1, round(self._bytes / count)),
                "flows": max(1, self._flows),
                "p95Millis": max(0.5, p95(self._millis)),  # the log has whole milliseconds
            }
            self._begin()
            return measured

    def close(self) -> None:
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _begin(self) -> None:
        self._began, self._count, self._bytes, self._flows = time.monotonic(), 0, 0, 0
        self._millis: list[float] = []

    def _listen(self) -> None:
        with suppress(OSError):
            while line := self._socket.recv(1 << 13):
                if fields := FIELDS.search(line):
                    self._add(*map(int, fields.groups()))

    def _add(self, millis: int, size: int, flows: int) -> None:
        with self._lock:
            self._count += 1
            self._bytes += size
            self._flows = max(self._flows, flows)
            if self._count <= MOST_KEPT:
                self._millis.append(millis)
