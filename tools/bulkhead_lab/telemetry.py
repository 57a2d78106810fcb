"""telemetry in a running lab, and the sensor on the switches' ports."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from bulkhead_lab import build, campus
from bulkhead_lab.agents import Agent
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

APP, API = "org.bulkhead.telemetry", "/onos/telemetry"
# The switches share a namespace, so one sensor sees the hosts' cables on all of them.
SENSOR = campus.SWITCHES[0]
START_SECONDS = 60


def sensor(lab: Lab) -> Agent:
    return Agent(lab, SENSOR, "telemetry", "sensor", f"http://{campus.CONTROLLER_ADDRESS}:8181")


def start_sensor(lab: Lab, *options: str) -> None:
    agent = sensor(lab)
    agent.stop()
    agent.register()
    rows(lab, "sensors")
    agent.start("--program", str(build.sensor()), "--interface", campus.cable("*"), *options)
    await_tasks(lab)


def await_tasks(lab: Lab, host: str = SENSOR) -> None:
    """Returns when the host's sensor runs exactly the tasks that there are for it."""
    wanted = {task["name"] for task in rows(lab, "tasks") if host in (task["sensors"] or [host])}

    def running() -> set[str]:
        return {name for name, task in task_states(lab, host).items() if task["interfaces"]}

    wait_until(lambda: running() == wanted, f"the sensor to run {sorted(wanted)}", START_SECONDS)


def task_states(lab: Lab, host: str = SENSOR) -> dict[str, Any]:
    return {
        task["name"]: task for each in rows(lab, "sensors", name=host) for task in each["tasks"]
    }


def rows(lab: Lab, route: str, **query: object) -> list[dict[str, Any]]:
    page = lab.rest.get(f"{API}/{route}?{urlencode(query)}").expect(HTTPStatus.OK).json
    return list(page[route.rpartition("/")[2]])


def status(lab: Lab) -> Any:
    return lab.rest.get(f"{API}/status").expect(HTTPStatus.OK).json


def now() -> str:
    """For `since`. A port does not name a flow, because the history has its earlier uses too."""
    # A NetFlow v9 header has whole seconds, so its flows can seem up to one older.
    return (datetime.now(UTC) - timedelta(seconds=1)).isoformat(timespec="milliseconds")


@contextmanager
def configured(lab: Lab, **settings: object) -> Iterator[None]:
    lab.rest.put(f"{API}/settings", settings).expect(HTTPStatus.OK)
    try:
        yield
    finally:
        lab.rest.put(f"{API}/settings", {}).expect(HTTPStatus.OK)
