"""More rules go at once than ONOS is told of one by one."""

import errno
import itertools
import socket
from collections import defaultdict
from dataclasses import dataclass, field

import pytest

from bulkhead_bench.load_setup import POLL, flow_provider
from bulkhead_bench.tap import streams, tap
from bulkhead_lab.campus import OPENFLOW_PORT
from support import on_exact, operations, wait_until
from support.isolation import CONNECTION_PRIORITY
from support.packets import address, udp_server

pytestmark = on_exact

PORT, FIRST_CLIENT_PORT, OF_EACH_KIND = 8001, 20_000, 150
FLOW_REMOVED, FLOW_MOD, BARRIER_REQUEST = 11, 14, 20
ADD, DELETE_STRICT, SEND_FLOW_REM = 0, 4, 1


@dataclass
class Channel:
    """The cookies in what passed between one switch and the controller."""

    reported: set = field(default_factory=set)
    placeholders: set = field(default_factory=set)
    deleted: set = field(default_factory=set)
    deleted_past_onos: set = field(default_factory=set)

    def read(self, stream):
        without_barrier = defaultdict(set)
        for message in messages(stream):
            kind, xid, cookie = message[1], message[4:8], int.from_bytes(message[8:16])
            if kind == FLOW_REMOVED:
                self.reported.add(cookie)
            elif kind == FLOW_MOD and message[25] == ADD and not message[45] & SEND_FLOW_REM:
                self.placeholders.add(cookie)
            elif kind == FLOW_MOD and message[25] == DELETE_STRICT:
                self.deleted.add(cookie)
                without_barrier[xid].add(cookie)
            elif kind == BARRIER_REQUEST:
                without_barrier.pop(xid, None)
        self.deleted_past_onos.update(*without_barrier.values())


def messages(stream):
    at = 0
    while at + 8 <= len(stream):
        length = int.from_bytes(stream[at + 2 : at + 4])
        assert length >= 8, "the tap began in the middle of a message"
        if at + length <= len(stream):
            yield stream[at : at + length]
        at += length


def channels(packets):
    found = defaultdict(Channel)
    openflow = (one for one in packets if OPENFLOW_PORT in (one.source_port, one.destination_port))
    for ports, stream in streams(openflow).items():
        found[frozenset(ports)].read(stream)
    return found.values()


def turn_polls_down(lab):
    provider, _ = flow_provider(lab)
    operations.configure(lab, provider, **{POLL: 3600})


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


@pytest.mark.parametrize("polled", [True, False], ids=["polled", "not-polled"])
@pytest.mark.slow
def test_a_revocation_of_thousands_of_rules_leaves_none_and_is_not_reported_whole(
    lab, isolation, floods_allowed, polled
):
    media = set(lab.media.addresses)

    def on_switches():
        rules = itertools.chain(*isolation.rules().values())
        return {rule.cookie for rule in rules if media & set(rule.match.values())}

    def in_onos():
        rules = lab.rest.get("/onos/v1/flows").expect(200).json["flows"]
        return {int(rule["id"]) for rule in rules if rule["priority"] == CONNECTION_PRIORITY}

    if not polled:
        turn_polls_down(lab)
    isolation.configure(idleSeconds=600)
    isolation.put_service("many", addresses=sorted(media), protocols=["tcp", "udp"], ports=PORT)
    isolation.put_service("pings", addresses=sorted(media), protocols="icmp")
    grants = [isolation.grant(lab.phone, service) for service in ("many", "pings")]
    # From while the tables are small, so that it does not begin within a long reply.
    with tap(lab.running.controller.node, "mgmt0") as channel:
        open_many(lab, isolation)
        placed = on_switches()
        assert len(placed) > 3000
        assert placed <= in_onos()

        for grant in grants:
            isolation.revoke(grant)
        wait_until(lambda: not on_switches(), "the switches to lose the rules")
        wait_until(lambda: not placed & in_onos(), "ONOS to forget the rules")
        switches = channels(channel.take())

    assert any(placed & seen.placeholders for seen in switches)
    assert polled or any(placed & seen.placeholders & seen.deleted_past_onos for seen in switches)
    for seen in switches:
        # A poll in between finds the waiting rules, and deletes them without a cookie.
        if 0 not in seen.deleted:
            assert not seen.placeholders & seen.reported

    # The same match can be placed again, and ONOS still passes on its removal.
    grant = isolation.grant(lab.phone, "many")
    server = udp_server(lab.media, PORT)
    client = udp_server(lab.phone, FIRST_CLIENT_PORT + OF_EACH_KIND - 1)
    client.sendto(b"again", server.getsockname())
    assert server.recv(16) == b"again"
    assert on_switches() & placed
    isolation.revoke(grant)
    wait_until(lambda: not on_switches(), "the rules to go again")
