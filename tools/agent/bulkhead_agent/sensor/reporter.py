"""Sends the counts to the controller, and runs the tasks that its answers name."""

import itertools
import logging
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus
from typing import Any

from bulkhead_agent.controller import Controller, ControllerError
from bulkhead_agent.sensor.outbox import Batch, Outbox
from bulkhead_agent.sensor.process import TaskProcess, arguments

HEARTBEAT_SECONDS = 1
FINAL = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

log = logging.getLogger(__name__)


class SensorReporter:
    def __init__(
        self, controller: Controller, command: Sequence[str], interfaces: Sequence[str]
    ) -> None:
        self._controller, self._command, self._interfaces = controller, command, interfaces
        self._outbox = Outbox()
        self._running: dict[str, TaskProcess] = {}
        self._session, self._sequence = secrets.token_hex(8), 0
        # It is sent again under the same number until it is confirmed, and so counts once.
        self._unconfirmed: Batch | None = None

    def step(self) -> None:
        self._run(self._report(HEARTBEAT_SECONDS if self._sequence else 0)["tasks"])

    def close(self) -> None:
        """Sends the last counts, if the controller is there."""
        self._run([])
        with suppress(ControllerError):
            while self._next(0):
                self._report(0)

    def _next(self, wait: float) -> Batch | None:
        if not self._unconfirmed:
            self._unconfirmed = self._outbox.take(wait)
            self._sequence += 1
        return self._unconfirmed

    def _report(self, wait: float) -> dict[str, Any]:
        batch = self._next(wait)
        report = {
            "session": self._session,
            "sequence": self._sequence,
            "tasks": [process.state for process in self._running.values()],
            "lost": self._outbox.lost,
        }
        try:
            answer = self._controller.post("report", report | (asdict(batch) if batch else {}))
        except ControllerError as error:
            if batch and error.status in FINAL:
                self._outbox.lose(batch)
                self._unconfirmed = None
            raise
        self._unconfirmed = None
        return answer

    def _run(self, tasks: Sequence[Mapping[str, Any]]) -> None:
        for name, process in list(self._running.items()):
            if process.task not in tasks or process.needs_restart():
                self._running.pop(name).close()
        for task in tasks:
            if task["name"] not in self._running:
                used = {process.slot for process in self._running.values()}
                slot = next(number for number in itertools.count() if number not in used)
                command = [
                    *self._command,
                    *arguments(task),
                    f"--slot={slot}",
                    "--",
                    *self._interfaces,
                ]
                self._running[task["name"]] = TaskProcess(task, slot, command, self._outbox)
                log.info("Running the task %s", task["name"])
