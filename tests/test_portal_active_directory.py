"""Signing in through Samba's Active Directory domain controller, with the default filters."""

import time

import pytest

from bulkhead_lab.portal import ADMIN, Visit
from support import wait_until
from support.portal import make_certificate

pytestmark = pytest.mark.slow

BASE = "DC=example,DC=org"
PASSWORD = "A password for 1 test"
NAMES = ["Mary Ann", "r&d", "svc$", "_admin", "a(b)#c"]
SECONDS_FROM_1601_TO_1970 = 11_644_473_600


class Domain:
    def __init__(self, host, directory):
        self._host = host
        self._configuration = str(directory / "etc/smb.conf")
        self._database = str(directory / "private/sam.ldb")
        certificate, key = make_certificate(host, directory, "samba", host.ip)
        key.chmod(0o600)
        options = {
            "server services": "ldap",
            "tls certfile": certificate,
            "tls keyfile": key,
            "tls cafile": certificate,
            "log file": directory / "log",
            "pid directory": directory,
            "ncalrpc dir": directory / "rpc",
            "vfs objects": "acl_xattr xattr_tdb",
        }
        host.check(
            *("samba-tool", "domain", "provision", f"--targetdir={directory}", "-s/dev/null"),
            *("--realm=EXAMPLE.ORG", "--domain=EXAMPLE", "--host-name=dc", "--dns-backend=NONE"),
            f"--adminpass={PASSWORD}",
            *(f"--option={name}={value}" for name, value in options.items()),
            timeout=120,
        )
        host.spawn("samba", "-i", "-M", "single", "-s", self._configuration, timeout=300)
        wait_until(lambda: host.check("ss", "-Hltn", "sport = 636"), "Samba to listen", 60)
        self.settings = {
            "kind": "active-directory",
            "urls": [f"ldaps://{host.ip}"],
            "caCertificate": certificate.read_text(),
            "bindDn": "Administrator@example.org",
            "bindPassword": PASSWORD,
            "userBase": f"CN=Users,{BASE}",
            "groupBase": f"OU=Groups,{BASE}",
        }

    def tool(self, *arguments):
        self._host.check("samba-tool", *arguments, "-s", self._configuration)

    def expire(self, name, seconds):
        ticks = round((seconds + SECONDS_FROM_1601_TO_1970) * 10_000_000)
        change = f"dn: CN={name},CN=Users,{BASE}\nchangetype: modify\nreplace: accountExpires\n"
        self._host.check(
            "ldbmodify", "-H", self._database, stdin=f"{change}accountExpires: {ticks}\n"
        )


def test_names_groups_and_expiry(lab, portal, tmp_path, subtests):
    domain = Domain(lab.portal, tmp_path)
    domain.tool("ou", "add", "OU=Groups")
    for name in ("clerk", "temp", *NAMES):
        domain.tool("user", "add", name, PASSWORD)
    for group, member in (("Staff", "Domain Users"), ("Temps", "temp"), ("Finance", "Temps")):
        domain.tool("group", "add", group, "--groupou=OU=Groups")
        domain.tool("group", "addmembers", group, member)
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
        domain.expire("temp", time.time() + 3600)
        visit = portal.visit(lab.alice, "temp", PASSWORD)
        visit.post("enable", service="web", seconds=600).expect(200)
        assert portal.grants("temp")

        domain.expire("temp", time.time() + 1)

        wait_until(lambda: visit.request("GET", "/api/state").status == 401, "the session to end")
        wait_until(lambda: not portal.grants("temp"), "the grant to end")
        Visit(lab.alice.node).sign_in("temp", PASSWORD).expect(401)
