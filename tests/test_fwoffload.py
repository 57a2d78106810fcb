"""Connections on their way through a firewall, past it, and back."""

import socket
from contextlib import closing

import pytest
from scapy.layers.inet import IP, TCP
from scapy.layers.l2 import Ether

from bulkhead_lab import firewalls, fwoffload
from bulkhead_lab.fwoffload import API
from support import LabError, on_both_pipelines, wait_until
from support.offload import LARGE, PORT, STEERING_PRIORITY

ESTABLISHED_TIMEOUT = "net.netfilter.nf_conntrack_tcp_timeout_established"


def test_small_connections_cross_the_firewall_and_cost_no_entry(lab, isolation, offload):
    offload.configure(policy="adaptive")
    pipes = [offload.pipe() for _ in range(10)]
    assert all(pipe.carries(1000) for pipe in pipes)

    rules = isolation.carrying(lab.alice, lab.files, PORT)["s1"]
    assert [rule.priority for rule in rules if "tcp" in rule.match] == [STEERING_PRIORITY] * 2
    pipes[0].close()
    record = offload.await_record(pipes[0], endCause="closed")
    assert (record["service"], record["firstPacketBytes"]) == ("files", 60)
    assert record["firewall"] == offload.firewall_of(pipes[0])
    assert 1000 < record["firewallBytes"] < 5000
    assert record["bypassedBytes"] == 0


@pytest.mark.parametrize("ipv6", [False, True])
@on_both_pipelines
def test_a_large_transfer_leaves_the_firewall_and_returns_when_idle(offload, ipv6):
    pipe, stream = offload.offloaded_pipe(ipv6=ipv6)
    stream.close()
    assert pipe.carries(5 * LARGE)
    for switch in ("s1", "s4"):
        assert len(offload.bypass_rules(switch, tp_src=pipe.port)) == 1
        assert len(offload.bypass_rules(switch, tp_dst=pipe.port)) == 1

    offload.configure(idleMillis=3000)
    record = offload.await_record(pipe, state="inspected", lastReturn="idle")
    offload.await_no_bypass()
    assert record["bypassedBytes"] > 5 * LARGE > record["firewallBytes"]
    # The rest is headers, acknowledgements and whatever was sent twice.
    assert pipe.received < record["bytes"] < 1.5 * pipe.received
    assert pipe.carries()


@pytest.mark.slow
def test_a_transfer_outlasts_the_firewalls_timeout(lab, offload):
    offload.sysctl(ESTABLISHED_TIMEOUT, 4)
    pipe, stream = offload.offloaded_pipe()
    witness = offload.pipe()
    wait_until(lambda: offload.record(witness).get("endCause") == "expired", "a timeout")

    lab.rest.post(f"{API}/vetoes", pipe.tuple).expect(201)
    offload.await_no_bypass()
    stream.close()

    assert pipe.carries(LARGE)


@pytest.mark.slow
def test_a_close_on_the_bypass_ends_the_record_once_all_is_quiet(offload):
    offload.configure(quietSeconds=1, idleMillis=1000)
    pipe, stream = offload.offloaded_pipe()
    stream.close()
    quiet = offload.await_record(pipe, endCause="idle")

    assert pipe.carries(LARGE)  # it was not closed after all, and keeps its record
    pipe.close()

    def later():
        record = offload.record(pipe)
        return record["state"] == "ended" and record["bytes"] > quiet["bytes"] + LARGE

    wait_until(later, "the record to end again")
    assert len(offload.rows("records", id=quiet["id"])) == 1


def test_udp_is_offloaded_too(lab, offload):
    client, server = lab.alice.socket(socket.SOCK_DGRAM), lab.files.socket(socket.SOCK_DGRAM)
    server.bind(("", PORT))
    client.connect((lab.files.ip, PORT))

    def is_offloaded():
        for _ in range(20):
            client.send(bytes(1200))
        return offload.record(client.getsockname()[1]).get("bypassedBytes")

    wait_until(is_offloaded, "datagrams on a bypass")
    assert offload.record(client.getsockname()[1])["firstPacketBytes"] == 1228
    server.sendto(b"back", server.recvfrom(2000)[1])
    assert client.recv(10) == b"back"


def test_what_the_firewall_refuses_is_never_offloaded(lab, offload):
    offload.configure(policy="baseline")
    offload.forbid(f"th dport {PORT}")
    client, samples = lab.alice.socket(socket.SOCK_DGRAM), offload.status()["sflow"]["samples"]

    def was_sampled():
        for _ in range(100):
            client.sendto(bytes(1200), (lab.files.ip, PORT))
        return offload.status()["sflow"]["samples"] > samples + 20

    with pytest.raises(LabError, match="cannot connect"):
        offload.pipe(timeout=1)
    wait_until(was_sampled, "samples of the refused datagrams")
    assert offload.rows("connections") == offload.bypass_rules() == []


def test_a_handshake_that_is_not_completed_is_not_offloaded(lab, offload):
    other = offload.pipe()  # so that the steering rules are in place
    syn = Ether(dst=lab.files.mac) / IP(src=lab.alice.ip, dst=lab.files.ip)
    half = other.tuple | {"sourcePort": 999}
    # Her kernel would reset a connection that it did not open.
    deaf = "table ip t { chain i { type filter hook input priority 0; tcp dport 999 drop; }; }"
    lab.alice.check("nft", "-f", "-", stdin=deaf)
    lab.undo.callback(lab.alice.check, "nft", "delete table ip t")
    lab.alice.send(syn / TCP(sport=999, dport=PORT, flags="S"))
    offload.await_record(999, state="inspected")

    lab.rest.post(f"{API}/offloads", half).expect(202)
    lab.rest.post(f"{API}/offloads", other.tuple).expect(202)

    offload.await_record(other, state="offloaded")
    assert offload.record(999)["offloads"] == 0
    assert not offload.bypass_rules(tp_src=999)


@on_both_pipelines
def test_the_application_filter_stops_a_forbidden_request(lab, isolation, offload):
    offload.configure(policy="baseline")
    isolation.grant(lab.alice, "erp")
    for ipv6 in (False, True):
        assert lab.alice.reaches(lab.erp, ipv6=ipv6, timeout=10)
        forbidden = lab.erp.url(firewalls.FORBIDDEN_PATH, ipv6=ipv6)
        assert "403 Forbidden" in lab.alice.fetch(forbidden, timeout=10)
    assert "This is erp" in lab.erp.fetch(lab.erp.url(firewalls.FORBIDDEN_PATH))

    download = lab.alice.download(lab.erp)
    record = offload.await_record(download.client_port, lastReturn="refused")
    request = {name: record[name] for name in offload.pipe().tuple}
    assert "application" in lab.rest.post(f"{API}/offloads", request).expect(409).json["message"]
    assert download.is_flowing(within=5)
    assert not offload.bypass_rules(tp_src=80)


def test_a_transfer_survives_a_failed_link(lab, offload):
    pipe, stream = offload.offloaded_pipe()
    used, spare = ("s2", "s3") if offload.bypass_rules("s2") else ("s3", "s2")

    lab.link_down(used, "s4")

    offload.await_record(pipe, lastReturn="path-lost")
    wait_until(lambda: offload.bypass_rules(spare), "a bypass on the other route")
    stream.close()
    assert pipe.carries(LARGE)


@on_both_pipelines
def test_revoking_the_grant_cuts_the_bypass(isolation, offload):
    pipe, stream = offload.offloaded_pipe()

    isolation.revoke(offload.grant)

    offload.await_record(pipe, endCause="revoked")
    offload.await_no_bypass()
    stream.close()
    assert offload.is_cut(pipe)
    assert offload.record(pipe)["endCause"] == "revoked"  # whatever passed as the rules went


def test_stricter_inspection_returns_a_transfer_to_its_firewall(offload):
    pipe, stream = offload.offloaded_pipe()

    offload.edit_service(inspection="application")

    before = offload.await_record(pipe, lastReturn="inspection-changed")["firewallBytes"]
    offload.await_no_bypass()
    stream.close()
    assert pipe.carries(LARGE)
    wait_until(lambda: offload.record(pipe)["firewallBytes"] > before + LARGE, "the count")


@pytest.mark.parametrize("agent_is_away", [False, True])
def test_the_firewall_withdraws_a_connection(offload, agent_is_away):
    offload.configure(silenceMillis=60_000)
    pipe, stream = offload.offloaded_pipe()
    name = offload.firewall_of(pipe)
    agent = offload.agent(name)
    if agent_is_away:
        agent.stop(kill=True)

    offload.firewalls[name].check("conntrack", "-D", "-p", "tcp", "--sport", str(pipe.port))

    if agent_is_away:
        agent.start()
    offload.await_record(pipe, endCause="withdrawn")
    offload.await_no_bypass()
    stream.close()
    assert offload.is_cut(pipe)


@pytest.mark.slow
def test_a_heavier_transfer_displaces_a_lighter_one_for_good(offload):
    offload.configure(tableBudget=2)
    light, heavy = offload.pipe(), offload.pipe()
    trickle = light.stream(50_000)
    offload.await_record(light, state="offloaded")

    heavy.stream(5_000_000)

    def has_lasted():
        assert len(offload.bypass_rules()) <= 2
        return offload.record(heavy)["bypassedBytes"] > 15_000_000

    offload.await_record(light, lastReturn="evicted")
    wait_until(has_lasted, "the heavy transfer to stay on its bypass", 60)
    assert [offload.record(pipe)["offloads"] for pipe in (light, heavy)] == [1, 1]
    trickle.close()
    assert light.carries()


def test_services_have_priority_or_are_excluded(lab, isolation, offload):
    offload.configure(tableBudget=2, priorityServices="media")
    media = isolation.get("services/media")
    isolation.put_service(**media | {"inspection": "stateful", "ports": [PORT]})
    isolation.grant(lab.alice, "media")
    heavy, _ = offload.offloaded_pipe()
    light = offload.pipe(server=lab.media)

    light.stream(50_000)
    offload.await_record(light, state="offloaded")
    offload.await_record(heavy, lastReturn="evicted")

    offload.configure(excludedServices="media")
    offload.await_record(light, lastReturn="excluded")
    offload.await_record(heavy, state="offloaded")


@pytest.mark.parametrize("policy", ["adaptive", "duration", "baseline", "sample-plus", "coupon"])
def test_a_policy_is_chosen_at_run_time(lab, offload, policy):
    assert lab.cli("fwoffload:policy", policy).returncode == 0
    wait_until(lambda: offload.status()["settings"]["policy"] == policy, "the policy")

    pipe, _ = offload.offloaded_pipe()

    assert policy in ("adaptive", "duration") or offload.record(pipe)["samples"] > 0
    assert offload.status()["sflow"]["malformed"] == 0


def teach(lab, offload, classifier):
    """Returns when a model of this kind knows that the transfers on PORT + 1 are large."""
    offload.configure(policy="first-packet", classifier=classifier, excludedServices="files")
    offload.edit_service(ports=[PORT, PORT + 1])

    def has_learnt():
        for port, size in [(PORT, 100), (PORT, 100), (PORT + 1, 20_000)] * 20:
            with closing(offload.pipe(port=port)) as pipe:
                assert pipe.carries(size)
        model = lab.rest.get(f"{API}/model").json
        assert "failure" not in model
        return model["classifier"] == classifier and model.get("recall", 0) > 0.9

    wait_until(has_learnt, f"the {classifier} to know the large transfers", 120, interval=0)


@pytest.mark.slow
def test_first_packets_are_learnt_and_the_model_outlasts_the_app(lab, offload):
    teach(lab, offload, "tree")
    with offload.stopped():
        pass
    offload.configure(excludedServices="")
    fwoffload.await_firewalls(lab.running)

    small, large = offload.pipe(port=PORT), offload.pipe(port=PORT + 1)

    wait_until(lambda: offload.record(large).get("offloads"), "a bypass before any data")
    assert offload.record(small)["offloads"] == 0


@pytest.mark.parametrize("classifier", ["forest", "naive-bayes"])
def test_the_other_classifiers_are_trained_and_adopted_too(lab, offload, classifier):
    teach(lab, offload, classifier)

    leaves = lab.rest.get(f"{API}/model").json["leaves"]
    assert leaves >= 10 if classifier == "forest" else leaves == 0
