"""A grant opens one service to one device, and revoking it cuts what is under way."""

from http import HTTPStatus

from bulkhead_lab import campus, flows
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.isolation import API
from bulkhead_lab.lab import Lab
from bulkhead_lab.traffic import Download, pings, reaches
from bulkhead_lab.waiting import comes_true

TITLE = "Isolation: nothing passes without a grant"

GRANTS = f"{API}/grants"
ALICE, WEB = campus.HOSTS["alice"].addresses[0], campus.HOSTS["web"].addresses[0]
URL = f"http://{WEB}/"


def run(lab: Lab, narrator: Narrator) -> None:
    alice, bob = lab.node("alice"), lab.node("bob")

    narrator.tell(f"alice ({ALICE}) asks for {URL} without a grant.")
    narrator.check("alice cannot reach web", not reaches(alice, "web", URL))

    before = _rules_of_alice(lab)
    narrator.tell(f"The operator grants her the service: POST {GRANTS}")
    request = {"address": ALICE, "service": "web", "seconds": 3600}
    grant = lab.rest.post(GRANTS, request).expect(HTTPStatus.CREATED).json["id"]
    granted = _rules_of_alice(lab)
    added = {switch: new for switch in granted if (new := granted[switch] - before[switch])}
    narrator.show(f"s1: {max(added.get('s1', ['no rule']), key=len)}")
    narrator.check("her rules are on her switch and on web's alone", list(added) == ["s1", "s4"])
    narrator.check("alice fetches web's page", reaches(alice, "web", URL, timeout=5))

    narrator.tell("She starts a long download, which needs no rule of its own.")
    with Download(alice, WEB) as download:
        narrator.check("the download is running", download.is_flowing())
        narrator.check("the switches have only the grant's rules", _rules_of_alice(lab) == granted)
        query = f"{API}/connections?sourcePort={download.client_port}"
        narrator.check(
            "the controller still lists it",
            comes_true(lambda: lab.rest.get(query).json["connections"], 5),
        )

        narrator.tell("bob has no grant.")
        narrator.check("bob cannot reach web", not reaches(bob, "web", URL))
        narrator.check("bob cannot ping alice", not pings(bob, ALICE))
        narrator.check("alice's download is still running", download.is_flowing())

        narrator.tell(f"The operator revokes the grant: DELETE {GRANTS}/{grant}")
        lab.rest.delete(f"{GRANTS}/{grant}").expect(HTTPStatus.OK, HTTPStatus.NO_CONTENT)
        narrator.check("the download stops", comes_true(lambda: not download.is_flowing(), 5))
        narrator.show(f"after {download.received:,} bytes")
        narrator.check(
            "the grant's rules are gone", comes_true(lambda: _rules_of_alice(lab) == before, 5)
        )
    narrator.check("alice cannot reach web any more", not reaches(alice, "web", URL))


def _rules_of_alice(lab: Lab) -> dict[str, set[str]]:
    """By switch, the rules that name her IPv4 address."""
    return {
        switch: {
            str(rule)
            for field in ("nw_src", "nw_dst")
            for rule in flows.dump(lab.node(switch), **{field: ALICE})
        }
        for switch in campus.SWITCHES
    }
