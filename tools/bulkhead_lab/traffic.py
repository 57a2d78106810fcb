"""Ordinary traffic from a host, for the demo and the tests."""

import socket
import time
from types import TracebackType

from bulkhead_lab import LabError, web
from bulkhead_lab.node import Node


def fetch(node: Node, url: str, timeout: float = 2) -> str | None:
    """The body at `url`, or None if no whole response came in time. Follows no redirect."""
    result = node.run("curl", "-q", "-sgk", "-m", str(timeout), url, timeout=timeout + 10)
    return result.stdout if result.returncode == 0 else None


def reaches(node: Node, server: str, url: str, timeout: float = 2) -> bool:
    """Judged by the page, since a denied request may be answered by the portal instead."""
    return fetch(node, url, timeout) == web.page(server)


def pings(node: Node, address: str, timeout: float = 1) -> bool:
    return node.run("ping", "-n", "-c1", f"-W{timeout}", address).returncode == 0


class Download:
    """An open request for a web server's /stream."""

    def __init__(self, node: Node, address: str, port: int = 80, timeout: float = 5) -> None:
        self._socket = node.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
        self._socket.settimeout(timeout)
        try:
            self._socket.connect((address, port))
            self._socket.sendall(b"GET /stream HTTP/1.0\r\n\r\n")
            status = self._socket.recv(len(b"HTTP/1.0 200"), socket.MSG_WAITALL)
            if not status.endswith(b" 200"):
                raise ConnectionError(f"the answer began {status!r}")
        except OSError as error:
            self.close()
            raise LabError(f"{node.name} cannot download from {address}: {error}") from None
        self.client_port: int = self._socket.getsockname()[1]
        self.received = 0

    def is_flowing(self, within: float = 1) -> bool:
        """Whether new data comes in time. The server sends some every 50 ms."""
        deadline = time.monotonic() + within
        while self._receive(timeout=0):  # what came earlier proves nothing
            pass
        return self._receive(timeout=max(0, deadline - time.monotonic()))

    def _receive(self, timeout: float) -> bool:
        self._socket.settimeout(timeout)
        try:
            data = self._socket.recv(1 << 20)
        except OSError:
            return False
        self.received += len(data)
        return bool(data)

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> "Download":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
