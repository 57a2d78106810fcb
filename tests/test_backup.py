"""Backups of the running lab, and restores into it."""

import gzip
import json

import pytest

from bulkhead_lab import portal as lab_portal
from bulkhead_lab import readiness
from support import wait_until
from support.isolation import COMPONENT
from support.operations import API, backup, files_with, karaf, pack, records, restore

GRANTS = "bulkhead-isolation-grants"
ACCOUNTS = "/onos/isolation/portal/accounts"


def grants(isolation):
    return {grant["id"] for grant in isolation.list("grants")}


def test_a_restore_puts_all_back_and_evaluates_live_connections_again(lab, isolation):
    isolation.grant(lab.alice, "web")
    kept = grants(isolation)
    isolation.configure(devicesPerPort=99)
    policy, accounts = isolation.get("policy"), lab.rest.get(ACCOUNTS).json
    file = backup(lab)

    later = isolation.grant(lab.bob, "web")
    isolation.put_rule("later", lab.mallory.ip, "erp")
    lab.rest.post(ACCOUNTS, {"name": "later", "password": "long-enough-phrase"}).expect(201)
    lab.rest.post(COMPONENT, {"devicesPerPort": 5, "moveSeconds": 7}).expect(200)
    alices, bobs = lab.alice.download(lab.web), lab.bob.download(lab.web)
    answer = restore(lab, file).expect(200).json

    assert (answer["shelves"][GRANTS], answer["auditEventsAdded"]) == (len(kept), 0)
    assert grants(isolation) == kept
    assert (isolation.get("policy"), lab.rest.get(ACCOUNTS).json) == (policy, accounts)
    settings = {"devicesPerPort": 99, "moveSeconds": 300}.items()
    wait_until(lambda: settings <= isolation.get("status")["settings"].items(), "the settings")
    assert alices.is_flowing(within=30)
    assert not bobs.is_flowing()
    assert isolation.events("grant", later), "a restore must not erase the audit log"
    assert isolation.events("restore")[0]["actor"] == "onos"
    readiness.await_isolation(lab.running)


def test_what_was_taken_away_since_is_shown_and_comes_back_only_if_asked_for(
    lab, isolation, portal
):
    portal.add_account("leaver")
    visit = portal.visit(lab.bob)
    revoked = isolation.grant(lab.alice, "web")
    file = backup(lab)
    isolation.revoke(revoked)
    lab.rest.delete(f"{ACCOUNTS}/leaver").expect(200, 204)
    lab.rest.post("/onos/isolation/portal/users/bob/sign-out").expect(200)
    lab.rest.post("/onos/isolation/quarantines", {"address": lab.mallory.ip}).expect(201)

    def held():
        return {
            "grant": revoked in grants(isolation),
            "account": lab.rest.get(f"{ACCOUNTS}/leaver").status == 200,
            "no quarantine": not isolation.list("quarantines"),
        }

    shown = restore(lab, file, "?dryRun=true").expect(200).json
    assert {change["change"] for change in shown["since"]} >= {
        f"the grant of web to {lab.alice.ip} was revoked",
        "the account leaver was removed",
        "a session of bob has ended",
        f"{lab.mallory.ip} was quarantined",
    }
    assert restore(lab, file).expect(200).json["leftOut"] == shown["leftOut"]
    assert not any(held().values())
    lab_portal.await_portal(lab.running)
    assert visit.request("GET", "/api/state").status == 401

    restore(lab, file, "?bringBack=grants,accounts,quarantines").expect(200)
    assert all(held().values())
    readiness.await_isolation(lab.running)


def test_secrets_are_in_no_file_and_no_backup_and_need_the_key(lab):
    hooks = ("/onos/isolation/portal/webhook", "/onos/dosguard/webhook")
    for hook in hooks:
        lab.undo.callback(lab.rest.delete, hook)
        lab.rest.put(
            hook, {"url": "http://127.0.0.1:9/path-7f3a", "secret": "signing-7f3a"}
        ).expect(200)
    file = backup(lab)
    home = karaf(lab.running.controller)
    (key,) = (home / "etc/bulkhead-keys").iterdir()

    for secret in ("path-7f3a", "signing-7f3a", "PRIVATE KEY", key.read_text().strip()):
        assert secret.encode() not in gzip.decompress(file)
        assert not files_with(home / "data/db", secret)
    assert files_with(home / "data/db", "alice"), "the search must be able to find something"

    aside = key.rename(key.with_suffix(".aside"))
    try:
        assert key.name in restore(lab, file).expect(409).json["message"]
        assert len(restore(lab, file, "?dryRun=true").json["unreadableSecrets"]) == 3
    finally:
        aside.rename(key)
    assert restore(lab, file, "?dryRun=true").json["unreadableSecrets"] == []


@pytest.mark.slow
def test_content_that_an_app_refuses_is_undone(lab, isolation):
    newer = {
        "shelf": "bulkhead-isolation-observations",
        "key": "x",
        "value": '{"version": 99, "value": {}}',
    }
    file = pack([*records(backup(lab)), newer])
    grant = isolation.grant(lab.alice, "web")

    answer = restore(lab, file)

    assert answer.status == 409
    assert "isolation" in answer.json["message"]
    readiness.await_isolation(lab.running)
    assert grant in grants(isolation)
    assert lab.alice.reaches(lab.web, timeout=10)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file[: len(file) // 2], "damaged"),
        (lambda file: gzip.decompress(file).replace(b"alice", b"alize"), "checksum"),
        (lambda file: pack([records(file)[0] | {"format": 3}]), "has format 3"),
        (lambda file: pack([records(file)[0] | {"release": "99.0.0"}]), "upgrade first"),
        (lambda _: b"<html>", "not a backup"),
    ],
)
def test_a_newer_or_damaged_file_touches_nothing(lab, isolation, damage, cause):
    file = damage(backup(lab))
    grant = isolation.grant(lab.alice, "web")
    logged = len(lab.log())

    assert cause in restore(lab, file).expect(400).json["message"]
    assert grant in grants(isolation)
    assert "IsolationManager" not in lab.log()[logged:]


def test_the_shell_saves_a_private_file_and_checks_it(lab, isolation):
    path = "/run/lab/saved.jsonl.gz"
    lab.undo.callback(lab.portal.check, "rm", "-f", path)
    assert lab.cli("bulkhead:backup", path).returncode == 0
    grant = isolation.grant(lab.alice, "web")

    assert lab.portal.check("stat", "-c", "%a", path) == "600\n"
    assert lab.cli("bulkhead:backup", path).returncode != 0
    answer = json.loads(lab.cli("bulkhead:restore", "--json", "--dry-run", path).stdout)
    assert (answer["applied"], answer["shelves"][GRANTS]) == (False, len(grants(isolation)) - 1)
    assert grant in grants(isolation)


def test_only_an_admin_may_save_or_restore(lab, shell_viewer):
    viewer = lab.rest.as_user("guest", "guest")

    assert viewer.get(f"{API}/backup").status == 403
    assert viewer.post(f"{API}/restore", backup(lab)).status == 403
    for command in ("bulkhead:backup", "bulkhead:restore"):
        result = lab.cli(command, "/run/lab/refused", **shell_viewer)
        assert "needs the admin role" in result.stdout + result.stderr
