"""Inspected services are reached through a firewall, and a large transfer then goes past it."""

import subprocess

from bulkhead_lab import campus, firewalls, flows, fwoffload
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.traffic import fetch, reaches
from bulkhead_lab.waiting import comes_true

TITLE = "fwoffload: firewalls see each connection begin, and switches carry the bulk"

GRANTS = "/onos/isolation/grants"
ALICE, FILES, ERP = (campus.HOSTS[name].addresses[0] for name in ("alice", "files", "erp"))
CLIENT_PORT = 30_404  # below the ports that the kernel gives to her other connections


def run(lab: Lab, narrator: Narrator) -> None:
    narrator.tell("alice is granted erp and files, which the policy has inspected.")
    grants = []
    for service in ("erp", "files"):
        request = {"address": ALICE, "service": service, "seconds": 120}
        grants.append(lab.rest.post(GRANTS, request).expect(201).json["id"])
    try:
        _filter(lab, narrator)
        _transfer(lab, narrator)
        _fail_over(lab, narrator)
    finally:
        for grant in grants:
            lab.rest.delete(f"{GRANTS}/{grant}")


def _filter(lab: Lab, narrator: Narrator) -> None:
    narrator.check("she gets erp's page", _reaches_erp(lab))
    answer = fetch(lab.node("alice"), f"http://{ERP}{firewalls.FORBIDDEN_PATH}", timeout=10)
    refused = "403 Forbidden" in (answer or "")
    narrator.check(f"{_firewall(lab)} refuses her request for {firewalls.FORBIDDEN_PATH}", refused)


def _transfer(lab: Lab, narrator: Narrator) -> None:
    def bypass() -> list[flows.Flow]:
        return flows.dump(lab.node("s1"), tp_src=CLIENT_PORT)

    narrator.tell("She uploads to files at 100 Mbit/s for four seconds.")
    command = ["timeout", "60", "iperf3", "-c", FILES, "-t4", "-b100M", f"--cport={CLIENT_PORT}"]
    with lab.node("alice").popen(command, stdout=subprocess.DEVNULL) as upload:
        narrator.check("the connection gets rules of its own", comes_true(bypass, 10))
        narrator.show(f"s1: {bypass()[0]}")
    narrator.check("the upload completes", upload.returncode == 0)
    narrator.check("the rules go once it is idle", comes_true(lambda: not bypass(), 20))
    (record, *_) = (
        row
        for route in ("connections", "records")
        for row in fwoffload.rows(lab, route, sourcePort=CLIENT_PORT)
    )
    narrator.show(
        "{firewallBytes:,} bytes through {firewall}, {bypassedBytes:,} past".format(**record)
    )
    narrator.check("most went past the firewall", record["bypassedBytes"] > record["firewallBytes"])


def _fail_over(lab: Lab, narrator: Narrator) -> None:
    dead = _firewall(lab)
    narrator.tell(f"The agent of her firewall, {dead}, is killed.")
    agent = fwoffload.agent(lab, dead)
    agent.stop(kill=True)
    try:
        narrator.check("she is moved to the other", comes_true(lambda: _firewall(lab) != dead, 10))
        narrator.check("she gets erp's page again", _reaches_erp(lab))
    finally:
        agent.start()
        fwoffload.await_firewalls(lab)


def _reaches_erp(lab: Lab) -> bool:
    return reaches(lab.node("alice"), "erp", f"http://{ERP}/", timeout=10)


def _firewall(lab: Lab) -> str:
    return "".join(row["firewall"] for row in fwoffload.rows(lab, "devices", address=ALICE))
