"""Signing in by 802.1X, with wpa_supplicant and FreeRADIUS."""

import pytest
from playwright.sync_api import expect

from bulkhead_lab import radius
from bulkhead_lab.portal import Visit
from support import on_both_pipelines, wait_until
from support.dot1x import FAILURE, STAFF, SUCCESS, await_cut, signed_in
from support.pages import PHONE, fits, item

pytestmark = pytest.mark.slow


@on_both_pipelines
@pytest.mark.parametrize("method", [radius.peap, radius.tls], ids=["peap", "tls"])
def test_a_sign_in_gives_the_standing_services_until_log_off(lab, isolation, dot1x, method):
    dot1x.serve({"alice": ()})
    dot1x.configure()
    assert not lab.alice.reaches(lab.web, timeout=1)

    dot1x.supplicant(lab.alice, method=method).wait_for(SUCCESS, 20)

    dot1x.await_services("alice", "web")
    download = lab.alice.download(lab.web)
    assert download.is_flowing()
    assert isolation.binding(lab.alice.ip)["user"] == "alice"
    assert [(each["user"], each["method"]) for each in dot1x.sessions()] == [("alice", "eap")]
    assert not lab.mallory.reaches(lab.web, timeout=1)

    dot1x.tell_supplicant(lab.alice, "logoff")
    dot1x.await_services("alice")
    await_cut(download)


def test_the_portal_knows_who_it_is(lab, dot1x, open_portal, console):
    signed_in(lab, dot1x)

    page = open_portal("alice", sign_in=False, **PHONE)

    expect(item(page, "web").get_by_text("On", exact=True)).to_be_visible()
    assert fits(page)
    Visit(lab.mallory.node).post("sign-in-device").expect(401)

    console.open("people?view=dot1x")
    console.press("Disconnect", console.rows("alice"))
    console.confirm("Disconnect")
    expect(page.get_by_label("User name")).to_be_visible()
    assert dot1x.services("alice") == []


@pytest.mark.parametrize("method", [radius.peap, radius.tls], ids=["peap", "tls"])
def test_a_claimed_name_gives_nothing_of_its_owners(lab, dot1x, method):
    dot1x.serve({"alice": (), "mallory": ()})
    dot1x.configure()

    dot1x.supplicant(lab.mallory, method=method, claims="alice").wait_for(SUCCESS, 20)

    wait_until(lambda: Visit(lab.mallory.node).post("sign-in-device").status == 200, "the login")
    assert [each["user"] for each in dot1x.sessions()] == ["mallory"]
    assert dot1x.services("alice") == dot1x.services("mallory") == []


def test_a_wrong_password_is_refused_and_leaves_the_portal(lab, isolation, portal, dot1x):
    dot1x.serve({"alice": ()})
    dot1x.configure()

    dot1x.supplicant(lab.alice, secret="not her password").wait_for(FAILURE, 20)

    assert isolation.await_event("dot1x-failed", "refused")["actor"] == lab.alice.mac
    assert dot1x.sessions() == []
    portal.visit(lab.alice)
    assert lab.alice.reaches(lab.web)


def test_devices_on_one_port_sign_in_each_and_before_dhcp(lab, isolation, dot1x):
    lab.undo.callback(isolation.forget_devices)
    second = "02:00:00:00:77:01"
    lab.guest.node.ip(
        f"link add name second link eth0 address {second} type macvlan mode private",
        "link set second up",
    )
    lab.undo.callback(lab.guest.node.ip, "link delete second")
    dot1x.serve({"carol": [STAFF], "dave": ['Filter-Id = "others"']})
    dot1x.configure()

    dot1x.supplicant(lab.guest, "dave", interface="second").wait_for(SUCCESS, 20)
    dot1x.supplicant(lab.guest, "carol").wait_for(SUCCESS, 20)
    assert lab.guest.dhcp()

    dot1x.await_services("carol", "web")
    assert lab.guest.reaches(lab.web)
    assert {each["mac"]: each["user"] for each in dot1x.sessions()} == {
        lab.guest.mac: "carol",
        second: "dave",
    }
    assert dot1x.services("dave") == []


def test_the_servers_groups_hold_on_their_own_device(lab, dot1x, portal):
    dot1x.serve({"alice": ['Filter-Id = "private-devices"']})
    dot1x.configure()
    portal.visit(lab.bob, "alice")

    dot1x.supplicant(lab.alice).wait_for(SUCCESS, 20)

    visit = Visit(lab.alice.node)
    state = wait_until(
        lambda: (reply := visit.post("sign-in-device")).status == 200 and reply.json, "the login"
    )
    assert (state["user"]["groups"], state["services"]) == (["private-devices"], [])
    assert [grant["address"] for grant in portal.grants("alice")] == [lab.bob.ip]


def test_a_printer_is_known_by_its_mac_address(lab, dot1x, portal):
    digits = lab.printer.mac.replace(":", "")
    portal.edit_service("media", standingGroups=["*"])
    dot1x.serve({digits: ['Filter-Id = "printers"']})

    dot1x.configure(macAuthentication=True)

    dot1x.await_services(f"device:{digits}", "web")
    assert lab.printer.reaches(lab.web)
    assert [each["method"] for each in dot1x.sessions()] == ["mac"]
    Visit(lab.printer.node).post("sign-in-device").expect(401)
