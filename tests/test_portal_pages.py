"""The portal's pages in Chromium, each through the port forward from one user's device."""

import re

import pytest
from playwright.sync_api import expect

from bulkhead_lab.portal import ADMIN, PASSWORDS
from support import comes_true, wait_until
from support.pages import item, press
from support.portal import PASSWORD

MARKUP = '<img src=x onerror="document.title=1"> & <b>bold</b>'


def test_alice_switches_web_on_extends_it_and_switches_it_off(lab, open_portal):
    page = open_portal("alice")
    web = item(page, "web")
    expect(page.get_by_role("heading", level=2)).to_have_text(["web", "media", "files", "erp"])
    assert not lab.alice.reaches(lab.web)

    web.get_by_label("Time for web").select_option(label="15 minutes")
    press(web, "Switch on web")
    expect(web.get_by_role("timer")).to_have_text(re.compile(r"^1[45]:\d\d$"))
    assert lab.alice.reaches(lab.web, timeout=10)
    assert not lab.bob.reaches(lab.web)
    expect(web.get_by_role("timer")).not_to_have_text(web.get_by_role("timer").inner_text())

    press(web, "Extend web")
    page.get_by_role("dialog").get_by_role("combobox").select_option(label="2 hours")
    press(page.get_by_role("dialog"), "Extend")
    expect(web.get_by_role("timer")).to_have_text(re.compile(r"^2:1\d:\d\d$"))

    press(web, "Switch off web")
    expect(web.get_by_text("Off", exact=True)).to_be_visible()
    assert not lab.alice.reaches(lab.web)


def test_bob_declines_and_then_approves_a_request_for_erp(lab, open_portal):
    alice, bob = open_portal("alice"), open_portal("bob")
    erp, request = item(alice, "erp"), item(bob, "alice asks for erp")
    expect(alice.get_by_role("link", name="Approvals")).to_have_count(0)
    bob.get_by_role("link", name="Approvals").click()
    expect(bob.get_by_text("Nothing is waiting for you")).to_be_visible()

    def ask(reason):
        press(erp, "Request erp")
        alice.get_by_label("Reason").fill(reason)
        press(alice, "Send request")
        expect(erp.get_by_text("Waiting", exact=True)).to_be_visible()
        expect(request.get_by_role("blockquote")).to_have_text(reason)

    ask(MARKUP)
    press(request, "Decline")
    bob.get_by_label("Comment").fill(MARKUP)
    press(bob.get_by_role("dialog"), "Decline")
    expect(erp).to_contain_text(f"Declined by bob: “{MARKUP}”")
    assert not lab.alice.reaches(lab.erp)

    ask("The month's invoices")
    press(request, "Approve")
    expect(erp.get_by_role("timer")).to_be_visible()
    assert lab.alice.reaches(lab.erp, timeout=10)
    assert not lab.bob.reaches(lab.erp)


@pytest.mark.slow
def test_a_lost_device_is_seen_with_its_connections_and_signed_out(lab, portal, open_portal):
    lost = open_portal("mallory", "alice")
    press(lost, "Switch on web")
    expect(lost.get_by_role("timer")).to_be_visible()
    download = lab.mallory.download(lab.web)

    page = open_portal("alice")
    page.get_by_role("link", name="My devices").click()
    device = page.get_by_role("listitem").filter(has_text=lab.mallory.mac)
    expect(device.get_by_role("row").filter(has_text=str(download.client_port))).to_be_visible()
    device.get_by_role("button", name="Sign out").click()
    press(page.get_by_role("dialog"), "Sign out")

    expect(device).to_have_count(0)
    assert comes_true(lambda: not download.is_flowing(), 10)
    expect(lost.get_by_text("Your session has ended")).to_be_visible()
    assert portal.grants("alice") == []


def test_a_blocked_attempt_offers_only_a_service_that_the_user_may_use(lab, portal, open_portal):
    portal.edit_service("erp", groups=["managers"])
    assert not lab.alice.reaches(lab.web)
    assert not lab.alice.reaches(lab.erp)
    page = open_portal("alice")
    page.get_by_role("link", name="Blocked").click()

    forbidden = page.get_by_role("listitem").filter(has_text=lab.erp.ip).first
    expect(forbidden).to_contain_text("Not a service that you may use")
    expect(forbidden.get_by_role("button")).to_have_count(0)

    attempt = item(page, f"tcp {lab.web.ip}:80")
    press(attempt, "Switch on web")
    press(page.get_by_role("dialog"), "Switch on")
    expect(attempt).to_contain_text("Now on")
    assert lab.alice.reaches(lab.web, timeout=10)


def test_the_keyboard_is_enough_and_keeps_its_place(portal, open_portal):
    page = open_portal("alice", sign_in=False)
    expect(page.get_by_label("User name")).to_be_focused()
    page.keyboard.type("Alice")
    page.keyboard.press("Tab")
    page.keyboard.type("not her password\n")
    expect(page.get_by_role("alert")).to_have_text("The user name or the password is wrong.")
    page.keyboard.press("Control+a")
    page.keyboard.type(PASSWORDS["alice"] + "\n")

    expect(page.get_by_role("heading", name="Services")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    timer = page.get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())
    expect(page.get_by_role("button", name="Extend web")).to_be_focused()
    assert [grant["service"] for grant in portal.grants("alice")] == ["web"]


def test_every_page_fits_a_phone_and_shows_markup_as_text(portal, open_portal):
    portal.add_account("narrow", "staff", "managers", displayName=MARKUP)
    portal.edit_service("web", description=MARKUP + "w" * 200)
    phone = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark"}
    page = open_portal("bob", "narrow", PASSWORD, **phone)
    expect(item(page, "web")).to_contain_text(MARKUP)

    for title in ("Services", "My devices", "Blocked", "Approvals", "Account"):
        page.get_by_role("link", name=title).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 340, title
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    background = page.evaluate("() => getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 64


def test_many_services_can_be_searched(portal, open_portal):
    more = [
        {"name": f"lab-{n}", "addresses": [f"10.0.9.{n}"], "protocols": ["icmp"], "groups": ["*"]}
        for n in range(1, 71)
    ]
    portal.edit_policy(lambda policy: policy["services"].extend(more))
    page = open_portal("mallory")
    expect(page.get_by_text("There are 10 more.")).to_be_visible()

    page.get_by_label("Find a service").press_sequentially("LAB-70")
    expect(page.get_by_role("heading", level=2)).to_have_text(["lab-70"])


@pytest.mark.slow
def test_forty_services_fit_a_phone_with_bundles_and_favourites(lab, portal, open_portal):
    portal.add_account("busy", "staff", "design")
    more = [
        {"name": f"tool-{n}", "addresses": f"10.0.9.{n}", "protocols": "icmp", "groups": "design"}
        | {"description": "Drawings and their versions", "bundles": ["Design"] if n <= 2 else []}
        for n in range(1, 37)
    ]
    portal.edit_policy(lambda policy: policy["services"].extend(more))
    portal.edit_service("web", bundles="Design")
    page = open_portal("alice", "busy", PASSWORD, viewport={"width": 375, "height": 667})
    assert page.evaluate("() => document.documentElement.scrollHeight") < 4 * 667
    title = page.get_by_role("banner").get_by_text("Network access")
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth")

    press(page, "Favourite tool-30")
    expect(page.get_by_role("heading", level=2)).to_have_text(["tool-30"])
    press(page, "Switch on Design (3)")
    press(page.get_by_role("dialog"), "Switch on")

    cards = ["tool-30", "web", "tool-1", "tool-2"]
    expect(page.get_by_role("heading", level=2)).to_have_text(cards)
    assert lab.alice.reaches(lab.web, timeout=5)
    assert portal.visit(lab.bob, "busy").service("tool-30")["favourite"]


@pytest.mark.slow
def test_a_one_time_password_is_replaced_before_anything_opens(lab, portal, open_portal):
    lab.undo.callback(lab.rest.delete, f"{ADMIN}/accounts/starter")
    account = {"name": "starter", "groups": "staff"}
    issued = lab.rest.post(f"{ADMIN}/accounts", account).expect(201).json["password"]
    portal.edit_service("web", standingGroups="staff")
    page = open_portal("alice", sign_in=False, viewport={"width": 375, "height": 667})
    page.get_by_label("User name").fill("starter")
    page.get_by_label("Password").fill(issued)
    press(page, "Sign in")

    page.get_by_label("One-time password").fill(issued)
    assert portal.grants("starter") == []
    page.get_by_label("New password (").fill(PASSWORD)
    page.get_by_label("New password again").fill(PASSWORD)
    press(page, "Change password")

    expect(item(page, "web").get_by_role("timer")).to_be_visible()
    assert lab.alice.reaches(lab.web, timeout=5)


@pytest.mark.slow
def test_a_user_with_nothing_is_told_so_and_a_silent_portal_is_noticed(open_portal):
    page = open_portal("mallory")
    expect(page.get_by_text("No services for you yet")).to_be_visible()

    page.route("**/api/state", lambda route: route.abort())
    expect(page.get_by_role("alert")).to_contain_text("The portal is not answering")
    page.unroute("**/api/state")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_user_changes_their_password_and_signs_out(lab, portal, open_portal):
    portal.add_account("renewing", "staff")
    page = open_portal("alice", "renewing", PASSWORD)
    press(page, "Switch on web")
    wait_until(lambda: portal.grants("renewing"), "the grant")

    page.get_by_role("link", name="Account").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password (").fill("another password")
    page.get_by_label("New password again").fill("another password")
    press(page, "Change password")
    expect(page.get_by_text("Your password has been changed.")).to_be_visible()
    press(page, "Sign out")
    press(page.get_by_role("dialog"), "Sign out")

    expect(page.get_by_label("User name")).to_be_visible()
    assert portal.grants("renewing") == []
    visit = portal.visit(lab.alice, "renewing", "another password")
    visit.sign_in("renewing", PASSWORD).expect(401)
