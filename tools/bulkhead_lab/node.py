"""Running commands and opening sockets inside a lab's namespaces."""

import ctypes
import os
import signal
import socket
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bulkhead_lab import LabError

# Inside the lab /run is a private tmpfs, so these files vanish with the lab's last process.
RUN = Path("/run/lab")
OVS_DIR = RUN / "ovs"
HOLDERS = RUN / "holders"  # of the namespaces that were added to a running lab
SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"

_libc = ctypes.CDLL(None, use_errno=True)


def environment() -> dict[str, str]:
    """The caller's environment, made to fit the lab: its own Open vSwitch, and no proxy."""
    inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    ovs = {f"OVS_{kind}DIR": str(OVS_DIR) for kind in ("RUN", "DB", "LOG", "SYSCONF")}
    return inherited | ovs | {"PATH": os.pathsep.join([*os.get_exec_path(), SYSTEM_PATH])}


@dataclass(frozen=True)
class Node:
    """The namespaces of a host, or those that the switches share."""

    name: str
    supervisor: int  # as the caller numbers processes
    holder: int  # a process in these namespaces, as the lab numbers processes

    def path(self, inside: Path) -> Path:
        """Where the caller finds a file of the lab's."""
        return Path(f"/proc/{self.supervisor}/root{inside}")

    def popen(
        self, command: Sequence[str], env: Mapping[str, str] | None = None, **options: Any
    ) -> subprocess.Popen[str]:
        """Starts a command as the caller's own child, yet one that cannot outlive the lab."""
        enter = ["nsenter", f"--net={self._namespace('net')}", f"--mount={self._namespace('mnt')}"]
        with self._entered("pid"):
            return subprocess.Popen(
                [*enter, "env", f"--chdir={Path.cwd()}", "--", *command],
                env=environment() | dict(env or {}),
                text=True,
                errors="replace",
                **options,
            )

    def run(
        self,
        *command: str,
        stdin: str = "",
        env: Mapping[str, str] | None = None,
        timeout: float = 30,
    ) -> subprocess.CompletedProcess[str]:
        """Runs a command to its end, whatever its exit status. Taking too long is an error."""
        pipe = subprocess.PIPE
        with self.popen(
            command, env, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        ) as process:
            try:
                stdout, stderr = process.communicate(stdin, timeout)
            except subprocess.TimeoutExpired:
                raise LabError(f"{self._describe(command)} took over {timeout:g} s") from None
            finally:
                if process.returncode is None:
                    with suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
        return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)

    def check(self, *command: str, stdin: str = "", timeout: float = 30) -> str:
        """Runs a command that must succeed, and returns its output."""
        result = self.run(*command, stdin=stdin, timeout=timeout)
        if result.returncode != 0:
            said = (result.stderr or result.stdout).strip()
            raise LabError(f"{self._describe(command)} exited with {result.returncode}: {said}")
        return result.stdout

    def ip(self, *commands: str) -> None:
        """Runs `ip` commands that must succeed."""
        self.check("ip", "-batch", "-", stdin="".join(f"{line}\n" for line in commands))

    def daemon(self, *command: str, log: Path, env: Mapping[str, str] | None = None) -> None:
        """Starts a command in a session of its own and leaves it to the supervisor."""
        with self.path(log).open("a") as output:
            self.popen(
                ["setsid", "--fork", *command],
                env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            ).wait()

    def socket(
        self, family: int = socket.AF_INET, kind: int = socket.SOCK_STREAM, protocol: int = 0
    ) -> socket.socket:
        """A socket of the caller's that lives on this node's network."""
        with self._entered("net"):
            return socket.socket(family, kind, protocol)

    def _describe(self, command: Sequence[str]) -> str:
        return f"`{' '.join(command)}` on {self.name}"

    def _namespace(self, kind: str) -> Path:
        return self.path(Path(f"/proc/{self.holder}/ns/{kind}"))

    @contextmanager
    def _entered(self, kind: str) -> Iterator[None]:
        """Moves the calling thread alone, and back again."""
        try:
            there = self._namespace(kind).open("rb")
        except FileNotFoundError:
            raise LabError(f"{self.name} is gone: the lab has stopped") from None
        with there, Path(f"/proc/thread-self/ns/{kind}").open("rb") as here:
            _setns(there.fileno())
            try:
                yield
            finally:
                _setns(here.fileno())


def _setns(descriptor: int) -> None:
    if _libc.setns(descriptor, 0) != 0:
        raise LabError(f"cannot enter the lab: {os.strerror(ctypes.get_errno())}")
