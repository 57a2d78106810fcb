"""Signing in through a real slapd, which runs beside the controller and insists on TLS."""

import json

import pytest

from bulkhead_lab.portal import ADMIN, Visit
from support import comes_true, wait_until
from support.portal import PASSWORD, make_certificate

BASE = "dc=example,dc=org"
ROOT, ROOT_PASSWORD = f"cn=admin,{BASE}", "the directory's own secret"
CONFIGURATION = f"""
include /etc/ldap/schema/core.schema
include /etc/ldap/schema/cosine.schema
include /etc/ldap/schema/inetorgperson.schema
modulepath /usr/lib/ldap
moduleload back_mdb
TLSCertificateFile {{certificate}}
TLSCertificateKeyFile {{key}}
security tls=1
allow bind_anon_dn
database mdb
suffix {BASE}
rootdn {ROOT}
rootpw "{ROOT_PASSWORD}"
directory {{directory}}
"""
# Its name has characters that mean something in a filter.
CLERK = f"cn=Clerk (2nd floor) *,ou=people,{BASE}"
ENTRIES = f"""
dn: {BASE}
objectClass: domain
dc: example

dn: ou=people,{BASE}
objectClass: organizationalUnit

dn: ou=groups,{BASE}
objectClass: organizationalUnit

dn: {CLERK}
objectClass: inetOrgPerson
sn: Clerk
uid: Clerk
uid: second-name
userPassword: {PASSWORD}

dn: uid=bob,ou=people,{BASE}
objectClass: inetOrgPerson
cn: Not the local bob
sn: bob
userPassword: {PASSWORD}

dn: cn=Staff,ou=groups,{BASE}
objectClass: groupOfNames
member: {CLERK}
member: {ROOT}
"""


class Slapd:
    def __init__(self, host, directory):
        self._host = host
        self.certificate, key = make_certificate(host, directory, "slapd", host.ip)
        configuration = directory / "slapd.conf"
        configuration.write_text(
            CONFIGURATION.format(certificate=self.certificate, key=key, directory=directory)
        )
        host.check("slapadd", "-f", str(configuration), stdin=ENTRIES.lstrip())
        urls = "ldap:/// ldaps:///"
        self.process = host.spawn("slapd", "-d0", "-f", str(configuration), "-h", urls, timeout=200)
        wait_until(lambda: host.check("ss", "-Hltn", "sport = 636"), "slapd to listen")
        self.settings = {
            "urls": [f"ldaps://{host.ip}"],
            "caCertificate": self.certificate.read_text(),
            "bindDn": ROOT,
            "bindPassword": ROOT_PASSWORD,
            "userBase": f"ou=people,{BASE}",
            "groupBase": f"ou=groups,{BASE}",
        }

    def modify(self, ldif):
        self._host.check(
            *("env", f"LDAPTLS_CACERT={self.certificate}", "ldapmodify", "-x"),
            *("-H", self.settings["urls"][0], "-D", ROOT, "-w", ROOT_PASSWORD),
            stdin=ldif,
        )


@pytest.fixture
def slapd(lab, tmp_path):
    return Slapd(lab.portal, tmp_path)


@pytest.mark.parametrize("scheme", ["ldaps", "ldap"])
def test_a_user_of_the_directory_gets_their_groups_services(lab, portal, slapd, scheme):
    urls = [f"{scheme}://{lab.portal.ip}:1", f"{scheme}://{lab.portal.ip}"]  # the first is down
    portal.put("directory", slapd.settings | {"urls": urls}).expect(200)

    visit = portal.visit(lab.alice, "second-name")
    user = visit.state()["user"]
    assert (user["name"], user["groups"], user["local"]) == ("clerk", ["Staff"], False)
    visit.post("enable", service="web", seconds=60).expect(200)
    assert lab.alice.reaches(lab.web, timeout=10)


def test_a_dry_run_asks_the_directory_whether_a_group_has_members(lab, portal, slapd):
    portal.put("directory", slapd.settings).expect(200)
    slapd.modify(
        f"dn: cn=Clerks,ou=groups,{BASE}\nchangetype: add\n"
        f"objectClass: groupOfNames\nmember: {CLERK}\n"
    )
    route = "/onos/isolation/services/web"
    web = lab.rest.get(route).json | {"groups": ["clerks", "*lerks"]}

    warnings = lab.rest.put(f"{route}?dryRun=true", web).expect(200).json["warnings"]

    assert warnings == ['service web names the group "*lerks", which nobody is in']


def test_a_groups_only_member_needs_an_operator_to_approve(lab, portal, slapd):
    portal.put("directory", slapd.settings).expect(200)
    slapd.modify(
        f"dn: cn=Clerks,ou=groups,{BASE}\nchangetype: add\n"
        f"objectClass: groupOfNames\nmember: {CLERK}\n"
    )
    portal.edit_service("web", approvers="clerks")
    portal.edit_service("media", approvers=["clerks", "staff"])
    lab.undo.callback(lab.rest.post, f"{ADMIN}/users/clerk/sign-out")
    clerk = portal.visit(lab.alice, "clerk")

    for service in ("web", "media"):
        clerk.post("request", service=service, seconds=60, reason="Filing").expect(200)

    assert clerk.service("web")["request"]["needsOperator"]
    assert "needsOperator" not in clerk.service("media")["request"]


def test_wrong_names_and_passwords_are_refused(lab, portal, slapd):
    portal.put("directory", slapd.settings).expect(200)
    visit = Visit(lab.mallory.node)

    visit.sign_in("clerk", "not the password").expect(401)
    visit.sign_in("clerk", "").expect(401)
    visit.sign_in("cl*", PASSWORD).expect(401)
    visit.sign_in("bob", PASSWORD).expect(401)  # the local account has that name
    visit.sign_in("clerk", PASSWORD).expect(200)


def test_leaving_a_group_ends_the_grant_and_leaving_the_directory_the_session(lab, portal, slapd):
    portal.tune(directoryCheckSeconds=1)
    portal.put("directory", slapd.settings).expect(200)
    visit = portal.visit(lab.alice, "clerk")
    visit.post("enable", service="web", seconds=600).expect(200)
    download = lab.alice.download(lab.web)

    group = f"dn: cn=Staff,ou=groups,{BASE}\n"
    slapd.modify(f"{group}changetype: modify\ndelete: member\nmember: {CLERK}\n")
    assert comes_true(lambda: not download.is_flowing(), 20)
    assert visit.state()["services"] == []

    slapd.modify(f"dn: {CLERK}\nchangetype: delete\n")
    wait_until(lambda: visit.request("GET", "/api/state").status == 401, "the session to end")


def test_while_the_directory_is_down_its_users_get_nothing_new(lab, portal, slapd):
    portal.put("directory", slapd.settings).expect(200)
    visit = portal.visit(lab.alice, "clerk")
    visit.post("enable", service="web", seconds=600).expect(200)

    slapd.process.stop()

    visit.post("enable", service="media", seconds=600).expect(503)
    assert "not answering" in Visit(lab.bob.node).sign_in("clerk", PASSWORD).expect(503).text
    assert [grant["service"] for grant in portal.grants("clerk")] == ["web"]
    assert "the directory does not answer" in str(portal.status()["warnings"])
    portal.visit(lab.bob)


def test_settings_that_do_not_work_are_refused_with_the_cause(lab, portal, slapd, tmp_path):
    stranger, _ = make_certificate(lab.portal, tmp_path, "stranger", lab.portal.ip)
    other_address = f"[{lab.portal.ip6}]"
    for change, field, cause in [
        ({"caCertificate": stranger.read_text()}, "urls", "certification path"),
        ({"urls": [f"ldaps://{other_address}"]}, "urls", "Hostname verification"),
        ({"urls": [f"ldap://{other_address}"]}, "urls", "Hostname verification"),
        ({"bindPassword": "wrong"}, "bindPassword", "refuses"),
        ({"userBase": f"ou=nobody,{BASE}"}, "userBase", "no entry"),
        ({"groupFilter": "(cn=*)"}, "groupFilter", "{dn}"),
    ]:
        message = portal.put("directory", slapd.settings | change).expect(400).json["message"]
        assert message.startswith(f"{field}: "), message
        assert cause in message
    assert lab.rest.get(f"{ADMIN}/directory").json == {"configured": False}


def test_the_bind_password_cannot_be_read_back(lab, portal, slapd, tmp_path):
    lab.undo.callback(lab.rest.delete, f"{ADMIN}/directory")
    file = tmp_path / "directory.json"
    file.write_text(json.dumps(slapd.settings))
    printed = lab.cli("isolation:portal-directory", str(file)).stdout
    assert ROOT in printed

    configuration = ("/onos/v1/configuration", "/onos/v1/network/configuration")
    routes = (f"{ADMIN}/directory", "/onos/isolation/audit", *configuration)
    shown = [lab.rest.get(route).expect(200).text for route in routes]
    assert ROOT_PASSWORD not in "".join([printed, lab.log(), *shown])
