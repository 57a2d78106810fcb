"""Flows with a driver's extensions, on three controllers."""

from functools import partial

import pytest
from scapy.layers.inet import TCP

from bulkhead_lab import (
    campus,
    cluster,
    isolation,
    pipelines,
    radius,
    routing,
    telemetry,
    transfers,
)
from support import wait_until
from support.cluster import SETTLE_SECONDS
from support.failover import await_protection, cut
from support.isolation import API

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("pipeline_name", ["conntrack", "exact"])
def test_a_class_is_marked_on_switches_of_several_masters(net, pipeline_name):
    cluster.spread_mastership(net.running)
    leader = net.leader()
    net.undo.enter_context(pipelines.using(leader, pipeline_name))
    net.mark(leader, "web", queue=1, limitKbps=50_000)
    net.grant(leader, net.alice, "web")
    net.await_reach(net.alice, net.web)
    download = net.alice.download(net.web)

    def marking_rules():
        rules = (rule for switch in (net.s1, net.s4) for rule in switch.flows())
        return [rule for rule in rules if "meter:" in rule.actions and "load:0x8" in rule.actions]

    wait_until(lambda: sum(rule.seconds > 11 for rule in marking_rules()) >= 2, "two polls", 40, 1)
    ends = [host.capture(lambda frame: TCP in frame) for host in (net.alice, net.web)]
    assert download.is_flowing()
    assert [end.wait_for().payload.tos >> 2 for end in ends] == [8, 8]
    assert net.ask(leader, "GET", "verify").json["verified"]


def test_a_tracked_connection_is_listed_and_goes_on_without_any_node(net):
    leader, (follower, _) = net.leader(), net.followers()
    cluster.spread_mastership(net.running, first=follower.focus)
    pipelines.await_pipeline(leader, "conntrack")
    grant = net.grant(follower, net.alice, "web")
    isolation.await_tracking(leader, "alice", "web", 80)
    net.s1.drop_cache()
    download = net.alice.download(net.web)

    query = f"connections?sourcePort={download.client_port}"
    (listed,) = wait_until(lambda: net.ask(follower, "GET", query).json["connections"], "its copy")
    assert listed["passage"] == "tracked"
    await_protection(net)
    assert net.ask(follower, "GET", "verify").json["verified"]

    for node in net.nodes:
        net.cut_off(node)
    wait_until(lambda: "no node leads" in leader.rest.get(cluster.STATUS).text, "the lease to end")
    for trunk in campus.TRUNKS:
        with cut(net, trunk):
            net.alice.forget_neighbours()
            assert net.alice.reaches(net.web, timeout=5), trunk
    assert not net.bob.reaches(net.web, timeout=1)
    for node in net.nodes:
        cluster.rejoin(node)

    net.revoke(net.await_apps(), grant)
    wait_until(lambda: not download.is_flowing(), "the download to stop", SETTLE_SECONDS)


def test_a_node_that_was_cut_off_stands_by_for_every_switch_again(net):
    leader, (away, _) = net.leader(), net.followers()

    def stands_for():
        return {name for name, nodes in cluster.candidates(leader).items() if away.focus in nodes}

    # ONOS's own check comes once a minute, so it could mend one of the rounds by chance.
    for _ in range(2):
        net.cut_off(away)
        wait_until(lambda: not stands_for(), "storage to drop the node", SETTLE_SECONDS)
        cluster.rejoin(away)
        wait_until(lambda: stands_for() == set(campus.SWITCHES), "its roles")


def test_802_1x_and_a_token_work_through_any_node(net):
    leader, tokens = net.await_apps(), "/onos/bulkhead/api/tokens"
    follower = net.followers()[0]
    net.undo.callback(leader.rest.delete, f"{tokens}/cluster")
    made = follower.rest.post(tokens, {"name": "cluster", "role": "admin"}).expect(201)
    bearer = {"Authorization": f"Bearer {made.json['token']}"}
    web = f"{API}/services/web"
    service = leader.rest.get(web).json
    net.undo.callback(leader.rest.put, web, service)
    follower.rest.put(web, service | {"standingGroups": ["staff"]}, bearer).expect(200)
    radius.prepare(net.running)
    net.undo.callback(radius.server(net.running).stop)
    radius.start(net.running, {"alice": ()})
    settings = {"servers": [{"address": campus.cluster_address(1), "secret": radius.SECRET}]}
    net.undo.callback(leader.rest.delete, f"{radius.API}/settings")
    follower.rest.put(f"{radius.API}/settings", settings, bearer).expect(200)

    net.alice.spawn(*radius.supplicant(radius.peap(net.running, "alice")))

    net.await_reach(net.alice, net.web)
    (event,) = follower.rest.get(f"{API}/audit?type=dot1x-settings").json["events"]
    assert (event["actor"], event["from"]) == ("onos", "127.0.0.1 with the token cluster")
    leader.rest.delete(f"{tokens}/cluster").expect(204)
    follower.rest.get(web, bearer).expect(401)


def test_any_node_takes_a_sensors_reports_and_answers_from_the_history(net):
    net.undo.callback(telemetry.sensor(net.running).stop)
    telemetry.start_sensor(net.followers()[0])
    net.grant(net.leader(), net.alice, "web")

    net.await_reach(net.alice, net.web)

    for node in net.nodes:
        flows = wait_until(partial(telemetry.rows, node, "flows", service="web"), "the flow")
        assert flows[0]["sourceCheck"] == "verified"


def test_transfers_are_spread_by_the_counters_of_other_masters(net):
    leader = net.await_apps()
    cluster.spread_mastership(net.running, first=leader.focus % 3 + 1)
    assert cluster.masters(leader)["s4"] != leader.focus
    isolation.await_tracking(leader)
    net.undo.enter_context(routing.slowed(leader))
    running = net.undo.enter_context(transfers.offered(leader, "alice"))
    isolation.await_tracking(leader, "alice", "media", transfers.PORT)
    for port in (41_000, 41_001):
        running.start("alice", port)

    wait_until(lambda: min(routing.server_loads(leader)) > routing.KBPS / 2, "both paths", 60)

    assert "type=select" in net.s4.ofctl("dump-groups")
    assert running.broken() == 0
