"""Small datagrams that the sink sends back. They time what iperf3 cannot: single packets."""

import random
import select
import socket
import struct
import threading
from contextlib import ExitStack, closing

from bulkhead_agent import AgentError
from bulkhead_agent.probe.clock import ClockOffset
from bulkhead_agent.probe.task import Stream, Task

DATAGRAM = struct.Struct("!I28x")
LATEST_ANSWER_MILLIS = 1000
STOP_CHECK_SECONDS = 0.1


def bind(address: str, port: int) -> socket.socket:
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        opened.bind((address, port))
    except OSError as error:
        opened.close()
        raise AgentError(f"cannot use UDP port {port}: {error.strerror}") from None
    return opened


def reflect(listener: socket.socket, peer: str, stop: threading.Event) -> None:
    while not stop.is_set():
        if select.select([listener], [], [], STOP_CHECK_SECONDS)[0]:
            datagram, sender = listener.recvfrom(DATAGRAM.size)
            if sender[0] == peer:
                listener.sendto(datagram, sender)


def send_streams(
    task: Task, start: float, clock: ClockOffset, stop: threading.Event
) -> list[dict[str, object]]:
    """For each stream, when its datagrams were sent and how long each took. A lost one has None."""
    with ExitStack() as stack:
        senders = [stack.enter_context(closing(_Sender(task, s, start))) for s in task.streams]
        while not stop.is_set() and (waiting := [s for s in senders if not s.is_done(clock.now())]):
            due = min((s.due for s in waiting if s.has_more()), default=float("inf"))
            pause = min(max(0, due - clock.now()) / 1000, STOP_CHECK_SECONDS)
            for sender in select.select(waiting, [], [], pause)[0]:
                sender.receive(clock.now())
            for sender in waiting:
                sender.send_if_due(clock.now())
        return [{"sent": [round(t, 2) for t in s.sent], "rttMillis": s.rtts} for s in senders]


class _Sender:
    def __init__(self, task: Task, stream: Stream, start: float) -> None:
        self._stream, self._target = stream, (task.peer, task.echo_port)
        self._socket = bind(task.own, stream.source_port)
        self._answered = 0
        self.due = start + stream.after_millis
        self.sent: list[float] = []
        self.rtts: list[float | None] = []

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()

    def has_more(self) -> bool:
        return len(self.sent) < self._stream.count

    def is_done(self, now: float) -> bool:
        enough = 1 if self._stream.until_answered else self._stream.count
        given_up = not self.has_more() and now > self.due + LATEST_ANSWER_MILLIS
        return self._answered >= enough or given_up

    def send_if_due(self, now: float) -> None:
        if self.has_more() and now >= self.due:
            self._socket.sendto(DATAGRAM.pack(len(self.sent)), self._target)
            self.sent.append(now)
            self.rtts.append(None)
            # At a fixed pace, one stream would always get the free place in a full queue.
            self.due = now + self._stream.every_millis * random.uniform(0.5, 1.5)

    def receive(self, now: float) -> None:
        datagram, sender = self._socket.recvfrom(DATAGRAM.size)
        if sender == self._target and len(datagram) == DATAGRAM.size:
            (number,) = DATAGRAM.unpack(datagram)
            if number < len(self.sent) and self.rtts[number] is None:
                self.rtts[number] = round(now - self.sent[number], 3)
                self._answered += 1
