"""What has to be true before traffic can flow, and how to get there."""

import socket
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path

from bulkhead_lab import LabError, campus, fwoffload, portal, telemetry
from bulkhead_lab.install import APPLICATIONS, ISOLATION
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import WaitTimeoutError, progress, wait_until

POLICY = Path(__file__).with_name("policy.json")
BOOT_SECONDS = 300
SETTLE_SECONDS = 90
ETH_P_ARP = 0x0806
ARP_REQUEST = bytes.fromhex("0001 0800 06 04 0001")
ADVERTISEMENT = bytes.fromhex("88 00 0000 20000000")  # the kernel fills in the checksum


def active_apps(lab: Lab) -> list[str]:
    apps = (lab.rest.poll(APPLICATIONS) or {}).get("applications", [])
    return sorted(app["name"] for app in apps if app["state"] == "ACTIVE")


def available_switches(lab: Lab) -> list[str]:
    devices = (lab.rest.poll("/onos/v1/devices") or {}).get("devices", [])
    available = {device["id"] for device in devices if device["available"]}
    return [switch for switch in campus.SWITCHES if campus.device_id(switch) in available]


def active_trunks(lab: Lab) -> list[tuple[str, str]]:
    """The trunks that ONOS has discovered in both directions."""
    links = (lab.rest.poll("/onos/v1/links") or {}).get("links", [])
    active = {(x["src"]["device"], x["dst"]["device"]) for x in links if x["state"] == "ACTIVE"}
    ends = {trunk: tuple(map(campus.device_id, trunk)) for trunk in campus.TRUNKS}
    return [trunk for trunk, (a, b) in ends.items() if {(a, b), (b, a)} <= active]


def await_controller(lab: Lab) -> None:
    def ready() -> bool:
        if not lab.controller.is_running():
            raise LabError("the controller exited")
        nodes = (lab.rest.poll("/onos/v1/cluster") or {}).get("nodes", [])
        if lab.size > 1:
            nodes = [node for node in nodes if node["id"] == campus.cluster_address(lab.focus)]
        return any(node["status"] == "READY" for node in nodes) and bool(active_apps(lab))

    with lab.controller.log_on_failure():
        wait_until(ready, "the controller to be ready", BOOT_SECONDS, interval=0.5)


def await_topology(lab: Lab) -> None:
    wait_until(
        lambda: tuple(available_switches(lab)) == campus.SWITCHES,
        "every switch to connect",
        SETTLE_SECONDS,
    )
    try:
        wait_until(
            lambda: tuple(active_trunks(lab)) == campus.TRUNKS,
            "every link to be discovered",
            SETTLE_SECONDS,
        )
    except WaitTimeoutError as error:
        missing = map("-".join, sorted(set(campus.TRUNKS) - set(active_trunks(lab))))
        raise WaitTimeoutError(f"{error}: node {lab.focus} lacks {', '.join(missing)}") from None


def name_switches(lab: Lab) -> None:
    """So that the console shows s1 rather than a datapath id. The doctor wants the fail mode."""
    devices = {}
    for switch in campus.SWITCHES:
        mode = lab.node(switch).check("ovs-vsctl", "get-fail-mode", switch).strip()
        devices[campus.device_id(switch)] = {
            "basic": {"name": switch},
            "annotations": {"entries": {"failMode": mode}},
        }
    lab.rest.post("/onos/v1/network/configuration", {"devices": devices}).expect(HTTPStatus.OK)


def await_isolation(lab: Lab) -> None:
    wait_until(
        lambda: lab.rest.poll("/onos/isolation/status") is not None,
        "/onos/isolation/status to answer",
        SETTLE_SECONDS,
    )
    portal.await_portal(lab)
    await_firewalls(lab)


def await_firewalls(lab: Lab) -> None:
    if fwoffload.APP in active_apps(lab):
        fwoffload.await_firewalls(lab)


def prepare_isolation(lab: Lab) -> None:
    """Loads the lab's policy and accounts, and lets isolation meet the hosts."""
    if not POLICY.exists() or ISOLATION not in active_apps(lab):
        return

    def accepted() -> bool:
        response = lab.rest.put("/onos/isolation/policy", POLICY.read_bytes())
        if response.status in (HTTPStatus.NOT_FOUND, HTTPStatus.SERVICE_UNAVAILABLE):
            return False
        response.expect(HTTPStatus.OK, HTTPStatus.NO_CONTENT)
        return True

    with progress("Loading the policy"):
        wait_until(accepted, "isolation to take the policy", SETTLE_SECONDS, interval=0.25)
        introduce_hosts(lab)
        portal.create_accounts(lab)
    if fwoffload.APP in active_apps(lab):
        with progress("Starting the firewalls' agents"):
            fwoffload.start_agents(lab)
    # The switches' link leads to the first node alone, which a cluster may lose.
    if telemetry.APP in active_apps(lab) and lab.size == 1:
        with progress("Starting the sensor"):
            telemetry.start_sensor(lab)


def introduce_hosts(lab: Lab) -> None:
    """Makes hosts speak until isolation has a binding for each address, and a path."""
    unknown = {address: host for host in campus.HOSTS.values() for address in host.addresses}

    def all_known() -> bool:
        for address, host in unknown.items():
            announce(lab, host, address)
        for binding in (lab.rest.poll("/onos/isolation/bindings") or {}).get("bindings", []):
            for address in binding["addresses"]:
                unknown.pop(str(ip_address(address)), None)
        return not unknown

    try:
        wait_until(all_known, "isolation to bind", SETTLE_SECONDS, interval=0.25)
    except WaitTimeoutError as error:
        raise LabError(f"{error} {', '.join(unknown)}") from None
    wait_until(lambda: _has_path_to_portal(lab), "a path to the portal", SETTLE_SECONDS)


def announce(lab: Lab, host: campus.Host, address: str) -> None:
    """A gratuitous ARP or an unsolicited advertisement, neither of which leaves a rule behind."""
    node, packed = lab.node(host.name), ip_address(address).packed
    with suppress(OSError):
        if ":" in address:
            with node.socket(socket.AF_INET6, socket.SOCK_RAW, socket.IPPROTO_ICMPV6) as raw:
                raw.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"eth0")
                raw.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_HOPS, 255)
                raw.sendto(ADVERTISEMENT + packed, ("ff02::1", 0))
        else:
            mac = bytes.fromhex(host.mac.replace(":", ""))
            with node.socket(socket.AF_PACKET, socket.SOCK_DGRAM) as raw:
                frame = ARP_REQUEST + mac + packed + bytes(6) + packed
                raw.sendto(frame, ("eth0", ETH_P_ARP, 0, 0, b"\xff" * 6))


def _has_path_to_portal(lab: Lab) -> bool:
    query = f"source={campus.HOSTS['alice'].ip}&destination={campus.PORTAL.ip}&port=443"
    return bool((lab.rest.poll(f"/onos/isolation/trace?{query}") or {}).get("path"))
