"""The conntrack pipeline beside plain forwarding rules."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack

from bulkhead_bench import isolation_connect, isolation_lab, isolation_revoke, jvm
from bulkhead_bench.isolation_connect import CLIENT, FLOOR, REACTIVE_PORT, SERVER, Client
from bulkhead_bench.results import Result, Setting, percentile, ratio
from bulkhead_lab import isolation, pipelines
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, wait_until

TRACKED = "conntrack"
ROUNDS, BURST, WARM_UP, CHANGES = 5, 1000, 3000, 200


def conntrack(setting: Setting) -> Iterator[Result]:
    lab, part = setting.lab(), 5 if setting.quick else 1
    with pipelines.using(lab, pipelines.CONNTRACK):
        with isolation_lab.unlimited(lab):
            yield from _connections(lab, ROUNDS // part)
        with progress("Granting"):
            grants = _grant_times(lab, CHANGES // part)
        revocations = isolation_revoke.revocation_times(lab, CHANGES // part, tracked=True)
    for name, times, target in (
        ("grant to first connection", grants, 50),
        ("revocation to last packet", revocations, 20),
    ):
        yield Result(f"{name}, median", "ms", statistics.median(times))
        yield Result("  p99", "ms", percentile(times, 99), at_most=target)


def _connections(lab: Lab, rounds: int) -> Iterator[Result]:
    times: dict[str, list[float]] = defaultdict(list)
    rates: dict[str, list[float]] = defaultdict(list)
    service = isolation_lab.service(TRACKED, SERVER.name, "tcp", REACTIVE_PORT)
    with ExitStack() as stack, progress("Connecting"):
        stack.enter_context(isolation_lab.offering(lab, [service]))
        stack.enter_context(isolation_connect.rules_in_place(lab))
        isolation_lab.grant(lab, CLIENT.ip, TRACKED)
        isolation.await_tracking(lab, CLIENT.name, SERVER.name, REACTIVE_PORT)
        client = Client(lab, stack)
        _rate(client, TRACKED, WARM_UP)
        for _ in range(rounds):
            jvm.await_calm(lab)
            for name, samples in isolation_connect.measure(lab, client, [FLOOR, TRACKED]).items():
                times[name] += [sample.connect for sample in samples]
                rates[name].append(_rate(client, name, BURST))
    for title, unit, found, targets in (
        ("connect", "ms", times, (1.2, None)),
        ("new connections", "a second", rates, (None, 0.8)),
    ):
        ours, floor = (statistics.median(found[name]) for name in (TRACKED, FLOOR))
        yield Result(f"{title}, median", unit, ours, {FLOOR: floor})
        yield Result(f"  {title}", "times the floor", ratio(ours, floor), {}, *targets)


def _rate(client: Client, name: str, connections: int) -> float:
    began = time.perf_counter()
    for _ in range(connections):
        client.connect(name)
    return connections / (time.perf_counter() - began)


def _grant_times(lab: Lab, times: int) -> list[float]:
    found = []
    for _ in range(times):
        began = time.perf_counter()
        grant = isolation_lab.grant(lab, CLIENT.ip, "web")
        wait_until(lambda: isolation_lab.reaches_web(lab, 5), "the grant to work", interval=0)
        found.append(1000 * (time.perf_counter() - began))
        isolation_lab.revoke(lab, grant)
        time.sleep(0.1)
    return found
