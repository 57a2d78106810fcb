"""Gives hosts their addresses and routes."""

from collections.abc import Sequence

from bulkhead_lab import campus
from bulkhead_lab.node import Node


def configure(node: Node, mac: str, addresses: Sequence[str]) -> None:
    """Replaces a campus host's MAC and addresses, and makes it forget what it had learnt."""
    commands = [
        "address flush dev eth0 scope global",
        f"link set eth0 address {mac} up",
        "neighbour flush dev eth0",
    ]
    for address in addresses:
        six = ":" in address
        commands.append(
            f"address add {address}/{campus.PREFIX6 if six else campus.PREFIX} dev eth0"
        )
        if node.name != campus.ROUTER.name:
            gateway = campus.ROUTER.ip6 if six else campus.ROUTER.ip
            commands.append(f"route replace default via {gateway} dev eth0 onlink")
    node.ip(*commands)


def configure_remote_link(router: Node, remote: Node) -> None:
    """A narrow link that campus hosts can learn about only by path-MTU discovery."""
    (ip, ip6), (gateway, gateway6) = campus.REMOTE_ADDRESSES, campus.REMOTE_GATEWAYS
    router.check("sysctl", "net.ipv4.ip_forward=1", "net.ipv6.conf.all.forwarding=1")
    router.ip(
        f"link set eth1 mtu {campus.REMOTE_MTU}",
        f"address add {gateway}/24 dev eth1",
        f"address add {gateway6}/64 dev eth1",
    )
    # A veth silently drops what exceeds the receiver's MTU, so `remote` keeps its own packets
    # small. It still advertises full-size segments, or TCP would never meet the limit.
    remote.ip(
        f"link set eth0 address {campus.REMOTE_MAC}",
        f"address add {ip}/24 dev eth0",
        f"address add {ip6}/64 dev eth0",
        f"route add default via {gateway} mtu {campus.REMOTE_MTU} advmss 1460",
        f"route add default via {gateway6} mtu {campus.REMOTE_MTU} advmss 1440",
    )
