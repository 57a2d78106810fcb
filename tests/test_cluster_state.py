"""Stored state on three controllers: secrets, backups, and storage that loses writes.

The last two tests leave nodes dead.
"""

import json
import os
import select
import socket
from functools import partial

import pytest

from bulkhead_lab import cluster, readiness
from bulkhead_lab.launcher import launch
from bulkhead_lab.node import RUN
from bulkhead_lab.portal import PASSWORDS, Visit
from support import logs, wait_until
from support.cluster import SETTLE_SECONDS, Cluster
from support.frames import ETH_P_ALL, SO_RCVBUFFORCE
from support.operations import (
    backup,
    die_while_restoring,
    files_with,
    filler,
    karaf,
    pack,
    records,
    restore,
)

pytestmark = pytest.mark.slow

ACCOUNTS = "/onos/isolation/portal/accounts"
HOOKS = ("/onos/isolation/portal/webhook", "/onos/dosguard/webhook")
HOOK = {"url": "http://127.0.0.1:9/", "secret": "signing-7f3a"}


@pytest.fixture(scope="module")
def three():
    with launch(f"state-{os.getpid()}", ports="free", nodes=3, repaired=False) as running:
        yield Cluster(running)


@pytest.fixture
def net(three, request):
    for node in three.nodes:
        logs.watch(request.node, f"Log of node {node.focus}", partial(three.own_log, node))
    three.await_apps()
    yield three
    three.undo.close()


def storage_folder(net):
    return net.running.node("storage").path(RUN / "storage")


def test_no_secret_crosses_the_clusters_network_or_reaches_a_disk(net):
    follower = net.followers()[0]
    node = follower.controller.node
    tap = net.undo.enter_context(
        node.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(ETH_P_ALL))
    )
    tap.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 64 << 20)
    tap.bind(("cluster0", ETH_P_ALL))

    cluster.front(follower)
    Visit(net.alice.node).sign_in("alice").expect(200)
    for hook in HOOKS:
        net.ask(follower, "PUT", hook, HOOK).expect(200)

    heard = b""
    while select.select([tap], [], [], 0)[0]:
        heard += tap.recv(1 << 17)
    assert b"bulkhead-3" in heard, "the tap must see the nodes' messages"
    for secret in (PASSWORDS["alice"], HOOK["secret"], "PRIVATE KEY"):
        assert secret.encode() not in heard
        assert not files_with(storage_folder(net), secret)
        assert not files_with(karaf(follower.controller) / "data/bulkhead", secret)
    assert files_with(storage_folder(net), "alice"), "the search must be able to find something"
    keys = [
        {key.name for key in karaf(n.controller).glob("etc/bulkhead-keys/*")} for n in net.nodes
    ]
    assert keys[0]
    assert keys[0] == keys[1] == keys[2]


def test_a_backup_is_made_and_restored_through_followers_while_the_apps_run(net):
    saver, restorer = net.followers()
    kept, revoked = (net.grant(saver, host, "web") for host in (net.alice, net.bob))
    net.ask(saver, "PUT", HOOKS[1], HOOK).expect(200)
    file = backup(saver)
    net.revoke(saver, revoked)
    net.grant(saver, net.mallory, "web")
    net.ask(saver, "DELETE", HOOKS[1]).expect(200, 204)

    answer = restore(restorer, file).expect(200).json

    assert answer["leftOut"]["grants"] == 1
    assert net.grants(saver) == {kept}
    assert net.ask(saver, "GET", HOOKS[1]).json["webhook"]["signed"]
    net.await_reach(net.alice, net.web)
    assert not net.lets_through(net.bob, net.web)
    assert not net.lets_through(net.mallory, net.web)
    net.revoke(restorer, kept)


def test_the_next_leader_finishes_a_restore(net):
    leader, (survivor, _) = net.leader(), net.followers()
    kept = net.grant(leader, net.alice, "web")
    wanted = filler(2_000)
    file = pack([*records(backup(leader)), *wanted])
    net.grant(leader, net.mallory, "web")
    restores = partial(net.ask, survivor, "GET", "audit?type=restore")
    earlier = len(restores().json["events"])

    journal = "data/bulkhead/*/org.bulkhead.restore.jsonl"
    die_while_restoring(leader, file, journal, lambda: net.kill(leader), witness=survivor)
    net.await_apps()

    assert net.grants(survivor) == {kept}
    found = [r for r in records(backup(survivor)) if "filler" in r.get("shelf", "") and "key" in r]
    assert sorted(map(str, found)) == sorted(map(str, wanted))
    wait_until(lambda: len(restores().json["events"]) > earlier, "its event", SETTLE_SECONDS)
    net.revoke(survivor, kept)


def test_what_storage_loses_when_it_restarts_from_a_snapshot_is_put_back(net):
    leader, survivor = net.leader(), net.followers()[0]
    revoked = net.grant(leader, net.bob, "web")
    provoke_snapshot(net, leader)
    net.revoke(leader, revoked)
    last = net.grant(leader, net.alice, "web")
    net.ask(leader, "POST", ACCOUNTS, {"name": "last", "password": "long-enough-phrase"}).expect(
        201
    )
    net.ask(leader, "PUT", HOOKS[1], {"url": "http://127.0.0.1:19/"}).expect(200)

    for node in net.nodes:
        node.controller.stop(kill=True)
    cluster.kill_storage(net.running)
    cluster.start_storage(net.running, repaired=False)
    survivor.controller.start()
    net.nodes = [survivor]
    readiness.await_controller(survivor)
    net.await_apps()

    assert "storage differs from what was confirmed of bulkhead-isolation-grants" in net.own_log(
        survivor
    )
    assert net.grants(survivor) == {last}
    net.ask(survivor, "GET", f"{ACCOUNTS}/last").expect(200)
    wait_until(lambda: ":19" in net.ask(survivor, "GET", HOOKS[1]).text, "dosguard's webhook", 30)


def provoke_snapshot(net, leader):
    """Storage takes one when a segment of its log, which has 32 MiB, is full."""
    policy = net.ask(leader, "GET", "policy").json
    bulk = [
        {"name": f"s{n}", "addresses": f"10.0.{100 + n // 250}.{n % 250}", "protocols": "udp"}
        | {"ports": 1 + n, "attachment": "of:0000000000000004/9", "description": "x" * 1000}
        for n in range(2_000)
    ]
    padded = policy | {"services": policy["services"] + bulk}
    for _ in range((33 << 20) // len(json.dumps(padded)) + 1):
        net.ask(leader, "PUT", "policy", padded).expect(200)
    net.ask(leader, "PUT", "policy", policy).expect(200)

    def is_compacted():
        return not list(storage_folder(net).glob("raft/**/*-1.log"))

    wait_until(is_compacted, "a snapshot to replace the first segment", 180, interval=1)
