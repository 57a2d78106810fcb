"""Isolation's policy, grants and settings, changed for the length of a benchmark."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from http import HTTPStatus

from bulkhead_lab import campus, dosguard, readiness
from bulkhead_lab.isolation import API, configured
from bulkhead_lab.lab import Lab

BEYOND_REACH = 1_000_000


def service(name: str, host: str, protocol: str, port: int) -> dict[str, object]:
    return service_at(name, str(campus.HOSTS[host].ip), dosguard.port_of(host), protocol, port)


def service_at(
    name: str, address: str, attachment: str, protocol: str, port: int
) -> dict[str, object]:
    return {
        "name": name,
        "addresses": [address],
        "protocols": [protocol],
        "ports": [port],
        "attachment": attachment,
    }


@contextmanager
def offering(lab: Lab, services: Sequence[Mapping[str, object]]) -> Iterator[None]:
    """Adds services to the lab's policy meanwhile. Their grants end with them."""
    usual = json.loads(readiness.POLICY.read_bytes())
    more = usual | {"services": [*usual["services"], *services]}
    lab.rest.put(f"{API}/policy", more).expect(HTTPStatus.OK)
    try:
        yield
    finally:
        lab.rest.put(f"{API}/policy", usual).expect(HTTPStatus.OK)


def grant(lab: Lab, address: str | None, name: str, seconds: int = 7200) -> str:
    request = {"address": address, "service": name, "seconds": seconds}
    return str(lab.rest.post(f"{API}/grants", request).expect(HTTPStatus.CREATED).json["id"])


def revoke(lab: Lab, grant_id: str) -> None:
    lab.rest.delete(f"{API}/grants/{grant_id}").expect(HTTPStatus.NO_CONTENT)


def reaches_web(lab: Lab, timeout: float) -> bool:
    """Whether a new connection of alice's is accepted in time."""
    with lab.node("alice").socket() as client, suppress(OSError):
        client.settimeout(timeout)
        client.connect((campus.HOSTS["web"].ip, 80))
        return True
    return False


@contextmanager
def unlimited(lab: Lab) -> Iterator[None]:
    """A benchmark's clients would pass for floods. dosguard and the quota go on counting them, but
    against limits that they do not reach. Rules go idle as soon as the forwarder's do, and
    ONOS polls as the benchmark says."""
    thresholds = ("threshold", "sustainedThreshold", "slope", "networkRate")
    with (
        dosguard.configured(lab, **dict.fromkeys(thresholds, BEYOND_REACH)),
        configured(lab, connectionQuota=BEYOND_REACH, idleSeconds=10, tuneOnos=False),
    ):
        yield
