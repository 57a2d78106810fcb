"""dosguard under floods in the lab, beside isolation. The attackers hold grants for their target,
so that their flows cost rules."""

import re
import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from bulkhead_bench.results import Result, Setting
from bulkhead_lab import campus, dosguard, flows, readiness
from bulkhead_lab.flood import Flood
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import WaitTimeoutError, progress, wait_until

GRANTS = "/onos/isolation/grants"
ATTACKS = {
    "ports": {"mallory": "ports"},
    "addresses": {"mallory": "addresses"},
    "everything": {"mallory": "everything"},
    "three at once": {"mallory": "everything", "bob": "addresses", "printer": "ports"},
}
# Flows a second, the target in seconds, and how many runs the worst is taken of.
PACES = ((1000, 0.5, 3), (100, 30, 1))
TABLE_SIZE, FLOOD_RATE = 2000, 10_000
CONNECTIONS, CONNECTIONS_A_SECOND = 200, 20
# Less than TCP waits before it sends a second SYN, so a lost first one is a failure.
CONNECT_SECONDS = 0.95


def reaction(setting: Setting) -> Iterator[Result]:
    """From a flood's first frame until its switch has the rules that drop it."""
    lab = setting.lab()
    _warm_up(lab)
    cases = [(name, rate, target, runs) for rate, target, runs in PACES for name in ATTACKS]
    ours = {}
    for name, rate, _, runs in cases:
        with progress(f"dosguard against {rate} flows a second: {name}"):
            times = [_time_to_drop(lab, ATTACKS[name], rate) for _ in range(runs)]
        ours[name, rate] = None if None in times else max(filter(None, times))
    with dosguard.without(lab, dosguard.APP):
        for name, rate, target, _ in cases:
            with (
                progress(f"The thesis's algorithm against {rate} flows a second: {name}"),
                dosguard.baseline(lab, "ThesisGuard"),
            ):
                literal = _time_to_drop(lab, ATTACKS[name], rate)
            yield Result(f"{rate}/s, {name}", "s", ours[name, rate], {"thesis": literal}, target)


def honest(setting: Setting) -> Iterator[Result]:
    """alice's connections to web while mallory, on her switch, floods media."""
    lab = setting.lab()
    _warm_up(lab)
    shares: dict[str, float | None] = {}
    usuals: dict[str, float | None] = {}
    ratios: dict[str, float | None] = {}
    rates: dict[str, float | None] = {}
    for guard in ("dosguard", "thesis", "none"):
        with progress(f"{FLOOD_RATE} flows a second against {guard}"), ExitStack() as stack:
            if guard != "dosguard":
                stack.enter_context(dosguard.without(lab, dosguard.APP))
            stack.enter_context(_small_tables(lab))
            with _granted(lab, {"alice": "web"}):
                usual = statistics.median(_connect(lab))
            if guard == "thesis":  # only now, or it would block alice before any flood
                stack.enter_context(dosguard.baseline(lab, "ThesisGuard"))
            stack.enter_context(_granted(lab, {"alice": "web", "mallory": "media"}))
            seconds = CONNECTIONS / CONNECTIONS_A_SECOND
            with Flood(lab, "mallory", "ports", FLOOD_RATE, seconds) as flood:
                times = _connect(lab)
                rates[guard] = flood.wait() / seconds
        shares[guard] = 100 * len(times) / CONNECTIONS
        usuals[guard] = 1000 * usual
        ratios[guard] = statistics.median(times) / usual if times else None
    yield Result("flood as sent", "flows/s", rates.pop("dosguard"), rates)
    yield Result("connections that succeed", "%", shares.pop("dosguard"), shares, at_least=99)
    yield Result("usual median set-up", "ms", usuals.pop("dosguard"), usuals)
    yield Result("their median set-up", "times the usual", ratios.pop("dosguard"), ratios, 2)


def _warm_up(lab: Lab) -> None:
    """A controller in service has long since loaded and compiled its code."""
    with progress("Warming up"):
        _time_to_drop(lab, ATTACKS["three at once"], 1000)
        with _granted(lab, {"alice": "web"}):
            _connect(lab)


def _time_to_drop(lab: Lab, attack: dict[str, str], rate: int) -> float | None:
    with _granted(lab, dict.fromkeys(attack, "media")), ExitStack() as stack:
        floods = {
            host: stack.enter_context(Flood(lab, host, kind, rate, 40))
            for host, kind in attack.items()
        }
        time.sleep(1)  # looking sooner would take the processor from what is measured
        try:
            return max(_dropped_at(lab, host) - flood.started for host, flood in floods.items())
        except WaitTimeoutError:
            return None


def _dropped_at(lab: Lab, host: str) -> float:
    """By the ages that the switch gives its rules. The time to ask for them counts against us."""
    switch = lab.node(campus.HOSTS[host].switch)

    def dropping() -> list[flows.Flow]:
        return [rule for rule in dosguard.drop_rules(lab, host) if rule.packets]

    def installed_at(rule: flows.Flow) -> float:
        cookie = f"cookie={rule.cookie:#x}/-1"
        text = switch.check("ovs-ofctl", "-O", "OpenFlow13", "dump-flows", switch.name, cookie)
        return time.monotonic() - float(re.findall(r"duration=([\d.]+)s", text)[0])

    return max(map(installed_at, wait_until(dropping, "a drop rule", 35, interval=0.5)))


def _connect(lab: Lab) -> Sequence[float]:
    """The set-up times of the connections that succeed. A slow one does not delay the next."""
    start = time.monotonic()

    def attempt(number: int) -> float | None:
        with lab.node("alice").socket() as client:
            client.settimeout(CONNECT_SECONDS)
            time.sleep(max(0, start + number / CONNECTIONS_A_SECOND - time.monotonic()))
            began = time.monotonic()
            refused = client.connect_ex((campus.HOSTS["web"].ip, 80))
            return None if refused else time.monotonic() - began

    with ThreadPoolExecutor(CONNECTIONS_A_SECOND + 5) as pool:
        return list(filter(None, pool.map(attempt, range(CONNECTIONS))))


@contextmanager
def _granted(lab: Lab, services: dict[str, str]) -> Iterator[None]:
    """Afterwards the lab is as it was: no grants, no mitigations and nearly empty tables."""
    readiness.await_topology(lab)
    readiness.introduce_hosts(lab)  # a flood of addresses pushes out its sender's own
    grants = []
    for host, service in services.items():
        request = {"address": campus.HOSTS[host].ip, "service": service, "seconds": 600}
        grants.append(lab.rest.post(GRANTS, request).expect(201).json["id"])
    yield
    for grant in grants:
        lab.rest.delete(f"{GRANTS}/{grant}").expect(204)

    def emptied() -> bool:
        rules = (rule for name in campus.SWITCHES for rule in flows.dump(lab.node(name)))
        return sum("output:" in rule.actions for rule in rules) < 50

    wait_until(emptied, "the tables to empty", 120, interval=0.5)
    if dosguard.APP in readiness.active_apps(lab):
        dosguard.lift_all(lab)
        wait_until(
            lambda: not any(dosguard.drop_rules(lab, host) for host in services), "the drops to go"
        )


@contextmanager
def _small_tables(lab: Lab) -> Iterator[None]:
    for name in campus.SWITCHES:
        lab.node(name).check(
            *("ovs-vsctl", "--id=@small", "create", "Flow_Table", f"flow_limit={TABLE_SIZE}"),
            *("overflow_policy=refuse", "--", "set", "Bridge", name, "flow_tables=0=@small"),
        )
    yield
    for name in campus.SWITCHES:
        lab.node(name).check("ovs-vsctl", "clear", "Bridge", name, "flow_tables")
