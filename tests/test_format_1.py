"""State and a backup that format version 1 wrote open whole."""

import json
import os
import shutil
from pathlib import Path

import pytest

from bulkhead_lab import install, readiness
from bulkhead_lab.launcher import launch
from bulkhead_lab.portal import Visit, await_portal
from support import Testbed
from support.operations import backup, karaf, restore
from support.southbound import other_southbound

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parent / "stored/format-1"
REPLIES = json.loads((SAMPLE / "replies.json").read_text())
# These describe the running controller. A mitigation, unlike its incident, ends with the app.
NOT_STORED = {
    "fwoffload/agents": {"lastSeen", "from"},
    "qosprobe/agents": {"lastSeen", "from"},
    "dosguard/incidents": {"active", "expires", "ended", "endedBy", "packets", "installed"},
}


@pytest.fixture(scope="module")
def own_lab():
    """A lab of their own, since the sample replaces its accounts and its agents' tokens."""
    with launch(f"format-{os.getpid()}", ports="free", providers=other_southbound()) as running:
        yield Testbed(running), backup(running)


def differences(then, now, path):
    """What a reply has lost or changed. A later release may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name in then.keys() - NOT_STORED.get(path.partition(" ")[0], set()):
            yield from differences(then[name], now.get(name, "missing"), f"{path} {name}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for old, new in zip(by_id(then), by_id(now), strict=True):
            yield from differences(old, new, path)
    elif then != now:
        yield f"{path}: {then!r} is now {now!r}"


def by_id(rows):
    return sorted(rows, key=lambda row: row.get("id", "") if isinstance(row, dict) else "")


def lost(lab):
    for app in install.built_apps():
        install.await_routes(lab.rest, app.name)
    return [
        difference
        for route, then in REPLIES.items()
        for difference in differences(then, lab.rest.get(f"/onos/{route}").json, route)
    ]


def assert_whole(lab):
    assert not (missing := lost(lab)), "\n".join(missing)
    assert lab.alice.reaches(lab.web, timeout=10)
    assert lab.printer.reaches(lab.web, timeout=10)
    assert not lab.bob.reaches(lab.web)
    await_portal(lab.running)
    Visit(lab.alice.node).sign_in("zoe", "zoë-in-the-lab").expect(200)
    events = lab.rest.get("/onos/isolation/audit?stream=changes&limit=1000").json["events"]
    stored = {event["type"] for event in events if event["time"].startswith("2086")}
    assert {"grant", "quarantine", "policy"} <= stored


def test_a_backup_is_restored_whole(own_lab):
    lab, _ = own_lab
    assert lost(lab), "the lab must not have the sample's content yet"

    restore(lab, (SAMPLE / "backup.jsonl").read_bytes(), "?bringBack=all").expect(200)

    assert_whole(lab)
    assert lab.rest.get("/onos/isolation/status").json["settings"]["devicesPerPort"] == 77


def test_stored_state_opens_whole(own_lab):
    lab, fresh = own_lab
    restore(lab, fresh, "?bringBack=all").expect(200)
    assert lost(lab), "the lab must not have the sample's content yet"
    data = karaf(lab.running.controller) / "data"
    lab.running.controller.stop(kill=True)
    for store in (data / "db/partitions/bulkhead").iterdir():
        store.write_text("")
    shutil.copytree(SAMPLE / "state", data / "db/partitions/bulkhead", dirs_exist_ok=True)
    shutil.rmtree(data / "log/bulkhead-audit")
    shutil.copytree(SAMPLE / "audit", data / "log/bulkhead-audit")

    lab.running.controller.start()
    readiness.await_controller(lab.running)
    lab.await_topology()

    assert_whole(lab)
