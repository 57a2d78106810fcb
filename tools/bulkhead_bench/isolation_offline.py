"""What can be measured of isolation without a lab."""

from collections.abc import Iterator

from bulkhead_bench import microbench
from bulkhead_bench.results import Result, Setting
from bulkhead_lab import build
from bulkhead_lab.waiting import progress

FULL, TENTH, HUNDREDTH = 100_000, 10_000, 1000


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


def _nanos(setting: Setting, benchmark: str) -> dict[tuple[str, int], float]:
    """By method, and by the number of grants."""
    options = ("-wi", "2", "-i", "2") if setting.quick else ("-f", "3")
    nanos = {}
    for run in microbench.jmh(benchmark, *options):
        method = run["benchmark"].rpartition(".")[2]
        nanos[method, int(run["params"]["grants"])] = run["primaryMetric"]["score"]
    return nanos
