"""One address for the portal of three controllers."""

import socket
import ssl
from contextlib import ExitStack, closing, suppress

import pytest

from bulkhead_lab import balancer
from bulkhead_lab.balancer import ADDRESS, POOL
from support import wait_until
from support.cluster import SETTLE_SECONDS

pytestmark = pytest.mark.slow


def visit(host):
    """A connection whose handshake is done."""
    trust = ssl.create_default_context()
    trust.check_hostname, trust.verify_mode = False, ssl.CERT_NONE
    connection = host.socket(timeout=5)
    connection.connect((ADDRESS, 443))
    return trust.wrap_socket(connection)


def answers(connection):
    with suppress(OSError):
        connection.sendall(f"HEAD / HTTP/1.1\r\nHost: {ADDRESS}\r\n\r\n".encode())
        return connection.recv(65_535).startswith(b"HTTP/1.1 200")
    return False


def serves(host):
    with suppress(OSError), closing(visit(host)) as connection:
        return answers(connection)
    return False


def test_the_portals_address_outlives_the_leader(net):
    leader, followers = net.leader(), net.followers()
    dying = leader.controller.node.name
    with ExitStack() as undo:
        pool = balancer.Balancer(followers[0], undo)
        for node in net.nodes:
            pool.plug_in(node.controller.node, "http://127.0.0.1:8181", 443)
        pool.add_server("shop1")
        shop = {"shop1": 1}
        pool.open([443, balancer.PORT])
        net.grant(leader, net.alice, POOL)
        pool.set_pool(shop)
        pool.await_states({"shop1": "serving", dying: "leaving"})
        kept = undo.enter_context(balancer.connect(net.alice.node, timeout=20))
        assert balancer.ask(kept) == "shop1"
        large = undo.enter_context(balancer.connect(net.alice.node, socket.SOCK_DGRAM, 20))
        assert balancer.ask(large, 4_000) == "shop1"
        pool.set_pool({name: 1 for name in pool.backends if name not in shop})
        pool.await_states({"shop1": "leaving", dying: "serving"})
        assert all(serves(net.alice) for _ in range(20))

        net.kill(leader)

        assert balancer.ask(kept) == "shop1"
        pool.await_states({dying: "silent"})
        wait_until(lambda: all(serves(net.alice) for _ in range(20)), "the portal", SETTLE_SECONDS)
        assert balancer.ask(kept) == "shop1"
