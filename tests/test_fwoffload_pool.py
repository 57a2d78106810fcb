"""Which firewall a device uses, and what happens when firewalls or the app go away."""

import pytest

from bulkhead_lab import campus, firewalls, fwoffload
from bulkhead_lab.fwoffload import API
from support import LabError, on_both_pipelines, wait_until
from support.offload import LARGE

WIRING = f"/onos/v1/network/configuration/apps/{fwoffload.APP}/wiring"
LAB_WIRING = firewalls.network_configuration()["apps"][fwoffload.APP]["wiring"]


def other_than(firewall):
    (other,) = set(campus.FIREWALLS) - {firewall}
    return other


def assert_closed(offload):
    with pytest.raises(LabError, match="cannot connect"):
        offload.pipe(timeout=1)


@on_both_pipelines
def test_new_devices_go_to_the_least_loaded_and_stay(lab, isolation, offload, pipeline):
    isolation.revoke(offload.grant)
    offload.forget_devices()
    devices = (lab.alice, lab.bob, lab.mallory, lab.phone)
    for device in devices:
        isolation.grant(device, "files")

    first = [offload.firewall_of(offload.pipe(device)) for device in devices]
    again = [offload.firewall_of(offload.pipe(device)) for device in reversed(devices)]

    assert first == again[::-1] == ["fw1", "fw2", "fw1", "fw2"]
    # With the grant, conntrack steers a device's IPv6 address too.
    load = 4 if pipeline == "conntrack" else 2
    assert [row["load"] for row in offload.rows("firewalls")] == [load, load]


def test_a_drained_firewall_keeps_a_device_until_its_connections_end(lab, isolation, offload):
    offload.forget_devices()
    pipe = offload.pipe()
    drained = offload.await_record(pipe, state="inspected")["firewall"]

    offload.drain(drained)

    for device in (lab.bob, lab.mallory):
        isolation.grant(device, "files")
        assert offload.firewall_of(offload.pipe(device)) == other_than(drained)
    assert pipe.carries()
    assert offload.rows("devices", address=lab.alice.ip)[0]["firewall"] == drained
    pipe.close()
    wait_until(lambda: not offload.rows("devices", firewall=drained), "alice to move")
    offload.await_unused(drained)
    assert offload.firewall_of(offload.pipe()) == other_than(drained)


def test_a_switch_that_reconnects_keeps_its_firewalls(lab, isolation, offload):
    pipe = offload.pipe()

    lab.s4.disconnect()
    assert pipe.carries()
    lab.s4.reconnect()

    assert pipe.carries()
    assert isolation.events("firewall-down") == []


@pytest.mark.parametrize("failure", ["agent", "cable"])
def test_a_dead_firewalls_devices_move(lab, isolation, offload, failure):
    pipe, _ = offload.offloaded_pipe()
    dead = offload.firewall_of(pipe)

    if failure == "agent":
        offload.agent(dead).stop(kill=True)
    else:
        lab.undo.callback(lab.s4.port_up, campus.FIREWALLS[dead][1])
        lab.s4.port_down(campus.FIREWALLS[dead][1])

    offload.await_record(pipe, endCause="firewall-lost")
    offload.await_no_bypass()
    offload.await_unused(dead)
    later = offload.pipe()
    assert later.carries()
    assert offload.firewall_of(later) == other_than(dead)
    assert offload.status()["warnings"] == [f"The firewall {dead} is down."]
    isolation.await_event("firewall-down", dead)


@pytest.mark.slow
def test_with_no_firewall_alive_inspected_services_are_closed(lab, isolation, offload):
    isolation.grant(lab.alice, "web")
    pipe = offload.pipe()
    agents = {name: offload.agent(name) for name in campus.FIREWALLS}
    for name in (other_than(offload.firewall_of(pipe)), offload.firewall_of(pipe)):
        agents[name].stop()
        wait_until(lambda name=name: offload.rows("firewalls", name=name, state="silent"), name)
        offload.await_unused(name)

    assert_closed(offload)
    assert offload.is_cut(pipe)
    assert lab.alice.reaches(lab.web, timeout=10)

    agents[offload.firewall_of(pipe)].start()
    assert pipe.carries(within=60)


@pytest.mark.slow
def test_with_the_app_off_services_are_closed_and_then_transfers_resume(lab, isolation, offload):
    offload.forget_devices()
    isolation.grant(lab.bob, "files")
    offload.pipe(lab.bob)
    pipe, stream = offload.offloaded_pipe()
    assert offload.firewall_of(pipe) == "fw2"  # which a fresh pool would not choose
    vetoed = offload.pipe()
    lab.rest.post(f"{API}/vetoes", vetoed.tuple).expect(201)
    stream.close()

    with offload.stopped():
        offload.await_no_bypass()
        assert_closed(offload)
        assert offload.is_cut(pipe)

    assert pipe.carries(LARGE, within=90)
    offload.await_record(pipe, firewall="fw2")
    offload.await_record(vetoed, vetoed=True)


def test_the_wiring_is_network_configuration(lab, offload):
    fw1, fw2 = LAB_WIRING["firewalls"]
    lab.undo.callback(lab.rest.post, WIRING, LAB_WIRING)

    refusal = lab.rest.post(WIRING, {"firewalls": [fw1, fw2 | {"inside": fw1["inside"]}]})
    assert "firewalls[1].inside" in refusal.expect(400).text

    strangers = offload.status()["sflow"]["foreign"]
    lab.rest.post(WIRING, {"firewalls": [fw2], "sflow": {"from": ["192.0.2.1"]}}).expect(200)
    wait_until(lambda: len(offload.rows("firewalls")) == 1, "fw1 to leave the pool")
    offload.await_unused("fw1")
    pipe, _ = offload.offloaded_pipe()
    assert offload.firewall_of(pipe) == "fw2"
    wait_until(lambda: offload.status()["sflow"]["foreign"] > strangers, "sFlow to be refused")
