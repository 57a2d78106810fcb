"""Routing by forecast, on live transfers and on Abilene's matrices."""

import itertools
import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bulkhead_bench import ring
from bulkhead_bench.microbench import output
from bulkhead_bench.results import Result, Setting, ratio
from bulkhead_lab import CHECKOUT, isolation, pipelines, routing, transfers
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, say

# The downloads of each phase, by their limits in kbit/s. Each phase replaces the older half.
PHASES: Sequence[Sequence[int | None]] = (
    (None, None, None, None),
    (None, 1_000, None, 3_000),
    (None, None, 2_000, None),
    (500, None),
)
PHASE_SECONDS = 15
FIRST_PORT = 42_000
OURS, EXACT = "forecast", "forecast on exact"
STRATEGIES = {
    "static": (pipelines.CONNTRACK, "static"),
    "EWMA": (pipelines.CONNTRACK, "ewma"),
    OURS: (pipelines.CONNTRACK, "forecast"),
    "equal-cost hashing": (pipelines.EXACT, "static"),
    EXACT: (pipelines.EXACT, "forecast"),
}


@dataclass(frozen=True)
class Run:
    mbps: float
    broken: int


def diamond(setting: Setting) -> Iterator[Result]:
    yield from _compare(setting, routing.DIAMOND)


def in_ring(setting: Setting) -> Iterator[Result]:
    with ring.built(setting.lab()) as cables:
        yield from _compare(setting, cables)


def abilene(setting: Setting) -> Iterator[Result]:
    files = [setting.traces / "abilene" / name for name in ("topology.txt", "matrices.txt.gz")]
    if not all(file.exists() for file in files):
        say(f"Skipping Abilene: {setting.traces} lacks it")
        return
    with progress("Replaying Abilene"):
        report = json.loads(
            output(CHECKOUT / "tools/bulkhead", "routing", "replay", "--json", *files)
        )
    peaks = {name: 100 * each["meanPeakUtilization"] for name, each in report["strategies"].items()}
    errors = {name: 100 * error for name, error in report["forecastErrors"].items()}
    ours, error = peaks.pop("forecast"), errors.pop("scored")
    yield Result("mean load of the busiest link", "%", ours, dict(peaks))
    yield Result("that over the optimum", "ratio", ours / peaks["optimal"], at_most=1.1)
    yield Result("that over EWMA's", "ratio", ours / peaks["ewma"], at_most=1)
    yield Result("forecast error", "% of mean load", error, dict(errors))
    yield Result("that over the best EWMA's", "ratio", error / errors["ewma"], at_most=1)


def _compare(setting: Setting, cables: Sequence[routing.Cable]) -> Iterator[Result]:
    lab, runs = setting.lab(), {}
    for name, (pipeline, mode) in STRATEGIES.items():
        pipelines.select(lab, pipeline)
        with (
            progress(f"Downloading: {name}"),
            routing.slowed(lab, cables),
            isolation.configured(lab, routing=mode),
        ):
            runs[name] = _download(lab, PHASE_SECONDS / (3 if setting.quick else 1))
    others = {name: run.mbps for name, run in runs.items() if name != OURS}
    yield Result("throughput", "Mbit/s", runs[OURS].mbps, dict(others))
    for name in (OURS, EXACT):
        yield Result(
            f"{name} over static", "ratio", ratio(runs[name].mbps, others["static"]), at_least=1.6
        )
    yield Result(
        "reset or stalled", "connections", sum(run.broken for run in runs.values()), at_most=0
    )


def _download(lab: Lab, phase_seconds: float) -> Run:
    """The time counts from the first packet, when nothing is spread yet."""
    ports = itertools.count(FIRST_PORT)
    with transfers.offered(lab, "alice") as running:
        live: list[transfers.Transfer] = []
        began = time.monotonic()
        for limits in PHASES:
            for _ in range(len(live) // 2):
                live.pop(0).stop()
            live += [running.start("alice", next(ports), kbps) for kbps in limits]
            time.sleep(phase_seconds)
        return Run(running.received() / (time.monotonic() - began) / 125_000, running.broken())
