"""What holds across a crash of the controller. Restarting is slow, so the tests share one."""

import os
import time
from types import SimpleNamespace

import pytest

from bulkhead_lab.launcher import launch
from support import Testbed, wait_until
from support.isolation import API, COMPONENT, Isolation
from support.operations import backup, die_while_restoring, filler, pack, records
from support.southbound import other_southbound

SERVICES = 12_000

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab():
    """A lab of their own, since they fill its storage."""
    with launch(f"restart-{os.getpid()}", ports="free", providers=other_southbound()) as running:
        yield Testbed(running)


def provoke_snapshot(lab, isolation):
    """ONOS's storage loses what follows a snapshot, and takes one when a log segment is full."""
    folder = "/run/lab/*/apache-karaf-*/data/db/partitions/data/partitions/1"
    policy = isolation.get("policy")
    padded = [service | {"description": "x" * 1000} for service in policy["services"]]
    for _ in range(3):
        isolation.edit_policy(services=padded)
    isolation.edit_policy(**policy)

    def is_compacted():
        return "-1.log" not in lab.portal.check("sh", "-c", f"ls {folder}")

    wait_until(is_compacted, "a snapshot to replace the first segment", 180, interval=1)


@pytest.fixture(scope="module")
def crash(lab):
    isolation = Isolation(lab)
    many = [
        {"name": f"s{n}", "addresses": f"10.0.{100 + n // 250}.{n % 250}", "protocols": "udp"}
        | {"ports": 1 + n, "attachment": "of:0000000000000004/9"}
        for n in range(SERVICES)
    ]
    isolation.edit_policy(services=isolation.get("policy")["services"] + many)
    revoked = isolation.grant(lab.phone, "web")
    provoke_snapshot(lab, isolation)
    lab.rest.post(COMPONENT, {"devicesPerPort": 77}).expect(200)
    isolation.grant(lab.alice, "web")
    lab.rest.post(f"{API}/quarantines", {"address": lab.mallory.ip}).expect(201)
    lasting = lab.alice.download(lab.web)
    before = {route: isolation.get(route) for route in ("policy", "bindings", "quarantines")}
    short = isolation.grant(lab.bob, "web", seconds=3)
    expiring, expiry = lab.bob.download(lab.web), time.monotonic() + 3
    isolation.revoke(revoked)

    lab.restart(kill=True)

    wait_until(lambda: time.monotonic() > expiry, "the short grant's end")
    return SimpleNamespace(
        isolation=isolation,
        before=before,
        after={route: isolation.get(route) for route in before},
        short=short,
        lasting_flows=lasting.is_flowing(90),
        expiring_flows=expiring.is_flowing(),
    )


@pytest.mark.parametrize("route", ["policy", "bindings", "quarantines"])
def test_stored_state_comes_back_whole(crash, route):
    def entries(document):
        return document if route == "policy" else sorted(map(str, document[route]))

    assert entries(crash.after[route]) == entries(crash.before[route])


def test_a_grant_holds_and_its_download_goes_on(lab, crash):
    assert crash.lasting_flows
    assert lab.alice.reaches(lab.web, timeout=10)


def test_neither_an_expired_nor_a_revoked_grant_comes_back(lab, crash):
    assert not crash.expiring_flows
    assert [grant["address"] for grant in crash.isolation.list("grants")] == [lab.alice.ip]
    assert not lab.bob.reaches(lab.web)
    assert not lab.phone.reaches(lab.web)


def test_the_audit_log_is_kept_and_blames_no_one_for_the_restart(lab, crash):
    changes = crash.isolation.list("audit", q=crash.short, stream="changes")
    assert {"grant", "expiry"} == {event["type"] for event in changes}
    assert crash.isolation.events("spoofing") == []


def test_onos_keeps_its_own_settings_and_still_takes_new_ones(lab, crash):
    assert crash.isolation.get("status")["settings"]["devicesPerPort"] == 77
    assert "ONOS's storage lacks" not in lab.log()
    crash.isolation.configure(devicesPerPort=78)


def test_a_restore_that_a_crash_cuts_short_is_finished(lab, crash):
    wanted = filler(5_000)
    setting = {"component": COMPONENT.rpartition("/")[2], "settings": {"devicesPerPort": "79"}}
    file = pack([*records(backup(lab)), *wanted, setting])
    journal = "data/db/partitions/bulkhead/org.bulkhead.restore.jsonl"

    die_while_restoring(lab.running, file, journal, lambda: lab.running.controller.stop(kill=True))
    lab.restart()

    found = [r for r in records(backup(lab)) if "filler" in r.get("shelf", "") and "key" in r]
    assert sorted(map(str, found)) == sorted(map(str, wanted))
    wait_until(lambda: crash.isolation.events("restore"), "the restore's event", 90)
    settings = {"devicesPerPort": 79}.items()
    wait_until(lambda: settings <= crash.isolation.get("status")["settings"].items(), "its setting")
