"""A flood is dropped at its sender's port, and nobody else notices."""

from bulkhead_lab import campus, dosguard
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.flood import Flood
from bulkhead_lab.lab import Lab
from bulkhead_lab.traffic import Download, reaches
from bulkhead_lab.waiting import comes_true

TITLE = "dosguard: a flood stops at its sender's port"

GRANTS = "/onos/isolation/grants"
WEB = campus.HOSTS["web"].addresses[0]
URL = f"http://{WEB}/"


def run(lab: Lab, narrator: Narrator) -> None:
    narrator.tell("alice and mallory share a switch, and are both granted web.")
    grants = []
    for host in ("alice", "mallory"):
        request = {"address": campus.HOSTS[host].ip, "service": "web", "seconds": 120}
        grants.append(lab.rest.post(GRANTS, request).expect(201).json["id"])
    try:
        _flood(lab, narrator)
    finally:
        for grant in grants:
            lab.rest.delete(f"{GRANTS}/{grant}")


def _flood(lab: Lab, narrator: Narrator) -> None:
    alice = lab.node("alice")
    with Download(lab.node("mallory"), WEB) as download:
        narrator.tell("mallory starts a download, and then 1,000 new flows a second to media.")
        with Flood(lab, "mallory", "ports", rate=1000, seconds=30):
            dropped = comes_true(lambda: dosguard.drop_rules(lab, "mallory"), 10)
            narrator.check("s1 drops the flood on her port", dropped)
            narrator.show(f"s1: {dosguard.drop_rules(lab, 'mallory')[0]}")
            narrator.check("alice still opens connections", reaches(alice, "web", URL, timeout=5))
            narrator.check("mallory's own download goes on", download.is_flowing(within=5))

    narrator.tell(f"The flood has stopped, and the operator lifts it: DELETE {dosguard.API}/…")
    for incident in dosguard.mitigations(lab):
        narrator.show("incident {id}: {signal}, {rate} flows a second on {port}".format(**incident))
    dosguard.lift_all(lab)
    narrator.check(
        "the rule is gone", comes_true(lambda: not dosguard.drop_rules(lab, "mallory"), 10)
    )
