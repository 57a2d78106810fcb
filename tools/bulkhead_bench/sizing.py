"""How well a profile predicts, and how soon and how cheaply a chain gets within its limit."""

import bisect
import itertools
import math
import statistics
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from http import HTTPStatus

from bulkhead_agent.sizing.cgroup import Cgroup, UsageMeter
from bulkhead_bench.results import Result, Setting
from bulkhead_lab import functions, sizing
from bulkhead_lab.functions import KINDS
from bulkhead_lab.sizing import API, LEAST_CPU, MOST_CPU, SIZE
from bulkhead_lab.waiting import progress

GRID = {
    "rate": [100, 200, 400],
    "size": list(functions.SIZES),
    "flows": [8, 16, 32],
    "cpuPercent": [10, 16, 25, 40, 60],
}
HELD_OUT = {"rate": [120, 170], "size": [SIZE], "flows": [12, 24], "cpuPercent": [20, 33, 50]}
RATE, FLOWS = 100, 24
GREEDY_STEP, SEARCH_STEP = 5, 2


def accuracy(setting: Setting) -> Iterator[Result]:
    lab, kind = setting.lab(), "proxy"
    length = {"seconds": 1 if setting.quick else 5, "repeats": 3}
    with (
        sizing.chain(lab, [kind]) as chain,
        progress("Profiling the proxy, and then points between"),
    ):
        chain.start_run(kind, kind, GRID | length)
        sizing.await_run(lab, kind)
        chain.start_run(kind, "held-out", HELD_OUT | length | {"configurations": 12})
        runs = defaultdict(list)
        for sample in sizing.await_run(lab, "held-out"):
            runs["&".join(f"{name}={sample[name]}" for name in GRID)].append(sample["p95Millis"])
        answers = {
            point: lab.rest.get(f"{API}/profiles/{kind}/prediction?{point}") for point in runs
        }
        (profile,) = sizing.rows(lab, "profiles", name=kind)
    guesses = {
        point: answer.json for point, answer in answers.items() if answer.status == HTTPStatus.OK
    }
    errors = [
        abs(guess["value"] / statistics.median(runs[point]) - 1) for point, guess in guesses.items()
    ]
    covered = [
        guess["low"] <= run <= guess["high"]
        for point, guess in guesses.items()
        for run in runs[point]
    ]
    spreads = [(max(each) - min(each)) / statistics.median(each) for each in runs.values()]
    yield Result("held-out points below saturation", "count", len(guesses))
    yield Result(
        f"median error of {profile['chosen']}", "%", 100 * statistics.median(errors), at_most=15
    )
    yield Result("median range of three repeats", "%", 100 * statistics.median(spreads))
    yield Result("runs within the interval", "%", 100 * statistics.mean(covered))
    yield Result(
        "share of the grid measured",
        "ratio",
        profile["configurations"] / math.prod(map(len, GRID.values())),
        at_most=1 / 3,
    )


def allocation(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    with sizing.chain(lab) as chain:
        for kind in KINDS:
            with progress(f"Profiling the {kind}"):
                chain.start_run(kind, kind, sizing.SMALL_GRID | {"repeats": 2})
                sizing.await_run(lab, kind)
        limit = chain.limit_for(RATE, FLOWS)
        with progress(f"Searching for {limit} ms without profiles"):
            greedy_steps, greedy = _greedy(chain, limit)
            least = _least(chain, limit)
        with progress("Letting sizing do it"):
            chain.allot(len(KINDS) * [LEAST_CPU])
            chain.define(limit, automatic=True)
            changes = "/onos/isolation/audit?type=allocation"
            before = len(lab.rest.get(changes).json["events"])
            with chain.loaded(RATE, SIZE, FLOWS):
                chain.await_state("over", FLOWS)
                status = chain.await_state("within", FLOWS)
            steps = len(lab.rest.get(changes).json["events"]) - before
    cpu = sum(each["cpuPercent"] for each in status["allocation"])
    yield Result("steps to the limit", "count", steps, {"greedy": greedy_steps}, at_most=2)
    yield Result("CPU", "% of a core", cpu, {"greedy": greedy, "full search": least})
    yield Result("that over the full search's", "ratio", cpu / least, at_most=1.2)


def _greedy(chain: sizing.SizedChain, limit: int) -> tuple[int, int]:
    """The paper's algorithm 1. Under bursts no function averages 90%, so then the busiest grows."""
    percents, steps = len(KINDS) * [LEAST_CPU], 0
    meters = [UsageMeter(Cgroup(functions.CGROUPS, chain.serving[kind].cgroup)) for kind in KINDS]
    while chain.latency(percents, RATE, FLOWS) > limit and max(percents) < MOST_CPU:
        busy = [
            100 * meter.cores() / percent for meter, percent in zip(meters, percents, strict=True)
        ]
        percents = [
            percent + GREEDY_STEP * (share >= min(0.9, max(busy)))
            for percent, share in zip(percents, busy, strict=True)
        ]
        steps += 1
    return steps, sum(percents)


def _least(chain: sizing.SizedChain, limit: int) -> int:
    """Tries all allocations by cost, but none where a function has less than it needs alone."""
    shares = range(LEAST_CPU, MOST_CPU + 1, SEARCH_STEP)

    @cache
    def keeps(*percents: int) -> bool:
        return chain.latency(percents, RATE, FLOWS) <= limit

    def enough_for(index: int) -> range:
        def alone(share: int) -> bool:
            return keeps(*(share if other == index else MOST_CPU for other in range(len(KINDS))))

        return shares[bisect.bisect_left(shares, True, key=alone) :]

    candidates = sorted(itertools.product(*map(enough_for, range(len(KINDS)))), key=sum)
    return sum(next(each for each in candidates if keeps(*each)))
