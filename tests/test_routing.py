"""Routing by forecast, and draining, on live traffic."""

import re

import pytest
from playwright.sync_api import expect

from bulkhead_bench import streams
from bulkhead_lab import campus, install, routing, transfers
from support import on_both_pipelines, wait_until
from support.failover import cut

FIRST_PORT = 41_000


def busy_paths(lab):
    return sum(kbps > routing.KBPS / 2 for kbps in routing.server_loads(lab.running))


def spread_two(lab):
    lab.undo.enter_context(routing.slowed(lab.running))
    running = lab.undo.enter_context(transfers.offered(lab.running, "alice"))
    for port in routing.ports_on_one_path(lab.running, "alice", FIRST_PORT):
        running.start("alice", port)
    wait_until(lambda: busy_paths(lab) == 1, "one path to fill")
    wait_until(lambda: busy_paths(lab) == 2, "both paths to fill", 60)
    return running


def drain(lab, ends):
    cable = routing.trunk(*ends)
    lab.undo.callback(routing.change, lab.running, cable, drained=False)
    assert lab.cli("isolation:drain", f"{ends[0]}/{campus.port_towards(ends[1])}").returncode == 0
    wait_until(
        lambda: routing.rows(lab.running, "links", port=cable.port, state="drained"), "the drain"
    )


@pytest.mark.slow
@on_both_pipelines
def test_two_transfers_that_share_a_path_end_up_on_both(lab, isolation, console, pipeline):
    running = spread_two(lab)

    assert "moved off a link" in routing.rows(lab.running, "moves")[0]["reason"]
    assert ("type=select" in lab.s4.ofctl("dump-groups")) or pipeline == "exact"
    listed = isolation.list("connections", port=transfers.PORT)
    assert [each["passage"] == "tracked" for each in listed] == 2 * [pipeline == "conntrack"]
    if pipeline == "exact":
        paths = [routing.path_of(lab.running, "alice", each["sourcePort"]) for each in listed]
        assert {path[1] for path in paths} == {lab.s2.id, lab.s3.id}
    result = isolation.get("verify")
    assert (result["verified"], result["violations"]) == (True, [])
    assert re.search(r"0004/22 .* up +10000 +\d+ +\d+ +\w", lab.cli("isolation:links").stdout)
    assert "BUCKETS" in lab.cli("isolation:splits").stdout
    assert "moved off a link" in lab.cli("isolation:moves").stdout
    assert "FORECASTKBPS" in lab.cli("isolation:link-history", "s4/22").stdout

    page = console.page
    console.open("map")
    expect(page.locator(".map .load")).to_have_count(4)
    page.locator(".map .load").last.click()
    expect(page.locator("svg.chart polyline")).to_have_count(4)
    expect(page.get_by_text("moved off a link").first).to_be_visible()
    assert running.broken() == 0


@pytest.mark.slow
@on_both_pipelines
def test_routes_outlast_an_upgrade(lab, isolation):
    running = spread_two(lab)

    install.install(lab.rest, install.built_apps())

    wait_until(lambda: lab.rest.poll(f"{routing.API}/links"), "isolation to answer")
    assert wait_until(lambda: busy_paths(lab), "a snapshot", 60) == 2
    assert (routing.rows(lab.running, "moves"), running.broken()) == ([], 0)


@pytest.mark.slow
@on_both_pipelines
def test_a_drained_link_can_be_unplugged_without_loss(lab, isolation):
    isolation.grant_tracked(lab.alice, "web")
    started = []
    for port, inspection in enumerate(("none", "stateful"), streams.PORT):
        fields = {"protocols": "udp", "ports": port, "inspection": inspection}
        isolation.put_service(f"udp{port}", addresses=lab.media.ip, **fields)
        isolation.grant_tracked(lab.alice, f"udp{port}")
        streaming = streams.streaming(lab.running, 4 * [100], port, answered=True)
        started.append(lab.undo.enter_context(streaming))

    for ends in (("s1", "s2"), ("s3", "s4")):
        drain(lab, ends)
        with cut(lab, ends):
            lab.alice.forget_neighbours()
            assert lab.alice.reaches(lab.web)
        lab.await_topology()
        assert lab.cli("isolation:drain", "--undo", routing.trunk(*ends).port).returncode == 0

    assert [stream.stop_and_count_losses() for stream in started] == [0, 0]
    assert len(isolation.events("trunk", "drain")) == 4


def test_a_link_is_changed_only_as_far_as_it_can_be(lab, isolation):
    def put(cable, **fields):
        return lab.rest.put(f"{routing.API}/links/{cable}", fields)

    lab.undo.callback(put, "s1/22", drained=False, speedKbps=0)
    assert put("s2/21", drained=True, speedKbps=5_000).expect(200).json["speedSet"]

    assert "no other path" in put("s1/23", drained=True).expect(409).json["message"]
    assert "no link" in put("s1/1", drained=True).expect(404).json["message"]
    assert "speedKbps" in put("s1/23", speedKbps=-1).expect(400).json["message"]
    assert len(routing.rows(lab.running, "links", speedKbps=5_000)) == 2
