"""One revocation removes more rules than fit into a batch."""

import errno
import itertools
import socket

import pytest

from bulkhead_bench.load_setup import POLL, flow_provider
from support import on_exact, operations, wait_until
from support.isolation import CONNECTION_PRIORITY
from support.packets import address, udp_server

pytestmark = on_exact

PORT, FIRST_CLIENT_PORT, OF_EACH_KIND = 8001, 20_000, 150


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
def test_a_revocation_of_thousands_of_rules_leaves_none(lab, isolation, floods_allowed, polled):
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
    open_many(lab, isolation)
    placed = on_switches()
    assert len(placed) > 3000
    assert placed <= in_onos()

    for grant in grants:
        isolation.revoke(grant)
    wait_until(lambda: not on_switches(), "the switches to lose the rules")
    wait_until(lambda: not placed & in_onos(), "ONOS to forget the rules")

    # The same match can be placed again, and ONOS still passes on its removal.
    grant = isolation.grant(lab.phone, "many")
    server = udp_server(lab.media, PORT)
    client = udp_server(lab.phone, FIRST_CLIENT_PORT + OF_EACH_KIND - 1)
    client.sendto(b"again", server.getsockname())
    assert server.recv(16) == b"again"
    assert on_switches() & placed
    isolation.revoke(grant)
    wait_until(lambda: not on_switches(), "the rules to go again")
