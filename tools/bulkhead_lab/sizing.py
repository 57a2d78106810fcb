"""A chain of a firewall, a proxy and a balancer under sizing, with a spare copy of each."""

import csv
import statistics
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from bulkhead_agent.sizing.access_log import p95
from bulkhead_agent.sizing.cgroup import Cgroup
from bulkhead_agent.sizing.sample import load_command
from bulkhead_lab import CHECKOUT, LabError, functions
from bulkhead_lab.functions import KINDS, Function
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

API = "/onos/sizing"
AGENT, CHAIN = "host", "web"
LEAST_CPU, MOST_CPU = 10, 60
MAX_SECONDS, TRIAL_SECONDS = 900, 2
SIZE = 131_072
SMALL_GRID = {"rate": [100, 200], "size": [SIZE], "flows": [4, 32], "cpuPercent": [10, 18, 33, 60]}


def rows(lab: Lab, name: str, /, **query: object) -> list[Any]:
    return list(lab.rest.get(f"{API}/{name}?{urlencode(query)}").expect(HTTPStatus.OK).json[name])


def await_run(lab: Lab, name: str) -> list[Any]:
    """Returns its samples."""

    def ended() -> Any:
        (run,) = rows(lab, "runs", profile=name)
        return run["state"] != "running" and run

    run = wait_until(ended, f"the profile {name}", MAX_SECONDS, interval=0.5)
    if run["state"] != "done":
        raise LabError(f"the run for {name} is {run['state']}: {run['error']}")
    return list(lab.rest.get(f"{API}/profiles/{name}").json["samples"])


class SizedChain:
    def __init__(self, lab: Lab, undo: ExitStack, kinds: Sequence[str]) -> None:
        self._lab, self._undo = lab, undo
        self.programs = undo.enter_context(functions.running())
        origin = self.programs.origin
        self.spares = {kind: self.programs.start(kind, origin) for kind in kinds}
        self.serving: dict[str, Function] = {}
        following = origin
        for kind in reversed(kinds):
            following = self.serving[kind] = self.programs.start(kind, following)
        self.ingress = self.programs.start("ingress", following)
        options = [f"--access-log={CHAIN}={self.programs.folder}/access.sock", "--share-cache"]
        for kind, spare in self.spares.items():
            options += [f"--instance={kind}={self.serving[kind].cgroup}"]
            options += [
                f"--instance=spare-{kind}={spare.cgroup}",
                f"--test-url=spare-{kind}={spare.url}",
            ]
        self.start_agent(AGENT, options)

    def start_agent(self, name: str, options: Sequence[str]) -> None:
        added = self._lab.rest.post(f"{API}/agents", {"name": name}).expect(HTTPStatus.CREATED)
        self._undo.callback(self._lab.rest.delete, f"{API}/agents/{name}")
        token = self.programs.folder / f"{name}.token"
        token.write_text(added.json["token"])
        command = ["/usr/bin/python3", "-m", "bulkhead_agent", "sizing", f"--token-file={token}"]
        command += [f"--controller={self._lab.rest.url}", *options]
        self.programs.spawn(command, PYTHONPATH=str(CHECKOUT / "tools/agent"))
        count = sum(option.startswith("--instance") for option in options)
        wait_until(lambda: len(rows(self._lab, "instances", q=f"{name}/")) == count, "the agent")

    def start_run(self, kind: str, name: str, grid: Mapping[str, object]) -> None:
        request = {"profile": name, "instance": f"{AGENT}/spare-{kind}", "seconds": 1, "repeats": 1}
        self._lab.rest.post(f"{API}/runs", request | dict(grid)).expect(HTTPStatus.CREATED)
        self._undo.callback(self._lab.rest.delete, f"{API}/profiles/{name}")

    def define(self, limit_millis: int, **fields: object) -> None:
        """Each function needs a profile of its kind's name."""
        bounds = {"minCpuPercent": LEAST_CPU, "maxCpuPercent": MOST_CPU}
        parts = [
            bounds | {"profile": kind, "instances": [f"{AGENT}/{kind}"]} for kind in self.spares
        ]
        chain = {"limitMillis": limit_millis, "measuredBy": AGENT, "functions": parts}
        self._lab.rest.put(f"{API}/chains/{CHAIN}", chain | fields).expect(HTTPStatus.OK)
        self._undo.callback(self._lab.rest.delete, f"{API}/chains/{CHAIN}")

    def latency(self, percents: Sequence[int], rate: int, flows: int) -> float:
        """The chain's p95 in milliseconds under those quotas, as its clients see it."""
        self.allot(percents)
        command = load_command(self.ingress.url, rate, SIZE, flows, TRIAL_SECONDS)
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        times = [float(row["response-time"]) for row in csv.DictReader(report.splitlines())]
        return 1000 * p95(times)

    def limit_for(self, rate: int, flows: int) -> int:
        """A limit that suits this machine: between the p95 with the least CPU and with the most."""
        ends = (len(self.spares) * [percent] for percent in (MOST_CPU, LEAST_CPU))
        return round(statistics.geometric_mean(self.latency(each, rate, flows) for each in ends))

    def status(self) -> Any:
        return rows(self._lab, "chains", name=CHAIN)[0]

    def allot(self, percents: Sequence[int]) -> None:
        """Sets the quotas as an operator would, past sizing."""
        for kind, percent in zip(self.spares, percents, strict=True):
            Cgroup(functions.CGROUPS, self.serving[kind].cgroup).set_quota_percent(percent)

    def await_state(self, state: str, flows: int, seconds: float = 60) -> Any:
        """Returns the chain's status once it has that state under that many flows."""

        def reached() -> Any:
            status = self.status()
            return status["state"] == state and status["measured"]["flows"] == flows and status

        return wait_until(reached, f"the chain to be {state} its limit", seconds, interval=0.2)

    @contextmanager
    def loaded(self, rate: int, size: int, flows: int) -> Iterator[None]:
        load = self.programs.spawn(load_command(self.ingress.url, rate, size, flows, MAX_SECONDS))
        try:
            yield
        finally:
            load.kill()


@contextmanager
def chain(lab: Lab, kinds: Sequence[str] = KINDS) -> Iterator[SizedChain]:
    with ExitStack() as undo:
        yield SizedChain(lab, undo, kinds)
