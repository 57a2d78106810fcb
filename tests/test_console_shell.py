"""What holds for the console as a whole: its menu, its states, keyboards, phones and themes."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from bulkhead_lab import campus, readiness
from bulkhead_lab.install import APPLICATIONS
from support.console import Console

STAYING = ("org.bulkhead.common", "org.bulkhead.console", "org.bulkhead.lab")


def test_every_page_loads_and_fits_a_phone(lab, isolation, browser):
    isolation.grant(lab.alice, "web")
    lab.alice.download(lab.web, ipv6=True)
    with closing(Console(browser, lab.rest.url, viewport={"width": 360, "height": 740})) as phone:
        phone.open("map")
        links = phone.page.locator("#nav a")
        pages = {link.get_attribute("href"): link.inner_text() for link in links.all()}
        assert {"Map", "Grants", "Policy", "Audit log"} <= set(pages.values())

        for href, title in pages.items():
            phone.open(href.removeprefix("#/"))
            expect(phone.page.locator("h1")).to_have_text(title)
            expect(phone.page.locator("#page [role=alert] .notice")).to_have_count(0)
            assert phone.page.evaluate("document.documentElement.scrollWidth") == 360, title


def test_a_large_network_shows_counts_and_zooms(lab, isolation, console):
    """The lab's network, as if ONOS also knew forty more switches on s2."""
    more = [f"of:{number:016x}" for number in range(100, 140)]
    view = lab.rest.get("/onos/bulkhead/api/controller").json
    view["switches"] += [{"id": switch, "name": None, "available": True} for switch in more]
    view["links"] += [{"from": campus.device_id("s2"), "to": to, "active": True} for to in more]
    console.page.route("**/api/controller", lambda route: route.fulfill(json=view))
    isolation.grant(lab.alice, "web")

    console.open(f"trace?source={lab.alice.ip}&destination={lab.web.ip}&port=80")

    expect(console.page.locator(".switch")).to_have_count(44)
    expect(console.page.locator(".map .device")).to_have_count(2)
    s4 = console.page.locator(".switch", has_text="s4")
    expect(s4).to_contain_text(
        f"{len(isolation.list('bindings', q=campus.device_id('s4')))} devices"
    )
    width = s4.bounding_box()["width"]
    console.press("Zoom in")
    assert s4.bounding_box()["width"] > 1.3 * width


def test_follows_light_and_dark(console):
    def brightness(scheme):
        console.page.emulate_media(color_scheme=scheme)
        colours = console.page.evaluate(
            "['backgroundColor', 'color'].map((name) => getComputedStyle(document.body)[name])"
        )
        return [sum(map(int, re.findall(r"\d+", colour))) / 3 for colour in colours]

    console.open("grants")
    ground, text = brightness("light")
    assert ground > 200 > 50 > text
    ground, text = brightness("dark")
    assert text > 200 > 50 > ground


def test_works_by_keyboard_and_a_refresh_keeps_the_focus(lab, isolation, console):
    kept = isolation.grant(lab.bob, "erp")
    isolation.grant(lab.alice, "web")
    console.open("grants")
    keys = console.page.keyboard
    revoke = console.rows(lab.alice.ip).get_by_role("button", name="Revoke")
    for _ in range(40):
        keys.press("Tab")
        if revoke.evaluate("(button) => button === document.activeElement"):
            break

    isolation.revoke(kept)
    expect(console.rows()).to_have_count(1)
    expect(revoke).to_be_focused()

    for key in ("Enter", "Escape"):
        keys.press(key)
    expect(revoke).to_be_focused()
    for key in ("Enter", "Tab", "Enter"):
        keys.press(key)
    expect(console.rows()).to_have_count(0)
    assert isolation.list("grants") == []


def test_a_button_works_again_as_soon_as_its_dialog_is_cancelled(lab, isolation, console):
    isolation.grant(lab.alice, "web")
    console.open("grants")
    revoke = console.rows(lab.alice.ip).get_by_role("button", name="Revoke")
    revoke.click()

    reopened = revoke.evaluate(
        """async (button) => {
            document.querySelector("dialog [type=button]").click();
            for (let turn = 0; turn < 20; turn++) await null;  // no frame is drawn meanwhile
            const closed = !document.querySelector("dialog[open]");
            button.click();
            return closed && !!document.querySelector("dialog[open]");
        }"""
    )

    assert reopened


@pytest.mark.slow
def test_says_when_its_data_is_old_and_recovers(console):
    console.open("policy")
    problem = console.page.locator("#page [role=alert]")

    console.context.set_offline(True)
    expect(problem).to_contain_text("ONOS does not answer")
    expect(problem).to_contain_text("Not updated since")
    expect(console.rows("intranet")).to_be_visible()

    console.context.set_offline(False)
    expect(problem).to_be_empty()


@pytest.mark.slow
def test_works_alone_and_shows_an_apps_pages_once_it_is_active(lab, console):
    before = readiness.active_apps(lab.running)
    others = [app for app in before if app.startswith("org.bulkhead.") and app not in STAYING]

    def activate():
        for app in before:
            lab.rest.post(f"{APPLICATIONS}/{app}/active").expect(200)
        readiness.await_isolation(lab.running)
        lab.await_topology()
        lab.introduce_hosts()

    lab.undo.callback(activate)
    for app in reversed(others):
        lab.rest.delete(f"{APPLICATIONS}/{app}/active").expect(204)

    console.open("map")
    expect(console.page.locator("#nav a")).to_have_text(["Map", "API tokens", "Doctor"])
    expect(console.page.locator(".switch text")).to_have_text(["s1", "s2", "s3", "s4"])
    expect(console.page.locator("#warnings")).to_be_empty()

    activate()
    expect(console.page.locator("#nav").get_by_role("link", name="Grants")).to_be_visible()
    expect(console.page.locator(".map .device", has_text=lab.alice.ip)).to_be_visible()
