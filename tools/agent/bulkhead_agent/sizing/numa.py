"""Keeps a function beside its network card, so that no packet crosses between sockets."""

from pathlib import Path

from bulkhead_agent import AgentError
from bulkhead_agent.sizing.cgroup import Cgroup


def pin(cgroup: Cgroup, interface: str, sys: Path) -> str:
    """Returns what it did."""
    card = sys / "class/net" / interface
    if "/" in interface or not card.exists():
        raise AgentError(f"--near: there is no interface {interface}")
    known = card / "device/numa_node"
    node = int(known.read_text()) if known.exists() else -1
    if node < 0:
        return f"not pinned, since {interface} is on no NUMA node"
    cpus = (sys / f"devices/system/node/node{node}/cpulist").read_text().strip()
    cgroup.confine(cpus, node)
    return f"pinned to node {node}, CPUs {cpus}"
