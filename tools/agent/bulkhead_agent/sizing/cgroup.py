"""One cgroup's CPU quota and use, on version 1 or 2."""

import time
from pathlib import Path, PurePosixPath

from bulkhead_agent import AgentError

# The usual 100 ms would hold a request up for that long whenever the quota is spent.
PERIOD_MICROS, LEAST_QUOTA_MICROS = 10_000, 1_000
UNLIMITED = ("max", "-1")
# Version 2 gives a cgroup a controller only on request.
UNIT_SETTINGS = {"cpu": "CPUWeight=100", "cpuset": "Delegate=cpuset"}


class Cgroup:
    def __init__(self, root: Path, path: str) -> None:
        """The path is as in /proc/PID/cgroup."""
        self._path = PurePosixPath(path.lstrip("/"))
        if not self._path.parts or ".." in self._path.parts:
            raise AgentError(f"--instance: {path} is not a cgroup below the root")
        self._root = root
        self._unified = (root / "cgroup.controllers").exists()
        self.quota_percent()

    def quota_percent(self) -> int | None:
        if self._unified:
            quota, period = self._read("cpu", "cpu.max").split()
        else:
            quota, period = (
                self._read("cpu", f"cpu.cfs_{part}_us") for part in ("quota", "period")
            )
        return None if quota in UNLIMITED else max(1, round(100 * int(quota) / int(period)))

    def set_quota_percent(self, percent: int | None) -> None:
        period = max(PERIOD_MICROS, 100 * LEAST_QUOTA_MICROS // (percent or 100))
        quota = max(LEAST_QUOTA_MICROS, period * percent // 100) if percent else None
        if self._unified:
            self._write("cpu", "cpu.max", f"{quota or 'max'} {period}")
        else:
            self._write("cpu", "cpu.cfs_period_us", str(period))
            self._write("cpu", "cpu.cfs_quota_us", str(quota or -1))

    def used_seconds(self) -> float:
        if self._unified:
            counters = dict(map(str.split, self._read("cpu", "cpu.stat").splitlines()))
            return int(counters["usage_usec"]) / 1e6
        return int(self._read("cpuacct", "cpuacct.usage")) / 1e9

    def threads(self) -> list[str]:
        return self._read("cpu", "cgroup.threads" if self._unified else "tasks").split()

    def confine(self, cpus: str, memory_node: int) -> None:
        for name, wanted in (("cpuset.cpus", cpus), ("cpuset.mems", str(memory_node))):
            if self._read("cpuset", name) != wanted:
                self._write("cpuset", name, wanted)

    def _file(self, controller: str, name: str) -> Path:
        return (self._root if self._unified else self._root / controller) / self._path / name

    def _read(self, controller: str, name: str) -> str:
        file = self._file(controller, name)
        try:
            return file.read_text().strip()
        except OSError as error:
            if self._unified and file.parent.exists() and not file.exists():
                raise AgentError(
                    f"{self._path} lacks the {controller} controller; "
                    f"under systemd, give its unit {UNIT_SETTINGS[controller]}"
                ) from None
            raise AgentError(f"cannot read {file}: {error.strerror}") from None

    def _write(self, controller: str, name: str, text: str) -> None:
        self._read(controller, name)  # or a file would be made where there is no cgroup
        file = self._file(controller, name)
        try:
            file.write_text(text)
        except OSError as error:
            raise AgentError(f"cannot write {text} to {file}: {error.strerror}") from None


class UsageMeter:
    """Gives the cores that a cgroup has used since the last call."""

    def __init__(self, cgroup: Cgroup) -> None:
        self._cgroup = cgroup
        self._used, self._time = cgroup.used_seconds(), time.monotonic()

    def cores(self) -> float:
        used, now = self._cgroup.used_seconds(), time.monotonic()
        share = max(0, used - self._used) / (now - self._time)
        self._used, self._time = used, now
        return share
