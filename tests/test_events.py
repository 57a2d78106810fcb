"""Another app follows Bulkhead through listeners, and gets the packets that it asks ONOS for."""

import re

import pytest
from scapy.layers.inet import TCP

from bulkhead_lab import CHECKOUT, build, dosguard, install
from bulkhead_lab.flood import Flood
from support import on_both_pipelines, wait_until
from support.packets import ip

ARCHIVE = CHECKOUT / "tests/event-logger/target/bulkhead-event-logger.oar"


@pytest.fixture
def logged(lab, isolation):
    """Installs the app, and gives the log's length before that."""
    logged = len(lab.log())
    app = install.App.read(build.tool(ARCHIVE))
    install.install(lab.rest, [app])
    lab.undo.callback(install.remove, lab.rest, app)
    wait_until(lambda: "Following events" in lab.log()[logged:], "the app to start", 60)
    return logged


@pytest.mark.slow
@on_both_pipelines
def test_another_app_sees_the_packets_that_it_asks_for(lab, isolation, logged):
    isolation.put_service("print", addresses=lab.printer.ip, ports="tcp/631", attachment="s3/1")
    isolation.grant(lab.alice, "print")
    unasked = ip(lab.printer, lab.bob) / TCP(sport=631, dport=4000)
    at_bob = lab.bob.capture(lambda frame: TCP in frame)

    def is_seen():
        lab.printer.send(unasked)
        return "Segment from port 631" in lab.log()[logged:]

    wait_until(is_seen, "the app to see a segment")
    assert lab.alice.reaches(lab.printer, timeout=5)
    assert at_bob.frames() == []


def test_another_app_gets_each_change_in_order(lab, isolation, logged):
    def events(subject, last):
        pattern = rf"Event (\w+) {re.escape(subject)}$"

        def so_far():
            found = re.findall(pattern, lab.log()[logged:], re.MULTILINE)
            return found if last in found else None

        return wait_until(so_far, last, 30)

    grant = isolation.grant(lab.alice, "web")
    lab.alice.download(lab.web)
    lab.rest.request("PATCH", f"/onos/isolation/grants/{grant}", {"seconds": 60}).expect(200)
    isolation.revoke(grant)
    assert events(grant, "GRANT_REMOVED") == ["GRANT_ADDED", "GRANT_UPDATED", "GRANT_REMOVED"]
    connection = events(f"tcp {lab.web.ip}:80", "CONNECTION_REMOVED")
    assert connection == ["CONNECTION_ADDED", "CONNECTION_REMOVED"]

    lab.rest.delete(f"/onos/isolation/bindings/{isolation.binding(lab.bob.ip)['id']}").expect(204)
    lab.introduce_hosts()
    assert events(lab.bob.mac, "BINDING_ADDED")[:2] == ["BINDING_REMOVED", "BINDING_ADDED"]

    port = dosguard.port_of("mallory")
    lab.undo.callback(dosguard.lift_all, lab.running)
    with Flood(lab.running, "mallory", "ports", 1000, 30):
        wait_until(lambda: dosguard.drop_rules(lab.running, "mallory"), "the drop", 30)
    dosguard.lift_all(lab.running)
    assert events(port, "MITIGATION_ENDED")[0] == "MITIGATION_STARTED"
