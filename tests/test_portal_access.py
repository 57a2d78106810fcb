"""Who gets a grant from the portal, and when they lose it."""

import hashlib
import hmac
import json
from datetime import datetime

import pytest

from bulkhead_lab.portal import ADMIN, Visit
from support import comes_true, wait_until


def seconds_left(visit, service):
    state = visit.state()
    grant = next(each["grant"] for each in state["services"] if each["name"] == service)
    expires, now = (datetime.fromisoformat(time) for time in (grant["expires"], state["now"]))
    return (expires - now).total_seconds()


def request_erp(visit, seconds=600, reason="Invoices"):
    visit.post("request", service="erp", seconds=seconds, reason=reason).expect(200)
    return visit.service("erp")["request"]["id"]


def test_the_grant_goes_to_the_device_whatever_the_request_claims(lab, portal):
    alice = portal.visit(lab.alice)
    refusal = alice.post("enable", service="web", seconds=60, address=lab.bob.ip).expect(400)
    assert refusal.json["message"].startswith("address: unknown field")

    alice.headers |= {"X-Forwarded-For": lab.bob.ip, "Forwarded": f"for={lab.bob.ip}"}
    alice.post("enable", service="web", seconds=60).expect(200)

    assert lab.alice.reaches(lab.web, timeout=10)
    assert lab.alice.reaches(lab.web, ipv6=True, timeout=10)
    assert not lab.bob.reaches(lab.web)


def test_a_cookie_is_refused_on_another_device(lab, portal):
    alice, copy = portal.visit(lab.alice), Visit(lab.mallory.node)
    copy.headers = alice.headers

    copy.request("GET", "/api/state").expect(401)
    copy.post("enable", service="web", seconds=60).expect(401)

    assert portal.grants("alice") == []
    assert alice.state()["user"]["name"] == "alice"
    assert ("alice", lab.mallory.ip) in {
        (event["actor"], event["from"]) for event in portal.audit("session-misuse")
    }


def test_groups_and_the_limit_bound_what_a_user_gets(lab, portal):
    mallory, alice = portal.visit(lab.mallory), portal.visit(lab.alice)
    mallory.post("enable", service="web", seconds=60).expect(403)
    alice.post("enable", service="media", seconds=14_401).expect(400)

    for _ in range(2):
        alice.post("enable", service="media", seconds=14_000).expect(200)
    assert 14_300 < seconds_left(alice, "media") <= 14_400

    mallory.post("disable", grant=alice.service("media")["grant"]["id"]).expect(404)
    assert len(portal.grants("alice")) == 1


def test_approval_is_somebody_elses_and_is_needed_again_for_more_time(lab, portal):
    alice, bob = portal.visit(lab.alice), portal.visit(lab.bob)
    own = request_erp(bob)
    bob.post("decide", request=own, approve=True).expect(403)
    alice.post("decide", request=own, approve=True).expect(403)
    assert portal.grants("bob") == []

    first = request_erp(alice, 3000)
    bob.post("decide", request=first, approve=True).expect(200)
    bob.post("decide", request=first, approve=True).expect(409)
    alice.post("enable", service="erp", seconds=600).expect(403)
    more = request_erp(alice, 3000)
    assert seconds_left(alice, "erp") <= 3000

    bob.post("decide", request=more, approve=True).expect(200)
    assert 3500 < seconds_left(alice, "erp") <= 3600


def test_a_webhook_hears_of_a_request_and_its_outcome(lab, portal):
    receiver = lab.portal.socket(timeout=20)
    receiver.bind(("127.0.0.1", 0))
    receiver.listen()
    url = f"http://127.0.0.1:{receiver.getsockname()[1]}/secret-path"
    portal.put("webhook", {"url": url, "secret": "signing key"}).expect(200)

    def heard():
        with receiver.accept()[0] as connection, connection.makefile("rb") as stream:
            connection.settimeout(20)
            lines = [line.decode().strip() for line in iter(stream.readline, b"\r\n")]
            headers = dict(line.split(": ", 1) for line in lines[1:])
            body = stream.read(int(headers["Content-Length"]))
            connection.sendall(b"HTTP/1.0 204 No Content\r\n\r\n")
        signature = hmac.new(b"signing key", body, hashlib.sha256).hexdigest()
        assert headers["X-Bulkhead-Signature"] == f"sha256={signature}"
        return json.loads(body)

    request = request_erp(portal.visit(lab.alice), reason="Audit\r\n<!channel>")
    message = heard()
    assert (message["event"], message["request"]["reason"]) == ("requested", "Audit <!channel>")
    assert "channel" not in message["text"]

    assert lab.cli("isolation:request-decline", request, "Not now").returncode == 0
    assert heard()["request"]["comment"] == "Not now"
    shown = lab.rest.get(f"{ADMIN}/webhook").expect(200).text
    assert "secret-path" not in shown
    assert "signing key" not in shown


@pytest.mark.parametrize("change", [{"disabled": True}, {"groups": ["guests"]}, None])
def test_disabling_regrouping_or_deleting_a_user_cuts_their_download(lab, portal, change):
    portal.add_account("leaver", "staff")
    portal.visit(lab.bob, "leaver").post("enable", service="web", seconds=600).expect(200)
    download = lab.bob.download(lab.web)

    method = "PUT" if change else "DELETE"
    lab.rest.request(method, f"{ADMIN}/accounts/leaver", change).expect(200, 204)

    assert portal.grants("leaver") == []
    assert comes_true(lambda: not download.is_flowing(), 10)


def test_policy_edits_end_or_shorten_only_the_grants_that_they_concern(lab, portal):
    alice, bob = portal.visit(lab.alice), portal.visit(lab.bob)
    for service in ("web", "media", "files"):
        alice.post("enable", service=service, seconds=3600).expect(200)
    bob.post("enable", service="web", seconds=3600).expect(200)

    portal.edit_service("web", groups=["Managers"])
    portal.edit_service("files", approvers="managers")
    portal.edit_service("media", maxSeconds=600)

    wait_until(lambda: len(portal.grants("alice")) == 1, "two of alice's grants to end")
    wait_until(lambda: seconds_left(alice, "media") <= 600, "the third to be shortened")
    assert not lab.alice.reaches(lab.web)
    assert lab.bob.reaches(lab.web, timeout=10)


def test_a_session_expires_and_its_grant_runs_on(lab, portal):
    alice = portal.visit(lab.alice)
    alice.post("enable", service="web", seconds=600).expect(200)

    portal.tune(sessionSeconds=1)

    wait_until(lambda: alice.request("GET", "/api/state").status == 401, "the session to expire")
    assert lab.alice.reaches(lab.web, timeout=10)


def test_accounts_sessions_approvals_and_the_certificate_outlive_the_portal(lab, portal):
    alice, bob = portal.visit(lab.alice), portal.visit(lab.bob)
    bob.post("decide", request=request_erp(alice), approve=True).expect(200)
    certificate = lab.rest.get(f"{ADMIN}/certificate").expect(200).json

    assert lab.cli("bundle:restart", "org.bulkhead.isolation-portal").returncode == 0
    wait_until(lambda: (lab.rest.poll(f"{ADMIN}/status") or {}).get("ports"), "the portal", 60)

    assert alice.service("erp")["request"]["closedBy"] == "bob"
    assert lab.alice.reaches(lab.erp, timeout=10)
    assert lab.rest.get(f"{ADMIN}/certificate").json == certificate
    portal.visit(lab.mallory)
