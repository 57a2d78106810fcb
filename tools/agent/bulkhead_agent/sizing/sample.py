"""Takes one sample of a profile: loads a spare instance under a quota, with `hey`."""

import csv
import subprocess
import tempfile
import threading
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from bulkhead_agent import AgentError
from bulkhead_agent.sizing.access_log import p95
from bulkhead_agent.sizing.cgroup import Cgroup, UsageMeter

IDLE_SECONDS, IDLE_CORES = 0.15, 0.02
ANSWER_SECONDS = 20


def load_command(url: str, rate: float, size: int, flows: int, seconds: float) -> list[str]:
    """All flows ask at the same moments, which is the hardest way to bring that rate."""
    return [
        *("hey", "-z", f"{seconds}s", "-c", str(flows), "-q", str(rate / flows)),
        *("-t", str(ANSWER_SECONDS), "-disable-redirects", "-disable-compression", "-o", "csv"),
        url.replace("{size}", str(size)),
    ]


class Sampling(threading.Thread):
    """Afterwards `result` has the sample or an error, and `ended` is set."""

    def __init__(
        self, task: Mapping[str, Any], cgroup: Cgroup, url: str, ended: threading.Event
    ) -> None:
        super().__init__(daemon=True)
        self.task = task
        self.result: dict[str, object] | None = None
        self._cgroup, self._url, self._ended = cgroup, url, ended
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()
        self.join()

    def run(self) -> None:
        try:
            self.result = {"sample": self._measure()}
        except (AgentError, OSError) as error:
            self.result = {"error": str(error)}
        self._ended.set()

    def _measure(self) -> dict[str, float]:
        point, usage = self.task["point"], UsageMeter(self._cgroup)
        self._cancelled.wait(IDLE_SECONDS)
        if usage.cores() > IDLE_CORES:
            raise AgentError(
                "the instance is busy without any load from here, so it may be serving users"
            )
        quota, used = self._cgroup.quota_percent(), self._cgroup.used_seconds()
        try:
            self._cgroup.set_quota_percent(point["cpuPercent"])
            answers = self._load(point)
        finally:
            self._cgroup.set_quota_percent(quota)
        # hey leaves out the requests that got no answer.
        if len(answers) < max(2, point["flows"]):
            raise AgentError(f"{self._url} gave only {len(answers)} answers")
        if wrong := {int(each["status-code"]) for each in answers} - {HTTPStatus.OK}:
            raise AgentError(f"{self._url} answered {min(wrong)} for the size {point['size']}")
        seconds = max(float(each["offset"]) for each in answers)
        return dict(point) | {
            "p95Millis": max(0.1, 1000 * p95([float(each["response-time"]) for each in answers])),
            "achievedRate": len(answers) / seconds,
            "usedPercent": max(0.001, 100 * (self._cgroup.used_seconds() - used) / seconds),
        }

    def _load(self, point: Mapping[str, int]) -> list[dict[str, str]]:
        command = load_command(
            self._url, point["rate"], point["size"], point["flows"], self.task["seconds"]
        )
        with tempfile.TemporaryFile("w+") as report:
            with subprocess.Popen(command, stdout=report, stderr=subprocess.DEVNULL) as load:
                while load.poll() is None:
                    if self._cancelled.wait(0.05):
                        load.kill()
                        raise AgentError("cancelled")
            report.seek(0)
            return list(csv.DictReader(report))
