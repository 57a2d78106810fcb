"""A one-way stream of datagrams, which shows every interruption: nothing is sent twice."""

import socket
import threading
import time
from contextlib import suppress
from types import TracebackType

from bulkhead_lab.waiting import wait_until

PERIOD_SECONDS = 0.02
MAX_SECONDS = 600
BEAT = b"beat"


class Stream:
    """From one socket to another, 50 times a second, until it is closed."""

    def __init__(self, sender: socket.socket, receiver: socket.socket) -> None:
        self.sent = self.received = 0
        self._sender, self._receiver = sender, receiver
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        receiver.setblocking(False)
        self._thread.start()

    def is_flowing(self, within: float = 1) -> bool:
        """Whether as many datagrams as half a second holds arrive in time."""
        goal, deadline = self.received + 0.5 / PERIOD_SECONDS, time.monotonic() + within
        while self.received < goal and time.monotonic() < deadline:
            time.sleep(PERIOD_SECONDS)
        return self.received >= goal

    def _run(self) -> None:
        while not self._done.wait(PERIOD_SECONDS) and self.sent * PERIOD_SECONDS < MAX_SECONDS:
            with suppress(OSError):
                while datagram := self._receiver.recv(16):
                    self.received += datagram == BEAT
            self.sent += 1
            with suppress(OSError):
                self._sender.send(BEAT)

    def __enter__(self) -> "Stream":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._done.set()
        self._thread.join()


def connect(client: socket.socket, server: socket.socket, service: tuple[str, int]) -> None:
    """Joins two UDP sockets by a first datagram from the client, as isolation requires. That one is
    repeated, since a switch that has just changed masters may be reconnecting."""
    server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    server.bind(service)
    server.settimeout(1)
    client.connect(service)

    def greeted() -> object:
        client.send(b"hello")
        with suppress(TimeoutError):
            return server.recvfrom(16)[1]
        return None

    server.connect(wait_until(greeted, "a first datagram"))
