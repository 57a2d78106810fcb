"""A running lab, and how to find it.

A lab leaves no file on the machine. Its supervisor holds an abstract socket named after the
checkout and the lab, which is both the lock against a second start and the way to find it.
"""

import errno
import hashlib
import json
import os
import select
import signal
import socket
import struct
from contextlib import suppress
from dataclasses import dataclass, field

from bulkhead_lab import CHECKOUT, LabError, campus
from bulkhead_lab.controller import PASSWORD, USER, Controller
from bulkhead_lab.node import HOLDERS, Node
from bulkhead_lab.rest import Rest

NAME_VARIABLE = "BULKHEAD_LAB"
STOP_SECONDS = 30


class NotRunningError(LabError):
    """There is no such lab."""


@dataclass(frozen=True)
class Lab:
    name: str
    supervisor: int
    holders: dict[str, int]
    ports: dict[str, int]
    size: int = field(default=1, kw_only=True)  # how many controllers there are
    focus: int = field(default=1, kw_only=True)  # the one that `controller` and `rest` address

    def at(self, number: int) -> "Lab":
        """The same lab, addressed through another node of its cluster."""
        if not 1 <= number <= self.size:
            raise LabError(f"there is no node {number}: this lab has {self.size}")
        return Lab(
            self.name, self.supervisor, self.holders, self.ports, size=self.size, focus=number
        )

    def node(self, name: str) -> Node:
        if name in self.holders:
            return Node(name, self.supervisor, self.holders[name])
        added = {file.name: file for file in self.node(campus.SWITCHES[0]).path(HOLDERS).glob("*")}
        if name not in added:
            names = ", ".join([*self.holders, *added])
            raise LabError(f"no node is called {name!r}; there are {names}")
        return Node(name, self.supervisor, int(added[name].read_text()))

    @property
    def controller(self) -> Controller:
        return Controller(self.node(campus.controller_host(self.focus)), self.focus, self.size > 1)

    @property
    def rest(self) -> Rest:
        forward = "rest" if self.focus == 1 else f"rest{self.focus}"
        return Rest(f"http://127.0.0.1:{self.ports[forward]}", USER, PASSWORD)

    def stop(self) -> None:
        """Returns when the last of its processes has gone."""
        with suppress(ProcessLookupError), open(os.pidfd_open(self.supervisor)) as process:
            signal.pidfd_send_signal(process.fileno(), signal.SIGKILL)
            if not select.select([process], [], [], STOP_SECONDS)[0]:
                raise LabError(f"the lab's process {self.supervisor} was killed but has not ended")


def default_name() -> str:
    return os.environ.get(NAME_VARIABLE) or "default"


def register(name: str) -> socket.socket:
    """Claims a name for as long as the returned socket is open."""
    registration = socket.socket(socket.AF_UNIX)
    try:
        registration.bind(_address(name))
    except OSError as error:
        registration.close()
        if error.errno != errno.EADDRINUSE:
            raise
        raise LabError(
            f"lab {name!r} is already running: stop it with `tools/lab down`, "
            f"or name another in {NAME_VARIABLE}"
        ) from None
    return registration


def find(name: str) -> Lab:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(STOP_SECONDS)
        description = b""
        with suppress(ConnectionError):
            connection.connect(_address(name))
            description = b"".join(iter(lambda: connection.recv(4096), b""))
        if not description:
            raise NotRunningError(f"no lab {name!r} is running: start it with `tools/lab up`")
        credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    pid, uid, _ = struct.unpack("iII", credentials)
    if uid != 0:  # anyone can bind an abstract socket
        raise LabError(f"the name of lab {name!r} is held by process {pid}, which is not a lab")
    return Lab(name, pid, **json.loads(description))


def _address(name: str) -> str:
    return "\0bulkhead-lab-" + hashlib.sha256(f"{CHECKOUT}\0{name}".encode()).hexdigest()[:32]
