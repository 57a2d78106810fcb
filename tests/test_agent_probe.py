"""The parts of `bulkhead-agent probe` that need no lab."""

import socket
from ipaddress import IPv4Interface

import pytest

from bulkhead_agent import AgentError
from bulkhead_agent.probe import sockets
from bulkhead_agent.probe.clock import Clock
from bulkhead_agent.probe.task import Task
from support import wait_until

OWN = IPv4Interface("10.0.3.11/16")
FLOW = {"port": 5300, "udp": True, "kbps": 20_000, "afterMillis": 0, "seconds": 3}
TASK = {
    "peer": "10.0.3.12",
    "start": 0,
    "seconds": 3,
    "stepMillis": 250,
    "echoPort": 5303,
    "flows": [FLOW],
    "streams": [],
}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"peer": "10.1.0.1"}, "not another host"),
        ({"peer": "10.0.255.255"}, "not another host"),
        ({"peer": "web"}, "not understood"),
        ({"flows": [FLOW | {"port": 53}]}, "port is not from"),
        ({"flows": [FLOW | {"seconds": 86_400}]}, "seconds is not from"),
        ({"flows": [FLOW, FLOW]}, "--max-kbps is 30000"),
    ],
)
def test_a_task_beyond_the_limits_is_refused(change, cause):
    assert Task.parse(TASK, OWN, 30_000).flows[0].kbps == 20_000
    with pytest.raises(AgentError, match=cause):
        Task.parse(TASK | change, OWN, 30_000)


def test_the_clock_trusts_the_quickest_answer_until_it_is_contradicted():
    clock = Clock()
    clock.add_sample(sent=1.0, answer=5001, received=1.002)
    clock.add_sample(sent=2.0, answer=6090, received=2.1)
    assert clock.best_offset().offset == pytest.approx(4000)
    assert clock.best_offset().error == pytest.approx(1)

    clock.add_sample(sent=3.0, answer=50, received=3.1)  # the controller has restarted
    assert clock.best_offset().offset == pytest.approx(-3000)


def test_the_kernels_counters_are_read_from_the_right_places():
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()) as client,
        server.accept()[0] as accepted,
    ):
        for _ in range(3):
            client.send(b"x")
            accepted.recv(1)

        def sink():
            everyone = sockets.dump(socket.IPPROTO_TCP, sockets.ESTABLISHED)
            return next(one for one in everyone if one.local_port == server.getsockname()[1])

        found = wait_until(sink, "the socket")
        assert found.mss == accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG)
        assert (found.segments_in, found.retransmissions, found.duplicates) == (3, 0, 0)
