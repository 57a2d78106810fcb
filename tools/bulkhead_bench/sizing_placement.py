"""util+ on a forwarder that polls, and the cache scheduler on the thesis's memory model."""

import os
import random
import statistics
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bulkhead_agent.sizing.cache_scheduler import CacheUse, Ways, schedule
from bulkhead_bench.results import Result, Setting
from bulkhead_lab import forwarder

LOADS = (0, 0.1, 0.25, 0.5, 0.75, 0.9)
SECONDS, FLOOD = 2, 5_000_000
WAYS, WAY_MB, SHARED_WAYS = 20, 1.5, 2
SCENARIOS, FUNCTIONS = 200, 5
MISS_COST = 4  # of a hit's; the thesis gives none


def polling(_: Setting) -> Iterator[Result]:
    """The true load is the rate, over the most that it forwards."""
    with forwarder.running() as running:
        first, last = running.counted(FLOOD, SECONDS)
        most = 1e9 * (last.packets - first.packets) / (last.total_time - first.total_time)
        yield Result("the most that it forwards", "packets/s", most)
        for load in LOADS:
            used = _cpu_seconds(running.pid)
            first, last = running.counted(load * most, SECONDS)
            elapsed = last.total_time - first.total_time
            others: dict[str, float | None] = {
                "busy time": 100 * (last.busy_time - first.busy_time) / elapsed,
                "the kernel's figure": 1e11 * (_cpu_seconds(running.pid) - used) / elapsed,
            }
            yield Result(
                f"util+ at {load:.0%} load", "%", 100 * (last.utilisation_since(first) or 0), others
            )


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@dataclass
class Emulated:
    """A function whose accesses fall off over its working set, as in equation 5.4."""

    alpha: float
    megabytes: float
    rate: float
    scale: float = 1

    def utilisation(self, cached: float) -> float:
        missed = max(0, 1 - cached / self.megabytes) ** (self.alpha + 1)
        return float(self.scale * (1 + (MISS_COST - 1) * missed))

    def hotter_than(self, density: float) -> float:
        """The megabytes that it reads more often than that, which is what an LRU cache keeps."""
        peak = self.rate * (self.alpha + 1) / self.megabytes
        return float(self.megabytes * max(0, 1 - (density / peak) ** (1 / self.alpha)))


def cache(_: Setting) -> Iterator[Result]:
    dice = random.Random(1)
    shared, scheduled, best = zip(*(_peaks(dice) for _ in range(SCENARIOS)), strict=True)
    others: dict[str, float | None] = {
        "undivided": 100 * statistics.mean(shared),
        "each with its own part": 100 * statistics.mean(best),
    }
    yield Result("mean load of the busiest function", "%", 100 * statistics.mean(scheduled), others)
    worse = sum(ours > theirs for ours, theirs in zip(scheduled, shared, strict=True))
    yield Result("scenarios that it made worse", "count", worse, at_most=0)


def _peaks(dice: random.Random) -> tuple[float, float, float]:
    """The highest load of one scenario: undivided, scheduled, and with a part for each."""
    functions = {
        str(n): Emulated(
            dice.choice((0.3, 1.01, 2.5, 5)), dice.uniform(1, 30), dice.uniform(2000, 7000)
        )
        for n in range(FUNCTIONS)
    }
    for name, use in _uses(functions, {}).items():
        functions[name].scale = dice.uniform(0.4, 0.9) / use.utilisation

    def peak(ways: Ways) -> float:
        return max(use.utilisation for use in _uses(functions, ways).values())

    # With a part for each, giving the next way to the busiest is the best that can be done.
    parts = dict.fromkeys(functions, 0)
    for _ in range(WAYS):
        parts[max(parts, key=lambda name: functions[name].utilisation(WAY_MB * parts[name]))] += 1
    ours = peak(schedule(partial(_uses, functions), WAYS - SHARED_WAYS, 1))
    return peak({}), ours, peak(parts)


def _uses(functions: Mapping[str, Emulated], ways: Ways) -> dict[str, CacheUse]:
    sharing = {name: each for name, each in functions.items() if name not in ways}
    room, low, high = WAY_MB * (WAYS - sum(ways.values())), 0.0, 1e5
    for _ in range(40):
        middle = (low + high) / 2
        fits = sum(each.hotter_than(middle) for each in sharing.values()) <= room
        low, high = (low, middle) if fits else (middle, high)
    cached = {name: WAY_MB * count for name, count in ways.items()}
    cached |= {name: each.hotter_than(high) for name, each in sharing.items()}
    return {
        name: CacheUse(each.utilisation(cached[name]), cached[name] / WAY_MB)
        for name, each in functions.items()
    }
