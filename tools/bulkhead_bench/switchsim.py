"""Runs tools/switchsim beside a lab's controller."""

import json
import math
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from bulkhead_lab import CHECKOUT, LabError, build
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

JAR = CHECKOUT / "tools/switchsim/target/bulkhead-switchsim-all.jar"
# A pause of the simulator would count against the controller, and a concurrent collector would take
# a core from it. So the heap holds the garbage of a whole run, and is collected between runs.
JAVA = (
    *("java", "-XX:+UseSerialGC", "-Xms10g", "-Xmx10g", "-Xmn9700m", "-XX:SurvivorRatio=50"),
    *("-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages", "-XX:-UsePerfData"),
)


@dataclass(frozen=True)
class Phase:
    seconds: int
    rate: int  # new connections a second, from all clients alike
    excess: int = 0  # and as many more from a quarter of them


class Attempt(NamedTuple):
    client: int
    second: float  # when it began, counted from the first phase
    millis: float  # how long it took; infinite if it never had its answer and its whole path


@dataclass(frozen=True)
class Run:
    attempts: list[Attempt]
    lead_in: int  # the seconds before the last phase
    cut_short: bool
    packet_ins: int
    polls: int  # of any switch's table
    disconnections: int
    rules: int  # on all switches at the end
    own_cores: float  # what the simulator itself used
    own_pause_millis: int  # for which it collected garbage

    def last_phase(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.second >= self.lead_in]


class Simulator:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        plan = self._answer()
        self.switches: list[str] = plan["switches"]
        self.links: int = plan["links"]
        self.port: int = plan["port"]
        self.servers: dict[str, str] = plan["servers"]  # addresses and their attachments
        self.clients: dict[str, str] = plan["clients"]  # addresses and those of their servers

    def announce(self) -> None:
        """Has every host send a gratuitous ARP."""
        self._ask({"announce": True})

    def report(self) -> None:
        """Has every switch send its table, as if it had been polled."""
        self._ask({"report": True})

    def run(self, phases: Sequence[Phase], p99_millis: int | None = None) -> Run:
        """With a p99, the run is cut short as soon as its last phase cannot stay under it."""
        report = self._ask({"phases": list(map(asdict, phases)), "p99Millis": p99_millis})
        attempts = [
            Attempt(client, second, math.inf if millis is None else millis)
            for client, second, millis in report["attempts"]
        ]
        names = ("cutShort", "packetIns", "polls", "disconnections", "rules")
        own = ("ownCores", "ownPauseMillis")
        lead_in = sum(phase.seconds for phase in phases[:-1])
        return Run(attempts, lead_in, *(report[name] for name in names + own))

    def links_known(self, lab: Lab) -> int:
        links = (lab.rest.poll("/onos/v1/links") or {}).get("links", [])
        return sum(x["state"] == "ACTIVE" and x["src"]["device"] in self.switches for x in links)

    def await_links(self, lab: Lab) -> None:
        wait_until(lambda: self.links_known(lab) == self.links, "the simulated links", 90, 0.5)

    def _ask(self, request: dict[str, object]) -> Any:
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return self._answer()

    def _answer(self) -> Any:
        if not (line := self._process.stdout and self._process.stdout.readline()):
            raise LabError("the simulator of switches has stopped")
        return json.loads(line)


@contextmanager
def simulator(lab: Lab) -> Iterator[Simulator]:
    """Its switches are connected meanwhile, and afterwards gone from ONOS."""
    command = [*JAVA, "-jar", str(build.tool(JAR))]
    switches = []
    with lab.controller.node.popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as java:
        try:
            running = Simulator(java)
            switches = running.switches
            running.await_links(lab)
            yield running
        finally:
            java.kill()
            java.wait()
            for switch in switches:
                lab.rest.delete(f"/onos/v1/devices/{switch}")
