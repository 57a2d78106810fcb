"""Starts labs, and ties their lives to the caller's until they are set free."""

import os
import socket
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bulkhead_lab import (
    CHECKOUT,
    LabError,
    build,
    cluster,
    install,
    machine,
    pipelines,
    readiness,
    relay,
    southbound,
    tls,
)
from bulkhead_lab.lab import Lab, find, register
from bulkhead_lab.node import environment
from bulkhead_lab.waiting import progress

UNSHARE = ("unshare", "--net", "--pid", "--mount", "--fork", "--kill-child", "--mount-proc")
DEBIAN_PYTHON = "/usr/bin/python3"


@dataclass(frozen=True)
class OwnedLab(Lab):
    """A lab that ends with the `with` block that started it, or with this process."""

    lifeline: socket.socket

    def keep(self) -> None:
        """Leaves the lab running until `tools/lab down`."""
        self.lifeline.sendall(b"k")
        self.lifeline.close()


@contextmanager
def launch(
    name: str,
    ports: str | None = None,
    *,
    nodes: int = 1,
    pipeline: str = pipelines.CONNTRACK,
    secure: bool = False,
    providers: Sequence[Path] = (),
    repaired: bool = True,
) -> Iterator[OwnedLab]:
    """A whole lab, in which traffic can flow. Unless `repaired`, storage lacks its Java agent."""
    if nodes > 1 and (secure or providers):
        raise LabError("--tls and --southbound are for a single node")
    others = southbound.read(providers)
    with launch_campus(name, ports, nodes=nodes) as lab:
        build.refresh()
        with progress("Starting the controller"):
            for member in cluster.members(lab):
                member.controller.unpack()
            if others:
                southbound.remove_own(lab.controller)
            if nodes > 1:
                cluster.prepare(lab)
                cluster.start_storage(lab, repaired=repaired)
            for member in cluster.members(lab):
                member.controller.start()
            for member in cluster.members(lab):
                readiness.await_controller(member)
        with lab.controller.log_on_failure():
            if nodes > 1:
                cluster.connect_switches(lab)
            if others:
                install.install(lab.rest, others)
            if secure:
                tls.enable(lab)
            install.install(lab.rest, install.built_apps())
            if others or build.stock_onos():
                southbound.reconnect_switches(lab)
            readiness.await_topology(lab)
            readiness.name_switches(lab)
            if nodes > 1:
                cluster.spread_mastership(lab)
            readiness.prepare_isolation(lab)
            if nodes > 1:
                cluster.await_apps(lab)
            if pipeline != pipelines.EXACT:
                pipelines.await_pipeline(lab, pipelines.CONNTRACK)
            pipelines.select(lab, pipeline)
        yield lab


@contextmanager
def launch_campus(name: str, ports: str | None = None, *, nodes: int = 1) -> Iterator[OwnedLab]:
    """The hosts and the switches, as yet without a controller."""
    machine.prepare(["nftables"] if nodes > 1 else [])
    lifeline, far_end = socket.socketpair()
    with lifeline, tempfile.TemporaryFile("w+") as errors:
        with far_end:
            _hand_over_sockets(lifeline, name, ports, nodes)
            process = subprocess.Popen(
                [*UNSHARE, DEBIAN_PYTHON, "-m", "bulkhead_lab.supervisor", str(nodes)],
                env=environment() | {"PYTHONPATH": str(CHECKOUT / "tools")},
                cwd="/",
                stdin=far_end.fileno(),
                stdout=errors,
                stderr=errors,
                start_new_session=True,
            )
        try:
            with progress("Starting the campus"):
                if not _is_ready(lifeline):
                    errors.seek(0)
                    raise LabError(f"the campus did not start: {errors.read().strip()}")
            yield OwnedLab(**vars(find(name)), lifeline=lifeline)
        finally:
            if lifeline.fileno() != -1:  # not kept
                lifeline.close()
                _await_end(process)


def _await_end(unshare: subprocess.Popen[bytes]) -> None:
    """A lab lasts until all its processes are reaped, and Ctrl-C leaves a command unreaped."""
    while unshare.poll() is None:
        for pid in _processes_in(Path(f"/proc/{unshare.pid}/ns/pid_for_children")):
            with suppress(ChildProcessError):
                os.waitpid(pid, os.WNOHANG)
        with suppress(subprocess.TimeoutExpired):
            unshare.wait(0.1)


def _processes_in(namespace: Path) -> Iterator[int]:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if namespace.samefile(process / "ns/pid"):
                yield int(process.name)


def _hand_over_sockets(lifeline: socket.socket, name: str, ports: str | None, nodes: int) -> None:
    """Sent rather than inherited, or `unshare` would hold the ports after the lab has ended."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(register(name))]
        sockets += [
            stack.enter_context(relay.listen(forward, ports))
            for forward in relay.forwards(nodes).values()
        ]
        socket.send_fds(lifeline, [b"s"], [bound.fileno() for bound in sockets])


def _is_ready(lifeline: socket.socket) -> bool:
    try:
        return bool(lifeline.recv(1))
    except ConnectionError:
        return False
