"""Two tenants with the same MAC and IP addresses, on two hypervisors in two racks."""

import json
import re
import socket
import urllib.error
import urllib.request
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest
from playwright.sync_api import expect
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Dot1Q, Ether

from bulkhead_lab import (
    campus,
    datagrams,
    firewalls,
    fwoffload,
    namespaces,
    overlay,
    telemetry,
    traffic,
)
from bulkhead_lab.overlay import API, BRIDGE, TENANTS, WORKLOADS
from bulkhead_lab.pipe import Pipe, listen
from support import wait_until

pytestmark = pytest.mark.slow
NEAR, FAR = WORKLOADS["red1"], WORKLOADS["red2"]
PORT = 9000
SO_RCVBUFFORCE = 33


@pytest.fixture(scope="module")
def _racks(lab):
    with overlay.running(lab.running) as running:
        yield running


@pytest.fixture
def racks(lab, _racks):
    yield _racks
    lab.undo.close()
    lab.rest.put(
        API, {"tenants": []} | {key: overlay.document()[key] for key in ("racks", "hypervisors")}
    ).expect(200)
    wait_until(lambda: not _racks.flows() and not offloads(lab, "tor1"), "the offloads to end")
    lab.rest.put(API, overlay.document()).expect(200)
    for tenant in TENANTS:
        wait_until(
            lambda name=f"{tenant}1": traffic.pings(lab.running.node(name), FAR.addresses[0]),
            tenant,
        )


def offloads(lab, switch):
    """The packets that each offload rule has carried."""
    rules = lab.running.node(switch).check("ovs-ofctl", "dump-flows", BRIDGE)
    return [int(count) for count in re.findall(r"n_packets=(\d+).*priority=42300", rules)]


def heavy_interfaces(lab):
    return {row["interface"] for row in telemetry.rows(lab.running, "tasks/heavy/results")}


class Inbox:
    """What a tenant's second workload gets."""

    def __init__(self, lab, tenant):
        self._socket = lab.undo.enter_context(
            lab.running.node(f"{tenant}2").socket(kind=socket.SOCK_DGRAM)
        )
        self._socket.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 1 << 28)
        self._socket.bind(("", PORT))
        self._counts = Counter()

    def counts(self):
        with suppress(BlockingIOError):
            while True:
                self._counts[self._socket.recv(64, socket.MSG_DONTWAIT).decode()] += 1
        return dict(self._counts)


@contextmanager
def sending(lab, tenant, rate=1_000):
    with lab.running.node(f"{tenant}1").socket(kind=socket.SOCK_DGRAM) as sender:
        sender.connect((FAR.addresses[0], PORT))
        with datagrams.paced(sender, rate, tenant.encode()) as sent:
            yield sent


def token_of(lab, tenant):
    route = f"{fwoffload.API}/applications"
    lab.undo.callback(lab.rest.delete, f"{route}/{tenant}")
    return lab.rest.post(route, {"name": tenant}).expect(201).json["token"]


def call(lab, token, route, body):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    url = f"{lab.rest.url}{fwoffload.API}/agent/{route}"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        reply = opener.open(
            urllib.request.Request(url, json.dumps(body).encode(), headers), timeout=20
        )
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status


def hint(lab, token, priority, seconds=600):
    pair = {"source": NEAR.addresses[0], "destination": FAR.addresses[0]}
    return call(
        lab, token, "application/hints", pair | {"priority": priority, "lifespanSeconds": seconds}
    )


def test_heavy_flows_move_to_the_racks_and_back_and_lose_nothing(lab, racks, console):
    inboxes = {tenant: Inbox(lab, tenant) for tenant in TENANTS}
    with sending(lab, "red") as red, sending(lab, "blue", 10) as blue:
        racks.await_offloaded("red")
        wait_until(
            lambda: all(max(offloads(lab, name)) > 500 for name in ("hv1", "tor1", "tor2")),
            "its packets",
        )
        assert len(offloads(lab, "tor1")) == 2
        # Chance can make a light flow heavy for one interval.
        wait_until(
            lambda: heavy_interfaces(lab) == {campus.cable("red1"), campus.cable("red2")},
            "red's flow alone to be heavy",
        )
        (sensor,) = telemetry.rows(lab.running, "sensors", name="hv1")
        assert {task["capture"] for task in sensor["tasks"]} == {"ebpf"}
        assert traffic.pings(lab.running.node("red2"), NEAR.addresses[1], 3)
        assert "red1,red2" in lab.cli("fwoffload:overlay-flows").stdout
        console.open("overlay")
        expect(console.rows("offloaded")).to_contain_text("red1")

        with fwoffload.configured(lab.running, tableBudget=0):
            wait_until(
                lambda: not offloads(lab, "tor1") and not offloads(lab, "tor2"), "the return"
            )
        racks.await_offloaded("red")

    for tenant, sent in (("red", red), ("blue", blue)):
        wait_until(
            lambda name=tenant, count=sent.count: inboxes[name].counts() == {name: count},
            f"all of {tenant}'s",
        )
    wait_until(lambda: not offloads(lab, "tor1"), "the idle flow to return")


def test_tenants_flows_enter_the_history_only_by_a_task_that_names_the_sensor(lab, racks):
    route, since = f"{telemetry.API}/tasks/named", telemetry.now()
    named = {"name": "named", "sensors": ["hv1"], "filter": {"port": PORT + 1}}
    lab.rest.put(route, named).expect(200)
    lab.undo.callback(lab.rest.delete, route)

    def ports_in_history():
        rows = telemetry.rows(lab.running, "flows", address=FAR.addresses[0], since=since)
        return [row["destinationPort"] for row in rows]

    telemetry.await_tasks(lab.running, "hv1")
    with lab.running.node("red1").socket(kind=socket.SOCK_DGRAM) as sender:
        # The second round is stored later than anything of the first would be.
        for count in (1, 2):
            for port in (PORT, PORT + 1):
                sender.sendto(b"red", (FAR.addresses[0], port))
            wait_until(lambda n=count: ports_in_history().count(PORT + 1) == n, "the named flow")

    assert ports_in_history() == [PORT + 1, PORT + 1]


def test_sflow_finds_the_heavy_flows_of_a_hypervisor_without_a_sensor(lab, racks):
    lab.rest.delete(overlay.TASK_ROUTE).expect(204)
    lab.undo.callback(lab.rest.put, overlay.TASK_ROUTE, overlay.TASK)
    host = lab.running.node("hv1")
    collector = f"{campus.agent_address(campus.PORTAL.name)}:{firewalls.SFLOW_PORT}"
    host.check(
        *("ovs-vsctl", "--id=@s", "create", "sFlow", "agent=agent0", "polling=2", "sampling=32"),
        *(f'target="{collector}"', "--", "set", "Bridge", BRIDGE, "sflow=@s"),
    )
    lab.undo.callback(host.check, "ovs-vsctl", "clear", "Bridge", BRIDGE, "sflow")

    with sending(lab, "blue"), sending(lab, "red", 10):
        racks.await_offloaded("blue")
        assert racks.flows().keys() == {"blue"}


def test_no_frame_crosses_tenants(lab, racks):
    inboxes = {tenant: Inbox(lab, tenant) for tenant in TENANTS}
    for tenant in TENANTS:
        assert hint(lab, token_of(lab, tenant), 1) == 201
    racks.await_offloaded(*TENANTS)
    link = Ether(src=NEAR.mac, dst=FAR.mac)
    packet = IP(src=NEAR.addresses[0], dst=FAR.addresses[0]) / UDP(dport=PORT) / b"forged"
    vxlan = bytes([8, 0, 0, 0]) + (100 * TENANTS["blue"] << 8).to_bytes(4)
    blue = Dot1Q(vlan=TENANTS["blue"])
    forged = [link / blue / packet, link / Dot1Q(vlan=0) / blue / packet]
    for endpoint in (*overlay.HYPERVISORS.values(), *overlay.RACKS.values()):
        outer = IP(src=overlay.HYPERVISORS[1].address, dst=endpoint.address) / UDP(dport=4789)
        for mac in (FAR.mac, namespaces.bridge_mac(endpoint.number)):
            forged.append(Ether(src=NEAR.mac, dst=mac) / outer / (vxlan + bytes(link / packet)))

    with lab.running.node("red1").socket(socket.AF_PACKET, socket.SOCK_RAW) as raw:
        raw.bind(("eth0", 0))
        for frame in forged:
            raw.send(bytes(frame))
    with sending(lab, "red") as red, sending(lab, "blue") as others:
        wait_until(lambda: min(red.count, others.count) > 200, "honest datagrams")

    wait_until(lambda: inboxes["red"].counts() == {"red": red.count}, "red's alone")
    wait_until(lambda: inboxes["blue"].counts() == {"blue": others.count}, "blue's alone")


def test_a_full_table_goes_to_the_higher_priority_and_drops_nothing(lab, racks):
    rules = lab.running.node("tor2").check("ovs-ofctl", "dump-flows", BRIDGE).count("priority=")
    racks.limit("tor2", rules + 2)
    lab.undo.callback(racks.limit, "tor2", overlay.RACK_RULES)
    inboxes, token = {tenant: Inbox(lab, tenant) for tenant in TENANTS}, token_of(lab, "blue")

    with ExitStack() as streams:
        red = streams.enter_context(sending(lab, "red"))
        racks.await_offloaded("red")
        blue = streams.enter_context(sending(lab, "blue", 10))
        assert hint(lab, token, 5) == 201
        racks.await_offloaded("blue")
        assert racks.flows()["red"]["note"] in ("a rack's table is full", "a switch has refused it")
        assert hint(lab, token, 5, seconds=1) == 201
        racks.await_offloaded("red")

    wait_until(lambda: inboxes["red"].counts() == {"red": red.count}, "all of red's")
    wait_until(lambda: inboxes["blue"].counts() == {"blue": blue.count}, "all of blue's")


def test_a_workload_that_moves_keeps_its_connection(lab, racks):
    listener = lab.undo.enter_context(listen(lab.running.node("red2"), PORT))
    pipe = lab.undo.enter_context(
        closing(Pipe(lab.running.node("red1"), FAR.addresses[0], listener))
    )
    assert hint(lab, token_of(lab, "red"), 1) == 201
    racks.await_offloaded("red")

    for name, source, target in (("red2", 2, 1), ("red1", 1, 2)):
        racks.move(name, source, target)
        lab.undo.callback(racks.move, name, target, source)
        assert pipe.carries(1_000_000)

    racks.await_offloaded("red")
    assert pipe.carries(1_000_000)
    wait_until(lambda: min(offloads(lab, "tor1"), default=0) > 0, "both directions on the racks")


def test_a_restart_loses_no_datagram(lab, racks):
    inbox = Inbox(lab, "red")
    with sending(lab, "red", 500) as red:
        racks.await_offloaded("red")
        lab.restart(kill=True)
        racks.await_offloaded("red")

    wait_until(lambda: inbox.counts() == {"red": red.count}, "all of them")


def test_an_impossible_map_and_a_hint_past_the_quota_are_refused(lab, racks):
    good = overlay.document()
    red, blue = good["tenants"]
    mistakes = {
        "tenants[1].vlan: VLAN 101 is used twice": [red, blue | {"vlan": red["vlan"]}],
        "tenants[1].workloads[0].port": [red, blue | {"workloads": red["workloads"]}],
        "tenants[0].workloads[1].name": [red | {"workloads": 2 * red["workloads"][:1]}],
        "tenants[0].vni": [red | {"vni": 1 << 24}],
    }
    for message, tenants in mistakes.items():
        assert (
            lab.rest.put(API, good | {"tenants": tenants})
            .expect(400)
            .json["message"]
            .startswith(message)
        )

    stored = lab.rest.get(API).json
    stored["tenants"][0]["hintQuota"] = 0
    lab.rest.put(API, stored).expect(200)
    token = token_of(lab, "red")
    assert hint(lab, token, 1) == 429
    assert hint(lab, token_of(lab, "green"), 1) == 403
    assert call(lab, token, "report", {}) == 401
