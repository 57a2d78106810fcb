"""What comes up to the controller for a connection, and who in ONOS gets to see it."""

from scapy.layers.inet import TCP

from bulkhead_bench.isolation_connect import count_packet_ins
from bulkhead_bench.tap import tap
from support import operations, wait_until
from support.packets import ip, tcp_pair, who_has

SYN_FIN_PRIORITY = 100
FLOW_RULE_MANAGER = "org.onosproject.net.flow.impl.FlowRuleManager"


def syn_fin_rules(lab):
    found = (flow for switch in lab.switches.values() for flow in switch.flows())
    return [flow for flow in found if flow.priority == SYN_FIN_PRIORITY]


def turn_on(lab, isolation):
    lab.undo.callback(wait_until, lambda: not syn_fin_rules(lab), "the rules to go")
    isolation.configure(dropSynFin=True)
    wait_until(lambda: len(syn_fin_rules(lab)) == 2 * len(lab.switches), "a rule for each family")


def test_with_drop_syn_fin_only_a_connections_syn_comes_up(lab, isolation):
    isolation.put_service("echo", addresses=lab.web.ip, protocols="tcp", ports=8001)
    isolation.grant(lab.alice, "echo")
    turn_on(lab, isolation)
    assert {flow.actions for flow in syn_fin_rules(lab)} == {"drop"}
    assert all(flow.hard_timeout for flow in syn_fin_rules(lab))

    with tap(lab.running.controller.node, "mgmt0") as channel:
        ports = []
        for _ in range(20):
            near, far = tcp_pair(lab.alice, lab.web, 8001)
            near.sendall(b"?")
            far.sendall(far.recv(1))
            assert near.recv(1) == b"?"
            ports.append(near.getsockname()[1])
        counts = count_packet_ins(channel.take())

    assert [(counts[port, True], counts[port, False]) for port in ports] == [(1, 0)] * 20
    assert isolation.get("verify")["violations"] == []


def test_the_rule_is_withdrawn_while_onos_would_import_it_without_its_flags(lab, isolation):
    turn_on(lab, isolation)

    operations.configure(lab, FLOW_RULE_MANAGER, importExtraneousRules=True)

    assert wait_until(lambda: not syn_fin_rules(lab), "the rules to go")


def test_onos_learns_no_host_from_tcp(lab, isolation):
    forged, honest = "02:00:00:00:66:01", lab.mallory.mac
    segment = ip(lab.mallory, lab.web) / TCP(dport=80)
    segment.src = forged
    lab.undo.callback(isolation.forget_devices)
    lab.rest.delete(f"/onos/v1/hosts/{honest}/None")

    def hosts():
        return lab.rest.get("/onos/v1/hosts").expect(200).text.lower()

    lab.mallory.send(segment, who_has(lab.mallory, lab.portal))
    wait_until(lambda: honest in hosts(), "ONOS to learn from ARP")

    assert forged not in hosts()
