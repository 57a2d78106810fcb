"""Operators' roles and API tokens, in REST, the shell and the console."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from bulkhead_lab.portal import ADMIN
from support import wait_until
from support.console import Console
from support.isolation import API
from support.operations import backup, restore

TOKENS = "/onos/bulkhead/api/tokens"
APIS = [
    "isolation",
    "isolation/portal",
    "isolation/dot1x",
    "dosguard",
    "fwoffload",
    "qosprobe",
    "telemetry",
    "botdetect",
    "sizing",
    "bulkhead/api",
]
HELP_DESK = {
    "isolation POST /grants",
    "isolation PATCH /grants/{id}",
    "isolation DELETE /grants/{id}",
    "isolation DELETE /bindings/{id}",
    "isolation POST /quarantines",
    "isolation DELETE /quarantines/{device}",
    "isolation/portal POST /accounts/{name}/reset-password",
    "isolation/portal POST /users/{name}/sign-out",
    "isolation/portal DELETE /users/{name}/second-factor",
    "isolation/portal DELETE /throttles",
    "isolation/portal POST /guests",
    "isolation/portal DELETE /guests/{id}",
    "isolation/dot1x POST /sessions/{id}/reauthenticate",
    "isolation/dot1x DELETE /sessions/{id}",
}
APPROVER = {f"isolation/portal POST /requests/{{id}}/{verb}" for verb in ("approve", "decline")}


def token(lab, name, role, **more):
    lab.undo.callback(lab.rest.delete, f"{TOKENS}/{name}")
    made = lab.rest.post(TOKENS, {"name": name, "role": role, **more}).expect(201)
    return {"Authorization": f"Bearer {made.json['token']}"}


def changes(lab):
    """Every route of an operator's that is no GET, from the OpenAPI documents."""
    for api in APIS:
        paths = (
            lab.rest.get(f"/onos/v1/docs/apis/onos/{api}/swagger.json").expect(200).json["paths"]
        )
        for path, methods in paths.items():
            if not path.startswith("/agent/"):
                yield from ((api, method.upper(), path) for method in methods if method != "get")


@pytest.fixture
def accounts(lab):
    """An ONOS account for each role, with the role as its name and its password."""
    (users,) = lab.portal.check("sh", "-c", "ls /run/lab/*/*/etc/users.properties").split()
    for role in ("helpdesk", "approver"):
        lab.portal.check("sh", "-c", f"printf '\\n{role} = {role},{role},viewer,ssh\\n' >> {users}")
        lab.undo.callback(lab.portal.check, "sed", "-i", f"/^{role} /d", users)


@pytest.mark.parametrize(
    ("role", "allowed"), [("viewer", set()), ("helpdesk", HELP_DESK), ("approver", APPROVER)]
)
def test_a_role_opens_exactly_its_routes(lab, role, allowed):
    bearer = token(lab, role, role)
    opened = set()

    for api, method, path in changes(lab):
        url = f"/onos/{api}{path.replace('{', 'no-such-').replace('}', '')}"
        assert lab.rest.as_user(None).request(method, url, b"[").status == 401, url
        if lab.rest.request(method, url, b"[", bearer).status != 403:
            opened.add(f"{api} {method} {path}")

    assert opened == allowed
    lab.rest.get(f"{API}/grants", bearer).expect(200)
    lab.rest.get("/onos/bulkhead/api/backup", bearer).expect(403)


def test_nothing_answers_without_a_login(lab):
    for api in APIS:
        for method, path in (("GET", "status"), ("GET", "application.wadl"), ("OPTIONS", "status")):
            reply = lab.rest.as_user("onos", "wrong").request(method, f"/onos/{api}/{path}")
            assert reply.expect(401).headers["WWW-Authenticate"].lower().startswith("basic")


def test_a_token_names_its_maker_and_keeps_to_its_scope_and_time(lab, isolation):
    bearer = token(lab, "desk", "admin", apis=["isolation", "bulkhead/api"])
    brief = token(lab, "brief", "viewer", seconds=1)

    lab.rest.post(
        f"{API}/grants", {"address": lab.alice.ip, "service": "web", "seconds": 60}, bearer
    ).expect(201)

    event = isolation.await_event("grant")
    assert (event["actor"], event["from"]) == ("onos", "127.0.0.1 with the token desk")
    lab.rest.get(f"{ADMIN}/accounts", bearer).expect(403)
    lab.rest.post(TOKENS, {"name": "child", "role": "admin"}, bearer).expect(403)
    lab.rest.get(f"{API}/grants", {"Authorization": bearer["Authorization"][:-1]}).expect(401)
    wait_until(lambda: lab.rest.get(f"{API}/grants", brief).status == 401, "the token to expire")
    isolation.await_event("token-refused", "brief expired")
    assert bearer["Authorization"][-20:] not in lab.rest.get(TOKENS).text + lab.log()


@pytest.mark.slow
def test_a_restore_does_not_bring_a_revoked_token_back(lab):
    kept, revoked = token(lab, "kept", "viewer"), token(lab, "revoked", "viewer")
    file = backup(lab)
    assert lab.cli("bulkhead:token-revoke", "revoked").returncode == 0

    restore(lab, file).expect(200)

    lab.rest.get(f"{API}/grants", kept).expect(200)
    lab.rest.get(f"{API}/grants", revoked).expect(401)


@pytest.mark.slow
def test_the_shell_has_the_same_roles(lab, isolation, portal, accounts):
    def run(role, *words):
        return lab.cli(*words, user=role, password=role)

    portal.add_account("clerk", "staff")
    visit = portal.visit(lab.alice)
    visit.post("request", service="erp", seconds=60, reason="month end").expect(200)
    request = visit.service("erp")["request"]["id"]

    assert "approver role" in run("helpdesk", "isolation:request-approve", request).stdout
    assert run("approver", "isolation:request-approve", request).returncode == 0
    assert "helpdesk role" in run("approver", "isolation:grant", lab.bob.ip, "web", "60").stdout
    assert run("helpdesk", "isolation:grant", lab.bob.ip, "web", "60").returncode == 0
    assert run("helpdesk", "isolation:account-set", "--reset-password", "clerk").returncode == 0
    assert (
        "admin role"
        in run(
            "helpdesk", "isolation:account-set", "--reset-password", "-g", "managers", "clerk"
        ).stdout
    )
    assert "admin role" in run("helpdesk", "bulkhead:token-add", "mine", "admin").stdout
    assert {event["actor"] for event in isolation.events("grant")} == {"approver", "helpdesk"}

    lab.undo.callback(lab.rest.delete, f"{TOKENS}/shell")
    made = json.loads(
        lab.cli("bulkhead:token-add", "--json", "--api", "dosguard", "shell", "viewer").stdout
    )
    lab.rest.get("/onos/dosguard/status", {"Authorization": f"Bearer {made['token']}"}).expect(200)


@pytest.mark.slow
def test_the_console_offers_what_the_role_may_do(lab, browser, console, accounts):
    with closing(Console(browser, lab.rest.url, ("helpdesk", "helpdesk"))) as desk:
        desk.open("people")
        expect(desk.rows("alice").get_by_role("button")).to_have_text(["Reset password"])
        desk.open("policy")
        expect(desk.rows("web").get_by_role("button")).to_have_count(0)

    lab.undo.callback(lab.rest.delete, f"{TOKENS}/scraper")
    console.open("tokens")
    console.press("New token")
    console.fill({"Name": "scraper"}, console.dialog)
    console.press("Make", console.dialog)
    shown = console.page.locator("dialog code").inner_text()
    lab.rest.get("/onos/bulkhead/api/metrics", {"Authorization": f"Bearer {shown}"}).expect(200)
