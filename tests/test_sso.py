"""Single sign-on at a real OpenID provider, in a browser on the device's own network."""

import gzip
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bulkhead_lab import sso
from bulkhead_lab.isolation import await_tracking
from bulkhead_lab.portal import ADMIN, Visit
from bulkhead_lab.sso import CODE, CONSOLE_SETTINGS, CONSOLE_URL, GROUPS, PORTAL_URL
from support import wait_until
from support.operations import backup
from support.pages import PHONE, browser_on, fill, fits, item, press

pytestmark = pytest.mark.slow

BUTTON = "Sign in with the lab's provider"


@pytest.fixture(scope="module")
def _provider(lab):
    sso.start(lab.running)
    yield
    sso.provider(lab.running).stop()


@pytest.fixture
def open_on(lab, isolation, portal, browser, tmp_path, _provider):
    """Opens a page on a host. The staff has `web` from sign-in."""
    sso.set_accounts(lab.running, GROUPS)
    sso.allow(lab.running)
    portal.edit_service("web", standingGroups=["staff"])
    await_tracking(lab.running, "portal", "web", sso.PORT)
    portal.put("sso", sso.client(lab.running, "portal")).expect(200)
    faults = []

    def opened(host, url=PORTAL_URL, **options):
        context = browser_on(lab, host, browser, tmp_path).new_context(
            ignore_https_errors=True, **options
        )
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.goto(url)
        return page

    yield opened
    assert faults == []


def at_provider(page, name, code=""):
    fill(page, {"User": name, "Password": f"{name}-in-the-lab", "Code, if you have one": code})
    press(page, "Continue")


def sign_in(page, name):
    press(page, BUTTON)
    at_provider(page, name)
    expect(page.get_by_role("heading", name="Services", exact=True)).to_be_visible()
    return page


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_signs_in_and_out_at_the_provider(lab, isolation, portal, open_on, screen):
    page = open_on(lab.alice, **screen)
    expect(page.get_by_role("button", name=BUTTON)).to_be_visible()
    assert fits(page)
    assert not lab.alice.reaches(lab.web, timeout=1)

    with page.expect_request(lambda sent: "/auth?" in sent.url) as asked:
        sign_in(page, "carol")

    assert "code_challenge_method=S256" in asked.value.url
    assert page.url == PORTAL_URL
    assert fits(page)
    assert lab.alice.reaches(lab.web)
    assert isolation.binding(lab.alice.ip)["user"] == "carol"

    press(page, "Sign out")
    press(page.get_by_role("dialog"), "Sign out")
    press(page, "Yes")
    press(page, BUTTON)
    expect(page.get_by_role("heading", name="The lab's provider")).to_be_visible()
    assert portal.grants("carol") == []


@pytest.mark.parametrize("accounts", [{"carol": ["others"]}, {}], ids=["leaves", "disabled"])
def test_a_change_at_the_provider_cuts_live_connections(lab, portal, open_on, accounts):
    portal.tune(directoryCheckSeconds=1)
    sign_in(open_on(lab.alice), "carol")
    download = lab.alice.download(lab.web)
    assert download.is_flowing()

    sso.set_accounts(lab.running, accounts)

    wait_until(lambda: not portal.grants("carol"), "the grant to end")
    wait_until(lambda: not download.is_flowing(), "the download to stop")


def test_a_new_signing_key_is_fetched(lab, portal, open_on):
    sign_in(open_on(lab.alice), "carol")
    provider = sso.provider(lab.running)
    keys = provider.log().count("signing with")

    provider.signal("HUP")
    wait_until(lambda: provider.log().count("signing with") > keys, "the new key")

    sign_in(open_on(lab.bob), "dave")
    lab.rest.put(f"{ADMIN}/sso", sso.client(lab.running, "portal")).expect(200)  # asks about all
    assert portal.grants("carol")
    assert not any("provider" in warning for warning in portal.status()["warnings"])


def test_a_second_factor_is_asked_for_when_a_service_demands_it(lab, portal, open_on):
    portal.edit_service("media", secondFactor=True)
    page = sign_in(open_on(lab.alice), "carol")
    media = item(page, "media")

    press(media, "Switch on media")
    at_provider(page, "carol")
    expect(media.get_by_text("Needs a second factor")).to_be_visible()
    press(media, "Switch on media")
    at_provider(page, "carol", CODE)
    expect(media.get_by_text("Off", exact=True)).to_be_visible()
    press(media, "Switch on media")

    expect(media.get_by_role("timer")).to_be_visible()


def test_an_answer_works_once_and_on_its_own_device(lab, isolation, portal, open_on):
    page = open_on(lab.alice)
    with page.expect_request(lambda sent: sent.url.startswith(f"{PORTAL_URL}?")) as returned:
        sign_in(page, "carol")
    Visit(lab.alice.node).post("sign-in-sso", query=urlsplit(returned.value.url).query).expect(401)

    # A link that another device began, which its victim then completes.
    page.goto(Visit(lab.mallory.node).post("begin-sso").expect(200).json["next"])

    expect(page.get_by_text("it did not begin here")).to_be_visible()
    assert isolation.await_event("sign-in-failed", "did not begin here")
    assert [grant["address"] for grant in portal.grants("carol")] == [lab.alice.ip]


def test_a_local_accounts_name_is_not_the_providers_to_give(lab, open_on):
    sso.set_accounts(lab.running, {"bob": ["staff"]})
    page = open_on(lab.mallory)

    press(page, BUTTON)
    at_provider(page, "bob")

    expect(page.get_by_text("belongs to another account here")).to_be_visible()


def test_settings_are_tried_and_secrets_stay_secret(lab, portal, open_on):
    good = sso.client(lab.running, "portal")
    for field, bad in {"clientSecret": "wrong", "issuer": f"{sso.ISSUER}/other"}.items():
        assert (
            lab.rest.put(f"{ADMIN}/sso", good | {field: bad})
            .expect(400)
            .json["message"]
            .startswith(field)
        )
    lab.rest.put(f"{ADMIN}/sso", good | {"caCertificate": None}).expect(400)
    sign_in(open_on(lab.alice), "carol")

    saved = gzip.decompress(backup(lab)).decode()
    texts = (
        saved,
        lab.log(),
        lab.rest.get(f"{ADMIN}/sso").text,
        lab.cli("isolation:portal-sso").stdout,
    )
    assert "bulkhead-portal-logins" in saved
    assert not any(secret in text for text in texts for secret in (sso.SECRET, "refreshToken"))

    lab.rest.delete(f"{ADMIN}/sso").expect(200)
    assert portal.grants("carol") == []


@pytest.fixture
def open_console(lab, open_on):
    lab.undo.callback(lab.rest.delete, CONSOLE_SETTINGS)
    lab.rest.put(CONSOLE_SETTINGS, sso.console(lab.running)).expect(200)

    def opened(name, **options):
        page = open_on(lab.portal, CONSOLE_URL, **options)
        assert fits(page)
        page.get_by_role("link", name=BUTTON).click()
        at_provider(page, name)
        return page

    return opened


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_the_console_takes_roles_from_the_providers_groups(lab, isolation, open_console, screen):
    page = open_console("dave", **screen)
    expect(page.locator(".switch")).to_have_count(4)
    expect(page.locator("#session")).to_contain_text("help desk")

    page.goto(f"{CONSOLE_URL}#/grants")
    press(page, "New grant")
    fill(page, {"Device's address": lab.bob.ip})
    press(page.get_by_role("dialog"), "Grant")
    assert isolation.await_event("grant")["actor"] == "dave"
    put = "async (url) => (await fetch(url, {method: 'PUT', body: '{}'})).status"
    assert page.evaluate(put, "/onos/isolation/policy") == 403

    (cookie,) = (each for each in page.context.cookies() if each["name"] == "bulkhead-operator")
    press(page, "Sign out")
    press(page, "Yes")
    expect(page.get_by_role("link", name=BUTTON)).to_be_visible()
    lab.rest.as_user(None).get(
        "/onos/isolation/grants", {"Cookie": f"bulkhead-operator={cookie['value']}"}
    ).expect(401)


def test_the_console_refuses_a_user_without_a_role_and_keeps_onos_accounts(
    lab, open_on, open_console
):
    expect(open_console("carol").get_by_role("alert")).to_contain_text("no group that has a role")

    page = open_on(
        lab.portal, CONSOLE_URL, http_credentials={"username": "onos", "password": "rocks"}
    )
    page.get_by_role("link", name="Use an ONOS account").click()
    expect(page.locator("#session")).to_contain_text("onos")


def test_a_disabled_operator_loses_the_console(lab, open_console):
    page = open_console("erin")
    expect(page.locator("#session")).to_contain_text("operator")

    sso.set_accounts(lab.running, {})

    expect(page.get_by_text("Your session has ended").first).to_be_visible(timeout=60_000)
