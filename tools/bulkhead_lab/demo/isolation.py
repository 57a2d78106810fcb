"""A grant opens one service to one device, and revoking it cuts what is under way."""

from http import HTTPStatus

from bulkhead_lab import campus, flows
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.traffic import Download, pings, reaches
from bulkhead_lab.waiting import comes_true

TITLE = "Isolation: nothing passes without a grant"

GRANTS = "/onos/isolation/grants"
ALICE, WEB = campus.HOSTS["alice"].addresses[0], campus.HOSTS["web"].addresses[0]
URL = f"http://{WEB}/"
PATHS = (["s1", "s2", "s4"], ["s1", "s3", "s4"])


def run(lab: Lab, narrator: Narrator) -> None:
    alice, bob = lab.node("alice"), lab.node("bob")

    narrator.tell(f"alice ({ALICE}) asks for {URL} without a grant.")
    narrator.check("alice cannot reach web", not reaches(alice, "web", URL))

    narrator.tell(f"The operator grants her the service: POST {GRANTS}")
    request = {"address": ALICE, "service": "web", "seconds": 3600}
    grant = lab.rest.post(GRANTS, request).expect(HTTPStatus.CREATED).json["id"]
    narrator.check("alice fetches web's page", reaches(alice, "web", URL, timeout=5))

    narrator.tell("She starts a long download. ovs-ofctl shows the rules made for it.")
    with Download(alice, WEB) as download:
        narrator.check("the download is running", download.is_flowing())
        there, back = _carriers(lab, download)
        for switch, rules in there.items():
            narrator.show(f"{switch}: {rules[0]}")
        narrator.check(
            f"her 5-tuple and its reverse are on one path ({', '.join(there)}) and nowhere else",
            list(there) in PATHS and list(back) == list(there),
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
            "its rules are gone", comes_true(lambda: not any(_carriers(lab, download)), 5)
        )
    narrator.check("alice cannot reach web any more", not reaches(alice, "web", URL))


def _carriers(lab: Lab, download: Download) -> list[dict[str, list[flows.Flow]]]:
    """The download's rules by switch: those towards web, and those back to alice."""
    port = download.client_port
    return [
        _rules(lab, tcp="", nw_src=ALICE, tp_src=port, nw_dst=WEB, tp_dst=80),
        _rules(lab, tcp="", nw_src=WEB, tp_src=80, nw_dst=ALICE, tp_dst=port),
    ]


def _rules(lab: Lab, **match: object) -> dict[str, list[flows.Flow]]:
    return {s: found for s in campus.SWITCHES if (found := flows.dump(lab.node(s), **match))}
