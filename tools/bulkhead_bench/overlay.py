"""One TCP connection between two racks, with its tunnel on the racks and on the hypervisors."""

import os
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bulkhead_bench.results import Result, Setting
from bulkhead_lab import fwoffload, overlay
from bulkhead_lab.pipe import Pipe, listen
from bulkhead_lab.waiting import progress

PORT, ROUNDS, BYTES = 9000, 3, 150_000_000
MODES = {"offloaded": ("auto", ["red"]), "without": (0, [])}
FIGURES = (
    ("throughput", "Mbit/s"),
    ("round trip, median", "ms"),
    ("CPU of both hypervisors", "s/GB"),
    ("CPU of both racks", "s/GB"),
)


def throughput(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    runs: dict[str, list[tuple[float, ...]]] = {mode: [] for mode in MODES}
    address = overlay.WORKLOADS["red2"].addresses[0]
    with overlay.running(lab) as racks, listen(lab.node("red2"), PORT) as listener:
        for _ in range(ROUNDS):
            for mode, (budget, expected) in MODES.items():
                with (
                    progress(f"Transferring, {mode}"),
                    fwoffload.configured(lab, tableBudget=budget),
                    closing(Pipe(lab.node("red1"), address, listener)) as pipe,
                ):
                    with closing(pipe.stream(2_000_000)):
                        racks.await_offloaded(*expected)
                    runs[mode].append(_measure(racks, pipe, address))
    ours, theirs = (list(map(statistics.median, zip(*runs[mode], strict=True))) for mode in MODES)
    for (name, unit), one, other in zip(FIGURES, ours, theirs, strict=True):
        yield Result(name, unit, one, {"without": other})
    yield Result("throughput over that without", "ratio", ours[0] / theirs[0], at_least=1.68)


def _measure(racks: overlay.Overlay, pipe: Pipe, address: str) -> tuple[float, ...]:
    """The pings are frequent enough to keep the pair heavy."""
    before, began = _cpu_seconds(racks), time.monotonic()
    received = pipe.received
    pipe.carries(BYTES, within=30)
    seconds, size = time.monotonic() - began, pipe.received - received
    used = [
        1e9 * (after - old) / size for after, old in zip(_cpu_seconds(racks), before, strict=True)
    ]
    pings = racks.lab.node("red1").check("ping", "-c", "1000", "-i", "0.002", address)
    round_trip = statistics.median(map(float, re.findall(r"time=([\d.]+)", pings)))
    return (8 * size / seconds / 1e6, round_trip, *used)


def _cpu_seconds(racks: overlay.Overlay) -> list[float]:
    def of(name: str) -> float:
        stat = racks.lab.node(name).path(Path(f"/proc/{racks.daemons[name]}/stat")).read_text()
        return sum(map(int, stat.rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")

    groups = (overlay.HYPERVISORS, overlay.RACKS)
    return [sum(of(each.name) for each in group.values()) for group in groups]
