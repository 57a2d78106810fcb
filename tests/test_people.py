"""Access by person: standing services, the help desk's tasks, and the auditors' report."""

import csv
import io
import json
from datetime import datetime, timezone
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bulkhead_lab.portal import ADMIN
from support import on_both_pipelines, wait_until
from support.isolation import API


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_a_standing_service_is_on_from_sign_in_until_its_user_leaves_the_group(lab, portal):
    portal.add_account("regular", "office")
    portal.edit_service("web", standingGroups="office")
    assert not lab.alice.reaches(lab.web, timeout=0.5)

    portal.visit(lab.alice, "regular")

    download = lab.alice.download(lab.web)
    lab.rest.put(f"{ADMIN}/accounts/regular", {"groups": []}).expect(200)
    wait_until(lambda: not download.is_flowing(0.3), "the download to stop")


def test_a_one_time_password_opens_nothing_and_cannot_be_kept(lab, portal):
    portal.add_account("forgetful", "staff")
    earlier = portal.visit(lab.bob, "forgetful")
    password = lab.rest.post(f"{ADMIN}/accounts/forgetful/reset-password").json["password"]
    earlier.request("GET", "/api/state").expect(401)

    visit = portal.visit(lab.bob, "forgetful", password)

    assert visit.state()["services"] == []
    visit.post("enable", service="web", seconds=60).expect(403)
    visit.post("password", current=password, password=password).expect(400)
    visit.post("password", current=password, password="one of my own").expect(200)
    visit.post("enable", service="web", seconds=60).expect(200)
    assert password not in lab.log() + lab.rest.get(f"{API}/audit?q=forgetful").text


def test_searches_and_a_trace_take_a_users_name(lab, isolation, portal):
    portal.add_account("wanted", "staff")
    portal.visit(lab.bob, "wanted").post("enable", service="web", seconds=60).expect(200)
    lab.bob.download(lab.web)

    wait_until(lambda: isolation.list("connections", q="web wanted"), "the connection")
    trace = isolation.get("trace", source="Wanted", destination=lab.web.ip, port=80)
    assert (trace["source"], trace["verdict"]) == (lab.bob.ip, "allow")
    today = datetime.now(timezone.utc).date()
    query = {"q": "made wanted grant", "service": "web", "until": today}
    assert isolation.list("audit", **query)
    assert not isolation.list("audit", **query | {"q": '"made wanted grant"'})
    assert not isolation.list("audit", **query | {"service": "erp"})
    portal.visit(lab.alice, "wanted")
    refusal = lab.rest.get(f"{API}/trace?source=wanted&destination={lab.web.ip}&port=80")
    assert "has several devices" in refusal.expect(400).text


@on_both_pipelines
def test_the_report_says_who_held_used_and_approved_a_service(lab, isolation, portal):
    since = datetime.now(timezone.utc).date()
    portal.edit_service("web", approvers=["board", "managers"])
    alice = portal.visit(lab.alice)
    alice.post("request", service="web", seconds=600, reason="=Year's end").expect(200)
    asked = alice.service("web")["request"]["id"]
    portal.visit(lab.bob).post("decide", request=asked, approve=True, comment="Fine").expect(200)
    approved = alice.service("web")["grant"]["id"]
    options = ("--json", "--reason", "Ticket 4711")
    given = json.loads(lab.cli("isolation:grant", *options, lab.bob.ip, "web").stdout)
    assert (given["grantedTo"], given["skipsApproval"]) == ("bob", True)

    assert lab.alice.reaches(lab.web, timeout=5)
    wait_until(lambda: isolation.list("audit", type="use", q=approved), "the use")
    isolation.revoke(approved)

    text = lab.rest.get(f"{API}/access-report.csv?since={since}&service=web").expect(200).text
    rows = {row["grant"]: row for row in rows_of(text)}
    facts = ("user", "approvedBy", "approvalSkipped", "reason", "daysUsed", "ending", "endedBy")
    assert [[rows[grant][fact] for fact in facts] for grant in (approved, given["id"])] == [
        ["alice", "bob", "false", "'=Year's end", "1", "revocation", "onos"],
        ["bob", "", "true", "Ticket 4711", "0", "", ""],
    ]
    printed = lab.cli("isolation:access-report", "--service", "web", "--user", "bob").stdout
    assert given["id"] in {row["grant"] for row in rows_of(printed)}


@pytest.mark.slow
def test_the_only_managers_request_reaches_the_console(lab, isolation, portal, console):
    bob = portal.visit(lab.bob)
    bob.post("request", service="erp", seconds=600, reason="Payroll").expect(200)
    assert bob.service("erp")["request"]["needsOperator"]
    assert isolation.await_event("no-approver", "bob's request for erp")
    console.open("people?view=requests&state=pending")
    expect(console.page.locator("#warnings")).to_contain_text("bob asks for erp")

    console.press("Approve", console.rows("Payroll"))
    console.confirm("Approve")

    assert lab.bob.reaches(lab.erp, timeout=5)
    console.open("access-report?service=erp&user=bob")
    expect(console.rows("Payroll").last).to_contain_text("as approver")
    console.open("people?view=sessions")
    console.press("Sign out", console.rows("bob"))
    console.confirm("Sign out")
    assert portal.grants("bob") == []


@pytest.mark.slow
def test_the_help_desk_imports_300_accounts_and_resets_a_password(lab, portal, console):
    names = [f"user{n:03}" for n in range(300)]
    for name in names:
        lab.undo.callback(lab.rest.delete, f"{ADMIN}/accounts/{name}")
    sheet = "".join(["username;groups\r\n", *(f"{name};staff\r\n" for name in names)]).encode()
    console.open("people?q=user007")

    console.press("Import CSV")
    file = {"name": "staff.csv", "mimeType": "text/csv", "buffer": sheet}
    console.dialog.get_by_label("File").set_input_files(file)
    console.press("Check")
    expect(console.dialog).to_contain_text("300 new, 0 updated")
    console.press("Import")
    with console.page.expect_download() as download:
        console.press("Download CSV")
    console.confirm("Close")

    issued = rows_of(Path(download.value.path()).read_text())
    assert [row["name"] for row in issued] == names
    assert len({row["password"] for row in issued}) == len(names)
    first = portal.visit(lab.alice, "user007", issued[7]["password"])
    console.press("Reset password", console.rows("user007"))
    console.press("Reset")
    second = portal.visit(lab.alice, "user007", console.dialog.locator("code").inner_text())
    first.request("GET", "/api/state").expect(401)
    assert second.state()["user"]["mustChangePassword"]


@pytest.mark.slow
def test_the_console_warns_before_a_server_is_cut_off_or_an_approval_skipped(lab, console):
    console.page.set_viewport_size({"width": 1366, "height": 660})  # A 768-pixel screen's window
    console.open(f"devices?q={lab.erp.mac}")
    expect(console.page.get_by_role("link", name="Doctor")).to_be_in_viewport(ratio=1)

    console.press("Quarantine", console.rows("serves erp"))
    expect(console.dialog).to_contain_text("Everybody loses erp.")
    console.confirm("Cancel")
    console.press("Grant", console.rows("serves erp"))
    console.dialog.get_by_label("Service").select_option("erp")
    expect(console.dialog).to_contain_text("This skips an approval.")
