"""A balancer's switch on s4, with backends behind it."""

import re
import socket
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from bulkhead_lab import campus, fwoffload, isolation, namespaces
from bulkhead_lab.agents import CONTROLLER_URL, Agent
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import RUN, Node
from bulkhead_lab.waiting import wait_until

API = f"{fwoffload.API}/balancer"
BRIDGE, NUMBER, UPLINK = "lb", 1, 50
SWITCH = namespaces.device_id(NUMBER)
CAMPUS_SWITCH, CAMPUS_PORT = "s4", 12
POOL, ADDRESS, PORT = "shop", "10.0.1.20", 7000
BUCKET_RULES = 256  # for TCP and for UDP
SETTLE_SECONDS = 60


class Balancer:
    """The pool and the service are both called `shop`."""

    def __init__(self, lab: Lab, undo: ExitStack) -> None:
        self.lab, self._undo = lab, undo
        self.backends: dict[str, dict[str, Any]] = {}
        self.agents: dict[str, Agent] = {}
        self._switches = switches = lab.node(CAMPUS_SWITCH)
        controllers = switches.check("ovs-vsctl", "get-controller", CAMPUS_SWITCH).split()
        undo.callback(lambda: self.lab.rest.delete(f"/onos/v1/devices/{SWITCH}"))
        namespaces.add_bridge(switches, BRIDGE, NUMBER, controllers)
        undo.callback(switches.check, "ovs-vsctl", "del-br", BRIDGE)
        namespaces.cable([(switches, "lb-up"), (switches, "to-lb")])
        undo.callback(switches.ip, "link delete lb-up")
        namespaces.add_port(switches, BRIDGE, "lb-up", UPLINK)
        namespaces.add_port(switches, CAMPUS_SWITCH, "to-lb", CAMPUS_PORT)
        undo.callback(switches.check, "ovs-vsctl", "del-port", "to-lb")

    def add_server(self, name: str) -> None:
        node = namespaces.add(self.lab, name, self._undo)
        namespaces.join_agents(self.lab, node, f"172.31.1.{210 + len(self.backends)}", self._undo)
        counters = str(self.counters(name))
        server = ("/usr/bin/python3", "-m", "bulkhead_lab.backend_server", name, str(PORT))
        namespaces.spawn(node, (*server, counters), self._undo)
        self.plug_in(node, CONTROLLER_URL, PORT, f"--poll-counters={counters}")

    def plug_in(self, node: Node, controller: str, port: int, *options: str) -> None:
        """Only what comes from its address as a backend leaves by the balancer."""
        number, end = len(self.backends) + 1, f"lb-{node.name}"
        address, mac = f"10.0.4.{number}", f"02:00:0a:00:04:{number:02x}"
        namespaces.cable([(self._switches, end), (node, "lb0")])
        self._undo.callback(self._switches.ip, f"link delete {end}")
        namespaces.add_port(self._switches, BRIDGE, end, number)
        node.ip(
            f"link set lb0 address {mac}",
            f"address add {address}/32 dev lb0",
            f"route add 10.0.0.0/16 dev lb0 src {address} metric 1000",
            "route add 10.0.0.0/16 dev lb0 table 4",
            f"rule add from {address} table 4",
        )
        self._undo.callback(node.ip, "rule delete table 4")
        agent = Agent(self.lab, node.name, "fwoffload", "backend", controller, "applications")
        agent.register()
        self._undo.callback(self._delete, f"{fwoffload.API}/applications/{node.name}")
        agent.start(f"--check=tcp://127.0.0.1:{port}", *options)
        self._undo.callback(agent.stop, kill=True)
        self.agents[node.name] = agent
        self.backends[node.name] = {"name": node.name, "application": node.name}
        self.backends[node.name] |= {"address": address, "mac": mac, "port": f"{SWITCH}/{number}"}

    def open(self, ports: list[int]) -> None:
        """Sets the pool up with all backends, as a service of the policy."""
        self.set_pool(dict.fromkeys(self.backends, 1))
        self._undo.callback(self._delete, f"{API}/pools/{POOL}")
        service = {"name": POOL, "addresses": [ADDRESS], "protocols": ["tcp", "udp"]}
        service |= {"attachment": f"{campus.device_id(CAMPUS_SWITCH)}/{CAMPUS_PORT}"}
        route = f"{isolation.API}/services/{POOL}"
        self.lab.rest.put(route, service | {"ports": ports}).expect(HTTPStatus.OK)
        self._undo.callback(self._delete, route)
        self.await_states(dict.fromkeys(self.backends, "serving"))

    def document(self, weights: Mapping[str, int], **fields: object) -> dict[str, Any]:
        backends = [self.backends[name] | {"weight": weight} for name, weight in weights.items()]
        return {"address": ADDRESS, "uplink": f"{SWITCH}/{UPLINK}", "backends": backends} | fields

    def set_pool(self, weights: Mapping[str, int], **fields: object) -> None:
        route = f"{API}/pools/{POOL}"
        self.lab.rest.put(route, self.document(weights, **fields)).expect(HTTPStatus.OK)

    def status(self) -> dict[str, Any]:
        rows = (self.lab.rest.poll(f"{API}/backends") or {}).get("backends", [])
        return {row["name"]: row for row in rows}

    def await_states(self, states: Mapping[str, str]) -> None:
        """Returns when the switch has the buckets that follow from them."""

        def reached() -> bool:
            status = self.status()
            now = {name: row["state"] for name, row in status.items()}
            shares = {row["address"]: row["sharePercent"] for row in status.values()}
            return states.items() <= now.items() and self.shares() == Counter(shares)

        wait_until(reached, f"the backends to be {states}", SETTLE_SECONDS)

    def shares(self) -> Counter[str]:
        """Each address's percentage of the buckets in the switch."""
        rules = self._switches.check("ovs-ofctl", "dump-flows", BRIDGE)
        counts = Counter(re.findall(r"tp_src=.*nat\(dst=([\d.]+)", rules))
        return Counter({to: int(100 * count / BUCKET_RULES + 0.5) for to, count in counts.items()})

    def counters(self, name: str) -> Path:
        return RUN / f"{name}.counters"

    def _delete(self, route: str) -> None:
        self.lab.rest.delete(route)


def connect(client: Node, kind: int = socket.SOCK_STREAM, timeout: float = 5) -> socket.socket:
    connection = client.socket(kind=kind)
    connection.settimeout(timeout)
    try:
        connection.connect((ADDRESS, PORT))
    except OSError:
        connection.close()
        raise
    return connection


def ask(connection: socket.socket, size: int = 1) -> str | None:
    """The name of the backend that answers."""
    try:
        connection.send(bytes(size))
        return connection.recv(65_535).decode().strip() or None
    except OSError:
        return None


def build(lab: Lab, count: int, undo: ExitStack) -> Balancer:
    balancer = Balancer(lab, undo)
    for number in range(1, count + 1):
        balancer.add_server(f"shop{number}")
    balancer.open([PORT])
    return balancer


@contextmanager
def running(lab: Lab, count: int = 3) -> Iterator[Balancer]:
    with ExitStack() as undo:
        yield build(lab, count, undo)


def enable(lab: Lab) -> None:
    """For as long as the lab runs."""
    build(lab, 3, ExitStack())
