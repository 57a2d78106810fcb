"""A device keeps what it has when it roams, or when its addresses change."""

import socket
import time
from collections import Counter

import pytest
from scapy.layers.dhcp import BOOTP, DHCP
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Ether

from bulkhead_lab.access_points import SWITCHES, port_of, roam, wifi
from support import on_both_pipelines, wait_until
from support.office import await_listener
from support.packets import BROADCAST

pytestmark = on_both_pipelines


@pytest.fixture
def _on_wifi(lab, isolation):
    lab.undo.callback(isolation.forget_devices)
    lab.undo.enter_context(wifi(lab.running, "alice"))


@pytest.mark.usefixtures("_on_wifi")
def test_a_laptop_roams_with_its_grant_and_its_download(lab, isolation):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web)
    before = isolation.binding(lab.alice.ip)["id"]

    for name in ("ap2", "ap3"):
        roam(lab.running, "alice", name)
        assert download.is_flowing(10)
        assert lab.alice.reaches(lab.web, ipv6=True, timeout=10)
        after = isolation.binding(lab.alice.ip)
        assert (after["id"], after["attachment"]) == (before, port_of(name))

    assert isolation.get("verify")["verified"]


@pytest.mark.slow
@pytest.mark.usefixtures("_on_wifi")
def test_an_offloaded_connection_goes_on_after_a_roam(lab, isolation, offload):
    pipe, stream = offload.offloaded_pipe()

    roam(lab.running, "alice", "ap2")

    wait_until(lambda: isolation.events("move"), "the roam")
    stream.close()
    assert pipe.carries(2_000_000)


@pytest.mark.usefixtures("_on_wifi")
def test_a_copy_of_a_laptop_in_use_gets_nothing_and_does_not_push_it_off(lab, isolation):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web)

    lab.mallory.become(mac=lab.alice.mac, addresses=lab.alice.addresses)

    assert not lab.mallory.reaches(lab.web, timeout=2)
    assert isolation.await_spoofing(f"{lab.s1.id}/2", "the MAC address of")
    assert download.is_flowing()
    assert not isolation.events("move")


def lease(mac, old, new):
    """The frames by which a device gives one address back and asks for another."""
    client = BOOTP(chaddr=bytes.fromhex(mac.replace(":", "")), flags=0x8000)
    headers = Ether(src=mac, dst=BROADCAST) / IP(src="0.0.0.0", dst="255.255.255.255")
    release = client.copy()
    release.ciaddr = old
    messages = (
        release / DHCP(options=[("message-type", 7), ("server_id", "10.0.1.1"), "end"]),
        client / DHCP(options=[("message-type", 3), ("requested_addr", new), "end"]),
    )
    return [bytes(headers / UDP(sport=68, dport=67) / message) for message in messages]


@pytest.mark.slow
def test_a_grant_and_its_user_follow_a_new_lease_and_leave_the_old_address(lab, isolation, portal):
    lab.undo.callback(isolation.forget_devices)
    old, new = lab.guest.dhcp()["address"], "10.0.8.199"
    visit = portal.visit(lab.guest, "alice")
    visit.post("enable", service="web", seconds=600).expect(200)

    lab.undo.callback(lab.guest.send, lease(lab.guest.mac, new, old)[0])
    lab.guest.send(*lease(lab.guest.mac, old, new))
    wait_until(lambda: isolation.binding(new), "the new lease")
    lab.guest.become(addresses=[new, "fd00::abcd"])
    lab.mallory.become(addresses=[old])

    assert lab.guest.reaches(lab.web, timeout=5)
    assert lab.guest.reaches(lab.web, ipv6=True, timeout=5)
    visit.post("enable", service="media", seconds=600).expect(200)
    assert isolation.binding(new)["user"] == "alice"
    isolation.settle(lab.mallory)
    assert isolation.binding(old)["user"] is None
    assert not lab.mallory.reaches(lab.web, timeout=1)


@pytest.mark.slow
def test_a_privacy_address_has_the_grant_until_it_is_given_up(lab, isolation):
    lab.undo.callback(isolation.forget_devices)
    isolation.grant(lab.alice, "web")

    for temporary in ("fd00::a1", "fd00::a2"):
        lab.alice.become(addresses=[lab.alice.ip, temporary])
        assert lab.alice.reaches(lab.web, ipv6=True, timeout=5)

    wanted = [lab.alice.ip, "fd00::a2"]
    wait_until(lambda: isolation.binding(lab.alice.ip)["addresses"] == wanted, "the old ones to go")
    lab.mallory.become(addresses=[lab.mallory.ip, "fd00::a1"])
    assert not lab.mallory.reaches(lab.web, ipv6=True, timeout=1)


@pytest.mark.slow
def test_dhcpv6_leases_come_from_the_configured_server_alone(lab, isolation, tmp_path):
    lab.undo.callback(isolation.forget_devices)
    lab.undo.callback(lab.guest.restore)
    isolation.edit_policy(dhcpServers=[lab.portal.ip, lab.files.ip6])
    for host, pool in ((lab.files, "fd00::8:10,fd00::8:20"), (lab.web, "fd00::9:10,fd00::9:20")):
        options = (f"--dhcp-range={pool},64,1h", f"--dhcp-leasefile={tmp_path}/{host}")
        host.spawn("dnsmasq", "--no-daemon", "--conf-file=/dev/null", "--port=0", *options)
        await_listener(host, 547)
    files = ("-lf", f"{tmp_path}/leases", "-pf", f"{tmp_path}/pid", "-cf", "/dev/null")

    lab.guest.spawn("dhclient", "-6", "-d", "-sf", "/bin/true", *files, "eth0").wait_for("Bound")

    (bound,) = isolation.list("bindings", mac=lab.guest.mac)
    ((leased, source),) = ((a, how) for a, how in bound["learntFrom"].items() if ":" in a)
    assert (leased.startswith("fd00::8:"), source) == (True, "dhcp")
    isolation.grant(leased, "web")
    lab.guest.become(addresses=[leased])
    assert lab.guest.reaches(lab.web, ipv6=True, timeout=5)


@pytest.mark.slow
@pytest.mark.usefixtures("floods_allowed")
@pytest.mark.usefixtures("_on_wifi")
def test_no_table_grows_in_a_thousand_roams_and_lease_changes(lab, isolation, pipeline):
    macs = [f"02:00:00:00:77:{n:02x}" for n in range(50)]
    radios = {name: lab.s1.node.socket(socket.AF_PACKET, socket.SOCK_RAW) for name in SWITCHES}
    for name, radio in radios.items():
        lab.undo.enter_context(radio).bind((f"{name}-down", 0))

    def leased(n, turn):
        return f"10.0.8.{20 + 50 * (turn % 3) + n}"

    def take_turn(turn):
        name = list(SWITCHES)[turn % 3]
        wanted = {(leased(n, turn), port_of(name)) for n in range(len(macs))}
        for n, mac in enumerate(macs):
            query = IP(src=leased(n, turn), dst=lab.portal.ip) / UDP(sport=4000, dport=53)
            for frame in lease(mac, leased(n, turn - 1), leased(n, turn)):
                radios[name].send(frame)
            wait_until(lambda n=n: turn or isolation.binding(leased(n, 0)), "a first lease")
            if not turn:
                radios[name].send(bytes(Ether(src=mac, dst=lab.portal.mac) / query))
            time.sleep(0.002)  # The switch's socket holds only a few frames.

        def bound():
            found = isolation.list("bindings", q=":77:")
            return {(address, one["attachment"]) for one in found for address in one["addresses"]}

        wait_until(lambda: bound() == wanted, f"turn {turn}")

    def sizes(turn):
        """Taken when every device has the same rules, and none is for an earlier lease."""
        current = [leased(n, turn) for n in range(len(macs))]

        def settled():
            flows = [flow for switch in lab.switches.values() for flow in switch.flows()]
            values = (value for flow in flows for value in flow.match.values())
            uses = Counter(value for value in values if value.startswith("10.0.8."))
            each = {uses.pop(address, 0) for address in current}
            complete = len(each) == 1 and (pipeline == "exact" or each != {0})
            return complete and not uses and flows

        flows, status = wait_until(settled, "the rules to settle"), isolation.get("status")
        return status["bindings"], status["grants"], len(flows)

    for n, mac in enumerate(macs):
        lab.undo.callback(radios["ap3"].send, lease(mac, leased(n, 2), leased(n, 2))[0])
    take_turn(0)
    for n in range(len(macs)):
        isolation.grant(leased(n, 0), "web")
    for turn in range(1, 6):
        take_turn(turn)
    bindings, grants, rules = sizes(5)

    for turn in range(6, 27):
        take_turn(turn)

    assert sizes(26)[:2] == (bindings, grants)
    wait_until(lambda: sizes(26)[2] <= rules, f"at most the earlier {rules} rules")
