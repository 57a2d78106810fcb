"""Signing in through Samba's Active Directory domain controller, with the default filters."""

import time
from contextlib import closing

import pytest

from bulkhead_lab.directory import BASE, PASSWORD, Domain
from bulkhead_lab.portal import ADMIN, Visit
from support import wait_until

pytestmark = pytest.mark.slow

NAMES = ["Mary Ann", "r&d", "svc$", "_admin", "a(b)#c"]
SECONDS_FROM_1601_TO_1970 = 11_644_473_600


@pytest.fixture(scope="module")
def domain(lab):
    with closing(Domain(lab.running)) as started:
        yield started


def expire(domain, name, seconds):
    ticks = round((seconds + SECONDS_FROM_1601_TO_1970) * 10_000_000)
    change = f"dn: CN={name},CN=Users,{BASE}\nchangetype: modify\nreplace: accountExpires\n"
    domain.modify(f"{change}accountExpires: {ticks}\n")


def test_names_groups_and_expiry(lab, portal, domain, subtests):
    for name in ("clerk", "temp", *NAMES):
        domain.tool("user", "add", name, PASSWORD)
    for group, member in (("Staff", "Domain Users"), ("Temps", "temp"), ("Finance", "Temps")):
        domain.add_group(group, member)
    domain.tool("user", "setprimarygroup", "temp", "Temps")
    portal.tune(directoryCheckSeconds=1)
    portal.put("directory", domain.settings).expect(200)

    def groups(name):
        return lab.rest.get(f"{ADMIN}/users/{name}").expect(200).json["groups"]

    with subtests.test("the primary group, and the groups that it is in"):
        assert groups("clerk") == ["Domain Users", "Staff"]
        assert groups("temp") == ["Finance", "Staff", "Temps"]

    for name in NAMES:
        with subtests.test(name):
            lab.rest.delete(f"{ADMIN}/throttles").expect(204)
            visit = portal.visit(lab.bob, name, PASSWORD)
            assert visit.state()["user"]["name"] == name.lower()
            visit.post("enable", service="web", seconds=60).expect(200)

    with subtests.test("an account that expires loses its session and its grants"):
        expire(domain, "temp", time.time() + 3600)
        visit = portal.visit(lab.alice, "temp", PASSWORD)
        visit.post("enable", service="web", seconds=600).expect(200)
        assert portal.grants("temp")

        expire(domain, "temp", time.time() + 1)

        wait_until(lambda: visit.request("GET", "/api/state").status == 401, "the session to end")
        wait_until(lambda: not portal.grants("temp"), "the grant to end")
        Visit(lab.alice.node).sign_in("temp", PASSWORD).expect(401)


@pytest.mark.parametrize("change", ["leaves", "disabled"])
def test_a_change_in_the_directory_cuts_live_connections(lab, portal, domain, change):
    domain.tool("user", "add", change, PASSWORD)
    domain.add_group(f"inner-{change}", change)
    domain.add_group(f"outer-{change}", f"inner-{change}")
    portal.edit_service("web", groups=[], standingGroups=[f"outer-{change}"])
    portal.tune(directoryCheckSeconds=1)
    portal.put("directory", domain.settings).expect(200)
    portal.visit(lab.alice, change, PASSWORD)
    download = lab.alice.download(lab.web)
    assert download.is_flowing()

    if change == "leaves":
        domain.tool("group", "removemembers", f"inner-{change}", change)
    else:
        domain.tool("user", "disable", change)

    wait_until(lambda: not portal.grants(change), "the grant to end")
    wait_until(lambda: not download.is_flowing(), "the download to stop")


def test_more_groups_than_one_reply_holds(lab, portal, domain):
    domain.tool("user", "add", "joiner", PASSWORD)
    names = [f"team{n:04}" for n in range(1_050)]
    entry = f"changetype: add\nobjectClass: group\nmember: CN=joiner,CN=Users,{BASE}\n"
    domain.modify("\n".join(f"dn: CN={name},OU=Groups,{BASE}\n{entry}" for name in names))
    portal.put("directory", domain.settings).expect(200)

    groups = lab.rest.get(f"{ADMIN}/users/joiner").expect(200).json["groups"]

    assert [group for group in groups if group.startswith("team")] == names
