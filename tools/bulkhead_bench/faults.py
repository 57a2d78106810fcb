"""Failures of the campus that last as long as their context."""

from collections.abc import Iterator
from contextlib import contextmanager

from bulkhead_lab import campus
from bulkhead_lab.lab import Lab


@contextmanager
def dark(lab: Lab, switch: str, *neighbours: str) -> Iterator[None]:
    node = lab.node(switch)
    interfaces = [campus.trunk_interface(switch, neighbour) for neighbour in neighbours]
    node.ip(*(f"link set {interface} down" for interface in interfaces))
    try:
        yield
    finally:
        node.ip(*(f"link set {interface} up" for interface in interfaces))


@contextmanager
def disconnected(lab: Lab, switch: str) -> Iterator[None]:
    """From its controller. It keeps its rules."""
    node = lab.node(switch)
    point_at = ("ovs-vsctl", "set", "Controller", switch)
    controller = node.check("ovs-vsctl", "get", "Controller", switch, "target").strip()
    node.check(*point_at, 'target="tcp:127.0.0.1:1"')
    try:
        yield
    finally:
        node.check(*point_at, f"target={controller}")
