"""Fifteen minutes of connections, grants, revocations, floods and failures, in a seeded order."""

import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from http import HTTPStatus

from bulkhead_bench import faults, isolation_lab, jvm, soak_traffic
from bulkhead_bench.results import Result, Setting
from bulkhead_bench.soak_traffic import USERS, GrantLog
from bulkhead_lab import campus, dosguard, flows, operations, readiness, traffic
from bulkhead_lab.flood import Flood
from bulkhead_lab.isolation import API
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true, progress

SECONDS, QUICK_SECONDS, SEED = 900, 180, 1
# As shares of the run. The last controller must live long enough to show a leak.
KILLS, EARLY_READINGS, LATE_READINGS = (0.08, 0.2, 0.32), (0.6, 0.63, 0.66), (0.92, 0.95, 0.98)
GRANT_SECONDS, MAX_GRANTS = (2, 5, 20, 600), 4
LEVEL = 1.15


def soak(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    seconds = QUICK_SECONDS if setting.quick else SECONDS
    service = isolation_lab.service("soak", soak_traffic.SERVER.name, "udp", soak_traffic.PORT)
    run = Soak(lab)
    with isolation_lab.offering(lab, [service]):
        comes_true(lambda: not _connections(lab), 60)
        cold = _tables(lab)
        with progress(f"Soaking for {seconds} s"), soak_traffic.flowing(lab, 2 * seconds) as got:
            run.play(seconds)
        for grant in _grants(lab):
            lab.rest.delete(f"{API}/grants/{grant}")
        dosguard.lift_all(lab)
        comes_true(lambda: _tables(lab) == cold, 60)
        left = len(_tables(lab) ^ cold)
    allowed = Counter(run.grant_log.allows(user, *times) for user in got for times in got[user])
    for name, count in sorted(run.events.items()):
        yield Result(name, "times", count)
    yield Result("datagrams delivered as allowed", "count", allowed[True], at_least=seconds)
    yield Result("  against the policy", "count", allowed[False], at_most=0)
    yield Result("violations found by isolation:verify", "count", run.violations, at_most=0)
    yield Result("acknowledged changes lost", "count", len(run.lost), at_most=0)
    yield Result("rules unlike those of the start", "count", left, at_most=0)
    for name, unit, readings in (("live heap", "MB", run.heaps), ("threads", "count", run.threads)):
        early, late = readings[: len(EARLY_READINGS)], readings[len(EARLY_READINGS) :]
        yield Result(f"{name} near the end", unit, statistics.median(late))
        growth = statistics.median(late) / statistics.median(early)
        yield Result("  against a third of the run earlier", "times", growth, at_most=LEVEL)


class Soak:
    """One event at a time, so that each change is known to be acknowledged or not."""

    def __init__(self, lab: Lab) -> None:
        self._lab, self._dice = lab, random.Random(SEED)
        self.grant_log = GrantLog()
        self.events: Counter[str] = Counter()
        self.lost: set[str] = set()
        self.violations = 0
        self.heaps: list[float] = []
        self.threads: list[float] = []

    def play(self, seconds: int) -> None:
        weights = {self.grant: 8, self.revoke: 6, self.inspected_fetch: 2, self.verify: 1}
        weights |= {self.flood: 1, self.link_failure: 1, self.switch_reconnect: 1}
        planned = [(share, self.controller_kill) for share in KILLS]
        planned += [(share, self.reading) for share in EARLY_READINGS + LATE_READINGS]
        began = time.monotonic()
        while (share := (time.monotonic() - began) / seconds) < 1 or planned:
            if planned and planned[0][0] <= share:
                event = planned.pop(0)[1]
            else:
                (event,) = self._dice.choices(list(weights), list(weights.values()))
            event()
            self.events[event.__name__.replace("_", " ")] += 1
            self._compare_grants()
            time.sleep(self._dice.uniform(0, 1))

    def grant(self) -> None:
        if len(self.grant_log.certain()) >= MAX_GRANTS:  # or nobody would ever be without one
            self.revoke()
        user, seconds = self._dice.choice(USERS), self._dice.choice(GRANT_SECONDS)
        asked = time.monotonic()
        grant = isolation_lab.grant(self._lab, campus.HOSTS[user].ip, "soak", seconds)
        self.grant_log.granted(grant, user, asked, seconds)

    def revoke(self) -> None:
        if held := sorted(self.grant_log.certain()):
            grant = self._dice.choice(held)
            answer = self._lab.rest.delete(f"{API}/grants/{grant}")
            if answer.status != HTTPStatus.NOT_FOUND:  # it may just have expired
                answer.expect(HTTPStatus.NO_CONTENT)
                self.grant_log.revoked(grant)

    def inspected_fetch(self) -> None:
        grant = isolation_lab.grant(self._lab, campus.HOSTS["bob"].ip, "erp")
        url = f"http://{campus.HOSTS['erp'].ip}/"
        self.events["inspected fetch that failed"] += not traffic.reaches(
            self._lab.node("bob"), "erp", url, 5
        )
        isolation_lab.revoke(self._lab, grant)

    def verify(self) -> None:
        self.violations += self._lab.rest.get(f"{API}/verify").expect(200).json["violationCount"]

    def flood(self) -> None:
        with Flood(self._lab, "mallory", self._dice.choice(("ports", "everything")), 1000, 2) as on:
            on.wait()

    def link_failure(self) -> None:
        with faults.dark(self._lab, *self._dice.choice(campus.TRUNKS)):
            self._change_grants()
        readiness.await_topology(self._lab)

    def switch_reconnect(self) -> None:
        with faults.disconnected(self._lab, self._dice.choice(list(campus.SWITCHES))):
            self._change_grants()
        readiness.await_topology(self._lab)

    def controller_kill(self) -> None:
        self.grant()
        self.revoke()
        operations.restart(self._lab, kill=True)

    def reading(self) -> None:
        self.heaps.append(jvm.live_megabytes(self._lab))
        self.threads.append(jvm.threads(self._lab))

    def _change_grants(self) -> None:
        for change in (self.revoke, self.grant):
            time.sleep(1)
            change()

    def _compare_grants(self) -> None:
        asked = time.monotonic()
        held = _grants(self._lab)
        self.lost |= (self.grant_log.certain() - held) | (held - self.grant_log.possible(asked))


def _grants(lab: Lab) -> set[str]:
    grants = lab.rest.get(f"{API}/grants").expect(HTTPStatus.OK).json["grants"]
    return {grant["id"] for grant in grants}


def _connections(lab: Lab) -> int:
    return int(lab.rest.get(f"{API}/status").expect(HTTPStatus.OK).json["connections"])


def _tables(lab: Lab) -> set[str]:
    return {f"{name} {rule}" for name in campus.SWITCHES for rule in flows.dump(lab.node(name))}
