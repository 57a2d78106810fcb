"""Starts labs, and ties their lives to the caller's until they are set free."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO

from bulkhead_lab import CHECKOUT, LabError, build, install, machine, readiness, relay
from bulkhead_lab.lab import Lab, find, register
from bulkhead_lab.node import environment
from bulkhead_lab.waiting import progress

UNSHARE = ("unshare", "--net", "--pid", "--mount", "--fork", "--kill-child", "--mount-proc")
DEBIAN_PYTHON = "/usr/bin/python3"


@dataclass(frozen=True)
class OwnedLab(Lab):
    """A lab that ends with the `with` block that started it, or with this process."""

    lifeline: IO[bytes]

    def keep(self) -> None:
        """Leaves the lab running until `tools/lab down`."""
        self.lifeline.write(b"k")
        self.lifeline.close()


@contextmanager
def launch(name: str, ports: str | None = None) -> Iterator[OwnedLab]:
    """A whole lab, in which traffic can flow."""
    with launch_campus(name, ports) as lab:
        build.refresh()
        with progress("Starting the controller"):
            lab.controller.unpack()
            lab.controller.start()
            readiness.await_controller(lab)
        with lab.controller.log_on_failure():
            install.install(lab.rest, install.built_apps())
            readiness.await_topology(lab)
            readiness.prepare_isolation(lab)
        yield lab


@contextmanager
def launch_campus(name: str, ports: str | None = None) -> Iterator[OwnedLab]:
    """The hosts and the switches, as yet without a controller."""
    machine.prepare()
    with tempfile.TemporaryFile("w+") as errors:
        process = _start_supervisor(name, ports, errors)
        assert process.stdin
        assert process.stdout
        try:
            with progress("Starting the campus"), process.stdout:
                if not process.stdout.readline():
                    errors.seek(0)
                    raise LabError(f"the campus did not start: {errors.read().strip()}")
            yield OwnedLab(**vars(find(name)), lifeline=process.stdin)
        finally:
            if not process.stdin.closed:
                process.stdin.close()
                process.wait()


def _start_supervisor(name: str, ports: str | None, errors: IO[str]) -> subprocess.Popen[bytes]:
    with ExitStack() as sockets:
        registration = sockets.enter_context(register(name)).fileno()
        doors = {
            door: sockets.enter_context(relay.listen(door, ports)).fileno() for door in relay.DOORS
        }
        supervisor = ("-m", "bulkhead_lab.supervisor", str(registration), json.dumps(doors))
        return subprocess.Popen(
            [*UNSHARE, DEBIAN_PYTHON, *supervisor],
            env=environment() | {"PYTHONPATH": str(CHECKOUT / "tools")},
            cwd="/",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            pass_fds=[registration, *doors.values()],
            start_new_session=True,
        )
