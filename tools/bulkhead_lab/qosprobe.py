"""qosprobe in a running lab, for the command line, the demo, the tests and the benchmarks."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from bulkhead_lab import bottlenecks, campus, readiness
from bulkhead_lab.agents import Agent
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

APP, API = "org.bulkhead.qosprobe", "/onos/qosprobe"
SHORT: Mapping[str, object] = {"stageSeconds": 3, "trials": 1}
READY_SECONDS = 60
RUN_SECONDS = 240

Run = dict[str, Any]


def agent(lab: Lab, host: str) -> Agent:
    return Agent(lab, host, "qosprobe", "probe")


def set_up(lab: Lab, switches: Sequence[str] = campus.SWITCHES) -> None:
    """Returns when these switches have their bottlenecks, and agents that are ready for a run."""
    bottlenecks.plug_in(lab, switches)

    def start(host: campus.Host) -> None:
        agent(lab, host.name).register()
        start_agent(lab, host.name)

    with ThreadPoolExecutor() as pool:
        list(pool.map(start, _hosts(switches)))
    await_agents(lab, switches)


def start_agent(lab: Lab, host: str, *options: str) -> None:
    agent(lab, host).start("--interface", "eth0", *options)


def await_agents(lab: Lab, switches: Sequence[str] = campus.SWITCHES) -> None:
    def ready() -> bool:
        known = (lab.rest.poll(f"{API}/endpoints?online=true") or {}).get("endpoints", [])
        located = {endpoint["name"] for endpoint in known if endpoint["port"]}
        missing = [host for host in _hosts(switches) if host.name not in located]
        for host in missing:
            readiness.announce(lab, host, host.addresses[0])
        return not missing

    wait_until(ready, "the probes' agents", READY_SECONDS, interval=0.25)


def tear_down(lab: Lab, switches: Sequence[str] = campus.SWITCHES) -> None:
    """Leaves the campus as it was, apart from the runs."""
    cancel_all(lab)
    for host in _hosts(switches):
        agent(lab, host.name).stop()
        lab.rest.delete(f"{API}/agents/{host.name}")
    bottlenecks.unplug(lab, switches)
    for switch in switches:
        lab.rest.delete(f"{API}/profiles/{campus.device_id(switch)}")
    for host in _hosts(switches):
        lab.rest.delete(f"/onos/v1/hosts/{host.mac}/None")
        found = lab.rest.poll(f"/onos/isolation/bindings?addresses={host.ip}") or {}
        for binding in found.get("bindings", []):
            lab.rest.delete(f"/onos/isolation/bindings/{binding['id']}")


@contextmanager
def probes(lab: Lab, switches: Sequence[str] = campus.SWITCHES) -> Iterator[None]:
    try:
        set_up(lab, switches)
        yield
    finally:
        tear_down(lab, switches)


def request(experiment: str, switch: str, **settings: object) -> dict[str, object]:
    source, sink = campus.probe_pair(switch)
    return {"experiment": experiment, "source": source.name, "sink": sink.name, **settings}


def start(lab: Lab, wanted: Mapping[str, object]) -> str:
    return str(lab.rest.post(f"{API}/runs", wanted).expect(HTTPStatus.CREATED).json["id"])


def await_end(lab: Lab, run: str) -> Run:
    def ended() -> Run | None:
        found: Run = lab.rest.get(f"{API}/runs/{run}").expect(HTTPStatus.OK).json
        return found if found["state"] != "running" else None

    return wait_until(ended, f"run {run} to end", RUN_SECONDS, interval=0.5)


def run_together(lab: Lab, requests: Sequence[Mapping[str, object]]) -> list[Run]:
    return [await_end(lab, run) for run in [start(lab, wanted) for wanted in requests]]


def conclude(lab: Lab, requests: Sequence[Mapping[str, object]], attempts: int = 3) -> list[Run]:
    """Runs them side by side, and repeats those that a busy machine left inconclusive."""
    runs: dict[int, Run] = {}
    for _ in range(attempts):
        due = [i for i in range(len(requests)) if i not in runs or _was_disturbed(runs[i])]
        runs.update(zip(due, run_together(lab, [requests[i] for i in due]), strict=True))
    return list(runs.values())


def cancel_all(lab: Lab) -> None:
    for run in (lab.rest.poll(f"{API}/runs?state=running") or {}).get("runs", []):
        lab.rest.delete(f"{API}/runs/{run['id']}")
        await_end(lab, run["id"])


def _was_disturbed(run: Run) -> bool:
    return run["finding"] in ("unsaturated", "disturbed", "scattered")


def _hosts(switches: Sequence[str]) -> list[campus.Host]:
    return [host for switch in switches for host in campus.probe_pair(switch)]
