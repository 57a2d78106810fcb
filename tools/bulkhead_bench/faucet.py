"""Faucet as the controller of the lab's switches, with an ACL on alice's port."""

import json
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bulkhead_bench import jvm, microbench
from bulkhead_bench.streams import RECEIVER, SENDER
from bulkhead_lab import CHECKOUT, LabError, campus, flows, machine, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.launcher import DEBIAN_PYTHON
from bulkhead_lab.node import RUN
from bulkhead_lab.waiting import progress, wait_until

VERSION = "1.10.12"
VENV = CHECKOUT / f"target/faucet-{VERSION}"
CONFIG, LOG = RUN / "faucet.yaml", RUN / "faucet.log"
# One way through the campus, which leaves out its loop.
PORTS = {
    "s1": (SENDER.port, campus.port_towards("s2")),
    "s2": (campus.port_towards("s1"), campus.port_towards("s4")),
    "s4": (campus.port_towards("s2"), RECEIVER.port),
}


class Faucet:
    def __init__(self, lab: Lab, process: subprocess.Popen[str]) -> None:
        self._lab, self._process = lab, process

    def write(self, ports: Sequence[int]) -> None:
        """The UDP ports of media's that alice may use after the next reload."""
        _write(self._lab, ports)

    def reload(self) -> None:
        self._process.send_signal(signal.SIGHUP)

    def await_rules(self, count: int) -> None:
        """Returns when the ACL is on the switch and Faucet has nothing more to do."""

        def placed() -> bool:
            if self._process.poll() is not None:
                raise LabError(f"Faucet ended:\n{self._lab.node('s1').path(LOG).read_text()}")
            return len(flows.dump(self._lab.node("s1"), udp="", nw_dst=RECEIVER.ip)) == count

        wait_until(placed, "Faucet's ACL", 120, interval=0.5)
        jvm.await_idle(Path(f"/proc/{self._process.pid}"))


@contextmanager
def controlling(lab: Lab, ports: Sequence[int]) -> Iterator[Faucet]:
    """ONOS has the switches back afterwards."""
    _install()
    _write(lab, ports)
    node = lab.node("s1")
    env = {
        "PATH": os.pathsep.join([str(VENV / "bin"), *os.get_exec_path()]),
        "FAUCET_CONFIG": str(CONFIG),
        "FAUCET_LOG": "STDERR",
        "FAUCET_EXCEPTION_LOG": "STDERR",
        "FAUCET_PROMETHEUS_ADDR": "127.0.0.1",
    }
    command = [str(VENV / "bin/faucet"), "--ryu-ofp-listen-host=127.0.0.1"]
    with ExitStack() as stack:
        log = stack.enter_context(node.path(LOG).open("w"))
        stack.callback(readiness.await_topology, lab)
        stack.callback(_hand_over, lab, campus.CONTROLLER_ADDRESS)
        process = stack.enter_context(node.popen(command, env, stdout=log, stderr=log))
        stack.callback(process.kill)
        # While it reloads, Faucet answers no echo, and the switches would hang up on it.
        _hand_over(lab, "127.0.0.1", "inactivity_probe=0")
        faucet = Faucet(lab, process)
        faucet.await_rules(len(ports))
        yield faucet


def _hand_over(lab: Lab, address: str, *options: str) -> None:
    """A switch that has had no controller begins again with empty tables."""
    for switch in PORTS:
        node = lab.node(switch)
        node.check("ovs-vsctl", "del-controller", switch)
        node.check("ovs-vsctl", "set-controller", switch, f"tcp:{address}:{campus.OPENFLOW_PORT}")
        node.check("ovs-vsctl", "set", "Controller", switch, "max_backoff=1000", *options)


def _write(lab: Lab, ports: Sequence[int]) -> None:
    allow = {"actions": {"allow": True}}
    udp: dict[str, object] = {
        "dl_type": 0x0800,
        "nw_proto": 17,
        "nw_src": SENDER.ip,
        "nw_dst": RECEIVER.ip,
    }
    matches: list[dict[str, object]] = [
        {"dl_type": 0x0806},
        *(udp | {"udp_dst": port} for port in ports),
    ]
    acl = [{"rule": match | allow} for match in matches] + [{"rule": {"actions": {"allow": False}}}]
    switches = {}
    for switch, numbers in PORTS.items():
        interfaces = {f"p{n}": {"number": n, "native_vlan": "campus"} for n in numbers}
        if switch == SENDER.switch:
            interfaces[f"p{SENDER.port}"]["acls_in"] = ["alice"]
        switches[switch] = {"dp_id": campus.dpid(switch), "interfaces": interfaces}
    config = {"vlans": {"campus": {"vid": 100}}, "acls": {"alice": acl}, "dps": switches}
    lab.node("s1").path(CONFIG).write_text(json.dumps(config, indent=1))  # JSON is YAML too


def _install() -> None:
    if (VENV / "bin/faucet").exists():
        return
    machine.prepare(["python3-venv"])
    with progress(f"Installing Faucet {VERSION} into {VENV.relative_to(CHECKOUT)}"):
        shutil.rmtree(VENV, ignore_errors=True)
        microbench.output(DEBIAN_PYTHON, "-m", "venv", VENV)
        microbench.output(VENV / "bin/python", "-m", "pip", "install", f"faucet=={VERSION}")
