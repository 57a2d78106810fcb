"""A switch of the campus, and what can go wrong with it. Changes return once ONOS sees them."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

from bulkhead_lab import LabError, campus, flows, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

CONTROLLER = f"tcp:{campus.CONTROLLER_ADDRESS}:{campus.OPENFLOW_PORT}"
# A closed port inside the lab. Taking the controller away instead would flush the table.
NO_CONTROLLER = "tcp:127.0.0.1:1"
IFF_UP = 1


class Switch:
    def __init__(self, lab: Lab, name: str, undo: ExitStack) -> None:
        self.name = name
        self.id = campus.device_id(name)
        self.node = lab.node(name)
        self._lab = lab
        self._undo = undo

    def __repr__(self) -> str:
        return self.name

    def ofctl(self, verb: str, *arguments: str) -> str:
        return self.node.check("ovs-ofctl", "-O", "OpenFlow13", verb, self.name, *arguments)

    def vsctl(self, *arguments: str) -> str:
        return self.node.check("ovs-vsctl", *arguments)

    # The table

    def flows(self, **match: object) -> list[flows.Flow]:
        """The rules whose match includes the given fields, such as nw_src="10.0.0.11"."""
        return flows.dump(self.node, **match)

    def drop_cache(self) -> None:
        """Open vSwitch confirms a rule a moment before it has updated the cache of all bridges."""
        self.node.check("ovs-appctl", "revalidator/purge")

    def limit_flows(self, limit: int | None) -> None:
        """Makes the switch refuse rules beyond `limit` with TABLE_FULL. None lifts the limit."""
        if limit is None:
            self.vsctl("remove", "Bridge", self.name, "flow_tables", "0")
            return
        self._undo.callback(self.limit_flows, None)
        self.vsctl(
            *("--id=@table", "create", "Flow_Table", f"flow_limit={limit}"),
            *("overflow_policy=refuse", "--", "set", "Bridge", self.name, "flow_tables:0=@table"),
        )

    # The control channel

    @property
    def connected(self) -> bool:
        return self.name in readiness.available_switches(self._lab)

    def disconnect(self) -> None:
        """Cuts the switch off from the controller. It goes on forwarding by the rules it has."""
        self._undo.callback(self.reconnect)
        self._point_at(NO_CONTROLLER)
        wait_until(lambda: not self.connected, f"ONOS to miss {self.name}")

    def reconnect(self) -> None:
        self._point_at(CONTROLLER)
        wait_until(lambda: self.connected, f"{self.name} to connect")

    def fail(self) -> None:
        """As in a power cut: every port goes dark, and the table is lost."""
        self._undo.callback(self.recover)
        self.node.ip(*(f"link set {interface} down" for interface in self.ports().values()))
        self.disconnect()
        self.ofctl("del-flows")

    def recover(self) -> None:
        self.node.ip(*(f"link set {interface} up" for interface in self.ports().values()))
        self.reconnect()

    def _point_at(self, target: str) -> None:
        self.vsctl("set", "Controller", self.name, f"target={json.dumps(target)}")

    # Ports

    def ports(self) -> dict[int, str]:
        """The interface behind each port number."""
        listing = re.findall(r"^ (\d+)\((.+)\):", self.ofctl("dump-ports-desc"), re.MULTILINE)
        return {int(number): interface for number, interface in listing}

    def port_down(self, port: int) -> None:
        self._set_port(port, up=False)

    def port_up(self, port: int) -> None:
        self._set_port(port, up=True)

    def attach(self, interface: str, port: int) -> None:
        """Takes a cable from wherever it is. A cable that is down gives up its port for it."""
        if occupant := self.ports().get(port):
            flags = self.node.path(Path("/sys/class/net", occupant, "flags")).read_text()
            if int(flags, 16) & IFF_UP:
                raise LabError(f"port {port} of {self.name} is taken by {occupant}")
            self.vsctl("del-port", occupant)
        self.vsctl("--if-exists", "del-port", interface)
        self.vsctl(
            *("add-port", self.name, interface),
            *("--", "set", "Interface", interface, f"ofport_request={port}"),
        )

    def _set_port(self, port: int, *, up: bool) -> None:
        state = "up" if up else "down"
        self.node.ip(f"link set {self.ports()[port]} {state}")
        wait_until(
            lambda: self._enabled_in_onos(port) == up or not self.connected,
            f"ONOS to see port {port} of {self.name} {state}",
            interval=0.02,
        )

    def _enabled_in_onos(self, port: int) -> bool:
        ports = (self._lab.rest.poll(f"/onos/v1/devices/{self.id}/ports") or {}).get("ports", [])
        return any(entry["port"] == str(port) and entry["isEnabled"] for entry in ports)
