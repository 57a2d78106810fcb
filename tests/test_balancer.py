"""The balancer, on a switch of its own behind s4."""

import json
import socket
from collections import Counter
from contextlib import closing

import pytest
from playwright.sync_api import expect

from bulkhead_lab import balancer, datagrams, fwoffload, operations
from bulkhead_lab.balancer import ADDRESS, API, POOL, PORT, ask
from support import on_both_pipelines, wait_until

pytestmark = pytest.mark.slow
ALL = ("shop1", "shop2", "shop3")
IP_MTU_DISCOVER, IP_PMTUDISC_DONT = 10, 0
NARROW_PATH = "table ip narrow { chain out { type route hook output priority 0; mark set 9; }; }"


@pytest.fixture(scope="module")
def _servers(lab):
    with balancer.running(lab.running) as running:
        yield running


@pytest.fixture
def pool(lab, _servers, isolation):
    isolation.grant(lab.alice, POOL)
    wait_until(lambda: answered(lab.alice), "the pool to answer")
    yield _servers
    lab.undo.close()
    _servers.set_pool(dict.fromkeys(ALL, 1))
    _servers.await_states(dict.fromkeys(ALL, "serving"))


def answered(host):
    with closing(balancer.connect(host.node, socket.SOCK_DGRAM, 1)) as connection:
        return ask(connection)


def opened(lab, count, kind=socket.SOCK_STREAM):
    """Each connection with its backend."""
    connections = [
        lab.undo.enter_context(balancer.connect(lab.alice.node, kind)) for _ in range(count)
    ]
    return {connection: ask(connection) for connection in connections}


def backends_of(connections):
    return {connection: ask(connection) for connection in connections}


def packets_fragmented(host):
    return json.loads(host.check("nstat", "-jasz", "IpFragOKs"))["kernel"]["IpFragOKs"]


@on_both_pipelines
def test_only_a_permit_opens_the_address_and_nothing_opens_a_backend(lab, isolation, pool):
    connections = opened(lab, 60)
    assert set(connections.values()) == set(ALL)
    assert answered(lab.bob) is None

    address = pool.backends["shop1"]["address"]
    attachment = isolation.get(f"services/{POOL}")["attachment"]
    isolation.put_service(
        "around", addresses=[address], protocols=["tcp"], ports=[PORT], attachment=attachment
    )
    isolation.grant(lab.alice, "around")
    lab.alice.check(
        "ip",
        "neighbour",
        "replace",
        address,
        "lladdr",
        pool.backends["shop1"]["mac"],
        "dev",
        "eth0",
    )
    lab.undo.callback(lab.alice.check, "ip", "neighbour", "delete", address, "dev", "eth0")
    with pytest.raises(TimeoutError):
        lab.alice.socket(timeout=1).connect((address, PORT))
    assert isolation.get("verify")["verified"]
    assert isolation.get("status")["warnings"] == fwoffload.status(lab.running)["warnings"] == []

    (grant,) = isolation.list("grants", service=POOL)
    isolation.revoke(grant["id"])
    first = next(iter(connections))
    first.settimeout(0.5)
    wait_until(lambda: ask(first) is None, "the connection to be cut")


def test_a_connection_stays_through_changes_of_the_pool(lab, pool, tmp_path):
    connections = opened(lab, 40) | opened(lab, 20, socket.SOCK_DGRAM)

    assert "is drained" in lab.cli("fwoffload:backend-drain", POOL, "shop1").stdout
    pool.await_states({"shop1": "drained"})
    assert set(opened(lab, 40).values()) == {"shop2", "shop3"}
    assert backends_of(connections) == connections

    file = tmp_path / "pool.json"
    file.write_text(json.dumps(pool.document({"shop1": 7, "shop2": 1})))
    assert lab.cli("fwoffload:pool-set", POOL, str(file)).returncode == 0
    pool.await_states({"shop1": "serving", "shop3": "leaving"})
    shares = Counter(opened(lab, 80).values())
    assert shares["shop1"] == 80 - shares["shop2"] > 2 * shares["shop2"]
    assert backends_of(connections) == connections


@on_both_pipelines
def test_fragments_stay_on_their_connections_backend(lab, isolation, pool):
    connections = opened(lab, 12, socket.SOCK_DGRAM)
    pool.set_pool({"shop1": 1})
    pool.await_states({"shop2": "leaving", "shop3": "leaving"})

    for size in (1_473, 4_000, 20_000):
        assert {each: ask(each, size) for each in connections} == connections
    assert isolation.get("status")["warnings"] == []


def test_a_connection_can_begin_with_fragments(lab, pool):
    connections = [
        lab.undo.enter_context(balancer.connect(lab.alice.node, socket.SOCK_DGRAM))
        for _ in range(30)
    ]

    chosen = {connection: ask(connection, 4_000) for connection in connections}

    assert set(chosen.values()) == set(ALL)
    pool.set_pool({"shop1": 1})
    pool.await_states({"shop2": "leaving", "shop3": "leaving"})
    assert backends_of(chosen) == chosen


@pytest.mark.parametrize("size", [56, 4_000])
def test_the_address_answers_a_ping(lab, isolation, pool, size):
    attachment = isolation.get(f"services/{POOL}")["attachment"]
    isolation.put_service("echo", addresses=[ADDRESS], protocols=["icmp"], attachment=attachment)
    isolation.grant(lab.alice, "echo")

    assert lab.alice.run("ping", "-n", "-c1", "-W5", f"-s{size}", ADDRESS).returncode == 0


def test_fragments_of_tcp_leave_the_connection_whole(lab, pool):
    ((connection, backend),) = opened(lab, 1).items()
    connection.setsockopt(socket.IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_DONT)
    # The socket keeps its segment size, as if a router on the way had the smaller MTU.
    lab.alice.check("nft", "-f", "-", stdin=NARROW_PATH)
    lab.undo.callback(lab.alice.check, "nft", "delete table ip narrow")
    lab.alice.check("ip", "route", "add", ADDRESS, "dev", "eth0", "mtu", "600", "table", "9")
    lab.undo.callback(lab.alice.check, "ip", "route", "flush", "table", "9")
    lab.alice.check("ip", "rule", "add", "fwmark", "9", "table", "9")
    lab.undo.callback(lab.alice.check, "ip", "rule", "delete", "table", "9")
    before = packets_fragmented(lab.alice)

    assert [ask(connection, size) for size in (1_400, 1, 1_400)] == [backend] * 3
    assert packets_fragmented(lab.alice) >= before + 2


def test_a_dead_backend_gets_nothing_new_and_its_datagrams_go_to_another(lab, isolation, pool):
    streams, exchanges = opened(lab, 40), opened(lab, 40, socket.SOCK_DGRAM)
    agent = pool.agents["shop1"]
    lab.undo.callback(
        agent.start, f"--check=tcp://127.0.0.1:{PORT}", f"--poll-counters={pool.counters('shop1')}"
    )

    agent.start("--check=tcp://127.0.0.1:1")
    pool.await_states({"shop1": "failing"})
    lab.s4.drop_cache()

    assert (
        set(opened(lab, 40).values()) == set(backends_of(exchanges).values()) == {"shop2", "shop3"}
    )
    assert backends_of(streams) == streams
    assert isolation.events("backend", "shop1 of shop is failing")
    agent.stop()
    pool.await_states({"shop1": "silent"})


def test_new_connections_avoid_an_overloaded_backend(lab, pool, console):
    ((heavy, busy),) = opened(lab, 1, socket.SOCK_DGRAM).items()
    with datagrams.paced(heavy, 1_200):
        pool.await_states({busy: "overloaded"})

        assert set(opened(lab, 40).values()) == set(ALL) - {busy}
        console.open("balancer")
        expect(console.rows(busy)).to_contain_text("overloaded")
    pool.await_states({busy: "serving"})
    console.press("Drain", console.rows(busy))
    console.confirm("Drain")
    pool.await_states({busy: "drained"})


def test_it_needs_no_controller_and_keeps_its_connections_through_a_restart(lab, pool):
    connections = opened(lab, 30)
    pool.set_pool({"shop1": 1, "shop2": 1})
    pool.await_states({"shop3": "leaving"})

    with operations.stopped(lab.running, kill=True):
        lab.alice.forget_neighbours()
        assert backends_of(connections) == connections
        assert set(opened(lab, 30).values()) == {"shop1", "shop2"}

    pool.await_states({"shop1": "serving", "shop2": "serving", "shop3": "leaving"})
    assert backends_of(connections) == connections


def test_an_impossible_pool_is_refused_by_its_field(lab, pool):
    good = pool.document(dict.fromkeys(ALL, 1))
    first, second, _ = good["backends"]
    mistakes = {
        "uplink: of:0000000000000004 is a switch of the campus": {"uplink": f"{lab.s4.id}/12"},
        "backends[1].address: 10.0.4.1 is used twice": {
            "backends": [first, second | {"address": first["address"]}]
        },
        "backends[0].weight": {"backends": [first | {"weight": 0}]},
        "backends: at least one": {"backends": []},
        'address: "fd00::1:20" is not': {"address": "fd00::1:20"},
    }
    for message, fields in mistakes.items():
        reply = lab.rest.put(f"{API}/pools/{POOL}", good | fields).expect(400)
        assert reply.json["message"].startswith(message)

    assert ADDRESS in lab.rest.put(f"{API}/pools/second", good).expect(409).json["message"]
    stored = lab.rest.get(f"{API}/pools/{POOL}").json
    assert json.loads(lab.cli("fwoffload:pool", "--json", POOL).stdout) == stored
    assert lab.rest.put(f"{API}/pools/{POOL}", stored).expect(200).json["address"] == ADDRESS
