"""One monitoring task, as a running `bulkhead-sensor`."""

import fcntl
import logging
import socket
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from bulkhead_agent.sensor.outbox import Batch, Outbox

FIELDS = ("source", "destination", "protocol", "sourcePort", "destinationPort")
PROTOCOLS = {"tcp": "6", "udp": "17", "icmp": "1", "icmp6": "58"}
# With its interfaces, a report stays within the controller's limit of 1 MiB.
BATCH_BYTES = 500_000
RESTART_SECONDS = 10
SIOCGIFHWADDR = 0x8927

log = logging.getLogger(__name__)


def arguments(task: Mapping[str, Any]) -> Iterator[str]:
    yield f"--method={task['method']}"
    yield f"--size={task['size']}"
    yield f"--interval={task['intervalSeconds']}"
    if task["method"] == "coupons":
        yield f"--heavy-packets={task['heavyPackets']}"
    for name in ("network", "protocol", "port"):
        if value := task["filter"].get(name):
            yield f"--{name}={PROTOCOLS.get(value, value)}"
    yield from (f"--without={field}" for field in FIELDS if field not in task["fields"])
    yield from ["--off-path"] * task["offPath"] + ["--payloads"] * task["payloads"]


class TaskProcess:
    def __init__(
        self, task: Mapping[str, Any], slot: int, command: Sequence[str], outbox: Outbox
    ) -> None:
        self.task, self.slot = task, slot
        self.state: dict[str, Any] = {
            "name": task["name"],
            "missedPackets": 0,
            "undecodedPackets": 0,
        }
        self._outbox, self._started = outbox, time.monotonic()
        self._interval = time.time_ns() // 1000
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True, errors="replace"
        )
        self._threads = [
            threading.Thread(target=self._read_counts, args=[self._process.stdout], daemon=True),
            threading.Thread(target=self._read_errors, args=[self._process.stderr], daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def needs_restart(self) -> bool:
        ended = self._process.poll() is not None
        return ended and time.monotonic() - self._started > RESTART_SECONDS

    def close(self) -> None:
        """Its last counts are in the outbox when this returns."""
        with self._process:
            self._process.terminate()
            for thread in self._threads:
                thread.join()

    def _read_counts(self, output: Iterable[str]) -> None:
        lines: list[str] = []
        size = 0
        for line in output:
            ends_interval = line.startswith("interval ")
            if not ends_interval and line.endswith("\n"):
                lines.append(line)
                size += len(line)
            if lines and (ends_interval or size > BATCH_BYTES):
                self._queue(lines)
                lines, size = [], 0
            if ends_interval:
                self._end_interval(*line.split()[1:])

    def _queue(self, lines: Sequence[str]) -> None:
        indexes = {int(line.split(maxsplit=2)[1]) for line in lines}
        interfaces = list(_describe(indexes))
        self._outbox.put(Batch(self.task["name"], self._interval, interfaces, "".join(lines)))

    def _end_interval(self, capture: str, interfaces: str, missed: str, undecoded: str) -> None:
        self._interval += 1
        self.state = self.state | {
            "capture": capture,
            "interfaces": int(interfaces),
            "missedPackets": self.state["missedPackets"] + int(missed),
            "undecodedPackets": self.state["undecodedPackets"] + int(undecoded),
            "incomplete": int(missed) + int(undecoded) > 0,
        }

    def _read_errors(self, errors: Iterable[str]) -> None:
        last = ""
        for line in errors:
            last = line.strip()
            log.warning("%s: %s", self.task["name"], last)
        cause = f"it ended with status {self._process.wait()}. {last}"
        self._threads[0].join()
        self.state = self.state | {"error": cause[:500]}


def _describe(indexes: Iterable[int]) -> Iterator[dict[str, object]]:
    """Leaves out an interface that has just gone."""
    with socket.socket() as any_socket:
        for index in indexes:
            with suppress(OSError):
                name = socket.if_indextoname(index)
                mac = fcntl.ioctl(any_socket, SIOCGIFHWADDR, name.encode().ljust(40, b"\0"))[18:24]
                yield {"index": index, "name": name, "mac": mac.hex(":")}
