"""What can be measured of isolation without a lab."""

import json
from collections.abc import Iterator

from bulkhead_bench import microbench
from bulkhead_bench.results import Result, Setting
from bulkhead_lab import build
from bulkhead_lab.waiting import progress

FULL, TENTH, HUNDREDTH, FEW = 100_000, 10_000, 1000, 100


def decision(setting: Setting) -> Iterator[Result]:
    """One verdict, less the making up of its connection."""
    nanos = _nanos(setting, "DecisionBenchmark")
    net = {size: nanos["isolation", size] - nanos["none", size] for size in (TENTH, FULL)}
    yield Result("1,000 services, 10,000 grants", "ns", net[TENTH])
    yield Result("10,000 services, 100,000 grants", "ns", net[FULL], at_most=500)
    yield Result("the larger", "times the smaller", net[FULL] / net[TENTH], at_most=2)


def granting(setting: Setting) -> Iterator[Result]:
    nanos = {size: time for (_, size), time in _nanos(setting, "GrantBenchmark").items()}
    for size in sorted(nanos):
        yield Result(f"grant and revoke among {size:,}", "ns", nanos[size])
    yield Result("the most", "times the fewest", nanos[FULL] / nanos[HUNDREDTH], at_most=2)


def memory(_: Setting) -> Iterator[Result]:
    """Isolation's own state, without ONOS's copies of the rules."""
    java = ("java", "-Xmx3g", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0")
    program = ("-cp", build.tool(microbench.JAR), "org.bulkhead.microbench.ConnectionMemory")
    for size, target in ((TENTH, None), (FULL, 2000)):
        with progress(f"Opening {size:,} connections"):
            each = float(microbench.output(*java, *program, str(size)))
        yield Result(f"heap of each of {size:,} connections", "bytes", each, at_most=target)


def scale(setting: Setting) -> Iterator[Result]:
    """The conntrack pipeline, without ONOS's copies of the rules."""
    java = ("java", "-Xms6g", "-Xmx6g", "-XX:+UseParallelGC", "-XX:+UseTransparentHugePages")
    program = ("-cp", build.tool(microbench.JAR), "org.bulkhead.microbench.ConntrackScale")
    sizes = (FEW, HUNDREDTH, TENTH) if setting.quick else (FEW, TENTH, FULL)
    found = {}
    for size in sizes:
        with progress(f"Making {size:,} grants"):
            found[size] = json.loads(microbench.output(*java, *program, str(size)))
    few, some, most = sizes

    def row(name: str, unit: str, field: str, divisor: float = 1) -> Result:
        *smaller, largest = (found[size][field] / divisor for size in sizes)
        baselines = dict(zip((f"{size:,} grants" for size in sizes), smaller, strict=False))
        return Result(f"{name}, {most:,} grants", unit, largest, dict(baselines))

    yield row("a grant and its revocation", "us", "grantNanos", 1e3)
    growth = found[most]["grantNanos"] / found[few]["grantNanos"]
    yield Result("  the same", f"times that among {few}", growth, at_most=2)
    yield row("a full reconciliation", "ms", "reconcileNanos", 1e6)
    growth = found[most]["reconcileNanos"] / found[some]["reconcileNanos"] * some / most
    yield Result("  the same for each grant", f"times that among {some:,}", growth, at_most=2)
    yield row("heap", "MB", "heapBytes", 1e6)
    yield row("rules on a switch of devices", "count", "clientLeafRules")
    yield row("rules on a switch of servers", "count", "serverLeafRules")
    yield row("rules on the transit switch", "count", "spineRules")
    growth = found[most]["spineRules"] / found[some]["spineRules"]
    yield Result("  the same", f"times that with {some:,}", growth, at_most=1)


def _nanos(setting: Setting, benchmark: str) -> dict[tuple[str, int], float]:
    """By method, and by the number of grants."""
    options = ("-wi", "2", "-i", "2") if setting.quick else ("-f", "3")
    nanos = {}
    for run in microbench.jmh(benchmark, *options):
        method = run["benchmark"].rpartition(".")[2]
        nanos[method, int(run["params"]["grants"])] = run["primaryMetric"]["score"]
    return nanos
