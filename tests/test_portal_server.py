"""The portal's ports: how a new device finds them, and what they refuse."""

import json
import select
from contextlib import suppress
from urllib.parse import urlsplit

from bulkhead_lab.portal import ADMIN, PASSWORDS, Visit, any_certificate
from support import wait_until
from support.portal import make_certificate

URL = "https://10.0.1.1/"


def redirect(host, url, *options):
    command = ("curl", "-q", "-sg", "-m10", "-o/dev/null", "-w%{redirect_url}", *options, url)
    return host.run(*command).stdout


def connect(lab, port):
    connection = lab.mallory.socket(timeout=10)
    connection.connect((lab.portal.ip, port))
    return connection


def is_closed(connection):
    """For a connection on which no answer is due."""
    return bool(select.select([connection], [], [], 0)[0])


def test_a_new_device_finds_the_portal_and_is_captive_until_it_has_a_grant(lab, portal):
    lease = lab.guest.dhcp()
    bindings = lab.rest.get(f"/onos/isolation/bindings?q={lab.guest.mac}").json["bindings"]
    lab.undo.callback(lab.rest.delete, f"/onos/isolation/bindings/{bindings[0]['id']}")

    answer = Visit(lab.guest.node).request("GET", urlsplit(lease["portal"]).path).expect(200)
    assert answer.headers["Content-Type"] == "application/captive+json"
    assert answer.json == {"captive": True, "user-portal-url": URL}
    assert redirect(lab.guest, lab.web.url()) == URL
    assert redirect(lab.guest, "http://10.0.1.1/x", "-HHost: elsewhere.example") == URL

    portal.visit(lab.guest, "alice").post("enable", service="web", seconds=600).expect(200)
    free = json.loads(lab.guest.fetch(lease["portal"], timeout=10))
    assert (free["captive"], free["can-extend-session"]) == (False, True)
    assert 500 < free["seconds-remaining"] <= 600


def test_nothing_of_onos_answers_on_the_portals_ports(lab, portal):
    visit = Visit(lab.mallory.node)
    assert lab.rest.get("/onos/v1/devices").status == 200
    for path in ("/onos/v1/devices", f"{ADMIN}/accounts", "/system/console", "/WEB-INF/web.xml"):
        assert "No such page" in visit.request("GET", path).expect(404).text
        assert redirect(lab.mallory, f"http://10.0.1.1{path}") == URL
    assert "Network access" in lab.mallory.fetch(f"https://[{lab.portal.ip6}]/", timeout=10)


def test_the_operators_certificate_is_served_at_once_and_its_key_is_never_shown(
    lab, portal, tmp_path
):
    certificate, key = make_certificate(lab.portal, tmp_path, "operator", lab.portal.ip)
    _, other_key = make_certificate(lab.portal, tmp_path, "other", lab.portal.ip)
    verified = ("curl", "-q", "-sf", "-m10", "--cacert", str(certificate), URL)
    assert lab.alice.run(*verified).returncode == 60

    mismatch = {"certificate": certificate.read_text(), "key": other_key.read_text()}
    assert "does not belong" in portal.put("certificate", mismatch).expect(400).text
    assert lab.cli("isolation:portal-certificate", str(certificate), str(key)).returncode == 0

    assert lab.alice.run(*verified).returncode == 0
    assert portal.status()["warnings"] == []
    shown = lab.rest.get(f"{ADMIN}/certificate").expect(200)
    assert shown.json["subject"] == "CN=operator"
    assert "PRIVATE" not in shown.text


def test_a_port_that_is_taken_is_reported_and_then_picked_up(lab, portal):
    lab.undo.callback(wait_until, lambda: portal.status()["ports"].get("http") == 80, "port 80")
    occupant = lab.portal.socket()
    occupant.bind(("", 0))
    occupant.listen()
    port = occupant.getsockname()[1]

    portal.tune(httpPort=port)

    wait_until(lambda: f"port {port}" in str(portal.status()["warnings"]), "the warning")
    assert f"cannot listen on 0.0.0.0 port {port}" in lab.log()
    portal.visit(lab.alice).post("enable", service="web", seconds=60).expect(200)
    occupant.close()
    wait_until(lambda: portal.status()["ports"].get("http") == port, "the portal to take it")


def test_another_site_cannot_use_a_users_browser(lab, portal):
    alice = portal.visit(lab.alice)
    enable = json.dumps({"service": "web", "seconds": 60}).encode()
    for headers in (
        {"X-CSRF-Token": ""},
        {"X-CSRF-Token": portal.visit(lab.bob).headers["X-CSRF-Token"]},
        {"Origin": "https://elsewhere.example"},
        {"Content-Type": "text/plain"},
    ):
        alice.request("POST", "/api/enable", enable, headers).expect(403)
    assert portal.grants("alice") == []

    cookie = alice.sign_in("alice").headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "SameSite=Strict"} <= set(cookie.split("; "))
    policy = alice.request("GET", "/").expect(200).headers["Content-Security-Policy"]
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy


def test_guessing_is_throttled_without_locking_the_user_out(lab, portal):
    guesser = Visit(lab.mallory.node)
    statuses = [guesser.sign_in("alice", f"guess {n}").status for n in range(7)]
    assert statuses[:5] == [401] * 5
    assert 429 in statuses[5:]

    assert "Try again in" in guesser.sign_in("alice", PASSWORDS["alice"]).expect(429).text
    portal.visit(lab.alice)
    assert lab.cli("isolation:portal-unlock").returncode == 0
    portal.visit(lab.mallory)


def test_bad_requests_get_short_plain_refusals(lab, portal):
    visit = Visit(lab.mallory.node)
    refusals = [
        visit.request("POST", "/api/sign-in", b'{"name": ').expect(400),
        visit.request("POST", "/api/sign-in", b"[" * 5000).expect(400),
        visit.request("POST", "/api/sign-in").expect(400),
        visit.post("sign-in", name="alice", password={}).expect(400),
        visit.post("sign-in", name="alice", password="x" * 9000).expect(413),
        visit.request("GET", "/", headers={"X-Padding": "x" * 9000}).expect(431),
        visit.request("GET", "/%zz").expect(400),
        visit.request("TRACE", "/").expect(405),
    ]
    for refusal in refusals:
        assert set(refusal.json) == {"code", "message"}
        assert not any(word in refusal.text.lower() for word in ("exception", "jetty", "java"))
        assert "Server" not in refusal.headers


def test_one_device_gets_only_so_many_connections(lab, portal):
    held = [connect(lab, 443) for _ in range(36)]

    wait_until(lambda: sum(map(is_closed, held)) >= 4, "the excess to be closed", 10)
    assert sum(map(is_closed, held)) < 10
    portal.visit(lab.alice)


def test_a_client_that_drips_its_request_is_cut_off(lab, portal):
    portal.tune(requestSeconds=2)
    header, body = connect(lab, 80), any_certificate().wrap_socket(connect(lab, 443))
    lab.undo.enter_context(body)
    header.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")
    body.sendall(
        b"POST /api/sign-in HTTP/1.1\r\nHost: portal\r\nContent-Type: application/json\r\n"
        b"Content-Length: 4000\r\n\r\n"
    )
    dripping = {header, body}

    def all_cut():
        for connection in tuple(dripping):
            dripping.remove(connection)
            with suppress(OSError):
                connection.sendall(b" ")
                dripping.add(connection)
        return not dripping

    wait_until(all_cut, "both connections to be closed", 15)
