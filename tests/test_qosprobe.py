"""qosprobe on live traffic."""

import csv
import io
import json
import subprocess

import pytest
from playwright.sync_api import expect

from bulkhead_lab import campus, dosguard, fwoffload, qosprobe
from bulkhead_lab.qosprobe import API, SHORT, request
from support import wait_until
from support.commands import LAB, environment
from support.qosprobe import has_meter, profile

PROBE_PRIORITIES = (35000, 34900)
# Whether a delay is short enough is not for a test on a busy machine to say.
ANY_DELAY = {"trials": 1, "maxMillis": 1000}


@pytest.fixture(scope="module", autouse=True)
def _probes(lab):
    with qosprobe.probes(lab.running):
        yield


@pytest.fixture(autouse=True)
def _nothing_is_left(lab):
    yield
    qosprobe.cancel_all(lab.running)
    wait_until(lambda: not probe_rules(lab), "the experiments' rules to go", timeout=10)


@pytest.fixture(scope="module")
def probed(lab, _probes):
    """One run on each switch, by the switch's name."""
    requests = [request("guarantee", switch, **SHORT) for switch in ("s1", "s2", "s3")]
    runs = qosprobe.conclude(lab.running, [*requests, request("priority", "s4", **SHORT)])
    return dict(zip(campus.SWITCHES, runs, strict=True))


def probe_rules(lab):
    flows = (flow for switch in lab.switches.values() for flow in switch.flows())
    return [flow for flow in flows if flow.priority in PROBE_PRIORITIES]


def mean(run, metric):
    return run["metrics"][metric]["mean"]


def findings(runs):
    return [run["finding"] for run in runs]


def start_metering(lab, switch):
    """Returns in the stage in which the switch has a rule that uses a meter."""
    run = qosprobe.start(lab.running, request("meter", switch.name, stageSeconds=3, trials=20))

    def is_metering():
        rules = (flow for flow in switch.flows() if flow.priority in PROBE_PRIORITIES)
        return any("meter" in flow.actions for flow in rules)

    wait_until(is_metering, "stage 2", 60)
    return run


@pytest.mark.slow
def test_three_switches_are_told_apart(lab, probed):
    s1, s2, s3, _ = probed.values()

    assert findings([s1, s2, s3]) == ["as-promised", "ignores-queues", "wrong-shares"]
    assert mean(s1, "flow1Kbps") == pytest.approx(9000, rel=0.1)
    assert mean(s1, "flow2Kbps") == pytest.approx(1000, rel=0.1)
    assert mean(s3, "flow1Kbps") == pytest.approx(5000, rel=0.1)
    assert s1["queueSelection"] == {"setQueue": "ignored", "dscp": "works", "used": "dscp"}
    assert [profile(lab, s)["fitness"] for s in (lab.s1, lab.s2, lab.s3)] == [
        "fit",
        "unfit",
        "unfit",
    ]
    assert profile(lab, lab.s1)["make"]["hardware"] == "Open vSwitch"


def test_priority_starves_a_flow_and_the_series_show_it(probed):
    run = probed["s4"]
    series = run["trials"][0]["series"]

    assert run["verdict"] == "pass"
    assert mean(run, "flow2Kbps") < 500
    assert len(series["throughput"]["flow 2"]) * run["axis"]["step"] == 9
    assert sum(series["goodput"]["flow 1"][16:24]) / 8 > 8000
    assert series["retransmissions"]["flow 2"][-1] > 0
    assert 20 < max(series["srtt"]["flow 1"]) < 5000
    assert "secondsToRecover" in run["metrics"]


@pytest.mark.slow
def test_a_flood_inverted_priority_a_meter_and_a_wrong_rate(lab):
    flood, wrong, meter, inverted = runs = qosprobe.conclude(
        lab.running,
        [
            request("flood", "s1", **SHORT),
            request("guarantee", "s2", bottleneckKbps=5000, **SHORT),
            request("meter", "s3", **SHORT),
            request("inverted-priority", "s4", **SHORT),
        ],
    )

    assert findings(runs) == ["as-promised", "no-bottleneck", "as-promised", "as-promised"]
    assert mean(flood, "unprotectedKbps") < 0.5 * mean(flood, "flow1Kbps")
    assert wrong["verdict"] == "inconclusive"
    assert mean(meter, "flow1Kbps") == pytest.approx(4000, rel=0.1)
    assert mean(inverted, "flow1Kbps") < 500
    wait_until(lambda: not has_meter(lab.s3), "the meter to go")


@pytest.mark.slow
def test_the_control_plane_is_measured_unseen_by_the_other_apps(lab, isolation):
    def bypass_budget():
        return fwoffload.rows(lab.running, "tables", switch=lab.s4.id)[0]["budget"]

    lab.s4.limit_flows(600)
    unmeasured = bypass_budget()

    delay, packet_in, rate, capacity = runs = qosprobe.conclude(
        lab.running,
        [
            request("rule-delay", "s1", **ANY_DELAY),
            request("packet-in-delay", "s2", **ANY_DELAY),
            request("install-rate", "s3", trials=2, minRulesPerSecond=1),
            request("table-capacity", "s4", fillTable=True),
        ],
    )

    assert findings(runs) == ["as-promised"] * 3 + ["too-small"]
    assert len(delay["trials"][0]["series"]["delay"]["barrier to forwarding"]) == 10
    assert mean(packet_in, "packetInMillis") > 0
    speed = rate["metrics"]["rulesPerSecond"]
    assert speed["low"] <= speed["mean"] <= speed["high"]
    assert mean(capacity, "rulesHeld") == pytest.approx(600, abs=10)
    assert profile(lab, lab.s4)["tableCapacity"] == mean(capacity, "rulesHeld")
    lab.undo.callback(lab.rest.delete, f"{API}/profiles/{lab.s4.id}")

    def budget():
        (s4,) = (one for one in isolation.get("status")["tables"] if one["switch"] == lab.s4.id)
        return s4["capacity"]

    wait_until(lambda: (budget() or 10**9) <= 600, "isolation to take the capacity")
    half = mean(capacity, "rulesHeld") // 2
    wait_until(lambda: bypass_budget() == half < unmeasured, "fwoffload to take half of it")
    assert not dosguard.mitigations(lab.running)
    relayed = isolation.events("denial", "10.0.3.22")
    assert not [event for event in relayed if "udp" in event["message"].lower()]

    lab.rest.delete(f"{API}/profiles/{lab.s4.id}").expect(204)
    wait_until(lambda: bypass_budget() == unmeasured, "fwoffload to forget the capacity")


@pytest.mark.slow
def test_a_port_has_one_run_until_that_is_cancelled(lab):
    run = start_metering(lab, lab.s1)
    across = request("rule-delay", "s2") | {"sink": "sink1"}

    assert f"run {run} is using" in lab.rest.post(f"{API}/runs", across).expect(409).text
    assert 0 < lab.rest.get(f"{API}/runs/{run}").json["progress"] < 1
    assert lab.cli("qosprobe:cancel", run).returncode == 0

    ended = qosprobe.await_end(lab.running, run)
    assert (ended["state"], ended["verdict"]) == ("cancelled", "inconclusive")
    assert probe_rules(lab) == []
    wait_until(lambda: not has_meter(lab.s1), "the meter to go")
    wait_until(lambda: not lab.running.node("source1").check("ss", "-Hun"), "the traffic to stop")


@pytest.mark.slow
def test_the_shell_shows_progress_while_it_waits(lab):
    start = [LAB, "cli", "qosprobe:start", "--wait", "meter", "source1", "sink1", "stageSeconds=9"]
    env = environment(lab.running.name)
    with subprocess.Popen(start, env=env, stdout=subprocess.PIPE, text=True) as shell:
        assert any("trial 1 of 3" in line for line in shell.stdout)
        qosprobe.cancel_all(lab.running)

        assert "It was cancelled by onos." in shell.stdout.read()
    assert shell.returncode == 0

    quiet = lab.cli("qosprobe:start", "--wait", "--json", "install-rate", "source1", "sink1")
    assert json.loads(quiet.stdout)["state"] == "done"


@pytest.mark.slow
def test_a_lost_or_unwilling_agent_never_passes(lab):
    lab.undo.callback(qosprobe.await_agents, lab.running)
    for host in ("sink2", "source3"):
        lab.undo.callback(qosprobe.start_agent, lab.running, host)
    qosprobe.start_agent(lab.running, "source3", "--max-kbps", "1000")
    lost = start_metering(lab, lab.s2)
    refused = qosprobe.start(lab.running, request("meter", "s3", **SHORT))

    qosprobe.agent(lab.running, "sink2").stop(kill=True)

    assert qosprobe.await_end(lab.running, lost)["finding"] == "agent-lost"
    assert "--max-kbps is 1000" in qosprobe.await_end(lab.running, refused)["reason"]
    assert "is not calling" in lab.rest.post(f"{API}/runs", request("meter", "s2")).expect(409).text


@pytest.mark.parametrize(
    ("fields", "start"),
    [
        ({"sink": "web"}, "sink: no agent web is registered"),
        ({"bottleneckKbps": 10**6}, "bottleneckKbps: "),
        ({"port": "of:0000000000000001/1"}, "port: no shortest path"),
        ({"experiment": "table-capacity"}, "fillTable: "),
    ],
)
def test_bad_requests_are_refused_by_name(lab, fields, start):
    refusal = lab.rest.post(f"{API}/runs", request("guarantee", "s1") | fields).expect(400).json
    assert refusal["message"].startswith(start)


def test_viewers_only_read_and_agents_need_their_token(lab, shell_viewer):
    viewer = lab.rest.as_user("guest", "guest")
    viewer.get(f"{API}/runs").expect(200)
    viewer.post(f"{API}/runs", request("meter", "s1")).expect(403)
    lab.rest.as_user(None).get(f"{API}/agents").expect(401)
    lab.rest.post(f"{API}/agent/poll", {}).expect(401)
    refusal = lab.cli("qosprobe:start", "meter", "source1", "sink1", **shell_viewer)
    assert "admin role" in refusal.stdout + refusal.stderr


def test_exports_the_shell_and_the_openapi_document(lab, probed):
    run = probed["s1"]

    def export(kind):
        return lab.rest.get(f"{API}/export?format={kind}&runs={run['id']}").expect(200)

    def rows(kind):
        return list(csv.DictReader(io.StringIO(export(kind).body.decode("utf-8-sig"))))

    assert export("json").json["runs"] == [run]
    assert {row["metric"] for row in rows("csv")} == set(run["metrics"])
    raw = [r for r in rows("series") if (r["quantity"], r["line"]) == ("throughput", "flow 1")]
    assert [float(r["value"]) for r in raw] == run["trials"][0]["series"]["throughput"]["flow 1"]
    assert export("html").text.count("<svg") == len(run["plots"]) == 5
    assert json.loads(lab.cli("qosprobe:export", run["id"]).stdout)["runs"] == [run]
    assert run["reason"] in lab.cli("qosprobe:run", run["id"]).stdout

    api = lab.rest.get(f"/onos/v1/docs/apis{API}/swagger.json").expect(200).json
    assert set(run) <= set(api["definitions"]["Run"]["properties"])
    assert set(profile(lab, lab.s1)) == set(api["definitions"]["Profile"]["properties"])
    for path in (p for p in api["paths"] if "{" not in p):
        lab.rest.get(API + path).expect(200)


def test_the_console_compares_switches_and_starts_runs(lab, probed, console):
    console.open("fitness")
    expect(console.rows("it failed the guarantee experiment")).to_have_count(2)
    expect(console.page.locator("img.plot")).to_have_count(3)
    wait_until(
        lambda: console.page.locator("img.plot").first.evaluate("i => i.naturalWidth"), "a plot"
    )
    console.page.get_by_role("link", name=f"Run {probed['s3']['id']}", exact=True).click()
    expect(console.page.locator("img.plot")).to_have_count(5)

    console.open("probes")
    console.press("Start a run")
    for label, value in {"Experiment": "meter", "Source": "source2", "Sink": "sink2"}.items():
        console.dialog.get_by_label(label, exact=True).select_option(value)
    console.fill({"Meter in kbit/s": "7"})
    console.press("Start", console.dialog)
    expect(console.dialog).to_contain_text("meterKbps: ")
    console.fill({"Meter in kbit/s": "2000"})
    console.confirm("Start")
    expect(console.page.get_by_role("progressbar")).to_be_visible()
    console.press("Cancel run")
    expect(console.page.get_by_text("It was cancelled by onos.")).to_be_visible()


@pytest.mark.slow
def test_it_works_alone_and_across_switches(lab):
    lab.undo.callback(lab.introduce_hosts)
    across = request("guarantee", "s2", **SHORT) | {"sink": "sink1"}
    for host in ("source2", "sink1", "source3", "sink3"):
        lab.running.node(host).ip("neighbour flush dev eth0")

    with dosguard.without(lab.running, "org.bulkhead.isolation", dosguard.APP):
        runs = qosprobe.conclude(
            lab.running, [across, request("packet-in-delay", "s3", **ANY_DELAY)]
        )

    assert findings(runs) == ["as-promised"] * 2
    assert runs[0]["device"] == lab.s1.id


@pytest.mark.slow
def test_a_killed_controller_leaves_no_rule_or_meter_and_keeps_the_profiles(lab, probed):
    before = profile(lab, lab.s2)
    run = start_metering(lab, lab.s1)
    assert has_meter(lab.s1)
    assert all(0 < flow.hard_timeout <= 40 for flow in probe_rules(lab))

    lab.restart(kill=True)

    ended = wait_until(lambda: lab.rest.poll(f"{API}/runs/{run}"), "qosprobe to start", 90)
    assert (ended["state"], ended["verdict"]) == ("interrupted", "inconclusive")
    wait_until(lambda: not probe_rules(lab) and not has_meter(lab.s1), "the switch to be clean", 60)
    assert profile(lab, lab.s2) == before
    qosprobe.await_agents(lab.running)
