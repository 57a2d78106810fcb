"""What the balancer carries with skewed flows, and what changes to its pool break."""

import bisect
import random
import socket
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus

from bulkhead_agent.polling import read_counters
from bulkhead_bench.results import Result, Setting, ratio
from bulkhead_lab import balancer, campus, isolation
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, say, wait_until

BACKENDS, CHANGES = 4, 100
LOADS = range(1_200, 4_001, 200)  # datagrams a second
DRAWS, DRAWN_LOAD, TRIAL_SECONDS, FLOW_SECONDS = 3, 2_400, 15, 4
# A flow's rate follows a Pareto distribution, here at DRAWN_LOAD. A backend serves about 1,000.
SLOWEST, FASTEST, SHAPE = 30, 500, 1.1
MOST_LOSS = 0.01


@dataclass
class Flow:
    start: float
    rate: float
    sent: int = 0


def skew(setting: Setting) -> Iterator[Result]:
    with _granted(setting.lab()) as pool:
        carried: dict[str, float | None] = {}
        for name, fields in (("hashing", {"steerAbovePercent": 100}), ("steering", {})):
            pool.set_pool(dict.fromkeys(pool.backends, 1), **fields)
            with progress(f"Searching for the highest load with {name}"):
                index = bisect.bisect(LOADS, False, key=lambda load: _loss(pool, load) >= MOST_LOSS)
            carried[name] = LOADS[index - 1] if index else None
    ours = carried.pop("steering")
    yield Result("load at under 1% loss", "datagrams/s", ours, carried)
    yield Result("that over hashing alone", "ratio", ratio(ours, carried["hashing"]), at_least=1.5)


def changes(setting: Setting) -> Iterator[Result]:
    lab, rng = setting.lab(), random.Random(1)
    with _granted(lab) as pool, ExitStack() as sockets:
        owners: dict[socket.socket, str | None] = {}
        broken: set[socket.socket] = set()
        for _ in range(CHANGES):
            chosen = rng.sample(list(pool.backends), rng.randint(1, BACKENDS))
            pool.set_pool({name: rng.randint(1, 5) for name in chosen})
            for _ in range(2):
                new = sockets.enter_context(balancer.connect(lab.node("alice")))
                owners[new] = balancer.ask(new)
            pool.await_states(dict.fromkeys(chosen, "serving"))
            intact = owners.keys() - broken
            broken |= {one for one in intact if (balancer.ask(one) or "none") != owners[one]}
    yield Result("connections", "count", len(owners))
    yield Result(f"broken by {CHANGES} changes", "count", len(broken), at_most=0)


@contextmanager
def _granted(lab: Lab) -> Iterator[balancer.Balancer]:
    with balancer.running(lab, BACKENDS) as pool:
        grant = {"address": campus.HOSTS["alice"].ip, "service": balancer.POOL, "seconds": 3_600}
        lab.rest.post(f"{isolation.API}/grants", grant).expect(HTTPStatus.CREATED)
        with balancer.connect(lab.node("alice"), socket.SOCK_DGRAM, 1) as probe:
            wait_until(lambda: balancer.ask(probe), "the pool")
        yield pool


def _draw(seed: int) -> list[Flow]:
    """A flow begins whenever the sum of the rates is below the load."""
    rng, flows = random.Random(seed), []
    ends: list[Flow] = []
    for step in range(TRIAL_SECONDS * 100):
        now = step / 100
        ends = [flow for flow in ends if now < flow.start + FLOW_SECONDS]
        if sum(flow.rate for flow in ends) < DRAWN_LOAD * min(1, (now + 0.1) / FLOW_SECONDS):
            flows.append(Flow(now, min(FASTEST, SLOWEST * rng.paretovariate(SHAPE))))
            ends.append(flows[-1])
    return flows


def _loss(pool: balancer.Balancer, load: int) -> float:
    """Every load has the same flows, faster or slower, so that the loss rises with it."""
    draws = (
        [Flow(flow.start, flow.rate * load / DRAWN_LOAD) for flow in _draw(seed)]
        for seed in range(DRAWS)
    )
    loss = statistics.mean(_lost_of(pool, flows) for flows in draws)
    say(f"  {load} datagrams a second: {loss:.2%} lost")
    return loss


def _lost_of(pool: balancer.Balancer, flows: list[Flow]) -> float:
    alice = pool.lab.node("alice")

    def served() -> int:
        files = (alice.path(pool.counters(name)) for name in pool.backends)
        return sum(counters.packets for counters in map(read_counters, files) if counters)

    with ExitStack() as undo:
        sockets = [undo.enter_context(balancer.connect(alice, socket.SOCK_DGRAM)) for _ in flows]
        before, began = served(), time.monotonic()
        while (now := time.monotonic() - began) < TRIAL_SECONDS:
            for flow, connection in zip(flows, sockets, strict=True):
                while flow.sent < min(now - flow.start, FLOW_SECONDS) * flow.rate:
                    flow.sent += 1
                    with suppress(OSError):
                        connection.send(b"load")
            time.sleep(0.002)
        time.sleep(1)  # for the queues to empty
    return 1 - (served() - before) / sum(flow.sent for flow in flows)
