"""How many new connections a second the controller sets up, and what it does with twice that."""

import math
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace

from bulkhead_bench import contenders, isolation_lab, jvm, switchsim
from bulkhead_bench.contenders import ISOLATION, Contender
from bulkhead_bench.results import Result, Setting, percentile, ratio
from bulkhead_bench.switchsim import Attempt, Phase, Run, Simulator
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, say, wait_until

P99_MILLIS = 100
RESEND_MILLIS = 1000  # after which TCP has sent its SYN again
LOWEST_RATE, FIRST_RATE, STEP = 10, 200, 1.5
WARM_UP_RATE = 300
# ONOS reads every table every 5 s, which stalls it, unless a switch gets over 500 changes a second.
# So rates that fail can lie below rates that hold, and the search is made in both ranges.
UNPOLLED_RATE, LEAD_IN_SECONDS = 1000, 12
CALM_SECONDS = 3  # in a row, for the controller to count as recovered


@dataclass(frozen=True)
class Durations:
    warm_up: int
    step: int
    hold: int
    aftermath: int
    precision: float  # how far the lowest rate that failed may be above the result


FULL, QUICK = Durations(60, 8, 60, 20, 1.12), Durations(20, 4, 20, 15, 1.3)


def load(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    with ExitStack() as stack:
        stack.enter_context(isolation_lab.unlimited(lab))
        with progress("Connecting the simulated switches"):
            simulator = stack.enter_context(switchsim.simulator(lab))
            stack.enter_context(_granted(lab, simulator))
        players = stack.enter_context(contenders.taking_turns(setting))
        trials = Trials(setting, simulator)
        for player in players:  # all before any is measured, since they share ONOS's code
            trials.warm_up(player)
        polled = {player.name: trials.highest_polled(player) for player in players}
        yield from _sustained("while ONOS polls", polled, trials.durations.hold)
        best = {p.name: trials.highest_unpolled(p) or polled[p.name] for p in players}
        yield from _sustained("at any rate", best, trials.durations.hold)
        if sustained := best[ISOLATION.name]:
            yield from _overloads(trials, sustained[0])


def _overloads(trials: "Trials", rate: int) -> Iterator[Result]:
    """The targets are for twice the rate. If that sheds nothing, it shows nothing about shedding,
    so the load is doubled again."""
    for times in (2, 4, 8):
        served, *others = trials.overload(rate, times)
        yield served
        for result in others:
            yield result if times == 2 else replace(result, at_most=None, at_least=None)
        if (served.value or 0) < 95:
            return


def search(
    start: int, holds: Callable[[int], bool], precision: float, lowest: int = LOWEST_RATE
) -> int | None:
    """The highest rate that holds. Goes up or down in steps, and then halves the gap."""
    good, bad, rate = None, None, start
    while rate >= lowest:
        if holds(rate):
            good = rate
        else:
            bad = rate
        if good is None or bad is None:
            rate = round(rate / STEP if good is None else rate * STEP)
        elif bad <= good * precision:
            break
        else:
            rate = round(math.sqrt(good * bad))
    return good


class Trials:
    def __init__(self, setting: Setting, simulator: Simulator) -> None:
        self.durations = QUICK if setting.quick else FULL
        self._setting, self._lab, self._simulator = setting, setting.lab(), simulator

    def warm_up(self, player: Contender) -> None:
        with progress(f"Warming up {player.name}"), self._turn(player):
            self._simulator.run([Phase(self.durations.warm_up, WARM_UP_RATE)])

    def highest_polled(self, player: Contender) -> tuple[int, Run] | None:
        return self._highest(player, self._setting.rate or self._estimate(player), LOWEST_RATE, 0)

    def highest_unpolled(self, player: Contender) -> tuple[int, Run] | None:
        """After a lead-in, by the end of which rules go as fast as they come."""
        return self._highest(player, UNPOLLED_RATE, UNPOLLED_RATE, LEAD_IN_SECONDS)

    def overload(self, rate: int, times: int) -> Iterator[Result]:
        """The sustained rate, then a multiple of it, and then the sustained rate again."""
        lead, hold = self.durations.aftermath, self.durations.hold
        phases = [Phase(lead, rate), Phase(hold, rate, (times - 1) * rate), Phase(lead, rate)]
        with (
            progress(f"isolation at {times} times {rate} connections a second"),
            self._turn(ISOLATION),
            self._recording(f"overload-{times}"),
            ThreadPoolExecutor(1) as pool,
        ):
            topologies = {self._topology()}
            began, running = time.monotonic(), pool.submit(self._simulator.run, phases)
            # Each reading stops the controller, so neither is at the very end of its phase.
            readings, heaps = [lead - 3, lead + hold - 8], []
            while not running.done():
                time.sleep(1)
                topologies.add(self._topology())
                if readings and time.monotonic() - began >= readings[0]:
                    del readings[0]
                    heaps.append(jvm.live_megabytes(self._lab))
            run = running.result()
        during = [attempt for attempt in run.attempts if lead <= attempt.second < lead + hold]
        served = [attempt for attempt in during if attempt.millis < RESEND_MILLIS]
        waits = [attempt.millis for attempt in during if attempt.millis < math.inf]
        share = 100 * len(served) / len(during)
        yield Result(f"at {times} times that, set up within 1 s", "%", share)
        yield Result("  of the modest devices' own", "%", _modest_share(during))
        yield Result("  fairness", "Jain's index", fairness(during), at_least=0.9)
        yield Result("  longest wait of any that was set up", "ms", max(waits, default=None))
        yield Result("  live heap before", "MB", heaps[0])
        growth = ratio(heaps[-1], heaps[0]) if len(heaps) > 1 else None
        yield Result("  live heap near the end", "times that", growth, at_most=2)
        yield Result("  switches lost", "count", run.disconnections, at_most=0)
        yield Result("  changes of ONOS's topology", "count", len(topologies) - 1, at_most=0)
        yield Result("  recovery", "s", recovery(run.attempts, lead + hold), at_most=5)
        late = [attempt.second for attempt in run.attempts if attempt.millis >= RESEND_MILLIS]
        yield Result(
            "  until all are set up within 1 s", "s", max([lead + hold, *late]) - lead - hold
        )

    def _highest(
        self, player: Contender, start: int, lowest: int, lead_in: int
    ) -> tuple[int, Run] | None:
        runs: dict[int, Run] = {}

        def holds(rate: int) -> bool:
            with self._turn(player), self._recording(f"load-{player.name}-{rate}"):
                if lead_in:
                    self._simulator.run([Phase(lead_in, rate)])
                runs[rate] = self._try(player, Phase(self.durations.hold, rate))
            return _holds(runs[rate])

        rate = search(start, holds, self.durations.precision, lowest)
        return (rate, runs[rate]) if rate else None

    def _estimate(self, player: Contender) -> int:
        """Short steps up, on tables that go on filling. The last that held is tried at length."""
        rate = FIRST_RATE
        with self._turn(player):
            while _holds(self._try(player, Phase(self.durations.step, round(rate * STEP)))):
                rate = round(rate * STEP)
        return rate

    def _try(self, player: Contender, phase: Phase) -> Run:
        with progress(f"{player.name} at {phase.rate} connections a second for {phase.seconds} s"):
            run = self._simulator.run([phase], P99_MILLIS)
        if run.cut_short:
            say(f"  too slow after {run.attempts[-1].second:.0f} s, with {run.rules} rules")
        else:
            say(f"  median {_millis(run, 50):.1f} ms, p99 {_millis(run, 99):.1f} ms")
        return run

    @contextmanager
    def _turn(self, player: Contender) -> Iterator[None]:
        self._simulator.await_links(self._lab)
        with player.running(self._lab):
            _introduce(self._lab, self._simulator, "/onos/v1/hosts")
            jvm.await_calm(self._lab)
            yield

    def _recording(self, name: str) -> AbstractContextManager[None]:
        return jvm.recording(self._lab, self._setting.profiles, name)

    def _topology(self) -> int:
        """ONOS computes a new one whenever a switch or a link comes or goes."""
        return int(self._lab.rest.get("/onos/v1/topology").expect(200).json["time"])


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


def _sustained(
    when: str, best: dict[str, tuple[int, Run] | None], seconds: int
) -> Iterator[Result]:
    figures: dict[tuple[str, str], Callable[[int, Run], float]] = {
        (f"new connections for {seconds} s, {when}", "a second"): lambda rate, _: rate,
        ("  median", "ms"): lambda _, run: _millis(run, 50),
        ("  p99", "ms"): lambda _, run: _millis(run, 99),
        ("  packet-ins of each", "count"): lambda _, run: run.packet_ins / len(run.attempts),
        ("  rules at the end", "count"): lambda _, run: run.rules,
        ("  taken by the simulator", "cores"): lambda _, run: run.own_cores,
    }
    for (name, unit), figure in figures.items():
        values = {player: figure(*found) if found else None for player, found in best.items()}
        yield Result(name, unit, values.pop(ISOLATION.name), values)
    rates = {player: found[0] if found else None for player, found in best.items()}
    ours = rates.pop(ISOLATION.name)
    for baseline, theirs in rates.items():
        yield Result("  the rate", f"times {baseline}", ratio(ours, theirs), at_least=2)


def _millis(run: Run, percent: int) -> float:
    return percentile([attempt.millis for attempt in run.attempts], percent)


def _holds(run: Run) -> bool:
    return not run.cut_short and not run.disconnections and _millis(run, 99) < P99_MILLIS


@contextmanager
def _granted(lab: Lab, simulator: Simulator) -> Iterator[None]:
    services = [
        isolation_lab.service_at(f"at-{address}", address, attachment, "tcp", simulator.port)
        for address, attachment in simulator.servers.items()
    ]
    with isolation_lab.offering(lab, services):
        _introduce(lab, simulator, f"{isolation_lab.API}/bindings")
        for client, server in simulator.clients.items():
            isolation_lab.grant(lab, client, f"at-{server}")
        yield


def _introduce(lab: Lab, simulator: Simulator, listing: str) -> None:
    def listed() -> bool:
        simulator.announce()
        text = lab.rest.get(listing).text
        return all(f'"{address}"' in text for address in simulator.servers | simulator.clients)

    wait_until(listed, f"the simulated hosts to be in {listing}", 90, interval=1)
