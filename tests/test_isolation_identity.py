"""A grant belongs to a device on its port, whatever others claim to be."""

import pytest
from scapy.layers.inet import TCP, UDP
from scapy.layers.l2 import ARP, Ether

from support import on_every_network, wait_until
from support.failover import DETOUR_PRIORITIES
from support.packets import BROADCAST, address, in_both_versions, ip

pytestmark = on_every_network

MALLORYS_PORT = "of:0000000000000001/2"


@pytest.fixture(autouse=True)
def _fresh_bindings_afterwards(lab, isolation):
    lab.undo.callback(isolation.forget_devices)


@in_both_versions
@pytest.mark.parametrize("stolen", ["address", "mac", "both"])
def test_posing_as_alice_gains_nothing_and_does_not_cut_her_off(lab, isolation, stolen, ipv6):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web, ipv6=ipv6)
    at_web = lab.web.capture(lambda frame: b"forged" in bytes(frame))
    at_mallory = lab.mallory.capture(lambda frame: TCP in frame and frame.sport == 80)
    headers = ip(lab.mallory if stolen == "mac" else lab.alice, lab.web, ipv6)
    headers.src = lab.mallory.mac if stolen == "address" else lab.alice.mac
    # Alice's own 5-tuple, and a new one.
    forged = [headers / TCP(sport=p, dport=80) / b"forged" for p in (download.client_port, 4000)]
    alice = isolation.binding(lab.alice.ip)

    lab.mallory.send(*forged)

    about = address(lab.alice, ipv6) if stolen == "address" else "the MAC address of"
    assert isolation.await_spoofing(MALLORYS_PORT, about)
    lab.mallory.send(*forged)
    isolation.settle(lab.mallory)
    assert at_web.frames() == at_mallory.frames() == []
    assert download.is_flowing()
    assert lab.alice.reaches(lab.web, ipv6=ipv6, timeout=5)
    assert isolation.binding(lab.alice.ip) == alice


def test_a_whole_host_that_poses_as_alice_gets_nowhere(lab, isolation):
    isolation.grant(lab.alice, "web")
    lab.mallory.become(mac=lab.alice.mac, addresses=lab.alice.addresses)

    # For longer than a silent holder is given to answer.
    assert not lab.mallory.reaches(lab.web, timeout=4)
    assert lab.alice.reaches(lab.web, timeout=5)


@pytest.mark.parametrize("with_mac", [False, True], ids=["address", "address-and-mac"])
def test_posing_as_a_service_attracts_no_traffic(lab, isolation, with_mac):
    isolation.grant(lab.alice, "web")
    mac = lab.web.mac if with_mac else lab.mallory.mac
    at_mallory = lab.mallory.capture(lambda frame: frame.src == lab.alice.mac)
    lab.web.unplug()  # Not even its absence makes room.

    claim = ARP(op=2, hwsrc=mac, psrc=lab.web.ip, pdst=lab.web.ip)
    lab.mallory.send(Ether(src=mac, dst=BROADCAST) / claim)

    assert isolation.await_spoofing(MALLORYS_PORT, f"{lab.web.ip}, which belongs on")
    assert not lab.alice.reaches(lab.web, timeout=1)
    lab.web.plug_back()
    wait_until(lambda: lab.alice.reaches(lab.web), "the real one to answer")
    assert at_mallory.frames() == []


def test_a_pinned_device_can_be_granted_unseen_and_is_nowhere_else(lab, isolation):
    pin = {"addresses": "10.0.0.50", "mac": lab.guest.mac, "attachment": "of:0000000000000001/3"}
    isolation.edit_policy(pins=[pin])
    isolation.grant("10.0.0.50", "web")

    lab.mallory.become(mac=lab.guest.mac, addresses=["10.0.0.50"])
    assert not lab.mallory.reaches(lab.web, timeout=1)
    lab.guest.become(addresses=["10.0.0.50"])
    assert lab.guest.reaches(lab.web, timeout=5)


def test_a_device_that_is_plugged_in_elsewhere_keeps_its_grants(lab, isolation):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web)
    before = isolation.binding(lab.alice.ip)

    lab.alice.plug("s3", 9)

    wait_until(lambda: lab.alice.reaches(lab.web), "alice to reach web from her new port")
    after = isolation.binding(lab.alice.ip)
    assert (after["id"], after["attachment"]) == (before["id"], "of:0000000000000003/9")
    assert download.is_flowing(30)
    rules = isolation.carrying(lab.alice, lab.web)
    on_path = [n for n in rules if any(rule.priority not in DETOUR_PRIORITIES for rule in rules[n])]
    assert on_path == ["s3", "s4"]
    assert isolation.events("move")


@pytest.mark.parametrize("absence", ["unplugged", "switch-disconnected"])
def test_an_absent_device_loses_no_grant_to_an_impostor(lab, isolation, absence):
    isolation.grant(lab.bob, "web")
    if absence == "unplugged":
        lab.bob.unplug()
    else:
        lab.s2.disconnect()
        lab.mallory.unplug()  # With no cable pulled at bob's end, this is no move either.
        lab.mallory.plug_back()

    lab.mallory.become(mac=lab.bob.mac, addresses=[lab.bob.ip])

    def mallory_holds_it():
        lab.mallory.send(ip(lab.bob, lab.portal) / UDP(dport=9))
        return (isolation.binding(lab.bob.ip) or {}).get("attachment") == MALLORYS_PORT

    wait_until(mallory_holds_it, "the absent device to yield")
    assert not lab.mallory.reaches(lab.web)

    lab.bob.plug_back()
    lab.s2.reconnect()
    wait_until(lambda: lab.bob.reaches(lab.web), "bob to get his address and grant back", 30)


def test_a_new_device_that_is_given_an_old_address_inherits_nothing(lab, isolation):
    isolation.grant(lab.alice, "web")
    assert lab.alice.reaches(lab.web, timeout=5)

    lab.alice.become(mac="02:00:00:00:99:99")

    def has_the_address():
        lab.alice.send(ip(lab.alice, lab.portal) / UDP(dport=9))
        return isolation.binding(lab.alice.ip)["mac"] == "02:00:00:00:99:99"

    wait_until(has_the_address, "the new device to get the address")
    isolation.settle(lab.alice)
    assert not lab.alice.reaches(lab.web)


def test_a_lease_takes_an_address_from_a_squatter_without_its_grants(lab, isolation):
    leased = lab.guest.dhcp()["address"]
    lab.guest.restore()
    lab.rest.delete(f"/onos/isolation/bindings/{isolation.binding(leased)['id']}").expect(204)
    lab.mallory.become(addresses=[leased])
    isolation.settle(lab.mallory)
    isolation.grant(leased, "web")

    assert lab.guest.dhcp()["address"] == leased

    assert isolation.binding(leased)["mac"] == lab.guest.mac
    assert not lab.guest.reaches(lab.web)
    assert not lab.mallory.reaches(lab.web)
