"""Isolation and the reactive baseline, which take turns on one controller.

They are switched as OSGi components and not as apps. An app that starts again gets new classes,
which would undo the warm-up.
"""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from bulkhead_bench import jvm
from bulkhead_bench.results import Setting
from bulkhead_lab import LabError, dosguard, flows, install, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

FWD = "org.onosproject.fwd"
FWD_MATCHES = {"matchIpv4Address": "true", "matchTcpUdpPorts": "true"}
# More than the intercepts of ARP, LLDP, BDDP and IP.
RULES_OF_AN_EMPTY_SWITCH = 8


@dataclass(frozen=True)
class ForwardingApp:
    name: str
    components: tuple[str, ...]
    processor: str  # the package of its packet processor

    def start(self, lab: Lab) -> None:
        self._switch(lab, "enable")
        wait_until(lambda: self.is_running(lab), f"{self.name} to start", 60)
        if self == ISOLATION:
            readiness.await_isolation(lab)
            wait_until(lambda: lab.rest.poll(f"{dosguard.API}/status"), "dosguard to start", 60)
        wait_until(lambda: flows.dump(lab.node("s1"), ip=""), f"{self.name} to ask for packets")

    def stop(self, lab: Lab) -> None:
        self._switch(lab, "disable")
        wait_until(lambda: not self.is_running(lab), f"{self.name} to stop", 120)
        if self == ISOLATION:  # It leaves its flows for as long as its app is active.
            owned = f"/onos/v1/flows/application/{install.ISOLATION}"
            lab.rest.delete(owned).expect(HTTPStatus.NO_CONTENT)

    def is_running(self, lab: Lab) -> bool:
        return self.processor in lab.rest.get("/onos/v1/packet/processors").text

    @contextmanager
    def running(self, lab: Lab) -> Iterator[None]:
        """A turn, which begins with empty tables and a controller at rest."""
        wait_until(lambda: has_empty_tables(lab), "the tables to empty", 300, interval=1)
        self.start(lab)
        try:
            jvm.await_calm(lab)
            yield
        finally:
            self.stop(lab)

    def _switch(self, lab: Lab, verb: str) -> None:
        lab.controller.cli(["; ".join(f"scr:{verb} {name}" for name in self.components)])


ISOLATION = ForwardingApp(
    "isolation",
    (f"{install.ISOLATION}.IsolationManager", f"{dosguard.APP}.DosguardManager"),
    f"{install.ISOLATION}.",
)
STOCK_FWD = ForwardingApp("stock fwd", (f"{FWD}.ReactiveForwarding",), f"{FWD}.")
OWN_FORWARDER = ForwardingApp(
    "own forwarder", (f"{dosguard.BASELINES}.Forwarder",), f"{dosguard.BASELINES}."
)


def read_peer(archive: Path) -> install.App:
    app = install.App.read(archive)
    if app.name != FWD:
        raise LabError(f"--peer takes the .oar of {FWD}, and {archive} is {app.name}")
    return app


@contextmanager
def taking_turns(setting: Setting) -> Iterator[list[ForwardingApp]]:
    """Isolation and then the baseline, both stopped. Afterwards isolation runs again."""
    lab = setting.lab()
    with ExitStack() as stack:
        stack.callback(ISOLATION.start, lab)
        ISOLATION.stop(lab)
        baselines = [] if setting.alone else [stack.enter_context(_reactive(lab, setting.peer))]
        for baseline in baselines:
            baseline.stop(lab)
        yield [ISOLATION, *baselines]


@contextmanager
def _reactive(lab: Lab, peer: Path | None) -> Iterator[ForwardingApp]:
    app = f"{install.APPLICATIONS}/{FWD}"
    if peer:
        install.install(lab.rest, [read_peer(peer)])
    elif FWD in lab.rest.get(install.APPLICATIONS).text:
        lab.rest.post(f"{app}/active").expect(HTTPStatus.OK)
    else:
        with dosguard.baseline(lab, "Forwarder"):
            yield OWN_FORWARDER
        return
    try:
        wait_until(lambda: STOCK_FWD.is_running(lab), "fwd to start", 60)
        wait_until(lambda: _matches_ports(lab), "fwd to take its settings")
        yield STOCK_FWD
    finally:
        lab.rest.delete(app if peer else f"{app}/active").expect(HTTPStatus.NO_CONTENT)


def _matches_ports(lab: Lab) -> bool:
    (component,) = STOCK_FWD.components
    path = f"/onos/v1/configuration/{component}"
    lab.rest.post(path, FWD_MATCHES)
    in_force: dict[str, str] = (lab.rest.poll(path) or {}).get(component, {})
    return FWD_MATCHES.items() <= in_force.items()


def has_empty_tables(lab: Lab) -> bool:
    summary = json.loads(lab.controller.cli(["summary", "--json"]).stdout)
    return bool(summary["flows"] <= RULES_OF_AN_EMPTY_SWITCH * summary["devices"])
