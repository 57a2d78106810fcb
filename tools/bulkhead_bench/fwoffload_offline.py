"""What can be measured of fwoffload without a lab."""

import csv
import gzip
import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bulkhead_bench.results import Result, Setting
from bulkhead_lab import CHECKOUT, LabError
from bulkhead_lab.waiting import progress, say

ANALYSER = CHECKOUT / "tools/bulkhead"
MILLION = 1_000_000
TABLES = (2, 4, 8, 16, 32, 64, 256, 1000, 4000)
CAMPUS_TABLE = "4000"
SMALLER_TABLES, FEW_PERCENT = (*range(100, 1_001, 100), 1_500, 2_000, 4_000), 2
# The histogram has sizes and packets, but no times, addresses or ports.
FLOWS_A_SECOND = 1500
BITS_A_SECOND = 1e6  # the median; each flow runs at a tenth of it to ten times it


@dataclass(frozen=True)
class Run:
    report: Any
    seconds: float
    megabytes: float


def traces(setting: Setting) -> Iterator[Result]:
    """How far adaptive is ahead of the best other policy, at the table size where that is least."""
    files = [*setting.traces.glob("flows/*"), *setting.traces.glob("captures/*")]
    if not files:
        say(f"Skipping the traces: {setting.traces} has no flows/* and no captures/*")
    for file in sorted(files):
        with progress(f"Replaying {file.name}"):
            sweep = _replay(file, "--table", ",".join(map(str, TABLES))).report["sweep"]
        shares = {point["table"]: _percents(point, "offloadedByteShare") for point in sweep}
        leads = {table: _lead(found) for table, found in shares.items()}
        worst = min(leads, key=leads.__getitem__)
        yield Result(f"{file.name}: least lead, at {worst}", "points", leads[worst], at_least=-1)
        for table in (8, 1000):
            ours = shares[table].pop("adaptive")
            yield Result(f"  bytes with {table} rules", "%", ours, {**shares[table]})


def campus(setting: Setting) -> Iterator[Result]:
    """A million flows of the AGH histogram. The faster ones show how much rests on their pace."""
    for label, pace, least, most in (("", 1, 95, 3), ("ten times as fast: ", 10, None, None)):
        rows = _draw(setting, BITS_A_SECOND * pace)
        if not rows:
            return
        with tempfile.TemporaryDirectory() as folder, progress("Replaying a million flows"):
            report = _replay(_write(Path(folder), rows, 1), "--table", CAMPUS_TABLE).report
        found = _percents(report, "offloadedByteShare")
        yield Result(f"{label}bytes", "%", found.pop("adaptive"), {**found}, at_least=least)
        found = _percents(report, "offloadedFlowShare")
        yield Result(f"{label}flows", "%", found.pop("adaptive"), {**found}, at_most=most)


def few_flows(setting: Setting) -> Iterator[Result]:
    """The most bytes that each policy offloads at a table size where it takes few of the flows."""
    rows = _draw(setting, BITS_A_SECOND)
    if not rows:
        return
    with tempfile.TemporaryDirectory() as folder, progress("Replaying a million flows"):
        tables = ",".join(map(str, SMALLER_TABLES))
        sweep = _replay(_write(Path(folder), rows, 1), "--table", tables).report["sweep"]
    best: dict[str, float] = {}
    for point in sweep:
        flows = _percents(point, "offloadedFlowShare")
        for name, share in _percents(point, "offloadedByteShare").items():
            if flows[name] <= FEW_PERCENT:
                best[name] = max(share, best.get(name, 0))
    sizes = sorted((int(row.rpartition(",")[2]) for row in rows), reverse=True)
    best["the largest, whole"] = 100 * sum(sizes[: len(sizes) * FEW_PERCENT // 100]) / sum(sizes)
    name = f"bytes with at most {FEW_PERCENT}% of the flows"
    yield Result(name, "%", best.pop("adaptive", None), {**best}, at_least=97)


def replay(setting: Setting) -> Iterator[Result]:
    """The whole command with all its policies, beside Python only splitting the same rows."""
    rows = _draw(setting, BITS_A_SECOND)
    if not rows:
        return
    subprocess.run([ANALYSER, "--help"], stdout=subprocess.DEVNULL, check=True)  # builds it
    for millions in (1, 10):
        with tempfile.TemporaryDirectory() as folder, progress(f"Replaying {millions} million"):
            file = _write(Path(folder), rows, millions)
            run = _replay(file, "--table", CAMPUS_TABLE)
            started = time.monotonic()
            with file.open() as lines:
                flows = sum(1 for _ in csv.reader(lines)) - 1
            splitting: dict[str, float | None] = {"only splitting": time.monotonic() - started}
        if run.report["flows"] != flows:
            raise LabError(f"replay read {run.report['flows']} of {flows} flows")
        yield Result(f"{millions} million flows", "s", run.seconds, splitting, 10 * millions)
        yield Result("  peak resident memory", "MB", run.megabytes, at_most=1000)


def _lead(shares: dict[str, float]) -> float:
    others = (share for name, share in shares.items() if name not in ("adaptive", "ideal"))
    return shares["adaptive"] - max(others)


def _percents(point: Any, field: str) -> dict[str, float]:
    return {policy["name"]: 100 * policy[field] for policy in point["policies"]}


def _sizes(histogram: Path) -> Iterator[tuple[int, int]]:
    """Packets and bytes at a million even quantiles, so that no lucky giant sways the result."""
    with gzip.open(histogram, "rt") as file:
        names = ("flows_sum", "packets_sum", "octets_sum")
        bins = [[int(row[name]) for name in names] for row in csv.DictReader(file)]
    step = sum(flows for flows, _, _ in bins) / MILLION
    ahead = step / 2
    for flows, packets, octets in bins:
        ahead -= flows
        while ahead < 0:
            ahead += step
            yield round(packets / flows), round(octets / flows)


def _draw(setting: Setting, bits_a_second: float) -> list[str]:
    """Rows without their start. Addresses and ports say nothing about size."""
    histogram = setting.traces / "agh-2015/size.csv.gz"
    if not histogram.exists():
        say(f"Skipping the campus flows: there is no {histogram}")
        return []
    rng = random.Random(1)
    rows, taken = [], set()
    with progress("Drawing a million flows"):
        for packets, octets in _sizes(histogram):
            seconds = (packets > 1) * octets * 8 / (bits_a_second * 10 ** rng.uniform(-1, 1))
            client, server, port, protocol = rng.randbytes(4)
            source_port = 32768 + rng.getrandbits(14)
            while (client, server, source_port) in taken:  # or two rows would be one connection
                source_port += 1
            taken.add((client, server, source_port))
            rows.append(
                f"{seconds:.6f},{'udp' if protocol < 64 else 'tcp'},"
                f"10.0.{client // 16}.{client},{source_port},"
                f"10.1.0.{server},{(22, 80, 443, 8080)[port % 4]},{packets},{octets}\n"
            )
        rng.shuffle(rows)
    return rows


def _write(folder: Path, rows: list[str], repeats: int) -> Path:
    rng = random.Random(2)
    now = 1.7e9
    path = folder / "flows.csv"
    with path.open("w") as file:
        file.write("start,duration,proto,src,sport,dst,dport,packets,bytes\n")
        for repeat in range(repeats):
            for row in rows:
                now += rng.expovariate(FLOWS_A_SECOND)
                file.write(f"{now:.6f},{row.replace(',10.1.0.', f',10.1.{repeat}.')}")
    return path


def _replay(file: Path, *options: str) -> Run:
    command = [str(ANALYSER), "fwoffload", "replay", "--json", *options, str(file)]
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        started = time.monotonic()
        with subprocess.Popen(command, stdout=out, stderr=errors) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - started
        out.seek(0)
        errors.seek(0)
        if status != 0:
            raise LabError(f"replay failed:\n{errors.read().strip()}")
        return Run(json.load(out), seconds, usage.ru_maxrss * 1024 / MILLION)
