"""isolation:verify reads the switches themselves, and forged links attract nothing."""

import json
import struct
from contextlib import suppress

import pytest
from scapy.layers.inet import TCP
from scapy.layers.l2 import Ether

from bulkhead_lab import campus
from support import on_both_pipelines, on_every_network, on_exact, wait_until
from support.isolation import API

pytestmark = on_every_network

FLOWS = "/onos/v1/flows"
INTRUDER = "com.example.intruder"
TRUNK_ENDS = [ends for trunk in campus.TRUNKS for ends in (trunk, trunk[::-1])]


def add_foreign_rule(lab, switch, match, port, priority=25000):
    """Through ONOS, which would otherwise delete the rule at its next poll."""
    rule = {
        "priority": priority,
        "isPermanent": True,
        "selector": {"criteria": match},
        "treatment": {"instructions": [{"type": "OUTPUT", "port": port}] if port else []},
    }
    lab.rest.post(f"{FLOWS}/{switch.id}?appId={INTRUDER}", rule).expect(201)
    lab.undo.callback(wait_until, lambda: priority not in priorities(switch), "the rule to go")
    lab.undo.callback(lab.rest.delete, f"{FLOWS}/application/{INTRUDER}")
    wait_until(lambda: priority in priorities(switch), "the rule")


def priorities(switch):
    return {flow.priority for flow in switch.flows()}


def to_port_80(client, server):
    return [
        {"type": "ETH_TYPE", "ethType": "0x800"},
        {"type": "IP_PROTO", "protocol": 6},
        {"type": "IPV4_SRC", "ip": f"{client.ip}/32"},
        {"type": "IPV4_DST", "ip": f"{server.ip}/32"},
        {"type": "TCP_DST", "tcpPort": 80},
    ]


def test_isolations_own_rules_deliver_only_what_is_allowed(lab, isolation):
    isolation.put_service("ping", addresses=[lab.web.ip, lab.web.ip6], protocols="icmp")
    for host in (lab.alice, lab.phone):
        isolation.grant(host, "web")
        isolation.grant(host, "ping")
        for ipv6 in (False, True):
            host.download(lab.web, ipv6=ipv6)
            assert host.pings(lab.web, ipv6=ipv6, timeout=5)

    result = json.loads(lab.cli("isolation:verify", "--json").stdout)

    assert result["violations"] == []
    assert result["verified"]
    assert result["deliveries"] >= 16


def test_a_path_that_the_policy_does_not_allow_is_followed_and_named(lab, isolation):
    match = to_port_80(lab.bob, lab.web)
    add_foreign_rule(
        lab, lab.s2, [{"type": "IN_PORT", "port": 1}, *match], campus.port_towards("s4")
    )
    assert isolation.get("verify")["verified"], "half a path delivers nothing"
    add_foreign_rule(
        lab, lab.s4, [{"type": "IN_PORT", "port": campus.port_towards("s2")}, *match], 2
    )

    (violation,) = isolation.get("verify")["violations"]

    assert (violation["from"], violation["to"]) == (f"{lab.s2.id}/1", f"{lab.s4.id}/2")
    assert violation["packets"]["destinationPort"] == "80"
    assert "nothing allows this" in violation["reason"]
    assert [rule.split()[0] for rule in violation["rules"]] == [lab.s2.id, lab.s4.id]
    isolation.grant(lab.bob, "web")
    assert "the sender need not be the device" in lab.cli("isolation:verify").stdout
    add_foreign_rule(lab, lab.s2, match, None, priority=25001)
    assert isolation.get("verify")["verified"], "a rule that another hides delivers nothing"


def test_a_flood_and_a_switch_that_cannot_be_read_are_reported(lab, isolation):
    add_foreign_rule(lab, lab.s2, [{"type": "ETH_TYPE", "ethType": "0x9000"}], "FLOOD")
    lab.s3.disconnect()

    result = isolation.get("verify")

    assert {each["reason"] for each in result["violations"]} == {
        "a rule's output to FLOOD cannot be followed"
    }
    assert result["unread"] == [lab.s3.id]


def links(lab):
    found = lab.rest.get("/onos/v1/links").json["links"]
    return [[(link[end]["device"], link[end]["port"]) for end in ("src", "dst")] for link in found]


def forge_link(lab, sender, switch, port):
    """Ordinary LLDP that claims to come from a switch's port, which ONOS takes unsigned."""

    def field(kind, value):
        return struct.pack("!H", kind << 9 | len(value)) + value

    chassis = b"\4" + int(switch.id.removeprefix("of:"), 16).to_bytes(6, "big")
    name = b"\5" + switch.ports()[port].encode()
    lifetime = struct.pack("!H", 10)  # in seconds, for which ONOS keeps the link
    body = field(1, chassis) + field(2, name) + field(3, lifetime) + field(0, b"")
    home = campus.HOSTS[sender.name]
    claimed = [(switch.id, str(port)), (campus.device_id(home.switch), str(home.port))]

    def believed():
        sender.send(Ether(dst="01:80:c2:00:00:0e", type=0x88CC) / body)
        return claimed in links(lab)

    return believed


def asks_dns(lab, isolation):
    """A port that heard a forged link is taken for a trunk until ONOS has forgotten the link."""
    with suppress(OSError):
        isolation.settle(lab.mallory, timeout=1)
        return True
    return False


@pytest.mark.parametrize("forgers", ["one", "two", "two, with the trunks listed"])
@pytest.mark.slow
@on_both_pipelines
def test_forged_lldp_attracts_no_traffic(lab, isolation, forgers):
    # A link from mallory's port to s4 would be alice's shortest way to web.
    claims = [forge_link(lab, lab.mallory, lab.s4, 3)]
    if "listed" in forgers:
        isolation.edit_policy(
            trunks=[f"{campus.device_id(a)}/{campus.port_towards(b)}" for a, b in TRUNK_ENDS]
        )
    if forgers != "one":
        claims.append(forge_link(lab, lab.media, lab.s1, 2))
    isolation.grant(lab.alice, "web")
    lab.undo.callback(wait_until, lambda: asks_dns(lab, isolation), "mallory's port to work", 60)
    # Without the list, a port is out of use for some seconds after its link has gone.
    lab.undo.callback(isolation.edit_policy, trunks=[])
    lab.undo.callback(wait_until, lambda: len(links(lab)) == len(TRUNK_ENDS), "the real links", 60)
    at_mallory = lab.mallory.capture(lambda frame: TCP in frame and frame.dport == 80)

    for _ in range(5):
        for believed in claims:
            wait_until(believed, "ONOS to believe the forgery")
        assert lab.alice.reaches(lab.web, timeout=5)

    assert at_mallory.frames() == []
    if "listed" in forgers:
        isolation.await_event("spoofing", "not one of the policy's trunks")
    elif forgers == "two":
        isolation.await_event("spoofing", "hosts may have forged it")


@on_exact
def test_a_forgotten_link_is_unused_until_it_is_accepted(lab, isolation):
    port = f"{lab.s1.id}/{campus.port_towards('s2')}"
    query = {"source": lab.alice.ip, "destination": lab.portal.ip, "port": 443}

    def middle_switches():
        traces = (isolation.get("trace", **query, sourcePort=n) for n in range(4000, 4016))
        return {trace["path"][1]["switch"] for trace in traces}

    lab.undo.callback(lab.rest.post, f"{API}/trunks", {"port": port})
    lab.rest.delete(f"{API}/trunks/{port}").expect(204)

    assert middle_switches() == {lab.s3.id}
    assert [trunk["port"] for trunk in isolation.list("trunks", accepted="false")] == [port]
    assert f"trunk-accept {port}" in " ".join(isolation.get("status")["warnings"])
    assert lab.rest.post(f"{API}/trunks", {"port": f"{lab.s1.id}/1"}).status == 400

    assert lab.cli("isolation:trunk-accept", port).returncode == 0
    assert middle_switches() == {lab.s2.id, lab.s3.id}
