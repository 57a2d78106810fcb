"""The `lab` fixture's value."""

import subprocess
from contextlib import ExitStack

from bulkhead_lab import campus, operations, pipelines, readiness, routing, telemetry
from bulkhead_lab.controller import PASSWORD, USER
from bulkhead_lab.lab import Lab
from support.host import Host
from support.switch import Switch


class Testbed:
    """Hosts and switches are attributes: `lab.alice`, `lab.s1`.

    What a test starts, opens, unplugs or breaks through them is put right when the test ends.
    What it changes in ONOS is not, unless it adds a callback to `undo`.
    """

    __test__ = False  # despite its name

    def __init__(self, running: Lab) -> None:
        self.running = running
        self.rest = running.rest
        self.ports = running.ports
        self.undo = ExitStack()
        self.pipeline = pipelines.CONNTRACK
        self.test_began = telemetry.now()
        names = (*campus.HOSTS, campus.REMOTE)
        self.hosts = {name: Host(running, name, self.undo) for name in names}
        self.switches = {name: Switch(running, name, self.undo) for name in campus.SWITCHES}
        vars(self).update(self.hosts | self.switches)

    def cli(
        self, *words: str, user: str = USER, password: str = PASSWORD
    ) -> subprocess.CompletedProcess[str]:
        return self.running.controller.cli(words, user, password)

    def log(self) -> str:
        return self.running.controller.log()

    def restart(self, *, kill: bool = False) -> None:
        operations.restart(self.running, kill=kill)

    def select(self, pipeline: str) -> None:
        if pipeline != self.pipeline:
            pipelines.select(self.running, pipeline)
            self.pipeline = pipeline

    def link_down(self, a: str, b: str) -> None:
        self.undo.callback(self.link_up, a, b)
        self.switches[a].port_down(campus.port_towards(b))

    def link_up(self, a: str, b: str) -> None:
        """ONOS takes a moment more to discover the link: see `await_topology`."""
        self.switches[a].port_up(campus.port_towards(b))
        self.switches[b].port_up(campus.port_towards(a))

    def await_topology(self) -> None:
        """Returns when ONOS has every switch and every link."""
        readiness.await_topology(self.running)

    def introduce_hosts(self) -> None:
        """Returns when isolation has a binding for every planned address."""
        readiness.introduce_hosts(self.running)

    def reset(self) -> None:
        self.undo.close()
        for name in ("alice", "bob", "mallory", "phone"):
            # A look-up that was denied would otherwise time out on the next test's first packet.
            self.hosts[name].node.ip("neighbour flush dev eth0 nud incomplete")
        if self.running.controller.is_running():
            self.await_topology()
            readiness.await_firewalls(self.running)
            routing.forget_splits(self.running)
