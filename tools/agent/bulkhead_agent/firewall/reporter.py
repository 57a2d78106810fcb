"""The firewall's side of the protocol in docs/firewalls.md."""

import time
from http import HTTPStatus

from bulkhead_agent.controller import Controller, ControllerError
from bulkhead_agent.firewall.ledger import Ledger
from bulkhead_agent.firewall.watcher import Watcher

BATCH = 1_000
HEARTBEAT_SECONDS = 0.25
# Changes gather for this long after a report, which bounds the rate of requests.
GATHER_SECONDS = 0.01
# A report may lead to a bypass, whose hold should not have to wait for a heartbeat.
FOLLOW_UP_SECONDS = 0.05
ANSWER_SECONDS = 5


class Reporter:
    def __init__(self, controller: Controller, watcher: Watcher, ledger: Ledger) -> None:
        self._controller, self._watcher, self._ledger = controller, watcher, ledger
        self._session: object = None
        self._gone: list[object] = []
        self._pause = 0.0

    def step(self) -> None:
        """Waits for news or for the next heartbeat, and reports."""
        latest = time.monotonic() + self._pause
        if self._ledger.backlog < BATCH:
            self.wait(GATHER_SECONDS)
        while not self._ledger.backlog and (left := latest - time.monotonic()) > 0:
            self._watcher.follow(left)
        self._watcher.follow(0)
        self._report()

    def wait(self, seconds: float) -> None:
        """Sleeps, but goes on following the kernel."""
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._watcher.follow(left)

    def _report(self) -> None:
        batch = self._ledger.batch(BATCH - len(self._gone))
        gone = [{"id": name, "end": "withdrawn"} for name in self._gone]
        report = {
            "connections": gone + [connection.to_json() for connection in batch],
            "more": self._ledger.backlog > len(batch) or not self._watcher.has_swept,
            "lost": self._ledger.lost,
        }
        try:
            answer = self._controller.post("report", report, ANSWER_SECONDS)
        except ControllerError as error:
            if error.status == HTTPStatus.BAD_REQUEST:
                # Repeating it would silence the firewall for good.
                self._ledger.confirm(batch)
                self._ledger.lost += len(batch)
            raise
        self._ledger.confirm(batch)
        if answer.get("session") != self._session:
            self._session = answer.get("session")
            self._ledger.repeat_all()
        unknown = [name for name in answer.get("hold", []) if not self._hold(str(name))]
        # Such a connection was removed while no agent ran, and its bypass must not outlive it.
        self._gone = unknown[:BATCH] if self._watcher.has_swept else []
        self._pause = FOLLOW_UP_SECONDS if batch or self._gone else HEARTBEAT_SECONDS

    def _hold(self, name: str) -> bool:
        return name.isdecimal() and self._watcher.hold(int(name))
