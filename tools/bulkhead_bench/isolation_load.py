"""How many new connections a second the controller sets up, and what it does with twice that."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from bulkhead_bench import forwarding_apps
from bulkhead_bench.forwarding_apps import ISOLATION, ForwardingApp
from bulkhead_bench.isolation_overload import overloads
from bulkhead_bench.load_setup import P99_MILLIS, LoadSetup
from bulkhead_bench.results import Result, Setting, percentile, ratio
from bulkhead_bench.switchsim import Phase, Run
from bulkhead_lab.waiting import progress, say

LOWEST_RATE, FIRST_RATE, STEP = 10, 200, 1.5
WARM_UP_RATE = 300
# Reading every table can stall ONOS, so the rate is found with frequent polls and with rare ones.
USUAL_POLL_SECONDS, RARE_POLL_SECONDS = 5, 3600

Found = tuple[int, Run] | None


def load(setting: Setting) -> Iterator[Result]:
    with ExitStack() as stack:
        bench = LoadSetup(setting, stack)
        players = stack.enter_context(forwarding_apps.taking_turns(setting))
        for player in players:  # all before any is measured, since they share ONOS's code
            with progress(f"Warming up {player.name}"), bench.turn(player):
                bench.simulator.run([Phase(bench.durations.warm_up, WARM_UP_RATE)])
        with bench.polling_every(USUAL_POLL_SECONDS):
            # ONOS pauses its polls for a minute after a load sets in, which is not sustained.
            polled = _race(bench, players, setting.rate, lead_in=bench.durations.hold)
            yield from _sustained(USUAL_POLL_SECONDS, polled, bench.durations.hold)
            if ours := polled[ISOLATION]:
                yield from overloads(bench, ours[0])
        with bench.polling_every(RARE_POLL_SECONDS):
            # Without a lead-in, which would only fill the baseline's tables: it needs polls to
            # remove a rule.
            unpolled = _race(bench, players, _rate(polled[ISOLATION]), lead_in=0)
            yield from _sustained(RARE_POLL_SECONDS, unpolled, bench.durations.hold)
            if ours := unpolled[ISOLATION]:
                yield from overloads(bench, ours[0])


def search(start: int, holds: Callable[[int], bool], precision: float) -> int | None:
    """The highest rate that holds. Goes up or down in steps, and then halves the gap. One stall
    of the machine fails a run, so the rate that would end the search has to fail twice."""
    good, bad, rate = None, None, start
    while rate >= LOWEST_RATE:
        if holds(rate):
            good, bad = rate, None if rate == bad else bad
        elif rate == bad:
            break
        else:
            bad = rate
        if good is None or bad is None:
            rate = round(rate / STEP if good is None else rate * STEP)
        elif bad <= good * precision:
            rate = bad
        else:
            rate = round(math.sqrt(good * bad))
    return good


def _race(
    bench: LoadSetup, players: list[ForwardingApp], start: int | None, lead_in: int
) -> dict[ForwardingApp, Found]:
    """The baseline's search begins at half of isolation's rate, where the target lies."""
    ours = _highest(bench, ISOLATION, start, lead_in)
    half = ours[0] // 2 if ours else start
    return {
        who: ours if who == ISOLATION else _highest(bench, who, half, lead_in) for who in players
    }


def _rate(found: Found) -> int | None:
    return found[0] if found else None


def _highest(bench: LoadSetup, player: ForwardingApp, start: int | None, lead_in: int) -> Found:
    runs: dict[int, Run] = {}

    def holds(rate: int) -> bool:
        with bench.turn(player, f"load-{player.name}-{rate}"):
            runs[rate] = _try(bench, player, Phase(bench.durations.hold, rate), lead_in)
        return _holds(runs[rate])

    rate = search(start or _estimate(bench, player), holds, bench.durations.precision)
    return (rate, runs[rate]) if rate else None


def _estimate(bench: LoadSetup, player: ForwardingApp) -> int:
    """Short steps up, on tables that go on filling. The last that held is tried at length."""
    rate = FIRST_RATE
    with bench.turn(player):
        while _holds(_try(bench, player, Phase(bench.durations.step, round(rate * STEP)))):
            rate = round(rate * STEP)
    return rate


def _try(bench: LoadSetup, player: ForwardingApp, phase: Phase, lead_in: int = 0) -> Run:
    seconds = lead_in + phase.seconds
    with progress(f"{player.name} at {phase.rate} connections a second for {seconds} s"):
        run = bench.simulator.run([Phase(lead_in, phase.rate), phase], P99_MILLIS)
    if run.cut_short:
        outcome = f"too slow after {run.attempts[-1].second:.0f} s"
    else:
        outcome = f"median {_millis(run, 50):.1f} ms, p99 {_millis(run, 99):.1f} ms"
    say(f"  {outcome}, with {run.rules} rules and {run.polls} polls")
    return run


def _sustained(poll: int, best: dict[ForwardingApp, Found], seconds: int) -> Iterator[Result]:
    when = f"polled every {poll} s"
    figures: dict[tuple[str, str], Callable[[int, Run], float]] = {
        (f"new connections for {seconds} s, {when}", "a second"): lambda rate, _: rate,
        ("  median", "ms"): lambda _, run: _millis(run, 50),
        ("  p99", "ms"): lambda _, run: _millis(run, 99),
        ("  packet-ins of each", "count"): lambda _, run: run.packet_ins / len(run.attempts),
        ("  polls of a table", "count"): lambda _, run: run.polls,
        ("  rules at the end", "count"): lambda _, run: run.rules,
        ("  taken by the simulator", "cores"): lambda _, run: run.own_cores,
    }
    for (name, unit), figure in figures.items():
        values = {who.name: figure(*found) if found else None for who, found in best.items()}
        yield Result(name, unit, values.pop(ISOLATION.name), values)
    rates = {who.name: _rate(found) for who, found in best.items()}
    ours = rates.pop(ISOLATION.name)
    for baseline, theirs in rates.items():
        yield Result("  the rate", f"times {baseline}", ratio(ours, theirs), at_least=2)


def _millis(run: Run, percent: int) -> float:
    return percentile([attempt.millis for attempt in run.last_phase()], percent)


def _holds(run: Run) -> bool:
    return not run.cut_short and not run.disconnections and _millis(run, 99) < P99_MILLIS
