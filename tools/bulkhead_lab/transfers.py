"""Downloads from media that take all the bandwidth that they get."""

import socket
import struct
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from http import HTTPStatus

from bulkhead_lab import campus, isolation
from bulkhead_lab.lab import Lab

SERVER, PORT, SERVICE = campus.HOSTS["media"], 20_100, "transfers"
MAX_SECONDS, STALL_SECONDS = 600, 10
CHUNK = bytes(1 << 15)
SO_MAX_PACING_RATE = 47


class Transfer:
    """One connection. It counts as broken if it is reset, or stalls, before it is stopped."""

    def __init__(self, near: socket.socket, far: socket.socket) -> None:
        self.received = 0
        self.broken = False
        self._ends = (near, far)
        self._stopped = False
        self._deadline = time.monotonic() + MAX_SECONDS
        self._threads = [
            threading.Thread(target=self._repeat, args=(step,))
            for step in (self._receive, lambda: far.send(CHUNK))
        ]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        if self._stopped:
            return
        self._stopped = True
        for end in self._ends:
            # A reset leaves nothing to be sent afterwards, and frees the port.
            end.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            with suppress(OSError):  # the first end's reset may have reached the second
                end.shutdown(socket.SHUT_RDWR)
        for thread in self._threads:
            thread.join()
        for end in self._ends:
            end.close()

    def _receive(self) -> int:
        count = len(self._ends[0].recv(1 << 18))
        self.received += count
        return count

    def _repeat(self, step: Callable[[], int]) -> None:
        with suppress(OSError):
            while not self._stopped and time.monotonic() < self._deadline and step():
                pass
        self.broken |= not self._stopped


class Transfers:
    def __init__(self, lab: Lab, listener: socket.socket, undo: ExitStack) -> None:
        self.all: list[Transfer] = []
        self._lab = lab
        self._listener = listener
        self._undo = undo

    def start(self, client: str, port: int = 0, kbps: int | None = None) -> Transfer:
        near = self._undo.enter_context(self._lab.node(client).socket())
        near.settimeout(STALL_SECONDS)
        near.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        near.bind(("", port))
        near.connect((SERVER.ip, PORT))
        far = self._listener.accept()[0]
        far.settimeout(STALL_SECONDS)
        # The default, BBR, shares a link unevenly.
        far.setsockopt(socket.IPPROTO_TCP, socket.TCP_CONGESTION, b"cubic")
        far.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 17)
        if kbps:
            far.setsockopt(socket.SOL_SOCKET, SO_MAX_PACING_RATE, 125 * kbps)
        self.all.append(Transfer(near, far))
        self._undo.callback(self.all[-1].stop)
        return self.all[-1]

    def received(self) -> int:
        return sum(transfer.received for transfer in self.all)

    def broken(self) -> int:
        return sum(transfer.broken for transfer in self.all)

    def kbps_over(self, seconds: float) -> float:
        before, began = self.received(), time.monotonic()
        time.sleep(seconds)
        return (self.received() - before) / (time.monotonic() - began) / 125


@contextmanager
def offered(lab: Lab, *clients: str) -> Iterator[Transfers]:
    """Has media serve these hosts meanwhile."""
    entry = f"{isolation.API}/services/{SERVICE}"
    service = {"name": SERVICE, "addresses": SERVER.ip, "protocols": "tcp", "ports": PORT}
    with ExitStack() as undo:
        lab.rest.put(entry, service).expect(HTTPStatus.OK)
        undo.callback(lab.rest.delete, entry)
        for client in clients:
            grant = {"address": campus.HOSTS[client].ip, "service": SERVICE}
            lab.rest.post(f"{isolation.API}/grants", grant).expect(HTTPStatus.CREATED)
        # Or a first packet could meet what the switches cached before the grant.
        lab.node(SERVER.switch).check("ovs-appctl", "revalidator/purge")
        listener = undo.enter_context(lab.node(SERVER.name).socket())
        listener.settimeout(STALL_SECONDS)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((SERVER.ip, PORT))
        listener.listen()
        yield Transfers(lab, listener, undo)
