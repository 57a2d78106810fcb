"""Two services behind s1's bottleneck, and users who compete for it."""

import socket
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from http import HTTPStatus
from typing import Any

from bulkhead_lab import campus, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

API = "/onos/isolation"
SERVER = campus.probe_pair("s1")[1]
STREAM_PORT, BULK_PORT = 5202, 5203
GUARANTEED_KBPS, FLOOD_KBPS = 9000, 20_000
GOLD: Mapping[str, object] = {
    "name": "gold",
    "queue": 1,
    "dscp": 8,
    "guaranteedKbps": GUARANTEED_KBPS,
}
# A frame's length, and that of its payload.
TCP_BYTES, UDP_BYTES = (1514, 1448), (1442, 1400)
LONGEST_SECONDS = 180


def policy(lab: Lab, qos_class: Mapping[str, object] | None) -> dict[str, Any]:
    """The policy in force, with the services `stream`, which has the class, and `bulk`.

    Some class stays defined. Without any, isolation would leave mallory's own marks alone.
    """
    place = {"addresses": [SERVER.ip], "attachment": f"{campus.device_id('s1')}/{SERVER.port}"}
    stream: dict[str, object] = {
        "name": "stream",
        "protocols": ["tcp", "udp"],
        "ports": [STREAM_PORT],
        **place,
    }
    bulk = {"name": "bulk", "protocols": ["udp"], "ports": [BULK_PORT], **place}
    if qos_class:
        stream["qosClass"] = qos_class["name"]
    now = lab.rest.get(f"{API}/policy").expect(HTTPStatus.OK).json
    others = [service for service in now["services"] if service["name"] not in ("stream", "bulk")]
    return {**now, "services": [*others, stream, bulk], "qosClasses": [qos_class or GOLD]}


def set_class(lab: Lab, qos_class: Mapping[str, object] | None) -> None:
    lab.rest.put(f"{API}/policy", policy(lab, qos_class)).expect(HTTPStatus.OK)


@contextmanager
def services(lab: Lab, qos_class: Mapping[str, object]) -> Iterator[None]:
    """Meanwhile alice may use `stream`, and mallory `bulk`. Their grants end with the services."""

    def is_bound() -> bool:
        readiness.announce(lab, SERVER, SERVER.addresses[0])
        return bool(lab.rest.get(f"{API}/bindings?addresses={SERVER.ip}").json["bindings"])

    before = lab.rest.get(f"{API}/policy").expect(HTTPStatus.OK).json
    try:
        set_class(lab, qos_class)
        for user, service in (("alice", "stream"), ("mallory", "bulk")):
            grant = {"address": campus.HOSTS[user].ip, "service": service, "seconds": 600}
            lab.rest.post(f"{API}/grants", grant).expect(HTTPStatus.CREATED)
        wait_until(is_bound, f"isolation to bind {SERVER.name}")
        yield
    finally:
        lab.rest.put(f"{API}/policy", before).expect(HTTPStatus.OK)


class Transfer:
    """Traffic to the server: TCP as fast as it goes or, given a rate, UDP at that rate."""

    def __init__(
        self, lab: Lab, user: str, port: int, kbps: int | None = None, dscp: int = 0
    ) -> None:
        self._frame, self._payload = UDP_BYTES if kbps else TCP_BYTES
        self._kbps, self._received = kbps, 0
        self._stop = threading.Event()
        kind, target = socket.SOCK_DGRAM if kbps else socket.SOCK_STREAM, (SERVER.ip, port)
        with ExitStack() as sockets:
            server = sockets.enter_context(lab.node(SERVER.name).socket(kind=kind))
            client = sockets.enter_context(lab.node(user).socket(kind=kind))
            server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            server.bind(target)
            client.setsockopt(socket.IPPROTO_IP, socket.IP_TOS, dscp << 2)
            client.settimeout(20)
            if not kbps:
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_CONGESTION, b"cubic")
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, b"\1\0\0\0\0\0\0\0")
                server.settimeout(20)
                server.listen()
            client.connect(target)
            reader = server if kbps else sockets.enter_context(server.accept()[0])
            self._sockets = sockets.pop_all()
        self._threads = []
        for work, end in ((self._send, client), (self._read, reader)):
            end.settimeout(0.2)
            self._threads.append(threading.Thread(target=work, args=(end,), daemon=True))
            self._threads[-1].start()

    @property
    def kilobits(self) -> float:
        """What has arrived so far, counted as Ethernet frames."""
        return self._received * self._frame / self._payload * 8 / 1000

    def close(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()
        self._sockets.close()

    def _send(self, client: socket.socket) -> None:
        started, sent = time.monotonic(), 0
        block = bytes(self._payload * (1 if self._kbps else 32))
        while not self._stop.is_set() and (age := time.monotonic() - started) < LONGEST_SECONDS:
            if self._kbps and sent * self._frame * 8 > 1000 * self._kbps * age:
                time.sleep(0.002)
                continue
            sent += 1
            with suppress(TimeoutError, ConnectionRefusedError):
                client.send(block)

    def _read(self, server: socket.socket) -> None:
        while not self._stop.is_set():
            with suppress(TimeoutError):
                self._received += len(server.recv(1 << 16))


def rates(seconds: float, *transfers: Transfer) -> list[float]:
    """The kbit/s of each over the coming seconds."""
    started, before = time.monotonic(), [transfer.kilobits for transfer in transfers]
    time.sleep(seconds)
    length = time.monotonic() - started
    return [(now.kilobits - then) / length for now, then in zip(transfers, before, strict=True)]


@contextmanager
def contest(lab: Lab) -> Iterator[tuple[Transfer, Transfer]]:
    """alice's stream and mallory's flood, which she marks as the class's own traffic is marked."""
    with (
        closing(Transfer(lab, "alice", STREAM_PORT)) as stream,
        closing(Transfer(lab, "mallory", BULK_PORT, FLOOD_KBPS, dscp=8)) as flood,
    ):
        wait_until(lambda: flood.kilobits > 1000, "the flood to arrive")
        yield stream, flood
