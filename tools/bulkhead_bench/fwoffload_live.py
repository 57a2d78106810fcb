"""fwoffload on live traffic: alice downloads from files, three switches and a firewall away."""

import random
import socket
import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from bulkhead_bench.results import Result, Setting, percentile, ratio
from bulkhead_lab import LabError, campus, fwoffload
from bulkhead_lab.lab import Lab
from bulkhead_lab.pipe import Pipe, listen
from bulkhead_lab.waiting import progress, wait_until

ALICE, FILES = (campus.HOSTS[name].addresses[0] for name in ("alice", "files"))
SERVICE, GRANTS = "/onos/isolation/services/files", "/onos/isolation/grants"
PORTS = range(9000, 9004)  # one for each transfer that runs at the same time
# How many transfers there are of each range of sizes.
MIX = ((400, 500, 8_000), (40, 50_000, 1_000_000), (10, 10_000_000, 40_000_000))
LARGE = 50_000_000
NARROW = ("root", "tbf", "rate", "50mbit", "burst", "32kb", "limit", "64kb")
RUNS = 3
OFF = "no offloading"


@dataclass(frozen=True)
class Outcome:
    bypassed_percent: float
    broken: int
    seconds: float
    setup_millis: list[float]


def mix(setting: Setting) -> Iterator[Result]:
    lab, draw = setting.lab(), random.Random(1)
    sizes = [draw.randint(least, most) for count, least, most in MIX for _ in range(count)]
    draw.shuffle(sizes)
    with progress("Running a mix of transfers"), _listening(lab) as listeners:
        _run_mix(lab, listeners, sizes[::-1])  # or the first forwarder alone would meet a cold JVM
        ours = _run_mix(lab, listeners, sizes)
        with fwoffload.configured(lab, policy="bytes"):
            by_size = _run_mix(lab, listeners, sizes)
        with fwoffload.configured(lab, tableBudget=0):
            others = {"bytes": by_size, OFF: _run_mix(lab, listeners, sizes)}

    def beside(field: str) -> tuple[float, dict[str, float | None]]:
        return getattr(ours, field), {name: getattr(one, field) for name, one in others.items()}

    yield Result("bytes past the firewall", "%", *beside("bypassed_percent"), at_least=95)
    yield Result("broken connections", "count", *beside("broken"), at_most=0)
    yield Result("time for the mix", "s", *beside("seconds"))
    yield Result("bypasses", "count", len(ours.setup_millis), {"bytes": len(by_size.setup_millis)})
    for percent, target in ((50, 50), (95, None)):
        mine, theirs = (
            percentile(one.setup_millis, percent) if one.setup_millis else None
            for one in (ours, by_size)
        )
        yield Result(f"decision to bypass, p{percent}", "ms", mine, {"bytes": theirs}, target)


def speed(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    with progress("Downloading past a narrow firewall"), ExitStack() as stack:
        listener = stack.enter_context(_listening(lab))[0]
        for firewall in map(lab.node, campus.FIREWALLS):
            for side in campus.SIDES:
                firewall.check("tc", "qdisc", "add", "dev", side, *NARROW)
                stack.callback(firewall.check, "tc", "qdisc", "del", "dev", side, "root")
        ours = _megabits_a_second(lab, listener)
        with fwoffload.configured(lab, tableBudget=0):
            without = _megabits_a_second(lab, listener)
    yield Result("a large transfer", "Mbit/s", ours, {OFF: without})
    yield Result("speed-up", "times", ratio(ours, without), at_least=3)


def failover(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    with progress("Killing firewalls"), _listening(lab) as listeners:
        for name, link in (("hung", "wire"), ("unplugged", "inside")):
            worst = max(_fail_over(lab, listeners[0], link) for _ in range(RUNS))
            yield Result(f"a firewall is {name}: next connection", "s", worst, at_most=3)


@contextmanager
def _listening(lab: Lab) -> Iterator[list[socket.socket]]:
    fwoffload.await_firewalls(lab)
    with ExitStack() as stack:
        service = lab.rest.get(SERVICE).expect(HTTPStatus.OK).json
        lab.rest.put(SERVICE, service | {"ports": list(PORTS)}).expect(HTTPStatus.OK)
        stack.callback(lab.rest.put, SERVICE, service)
        request = {"address": ALICE, "service": "files", "seconds": 3600}
        grant = lab.rest.post(GRANTS, request).expect(HTTPStatus.CREATED).json
        stack.callback(lab.rest.delete, f"{GRANTS}/{grant['id']}")
        yield [stack.enter_context(listen(lab.node("files"), port)) for port in PORTS]


def _download(lab: Lab, listener: socket.socket, size: int, timeout: float = 60) -> bool:
    try:
        with closing(Pipe(lab.node("alice"), FILES, listener, timeout)) as pipe:
            return pipe.carries(size, within=timeout)
    except LabError:
        return False


def _run_mix(lab: Lab, listeners: Sequence[socket.socket], sizes: Sequence[int]) -> Outcome:
    def broken(turn: int) -> int:
        share = sizes[turn :: len(listeners)]
        return sum(not _download(lab, listeners[turn], size) for size in share)

    known = _setup_millis(lab)
    before, began = _cable_bytes(lab), time.monotonic()
    with ThreadPoolExecutor(len(listeners)) as pool:
        failures = sum(pool.map(broken, range(len(listeners))))
    seconds = time.monotonic() - began
    inspected, total = (now - then for now, then in zip(_cable_bytes(lab), before, strict=True))
    setups = [millis for name, millis in _setup_millis(lab).items() if name not in known]
    wait_until(lambda: not fwoffload.rows(lab, "offloads"), "the bypasses to fall idle")
    return Outcome(100 * (1 - inspected / total), failures, seconds, setups)


def _cable_bytes(lab: Lab) -> tuple[int, int]:
    """What entered a firewall, and all that files sent and got: by the kernel, not the app."""

    def count(end: str, way: str) -> int:
        path = Path("/sys/class/net", campus.cable(end), f"statistics/{way}_bytes")
        return int(lab.node(campus.FIREWALL_SWITCH).path(path).read_text())

    ends = [f"{name}-{side}" for name in campus.FIREWALLS for side in campus.SIDES]
    return sum(count(end, "tx") for end in ends), count("files", "tx") + count("files", "rx")


def _setup_millis(lab: Lab) -> dict[str, float]:
    return {
        row["id"]: row["setupMillis"]
        for route in ("connections", "records")
        for row in fwoffload.rows(lab, route, limit=10_000)
        if row["setupMillis"] is not None
    }


def _megabits_a_second(lab: Lab, listener: socket.socket) -> float:
    def once() -> float:
        began = time.monotonic()
        if not _download(lab, listener, LARGE):
            raise LabError("a large transfer broke")
        return 8 * LARGE / 1e6 / (time.monotonic() - began)

    return statistics.median(once() for _ in range(RUNS))


def _fail_over(lab: Lab, listener: socket.socket, link: str) -> float:
    """Its agent stops, and so does its bridge or one of its ports."""
    wait_until(lambda: _download(lab, listener, 1), "a connection")
    name = fwoffload.rows(lab, "devices", address=ALICE)[0]["firewall"]
    agent = fwoffload.agent(lab, name)
    began = time.monotonic()
    agent.signal("STOP")
    try:
        lab.node(name).ip(f"link set {link} down")
        wait_until(lambda: _download(lab, listener, 1, timeout=0.1), "a connection", interval=0)
        return time.monotonic() - began
    finally:
        lab.node(name).ip(f"link set {link} up")
        agent.signal("CONT")
        fwoffload.await_firewalls(lab)
