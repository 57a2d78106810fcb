"""Runs tools/forwarder, which polls, on the machine's loopback."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bulkhead_agent.polling import LoopCounters, read_counters
from bulkhead_lab import CHECKOUT
from bulkhead_lab.waiting import wait_until

MAX_SECONDS = 120
FLAGS = ("-O2", "-std=gnu11", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-Werror")


@dataclass(frozen=True)
class Forwarder:
    program: Path
    port: int
    counters: Path
    pid: int

    def read(self) -> LoopCounters:
        return wait_until(lambda: read_counters(self.counters), "the forwarder's counters")

    @contextmanager
    def fed(self, rate: float) -> Iterator[None]:
        before = self.read().packets
        with subprocess.Popen(
            [self.program, "send", str(self.port), str(rate), str(MAX_SECONDS)]
        ) as sender:
            try:
                wait_until(lambda: not rate or self.read().packets > before, "packets")
                yield
            finally:
                sender.kill()

    def counted(self, rate: float, seconds: float) -> tuple[LoopCounters, LoopCounters]:
        with self.fed(rate):
            before = self.read()
            time.sleep(seconds)
            return before, self.read()


@contextmanager
def running() -> Iterator[Forwarder]:
    with ExitStack() as undo:
        folder = Path(undo.enter_context(tempfile.TemporaryDirectory(dir="/dev/shm")))
        program = Path(undo.enter_context(tempfile.TemporaryDirectory()), "forwarder")
        subprocess.run(
            ["clang", *FLAGS, "-o", program, CHECKOUT / "tools/forwarder/forwarder.c"], check=True
        )
        sink = undo.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        sink.bind(("127.0.0.1", 0))
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        words = map(str, (port, sink.getsockname()[1], folder / "counters", MAX_SECONDS))
        process = undo.enter_context(subprocess.Popen([program, "forward", *words]))
        undo.callback(process.kill)
        yield Forwarder(program, port, folder / "counters", process.pid)
