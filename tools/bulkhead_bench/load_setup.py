"""A controller with simulated switches, on which forwarding apps take turns."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http import HTTPStatus

from bulkhead_bench import forwarding_apps, isolation_lab, jvm, switchsim
from bulkhead_bench.forwarding_apps import ForwardingApp
from bulkhead_bench.results import Setting
from bulkhead_bench.switchsim import Simulator
from bulkhead_lab import LabError, isolation
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true, progress, wait_until

P99_MILLIS = 100
CONFIGURATION, POLL = "/onos/v1/configuration", "flowPollFrequency"
RESUME_SECONDS = 20  # after a load, within which ONOS takes up its polls again


@dataclass(frozen=True)
class Durations:
    warm_up: int
    step: int
    hold: int
    aftermath: int
    precision: float  # how far the lowest rate that failed may be above the result


FULL, QUICK = Durations(60, 8, 60, 20, 1.12), Durations(20, 4, 20, 15, 1.3)


class LoadSetup:
    def __init__(self, setting: Setting, stack: ExitStack) -> None:
        self.lab = setting.lab()
        self.durations = QUICK if setting.quick else FULL
        self._profiles = setting.profiles
        stack.enter_context(isolation_lab.unlimited(self.lab))
        with progress("Connecting the simulated switches"):
            self.simulator = stack.enter_context(switchsim.simulator(self.lab))
            stack.enter_context(_granted(self.lab, self.simulator))

    @contextmanager
    def turn(self, player: ForwardingApp, recording: str | None = None) -> Iterator[None]:
        self._clear_leftovers()
        self.simulator.await_links(self.lab)
        with player.running(self.lab):
            _introduce(self.lab, self.simulator, "/onos/v1/hosts")
            jvm.await_calm(self.lab)
            with jvm.recording(self.lab, self._profiles if recording else None, str(recording)):
                yield

    @contextmanager
    def polling_every(self, seconds: int) -> Iterator[None]:
        provider, before = flow_provider(self.lab)
        self._configure_polls(provider, seconds)
        try:
            yield
        finally:
            self._configure_polls(provider, before)

    def _configure_polls(self, provider: str, seconds: object) -> None:
        """An interval that is set while polls are paused stays for good, beside any later one."""
        time.sleep(RESUME_SECONDS)
        self.lab.rest.post(f"{CONFIGURATION}/{provider}", {POLL: seconds}).expect(HTTPStatus.OK)

    def _clear_leftovers(self) -> None:
        """ONOS keeps a rule whose FLOW_REMOVED it has dropped until its next poll, which may be
        far off."""

        def empties(seconds: int) -> bool:
            return comes_true(lambda: forwarding_apps.has_empty_tables(self.lab), seconds)

        def empties_once_reported() -> bool:
            self.simulator.report()
            return empties(10)

        if not empties(20):
            with progress("Reporting the tables to ONOS, which still holds rules"):
                wait_until(empties_once_reported, "ONOS to forget the last run's rules", 300)


def flow_provider(lab: Lab) -> tuple[str, object]:
    """The name of ONOS's or the lab's, whichever runs, and its interval of polls."""
    for name, values in lab.rest.get(CONFIGURATION).expect(HTTPStatus.OK).json.items():
        if POLL in values:
            return name, values[POLL]
    raise LabError(f"no component of the controller has the setting {POLL}")


@contextmanager
def _granted(lab: Lab, simulator: Simulator) -> Iterator[None]:
    services = [
        isolation_lab.service_at(f"at-{address}", address, attachment, "tcp", simulator.port)
        for address, attachment in simulator.servers.items()
    ]
    with isolation_lab.offering(lab, services):
        _introduce(lab, simulator, f"{isolation.API}/bindings")
        for client, server in simulator.clients.items():
            isolation_lab.grant(lab, client, f"at-{server}")
        yield


def _introduce(lab: Lab, simulator: Simulator, listing: str) -> None:
    def listed() -> bool:
        simulator.announce()
        text = lab.rest.get(listing).text
        return all(f'"{address}"' in text for address in simulator.servers | simulator.clients)

    wait_until(listed, f"the simulated hosts to be in {listing}", 90, interval=1)
