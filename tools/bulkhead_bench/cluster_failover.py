"""How long a cluster of three takes to make up for a node that is killed under traffic."""

import itertools
import os
import time
from collections.abc import Iterator

from bulkhead_bench import isolation_lab, streams
from bulkhead_bench.results import Result, Setting
from bulkhead_bench.streams import RECEIVER, SENDER
from bulkhead_lab import cluster, launcher, operations
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, wait_until

RATES = ([2] * 9 + [100]) * 5  # every tenth connection is watched closely
RUNS, WATCH_SECONDS, TRY_SECONDS, BACKUP_SECONDS = 2, 18, 0.25, 3
TIMEOUT_SECONDS = 2 * TRY_SECONDS
NOBODY, FOLLOWER, LEADER = "no node", "a follower", "the leader"


def failover(setting: Setting) -> Iterator[Result]:
    runs: dict[str, list[tuple[float | None, float | None]]] = {}
    victims = [NOBODY, *[LEADER, FOLLOWER] * (1 if setting.quick else RUNS)]
    service = isolation_lab.service("stream", RECEIVER.name, "udp", streams.PORT)
    with launcher.launch(
        f"bench-cluster-{os.getpid()}", ports="free", nodes=3, pipeline="exact"
    ) as lab:
        policy = lab.rest.get("/onos/isolation/policy").json
        policy["services"].append(service)
        lab.rest.put("/onos/isolation/policy", policy).expect(200)
        for name in ("stream", "web"):
            isolation_lab.grant(lab, SENDER.ip, name)
        for victim in victims:
            with progress(f"Killing {victim}"):
                runs.setdefault(victim, []).append(_run(lab, victim))
    for victim in (LEADER, FOLLOWER):
        for index, (what, target) in enumerate(
            (("until new connections work", 15), ("longest silence of an established one", 2))
        ):
            figures = [run[index] for run in runs[victim]]
            worst = None if None in figures else max(each or 0 for each in figures)
            usual = {"no failure": runs[NOBODY][0][index]}
            yield Result(f"{victim} dies: {what}, worst run", "s", worst, usual, target)


def _run(lab: Lab, kind: str) -> tuple[float | None, float | None]:
    """The victim is the master of the client's switch, so no new connection can do without it."""
    members = cluster.members(lab)
    for member in members:
        if not member.controller.is_running():
            operations.restart(member)
    leader = wait_until(lambda: cluster.leader(lab), "a leader", 60)
    victim = next(each for each in members if (each.focus == leader) == (kind == LEADER))
    cluster.spread_mastership(lab, first=victim.focus)
    wait_until(lambda: isolation_lab.reaches_web(lab, TIMEOUT_SECONDS), "a new connection", 60)
    with streams.streaming(lab, RATES) as running:
        settled = time.time() + BACKUP_SECONDS
        wait_until(lambda: running.all_arrive_after(settled), "every connection to flow")
        began = time.time()
        if kind != NOBODY:
            victim.controller.stop(kill=True)
        worked = _works_again(lab, began + (BACKUP_SECONDS if kind == NOBODY else WATCH_SECONDS))
        survived = running.all_arrive_after(time.time() - 1)
        gaps = [
            later - earlier
            for times, rate in zip(running.arrivals().values(), RATES, strict=True)
            for earlier, later in itertools.pairwise(times)
            if rate == max(RATES) and later > began
        ]
    return worked and worked - began, max(gaps) if survived else None


def _works_again(lab: Lab, until: float) -> float | None:
    """When the first connection was made after which none failed."""
    first = None
    while time.time() < until:
        began = time.time()
        first = (first or time.time()) if isolation_lab.reaches_web(lab, TIMEOUT_SECONDS) else None
        time.sleep(max(0, began + TRY_SECONDS - time.time()))
    return first
