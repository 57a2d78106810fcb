"""The ONOS process of a lab: its files, its life, its log and its shell."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from bulkhead_lab import LabError, build, campus, firewalls, java
from bulkhead_lab.node import RUN, Node
from bulkhead_lab.waiting import WaitTimeoutError, say, wait_until

USER, PASSWORD = "onos", "rocks"

HOME = RUN / "onos"
CONSOLE = RUN / "onos.log"
SESSION = RUN / "onos.pid"
ASKPASS = RUN / "askpass"
JAVA_OPTS = (
    "-Xmx2g",
    "-XX:-UsePerfData",  # it would leave a file in the machine's /tmp
    "-Dds.lock.timeout.milliseconds=60000",  # or a slow start can lose core components
)
# Three of them share the machine, and idle threads of a parallel collector would spin.
CLUSTER_OPTS = ("-Xms384m", "-Xmx1g", "-XX:+UseSerialGC")
STOP_SECONDS = 60
LOG_LINES = 40
COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # Karaf sends it even when there is no terminal


@dataclass(frozen=True)
class Controller:
    node: Node
    number: int = 1
    clustered: bool = False

    @property
    def home(self) -> Path:
        return self._own(HOME)

    @property
    def _console(self) -> Path:
        return self._own(CONSOLE)

    @property
    def _session(self) -> Path:
        return self._own(SESSION)

    def _own(self, path: Path) -> Path:
        return path if self.number == 1 else path.with_stem(f"{path.stem}{self.number}")

    def unpack(self) -> None:
        """Makes the lab's private copy of the distribution."""
        home = self.node.path(self.home)
        if stock := build.stock_onos():
            if not (stock / "bin/onos-service").is_file():
                raise LabError(f"ONOS_HOME is {stock}, which has no bin/onos-service")
            shutil.copytree(stock, home, ignore=_karaf_state, ignore_dangling_symlinks=True)
        else:
            home.mkdir()
            archive = str(build.CONTROLLER_ARCHIVE)
            self.node.check("tar", "-xf", archive, "-C", str(self.home), "--strip-components=1")
        # A file, because ONOS without storage nodes forgets what was posted when it restarts.
        (home / "config").mkdir(exist_ok=True)
        (home / "config/network-cfg.json").write_text(json.dumps(firewalls.network_configuration()))
        self.node.path(ASKPASS).write_text('#!/bin/sh\necho "$KARAF_PASSWORD"\n')
        self.node.path(ASKPASS).chmod(0o755)

    def start(self) -> None:
        options = [*JAVA_OPTS, f"-Duser.home={self.home}", *CLUSTER_OPTS * self.clustered]
        env = {
            "ONOS_HOME": str(self.home),
            "ONOS_IP": campus.cluster_address(self.number) if self.clustered else "127.0.0.1",
            "ONOS_APPS": "drivers,openflow",
            "JAVA_HOME": str(java.home()),
            "JAVA_OPTS": " ".join([*options, os.environ.get("JAVA_OPTS", "")]).strip(),
        }
        self.node.path(self._session).unlink(missing_ok=True)
        record = f"echo $$ >{self._session}.new && mv {self._session}.new {self._session}"
        script = f"{record} && cd {self.home} && exec bin/onos-service server"
        self.node.daemon("sh", "-c", script, log=self._console, env=env)
        wait_until(self.node.path(self._session).exists, "the controller's process")

    def stop(self, *, kill: bool = False) -> None:
        if self.is_running():
            self._signal("KILL" if kill else "TERM")
        try:
            wait_until(lambda: not self.is_running(), "the controller to stop", STOP_SECONDS)
        except WaitTimeoutError as error:
            raise LabError(f"{error}; `tools/lab restart --kill` does not ask") from None

    def is_running(self) -> bool:
        return self._signal("0")

    def _signal(self, name: str) -> bool:
        """Signals the start scripts and the JVM, which share a process group."""
        return self.node.run("sh", "-c", f'kill -{name} "-$(cat {self._session})"').returncode == 0

    def cli(
        self, words: Sequence[str], user: str = USER, password: str = PASSWORD, timeout: float = 120
    ) -> subprocess.CompletedProcess[str]:
        """Runs one Karaf command. A single word is taken as a whole command line."""
        command, env = self._ssh(words, user, password)
        result = self.node.run(*command, env=env, timeout=timeout)
        result.stdout, result.stderr = COLOUR.sub("", result.stdout), COLOUR.sub("", result.stderr)
        return result

    def stream_cli(self, words: Sequence[str], out: TextIO, err: TextIO) -> int:
        """The same for a person: it passes each line on at once, and has no deadline."""
        command, env = self._ssh(words, USER, PASSWORD)
        pipe = subprocess.PIPE
        with (
            ThreadPoolExecutor() as pool,
            self.node.popen(
                command, env, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
            ) as process,
        ):
            errors = pool.submit(_pass_on, process.stderr, err)
            try:
                _pass_on(process.stdout, out)
                errors.result()
                return process.wait()
            finally:
                process.kill()

    def _ssh(
        self, words: Sequence[str], user: str, password: str
    ) -> tuple[list[str], dict[str, str]]:
        line = words[0] if len(words) == 1 else " ".join(map(_quote, words))
        options = {
            "UserKnownHostsFile": self._own(RUN / "known_hosts"),
            "StrictHostKeyChecking": "accept-new",
            "HostKeyAlgorithms": "+ssh-rsa",  # all that the Karaf of older releases offers
            "PreferredAuthentications": "password",
            "NumberOfPasswordPrompts": 1,
            "LogLevel": "ERROR",
        }
        command = [
            *("ssh", "-F", "none", "-p", "8101", "-l", user),
            *(f"-o{name}={value}" for name, value in options.items()),
            *("--", "127.0.0.1", line),
        ]
        return command, {
            "SSH_ASKPASS": str(ASKPASS),
            "SSH_ASKPASS_REQUIRE": "force",
            "KARAF_PASSWORD": password,
        }

    def log(self) -> str:
        """Karaf's log or, if it did not get as far as writing one, its console."""
        logs = self.node.path(self.home).glob("apache-karaf-*/data/log/karaf.log")
        path = next(logs, self.node.path(self._console))
        return path.read_text(errors="replace") if path.exists() else ""

    @contextmanager
    def log_on_failure(self) -> Iterator[None]:
        """The log goes when the lab does, so its end is shown before the error."""
        try:
            yield
        except LabError:
            say("\n".join(["The controller's log ends:", *self.log().splitlines()[-LOG_LINES:]]))
            raise


def _karaf_state(directory: str, _names: list[str]) -> list[str]:
    """What an earlier run left holds absolute paths, which lead back to the original."""
    return ["data", "instances", "lock"] if Path(directory).match("apache-karaf-*") else []


def _pass_on(lines: Iterable[str] | None, to: TextIO) -> None:
    for line in lines or ():
        print(COLOUR.sub("", line), end="", file=to, flush=True)


def _quote(word: str) -> str:
    """Karaf's shell drops a backslash and takes the next character as it is."""
    return "".join(c if c.isalnum() or c in "-_.:/,@" else f"\\{c}" for c in word) or "''"
