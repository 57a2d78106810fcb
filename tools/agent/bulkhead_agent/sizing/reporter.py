"""Reports this host's instances and chains, and carries out the controller's answers."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

from bulkhead_agent import AgentError
from bulkhead_agent.controller import Controller
from bulkhead_agent.sizing.access_log import AccessLog
from bulkhead_agent.sizing.cgroup import Cgroup, UsageMeter
from bulkhead_agent.sizing.sample import Sampling

HEARTBEAT_SECONDS = 0.5


class Instance:
    def __init__(self, cgroup: Cgroup, test_url: str | None) -> None:
        self.cgroup, self.test_url = cgroup, test_url
        self._usage = UsageMeter(cgroup)
        self._error = ""

    def describe(self) -> dict[str, object]:
        state = {"test": bool(self.test_url), "error": self._error}
        try:
            used = round(100 * self._usage.cores())
            return state | {"cpuPercent": self.cgroup.quota_percent(), "usedPercent": used}
        except AgentError as error:  # as while its service restarts
            return state | {"error": str(error)}

    def keep(self, percent: int) -> None:
        try:
            if self.cgroup.quota_percent() != percent:
                self.cgroup.set_quota_percent(percent)
            self._error = ""
        except AgentError as error:
            self._error = str(error)


class SizingReporter:
    def __init__(
        self,
        controller: Controller,
        instances: Mapping[str, Instance],
        logs: Mapping[str, AccessLog],
        placement: Callable[[], str],
    ) -> None:
        self._controller, self._instances, self._logs = controller, instances, logs
        self._placement = placement
        self._sampling: Sampling | None = None
        self._refusal: dict[str, object] = {}
        self._due = threading.Event()

    def step(self) -> None:
        self._due.wait(HEARTBEAT_SECONDS)
        self._due.clear()
        measured = {name: log.take() for name, log in self._logs.items()}
        report = self._refusal | {
            "instances": [
                each.describe() | {"name": name} for name, each in self._instances.items()
            ],
            "chains": [{"name": name, "measured": each} for name, each in measured.items() if each],
            "placement": self._placement(),
        }
        if self._sampling and self._sampling.result:
            report |= self._sampling.result | {"task": self._sampling.task["id"]}
        answer = self._controller.post("report", report)
        for name, instance in self._instances.items():
            if name in answer["quotas"] and not instance.test_url:
                instance.keep(answer["quotas"][name])
        self._follow(answer["task"])

    def close(self) -> None:
        self._follow(None)

    def _follow(self, task: Mapping[str, Any] | None) -> None:
        self._refusal = {}
        if self._sampling and self._sampling.task != task:
            self._sampling.cancel()
            self._sampling = None
        if task and not self._sampling:
            instance = self._instances.get(task["instance"])
            if instance and instance.test_url:
                self._sampling = Sampling(task, instance.cgroup, instance.test_url, self._due)
                self._sampling.start()
            else:
                self._refusal = {"task": task["id"], "error": "its agent has no --test-url for it"}
