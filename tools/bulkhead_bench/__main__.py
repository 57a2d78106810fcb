"""Runs benchmarks, each beside its baselines. Exits with 1 if a target is missed."""

import argparse
import functools
import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path

from bulkhead_bench import (
    balancer,
    botdetect,
    cluster_failover,
    dosguard_live,
    dosguard_offline,
    dot1x_flood,
    dot1x_rush,
    forwarding_apps,
    fwoffload_live,
    fwoffload_offline,
    isolation_connect,
    isolation_conntrack,
    isolation_failover,
    isolation_load,
    isolation_offline,
    isolation_outage,
    isolation_revoke,
    isolation_roam,
    operations,
    overlay,
    portal_import,
    qosprobe,
    routing,
    sizing,
    sizing_placement,
    soak,
    telemetry_history,
    telemetry_sensor,
)
from bulkhead_bench.jvm import FULL_JIT
from bulkhead_bench.results import Benchmark, Result, Setting, table
from bulkhead_lab import CHECKOUT, LabError, launcher, pipelines
from bulkhead_lab.lab import Lab, find
from bulkhead_lab.waiting import say

MAX_RATE = 50_000
BENCHMARKS: dict[str, Benchmark] = {
    "dosguard.traces": dosguard_offline.traces,
    "dosguard.counting": dosguard_offline.counting,
    "dosguard.reaction": dosguard_live.reaction,
    "dosguard.honest": dosguard_live.honest,
    "dot1x.rush": dot1x_rush.rush,
    "dot1x.flood": dot1x_flood.flood,
    "fwoffload.mix": fwoffload_live.mix,
    "fwoffload.speed": fwoffload_live.speed,
    "fwoffload.failover": fwoffload_live.failover,
    "fwoffload.traces": fwoffload_offline.traces,
    "fwoffload.campus": fwoffload_offline.campus,
    "fwoffload.few-flows": fwoffload_offline.few_flows,
    "fwoffload.replay": fwoffload_offline.replay,
    "isolation.decision": isolation_offline.decision,
    "isolation.granting": isolation_offline.granting,
    "isolation.memory": isolation_offline.memory,
    "isolation.scale": isolation_offline.scale,
    "isolation.connect": isolation_connect.connect,
    "isolation.conntrack": isolation_conntrack.conntrack,
    "isolation.outage": isolation_outage.outage,
    "isolation.revoke": isolation_revoke.revoke,
    "isolation.failover": isolation_failover.failover,
    "isolation.roam": isolation_roam.roam,
    "isolation.load": isolation_load.load,
    "routing.abilene": routing.abilene,
    "routing.diamond": routing.diamond,
    "routing.ring": routing.in_ring,
    "fwoffload.overlay": overlay.throughput,
    "fwoffload.skew": balancer.skew,
    "fwoffload.changes": balancer.changes,
    "sizing.accuracy": sizing.accuracy,
    "sizing.allocation": sizing.allocation,
    "sizing.polling": sizing_placement.polling,
    "sizing.cache": sizing_placement.cache,
    "qosprobe.switches": qosprobe.switches,
    "qosprobe.guarantee": qosprobe.guarantee,
    "telemetry.accuracy": telemetry_sensor.accuracy,
    "telemetry.overhead": telemetry_sensor.overhead,
    "telemetry.history": telemetry_history.history,
    "botdetect.traces": botdetect.traces,
    "botdetect.imitations": botdetect.imitations,
    "cluster.failover": cluster_failover.failover,
    "operations": operations.costs,
    "portal.import": portal_import.checking,
    "soak": soak.soak,
}


def main() -> int:
    parser = _parser()
    arguments = parser.parse_args()
    chosen: dict[str, Benchmark] = {} if arguments.names else BENCHMARKS
    for wanted in arguments.names:
        found = {name: run for name, run in BENCHMARKS.items() if wanted in (name, _app(name))}
        if not found:
            parser.error(f"no benchmark is called {wanted!r}")
        chosen |= found
    if arguments.rate is not None and not 1 <= arguments.rate <= MAX_RATE:
        parser.error(f"--rate must be from 1 to {MAX_RATE}")
    try:
        if arguments.peer:
            forwarding_apps.read_peer(arguments.peer)  # before the minute that a lab takes
        results = _run(chosen, arguments)
    except LabError as error:
        say(f"bench: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    if arguments.json:
        report = [{"name": n, "results": [r.to_json() for r in rs]} for n, rs in results.items()]
        print(json.dumps({"benchmarks": report}, indent=2))
    return int(any(result.met is False for found in results.values() for result in found))


def _parser() -> argparse.ArgumentParser:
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
    parser.add_argument(
        "--peer", metavar="FILE.oar", type=Path, help="ONOS's fwd, as the reactive baseline"
    )
    parser.add_argument("--json", action="store_true", help="report as JSON")
    tuning = parser.add_argument_group("for tuning isolation")
    tuning.add_argument("--quick", action="store_true", help="shorter runs, and rougher figures")
    tuning.add_argument("--alone", action="store_true", help="leave out the forwarder and Faucet")
    tuning.add_argument(
        "--rate", type=int, help="the connections a second at which isolation.load tries first"
    )
    tuning.add_argument(
        "--profile", metavar="FOLDER", type=Path, help="for flight recordings of the controller"
    )
    tuning.add_argument(
        "--lab", metavar="NAME", help=f"use this running lab, started with JAVA_OPTS={FULL_JIT}"
    )
    return parser


def _run(chosen: dict[str, Benchmark], arguments: argparse.Namespace) -> dict[str, list[Result]]:
    results = {}
    with ExitStack() as stack:

        @functools.cache
        def lab() -> Lab:
            if arguments.lab:
                found = find(arguments.lab)
            else:
                os.environ["JAVA_OPTS"] = f"{FULL_JIT} {os.environ.get('JAVA_OPTS', '')}"
                found = stack.enter_context(launcher.launch(f"bench-{os.getpid()}", ports="free"))
            # It asks most of the controller. The benchmarks of the other one select that.
            stack.enter_context(pipelines.using(found, pipelines.EXACT))
            return found

        setting = Setting(
            lab,
            arguments.traces,
            peer=arguments.peer,
            quick=arguments.quick,
            alone=arguments.alone,
            rate=arguments.rate,
            profiles=arguments.profile,
        )
        for name, benchmark in chosen.items():
            results[name] = list(benchmark(setting))
            if results[name] and not arguments.json:
                print(f"\n{name}\n{table(results[name])}\n", flush=True)
    return results


def _app(name: str) -> str:
    return name.partition(".")[0]


if __name__ == "__main__":
    sys.exit(main())
