"""Access points: bridges on switch ports that stay up, whoever comes and goes behind them."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from bulkhead_lab import campus, readiness
from bulkhead_lab.isolation import API
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import Node

PORT = 8
SWITCHES = {"ap1": "s1", "ap2": "s2", "ap3": "s3"}
# By which an access point announces a new client (IEEE 802.11F): a length, and an LLC XID.
ANNOUNCEMENT = bytes.fromhex("0006 0001af 810100")


def port_of(name: str) -> str:
    return f"{campus.device_id(SWITCHES[name])}/{PORT}"


@contextmanager
def wifi(lab: Lab, client: str) -> Iterator[None]:
    """Meanwhile the host is behind ap1, where it begins as a new device."""
    host, node, cable = campus.HOSTS[client], lab.node("s1"), campus.cable(client)
    with ExitStack() as undo:
        undo.callback(_meet_anew, lab, host)
        for name, switch in SWITCHES.items():
            node.ip(
                f"link add name {name} type bridge mcast_snooping 0",
                f"link add name {name}-up type veth peer name {name}-down",
                f"link set {name}-down master {name} up",
                *(f"link set {each} up" for each in (name, f"{name}-up")),
            )
            undo.callback(node.ip, f"link delete {name}-up", f"link delete {name}")
            _add_port(node, switch, f"{name}-up", PORT)
            undo.callback(node.check, "ovs-vsctl", "del-port", f"{name}-up")
        node.check("ovs-vsctl", "del-port", cable)
        undo.callback(_add_port, node, host.switch, cable, host.port)
        node.ip(f"link set {cable} master ap1 up")
        undo.callback(node.ip, f"link set {cable} nomaster")
        _meet_anew(lab, host)
        yield


def roam(lab: Lab, client: str, name: str) -> None:
    """The host notices nothing, and no port goes down."""
    lab.node("s1").ip(f"link set {campus.cable(client)} master {name}")
    with lab.node(client).socket(socket.AF_PACKET, socket.SOCK_RAW) as raw:
        raw.bind(("eth0", 0))
        raw.send(b"\xff" * 6 + raw.getsockname()[4] + ANNOUNCEMENT)


def _add_port(node: Node, switch: str, interface: str, port: int) -> None:
    number = ("--", "set", "Interface", interface, f"ofport_request={port}")
    node.check("ovs-vsctl", "add-port", switch, interface, *number)


def _meet_anew(lab: Lab, host: campus.Host) -> None:
    for binding in (lab.rest.poll(f"{API}/bindings?mac={host.mac}") or {}).get("bindings", []):
        lab.rest.delete(f"{API}/bindings/{binding['id']}")
    readiness.introduce_hosts(lab)
