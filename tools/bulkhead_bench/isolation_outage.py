"""What the conntrack pipeline loses while its controller is upgraded, dead or replaced."""

import os
import time
from collections.abc import Callable, Iterator

from bulkhead_bench import isolation_lab, streams
from bulkhead_bench.results import Result, Setting
from bulkhead_bench.streams import RECEIVER, SENDER
from bulkhead_lab import cluster, install, isolation, launcher, operations
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, wait_until

RATE, SETTLE_SECONDS = 1000, 12
DEAD_SECONDS, QUICK_DEAD_SECONDS, FLUSH_SECONDS = 600, 20, 10


def outage(setting: Setting) -> Iterator[Result]:
    seconds = QUICK_DEAD_SECONDS if setting.quick else DEAD_SECONDS
    with launcher.launch(f"bench-outage-{os.getpid()}", ports="free") as lab:
        _prepare(lab)
        usual: dict[str, float | None] = {"no failure": _lost(lab, lambda: None)}
        with progress("Upgrading"):
            lost = _lost(lab, lambda: install.install(lab.rest, install.built_apps()))
        yield Result("lost in an upgrade", "datagrams", lost, usual, at_most=0)
        failed: list[bool] = []
        lost = _lost(lab, lambda: failed.extend(_crash(lab, seconds)))
        yield Result(f"lost with the controller dead for {seconds} s", "datagrams", lost, usual, 0)
        yield Result(f"  failed of {len(failed)} new connections", "count", sum(failed), at_most=0)
    with launcher.launch(f"bench-outage-{os.getpid()}", ports="free", nodes=3) as lab:
        _prepare(lab)
        usual = {"no failure": _lost(lab, lambda: None)}
        members = cluster.members(lab)
        leader = wait_until(lambda: cluster.leader(lab), "a leader", 60)
        victim = next(each for each in members if each.focus == leader)
        survivor = next(each for each in members if each is not victim)
        with progress("Killing the leader"):
            lost = _lost(survivor, lambda: victim.controller.stop(kill=True))
        yield Result("lost when a cluster's leader dies", "datagrams", lost, usual, at_most=0)


def _prepare(lab: Lab) -> None:
    service = isolation_lab.service("stream", RECEIVER.name, "udp", streams.PORT)
    lab.rest.put(f"{isolation.API}/services/stream", service).expect(200)
    for name in ("stream", "web"):
        isolation_lab.grant(lab, SENDER.ip, name)


def _lost(lab: Lab, event: Callable[[], object]) -> int:
    """Until two polls after isolation has its flows again, so that a late removal counts."""

    def await_flows() -> None:
        isolation.await_tracking(lab, SENDER.name, RECEIVER.name, streams.PORT, "udp")

    await_flows()
    with streams.streaming(lab, [RATE], answered=True) as stream:
        event()
        await_flows()
        time.sleep(SETTLE_SECONDS)
        return stream.stop_and_count_losses()


def _crash(lab: Lab, seconds: int) -> Iterator[bool]:
    """Whether each new connection fails. Before each, its two ends forget their neighbours."""
    with operations.stopped(lab, kill=True), progress("Waiting without a controller"):
        for _ in range(seconds // FLUSH_SECONDS):
            time.sleep(FLUSH_SECONDS)
            for name in (SENDER.name, RECEIVER.name, "web"):
                lab.node(name).ip("neighbour flush dev eth0")
            yield not isolation_lab.reaches_web(lab, 2)
