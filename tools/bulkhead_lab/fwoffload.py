"""fwoffload and the firewalls' agents in a running lab."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from bulkhead_lab import campus
from bulkhead_lab.agents import Agent
from bulkhead_lab.lab import Lab
from bulkhead_lab.settings import Settings
from bulkhead_lab.waiting import wait_until

APP, API = "org.bulkhead.fwoffload", "/onos/fwoffload"
COMPONENT = f"/onos/v1/configuration/{APP}.OffloadManager"
START_SECONDS = 90
SETTINGS = Settings(COMPONENT, f"{API}/status")
configure, configured = SETTINGS.configure, SETTINGS.configured


def agent(lab: Lab, firewall: str) -> Agent:
    return Agent(lab, firewall, "fwoffload", "firewall")


def start_agents(lab: Lab) -> None:
    for name in campus.FIREWALLS:
        agent(lab, name).register()
        agent(lab, name).start()
    await_firewalls(lab)


def await_firewalls(lab: Lab) -> None:
    def alive() -> set[str]:
        listing = lab.rest.poll(f"{API}/firewalls?state=alive") or {}
        return {firewall["name"] for firewall in listing.get("firewalls", [])}

    wait_until(lambda: alive() >= set(campus.FIREWALLS), "the firewalls to report", START_SECONDS)


def rows(lab: Lab, route: str, **query: object) -> list[dict[str, Any]]:
    return list(lab.rest.get(f"{API}/{route}?{urlencode(query)}").expect(HTTPStatus.OK).json[route])


def status(lab: Lab) -> Any:
    return wait_until(lambda: lab.rest.poll(f"{API}/status"), "fwoffload to start", START_SECONDS)
