"""A beaconing host is found, explained and quarantined, and its flows are in the history."""

from contextlib import ExitStack

from bulkhead_lab import bots, campus, telemetry
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.traffic import reaches
from bulkhead_lab.waiting import comes_true

TITLE = "telemetry and botdetect: a bot is found, explained and quarantined"
BOT = str(campus.HOSTS["bob"].ip)
CALLS = 20
URL = f"http://{bots.SERVER}/"


def run(lab: Lab, narrator: Narrator) -> None:
    with ExitStack() as undo:
        imitations = bots.Imitations(lab, undo)

        def is_listed(**fields: object) -> bool:
            return fields.items() <= dict(bots.listed(lab).get(BOT, {})).items()

        narrator.tell("alice browses. bob calls one outside server about every 0.8 s.")
        imitations.browse("alice")
        imitations.beacon("bob")
        narrator.check("bob is a suspect", comes_true(lambda: is_listed(verdict="suspect"), 60))
        narrator.check("one signal cuts nobody off", reaches(lab.node("bob"), "remote", URL))

        narrator.tell("bob scans the server's ports.")
        imitations.scan("bob")
        narrator.check(
            "bob is a bot, in quarantine", comes_true(lambda: is_listed(quarantined=True), 30)
        )
        for evidence in bots.listed(lab)[BOT]["evidence"]:
            narrator.show("{detector}: {text}".format(**evidence))
        narrator.check("he reaches nothing", not reaches(lab.node("bob"), "remote", URL))
        state = lab.node("bob").run("curl", "-sk", "-m5", f"https://{campus.PORTAL.ip}/api/state")
        narrator.check("the portal tells him why", "behaves like a bot" in state.stdout)
        narrator.check("alice is on no list", list(bots.listed(lab)) == [BOT])

        narrator.tell(f"GET {telemetry.API}/flows?address={BOT}&destinationPort=80")
        flows = telemetry.rows(lab, "flows", address=BOT, destinationPort=80, outcome="answered")
        narrator.check("his calls are in the history", len(flows) >= CALLS)
        narrator.show(
            "{start} {source}:{sourcePort} > {destination}:{destinationPort}, {bytes} bytes".format(
                **flows[0]
            )
        )
