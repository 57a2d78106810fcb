"""Makes netfilter firewalls of two hosts, and has their switch send sFlow."""

from pathlib import Path
from typing import Any

from bulkhead_lab import CHECKOUT, campus
from bulkhead_lab.node import RUN, Node

NETFILTER = CHECKOUT / "tools/agent/netfilter"
FORBIDDEN_PATH = "/payroll"
SFLOW_PORT = 6343
SAMPLING = 50


def configure(node: Node) -> None:
    # The rules come first, so that the bridge is never open.
    node.check("nft", "-f", str(NETFILTER / "bulkhead.nft"))
    node.check(
        "sysctl",
        "net.ipv6.conf.default.disable_ipv6=1",  # or it would speak for itself
        *(f"net.ipv6.conf.{side}.disable_ipv6=1" for side in campus.SIDES),
        "net.netfilter.nf_conntrack_acct=1",
    )
    for address in campus.HOSTS["erp"].addresses:
        node.check(str(NETFILTER / "http-filter"), address, "80")
    start_proxy(node)
    node.ip(
        "link add name wire type bridge nf_call_iptables 1 nf_call_ip6tables 1 mcast_snooping 0",
        *(f"link set {side} master wire" for side in campus.SIDES),
        *(f"link set {side} type bridge_slave learning off" for side in campus.SIDES),
        "link set wire up",
    )
    for side in campus.SIDES:
        node.check("ethtool", "--offload", side, "tx", "off")


def start_proxy(node: Node) -> None:
    """Returns when it listens."""
    forbidden = RUN / "forbidden-paths"
    node.path(forbidden).write_text(f"{FORBIDDEN_PATH}\n")
    node.check(
        *("env", f"FORBIDDEN_PATHS={forbidden}", "haproxy", "-D"),
        *("-f", str(NETFILTER / "http-filter.cfg"), "-p", str(proxy_pid_file(node.name))),
    )


def proxy_pid_file(firewall: str) -> Path:
    return RUN / f"{firewall}-haproxy.pid"


def start_sflow(switch: Node) -> None:
    """The firewalls' switch sees every packet that could be offloaded."""
    switch.check(
        *("ovs-vsctl", "--id=@sflow", "create", "sFlow", "agent=mgmt0", "polling=0"),
        *(f'target="{campus.CONTROLLER_ADDRESS}:{SFLOW_PORT}"', f"sampling={SAMPLING}"),
        *("--", "set", "Bridge", switch.name, "sflow=@sflow"),
    )


def network_configuration() -> dict[str, Any]:
    switch = campus.device_id(campus.FIREWALL_SWITCH)
    wiring = {
        "firewalls": [
            {"name": name, "inside": f"{switch}/{inside}", "outside": f"{switch}/{outside}"}
            for name, (inside, outside) in campus.FIREWALLS.items()
        ],
        "sflow": {"port": SFLOW_PORT, "from": [campus.SWITCHES_ADDRESS, campus.HYPERVISORS]},
    }
    return {"apps": {"org.bulkhead.fwoffload": {"wiring": wiring}}}
