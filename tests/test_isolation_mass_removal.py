"""More rules go at once than ONOS is told of one by one."""

import errno
import itertools
import socket
from collections import defaultdict

from bulkhead_bench.tap import tap
from bulkhead_lab.campus import OPENFLOW_PORT
from support import wait_until
from support.isolation import CONNECTION_PRIORITY
from support.packets import address, udp_server

PORT, FIRST_CLIENT_PORT, OF_EACH_KIND = 8001, 20_000, 150
FLOW_REMOVED, FLOW_MOD, ADD, DELETE_STRICT = 11, 14, 0, 4


def messages(channel):
    """For each switch, the cookies of its removed rules and of flow-mods, by type and command."""
    streams, found = defaultdict(bytearray), defaultdict(lambda: defaultdict(set))
    for packet in channel:
        if OPENFLOW_PORT in (packet.source_port, packet.destination_port):
            streams[packet.source_port, packet.destination_port] += packet.payload
    for ports, stream in streams.items():
        while len(stream) >= 8 and len(stream) >= (length := int.from_bytes(stream[2:4])):
            assert length >= 8, "the tap began in the middle of a message"
            if stream[1] in (FLOW_REMOVED, FLOW_MOD):
                kind = (FLOW_MOD, stream[25]) if stream[1] == FLOW_MOD else FLOW_REMOVED
                found[frozenset(ports)][kind].add(int.from_bytes(stream[8:16]))
            del stream[:length]
    return found.values()


def open_many(lab, isolation):
    """TCP, UDP and ping in both families, from a tagged port. It needs no listener."""
    for number, ipv6 in itertools.product(range(OF_EACH_KIND), (False, True)):
        there = (address(lab.media, ipv6), PORT)
        with lab.phone.socket(socket.SOCK_DGRAM, ipv6=ipv6) as client:
            client.bind(("", FIRST_CLIENT_PORT + number))
            client.sendto(b"first", there)
        with lab.phone.socket(ipv6=ipv6, timeout=10) as client:
            assert client.connect_ex(there) == errno.ECONNREFUSED
    for ipv6 in (False, True):
        assert lab.phone.pings(lab.media, ipv6=ipv6, timeout=5)
    isolation.settle(lab.phone)


def test_a_revocation_of_thousands_of_rules_leaves_none_and_is_not_reported_whole(
    lab, isolation, floods_allowed
):
    media = set(lab.media.addresses)

    def on_switches():
        rules = itertools.chain(*isolation.rules().values())
        return {rule.cookie for rule in rules if media & set(rule.match.values())}

    def in_onos():
        rules = lab.rest.get("/onos/v1/flows").expect(200).json["flows"]
        return {int(rule["id"]) for rule in rules if rule["priority"] == CONNECTION_PRIORITY}

    isolation.configure(idleSeconds=600)
    isolation.put_service("many", addresses=sorted(media), protocols=["tcp", "udp"], ports=PORT)
    isolation.put_service("pings", addresses=sorted(media), protocols="icmp")
    grants = [isolation.grant(lab.phone, service) for service in ("many", "pings")]
    open_many(lab, isolation)
    placed = on_switches()
    assert len(placed) > 3000
    assert placed <= in_onos()

    with tap(lab.running.controller.node, "mgmt0") as channel:
        for grant in grants:
            isolation.revoke(grant)
        wait_until(lambda: not on_switches(), "the switches to lose the rules")
        wait_until(lambda: not placed & in_onos(), "ONOS to forget the rules")
        switches = messages(channel.take())

    assert any(placed & seen[FLOW_MOD, ADD] for seen in switches)
    for seen in switches:
        # A poll that falls in between finds the waiting rules, and deletes them without a cookie.
        if 0 not in seen[FLOW_MOD, DELETE_STRICT]:
            assert not seen[FLOW_MOD, ADD] & seen[FLOW_REMOVED]

    # The same match can be placed again, and ONOS still passes on its removal.
    grant = isolation.grant(lab.phone, "many")
    server = udp_server(lab.media, PORT)
    client = udp_server(lab.phone, FIRST_CLIENT_PORT + OF_EACH_KIND - 1)
    client.sendto(b"again", server.getsockname())
    assert server.recv(16) == b"again"
    assert on_switches() & placed
    isolation.revoke(grant)
    wait_until(lambda: not on_switches(), "the rules to go again")
