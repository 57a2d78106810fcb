"""Datagrams that users send all through the soak, and a log of when they were allowed to."""

import itertools
import socket
import struct
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from bulkhead_lab import campus
from bulkhead_lab.lab import Lab

USERS = ("alice", "bob", "phone", "mallory")
SERVER, PORT = campus.HOSTS["media"], 5300
STAMP = struct.Struct("!d")
GAP_SECONDS, ROUNDS_OF_A_CONNECTION = 0.02, 10
# Switches count their timeouts in whole seconds, and look at them about once a second.
EXPIRY_GRACE, REVOCATION_GRACE = 2.5, 0.5


class GrantLog:
    """From the request for each grant until its end, by the monotonic clock."""

    def __init__(self) -> None:
        self._grants: dict[str, tuple[str, float, float]] = {}
        self._ends: dict[str, float] = {}

    def granted(self, grant: str, user: str, asked: float, seconds: int) -> None:
        self._grants[grant] = (user, asked, asked + seconds)
        self._ends[grant] = time.monotonic() + seconds + EXPIRY_GRACE

    def revoked(self, grant: str) -> None:
        user, asked, _ = self._grants[grant]
        self._grants[grant] = (user, asked, time.monotonic())
        self._ends[grant] = time.monotonic() + REVOCATION_GRACE

    def certain(self) -> set[str]:
        """The grants that must be in force."""
        return {grant for grant, (*_, end) in self._grants.items() if end > time.monotonic()}

    def possible(self, at: float) -> set[str]:
        return {grant for grant, end in self._ends.items() if end > at}

    def allows(self, user: str, sent: float, arrived: float) -> bool:
        return any(
            holder == user and asked <= arrived and sent <= self._ends[grant]
            for grant, (holder, asked, _) in self._grants.items()
        )


Arrivals = dict[str, list[tuple[float, float]]]  # by sender: when sent, and when arrived


@contextmanager
def flowing(lab: Lab, seconds: float) -> Iterator[Arrivals]:
    """Each user has one lasting connection and five new ones a second, granted or not."""
    arrivals: Arrivals = defaultdict(list)
    names: dict[str | None, str] = {campus.HOSTS[user].ip: user for user in USERS}
    deadline, done = time.monotonic() + seconds, threading.Event()

    def opened(user: str) -> socket.socket:
        client = lab.node(user).socket(socket.AF_INET, socket.SOCK_DGRAM)
        client.settimeout(0)
        return client

    def send() -> None:
        with ExitStack() as stack:
            lasting = [stack.enter_context(opened(user)) for user in USERS]
            while not done.is_set() and time.monotonic() < deadline:
                with ExitStack() as brief:
                    clients = lasting + [brief.enter_context(opened(user)) for user in USERS]
                    for _, client in itertools.product(range(ROUNDS_OF_A_CONNECTION), clients):
                        with suppress(OSError):  # no answer to ARP, as without a grant
                            client.sendto(STAMP.pack(time.monotonic()), (str(SERVER.ip), PORT))
                        time.sleep(GAP_SECONDS / len(clients))

    def receive(server: socket.socket) -> None:
        while not done.is_set():
            with suppress(TimeoutError):
                data, (address, _) = server.recvfrom(STAMP.size)
                sender = names.get(address, address)
                arrivals[sender].append((STAMP.unpack(data)[0], time.monotonic()))

    with lab.node(SERVER.name).socket(socket.AF_INET, socket.SOCK_DGRAM) as server:
        server.settimeout(0.2)
        server.bind((SERVER.ip, PORT))
        threads = [threading.Thread(target=send), threading.Thread(target=receive, args=[server])]
        for thread in threads:
            thread.start()
        try:
            yield arrivals
        finally:
            done.set()
            for thread in threads:
                thread.join()
