"""What isolation does with more new connections than it can set up."""

import math
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bulkhead_bench import jvm
from bulkhead_bench.forwarding_apps import ISOLATION
from bulkhead_bench.load_setup import P99_MILLIS, LoadSetup
from bulkhead_bench.results import Result, percentile, ratio
from bulkhead_bench.switchsim import Attempt, Phase
from bulkhead_lab.waiting import progress

RESEND_MILLIS = 1000  # after which TCP has sent its SYN again
CALM_SECONDS = 3  # in a row, for the controller to count as recovered


def overloads(bench: LoadSetup, rate: int) -> Iterator[Result]:
    """The targets are for twice the rate. If that sheds nothing, it shows nothing about shedding,
    so the load is doubled again."""
    lead, hold = bench.durations.aftermath, bench.durations.hold
    for times in (2, 4, 8):
        usual, heavy = Phase(lead, rate), Phase(hold, rate, (times - 1) * rate)
        with progress(f"isolation at {times} times {rate} connections a second"):
            served, *others = [*_service(bench, usual, heavy, times), *_heap(bench, usual, heavy)]
        yield served
        for result in others:
            yield result if times == 2 else replace(result, at_most=None, at_least=None)
        if (served.value or 0) < 95:
            return


def _service(bench: LoadSetup, usual: Phase, heavy: Phase, times: int) -> Iterator[Result]:
    with bench.turn(ISOLATION, f"overload-{times}"), ThreadPoolExecutor(1) as pool:
        topologies = {_topology(bench)}
        running = pool.submit(bench.simulator.run, [usual, heavy, usual])
        while not running.done():
            time.sleep(1)
            topologies.add(_topology(bench))
        run = running.result()
    end = usual.seconds + heavy.seconds
    during = [attempt for attempt in run.attempts if usual.seconds <= attempt.second < end]
    served = [attempt for attempt in during if attempt.millis < RESEND_MILLIS]
    waits = [attempt.millis for attempt in during if attempt.millis < math.inf]
    late = [attempt.second for attempt in run.attempts if attempt.millis >= RESEND_MILLIS]
    yield Result(f"at {times} times that, set up within 1 s", "%", 100 * len(served) / len(during))
    yield Result("  of the modest devices' own", "%", _modest_share(during))
    yield Result("  fairness", "Jain's index", fairness(during), at_least=0.9)
    yield Result("  longest wait of any that was set up", "ms", max(waits, default=None))
    yield Result("  switches lost", "count", run.disconnections, at_most=0)
    yield Result("  changes of ONOS's topology", "count", len(topologies) - 1, at_most=0)
    yield Result("  recovery", "s", recovery(run.attempts, end), at_most=5)
    yield Result("  until all are set up within 1 s", "s", max([end, *late]) - end)
    yield Result("  pauses of the simulator itself", "ms", run.own_pause_millis)


def _heap(bench: LoadSetup, usual: Phase, heavy: Phase) -> Iterator[Result]:
    """In a run of its own, because each reading stops the controller for a second or more."""
    heaps = []
    with bench.turn(ISOLATION), ThreadPoolExecutor(1) as pool:
        began, running = time.monotonic(), pool.submit(bench.simulator.run, [usual, heavy])
        for second in (usual.seconds - 3, usual.seconds + heavy.seconds - 3):
            time.sleep(max(0, began + second - time.monotonic()))
            heaps.append(jvm.live_megabytes(bench.lab))
        running.result()
    yield Result("  live heap before", "MB", heaps[0])
    yield Result("  live heap near the end", "times that", ratio(heaps[1], heaps[0]), at_most=2)


def _topology(bench: LoadSetup) -> int:
    """ONOS computes a new one whenever a switch or a link comes or goes."""
    return int(bench.lab.rest.get("/onos/v1/topology").expect(200).json["time"])


def fairness(attempts: Sequence[Attempt]) -> float | None:
    """Jain's index of what each device got, as a part of its max-min fair share of all that was
    served. It is 1 if the modest got all that they asked for and the others equal amounts."""
    asked = Counter(attempt.client for attempt in attempts)
    served = Counter(attempt.client for attempt in attempts if attempt.millis < RESEND_MILLIS)
    if not served:
        return None
    left, parts = float(served.total()), []
    for place, client in enumerate(sorted(asked, key=asked.__getitem__)):
        share = min(asked[client], left / (len(asked) - place))
        left -= share
        parts.append(served[client] / share)
    return sum(parts) ** 2 / (len(parts) * sum(part**2 for part in parts))


def recovery(attempts: Sequence[Attempt], end: int) -> int | None:
    """The seconds from the overload's end until a few in a row each have their p99 in bounds."""
    by_second = defaultdict(list)
    for attempt in attempts:
        by_second[math.floor(attempt.second) - end].append(attempt.millis)
    calm = {second for second, times in by_second.items() if percentile(times, 99) < P99_MILLIS}
    starts = (s for s in sorted(calm) if s >= 0 and calm.issuperset(range(s, s + CALM_SECONDS)))
    return next(starts, None)


def _modest_share(attempts: Sequence[Attempt]) -> float:
    """Of the devices that asked for no more than the mean."""
    asked = Counter(attempt.client for attempt in attempts)
    mean = statistics.mean(asked.values())
    return 100 * statistics.mean(
        attempt.millis < RESEND_MILLIS for attempt in attempts if asked[attempt.client] <= mean
    )
