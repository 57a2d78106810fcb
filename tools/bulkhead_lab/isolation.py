"""Isolation in a running lab, for the demo, the tests and the benchmarks."""

from typing import Any
from urllib.parse import urlencode

from bulkhead_lab import campus
from bulkhead_lab.install import ISOLATION_SETTINGS
from bulkhead_lab.lab import Lab
from bulkhead_lab.settings import START_SECONDS, Settings
from bulkhead_lab.waiting import wait_until

API = "/onos/isolation"
SETTINGS = Settings(ISOLATION_SETTINGS, f"{API}/status")
configure, configured = SETTINGS.configure, SETTINGS.configured


def bindings(lab: Lab, words: str) -> list[Any]:
    return list(lab.rest.get(f"{API}/bindings?q={words}&limit=10000").json["bindings"])


def unbind(lab: Lab, words: str) -> None:
    for binding in bindings(lab, words):
        lab.rest.delete(f"{API}/bindings/{binding['id']}")


def await_tracking(
    lab: Lab, client: str = "alice", server: str = "portal", port: int = 443, protocol: str = "tcp"
) -> None:
    """Returns when the switches have confirmed the flows for these connections.

    The server is a host's name, or an address behind a router.
    """
    address = campus.HOSTS[server].ip if server in campus.HOSTS else server
    source = campus.HOSTS[client].addresses[":" in str(address)]
    query = urlencode(
        {"source": source, "destination": address, "port": port, "protocol": protocol}
    )

    def is_tracked() -> bool:
        rules = (lab.rest.poll(f"{API}/trace?{query}") or {}).get("rules", [])
        return any(rule["table"] > 0 for rule in rules)

    wait_until(is_tracked, "a tracked permit", START_SECONDS)
