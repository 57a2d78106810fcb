"""Servers that the lab starts on request, and stops by their process ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bulkhead_lab import LabError
from bulkhead_lab.node import RUN, Node
from bulkhead_lab.waiting import wait_until

START_SECONDS = 60


@dataclass(frozen=True)
class Daemon:
    node: Node
    name: str
    port: int

    def start(self, command: Sequence[str]) -> None:
        """Returns when it listens. The command must stay in the foreground."""
        self.node.path(self._file("pid")).write_text("")
        script = 'echo $$ > "$0"; exec "$@"'
        self.node.daemon(
            "sh", "-c", script, str(self._file("pid")), *command, log=self._file("log")
        )
        wait_until(
            lambda: self.listens() or self._has_ended(), f"{self.name} to listen", START_SECONDS
        )
        if not self.listens():
            raise LabError(f"{self.name} did not start: {self.log()[-2000:]}")

    def stop(self) -> None:
        if self.listens():
            self.signal("KILL")
            wait_until(lambda: not self.listens(), f"{self.name} to end")

    def signal(self, name: str) -> None:
        self.node.check("kill", f"-{name}", self._pid())

    def listens(self) -> bool:
        return bool(self.node.check("ss", "-Hltun", f"sport = {self.port}"))

    def log(self) -> str:
        return self.node.path(self._file("log")).read_text(errors="replace")

    def _pid(self) -> str:
        return self.node.path(self._file("pid")).read_text().strip()

    def _has_ended(self) -> bool:
        return bool(self._pid()) and self.node.run("kill", "-0", self._pid()).returncode != 0

    def _file(self, kind: str) -> Path:
        return RUN / f"{self.name}.{kind}"
