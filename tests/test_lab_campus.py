"""The campus's hosts and servers, on switches that simply forward, with no controller."""

import json
import os
import socket

import pytest
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Dot1Q, Ether

from bulkhead_lab import campus
from bulkhead_lab.launcher import launch_campus
from support import LabError, Testbed, wait_until


@pytest.fixture(scope="module")
def flat_campus():
    with launch_campus(f"flat-{os.getpid()}", "free") as running:
        testbed = Testbed(running)
        testbed.s3.port_down(campus.port_towards("s1"))  # opens the loop
        for inside, _ in campus.FIREWALLS.values():  # each is a loop too
            testbed.s4.port_down(inside)
        for switch in testbed.switches.values():
            switch.ofctl("add-flow", "priority=1,actions=normal")
        yield testbed


@pytest.fixture
def flat(flat_campus):
    with flat_campus.undo:
        yield flat_campus


@pytest.mark.parametrize("ipv6", [False, True])
def test_web_servers_name_themselves(flat, ipv6):
    for server in (flat.web, flat.erp, flat.printer, flat.remote):
        assert flat.alice.reaches(server, ipv6=ipv6), server


def test_hosts_resolve_each_other(flat):
    assert "This is web" in flat.bob.fetch("http://web/")
    assert flat.bob.check("getent", "ahostsv6", "erp").split()[0] == "fd00::1:13"


def test_iperf_servers_run(flat):
    for server in (flat.media, flat.files):
        report = json.loads(flat.alice.check("iperf3", "--json", "-n", "1M", "-c", server.ip))
        assert report["end"]["sum_received"]["bytes"] > 0


def test_dhcp_gives_the_guest_an_address_and_the_portal(flat):
    lease = flat.guest.dhcp()
    assert lease.pop("address").startswith("10.0.8.")
    assert lease == {
        "router": "10.0.1.254",
        "dns": "10.0.1.1",
        "portal": "https://10.0.1.1/api/captive",
    }
    assert flat.guest.reaches(flat.remote)


@pytest.mark.parametrize("ipv6", [False, True])
def test_an_upload_to_remote_takes_path_mtu_discovery(flat, ipv6):
    flat.alice.forget_neighbours()
    url = flat.remote.url(ipv6=ipv6)
    page = flat.alice.check("curl", "-sg", "-m5", "--data-binary", "@-", url, stdin="x" * 50_000)
    assert "This is remote" in page
    assert "mtu 1280" in flat.alice.check("ip", "route", "get", flat.remote.addresses[ipv6])
    assert flat.alice.download(flat.remote, ipv6=ipv6).is_flowing()


def test_the_phone_speaks_and_hears_only_vlan_20(flat):
    flat.s1.ofctl("add-flow", "priority=2,in_port=4,dl_vlan=20,actions=strip_vlan,output:1")
    flat.undo.callback(flat.s1.ofctl, "del-flows", "in_port=4")
    at_alice = flat.alice.capture(lambda frame: UDP in frame)
    at_phone = flat.phone.capture(lambda frame: UDP in frame)
    to_phone, datagram = Ether(dst=flat.phone.mac), IP(src="10.0.9.1", dst="10.0.9.2") / UDP()

    flat.phone.send(Ether(dst=flat.alice.mac) / datagram)
    flat.alice.send(to_phone / datagram / b"bare", to_phone / Dot1Q(vlan=20) / datagram / b"tagged")

    assert at_alice.wait_for().src == flat.phone.mac
    assert bytes(at_phone.wait_for()).endswith(b"tagged")
    wait_until(lambda: flat.s1.flows(dl_vlan=20)[0].packets, "the tagged frame to be counted")


def test_a_users_port_leads_to_the_portal_from_that_users_address(flat):
    portal = flat.portal.socket()
    portal.bind((flat.portal.ip, 443))
    portal.listen()
    with socket.create_connection(("127.0.0.1", flat.ports["bob"]), timeout=5) as browser:
        connection, (address, _) = portal.accept()
        with connection:
            connection.sendall(b"hello")
        assert (address, browser.makefile().read()) == (flat.bob.ip, "hello")


def test_a_host_changes_its_identity_and_gets_it_back(flat):
    at_web = flat.web.capture(lambda frame: IP in frame and frame[IP].src == "10.0.0.99")
    flat.mallory.become(mac="02:00:00:00:00:99", addresses=["10.0.0.99"])
    assert flat.mallory.reaches(flat.web)
    assert at_web.wait_for().src == "02:00:00:00:00:99"

    flat.mallory.restore()
    assert flat.mallory.reaches(flat.remote, ipv6=True)
    assert "10.0.0.99" not in flat.mallory.check("ip", "address")


def test_a_download_stops_while_its_host_is_unplugged(flat):
    download = flat.bob.download(flat.web)
    assert download.is_flowing()
    flat.bob.unplug()
    wait_until(lambda: not download.is_flowing(0.3), "the download to stop")
    flat.bob.plug_back()
    assert download.is_flowing(10)


def test_a_host_moves_to_a_free_port_or_an_unplugged_hosts(flat):
    flat.guest.plug("s3", 7)
    assert flat.s3.ports()[7] == "to-guest"
    assert 3 not in flat.s1.ports()

    with pytest.raises(LabError, match="taken by to-mallory"):
        flat.guest.plug("s1", 2)
    flat.mallory.unplug()
    flat.guest.plug("s1", 2)
    assert flat.s1.ports()[2] == "to-guest"

    flat.undo.close()
    assert {2: "to-mallory", 3: "to-guest"}.items() <= flat.s1.ports().items()


def test_a_spawned_command_is_killed_when_its_time_is_up(flat):
    process = flat.alice.spawn("sh", "-c", "echo begun; sleep 60", timeout=0.5)
    process.wait_for("begun")
    assert process.wait() == -9
