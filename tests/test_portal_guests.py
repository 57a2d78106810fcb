"""Guests, second factors, and the notice of a quarantine."""

import base64
import hmac
import time

import pytest
from playwright.sync_api import expect

from bulkhead_lab.portal import ADMIN, Visit
from support import on_both_pipelines, wait_until
from support.isolation import API
from support.pages import PHONE, fill, fits, item, press
from support.portal import PASSWORD

pytestmark = pytest.mark.slow


@pytest.fixture
def guests(lab, portal):
    """Guests have `web` from sign-in, and everyone else `media`."""
    portal.edit_service("web", standingGroups=["guests"])
    portal.edit_service("media", standingGroups=["*"])

    def listed():
        return lab.rest.get(f"{ADMIN}/guests").expect(200).json["guests"]

    lab.undo.callback(
        lambda: [lab.rest.delete(f"{ADMIN}/guests/{each['id']}") for each in listed()]
    )
    return listed


def code_of(secret, periods_ahead=0):
    period = int(time.time()) // 30 + periods_ahead
    digest = hmac.digest(base64.b32decode(secret), period.to_bytes(8), "sha1")
    start = digest[-1] & 15
    return f"{(int.from_bytes(digest[start : start + 4]) & 0x7FFFFFFF) % 1_000_000:06}"


def test_a_voucher_from_the_console_lets_a_guest_in(lab, portal, guests, console, open_portal):
    console.open("people?view=guests")
    console.press("New vouchers")
    console.press("Make", console.dialog)
    code = console.page.locator("dialog code").inner_text()
    console.press("Close", console.dialog)
    page = open_portal("mallory", sign_in=False, **PHONE)

    page.get_by_role("link", name="Use a voucher").click()
    fill(page, {"Your name": "<b>A visitor</b>", "Voucher": f" {code.upper()} "})
    assert fits(page)
    press(page, "Sign in")

    expect(page.get_by_text("You are a guest here until")).to_be_visible()
    (guest,) = guests()
    assert [grant["service"] for grant in portal.grants(guest["user"])] == ["web"]
    download = lab.mallory.download(lab.web)

    console.press("End", console.rows("<b>A visitor</b>"))
    console.confirm("End")
    wait_until(lambda: not download.is_flowing(), "the download to stop")
    Visit(lab.mallory.node).post("sign-in-voucher", code=code, name="again").expect(401)


def test_a_voucher_keeps_to_its_devices_and_its_time(lab, portal, guests):
    portal.tune(sponsorGroup="staff")
    code = lab.cli("isolation:voucher-add", "--seconds", "6", "--devices", "1").stdout.strip()
    Visit(lab.mallory.node).post("sign-in-voucher", code=code, name="one").expect(200)
    download = lab.mallory.download(lab.web)

    Visit(lab.bob.node).post("sign-in-voucher", code=code, name="two").expect(403)

    wait_until(lambda: not download.is_flowing(), "the visit to end")
    wait_until(lambda: not guests(), "the voucher to lapse")
    Visit(lab.mallory.node).post("sign-in-device").expect(401)
    Visit(lab.mallory.node).post("sign-in-guest", name="one", sponsor="alice").expect(200)


def test_a_sponsor_lets_a_guest_in(lab, portal, guests, open_portal):
    portal.tune(sponsorGroup="staff")
    page, sponsor = open_portal("mallory", sign_in=False, **PHONE), open_portal("alice")

    page.get_by_role("link", name="Ask a sponsor").click()
    fill(page, {"Your name": "A visitor", "Your sponsor's user name": "Alice"})
    press(page, "Send request")
    expect(page.get_by_role("heading", name="Waiting for your sponsor")).to_be_visible()
    (guest,) = guests()
    assert portal.grants(guest["user"]) == []
    portal.visit(lab.bob).post("decide-guest", guest=guest["id"], approve=True, seconds=60).expect(
        404
    )

    sponsor.get_by_role("link", name="Approvals").click()
    press(item(sponsor, "A visitor asks to be your guest"), "Approve")
    press(sponsor.get_by_role("dialog"), "Let in")

    expect(item(page, "web").get_by_text("On", exact=True)).to_be_visible()
    assert fits(page)
    assert lab.mallory.reaches(lab.web)
    assert portal.audit("guest-approved")[0]["actor"] == "alice"


def test_an_authenticator_app_is_a_second_factor(lab, portal, open_portal):
    portal.add_account("clerk", "staff")
    portal.edit_service("web", secondFactor=True)
    page = open_portal("alice", "clerk", PASSWORD, **PHONE)
    other = portal.visit(lab.bob, "clerk")

    press(item(page, "web"), "Switch on web")
    secret = page.locator("dialog code").inner_text().replace(" ", "")
    code = code_of(secret)
    fill(page.get_by_role("dialog"), {"Password": PASSWORD, "Code": code})
    assert fits(page)
    press(page.get_by_role("dialog"), "Confirm")
    press(page.get_by_role("dialog", name="Switch on web"), "Switch on")
    expect(item(page, "web").get_by_role("timer")).to_be_visible()
    assert lab.alice.reaches(lab.web)

    assert "second factor" in other.post("enable", service="web", seconds=60).expect(403).text
    other.post("second-factor").expect(409)
    other.post("confirm", password=PASSWORD, code=code).expect(403)
    other.post("confirm", password=PASSWORD, code=code_of(secret, 1)).expect(200)
    other.post("enable", service="web", seconds=60).expect(200)

    assert lab.cli("isolation:second-factor-reset", "clerk").returncode == 0
    assert portal.grants("clerk") == []
    portal.visit(lab.bob, "clerk").post("second-factor").expect(200)


@on_both_pipelines
def test_a_quarantined_user_is_told_so(lab, isolation, portal, open_portal):
    isolation.edit_policy(quarantine={"contact": "the help desk on 4357"})
    page = open_portal("alice")
    press(item(page, "web"), "Switch on web")
    expect(item(page, "web").get_by_role("timer")).to_be_visible()

    lab.rest.post(f"{API}/quarantines", {"address": lab.alice.ip, "reason": "private"}).expect(201)

    expect(page.get_by_role("heading", name="This device is in quarantine")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Ask the help desk on 4357")
    assert [held["address"] for held in isolation.list("quarantines", q="alice")] == [lab.alice.ip]
    lab.alice.forget_neighbours()
    lab.portal.forget_neighbours()
    assert "private" not in Visit(lab.alice.node).sign_in("alice").expect(423).text
    assert not lab.alice.reaches(lab.web, timeout=1)
    assert lab.alice.fetch(f"http://{lab.portal.ip}/", timeout=1) is None
    assert isolation.get("verify")["violations"] == []

    lab.rest.delete(f"{API}/quarantines/{lab.alice.mac}").expect(204)
    expect(item(page, "web").get_by_role("timer")).to_be_visible()
