"""Keeps the last-level cache divided among a host's functions."""

import logging
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from bulkhead_agent import AgentError
from bulkhead_agent.sizing.cache_scheduler import CacheUse, Ways, schedule
from bulkhead_agent.sizing.cgroup import Cgroup, UsageMeter
from bulkhead_agent.sizing.resctrl import Resctrl

# The thesis found the load steady 4 s after a change.
SETTLE_SECONDS, MEASURE_SECONDS = 6, 6
AGAIN_SECONDS = 3_600
SHARED_WAYS = 2

log = logging.getLogger(__name__)


def divide_once(
    resctrl: Resctrl, cgroups: Mapping[str, Cgroup], wait: Callable[[float], object]
) -> Ways:
    if not 2 <= len(cgroups) <= resctrl.most_groups:
        raise AgentError(f"it takes 2 to {resctrl.most_groups} instances")

    def attempt(ways: Ways) -> dict[str, CacheUse]:
        for name, cgroup in cgroups.items():
            resctrl.assign(name, cgroup.threads())
        resctrl.divide(ways)
        wait(SETTLE_SECONDS)
        meters = {name: UsageMeter(cgroup) for name, cgroup in cgroups.items()}
        wait(MEASURE_SECONDS)
        return {
            name: CacheUse(meter.cores(), resctrl.occupied_ways(name))
            for name, meter in meters.items()
        }

    best = schedule(
        attempt, resctrl.ways - max(SHARED_WAYS, resctrl.least_ways), resctrl.least_ways
    )
    resctrl.divide(best)
    return best


class CacheSharing:
    """Searches for the best division every hour. `state` says what it has done, or why nothing."""

    def __init__(self, root: Path, cgroups: Mapping[str, Cgroup]) -> None:
        self.state = "the cache is being measured"
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(root, cgroups))
        self._thread.start()

    def close(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _run(self, root: Path, cgroups: Mapping[str, Cgroup]) -> None:
        try:
            resctrl = Resctrl(root)
            try:
                while True:
                    owned = divide_once(resctrl, cgroups, self._wait)
                    parts = [
                        f"{name} has {count} of {resctrl.ways} cache ways"
                        for name, count in owned.items()
                    ]
                    self.state = ", ".join(parts) or "the cache does best undivided"
                    self._wait(AGAIN_SECONDS)
            finally:
                resctrl.release()
        except (AgentError, OSError) as error:
            self.state = f"the cache is not divided: {error}"
            log.warning("%s", self.state)

    def _wait(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise SystemExit  # which ends only this thread
