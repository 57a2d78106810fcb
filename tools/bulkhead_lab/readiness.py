"""What has to be true before traffic can flow, and how to get there."""

import socket
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path

from bulkhead_lab import LabError, campus
from bulkhead_lab.install import APPLICATIONS
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import WaitTimeoutError, progress, wait_until

ISOLATION = "org.bulkhead.isolation"
POLICY = Path(__file__).with_name("policy.json")
BOOT_SECONDS = 300
SETTLE_SECONDS = 90
# A DNS query for the address of `portal`: something that every device may send.
QUERY = b"\0\1\1\0\0\1\0\0\0\0\0\0\6portal\0\0\1\0\1"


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
        return any(node["status"] == "READY" for node in nodes) and bool(active_apps(lab))

    with lab.controller.log_on_failure():
        wait_until(ready, "the controller to be ready", BOOT_SECONDS, interval=0.5)


def await_topology(lab: Lab) -> None:
    wait_until(
        lambda: tuple(available_switches(lab)) == campus.SWITCHES,
        "every switch to connect",
        SETTLE_SECONDS,
    )
    wait_until(
        lambda: tuple(active_trunks(lab)) == campus.TRUNKS,
        "every link to be discovered",
        SETTLE_SECONDS,
    )


def await_isolation(lab: Lab) -> None:
    wait_until(
        lambda: lab.rest.poll("/onos/isolation/status") is not None,
        "/onos/isolation/status to answer",
        SETTLE_SECONDS,
    )


def prepare_isolation(lab: Lab) -> None:
    """Loads the lab's policy and lets isolation meet the hosts."""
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


def introduce_hosts(lab: Lab) -> None:
    """Makes hosts speak until isolation has a binding for each address, and DNS works."""
    unknown = {address: host for host in campus.HOSTS.values() for address in host.addresses}

    def all_known() -> bool:
        for address, host in unknown.items():
            _speak(lab, host, address)
        for binding in (lab.rest.poll("/onos/isolation/bindings") or {}).get("bindings", []):
            for address in binding["addresses"]:
                unknown.pop(str(ip_address(address)), None)
        return not unknown

    try:
        wait_until(all_known, "isolation to bind", SETTLE_SECONDS, interval=0.25)
    except WaitTimeoutError as error:
        raise LabError(f"{error} {', '.join(unknown)}") from None
    wait_until(lambda: _gets_dns_answer(lab), "alice to get a DNS answer", SETTLE_SECONDS)


def _speak(lab: Lab, host: campus.Host, address: str) -> None:
    peer = campus.ROUTER if host is campus.PORTAL else campus.PORTAL
    family, target = (socket.AF_INET6, peer.ip6) if ":" in address else (socket.AF_INET, peer.ip)
    with lab.node(host.name).socket(family, socket.SOCK_DGRAM) as sender, suppress(OSError):
        sender.bind((address, 0))
        sender.sendto(QUERY, (target, 53))


def _gets_dns_answer(lab: Lab) -> bool:
    with lab.node("alice").socket(kind=socket.SOCK_DGRAM) as asker, suppress(OSError):
        asker.settimeout(1)
        asker.sendto(QUERY, (campus.PORTAL.ip, 53))
        return bool(asker.recv(512))
    return False
