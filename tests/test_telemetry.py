"""Flows from the sensor and from exporters, in the history and on their way out."""

import json
import socket

import pytest
from playwright.sync_api import expect
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Ether

from bulkhead_lab import campus, kafka, telemetry
from bulkhead_lab.portal import Visit
from bulkhead_lab.telemetry import API
from support import wait_until

PORT = 4739
COLLECTORS = [{"port": PORT, "from": [campus.SWITCHES_ADDRESS]}]
TARGET = f"{campus.CONTROLLER_ADDRESS}:{PORT}"


def flows(lab, **query):
    return telemetry.rows(lab.running, "flows", since=lab.test_began, **query)


def configure(lab, **settings):
    lab.undo.enter_context(telemetry.configured(lab.running, **settings))


def exchange(lab, isolation, count=20, *, ipv6=False):
    """Datagrams of 100 bytes from alice to media, each answered by one of 200. Gives her port."""
    isolation.grant(lab.alice, "media")
    client, server = (host.socket(socket.SOCK_DGRAM, ipv6=ipv6) for host in (lab.alice, lab.media))
    headers = 48 if ipv6 else 28
    server.bind((lab.media.addresses[ipv6], 5201))
    client.connect(server.getsockname())
    for _ in range(count):
        client.send(bytes(100 - headers))
        server.sendto(bytes(200 - headers), server.recvfrom(100)[1])
        client.recv(200)
    server.close()
    return client.getsockname()[1]


def totals(lab, port):
    found = flows(lab, sourcePort=port, destinationPort=5201, protocol="udp")
    return sum(flow["packets"] for flow in found), sum(flow["bytes"] for flow in found)


@pytest.fixture
def _no_sensor(lab):
    lab.undo.callback(telemetry.start_sensor, lab.running)
    telemetry.sensor(lab.running).stop()


def export_from(lab, switch, kind):
    """Open vSwitch's own exporters, of every packet."""
    options = {
        "ipfix": ["IPFIX", f'targets="{TARGET}"', "sampling=1", f"obs_domain_id={switch.name[1]}"],
        "sflow": ["sFlow", f'target="{TARGET}"', "sampling=1", "polling=0", "agent=mgmt0"],
    }[kind]
    lab.undo.callback(switch.vsctl, "clear", "Bridge", switch.name, kind)
    switch.vsctl("--id=@it", "create", *options, "--", "set", "Bridge", switch.name, f"{kind}=@it")
    switch.drop_cache()


@pytest.mark.pipelines("conntrack", "exact")
def test_a_connection_is_in_the_history_once_with_its_user_device_and_service(lab, isolation):
    Visit(lab.alice.node).sign_in("alice").expect(200)
    port = exchange(lab, isolation)

    (flow,) = wait_until(lambda: flows(lab, address=lab.alice.ip, sourcePort=port), "the flow")

    expected = {"source": lab.alice.ip, "destination": lab.media.ip, "destinationPort": 5201}
    expected |= {"packets": 40, "bytes": 6000, "replyBytes": 4000, "outcome": "answered"}
    expected |= {"user": "alice", "device": lab.alice.mac, "service": "media"}
    expected |= {"port": f"{lab.s1.id}/1", "sourceCheck": "verified"}
    assert expected.items() <= flow.items()
    summary = lab.rest.get(f"{API}/summary?user=ALICE&service=media").expect(200).json
    assert summary["sources"][0]["name"] == "alice"
    assert sum(summary["slots"]) == summary["bytes"] >= 6000
    assert str(port) in lab.cli("telemetry:flows", "-w", f"address={lab.media.ip}").stdout
    assert lab.media.ip in lab.cli("telemetry:top", "--user", "alice").stdout


@pytest.mark.slow
def test_a_forged_flow_is_nobodys(lab, isolation):
    forged = IP(src=lab.alice.ip, dst=lab.web.ip) / UDP(sport=4444, dport=9)
    lab.mallory.send(Ether(src=lab.alice.mac, dst=lab.web.mac) / forged)

    (flow,) = wait_until(lambda: flows(lab, sourcePort=4444, destinationPort=9), "the flow")

    assert (flow["sourceCheck"], flow["port"]) == ("forged", f"{lab.s1.id}/2")
    assert flow["user"] is flow["device"] is None


@pytest.mark.slow
def test_tasks_come_and_go_and_change_no_rule(lab, isolation):
    before = {name: {flow.cookie for flow in each.flows()} for name, each in lab.switches.items()}
    lab.undo.callback(telemetry.await_tasks, lab.running)
    for name in ("ports", "sketch"):
        lab.undo.callback(lab.rest.delete, f"{API}/tasks/{name}")
    options = ("--protocol", "udp", "--port", "5201", "--field", "source", "--interval", "1")
    assert lab.cli("telemetry:task-set", *options, "ports").returncode == 0
    sketch = {"name": "sketch", "method": "smon", "offPath": True, "size": 1000}
    lab.rest.put(f"{API}/tasks/sketch", sketch).expect(200)
    telemetry.await_tasks(lab.running)
    for name, switch in lab.switches.items():
        assert {flow.cookie for flow in switch.flows()} <= before[name]

    port = exchange(lab, isolation)

    query = {"interface": "to-alice", "direction": "in"}
    (row,) = wait_until(lambda: telemetry.rows(lab.running, "tasks/ports/results", **query), "it")
    assert (row["source"], row["destination"], row["bytes"]) == (
        lab.alice.ip,
        None,
        100 * row["packets"],
    )
    wait_until(lambda: totals(lab, port)[0] >= 40, "the flow")
    assert totals(lab, port) == (40, 6000)
    lab.rest.get(f"{API}/tasks/sketch/results").expect(409)


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("tasks/a", {"name": "a", "filter": {"protocol": "tpc"}}, "filter.protocol"),
        ("tasks/a", {"name": "a", "fields": ["ttl"]}, "fields[0]"),
        ("tasks/a", {"name": "b"}, "name"),
        ("tasks/--size", {"name": "--size"}, "name"),
        ("settings", {"collectors": [{"port": PORT}]}, "collectors[0].from"),
        ("settings", {"kafka": {"servers": "kafka"}}, "kafka.servers"),
    ],
)
def test_bad_input_names_its_field(lab, route, body, field):
    assert lab.rest.put(f"{API}/{route}", body).expect(400).json["message"].startswith(f"{field}:")


@pytest.mark.slow
@pytest.mark.usefixtures("_no_sensor")
@pytest.mark.parametrize("ipv6", [False, True])
def test_ipfix_of_several_switches_counts_once(lab, isolation, ipv6):
    configure(lab, collectors=COLLECTORS)
    for switch in lab.switches.values():
        export_from(lab, switch, "ipfix")
    observed = telemetry.status(lab.running)["observedRecords"]

    port = exchange(lab, isolation, ipv6=ipv6)

    wait_until(lambda: totals(lab, port)[0] >= 40, "the flow", 30)
    assert totals(lab, port) == (40, 6000)
    assert telemetry.status(lab.running)["observedRecords"] - observed >= 2 * 40


@pytest.mark.slow
@pytest.mark.usefixtures("_no_sensor")
def test_sflow_feeds_the_history(lab, isolation):
    configure(lab, collectors=COLLECTORS)
    export_from(lab, lab.s1, "sflow")

    port = exchange(lab, isolation)

    wait_until(lambda: totals(lab, port) == (40, 6000), "the flow", 30)


@pytest.mark.slow
@pytest.mark.usefixtures("_no_sensor")
@pytest.mark.parametrize("version", ["-v9", "-v10", "-v10 -b -Amicro"])
def test_softflowd_feeds_the_history(lab, isolation, version):
    configure(lab, collectors=COLLECTORS)
    capture = "/run/lab/exchange.pcap"
    dump = lab.alice.spawn(
        "tcpdump", "-Uni", "eth0", "-Zroot", "-c40", "-w", capture, "udp port 5201"
    )
    dump.wait_for("listening")
    port = exchange(lab, isolation)
    dump.wait()

    lab.s1.node.check("softflowd", "-d", "-r", capture, "-n", TARGET, "-cnone", *version.split())

    (flow,) = wait_until(lambda: flows(lab, sourcePort=port, destinationPort=5201), "the flow")
    assert (flow["packets"], flow["bytes"], flow["service"]) == (40, 6000, "media")


@pytest.mark.slow
def test_bad_datagrams_are_counted_and_harm_nothing(lab, isolation):
    configure(lab, collectors=COLLECTORS)
    before = telemetry.status(lab.running)["losses"]
    untemplated = bytes.fromhex("000a 0018 00000000 00000000 00000000 0400 0008 00000000")
    with lab.s1.node.socket(kind=socket.SOCK_DGRAM) as exporter:
        for datagram in (untemplated, untemplated[:-1]):
            exporter.sendto(datagram, (campus.CONTROLLER_ADDRESS, PORT))
    lab.portal.socket(socket.SOCK_DGRAM).sendto(untemplated, ("127.0.0.1", PORT))

    expected = before | {
        key: before[key] + 1 for key in ("missingTemplate", "malformed", "unknownExporter")
    }
    wait_until(lambda: telemetry.status(lab.running)["losses"] == expected, "the three counts")
    taken = {"collectors": [*COLLECTORS, {"port": 6343, "from": "127.0.0.1"}]}
    assert "port 6343" in lab.rest.put(f"{API}/settings", taken).expect(409).json["message"]
    assert len(lab.rest.get(f"{API}/settings").json["collectors"]) == 1


@pytest.mark.slow
@pytest.mark.parametrize("ipv6", [False, True])
def test_nfdump_reads_the_export(lab, isolation, ipv6):
    folder = lab.portal.check("mktemp", "-dp", "/run/lab").strip()
    nfcapd = lab.portal.spawn("nfcapd", "-b", "127.0.0.1", "-p", "9995", "-t", "2", "-w", folder)
    nfcapd.wait_for("Startup")
    configure(lab, ipfix=[{"address": "127.0.0.1", "port": 9995}])

    port = exchange(lab, isolation, ipv6=ipv6)

    def read():
        layout = "fmt:%sa %sp %pkt %byt"
        text = lab.portal.run("nfdump", "-R", folder, "-qN6o", layout, f"port {port}").stdout
        return {tuple(line.split()) for line in text.splitlines()}

    expected = {
        (lab.alice.addresses[ipv6], str(port), "20", "2000"),
        (lab.media.addresses[ipv6], "5201", "20", "4000"),
    }
    wait_until(lambda: read() == expected, "nfdump to show both directions", 30)


@pytest.mark.slow
def test_kafka_gets_the_flows_over_mutual_tls(lab, isolation):
    with kafka.broker(lab.running) as broker:
        stranger = {key: broker.settings()[key] for key in ("servers", "caCertificate")}
        with telemetry.configured(lab.running, kafka=stranger):
            exchange(lab, isolation, 1)
            wait_until(lambda: "Kafka" in str(telemetry.status(lab.running)["warnings"]), "it", 30)

        with telemetry.configured(lab.running, kafka=broker.settings()):
            port = exchange(lab, isolation)
            (stored,) = wait_until(lambda: flows(lab, sourcePort=port, service="media"), "the flow")
            wait_until(lambda: stored in map(json.loads, broker.read("bulkhead-flows")), "it", 90)
            assert "PRIVATE KEY" not in lab.rest.get(f"{API}/settings").text


@pytest.mark.slow
def test_the_console_says_who_talked_to_what(lab, isolation, console):
    port = exchange(lab, isolation)
    lab.undo.callback(telemetry.await_tasks, lab.running)
    lab.undo.callback(lab.rest.delete, f"{API}/tasks/talkers")
    console.open("flows")

    console.page.get_by_label("Service", exact=True).fill("media")
    console.press("Show")

    expect(console.rows(f"{lab.alice.ip}:{port}")).to_contain_text("6 kB")
    expect(console.page.locator("svg.chart rect").first).to_be_visible()
    console.page.get_by_role("link", name=lab.media.ip).click()
    expect(console.page.get_by_label("Address or prefix")).to_have_value(lab.media.ip)

    console.page.get_by_role("link", name="Tasks and sensors").click()
    console.press("New task")
    console.fill({"Name": "talkers", "Fields": "source"})
    console.confirm("Add")
    expect(console.rows("reporting")).to_contain_text("talkers: eBPF on")
    console.press("Remove", console.rows("talkers").first)
    console.confirm("Remove")
    assert [task["name"] for task in telemetry.rows(lab.running, "tasks")] == ["all"]
