"""Fast-failover groups on switches of several masters."""

import pytest

from bulkhead_bench import streams
from bulkhead_lab import campus, cluster, isolation
from support import wait_until
from support.failover import await_protection, cut, groups

pytestmark = pytest.mark.slow


def test_the_groups_outlast_the_leader_and_work_without_any_node(net):
    cluster.spread_mastership(net.running)
    leader, (survivor, _) = net.leader(), net.followers()
    net.undo.enter_context(isolation.tracking(survivor))
    service = {"name": "stream", "addresses": net.media.ip, "protocols": "udp"}
    net.ask(leader, "PUT", "services/stream", service | {"ports": streams.PORT}).expect(200)
    for name in ("web", "stream"):
        net.grant(leader, net.alice, name)
    isolation.await_tracking(leader, "alice", "media", streams.PORT, "udp")
    await_protection(net)
    stream = net.undo.enter_context(streams.streaming(net.running, [100], answered=True))
    before = {name: set(groups(switch)) for name, switch in net.switches.items()}

    net.kill(leader)
    isolation.await_tracking(net.await_apps(), "alice", "media", streams.PORT, "udp")
    await_protection(net)

    assert stream.stop_and_count_losses() == 0
    assert all(before[name] <= set(groups(switch)) for name, switch in net.switches.items())
    assert net.ask(survivor, "GET", "verify").json["verified"]

    for node in net.nodes:
        net.cut_off(node)
    wait_until(lambda: "no node leads" in survivor.rest.get(cluster.STATUS).text, "no leader")
    for trunk in campus.TRUNKS:
        with cut(net, trunk):
            net.alice.forget_neighbours()
            assert net.alice.reaches(net.web, timeout=5), trunk
            assert not net.mallory.reaches(net.web, timeout=1), trunk
    for node in net.nodes:
        cluster.rejoin(node)
    net.await_apps()
