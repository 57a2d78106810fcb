"""No access outlives what allowed it, and no connection gets half a path."""

import socket

import pytest
from scapy.layers.inet import TCP, UDP

from support import on_conntrack, on_every_network, on_exact, wait_until
from support.isolation import API, CONNECTION_PRIORITY
from support.operations import keep_foreign_rules
from support.packets import ip

pytestmark = on_every_network

FOREIGN_RULE = {
    "priority": 10,
    "isPermanent": True,
    "selector": {"criteria": [{"type": "ETH_DST", "mac": "02:00:00:00:77:77"}]},
    "treatment": {"instructions": [{"type": "OUTPUT", "port": "1"}]},
}


def is_cut(isolation, client, server, download):
    wait_until(lambda: not isolation.carrying(client, server), "the cut")
    return wait_until(lambda: not download.is_flowing(), "the download to stop")


def of_devices(switch):
    """The rules that name a device or a service, or carry packets between switches."""
    named = {"dl_src", "dl_dst", "nw_dst", "nw_src", "ipv6_dst", "ipv6_src"}
    return [flow for flow in switch.flows() if named & flow.match.keys()]


def open_datagram_flows(host, server, count):
    host.send(*(ip(host, server) / UDP(sport=20_000 + n, dport=5201) for n in range(count)))


@pytest.mark.parametrize("first", [0, 1], ids=["shorter-first", "longer-first"])
def test_of_two_grants_the_last_one_to_go_ends_access(lab, isolation, first):
    grants = [isolation.grant(lab.alice, "web", seconds) for seconds in (300, 3000)]
    download = lab.alice.download(lab.web)

    isolation.revoke(grants.pop(first))

    def timeouts():
        rules = isolation.carrying(lab.alice, lab.web)
        return [flow.hard_timeout for flows in rules.values() for flow in flows]

    left = (3000, 300)[first]
    wait_until(lambda: {left - 60 < t <= left for t in timeouts()} == {True}, "the timeouts")
    assert download.is_flowing()
    isolation.revoke(grants.pop())
    assert is_cut(isolation, lab.alice, lab.web, download)


def test_a_connection_outlasts_the_grant_it_began_under(lab, isolation):
    short = isolation.grant(lab.alice, "web", seconds=3)
    download = lab.alice.download(lab.web)
    isolation.grant(lab.alice, "web")

    isolation.await_event("expiry", short)

    assert download.is_flowing(3)


@pytest.mark.parametrize("change", ["edit", "delete", "replace", "move"])
def test_a_change_of_policy_evaluates_live_connections_again(lab, isolation, change):
    isolation.grant(lab.alice, "web")
    isolation.grant(lab.alice, "erp")
    affected, other = lab.alice.download(lab.web), lab.alice.download(lab.erp)
    web = isolation.get("services/web")
    lab.undo.callback(lab.introduce_hosts)
    lab.undo.callback(isolation.put_service, **web)

    if change == "edit":
        isolation.put_service(**web | {"ports": 8080})
    elif change == "move":
        isolation.put_service(**web | {"attachment": "of:0000000000000004/9"})
    elif change == "delete":
        lab.rest.delete(f"{API}/services/web").expect(200)
    else:
        isolation.edit_policy(services=[s for s in isolation.list("services") if s != web])

    assert is_cut(isolation, lab.alice, lab.web, affected)
    assert other.is_flowing()


def test_a_new_service_inherits_no_grant_from_an_old_one_of_its_name(lab, isolation):
    isolation.grant(lab.alice, "web")
    web = isolation.get("services/web")

    assert lab.rest.delete(f"{API}/services/web").expect(200).json["endedGrantCount"] == 1
    isolation.put_service(**web)

    assert not lab.alice.reaches(lab.web)


def test_when_the_last_grant_goes_the_tables_are_as_at_a_cold_start(lab, isolation):
    isolation.edit_policy(rules=[])  # No look-up of a name from another test is left either.
    wait_until(lambda: not any(map(of_devices, lab.switches.values())), "empty tables")
    cold = {name: switch.flows() for name, switch in lab.switches.items()}
    counts = [table["rules"] for table in isolation.get("status")["tables"]]
    grants = [isolation.grant(host, "web") for host in (lab.alice, lab.bob, lab.phone)]
    for host in (lab.alice, lab.bob, lab.phone):
        assert host.download(lab.web).is_flowing()
    lab.link_down("s1", "s2")

    for grant in grants:
        isolation.revoke(grant)

    wait_until(lambda: cold == {n: switch.flows() for n, switch in lab.switches.items()}, "it")
    assert [table["rules"] for table in isolation.get("status")["tables"]] == counts


@pytest.mark.slow
def test_a_disconnected_switch_ends_an_expired_grant_by_itself(lab, isolation):
    # Both ends are on s4, so no other switch can do the cutting.
    isolation.grant(lab.erp, "web", seconds=6)
    download = lab.erp.download(lab.web)
    cookies = {rule.cookie for rule in isolation.carrying(lab.erp, lab.web)["s4"]}

    lab.s4.disconnect()

    assert download.is_flowing()
    assert is_cut(isolation, lab.erp, lab.web, download)
    # Or ONOS would put the rules back, with their whole timeout, when the switch returns.
    stored = lab.rest.get(f"/onos/v1/flows/{lab.s4.id}").json["flows"]
    assert {flow["state"] for flow in stored if int(flow["id"]) in cookies} == {"PENDING_REMOVE"}
    lab.s4.reconnect()
    lab.await_topology()
    assert not lab.erp.reaches(lab.web)
    assert not isolation.carrying(lab.erp, lab.web)


def test_a_revocation_reaches_a_switch_that_was_away(lab, isolation):
    grant = isolation.grant(lab.erp, "web")
    download = lab.erp.download(lab.web)
    lab.s4.disconnect()
    isolation.revoke(grant)

    lab.s4.reconnect()

    assert is_cut(isolation, lab.erp, lab.web, download)


@pytest.mark.parametrize("where", ["on-the-switch", "through-onos"])
@pytest.mark.slow
def test_rules_that_something_else_deleted_come_back(lab, isolation, where):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web)

    def matches():
        rules = isolation.carrying(lab.alice, lab.web)
        return {(name, str(rule.match)) for name, flows in rules.items() for rule in flows}

    before = matches()

    if where == "on-the-switch":
        for switch in lab.switches.values():
            switch.ofctl("del-flows")
    else:
        for flow in lab.s1.flows():
            if flow.priority <= CONNECTION_PRIORITY:
                lab.rest.delete(f"/onos/v1/flows/{lab.s1.id}/{flow.cookie}").expect(204)

    assert before
    wait_until(lambda: before <= matches(), "the rules", 30)
    assert download.is_flowing(30)
    assert lab.alice.reaches(lab.web, timeout=15)


@on_conntrack
def test_only_intercepts_that_an_app_still_asks_for_come_back(lab, isolation):
    flows = f"/onos/v1/flows/{lab.s2.id}"
    punt = {"treatment": {"instructions": [{"type": "OUTPUT", "port": "CONTROLLER"}]}}
    lab.rest.post(f"{flows}?appId=com.example.tap", FOREIGN_RULE | punt).expect(201)

    def unasked():
        return lab.s2.flows(dl_dst="02:00:00:00:77:77")

    def discovery():
        return lab.s2.flows(dl_type="0x88cc") + lab.s2.flows(dl_type="0x8942")

    wait_until(unasked, "the other app's rule")
    lab.rest.delete("/onos/v1/flows/application/com.example.tap").expect(204)
    wait_until(lambda: not unasked(), "it to go")
    ages = {flow.cookie: flow.seconds for flow in discovery()}
    assert len(ages) == 2

    for cookie in ages:
        lab.rest.delete(f"{flows}/{cookie}").expect(204)

    def renewed():
        return {flow.cookie for flow in discovery() if flow.seconds < ages[flow.cookie]}

    wait_until(lambda: renewed() == set(ages), "the intercepts of link discovery")
    assert not unasked()


def test_a_rule_that_is_not_in_the_desired_state_is_deleted(lab, isolation):
    isolation.grant(lab.alice, "web")
    lab.alice.download(lab.web)
    own, *_ = isolation.carrying(lab.alice, lab.web)["s1"]
    keep_foreign_rules(lab)

    lab.s1.ofctl("add-flow", f"cookie={own.cookie ^ 1},priority=20000,udp,tp_dst=7,actions=1")

    wait_until(lambda: not isolation.rules(tp_dst=7), "the stray to go")


@pytest.mark.slow
@on_conntrack
def test_a_rule_that_returns_to_onoss_store_is_not_put_back_for_ever(lab, isolation):
    """ONOS stores a rule anew if it is removed just as a poll reports it."""
    flows = f"/onos/v1/flows/{lab.s1.id}"
    rule = FOREIGN_RULE | {"priority": CONNECTION_PRIORITY}
    created = lab.rest.post(f"{flows}?appId=org.bulkhead.isolation", rule).expect(201)
    cookie = created.headers["Location"].rpartition("/")[2]

    def is_stored():
        return cookie in {flow["id"] for flow in lab.rest.get(flows).json["flows"]}

    wait_until(is_stored, "ONOS to store the rule", interval=0.01)
    wait_until(lambda: not is_stored(), "ONOS to forget the rule")
    wait_until(lambda: not lab.s1.flows(dl_dst="02:00:00:00:77:77"), "the rule to go")


@on_conntrack
def test_fwds_rules_are_removed_and_other_apps_rules_reported(lab, isolation):
    flows = f"/onos/v1/flows/{lab.s1.id}?appId="
    lab.rest.post(flows + "org.onosproject.fwd", FOREIGN_RULE).expect(201)
    isolation.await_event("rival", "removed forwarding rules of org.onosproject.fwd")
    wait_until(lambda: not lab.s1.flows(dl_dst="02:00:00:00:77:77"), "fwd's rule to go")

    lab.rest.post(flows + "com.example.shortcut", FOREIGN_RULE).expect(201)
    lab.undo.callback(lab.rest.delete, "/onos/v1/flows/application/com.example.shortcut")

    (warning,) = wait_until(lambda: isolation.get("status")["warnings"], "a warning")
    assert "com.example.shortcut" in warning
    assert "Default deny is at risk: com.example.shortcut" in lab.log()
    lab.undo.close()
    wait_until(lambda: not isolation.get("status")["warnings"], "the warning to end")


@pytest.mark.slow
@on_conntrack
def test_another_apps_rules_are_reported_only_while_onos_knows_their_switch(lab, isolation):
    def warnings():
        return isolation.get("status")["warnings"]

    def is_reported():
        return any("com.example.shortcut" in warning for warning in warnings())

    lab.rest.post(f"/onos/v1/flows/{lab.s3.id}?appId=com.example.shortcut", FOREIGN_RULE)
    lab.undo.callback(lab.rest.delete, "/onos/v1/flows/application/com.example.shortcut")
    wait_until(is_reported, "a warning")

    lab.s3.disconnect()
    lab.rest.delete(f"/onos/v1/devices/{lab.s3.id}").expect(200)
    wait_until(lambda: not is_reported(), "the warning to end")

    lab.s3.reconnect()
    wait_until(is_reported, "the warning to return", 30)
    lab.undo.close()
    wait_until(lambda: not warnings(), "the rule to go")


@on_exact
def test_a_device_has_a_quota_and_uses_up_no_other(lab, isolation):
    isolation.edit_policy(rules=[])
    isolation.configure(connectionQuota=5)
    isolation.grant(lab.mallory, "media")
    isolation.grant(lab.alice, "web")

    open_datagram_flows(lab.mallory, lab.media, 8)

    isolation.await_event("refusal", "quota of 5")
    wait_until(lambda: len(isolation.list("connections", source=lab.mallory.ip)) == 5, "five")
    assert lab.alice.reaches(lab.web, timeout=5)


@pytest.mark.parametrize("limited_by", ["switch", "setting"])
@pytest.mark.slow
@on_exact
def test_a_full_table_refuses_a_connection_whole(lab, isolation, limited_by):
    isolation.edit_policy(rules=[])
    wait_until(lambda: not any(map(of_devices, lab.switches.values())), "empty tables")
    isolation.grant(lab.alice, "web")
    # Room for one connection and for half of another.
    if limited_by == "switch":
        lab.s4.limit_flows(len(lab.s4.flows()) + 3)
        lab.undo.callback(wait_until, lambda: capacities(isolation) == {None}, "a fresh try", 30)
    else:
        isolation.configure(tableCapacity=3)
    fits = lab.alice.download(lab.web)
    at_web = lab.web.capture(lambda frame: TCP in frame and frame.sport == 4000)

    lab.alice.send(ip(lab.alice, lab.web) / TCP(sport=4000, dport=80))

    event = isolation.await_event("refusal", "is full")
    assert ("TABLE_FULL" in event["message"]) == (limited_by == "switch")
    wait_until(lambda: not isolation.rules(tp_src=4000) | isolation.rules(tp_dst=4000), "no half")
    assert at_web.frames() == []
    assert fits.is_flowing()
    assert capacities(isolation) - {None} <= {2, 3}
    assert (
        "is full"
        in isolation.get("trace", source=lab.alice.ip, destination=lab.web.ip, port=80)["obstacle"]
    )


def capacities(isolation):
    return {table["capacity"] for table in isolation.get("status")["tables"]}


@pytest.mark.slow
@on_exact
def test_idle_rules_go_and_busy_ones_stay_while_onos_does_not_poll(lab, isolation):
    isolation.configure(idleSeconds=10)
    isolation.grant(lab.alice, "web")
    isolation.grant(lab.alice, "media")
    busy = lab.alice.download(lab.web)
    lab.media.socket(socket.SOCK_DGRAM).bind((lab.media.ip, 5201))
    counts = []

    open_datagram_flows(lab.alice, lab.media, 150)
    wait_until(lambda: len(isolation.rules(tp_dst=5201).get("s1", [])) == 150, "the burst's rules")

    def idle_rules_gone():
        assert busy.is_flowing(5)
        (rule,) = isolation.rules(tp_dst=busy.client_port)["s1"]
        counts.append(rule.packets)
        return not isolation.rules(tp_dst=5201)

    wait_until(idle_rules_gone, "the idle rules to go", 60)
    assert counts == sorted(counts), "the busy connection's rule was taken for idle and replaced"
