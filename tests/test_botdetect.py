"""Imitations of bots among honest hosts, from the first packet to the quarantine."""

import json
import socket
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect
from scapy.layers.inet import IP, TCP
from scapy.layers.l2 import Ether

from bulkhead_lab import bots, fwoffload, operations, telemetry
from bulkhead_lab.bots import API, ORDER, SERVER
from support import wait_until
from support.operations import files_with, karaf

pytestmark = pytest.mark.slow


@pytest.fixture
def imitations(lab, isolation):
    return bots.Imitations(lab.running, lab.undo)


def await_listed(lab, host, **fields):
    def found():
        entry = bots.listed(lab.running).get(host.ip, {})
        return entry if entry and fields.items() <= entry.items() else None

    return wait_until(found, f"{host} to be listed with {fields}", 60)


def detectors(entry):
    return {evidence["detector"] for evidence in entry["evidence"]}


def test_the_imitations_are_found_and_the_honest_hosts_are_not(lab, isolation, imitations):
    imitations.start_office()

    found = {host: await_listed(lab, host) for host in (lab.bob, lab.mallory, lab.phone)}
    imitations.stop()
    bots.await_quiet(lab.running)

    assert [detectors(entry) for entry in found.values()] == [{"beacon"}, {"peer-to-peer"}, {"irc"}]
    assert set(bots.listed(lab.running)) == {host.ip for host in found}
    assert {entry["verdict"] for entry in found.values()} == {"suspect"}
    assert isolation.list("quarantines") == []


def test_two_signals_quarantine_until_an_operator_says_otherwise(
    lab, isolation, imitations, console
):
    imitations.irc("bob", ORDER)
    await_listed(lab, lab.bob, verdict="suspect")
    assert lab.bob.reaches(lab.remote)

    imitations.scan("bob")

    assert detectors(await_listed(lab, lab.bob, verdict="bot", quarantined=True)) == {"irc", "scan"}
    assert not lab.bob.reaches(lab.remote)
    state = lab.bob.check("curl", "-sk", f"https://{lab.portal.ip}/api/state")
    assert f"ports of {SERVER}" in state
    assert "!scan" in isolation.await_event("bot")["message"]
    assert "in quarantine" in lab.cli("botdetect:evidence", lab.bob.ip).stdout

    console.open("bots")
    console.press("Evidence", console.rows(lab.bob.ip))
    expect(console.dialog.get_by_role("img", name="Seconds from the first")).to_be_visible()
    console.page.keyboard.press("Escape")
    console.press("Not a bot", console.rows(lab.bob.ip))
    console.fill({"Note": "<b>our scanner</b>"})
    console.confirm("Not a bot")
    expect(console.rows("<b>our scanner</b>")).to_contain_text(f"Any host may call {SERVER}")
    wait_until(lambda: lab.bob.reaches(lab.remote), "bob to be free")

    imitations.irc("alice", ORDER, port=6668)
    imitations.scan("bob", range(2000, 2030))
    bots.await_quiet(lab.running)
    assert bots.listed(lab.running) == {}

    lab.rest.delete(f"{API}/dismissals/{lab.bob.mac}").expect(204)
    imitations.scan("bob", range(3000, 3030))
    assert detectors(await_listed(lab, lab.bob)) == {"scan"}


def test_a_released_bot_starts_afresh(lab, isolation, imitations):
    imitations.irc("bob", ORDER)
    imitations.scan("bob")
    await_listed(lab, lab.bob, quarantined=True)
    bots.await_quiet(lab.running)

    lab.rest.delete(f"/onos/isolation/quarantines/{lab.bob.mac}").expect(204)

    bots.await_quiet(lab.running)
    assert bots.listed(lab.running) == {}
    assert isolation.list("quarantines") == []


@pytest.mark.usefixtures("floods_allowed")
@pytest.mark.parametrize("forger", ["mallory", "alice"], ids=["another port", "the same port"])
def test_forged_traffic_frames_nobody(lab, isolation, imitations, forger):
    imitations.irc("alice", ORDER)
    await_listed(lab, lab.alice, verdict="suspect")
    since = datetime.now(UTC).isoformat()
    mac = lab.alice.mac if forger == "mallory" else "02:00:00:00:99:99"
    scan = IP(src=lab.alice.ip, dst=SERVER) / TCP(sport=4000, dport=(1000, 1099))
    order = (
        IP(src=SERVER, dst=lab.bob.ip) / TCP(sport=6667, dport=4000, flags="PA") / f"{ORDER}\r\n"
    )

    lab.hosts[forger].send(*(Ether(src=mac, dst=lab.router.mac) / each for each in (*scan, order)))

    bots.await_quiet(lab.running)
    forged = telemetry.rows(
        lab.running, "flows", source=lab.alice.ip, sourceCheck="forged", since=since
    )
    assert len(forged) == 100
    assert {address: detectors(entry) for address, entry in bots.listed(lab.running).items()} == {
        lab.alice.ip: {"irc"}
    }


def test_a_service_is_listed_and_left_to_the_operator(lab, isolation, imitations):
    imitations.irc("web", ORDER)
    imitations.scan("web")

    assert "a service" in await_listed(lab, lab.web, verdict="bot")["spared"]
    assert isolation.list("quarantines") == []


def test_a_loaded_model_is_a_detector(lab, imitations):
    failed_flows = {"description": "test", "hidden": [[0] * 4 + [1] + [0] * 8], "output": [10, -5]}
    lab.undo.callback(lab.rest.delete, f"{API}/model")
    assert (
        "output:" in lab.rest.put(f"{API}/model", failed_flows | {"output": [1]}).expect(400).text
    )
    assert lab.rest.put(f"{API}/model", failed_flows).expect(200).json["model"] == "test"

    imitations.scan("bob", range(1000, 1110))

    wait_until(lambda: "model" in detectors(await_listed(lab, lab.bob)), "the model's evidence")
    assert json.loads(lab.cli("botdetect:status", "--json").stdout)["suspects"] == 1


def test_a_crash_loses_no_verdict_and_no_flow(lab, isolation, imitations):
    imitations.irc("bob", ORDER)
    imitations.irc("alice", ORDER, port=6668)
    imitations.scan("alice")
    await_listed(lab, lab.alice, quarantined=True)
    isolation.grant(lab.mallory, "erp")
    wait_until(lambda: lab.mallory.reaches(lab.erp), "a connection through the firewall")
    (inspected, *_) = wait_until(
        lambda: fwoffload.rows(lab.running, "records", source=lab.mallory.ip), "its end", 150
    )
    wait_until(
        lambda: files_with(karaf(lab.running.controller) / "data/bulkhead/flows", inspected["id"]),
        "the archive",
        30,
    )
    bots.await_quiet(lab.running)
    listed, flows = (
        bots.listed(lab.running),
        telemetry.rows(lab.running, "flows", destinationPort=6668),
    )

    with operations.stopped(lab.running, kill=True):
        meanwhile = lab.mallory.socket(socket.SOCK_DGRAM)
        meanwhile.sendto(bytes(72), (lab.erp.ip, 9))

    assert bots.listed(lab.running) == listed
    assert telemetry.rows(lab.running, "flows", destinationPort=6668)[-len(flows) :] == flows
    assert fwoffload.rows(lab.running, "records", id=inspected["id"]) == [inspected]
    query = {
        "sourcePort": meanwhile.getsockname()[1],
        "destinationPort": 9,
        "since": lab.test_began,
    }
    (flow,) = wait_until(lambda: telemetry.rows(lab.running, "flows", **query), "the late flow", 30)
    assert flow["bytes"] == 100
