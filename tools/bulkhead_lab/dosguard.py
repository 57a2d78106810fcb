"""dosguard and its baselines in a running lab, for the demo, the tests and the benchmarks."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from bulkhead_lab import CHECKOUT, build, campus, flows, install, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.settings import Settings
from bulkhead_lab.waiting import wait_until

APP, API = "org.bulkhead.dosguard", "/onos/dosguard"
COMPONENT = f"/onos/v1/configuration/{APP}.DosguardManager"
BASELINES = "org.bulkhead.baselines"
configured = Settings(COMPONENT, f"{API}/status").configured


def port_of(host: str) -> str:
    plan = campus.HOSTS[host]
    return f"{campus.device_id(plan.switch)}/{plan.port}"


def mitigations(lab: Lab) -> list[dict[str, Any]]:
    return list(lab.rest.get(f"{API}/mitigations").expect(HTTPStatus.OK).json["mitigations"])


def lift_all(lab: Lab) -> None:
    for mitigation in mitigations(lab):
        lifted = lab.rest.delete(f"{API}/mitigations/{mitigation['id']}")
        lifted.expect(HTTPStatus.NO_CONTENT, HTTPStatus.NOT_FOUND)


def drop_rules(lab: Lab, host: str) -> list[flows.Flow]:
    """What the host's switch itself says that it drops on the host's port."""
    plan = campus.HOSTS[host]
    rules = flows.dump(lab.node(plan.switch), in_port=plan.port)
    return [rule for rule in rules if rule.actions == "drop"]


@contextmanager
def without(lab: Lab, *apps: str) -> Iterator[None]:
    """Has these apps deactivated meanwhile."""
    before = readiness.active_apps(lab)
    try:
        for app in apps:
            lab.rest.delete(f"{install.APPLICATIONS}/{app}/active").expect(HTTPStatus.NO_CONTENT)
        wait_until(lambda: not any(_answers(lab, app) for app in apps), "the apps to stop", 60)
        yield
    finally:
        for app in sorted(set(before) - set(readiness.active_apps(lab))):
            lab.rest.post(f"{install.APPLICATIONS}/{app}/active").expect(HTTPStatus.OK)
        wait_until(lambda: all(_answers(lab, app) for app in apps), "the apps to start", 90)
        for app in before:
            install.await_routes(lab.rest, app)


@contextmanager
def baseline(lab: Lab, component: str) -> Iterator[None]:
    """Runs Forwarder or ThesisGuard of tools/baselines meanwhile."""
    archive = build.tool(CHECKOUT / "tools/baselines/target/bulkhead-baselines.oar")
    install.install(lab.rest, [install.App.read(archive)])
    name = f"{BASELINES}.{component}"

    def running() -> bool:
        lab.controller.cli(["scr:enable", name])
        return name in lab.rest.get("/onos/v1/packet/processors").text

    try:
        wait_until(running, f"{name} to start", 60)
        yield
    finally:
        lab.rest.delete(f"{install.APPLICATIONS}/{BASELINES}").expect(HTTPStatus.NO_CONTENT)
        wait_until(
            lambda: name not in lab.rest.get("/onos/v1/packet/processors").text, f"{name} to stop"
        )


def _answers(lab: Lab, app: str) -> bool:
    return lab.rest.poll(f"/onos/{app.rpartition('.')[2]}/status") is not None
