"""ONOS replaces, at every poll, a rule that it reads back other than it wrote it."""

import socket

import pytest
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import ARP, Ether

from bulkhead_lab.contention import GOLD
from support import on_both_pipelines, wait_until
from support.packets import BROADCAST, tcp_pair, udp_server

pytestmark = [pytest.mark.slow, on_both_pipelines]

PORT, POLL_SECONDS = 8001, 5
ON_BOTH = [
    *("arp_spa=", "nd_target=", "icmp_type=128", "udp6", "tcp6", "dl_vlan=20"),
    *("push_vlan:", "pop_vlan", "meter:", "set_queue:", "->ip_dscp", "IN_PORT"),
]
KINDS = {
    "exact": ON_BOTH,
    "conntrack": [*ON_BOTH, "ct_state=", "ct(commit", "ct_clear", "write_metadata:", "/0xff"],
}


def lasting_rules(lab):
    """Leaves out those that send DHCP to the controller, which are renewed as they run."""
    rules = (rule for switch in lab.switches.values() for rule in switch.flows())
    return [rule for rule in rules if not (rule.hard_timeout and "CONTROLLER" in rule.actions)]


def use_many_kinds_of_rule(lab, isolation):
    isolation.configure(idleSeconds=600)
    isolation.edit_policy(qosClasses=[{**GOLD, "limitKbps": 20_000}])
    web = list(lab.web.addresses)
    isolation.put_service(
        "range", addresses=web, protocols=["tcp", "udp"], ports="8000-8100", qosClass="gold"
    )
    isolation.put_service("pings", addresses=web, protocols="icmp")
    isolation.put_service(
        "outside", addresses=list(lab.remote.addresses), protocols="tcp", ports=80, router="gateway"
    )
    for service in ("range", "pings", "outside", "erp"):
        isolation.grant(lab.phone, service)

    for ipv6 in (False, True):
        tcp_pair(lab.phone, lab.web, PORT, ipv6)
        server = udp_server(lab.web, PORT, ipv6)
        lab.phone.socket(socket.SOCK_DGRAM, ipv6=ipv6).sendto(b"!", server.getsockname())
        assert server.recv(1) == b"!"
        assert lab.phone.pings(lab.web, ipv6=ipv6, timeout=5)
    assert lab.phone.reaches(lab.remote)
    assert lab.phone.reaches(lab.erp)


def connect_within_a_port(lab, isolation):
    """A second device on alice's port, as behind a small unmanaged switch."""
    mac, address = "02:00:0a:00:00:63", "10.0.0.99"
    lab.undo.callback(isolation.forget_devices)
    claim = ARP(hwsrc=mac, psrc=address, pdst=lab.portal.ip)
    lab.alice.send(Ether(src=mac, dst=BROADCAST) / claim)
    wait_until(lambda: isolation.binding(address), "the second device to be bound")
    isolation.put_service("beside", addresses=address, protocols="udp", ports=PORT)
    isolation.grant(lab.alice, "beside")
    lab.alice.send(
        Ether(src=lab.alice.mac, dst=mac) / IP(src=lab.alice.ip, dst=address) / UDP(dport=PORT)
    )


def test_every_kind_of_rule_outlasts_two_polls(lab, isolation, pipeline):
    use_many_kinds_of_rule(lab, isolation)
    connect_within_a_port(lab, isolation)

    def is_settled():
        return min(rule.seconds for rule in lasting_rules(lab)) > 2 * POLL_SECONDS

    wait_until(is_settled, "the rules to outlast two polls", 12 * POLL_SECONDS, 1)

    tables = "\n".join(map(str, lasting_rules(lab)))
    assert [kind for kind in KINDS[pipeline] if kind not in tables] == []
    route = "/onos/v1/flows/application/org.bulkhead.isolation"

    def states():
        return {flow["state"] for flow in lab.rest.get(route).expect(200).json["flows"]}

    wait_until(lambda: states() == {"ADDED"}, "ONOS to recognise every rule", 3 * POLL_SECONDS, 1)
    result = isolation.get("verify")
    assert (result["verified"], result["violations"]) == (True, [])
