"""A host's web server: `python3 -m bulkhead_lab.web NAME PORT`."""

import socket
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

STREAM_SECONDS = 300
CHUNKS_PER_SECOND = 20
CHUNK = b"." * 4095 + b"\n"


def page(host: str) -> str:
    return f"<!doctype html><title>{host}</title><h1>This is {host}</h1>\n"


class Server(ThreadingTCPServer):
    address_family = socket.AF_INET6  # takes IPv4 as well
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 1024

    def __init__(self, host: str, port: int) -> None:
        super().__init__(("::", port), Handler)
        self.page = page(host).encode()


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60  # frees the thread of a connection that was cut

    def do_GET(self) -> None:
        if self.path == "/stream":
            self._stream()
        else:
            self._begin("text/html", len(self.server.page))
            self.wfile.write(self.server.page)

    def do_POST(self) -> None:
        """Takes an upload of any size, and answers with the page."""
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()

    def _stream(self) -> None:
        chunks = STREAM_SECONDS * CHUNKS_PER_SECOND
        self._begin("text/plain", chunks * len(CHUNK))
        with suppress(OSError):  # streams are there to be cut
            for _ in range(chunks):
                self.wfile.write(CHUNK)
                time.sleep(1 / CHUNKS_PER_SECOND)

    def _begin(self, content_type: str, length: int) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(length))
        self.end_headers()


if __name__ == "__main__":
    Server(sys.argv[1], int(sys.argv[2])).serve_forever()
