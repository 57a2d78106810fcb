"""Real network functions on the machine's loopback, each in a cgroup of its own."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bulkhead_lab import machine
from bulkhead_lab.node import SYSTEM_PATH
from bulkhead_lab.waiting import wait_until

PACKAGES = ("hey", "nginx", "tinyproxy-bin")
KINDS = ("firewall", "proxy", "balancer")
SIZES = (65_536, 131_072, 262_144)
CGROUPS = Path("/sys/fs/cgroup")

HAPROXY = """
global
    nbthread 1
    maxconn 1000
defaults
    mode http
    timeout connect 10s
    timeout client 30s
    timeout server 30s
listen function
    bind 127.0.0.1:{port}
    server next 127.0.0.1:{next}
"""
CONFIGURATIONS = {
    "firewall": HAPROXY + "    http-request deny if {{ path,url_dec -m sub -i /payroll }}\n",
    "balancer": HAPROXY + "    server other 127.0.0.1:{next}\n    balance roundrobin\n",
    "ingress": HAPROXY
    + '    log {folder}/access.sock format raw local0\n    log-format "%Ta %B %fc"\n',
    "proxy": """
Port {port}
Listen 127.0.0.1
MaxClients 500
LogLevel Critical
ReverseOnly Yes
ReversePath "/" "http://127.0.0.1:{next}/"
""",
    "origin": """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    sendfile on;
    server {{ listen 127.0.0.1:{port}; root {folder}; }}
}}
""",
}
COMMANDS = {"proxy": ("tinyproxy", "-d", "-c"), "origin": ("nginx", "-e", "stderr", "-c")}


@dataclass(frozen=True)
class Function:
    port: int
    cgroup: str

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/{{size}}"


class Functions:
    """Starts them, and any other program that is to end with them."""

    def __init__(self, undo: ExitStack) -> None:
        self._undo = undo
        self.folder = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="bulkhead-")))
        self._log = undo.enter_context((self.folder / "errors.log").open("w"))
        undo.push(self._show_log)
        for size in SIZES:
            (self.folder / str(size)).write_bytes(bytes(size))
        self.origin = self.start("origin", Function(0, ""))

    def start(self, kind: str, following: Function) -> Function:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        configuration = self.folder / f"{port}.conf"
        configuration.write_text(
            CONFIGURATIONS[kind].format(port=port, next=following.port, folder=self.folder)
        )
        function = Function(port, f"bulkhead-{os.getpid()}-{port}")
        folders = self._make_cgroup(function.cgroup)
        process = self.spawn([*COMMANDS.get(kind, ("haproxy", "-db", "-f")), str(configuration)])
        for folder in folders:
            (folder / "cgroup.procs").write_text(str(process.pid))
        wait_until(lambda: _listens(port), f"the {kind} to listen")
        return function

    def spawn(self, command: Sequence[str], **environment: str) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", *command],
            env={"PATH": SYSTEM_PATH} | environment,
            stdout=subprocess.DEVNULL,
            stderr=self._log,
        )
        self._undo.callback(process.wait)
        self._undo.callback(process.kill)
        return process

    def _show_log(self, failure: object, *_: object) -> None:
        if failure:
            sys.stderr.write(Path(self._log.name).read_text())

    def _make_cgroup(self, name: str) -> list[Path]:
        unified = (CGROUPS / "cgroup.controllers").exists()
        roots = (
            {CGROUPS} if unified else {(CGROUPS / each).resolve() for each in ("cpu", "cpuacct")}
        )
        for root in roots:
            (root / name).mkdir()
            self._undo.callback((root / name).rmdir)
        return [root / name for root in roots]


@contextmanager
def running() -> Iterator[Functions]:
    machine.prepare(PACKAGES)
    with ExitStack() as undo:
        yield Functions(undo)


def _listens(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False
