"""A command that runs on a host while the test goes on."""

import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress

from bulkhead_lab.node import Node
from bulkhead_lab.waiting import wait_until


class Process:
    """It is killed, with its children, after `timeout` seconds at the latest."""

    def __init__(self, node: Node, command: Sequence[str], timeout: float) -> None:
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (closed in close)
        self._popen = node.popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self._watch = threading.Thread(target=self._enforce, args=(timeout,), daemon=True)
        self._watch.start()

    @property
    def output(self) -> str:
        """Both streams, so far."""
        descriptor = self._output.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    @property
    def running(self) -> bool:
        return self._watch.is_alive()

    def wait_for(self, text: str, timeout: float = 10) -> None:
        wait_until(lambda: text in self.output, f"the output {text!r}", timeout, interval=0.02)

    def wait(self) -> int:
        """The exit status, which is negative after a signal."""
        self._watch.join()
        return self._popen.returncode

    def stop(self, number: int = signal.SIGKILL) -> int:
        if self.running:
            self._signal(number)
        return self.wait()

    def close(self) -> None:
        self.stop()
        self._output.close()

    def _enforce(self, timeout: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(timeout)
        self._signal(signal.SIGKILL)
        self._popen.wait()

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._popen.pid, number)
