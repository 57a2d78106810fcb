"""Runs benchmarks, each beside its baselines. Exits with 1 if a target is missed."""

import argparse
import functools
import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path

from bulkhead_bench import dosguard_live, dosguard_offline
from bulkhead_bench.results import Benchmark, Result, Setting, table
from bulkhead_lab import CHECKOUT, LabError, launcher
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import say

BENCHMARKS: dict[str, Benchmark] = {
    "dosguard.traces": dosguard_offline.traces,
    "dosguard.counting": dosguard_offline.counting,
    "dosguard.reaction": dosguard_live.reaction,
    "dosguard.honest": dosguard_live.honest,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument(
        "names", metavar="NAME", nargs="*", help=f"an app, or one of {', '.join(BENCHMARKS)}"
    )
    parser.add_argument(
        "--traces",
        type=Path,
        default=os.environ.get("BULKHEAD_TRACES", CHECKOUT.parent / "shared/traces"),
        help="a folder of honest traffic; default: $BULKHEAD_TRACES, or else ../shared/traces",
    )
    parser.add_argument("--json", action="store_true", help="report as JSON")
    arguments = parser.parse_args()
    chosen: dict[str, Benchmark] = {} if arguments.names else BENCHMARKS
    for wanted in arguments.names:
        found = {name: run for name, run in BENCHMARKS.items() if wanted in (name, _app(name))}
        if not found:
            parser.error(f"no benchmark is called {wanted!r}")
        chosen |= found
    try:
        results = _run(chosen, arguments.traces, quiet=arguments.json)
    except LabError as error:
        say(f"bench: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    if arguments.json:
        report = [{"name": n, "results": [r.to_json() for r in rs]} for n, rs in results.items()]
        print(json.dumps({"benchmarks": report}, indent=2))
    return int(any(result.met is False for found in results.values() for result in found))


def _run(chosen: dict[str, Benchmark], traces: Path, *, quiet: bool) -> dict[str, list[Result]]:
    results = {}
    with ExitStack() as stack:

        @functools.cache
        def lab() -> Lab:
            return stack.enter_context(launcher.launch(f"bench-{os.getpid()}", ports="free"))

        for name, benchmark in chosen.items():
            results[name] = list(benchmark(Setting(lab, traces)))
            if results[name] and not quiet:
                print(f"\n{name}\n{table(results[name])}\n", flush=True)
    return results


def _app(name: str) -> str:
    return name.partition(".")[0]


if __name__ == "__main__":
    sys.exit(main())
