"""Two racks with one hypervisor each, and two tenants that have the same addresses.

Each of the four switches is an Open vSwitch of its own, in its own namespace.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from bulkhead_lab import LabError, build, campus, fwoffload, namespaces, telemetry, traffic
from bulkhead_lab.agents import Agent
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

API = f"{fwoffload.API}/overlay"
BRIDGE = "br0"
UPLINK, DOWNLINK, TUNNEL = 50, 51, 60
MTU, RACK_RULES = 1600, 16
SIDES = (1, 2)
TENANTS = {"red": 101, "blue": 102}  # the VLAN, and a hundredth of the VNI
SETTLE_SECONDS = 60


@dataclass(frozen=True)
class Endpoint:
    name: str
    number: int

    @property
    def address(self) -> str:
        return f"192.168.100.{self.number}"

    def port(self, number: int) -> str:
        return f"{namespaces.device_id(self.number)}/{number}"

    def to_json(self) -> dict[str, str]:
        return {"tunnel": self.port(TUNNEL), "address": self.address}


HYPERVISORS = {side: Endpoint(f"hv{side}", 200 + side) for side in SIDES}
RACKS = {side: Endpoint(f"tor{side}", 204 + side) for side in SIDES}
TASK_ROUTE = f"{telemetry.API}/tasks/heavy"
TASK = {
    "name": "heavy",
    "method": "coupons",
    "heavyPackets": 160,
    "intervalSeconds": 1,
    "fields": ["source", "destination"],
    "sensors": [host.name for host in HYPERVISORS.values()],
}


@dataclass(frozen=True)
class Workload:
    tenant: str
    side: int

    @property
    def name(self) -> str:
        return f"{self.tenant}{self.side}"

    @property
    def addresses(self) -> list[str]:
        return [f"172.16.0.{self.side}", f"fd16::{self.side}"]

    @property
    def mac(self) -> str:
        return f"02:42:ac:10:00:{self.side:02x}"

    @property
    def port(self) -> int:
        """On whichever hypervisor it runs."""
        return list(WORKLOADS).index(self.name) + 1

    def to_json(self) -> dict[str, object]:
        port = HYPERVISORS[self.side].port(self.port)
        return {"name": self.name, "mac": self.mac, "addresses": self.addresses, "port": port}


WORKLOADS = {f"{tenant}{side}": Workload(tenant, side) for tenant in TENANTS for side in SIDES}


def document() -> dict[str, Any]:
    """A tenant's application has the tenant's name."""
    return {
        "racks": [rack.to_json() for rack in RACKS.values()],
        "hypervisors": [
            host.to_json() | {"uplink": host.port(UPLINK), "rackPort": RACKS[side].port(DOWNLINK)}
            for side, host in HYPERVISORS.items()
        ],
        "tenants": [
            {"name": name, "vni": 100 * vlan, "vlan": vlan, "application": name}
            | {"workloads": [each.to_json() for each in WORKLOADS.values() if each.tenant == name]}
            for name, vlan in TENANTS.items()
        ],
    }


class Overlay:
    def __init__(self, lab: Lab, undo: ExitStack) -> None:
        if lab.size > 1:
            raise LabError("the overlay's switches can reach only one controller")
        self.lab, self._undo = lab, undo
        endpoints = (*HYPERVISORS.values(), *RACKS.values())
        self.daemons = {each.name: self._add_switch(each) for each in endpoints}
        self._cable(RACKS[1], RACKS[2], UPLINK)
        for side, host in HYPERVISORS.items():
            self._cable(host, RACKS[side], DOWNLINK)
            self.limit(RACKS[side].name, RACK_RULES)
        for workload in WORKLOADS.values():
            self._add_workload(workload)
        lab.rest.put(API, document()).expect(HTTPStatus.OK)
        undo.callback(lab.rest.put, API, {})
        lab.rest.put(TASK_ROUTE, TASK).expect(HTTPStatus.OK)
        undo.callback(lab.rest.delete, TASK_ROUTE)
        for host in HYPERVISORS.values():
            self._start_sensor(host)
        for peers in (HYPERVISORS, RACKS):
            self._introduce(peers[1], peers[2])
            self._introduce(peers[2], peers[1])
        for tenant in TENANTS:
            self._await_ping(f"{tenant}1", WORKLOADS[f"{tenant}2"].addresses[0])

    def flows(self) -> dict[str, Any]:
        """By tenant, since each has one pair."""
        rows = (self.lab.rest.poll(f"{API}/flows") or {}).get("flows", [])
        return {row["tenant"]: row for row in rows}

    def await_offloaded(self, *tenants: str) -> None:
        def offloaded() -> set[str]:
            return {tenant for tenant, row in self.flows().items() if row["offloaded"]}

        wait_until(lambda: offloaded() == set(tenants), f"offloads of {tenants}", SETTLE_SECONDS)

    def limit(self, rack: str, rules: int) -> None:
        self.lab.node(rack).check(
            *("ovs-vsctl", "--id=@t", "create", "Flow_Table", f"flow_limit={rules}"),
            *("overflow_policy=refuse", "--", "set", "Bridge", BRIDGE, "flow_tables:0=@t"),
        )

    def move(self, name: str, source: int, target: int) -> None:
        """The workload keeps its sockets, as in a live migration."""
        workload, cable = WORKLOADS[name], campus.cable(name)
        old, new = (self.lab.node(HYPERVISORS[side].name) for side in (source, target))
        old.check("ovs-vsctl", "del-port", cable)
        old.ip(f"link set {cable} netns {new.holder}")
        new.ip(f"link set {cable} up")
        namespaces.add_port(new, BRIDGE, cable, workload.port)
        route = f"{API}/tenants/{workload.tenant}/workloads/{name}/port"
        port = HYPERVISORS[target].port(workload.port)
        self.lab.rest.put(route, {"port": port}).expect(HTTPStatus.OK)

    def _add_switch(self, endpoint: Endpoint) -> int:
        device = namespaces.device_id(endpoint.number)
        self._undo.callback(self.lab.rest.delete, f"/onos/v1/devices/{device}")
        node = namespaces.add(self.lab, endpoint.name, self._undo)
        pid = namespaces.start_own_ovs(node, self._undo)
        namespaces.join_agents(self.lab, node, f"172.31.1.{endpoint.number}", self._undo)
        controller = campus.agent_address(campus.PORTAL.name)
        target = f"tcp:{controller}:{campus.OPENFLOW_PORT}"
        namespaces.add_bridge(node, BRIDGE, endpoint.number, [target])
        vxlan = ("type=vxlan", "options:key=flow", "options:remote_ip=flow")
        namespaces.add_port(node, BRIDGE, "vxlan0", TUNNEL, *vxlan)
        node.ip(f"address add {endpoint.address}/24 dev {BRIDGE}", f"link set {BRIDGE} up")
        node.check("sysctl", f"net.ipv4.conf.{BRIDGE}.arp_ignore=0")
        return pid

    def _start_sensor(self, host: Endpoint) -> None:
        agent = Agent(self.lab, host.name, "telemetry", "sensor")
        agent.register()
        self._undo.callback(self.lab.rest.delete, f"{telemetry.API}/agents/{host.name}")
        cables = (f"--interface={campus.cable(name)}" for name in WORKLOADS)
        agent.start("--program", str(build.sensor()), *cables)
        self._undo.callback(agent.stop)

    def _cable(self, lower: Endpoint, upper: Endpoint, port: int) -> None:
        ends = [
            (self.lab.node(near.name), campus.cable(far.name))
            for near, far in ((lower, upper), (upper, lower))
        ]
        namespaces.cable(ends, MTU)
        for (node, interface), number in zip(ends, (UPLINK, port), strict=True):
            namespaces.add_port(node, BRIDGE, interface, number)

    def _add_workload(self, workload: Workload) -> None:
        node = namespaces.add(self.lab, workload.name, self._undo)
        host, cable = self.lab.node(HYPERVISORS[workload.side].name), campus.cable(workload.name)
        namespaces.cable([(host, cable), (node, "eth0")])
        namespaces.add_port(host, BRIDGE, cable, workload.port)
        four, six = workload.addresses
        node.ip(
            f"link set eth0 address {workload.mac}",
            f"address add {four}/24 dev eth0",
            f"address add {six}/64 dev eth0",
        )

    def _introduce(self, near: Endpoint, far: Endpoint) -> None:
        """Open vSwitch in user space drops the packet for which it has to ask by ARP."""
        self._await_ping(near.name, far.address)
        node, mac = self.lab.node(near.name), namespaces.bridge_mac(far.number)
        node.check("ovs-appctl", "tnl/neigh/aging", "3600")
        node.check("ovs-appctl", "tnl/neigh/set", BRIDGE, far.address, mac)

    def _await_ping(self, name: str, address: str) -> None:
        node = self.lab.node(name)
        wait_until(
            lambda: traffic.pings(node, address), f"{name} to reach {address}", SETTLE_SECONDS
        )


@contextmanager
def running(lab: Lab) -> Iterator[Overlay]:
    with ExitStack() as undo:
        yield Overlay(lab, undo)


def enable(lab: Lab) -> None:
    """For as long as the lab runs."""
    Overlay(lab, ExitStack())
