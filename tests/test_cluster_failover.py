"""What the switches carry while one of three controllers fails, on the conntrack pipeline."""

import time

import pytest

from bulkhead_bench import streams
from bulkhead_lab import cluster, fwoffload, isolation
from support import wait_until
from support.cluster import SETTLE_SECONDS
from support.failover import CONFIRM_SECONDS, await_protection, groups

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("all_three")]


@pytest.fixture
def all_three(net):
    net.restart_the_dead()


def await_rules(net, leader, port, inspection):
    """A grant does not wait for a switch that is reconnecting after a change of masters."""
    if inspection == "none":
        isolation.await_tracking(leader, "alice", "media", port, "udp")
    else:
        query = f"connections?port={port}&passage=steered"
        wait_until(lambda: net.ask(leader, "GET", query).json["connections"], "the steering rules")
    net.s1.drop_cache()


def print_tables(net, when):
    """For the report of a failure. By then a new leader has mended them."""
    for name, switch in net.switches.items():
        print(name, when, switch.ofctl("dump-flows"), switch.ofctl("dump-groups"))


@pytest.mark.parametrize("failure", ["cut_off", "kill"])
def test_streams_outlast_the_leader_and_its_successor_can_revoke(net, failure):
    cluster.spread_mastership(net.running)
    leader, (survivor, _) = net.leader(), net.followers()
    fwoffload.await_firewalls(leader)
    started = []
    for port, inspection in enumerate(("none", "stateful"), streams.PORT):
        service = {"addresses": net.media.ip, "protocols": "udp", "inspection": inspection}
        service |= {"name": f"udp{port}", "ports": port}
        net.ask(leader, "PUT", f"services/udp{port}", service).expect(200)
        net.grant(leader, net.alice, f"udp{port}")
        await_rules(net, leader, port, inspection)
        streaming = streams.streaming(net.running, [100], port, answered=True)
        started.append(net.undo.enter_context(streaming))
    grant = net.grant(leader, net.alice, "web")
    isolation.await_tracking(leader, "alice", "web", 80)
    net.s1.drop_cache()
    download = net.alice.download(net.web)
    await_protection(net)

    cluster.front(survivor)
    print_tables(net, "before")
    failed = time.time()
    getattr(net, failure)(leader)

    print(f"node {leader.focus} failed within {time.time() - failed:.3f} s")
    wait_until(lambda: leader.focus not in cluster.masters(survivor).values(), "new masters", 60)
    print_tables(net, f"after {time.time() - failed:.3f} s")
    wait_until(lambda: cluster.leader(survivor) not in (None, leader.focus), "a successor", 60)
    if failure == "cut_off":
        # ONOS has dropped links, and a revocation would end the successor's wait for them.
        await_rules(net, survivor, streams.PORT + 1, "stateful")
    isolation.await_tracking(survivor, "alice", "web", 80)
    await_protection(net)
    assert download.is_flowing()
    assert not net.bob.reaches(net.web, timeout=1)
    net.revoke(survivor, grant)
    wait_until(lambda: not download.is_flowing(), "the download to stop", SETTLE_SECONDS)
    lately = time.time()
    wait_until(lambda: all(each.all_arrive_after(lately) for each in started), "the streams")
    losses = [stream.stop_and_count_losses() for stream in started]
    times = [[round(sent - failed, 3) for sent in each.missing()] for each in started]
    print(f"lost {losses}, sent at {times}")
    assert losses == [0, 0], (times, net.s1.node.check("ss", "-0aem"))


@pytest.mark.parametrize("victim", ["leader", "follower"])
def test_a_new_master_with_an_old_copy_of_the_rules_undoes_no_change(net, victim):
    leader = net.leader()
    master = leader if victim == "leader" else net.followers()[0]
    cluster.hand_over(leader, {"s1": master.focus})
    grant = net.grant(leader, net.mallory, "web")

    def ages():
        """Of the rules of mallory's grant, and of alice's rules that mark."""
        rules = net.s1.flows()
        granted = [rule for rule in rules if rule.hard_timeout and net.mallory.ip in str(rule)]
        marking = [rule for rule in rules if "load:0x8" in str(rule) and net.alice.ip in str(rule)]
        return [rule.seconds for rule in granted], [rule.seconds for rule in marking]

    # ONOS copies the rules to the standbys every 5 s.
    wait_until(lambda: min(ages()[0], default=0) > 6, "the rules to be copied", 60, 0.5)
    net.mark(leader, "portal")
    net.revoke(leader, grant)
    marking = len(wait_until(lambda: ages()[1], "the new actions"))
    net.kill(master)

    def have_outlasted_polls():
        revoked, marked = ages()
        assert (revoked, len(marked)) == ([], marking)
        return min(marked) > 16

    wait_until(have_outlasted_polls, "the changes to outlast polls", SETTLE_SECONDS, 0.02)


def test_a_switch_that_is_back_at_once_with_empty_tables_gets_its_rules_again(net):
    leader = net.leader()
    cluster.spread_mastership(net.running)
    net.grant(leader, net.alice, "web")
    isolation.await_tracking(leader, "alice", "web", 80)
    await_protection(net)

    for verb in ("del-flows", "del-groups"):
        net.s1.ofctl(verb)
    net.s1.node.check("ovs-appctl", "bridge/reconnect", net.s1.name)
    net.s1.drop_cache()

    isolation.await_tracking(leader, "alice", "web", 80)
    net.await_reach(net.alice, net.web)
    wait_until(lambda: groups(net.s1), "the switch's groups", CONFIRM_SECONDS, 0.5)
    await_protection(net)
    assert not net.bob.reaches(net.web, timeout=1)
