"""Starts the servers that the campus's hosts run."""

import sys
from collections.abc import Mapping

from bulkhead_lab import campus
from bulkhead_lab.node import RUN, Node
from bulkhead_lab.waiting import wait_until

IPERF_PORT = 5201


def start(nodes: Mapping[str, Node]) -> None:
    """Returns when all of them listen."""
    _start_dnsmasq(nodes[campus.PORTAL.name])
    servers = [_web_server(campus.REMOTE, 80)]
    for host in campus.HOSTS.values():
        if host.http_port:
            servers.append(_web_server(host.name, host.http_port))
        if host.iperf:
            servers.append((host.name, IPERF_PORT, ["iperf3", "--server"]))
    for name, _, command in servers:
        nodes[name].daemon(*command, log=RUN / f"{name}.log")
    for name, port, _ in servers:
        _await_listener(nodes[name], port)


def _web_server(name: str, port: int) -> tuple[str, int, list[str]]:
    return name, port, [sys.executable, "-m", "bulkhead_lab.web", name, str(port)]


def _await_listener(node: Node, port: int) -> None:
    wait_until(lambda: node.check("ss", "-Hltn", f"sport = {port}"), f"{node.name}'s server")


def _start_dnsmasq(portal: Node) -> None:
    names = {host.name: host.addresses for host in campus.HOSTS.values() if host.addresses}
    names[campus.REMOTE] = campus.REMOTE_ADDRESSES
    portal.check(
        "dnsmasq",
        "--conf-file=/dev/null",
        "--interface=eth0",
        f"--pid-file={RUN}/dnsmasq.pid",
        f"--log-facility={RUN}/dnsmasq.log",
        "--no-hosts",
        "--no-resolv",
        "--local=/#/",
        *(f"--host-record={name},{','.join(addresses)}" for name, addresses in names.items()),
        f"--dhcp-range={','.join(campus.DHCP_POOL)},1h",
        f"--dhcp-leasefile={RUN}/dnsmasq.leases",
        "--dhcp-authoritative",
        "--no-ping",  # isolation would drop the probe, and each offer would wait for it
        f"--dhcp-option=option:router,{campus.ROUTER.ip}",
        f"--dhcp-option=option:dns-server,{campus.PORTAL.ip}",
        f"--dhcp-option-force=114,https://{campus.PORTAL.ip}/api/captive",
    )
