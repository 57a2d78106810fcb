"""Three controllers on one storage node. The last test leaves one of them dead."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from bulkhead_lab import cluster, dosguard, fwoffload, qosprobe
from bulkhead_lab.flood import Flood
from bulkhead_lab.node import RUN
from bulkhead_lab.portal import Visit
from bulkhead_lab.rest import UnreachableError
from support import comes_true, threads, wait_until
from support.cluster import SETTLE_SECONDS
from support.isolation import API, COMPONENT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def _on_exact(three):
    """There every new connection needs the leader, so these tests can tell whether there is one."""
    three.select("exact")


def sign_in(node, host, name):
    cluster.front(node)
    visit = Visit(host.node)
    visit.sign_in(name).expect(200)
    return visit


def test_a_grant_made_on_any_node_holds_on_a_path_with_several_masters(net):
    cluster.spread_mastership(net.running)
    masters = cluster.masters(net.running)
    assert set(masters.values()) == {1, 2, 3}

    for giver, taker in itertools.pairwise([*net.nodes, net.nodes[0]]):
        assert not net.lets_through(net.alice, net.web)
        grant = net.grant(giver, net.alice, "web")
        net.await_reach(net.alice, net.web)
        assert net.lets_through(net.alice, net.web)
        assert len({masters[switch] for switch in net.rules(net.alice, net.web)}) > 1

        net.revoke(taker, grant)
        wait_until(lambda: not net.rules(net.alice, net.web), "the rules to go")


def test_a_grant_expires_whichever_node_made_it(net):
    first, second = net.followers()
    grant = net.grant(first, net.bob, "web", seconds=10)
    net.await_reach(net.bob, net.web)

    wait_until(lambda: grant not in net.grants(second), "the grant to expire", 30)
    wait_until(lambda: not net.rules(net.bob, net.web), "its rules to go")
    assert not net.lets_through(net.bob, net.web)


def test_a_relayed_request_keeps_its_login_its_address_and_its_errors(net):
    node, witness = net.followers()
    request = {"address": net.bob.ip, "service": "web", "seconds": 60}
    url = f"http://{cluster.address(node)}:8181{API}/grants"

    assert node.rest.as_user(None).post(f"{API}/grants", request).status == 401
    assert node.rest.as_user("guest", "guest").post(f"{API}/grants", request).status == 403
    assert node.rest.post(f"{API}/grants", request, {"Origin": "http://elsewhere"}).status == 403
    refusal = net.ask(node, "POST", "grants", request | {"service": "nothing"}).expect(400)
    assert refusal.json["message"].startswith("service:")

    post = ("curl", "-sf", "-u", "onos:rocks", "--json", json.dumps(request), url)
    witness.controller.node.check(*post)
    event = net.ask(witness, "GET", "audit?type=grant&limit=1").json["events"][0]
    assert (event["actor"], event["from"]) == ("onos", cluster.address(witness))


def test_the_shell_and_the_settings_work_on_a_follower(net):
    node, _ = net.followers()
    policy = net.ask(node, "GET", "policy").json
    classes = {"qosClasses": [{"name": "voice", "queue": 1, "dscp": 64}]}
    node.controller.node.path(RUN / "policy.json").write_text(json.dumps(policy | classes))

    granted = node.controller.cli(["isolation:grant", "--json", net.bob.ip, "web"])
    assert json.loads(granted.stdout)["id"] in net.grants(node)

    loaded = node.controller.cli(["isolation:policy-load", str(RUN / "policy.json")])
    assert loaded.returncode != 0
    assert "qosClasses[0].dscp: " in loaded.stdout + loaded.stderr

    node.rest.post(COMPONENT, {"connectionQuota": 1234}).expect(200)
    wait_until(
        lambda: net.ask(node, "GET", "status").json["settings"]["connectionQuota"] == 1234,
        "the leader to take the setting",
    )


def test_a_portal_session_works_on_every_node(net):
    visit = sign_in(net.followers()[0], net.alice, "alice")
    thief = Visit(net.mallory.node)
    thief.headers = visit.headers

    for node in net.nodes:
        cluster.front(node)
        visit.post("enable", service="web", seconds=600).expect(200)
        assert net.read(lambda: thief.request("GET", "/api/state")).status == 401

    net.await_reach(net.alice, net.web)
    assert not net.lets_through(net.mallory, net.web)


def test_a_flood_is_stopped_by_its_switchs_master_and_known_to_all(net):
    cluster.spread_mastership(net.running)
    host = "bob" if net.leader().focus == 1 else "mallory"  # so not at the leader's switch
    asked = net.followers()[-1]

    def mitigations():
        return net.ask(asked, "GET", f"{dosguard.API}/mitigations").json["mitigations"]

    def drops():
        return dosguard.drop_rules(net.running, host)

    with Flood(net.running, host, "ports", 500, 40):
        wait_until(drops, "a drop rule", 30)
        (mitigation,) = mitigations()
    assert mitigation["port"] == dosguard.port_of(host)

    limits = {"limits": [{"port": mitigation["port"], "threshold": 5000}]}
    net.ask(asked, "PUT", f"{dosguard.API}/limits", limits).expect(200)
    wait_until(lambda: not drops(), "the master to lift what the old limits led to")
    incident = net.ask(asked, "GET", f"{dosguard.API}/incidents/{mitigation['id']}").json
    assert incident["endedBy"] == "the limits changed"
    events = net.ask(asked, "GET", "audit?type=flood-drop").json["events"]
    assert events[0]["from"] == mitigation["port"]


def test_agents_and_a_probe_run_work_through_a_follower(net):
    cluster.spread_mastership(net.running)
    node = net.followers()[0]
    cluster.front(node)
    switch = f"s{node.focus}"  # which is that follower's

    with qosprobe.probes(node, [switch]):
        wanted = qosprobe.request("packet-in-delay", switch, trials=1, maxMillis=1000)
        (run,) = qosprobe.conclude(node, [wanted])

    assert run["finding"] == "as-promised", run["reason"]


def test_unknown_rules_are_kept_for_a_new_master_but_not_those_of_no_app(net):
    component = "org.onosproject.net.flow.impl.FlowRuleManager"

    def keeps(node):
        settings = node.rest.get(f"/onos/v1/configuration/{component}").json[component]
        return settings["allowExtraneousRules"].lower() == "true"

    wait_until(lambda: all(map(keeps, net.nodes)), "every node to keep unknown rules")
    net.s2.ofctl("add-flow", "cookie=0x7bad000000000001,priority=7,udp,tp_dst=7,actions=1")
    wait_until(lambda: not net.s2.flows(tp_dst=7), "the rule of no app to go", 30)


def test_a_leader_whose_engine_dies_gives_way(net):
    old, (other, _) = net.leader(), net.followers()
    grant = net.grant(old, net.alice, "web")
    net.await_reach(net.alice, net.web)

    threads.kill(old, "bulkhead-isolation")

    wait_until(lambda: cluster.leader(other) not in (None, old.focus), "a successor", 60)
    net.await_apps()
    net.await_reach(net.alice, net.web)
    net.revoke(old, grant)
    assert not net.lets_through(net.alice, net.web)


def test_a_leader_that_is_cut_off_confirms_nothing_and_gives_way(net):
    old, (other, _) = net.leader(), net.followers()
    revoked = net.grant(other, net.bob, "web")
    net.await_reach(net.bob, net.web)

    net.cut_off(old)
    with ThreadPoolExecutor() as pool:
        request = {"address": net.mallory.ip, "service": "web", "seconds": 600}
        late = pool.submit(old.rest.post, f"{API}/grants", request)
        wait_until(lambda: cluster.leader(other) not in (None, old.focus), "a successor", 60)
        net.revoke(other, revoked)
        net.grant(other, net.alice, "web")
        net.await_reach(net.alice, net.web)
        assert not net.lets_through(net.bob, net.web)
        assert not net.lets_through(net.mallory, net.web)

        cluster.rejoin(old)
        assert late.result().status == 503

    net.leader()
    assert len(net.grants(old)) == 1
    assert not net.lets_through(net.bob, net.web)


def test_without_storage_nothing_new_passes_and_what_is_established_goes_on(net):
    net.grant(net.leader(), net.alice, "web")
    net.await_reach(net.alice, net.web)
    download = net.alice.download(net.web)

    for node in net.nodes:
        net.cut_off(node)
    wait_until(lambda: not net.alice.reaches(net.web, timeout=1), "new connections to stop")

    assert not net.lets_through(net.alice, net.web, lambda: download.is_flowing(within=10))
    for node in net.nodes:
        cluster.rejoin(node)
    net.await_reach(net.alice, net.web)
    assert download.is_flowing(within=30)


def test_a_killed_storage_node_lets_nothing_new_pass_and_returns_with_every_change(net):
    leader = net.leader()
    kept, revoked = (net.grant(leader, host, "web") for host in (net.alice, net.bob))
    net.await_reach(net.alice, net.web)
    net.await_reach(net.bob, net.web)
    download = net.alice.download(net.web)
    net.revoke(leader, revoked)
    last = net.grant(leader, net.alice, "media")

    net.undo.callback(cluster.start_storage, net.running)
    cluster.kill_storage(net.running)
    # Within the lease, so its write is under way and may yet arrive.
    doubtful = {"address": net.bob.ip, "service": "media", "seconds": 600}
    key = {"Idempotency-Key": "while-storage-dies"}
    assert leader.rest.post(f"{API}/grants", doubtful, key).status == 503
    wait_until(lambda: "no node leads" in leader.rest.get(cluster.STATUS).text, "the lease to end")

    request = {"address": net.mallory.ip, "service": "web", "seconds": 600}
    assert leader.rest.post(f"{API}/grants", request).status == 503
    assert not net.lets_through(net.alice, net.web, lambda: download.is_flowing(within=10))

    cluster.start_storage(net.running)
    net.await_reach(net.alice, net.web)
    repeated = net.leader().rest.post(f"{API}/grants", doubtful, key).expect(201).json["id"]
    assert net.grants(net.leader()) == {kept, last, repeated}
    assert not net.lets_through(net.bob, net.web)
    assert not net.lets_through(net.mallory, net.web)
    assert download.is_flowing(within=30)
    sign_in(net.await_apps(), net.bob, "bob")
    fwoffload.await_firewalls(net.leader())


def test_killing_the_leader_cuts_no_connection_and_loses_no_change(net):
    cluster.spread_mastership(net.running)
    leader, (survivor, _) = net.leader(), net.followers()
    visit = sign_in(leader, net.alice, "alice")
    net.grant(leader, net.alice, "web")
    media = net.grant(leader, net.alice, "media")
    net.await_reach(net.alice, net.web)
    download = net.alice.download(net.web)
    net.grant(leader, net.alice, "erp")
    net.await_reach(net.alice, net.erp)
    inspected = net.alice.download(net.erp)
    streams = [net.stream(net.alice, back=back) for back in (False, True)]
    wait_until(lambda: all(each.sent > 150 for each in streams), "ONOS to back the rules up")
    granted, revoked = set(), set()

    def change_until_refused():
        request = {"address": net.mallory.ip, "service": "erp", "seconds": 600}
        with suppress(UnreachableError):
            for _ in range(500):
                grant = leader.rest.post(f"{API}/grants", request).expect(201).json["id"]
                granted.add(grant)
                leader.rest.delete(f"{API}/grants/{grant}").expect(204)
                revoked.add(grant)

    with ThreadPoolExecutor() as pool:
        changes = pool.submit(change_until_refused)
        wait_until(lambda: len(revoked) > 5 or changes.done(), "changes to be under way")
        last = net.grant(leader, net.bob, "web")
        net.kill(leader)
        changes.result()

    net.await_reach(net.bob, net.web)
    held = net.grants(survivor)
    assert last in held
    assert not held & revoked
    events = net.ask(survivor, "GET", "audit?type=revocation&limit=1000").json["events"]
    assert revoked <= {event["details"]["grant"] for event in events}
    assert net.read(lambda: visit.request("GET", "/api/state")).status == 200

    # The successor knows the connections, although neither end of the second stream asks anew.
    # It takes them over when the firewalls have reported, and lists each once it is confirmed.
    fwoffload.await_firewalls(survivor)
    query = "connections?protocol=udp&q=5201"
    both = comes_true(lambda: len(net.ask(survivor, "GET", query).json["connections"]) == 2, 20)
    assert both, (net.ask(survivor, "GET", query).json, cluster.masters(survivor))
    assert download.is_flowing(within=10)
    assert all(each.is_flowing(within=10) for each in streams)

    assert inspected.is_flowing(within=SETTLE_SECONDS)

    net.revoke(survivor, media)
    wait_until(lambda: not net.rules(net.alice, net.media), "its rules to go", SETTLE_SECONDS)
    assert not any(each.is_flowing() for each in streams)
    verified = net.ask(survivor, "GET", "verify").expect(200).json
    assert (verified["violations"], verified["unread"]) == ([], [])
