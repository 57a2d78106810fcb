"""A backend for the balancer: `python3 -m bulkhead_lab.backend_server NAME PORT COUNTERS`.

It answers TCP and UDP with its name. It serves about 1,000 datagrams a second, in batches, and
sleeps for the time that they would take, so that several of it fit on two cores.
"""

import mmap
import select
import socket
import socketserver
import struct
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

BATCH = 32
BATCH_SECONDS, PACKET_SECONDS = 0.0005, 0.001
BUFFER_BYTES = 32_768  # about 80 datagrams
COUNTERS = struct.Struct("=5Q")


def serve_tcp(name: bytes, port: int) -> None:
    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with suppress(OSError):
                while self.request.recv(65_535):
                    self.request.sendall(name)

    socketserver.ThreadingTCPServer.allow_reuse_address = True
    socketserver.ThreadingTCPServer.request_queue_size = 128
    socketserver.ThreadingTCPServer(("", port), Handler).serve_forever()


def serve_udp(name: bytes, port: int, file: Path) -> None:
    file.write_bytes(bytes(COUNTERS.size))
    with socket.socket(type=socket.SOCK_DGRAM) as server, file.open("r+b") as shared:
        server.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
        server.bind(("", port))
        counters, began = mmap.mmap(shared.fileno(), 0), time.monotonic_ns()
        busy = packets = batches = 0
        while True:
            if select.select([server], [], [], 0.01)[0]:
                before, count = time.monotonic_ns(), 0
                with suppress(OSError):
                    while count < BATCH:
                        request, client = server.recvfrom(65_535, socket.MSG_DONTWAIT)
                        count += 1
                        server.sendto(name.ljust(len(request)), client)
                spent = (time.monotonic_ns() - before) / 1e9
                time.sleep(max(0, BATCH_SECONDS + count * PACKET_SECONDS - spent))
                busy += time.monotonic_ns() - before
                packets, batches = packets + count, batches + 1
            counters[:] = COUNTERS.pack(time.monotonic_ns() - began, busy, packets, batches, BATCH)


if __name__ == "__main__":
    own, number = sys.argv[1].encode(), int(sys.argv[2])
    threading.Thread(target=serve_tcp, args=(own, number), daemon=True).start()
    serve_udp(own, number, Path(sys.argv[3]))
