"""UDP streams from alice to media, and when their datagrams arrive."""

import heapq
import itertools
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

from bulkhead_bench.tap import Tap, tap
from bulkhead_lab import campus
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true

SENDER, RECEIVER = campus.HOSTS["alice"], campus.HOSTS["media"]
PORT = 20_000
MAX_SECONDS, ANSWER_SECONDS = 900, 10
NUMBER_BYTES = 4

_unused_ports = itertools.count(30_000)


class Streams:
    def __init__(self, far_end: Tap, ports: Sequence[int]) -> None:
        self.sent: list[float] = []  # when each datagram left; it carries its index
        self.done = threading.Event()
        self.sending: Future[None] = Future()
        self._far_end = far_end
        self._arrived: set[int] = set()
        self._arrivals: dict[int, list[float]] = {port: [] for port in ports}

    def arrivals(self) -> dict[int, list[float]]:
        """By source port, in the order of the rates, and as time.time() gives them."""
        for packet in self._far_end.take():
            if packet.source_port in self._arrivals:
                self._arrivals[packet.source_port].append(packet.time)
                self._arrived.add(int.from_bytes(packet.payload[:NUMBER_BYTES]))
        return self._arrivals

    def all_arrive_after(self, moment: float) -> bool:
        return all(times and times[-1] > moment for times in self.arrivals().values())

    def next_datagram(self) -> bytes:
        self.sent.append(time.time())
        return (len(self.sent) - 1).to_bytes(NUMBER_BYTES)

    def missing(self) -> list[float]:
        """When those were sent that have not arrived."""
        self.arrivals()
        return [left for number, left in enumerate(self.sent) if number not in self._arrived]

    def stop_and_count_losses(self) -> int:
        self.done.set()
        self.sending.result()  # or one more might leave after the count
        comes_true(lambda: not self.missing(), 2)
        return len(self.missing())


@contextmanager
def streaming(
    lab: Lab, rates: Sequence[int], to_port: int = PORT, *, answered: bool = False
) -> Iterator[Streams]:
    """A new connection for each rate, in datagrams a second.

    Only one whose first datagram is answered stays on the conntrack pipeline.
    """
    near, far = lab.node(SENDER.name), lab.node(RECEIVER.name)
    ports = [next(_unused_ports) for _ in rates]
    with ExitStack() as stack:
        # Without it media would answer each datagram with an error.
        receiver = stack.enter_context(far.socket(kind=socket.SOCK_DGRAM))
        receiver.bind((RECEIVER.ip, to_port))
        far_end = stack.enter_context(tap(far))
        senders = [stack.enter_context(near.socket(kind=socket.SOCK_DGRAM)) for _ in rates]
        for sender, port in zip(senders, ports, strict=True):
            sender.bind((SENDER.ip, port))
        running = Streams(far_end, ports)
        for sender in senders if answered else ():
            _greet(sender, receiver, running.next_datagram())
        thread = stack.enter_context(ThreadPoolExecutor(1))
        running.sending = thread.submit(_send, senders, rates, to_port, running)
        stack.callback(running.done.set)
        yield running


def _greet(sender: socket.socket, receiver: socket.socket, datagram: bytes) -> None:
    for end in (sender, receiver):
        end.settimeout(ANSWER_SECONDS)
    sender.sendto(datagram, receiver.getsockname())
    receiver.sendto(*receiver.recvfrom(NUMBER_BYTES))
    sender.recv(NUMBER_BYTES)


def _send(
    senders: Sequence[socket.socket], rates: Sequence[int], to_port: int, running: Streams
) -> None:
    start, done = time.monotonic(), running.done
    due = sorted((start + i / len(rates) / rate, i) for i, rate in enumerate(rates))
    while not done.wait(max(0, due[0][0] - time.monotonic())) and due[0][0] < start + MAX_SECONDS:
        moment, i = due[0]
        heapq.heapreplace(due, (moment + 1 / rates[i], i))
        with suppress(OSError):  # while ARP fails
            senders[i].sendto(running.next_datagram(), (RECEIVER.ip, to_port))
