"""fwoffload's routes, commands and page, as operators and agents use them."""

import json

import pytest
from playwright.sync_api import expect

from bulkhead_lab import fwoffload
from bulkhead_lab.fwoffload import API
from support import wait_until
from support.offload import LARGE

TUPLE = {
    "protocol": "tcp",
    "source": "10.0.0.11",
    "sourcePort": 1,
    "destination": "10.0.1.12",
    "destinationPort": 2,
}


def test_a_detector_asks_for_a_bypass_and_then_vetoes_it(lab, isolation, offload):
    detector, token = lab.rest.as_user(None), offload.token("ids")
    pipe = offload.pipe()
    offload.await_record(pipe, state="inspected")

    detector.post(f"{API}/agent/offloads", pipe.tuple, token).expect(202)
    offload.await_record(pipe, state="offloaded")
    assert [row["sourcePort"] for row in offload.rows("offloads")] == [pipe.port]

    detector.post(f"{API}/agent/vetoes", pipe.tuple | {"reason": "odd"}, token).expect(201)
    offload.await_no_bypass()
    assert pipe.carries(LARGE)
    wait_until(lambda: offload.record(pipe)["firewallBytes"] > LARGE, "the firewall's count")
    detector.post(f"{API}/agent/offloads", pipe.tuple, token).expect(409)
    assert isolation.await_event("offload-veto", "odd")["actor"] == "ids"


def test_a_token_opens_the_agents_routes_and_nothing_else(lab, offload):
    nobody, token = lab.rest.as_user(None), offload.token("ids")

    nobody.post(f"{API}/agent/offloads", TUPLE, token).expect(404)
    assert "wires no firewall" in nobody.post(f"{API}/agent/report", {}, token).expect(403).text
    for route in (f"{API}/offloads", f"{API}/agents", "/onos/isolation/grants", "/onos/v1/devices"):
        nobody.get(route, token).expect(401)
    nobody.get(f"{API}/agent/../offloads", token).expect(400, 401, 404)
    for route in ("report", "offloads", "vetoes"):
        nobody.post(f"{API}/agent/{route}", TUPLE).expect(401)
        lab.rest.post(f"{API}/agent/{route}", TUPLE).expect(401)

    assert lab.cli("fwoffload:agent-remove", "ids").returncode == 0
    nobody.post(f"{API}/agent/offloads", TUPLE, token).expect(401)


@pytest.mark.slow
def test_an_agent_takes_up_a_new_token_by_itself(lab, offload):
    offload.configure(silenceMillis=60_000)
    agent = offload.agent("fw1")
    before = len(agent.log())

    agent.register()

    wait_until(lambda: "Connected" in agent.log()[before:], "the agent to be back")
    assert "401" in agent.log()[before:]


@pytest.mark.parametrize(
    ("method", "route", "body", "status", "start"),
    [
        ("GET", "offloads?colour=red", None, 400, "colour: unknown parameter"),
        ("PUT", "firewalls/fw9/drain", None, 404, "name: "),
        ("PUT", "firewalls/fw1/drain?force=maybe", None, 400, "force: "),
        ("PUT", "policy", {"policy": "best"}, 400, "policy: "),
        ("POST", "offloads", TUPLE, 404, "no firewall has accepted"),
        ("POST", "vetoes", TUPLE | {"protocol": "icmp"}, 400, "protocol: "),
        ("POST", "vetoes", TUPLE | {"destination": "::1"}, 400, "destination: "),
        ("POST", "agents", {"name": "fw1"}, 409, "name: "),
    ],
)
def test_bad_input_is_refused_by_name(lab, method, route, body, status, start):
    refusal = lab.rest.request(method, f"{API}/{route}", body).expect(status).json
    assert refusal["message"].startswith(start)


def test_a_bad_setting_is_reported_and_changes_nothing(lab, offload):
    lab.undo.callback(fwoffload.configure, lab.running, durationMillis=1000)
    lab.rest.post(fwoffload.COMPONENT, {"durationMillis": -1}).expect(200)

    assert "durationMillis" in wait_until(lambda: offload.status()["warnings"], "a warning")[0]
    assert offload.status()["settings"]["durationMillis"] == 1000


def test_a_viewer_may_only_read(lab, shell_viewer):
    viewer = lab.rest.as_user("guest", "guest")
    viewer.get(f"{API}/offloads").expect(200)
    viewer.post(f"{API}/agents", {"name": "mine"}).expect(403)
    for command in ("agent-add mine", "drain fw1", "veto tcp 10.0.0.11 1 10.0.1.12 2"):
        refusal = lab.cli(f"fwoffload:{command}", **shell_viewer)
        assert "admin role" in refusal.stdout + refusal.stderr


def test_the_shell_and_the_openapi_document_match_the_routes(lab):
    paths = lab.rest.get(f"/onos/v1/docs/apis{API}/swagger.json").expect(200).json["paths"]
    readable = [path for path in paths if "get" in paths[path] and "{" not in path]
    commands = {"/overlay/flows": "overlay-flows"}

    assert len(readable) == 16
    for path in readable:
        command = commands.get(path, path.rpartition("/")[2])
        printed = json.loads(lab.cli(f"fwoffload:{command}", "--json").stdout)
        assert printed.keys() == lab.rest.get(API + path).expect(200).json.keys()


def test_the_console_shows_a_bypass_and_takes_it_back(lab, offload, console):
    pipe, _ = offload.offloaded_pipe()
    lab.undo.callback(lab.rest.delete, f"{API}/firewalls/fw1/drain")
    console.open("firewalls")
    row = console.rows(f"{lab.alice.ip}:{pipe.port}")

    expect(row).to_contain_text("offloaded")
    expect(console.page.locator(".chart rect").first).to_be_attached()
    expect(console.rows("2 of 1,000")).to_have_count(3)

    console.press("Veto", row)
    console.confirm("Veto")
    expect(row).to_contain_text("vetoed")
    offload.await_no_bypass()

    console.press("Drain", console.rows("s4/31"))
    console.confirm("Drain")
    assert offload.rows("firewalls", drained=True)[0]["name"] == "fw1"
