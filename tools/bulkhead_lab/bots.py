"""Harmless imitations of bots, and of honest programs that look like them. All talk to `remote`."""

import random
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from http import HTTPStatus
from typing import Any

from bulkhead_lab import campus, telemetry
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

API = "/onos/botdetect"
ISOLATION = "/onos/isolation"
SERVER = campus.REMOTE_ADDRESSES[0]
PEERS = [f"192.0.2.{number}" for number in range(100, 112)]
# The defaults are minutes, and these let an imitation be over in seconds.
QUICK = {"beaconSeconds": 10, "peerWindowSeconds": 3}
MAX_SECONDS = 120
ORDER = ":master!m@irc.test PRIVMSG #bots :!scan 192.0.2.0/24 445"
TALK = ":bob!b@irc.test PRIVMSG #office :did the scan find why the flood came?"


def listed(lab: Lab) -> dict[str, Any]:
    hosts = lab.rest.get(f"{API}/hosts").expect(HTTPStatus.OK).json["hosts"]
    return {host["address"]: host for host in hosts}


class Imitations:
    """Opens the way to `remote`. Closing it ends them all, and makes botdetect forget them."""

    def __init__(self, lab: Lab, undo: ExitStack) -> None:
        self._lab, self._undo = lab, undo
        self._done = threading.Event()
        self._running: list[Future[None]] = []
        self._random = random.Random(1)
        self._pool = ThreadPoolExecutor(16)
        undo.callback(self._forget)
        service = {
            "addresses": "192.0.2.0/24",
            "ports": ["tcp/1-65535", "udp/1-65535"],
            "router": "gateway",
        }
        self._put(f"{ISOLATION}/services/internet", service)
        self._put(f"{ISOLATION}/rules/internet", {"from": "10.0.0.0/16", "service": "internet"})
        lab.rest.put(f"{API}/settings", QUICK).expect(HTTPStatus.OK)
        undo.callback(lab.rest.put, f"{API}/settings", {})
        undo.callback(self.stop)

    def stop(self) -> None:
        self._done.set()
        for each in self._running:
            each.result()

    def start_office(self) -> None:
        """bob, mallory and phone are bots of three kinds. alice, media and printer are honest."""
        self.browse("alice")
        self.ask_the_time("alice")
        self.irc("alice", TALK)
        self.share_files("media")
        self.beacon("printer", str(campus.PORTAL.ip), jitter=0)  # as a monitor does
        self.beacon("bob", jitter=0.3)
        self.keep_peers("mallory")
        self.irc("phone", ORDER, port=8080)

    def beacon(self, host: str, server: str = SERVER, jitter: float = 0.2) -> None:
        """Fetches a small page about every 0.8 s."""
        self._repeat(
            lambda: self._fetch(host, server),
            lambda: 0.8 * self._random.uniform(1 - jitter, 1 + jitter),
        )

    def browse(self, host: str) -> None:
        """Fetches pages in bursts, with pauses between them."""
        self._repeat(
            lambda: self._fetch(host, SERVER), lambda: self._random.choice((0.1, 0.6, 0.7, 2, 4))
        )

    def ask_the_time(self, host: str) -> None:
        self._repeat(lambda: self._datagram(host, SERVER, 123), lambda: 0.7)

    def keep_peers(self, host: str) -> None:
        """Greets the same peers again and again."""

        def greet() -> None:
            for peer in PEERS:
                self._datagram(host, peer, 16_464)

        self._repeat(greet, lambda: 1.5)

    def share_files(self, host: str) -> None:
        """The same, and gives one of them 2 MB every few seconds."""
        self.keep_peers(host)
        listener = self._listen(6881)

        def upload() -> None:
            with self._connect(host, SERVER, 6881) as near, listener.accept()[0] as far:
                for _ in range(128):
                    near.sendall(bytes(16_384))
                    far.recv(16_384, socket.MSG_WAITALL)

        self._repeat(upload, lambda: 3)

    def irc(self, host: str, line: str, port: int = 6667) -> None:
        """Joins a channel, and gets one line."""
        listener = self._listen(port)
        with self._connect(host, SERVER, port) as near, listener.accept()[0] as far:
            near.sendall(b"NICK n\r\nUSER n 0 * :n\r\nJOIN #c\r\n")
            far.recv(100)
            far.sendall(f"{line}\r\n".encode())
            near.recv(200)

    def scan(self, host: str, ports: range = range(1000, 1030)) -> None:
        """Slowly enough for dosguard to let it be."""
        for port in ports:
            with suppress(OSError), self._connect(host, SERVER, port, timeout=0.05):
                pass
            time.sleep(0.03)

    def _put(self, route: str, entry: dict[str, Any]) -> None:
        self._lab.rest.put(route, entry | {"name": "internet"}).expect(HTTPStatus.OK)
        self._undo.callback(self._lab.rest.delete, route)

    def _repeat(self, act: Callable[[], None], pause: Callable[[], float]) -> None:
        def run() -> None:
            end = time.monotonic() + MAX_SECONDS
            while time.monotonic() < end:
                with suppress(OSError):  # as in quarantine
                    act()
                if self._done.wait(pause()):
                    return

        self._running.append(self._pool.submit(run))

    def _listen(self, port: int) -> socket.socket:
        listener = self._undo.enter_context(self._lab.node(campus.REMOTE).socket())
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.settimeout(5)
        listener.bind((SERVER, port))
        listener.listen()
        return listener

    @contextmanager
    def _connect(
        self, host: str, server: str, port: int, timeout: float = 5
    ) -> Iterator[socket.socket]:
        with self._lab.node(host).socket() as client:
            client.settimeout(timeout)
            client.connect((server, port))
            yield client

    def _fetch(self, host: str, server: str) -> None:
        with self._connect(host, server, 80, timeout=2) as client:
            client.sendall(b"GET / HTTP/1.0\r\n\r\n")
            client.recv(4096, socket.MSG_WAITALL)

    def _datagram(self, host: str, server: str, port: int) -> None:
        with self._lab.node(host).socket(kind=socket.SOCK_DGRAM) as sender:
            sender.sendto(bytes(48), (server, port))

    def _forget(self) -> None:
        """A dismissal that is taken back leaves the host with no past."""
        self._pool.shutdown()
        await_quiet(self._lab)
        for address in listed(self._lab):
            self._lab.rest.post(f"{API}/dismissals", {"address": address})
        for dismissal in self._lab.rest.get(f"{API}/dismissals").json["dismissals"]:
            self._lab.rest.delete(f"{API}/dismissals/{dismissal['id']}")


def await_quiet(lab: Lab) -> None:
    """Returns when the flows that have ended so far have been through botdetect."""
    with lab.node("printer").socket(kind=socket.SOCK_DGRAM) as marker:
        since = telemetry.now()
        marker.sendto(b"", (str(campus.PORTAL.ip), 53))
        query = {"source": campus.HOSTS["printer"].ip, "sourcePort": marker.getsockname()[1]}
        wait_until(lambda: telemetry.rows(lab, "flows", since=since, **query), "the last flow", 30)
    # A change of settings returns after a review.
    lab.rest.put(f"{API}/settings", lab.rest.get(f"{API}/settings").json).expect(HTTPStatus.OK)
