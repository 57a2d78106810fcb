"""The switches enforce the grants while the controller is dead."""

from http import HTTPStatus

from bulkhead_lab import operations
from bulkhead_lab.demo.isolation import ALICE, GRANTS, URL, WEB
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.traffic import Download, reaches

TITLE = "Isolation: the switches go on without the controller"


def run(lab: Lab, narrator: Narrator) -> None:
    alice, bob = lab.node("alice"), lab.node("bob")

    narrator.tell("The operator grants web to alice, and she starts a download.")
    request = {"address": ALICE, "service": "web", "seconds": 3600}
    grant = lab.rest.post(GRANTS, request).expect(HTTPStatus.CREATED).json["id"]
    with Download(alice, WEB) as download:
        narrator.tell("The controller is killed, and the hosts forget their neighbours.")
        with operations.stopped(lab, kill=True):
            for name in ("alice", "web"):
                lab.node(name).ip("neighbour flush dev eth0")
            narrator.check("alice's download goes on", download.is_flowing(within=5))
            narrator.check("alice opens a new connection", reaches(alice, "web", URL))
            narrator.check("bob still cannot reach web", not reaches(bob, "web", URL))
            narrator.tell("The controller starts again.")
        narrator.check("the download is still running", download.is_flowing())
    lab.rest.delete(f"{GRANTS}/{grant}").expect(HTTPStatus.NO_CONTENT)
