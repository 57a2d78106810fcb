"""The firewall's side of the protocol in docs/reference/firewalls.md."""

import time
from http import HTTPStatus

from bulkhead_agent.controller import Controller, ControllerError
from bulkhead_agent.firewall.tracker import ConnectionTracker
from bulkhead_agent.firewall.watcher import ConntrackWatcher
from bulkhead_agent.polling import PollingMeter

BATCH = 1_000
HEARTBEAT_SECONDS = 0.25
# Changes gather for this long after a report, which bounds the rate of requests.
GATHER_SECONDS = 0.01
# A report may lead to a bypass, whose hold should not have to wait for a heartbeat.
FOLLOW_UP_SECONDS = 0.05
ANSWER_SECONDS = 5


class Reporter:
    def __init__(
        self,
        controller: Controller,
        watcher: ConntrackWatcher,
        tracker: ConnectionTracker,
        meter: PollingMeter | None = None,
    ) -> None:
        self._meter = meter
        self._controller, self._watcher, self._tracker = controller, watcher, tracker
        self._session: object = None
        self._gone: list[object] = []
        self._pause = 0.0

    def step(self) -> None:
        """Waits for a change or for the next heartbeat, and reports."""
        latest = time.monotonic() + self._pause
        if self._tracker.backlog < BATCH:
            self.wait(GATHER_SECONDS)
        while not self._tracker.backlog and (left := latest - time.monotonic()) > 0:
            self._watcher.poll(left)
        self._watcher.poll(0)
        self._report()

    def wait(self, seconds: float) -> None:
        """Sleeps, but keeps reading the kernel's events."""
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._watcher.poll(left)

    def _report(self) -> None:
        batch = self._tracker.batch(BATCH - len(self._gone))
        gone = [{"id": name, "end": "withdrawn"} for name in self._gone]
        report = {
            "connections": gone + [connection.to_json() for connection in batch],
            "more": self._tracker.backlog > len(batch) or not self._watcher.has_swept,
            "lost": self._tracker.lost,
        }
        if self._meter and (percent := self._meter.percent(time.monotonic())) is not None:
            report["utilisationPercent"] = percent
        try:
            answer = self._controller.post("report", report, ANSWER_SECONDS)
        except ControllerError as error:
            if error.status == HTTPStatus.BAD_REQUEST:
                # The same batch would be refused for ever, and block all later reports.
                self._tracker.confirm(batch)
                self._tracker.lost += len(batch)
            raise
        self._tracker.confirm(batch)
        if answer.get("session") != self._session:
            self._session = answer.get("session")
            self._tracker.resend_all()
        unknown = [name for name in answer.get("hold", []) if not self._hold(str(name))]
        # Such a connection was removed while no agent ran, and its bypass must not outlive it.
        self._gone = unknown[:BATCH] if self._watcher.has_swept else []
        self._pause = FOLLOW_UP_SECONDS if batch or self._gone else HEARTBEAT_SECONDS

    def _hold(self, name: str) -> bool:
        return name.isdecimal() and self._watcher.hold(int(name))
