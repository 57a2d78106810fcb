"""sizing, on HAProxy and tinyproxy under real CPU quotas."""

import json

import pytest
from playwright.sync_api import expect

from bulkhead_lab import campus, forwarder, sizing
from bulkhead_lab.sizing import API, CHAIN, SIZE
from support import wait_until

pytestmark = pytest.mark.slow


def plain_profile():
    """Latency is flows * 100 ms / CPU percent."""
    grid = [(r, f, c) for r in (10, 400) for f in (2, 16, 64) for c in (10, 25, 60)]
    point = {"size": SIZE, "usedPercent": 0.1}
    return {
        "samples": [
            point
            | {"rate": r, "achievedRate": r, "flows": f, "cpuPercent": c, "p95Millis": 100 * f / c}
            for r, f, c in grid
        ]
    }


def test_a_rising_load_breaks_the_limit_and_sizing_restores_it(lab, isolation, console):
    chain = lab.undo.enter_context(sizing.chain(lab.running))
    for kind in chain.spares:
        chain.start_run(kind, kind, sizing.SMALL_GRID)
        assert len(sizing.await_run(lab.running, kind)) == 10
    limit = chain.limit_for(100, 28)
    chain.allot(3 * [sizing.LEAST_CPU])
    chain.define(limit, automatic=True)
    with chain.loaded(100, SIZE, 4):
        before = chain.await_state("within", 4)["allocation"]

    with chain.loaded(100, SIZE, 28):
        chain.await_state("over", 28)
        after = chain.await_state("within", 28)["allocation"]

        assert sum(each["cpuPercent"] for each in after) > sum(
            each["cpuPercent"] for each in before
        )
        assert isolation.events("allocation", "28 flows")
        assert "p95: " in lab.cli("sizing:recommend", CHAIN).stdout
        console.open("sizing?profile=proxy")
        expect(console.page.locator("svg.chart")).to_contain_text("working point")
    assert "resctrl offers no allocation" in sizing.rows(lab.running, "instances")[0]["placement"]


def test_a_run_is_cancelled_and_resumed_and_loads_nothing_that_serves(lab):
    chain = lab.undo.enter_context(sizing.chain(lab.running, ["balancer"]))
    request = sizing.SMALL_GRID | {"profile": "live", "instance": "host/balancer"}
    assert "may be serving" in lab.rest.post(f"{API}/runs", request).expect(409).json["message"]
    chain.start_run("balancer", "own", sizing.SMALL_GRID)
    wait_until(lambda: sizing.rows(lab.running, "runs")[0]["done"] >= 2, "two samples")

    assert "is cancelled" in lab.cli("sizing:cancel", "own").stdout
    kept = lab.rest.get(f"{API}/profiles/own").json["samples"]
    user = chain.programs.spawn(sizing.load_command(chain.spares["balancer"].url, 800, SIZE, 8, 60))
    lab.rest.post(f"{API}/runs/own/resume", {}).expect(200)
    (failed,) = wait_until(lambda: sizing.rows(lab.running, "runs", state="failed"), "a refusal")
    assert "may be serving users" in failed["error"]
    user.kill()
    user.wait()
    lab.rest.post(f"{API}/runs/own/resume", {}).expect(200)

    assert sizing.await_run(lab.running, "own")[: len(kept)] == kept
    exported = json.loads(lab.cli("sizing:profile-export", "own").stdout)
    lab.undo.callback(lab.rest.delete, f"{API}/profiles/copy")
    assert lab.rest.put(f"{API}/profiles/copy", exported).expect(200).json["samples"] == 10
    lab.rest.put(f"{API}/profiles/copy", exported).expect(409)
    outside = f"{API}/profiles/copy/prediction?rate=100&size={SIZE}&flows=500&cpuPercent=20"
    assert "flows 4 to 32" in lab.rest.get(outside).expect(409).json["message"]


def test_the_pool_is_drained_and_grown_with_no_connection_lost(lab, offload):
    lab.undo.callback(lab.rest.delete, f"{API}/profiles/plain")
    chain = lab.undo.enter_context(sizing.chain(lab.running, []))
    for name in campus.FIREWALLS:
        function = chain.programs.start("firewall", chain.programs.origin)
        chain.start_agent(name, [f"--instance=filter={function.cgroup}"])
    lab.rest.put(f"{API}/profiles/plain", plain_profile()).expect(200)
    pipe = offload.pipe()
    used = offload.firewall_of(pipe)
    instances = [f"{name}/filter" for name in sorted(campus.FIREWALLS, key=used.__eq__)]
    pool = {"profile": "plain", "instances": instances, "firewallPool": True}
    chain.define(60, functions=[pool | {"minCpuPercent": 10, "maxCpuPercent": 60}])

    def apply(flows):
        route = f"{API}/chains/{CHAIN}/apply?rate=100&size={SIZE}&flows={flows}"
        wanted = lab.rest.post(route, {}).expect(200).json["allocation"]
        wait_until(lambda: chain.status()["allocation"] == wanted, "the quotas")
        assert pipe.carries()
        return [row["name"] for row in offload.rows("firewalls") if row["drained"]]

    assert apply(flows=4) == [used]
    assert apply(flows=60) == []


def test_a_firewall_that_polls_reports_its_load(lab, offload):
    running = lab.undo.enter_context(forwarder.running())
    agent = offload.agent("fw1")
    lab.undo.callback(agent.stop)
    agent.start(f"--poll-counters={running.counters}")

    def utilisation():
        return offload.rows("firewalls", name="fw1")[0]["utilisationPercent"]

    wait_until(lambda: utilisation() == 0, "an idle loop")
    with running.fed(1_000):
        wait_until(lambda: running.read().packets > 2_000, "some load")
        assert utilisation() < 20
