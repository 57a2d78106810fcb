"""The plan of the campus: what is plugged in where, and under which addresses."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address

SWITCHES = ("s1", "s2", "s3", "s4")
TRUNKS = (("s1", "s2"), ("s1", "s3"), ("s2", "s4"), ("s3", "s4"))
PREFIX, PREFIX6 = 16, 64
DHCP_POOL = ("10.0.8.10", "10.0.8.200")

# The switches reach the controller out of band, on a link of their own to `portal`.
CONTROLLER_ADDRESS, SWITCHES_ADDRESS = "172.31.0.1", "172.31.0.2"
OPENFLOW_PORT = 6653
STORAGE = "storage"
HYPERVISORS = "172.31.1.200/30"  # on the agents' network

# A firewall has no address on the campus, and a port of the switch for each of its sides.
FIREWALL_SWITCH = "s4"
SIDES = ("inside", "outside")
FIREWALLS = {"fw1": (31, 32), "fw2": (33, 34)}

# qosprobe's hosts have no cable until `tools/lab probes` plugs them in.
PROBE_HOSTS = tuple(f"{role}{switch[1:]}" for switch in SWITCHES for role in ("source", "sink"))

# These hosts run an agent, and reach the controller through `agent0`, past the switches.
AGENT_HOSTS: tuple[str, ...] = (*FIREWALLS, *PROBE_HOSTS)


@dataclass(frozen=True)
class Host:
    """A host on a switch's port. Without an address it is left to ask DHCP for one."""

    name: str
    switch: str
    port: int
    ip: str | None
    vlan: int | None = None
    http_port: int | None = None
    iperf: bool = False

    @property
    def ip6(self) -> str | None:
        """10.0.X.Y is fd00::X:Y, digit for digit."""
        if self.ip is None:
            return None
        *_, x, y = self.ip.split(".")
        return str(IPv6Address(f"fd00::{x}:{y}"))

    @property
    def addresses(self) -> tuple[str, ...]:
        return (self.ip, self.ip6) if self.ip and self.ip6 else ()

    @property
    def mac(self) -> str:
        """02:00 and then the IPv4 address or, for want of one, the switch and the port."""
        tail = IPv4Address(self.ip or dpid(self.switch) << 8 | self.port)
        return "02:00:" + tail.packed.hex(":")


HOSTS = {
    host.name: host
    for host in (
        Host("alice", "s1", 1, "10.0.0.11"),
        Host("mallory", "s1", 2, "10.0.0.66"),
        Host("guest", "s1", 3, None),
        Host("phone", "s1", 4, "10.0.0.20", vlan=20),
        Host("bob", "s2", 1, "10.0.0.12"),
        Host("printer", "s3", 1, "10.0.2.10", http_port=631),
        Host("portal", "s4", 1, "10.0.1.1"),
        Host("web", "s4", 2, "10.0.1.10", http_port=80),
        Host("media", "s4", 3, "10.0.1.11", iperf=True),
        Host("files", "s4", 4, "10.0.1.12", iperf=True),
        Host("erp", "s4", 5, "10.0.1.13", http_port=80),
        Host("router", "s4", 6, "10.0.1.254"),
    )
}
PORTAL, ROUTER = HOSTS["portal"], HOSTS["router"]

# `remote` is on no switch: it hangs off the router's second interface.
REMOTE = "remote"
REMOTE_ADDRESSES = ("192.0.2.10", "2001:db8::10")
REMOTE_GATEWAYS = ("192.0.2.1", "2001:db8::1")
REMOTE_MAC = "02:00:c0:00:02:0a"
REMOTE_MTU = 1280


def agent_address(host: str) -> str:
    """A host's address on the agents' network, where `portal` has the first."""
    return f"172.31.1.{(PORTAL.name, *AGENT_HOSTS).index(host) + 1}"


def probe_pair(switch: str) -> tuple[Host, Host]:
    """The source and the sink of the experiments on a switch."""
    n = dpid(switch)
    return (
        Host(f"source{n}", switch, 15, f"10.0.3.{n}1"),
        Host(f"sink{n}", switch, 16, f"10.0.3.{n}2"),
    )


def controller_host(number: int) -> str:
    """Where a node of the controller runs. Only the first is on the campus."""
    return PORTAL.name if number == 1 else f"onos{number}"


def cluster_hosts(size: int) -> tuple[str, ...]:
    """The namespaces that a cluster of this size adds."""
    return (*map(controller_host, range(2, size + 1)), STORAGE) if size > 1 else ()


def cluster_address(number: int) -> str:
    """A node's address on the cluster's own network, which is also its id in ONOS."""
    return f"172.31.2.{number}"


def dpid(switch: str) -> int:
    return int(switch.removeprefix("s"))


def device_id(switch: str) -> str:
    """The switch's name in ONOS."""
    return f"of:{dpid(switch):016x}"


def port_towards(switch: str) -> int:
    """The port number that leads to `switch` on each of its neighbours."""
    return 20 + dpid(switch)


def trunk_interface(switch: str, neighbour: str) -> str:
    return f"{switch}-{neighbour}"


def cable(host: str) -> str:
    """The interface at the switch's end of a host's cable, whichever port it is plugged into."""
    return f"to-{host}"
