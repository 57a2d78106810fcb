"""What can be measured of dosguard without a lab."""

import json
from collections.abc import Iterator
from pathlib import Path

from bulkhead_bench.microbench import jmh, output
from bulkhead_bench.results import Result, Setting
from bulkhead_lab import CHECKOUT
from bulkhead_lab.waiting import progress, say


def traces(setting: Setting) -> Iterator[Result]:
    """Drop rules on honest traffic. With no guard there are none, by definition."""
    files = [*setting.traces.glob("flows/normal-*"), *setting.traces.glob("captures/*.pcap*")]
    if not files:
        say(f"Skipping the traces: {setting.traces} has no flows/normal-* and no captures/*.pcap")
    for file in sorted(files):
        with progress(f"Replaying {file.name}"):
            ours, literal = (_drops(file, algorithm) for algorithm in ("dosguard", "thesis"))
        yield Result(file.name, "drop rules", ours, {"thesis": literal}, at_most=0)


def counting(_: Setting) -> Iterator[Result]:
    """The cost of one packet-in, which includes making up its frame."""
    runs = jmh("CountBenchmark", "-prof", "gc")
    for varied in ("ports", "everything"):
        found = {
            run["benchmark"].rpartition(".")[2]: run
            for run in runs
            if run["params"]["varied"] == varied
        }
        nanos = {name: run["primaryMetric"]["score"] for name, run in found.items()}
        others = {name: nanos[name] for name in ("thesis", "none")}
        yield Result(f"{varied} varied", "ns", nanos["dosguard"], others, at_most=150)
        # An object takes 16 bytes or more. The thousandths of a byte are JMH's own.
        allocated = {
            name: round(run["secondaryMetrics"]["gc.alloc.rate.norm"]["score"], 2)
            for name, run in found.items()
        }
        yield Result("  allocated to count", "bytes", allocated["withinWindow"], at_most=0)
        yield Result("  and with closing windows", "bytes", allocated["dosguard"])


def _drops(file: Path, algorithm: str) -> int:
    command = ("dosguard", "replay", "--json", "--algorithm", algorithm)
    report = json.loads(output(CHECKOUT / "tools/bulkhead", *command, file))
    return sum(len(mitigation["fields"]) for mitigation in report["mitigations"])
