"""Floods on the lab, beside isolation and without it."""

import hashlib
import hmac
import json

import pytest
from playwright.sync_api import expect
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Ether

from bulkhead_lab import dosguard, install, readiness
from bulkhead_lab.dosguard import API, port_of
from bulkhead_lab.flood import Flood
from support import on_both_pipelines, on_exact, wait_until


class Guard:
    """dosguard as a test uses it. Floods stop and mitigations are lifted afterwards."""

    def __init__(self, lab):
        self.lab = lab
        wait_until(lambda: lab.rest.poll(f"{API}/status"), "dosguard to answer", 60)
        self._last = max((int(one["id"]) for one in self.get("incidents")["incidents"]), default=0)
        lab.undo.callback(self._clear)

    def get(self, route):
        return self.lab.rest.get(f"{API}/{route}").expect(200).json

    def flood(self, host, kind, rate=1000, seconds=40):
        return self.lab.undo.enter_context(Flood(self.lab.running, host, kind, rate, seconds))

    def configure(self, **settings):
        self.lab.undo.enter_context(dosguard.configured(self.lab.running, **settings))

    def limit(self, *limits):
        self.lab.undo.callback(self.lab.rest.put, f"{API}/limits", {"limits": []})
        self.lab.rest.put(f"{API}/limits", {"limits": limits}).expect(200)

    def incidents(self, **wanted):
        """Those since the test began."""
        found = self.get("incidents")["incidents"]
        return [i for i in found if int(i["id"]) > self._last and wanted.items() <= i.items()]

    def drops(self, host):
        return dosguard.drop_rules(self.lab.running, host)

    def await_drop(self, host):
        """The rule, once it has stopped something."""
        return wait_until(
            lambda: [rule for rule in self.drops(host) if rule.packets], f"a drop at {host}", 30
        )[0]

    def _clear(self):
        def cleared():
            dosguard.lift_all(self.lab.running)
            return not any(self.drops(host) for host in ("mallory", "bob", "printer"))

        wait_until(cleared, "the drop rules to go")


@pytest.fixture
def guard(lab, isolation):
    return Guard(lab)


@on_both_pipelines
def test_a_flood_is_dropped_narrowly_and_recorded(lab, isolation, guard):
    for service in ("web", "media"):
        isolation.grant(lab.mallory, service)
    isolation.grant(lab.alice, "web")
    download = lab.mallory.download(lab.web)

    flood = guard.flood("mallory", "ports")
    rule = guard.await_drop("mallory")

    assert rule.match == {
        "udp": "",
        "in_port": "2",
        "dl_src": lab.mallory.mac,
        "dl_dst": lab.media.mac,
        "nw_src": lab.mallory.ip,
        "nw_dst": lab.media.ip,
        "tp_dst": "5201",
    }
    assert download.is_flowing(within=5)
    assert lab.mallory.reaches(lab.web, timeout=10)
    assert lab.alice.reaches(lab.web, timeout=10)
    assert len(lab.s1.flows(nw_src=lab.mallory.ip, nw_dst=lab.media.ip)) <= 301

    [incident] = guard.get("mitigations")["mitigations"]
    assert incident["port"] == port_of("mallory")
    assert incident["fields"][0]["destinationPort"] == 5201
    assert len({sample["sourcePort"] for sample in incident["samples"]}) == 5
    assert [(rule["effect"], rule["installed"]) for rule in incident["rules"]] == [("drop", True)]
    isolation.await_event("flood-drop", lab.mallory.ip)

    flood.stop()
    assert lab.cli("dosguard:lift", incident["id"]).returncode == 0
    wait_until(lambda: not guard.drops("mallory"), "the rule to go")
    assert guard.get(f"incidents/{incident['id']}")["endedBy"] == "lifted by onos"


@on_both_pipelines
@pytest.mark.slow
def test_three_attackers_and_the_known_device_on_a_shut_port(lab, isolation, guard):
    lab.undo.callback(isolation.forget_devices)
    isolation.grant(lab.mallory, "web")
    isolation.grant(lab.alice, "web")
    known = f"senders?port={port_of('mallory')}&mac={lab.mallory.mac}"
    wait_until(lambda: lab.mallory.reaches(lab.web) and guard.get(known)["senders"], "her MAC")

    floods = {"mallory": "everything", "bob": "addresses", "printer": "ports"}
    for host, kind in floods.items():
        guard.flood(host, kind)
    rules = {host: guard.await_drop(host) for host in floods}

    assert rules["mallory"].match.keys() - {"ip", "ipv6"} == {"in_port"}
    assert "nw_src" not in rules["bob"].match
    assert rules["bob"].match["dl_src"] == lab.bob.mac
    assert lab.mallory.reaches(lab.web, timeout=10)  # under her own MAC, which is known there
    assert lab.alice.reaches(lab.web, timeout=10)
    assert {one["port"] for one in guard.incidents()} == set(map(port_of, floods))


def test_forging_alice_blocks_only_the_forger(lab, isolation, guard):
    isolation.grant(lab.alice, "media")
    receiver = lab.media.capture(lambda frame: UDP in frame and frame[UDP].sport == 999)
    forged = Ether(src=lab.alice.mac, dst=lab.media.mac) / IP(src=lab.alice.ip, dst=lab.media.ip)
    frames = [bytes(forged / UDP(sport=port, dport=5201)) for port in range(2000, 2600)]
    for start in range(0, len(frames), 100):  # in parts that the switch's socket can hold
        lab.mallory.send(*frames[start : start + 100])
        guard.get("status")

    [rule] = wait_until(lambda: guard.drops("mallory"), "a drop at mallory")
    assert rule.match["nw_src"] == lab.alice.ip
    lab.alice.send(forged / UDP(sport=999, dport=5201))
    receiver.wait_for()
    assert not guard.drops("alice")


@pytest.mark.slow
def test_a_meter_comes_first_and_the_drop_ends_after_the_flood(lab, guard):
    guard.configure(holdSeconds=7, sustainedThreshold=200)
    flood = guard.flood("mallory", "ports", rate=60)

    wait_until(
        lambda: any("meter" in rule.actions for rule in lab.s1.flows(in_port=2)), "a meter rule"
    )
    assert "rate=40" in lab.s1.ofctl("dump-meters")
    guard.await_drop("mallory")
    [incident] = guard.incidents(active=True, signal="sustained")

    wait_until(
        lambda: guard.incidents(active=True)[0]["packets"] > 60 * 8, "it to outlast its hold", 30
    )
    assert "rate=40" not in lab.s1.ofctl("dump-meters")
    flood.stop()
    wait_until(lambda: not guard.drops("mallory"), "the drop to end", 30)
    assert guard.get(f"incidents/{incident['id']}")["endedBy"] == "the flood stopped"


@pytest.mark.parametrize(
    ("kind", "word"),
    [
        ("arp", "arp"),
        ("lldp", "dl_type"),
        ("solicitations", "icmp6"),
        ("fragments", "udp"),
        ("truncated", "ip"),
    ],
)
def test_other_floods_spare_link_discovery_and_the_log(lab, isolation, guard, kind, word):
    isolation.grant(lab.alice, "web")
    guard.flood("mallory", kind, rate=500)
    assert word in guard.await_drop("mallory").match

    [incident] = guard.incidents(active=True)
    logged = lab.log().count("deserialization problem")
    dropped = guard.drops("mallory")[0].packets
    wait_until(lambda: guard.drops("mallory")[0].packets > dropped + 500, "more of the flood")
    lab.alice.forget_neighbours()
    assert lab.alice.reaches(lab.web, timeout=10)
    assert lab.log().count("deserialization problem") - logged < 500, incident
    assert len(readiness.active_trunks(lab.running)) == 4, lab.s1.flows(dl_type="0x88cc")


def test_a_full_table_leaves_the_flood_to_the_controller(lab, guard):
    lab.s1.limit_flows(1)
    guard.flood("mallory", "ports", rate=500)
    wait_until(lambda: "TABLE_FULL" in str(guard.get("status")["warnings"]), "a warning")
    wait_until(lambda: guard.incidents(action="drop"), "a drop, as the warning may be the meter's")
    wait_until(lambda: guard.incidents(action="drop")[0]["packets"] > 100, "dropped packet-ins")

    lab.s1.limit_flows(None)
    guard.await_drop("mallory")


@pytest.mark.slow
@on_exact
def test_slow_attackers_get_only_a_share_of_a_crowded_table(lab, isolation, guard):
    guard.configure(tableSize=600)
    isolation.grant(lab.alice, "web")
    for host in (lab.mallory, lab.bob, lab.printer):
        isolation.grant(host, "media")
        guard.flood(host.name, "ports", rate=15)

    for host in ("mallory", "bob", "printer"):
        guard.await_drop(host)

    assert {one["signal"] for one in guard.incidents()} == {"share"}
    assert lab.alice.reaches(lab.web, timeout=10)


def test_one_flow_is_no_flood_and_limits_are_honoured(lab, isolation, guard):
    guard.limit(
        {"port": port_of("bob"), "threshold": 100_000}, {"prefix": lab.printer.ip, "allow": True}
    )
    floods = [guard.flood(host, "ports", rate=500, seconds=1.5) for host in ("bob", "printer")]
    denied = Ether(src=lab.alice.mac, dst=lab.media.mac) / IP(src=lab.alice.ip, dst=lab.media.ip)
    lab.alice.send(*[bytes(denied / UDP(sport=4000, dport=5201))] * 1000)
    assert all(flood.wait() > 600 for flood in floods)

    wait_until(lambda: guard.get(f"senders?port={port_of('bob')}&q=100000")["senders"], "counts")
    assert guard.incidents() == []


def test_observing_tells_the_webhook_and_stops_nothing(lab, floods_allowed, guard):
    server = lab.portal.socket(timeout=20)  # on the controller's own loopback
    server.bind(("127.0.0.1", 0))
    server.listen()
    target = {"url": f"http://127.0.0.1:{server.getsockname()[1]}/token", "secret": "key"}
    lab.undo.callback(lab.rest.delete, f"{API}/webhook")
    assert "token" not in lab.rest.put(f"{API}/webhook", target).expect(200).text

    guard.flood("mallory", "ports", rate=500)
    messages = [_take_post(server) for _ in range(2)]

    assert [json.loads(body)["event"] for _, body in messages] == ["meter", "drop"]
    head, body = messages[1]
    assert hmac.new(b"key", body, hashlib.sha256).hexdigest() in head
    assert json.loads(body)["incident"]["observed"]
    assert guard.incidents(active=True)[0]["rules"] == []
    assert not guard.drops("mallory")


def test_limits_incidents_and_baselines_outlast_the_app_and_its_rules_do_not(lab, guard):
    def usual_rate():
        found = guard.get(f"senders?port={port_of('bob')}")["senders"]
        return max((sender["usualRate"] for sender in found), default=0)

    with Flood(lab.running, "bob", "ports", 60, 20):
        wait_until(lambda: usual_rate() > 0.2, "a baseline", 20)
    limit = {"prefix": "192.0.2.0/24", "threshold": 5000}
    guard.limit(limit)
    flood = guard.flood("mallory", "ports")
    guard.await_drop("mallory")
    flood.stop()

    with dosguard.without(lab.running, dosguard.APP):
        wait_until(lambda: not guard.drops("mallory"), "the rule to go")

    assert usual_rate() > 0.15
    assert guard.get("limits") == {"limits": [limit]}
    assert guard.incidents(action="drop")[0]["endedBy"] == "the app stopped"


@pytest.mark.slow
def test_alone_beside_a_reactive_forwarder(lab, guard):
    lab.undo.callback(lab.introduce_hosts)
    lab.undo.enter_context(dosguard.without(lab.running, install.ISOLATION))
    lab.undo.enter_context(dosguard.baseline(lab.running, "Forwarder"))
    for host in (lab.mallory, lab.bob):
        host.forget_neighbours()  # isolation may have given its own MAC for web
    wait_until(lambda: lab.mallory.pings(lab.media), "the forwarder to find media")
    wait_until(lambda: lab.mallory.reaches(lab.web), "the forwarder to find web")
    download = lab.mallory.download(lab.web)

    guard.flood("mallory", "ports")
    guard.await_drop("mallory")

    assert download.is_flowing(within=5)
    assert lab.bob.reaches(lab.web, timeout=10)
    # The same flows came up again at each later switch, and were held against nobody there.
    assert [one["port"] for one in guard.incidents()] == [port_of("mallory")]


def test_the_console_shows_a_flood_and_lifts_it(lab, guard, console):
    guard.configure(holdSeconds=120)
    flood = guard.flood("mallory", "ports")
    guard.await_drop("mallory")
    flood.stop()

    console.open("floods")
    row = console.rows("dropping")
    expect(row).to_contain_text(f"source={lab.mallory.ip}")
    expect(console.page.locator(".chart rect.bad").first).to_be_visible()
    console.press("Lift", row)
    console.confirm("Lift")

    wait_until(lambda: not guard.drops("mallory"), "the rule to go")
    expect(row).to_have_count(0)


def _take_post(server):
    connection, _ = server.accept()
    with connection, connection.makefile("rb") as stream:
        connection.settimeout(20)
        head = b"".join(iter(stream.readline, b"\r\n")).decode().lower()
        body = stream.read(int(head.partition("content-length:")[2].split()[0]))
        connection.sendall(b"HTTP/1.0 204 No Content\r\n\r\n")
    return head, body
