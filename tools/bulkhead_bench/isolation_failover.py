"""How long live connections fall silent when a link or a switch under them fails."""

import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from bulkhead_bench import faults, isolation_lab, jvm, streams
from bulkhead_bench.results import Result, Setting
from bulkhead_bench.streams import RECEIVER, SENDER
from bulkhead_lab import LabError, flows, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true, progress, wait_until

WATCHED_RATE = 100
# Every tenth connection is watched. The others only stay alive.
RATES = ([2] * 9 + [WATCHED_RATE]) * 20
VICTIM = "s2"
RUNS, WATCH_SECONDS, TIMEOUT_SECONDS = 5, 2, 15

Failure = Callable[[Lab], AbstractContextManager[None]]


def failover(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    failures: dict[str, Failure] = {"no failure": _nothing, "link": _link, "switch": _switch}
    silences: dict[str, list[float | None]] = {name: [] for name in failures}
    service = isolation_lab.service("stream", RECEIVER.name, "udp", streams.PORT)
    with isolation_lab.unlimited(lab), isolation_lab.offering(lab, [service]):
        for run, name in itertools.product(range(1 if setting.quick else RUNS), failures):
            with progress(f"{len(RATES)} connections, run {run + 1}: {name}"):
                silences[name].append(_longest_silence(lab, failures[name]))
    for name in ("link", "switch"):
        for label, pick, target in (("median", statistics.median, None), ("worst", max, 1000)):
            ours, usual = (
                None if None in silences[which] else pick(list(filter(None, silences[which])))
                for which in (name, "no failure")
            )
            title = f"a {name} fails: longest silence, {label} run"
            yield Result(title, "ms", ours, {"no failure": usual}, target)


def _longest_silence(lab: Lab, failure: Failure) -> float | None:
    """Of any watched connection, or None if any connection at all did not come back."""
    readiness.await_topology(lab)
    readiness.introduce_hosts(lab)
    grant = isolation_lab.grant(lab, SENDER.ip, "stream")
    jvm.await_calm(lab)
    with streams.streaming(lab, RATES) as running:
        settled = time.time() + 1
        wait_until(lambda: running.all_arrive_after(settled), "every connection to flow")
        ports = zip(running.arrivals(), RATES, strict=True)
        watched = [port for port, rate in ports if rate == WATCHED_RATE]
        crossing = {rule.match.get("tp_src") for rule in flows.dump(lab.node(VICTIM))}
        if crossing.isdisjoint(map(str, watched)):
            raise LabError(f"none of the watched connections crosses {VICTIM}")
        began = time.time()
        with failure(lab):
            time.sleep(WATCH_SECONDS)
            ended = time.time()
            survived = comes_true(lambda: running.all_arrive_after(ended), TIMEOUT_SECONDS)
            gaps = [
                later - earlier
                for port in watched
                for earlier, later in itertools.pairwise(running.arrivals()[port])
                if later > began
            ]
    isolation_lab.revoke(lab, grant)
    return 1000 * max(gaps) if survived else None


def _nothing(_: Lab) -> AbstractContextManager[None]:
    return nullcontext()


def _link(lab: Lab) -> AbstractContextManager[None]:
    return faults.dark(lab, VICTIM, "s1")


@contextmanager
def _switch(lab: Lab) -> Iterator[None]:
    with faults.dark(lab, VICTIM, "s1", "s4"), faults.disconnected(lab, VICTIM):
        yield
