"""Port forwards: ports on the machine's loopback that lead into the lab."""

import errno
import os
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass

from bulkhead_lab import LabError, campus
from bulkhead_lab.node import Node

PORTS_VARIABLE = "BULKHEAD_PORTS"
CONNECT_SECONDS = 10


@dataclass(frozen=True)
class PortForward:
    """Connections to `port` go on to `target`, as if `node` had made them."""

    port: int
    node: str
    target: tuple[str | None, int]


USERS = {"alice": 8411, "bob": 8412, "mallory": 8466}
FORWARDS = {
    "rest": PortForward(8181, campus.PORTAL.name, ("127.0.0.1", 8181)),
    "ssh": PortForward(8101, campus.PORTAL.name, ("127.0.0.1", 8101)),
} | {user: PortForward(port, user, (campus.PORTAL.ip, 443)) for user, port in USERS.items()}


def forwards(size: int) -> dict[str, PortForward]:
    """Each further node of a cluster has the ports after the first's: `rest2` is 8182."""
    return FORWARDS | {
        f"{name}{number}": PortForward(
            FORWARDS[name].port + number - 1, campus.controller_host(number), FORWARDS[name].target
        )
        for name in ("rest", "ssh")
        for number in range(2, size + 1)
    }


def listen(forward: PortForward, ports: str | None) -> socket.socket:
    """Opens a forwarded port. `ports` is "free", or a number to add to the usual port."""
    ports = ports or os.environ.get(PORTS_VARIABLE) or "0"
    if ports == "free":
        port = 0
    elif not ports.isdecimal() or (port := forward.port + int(ports)) > 0xFFFF:
        raise LabError(f"{PORTS_VARIABLE} must be 'free' or an offset such as 100, not {ports!r}")
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise LabError(
            f"port {port} is in use: stop what listens there, or set {PORTS_VARIABLE} to 'free' "
            "or to an offset such as 100"
        ) from None


def serve(listener: socket.socket, node: Node, forward: PortForward) -> None:
    """Relays for as long as the lab lives."""
    while True:
        outside, _ = listener.accept()
        threading.Thread(target=_relay, args=(outside, node, forward), daemon=True).start()


def _relay(outside: socket.socket, node: Node, forward: PortForward) -> None:
    with outside, node.socket() as inside, suppress(OSError):
        inside.settimeout(CONNECT_SECONDS)
        inside.connect(forward.target)
        inside.settimeout(None)
        replies = threading.Thread(target=_copy, args=(inside, outside), daemon=True)
        replies.start()
        _copy(outside, inside)
        replies.join()


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(1 << 16):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)
