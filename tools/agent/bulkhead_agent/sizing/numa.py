"""Keeps a function beside its network card, so that no packet crosses between sockets."""

from pathlib import Path

from bulkhead_agent import AgentError
from bulkhead_agent.sizing.cgroup import Cgroup


class Pinning:
    def __init__(self, cgroup: Cgroup, interface: str, sys: Path) -> None:
        card = sys / "class/net" / interface
        if "/" in interface or not card.exists():
            raise AgentError(f"--near: there is no interface {interface}")
        self._cgroup, self._interface, self._sys = cgroup, interface, sys
        # A virtio or USB card is some levels below the PCI device that names the node.
        device = (card / "device").resolve()
        files = (folder / "numa_node" for folder in (device, *device.parents))
        self._node = next((int(file.read_text()) for file in files if file.exists()), -1)

    def keep(self) -> str:
        """Returns its state. Call it regularly, since a restarted service has a new cgroup."""
        if self._node < 0:
            return f"not pinned, since {self._interface} is on no NUMA node"
        cpus = (self._sys / f"devices/system/node/node{self._node}/cpulist").read_text().strip()
        if not cpus:
            return f"not pinned, since node {self._node} has no CPU"
        try:
            self._cgroup.confine(cpus, self._node)
        except AgentError as error:
            return f"not pinned: {error}"
        return f"pinned to node {self._node}, CPUs {cpus}"
