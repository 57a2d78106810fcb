"""A TCP connection across the campus whose two ends the caller holds."""

import select
import socket
import threading
import time
from contextlib import ExitStack

from bulkhead_lab import LabError
from bulkhead_lab.node import Node

CHUNK = 1 << 16
ZEROS = memoryview(bytes(CHUNK))
PACES_PER_SECOND = 10


def listen(node: Node, port: int) -> socket.socket:
    """For IPv4 and IPv6."""
    listener = node.socket(socket.AF_INET6)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind(("::", port))
    listener.listen()
    return listener


class Pipe:
    """It carries a download: from the listener's host to the client."""

    def __init__(
        self, client: Node, address: str, listener: socket.socket, timeout: float = 10
    ) -> None:
        self.sent = self.received = 0
        with ExitStack() as stack:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            self._client = stack.enter_context(client.socket(family))
            self._client.settimeout(timeout)
            listener.settimeout(timeout)
            try:
                self._client.connect((address, listener.getsockname()[1]))
                self._server = stack.enter_context(listener.accept()[0])
            except OSError as error:
                raise LabError(f"{client.name} cannot connect to {address}: {error}") from None
            self._parts = stack.pop_all()
        self._server.setblocking(False)
        self._server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._server.setsockopt(socket.IPPROTO_TCP, socket.TCP_CONGESTION, b"cubic")
        self.port: int = self._client.getsockname()[1]
        self.tuple = {
            "protocol": "tcp",
            "source": self._client.getsockname()[0],
            "sourcePort": self.port,
            "destination": address,
            "destinationPort": listener.getsockname()[1],
        }

    def carries(self, size: int = 100, within: float = 20) -> bool:
        """Whether so many more bytes, and all that were held up before, arrive in time."""
        goal, deadline = self.sent + size, time.monotonic() + within
        try:
            while self.received < goal and (left := deadline - time.monotonic()) > 0:
                writing = [self._server] if self.sent < goal else []
                readable, writable, _ = select.select([self._client], writing, [], left)
                if writable:
                    self.sent += self._server.send(ZEROS[: goal - self.sent])
                if readable:
                    if not (data := self._client.recv(1 << 20)):
                        break
                    self.received += len(data)
        except OSError:
            return False
        return self.received >= goal

    def stream(self, bytes_per_second: int) -> "Stream":
        """Goes on carrying until the stream or the pipe is closed."""
        stream = Stream(self, bytes_per_second)
        self._parts.callback(stream.close)
        return stream

    def close(self) -> None:
        self._parts.close()


class Stream:
    def __init__(self, pipe: Pipe, bytes_per_second: int) -> None:
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(pipe, bytes_per_second))
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _run(self, pipe: Pipe, bytes_per_second: int) -> None:
        while not self._closing.wait(1 / PACES_PER_SECOND):
            held_up = pipe.sent > pipe.received
            pipe.carries(0 if held_up else bytes_per_second // PACES_PER_SECOND, within=0.5)
