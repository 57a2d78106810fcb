"""What ends an 802.1X session and what does not, and the sessions of access points."""

import gzip
import socket
import threading

import pytest
from scapy.layers.eap import EAPOL
from scapy.layers.l2 import Ether

from bulkhead_lab import access_points, campus, radius
from bulkhead_lab.portal import ADMIN
from bulkhead_lab.radius import API, PORTS, SECRET
from support import wait_until
from support.dot1x import FAILURE, SUCCESS, await_cut, await_successes, signed_in
from support.frames import raw_socket
from support.operations import backup

pytestmark = pytest.mark.slow


def test_reauthentication_keeps_connections_until_the_server_refuses(lab, dot1x):
    supplicant, download = signed_in(
        lab, dot1x, ["Session-Timeout = 2", "Termination-Action = RADIUS-Request"], timeoutSeconds=1
    )
    (before,) = dot1x.sessions()

    await_successes(supplicant, 3)
    assert download.is_flowing()
    assert [each["id"] for each in dot1x.sessions()] == [before["id"]]

    dot1x.serve({"bob": ()})
    dot1x.await_services("alice")
    await_cut(download)


def test_a_session_ends_at_its_timeout_even_without_a_server(lab, isolation, dot1x):
    _, download = signed_in(lab, dot1x, ["Session-Timeout = 5"])

    radius.server(lab.running).stop()

    isolation.await_event("dot1x-end", "its time is up")
    await_cut(download)


def test_a_session_ends_with_its_port_and_with_its_account(lab, isolation, dot1x):
    signed_in(lab, dot1x)

    lab.alice.unplug()
    dot1x.await_services("alice")
    lab.alice.plug_back()
    wait_until(lambda: lab.alice.reaches(lab.web, timeout=1), "the next sign-in", 30)

    lab.undo.callback(lab.rest.put, f"{ADMIN}/accounts/alice", {"disabled": False})
    lab.rest.put(f"{ADMIN}/accounts/alice", {"disabled": True}).expect(200)
    assert dot1x.services("alice") == []
    isolation.await_event("dot1x-end", "may no longer sign in")
    assert dot1x.sessions() == []


def test_the_server_changes_and_disconnects_a_session(lab, isolation, portal, dot1x):
    portal.edit_service("media", groups=[], standingGroups=["design"])
    supplicant, download = signed_in(lab, dot1x)
    device = f'Calling-Station-Id = "{lab.alice.mac}"'

    assert "Received" not in dot1x.request("disconnect", device, secret="another secret")
    assert "Received" not in dot1x.request("disconnect", device, age=600)
    isolation.await_event("radius-refused", "forged")
    isolation.await_event("radius-refused", "Event-Timestamp")
    assert "Session-Context-Not-Found" in dot1x.request("disconnect", 'User-Name = "bob"')

    assert "Received CoA-ACK" in dot1x.request("coa", device)
    await_successes(supplicant, 2)
    assert download.is_flowing()

    assert "Received CoA-ACK" in dot1x.request("coa", device, 'Filter-Id = "design"')
    dot1x.await_services("alice", "media")
    await_cut(download)

    assert "Received Disconnect-ACK" in dot1x.request("disconnect", 'User-Name = "alice"')
    dot1x.await_services("alice")


def test_a_second_server_takes_over_and_none_leaves_sessions_alone(lab, portal, dot1x):
    dot1x.serve({"alice": ()}, PORTS[1])
    dot1x.configure(PORTS, timeoutSeconds=1)

    def warnings():
        return lab.rest.get(f"{API}/status").json["warnings"]

    dot1x.supplicant(lab.alice)
    dot1x.await_services("alice", "web")
    download = lab.alice.download(lab.web)
    assert [f"port {PORTS[0]} does not answer" in warning for warning in warnings()] == [True]

    radius.server(lab.running, PORTS[1]).stop()
    (session,) = dot1x.sessions()
    lab.rest.post(f"{API}/sessions/{session['id']}/reauthenticate").expect(204)
    dot1x.supplicant(lab.bob).wait_for(FAILURE, 20)

    assert len(warnings()) == 2
    assert download.is_flowing()
    assert [each["id"] for each in dot1x.sessions()] == [session["id"]]
    portal.visit(lab.bob)
    assert lab.bob.reaches(lab.web)


def test_a_forged_accept_is_refused_and_logged(lab, isolation, dot1x):
    server = lab.portal.socket(socket.SOCK_DGRAM, timeout=20)
    server.bind((campus.CONTROLLER_ADDRESS, PORTS[0]))
    dot1x.configure()
    dot1x.supplicant(lab.mallory)
    request, client = server.recvfrom(4096)

    attributes = bytes([80, 18]) + bytes(16) + bytes([25, 12]) + b"user=alice"
    server.sendto(
        bytes([2, request[1], 0, 20 + len(attributes)]) + request[4:20] + attributes, client
    )

    isolation.await_event("radius-refused", "wrong signature")
    assert dot1x.sessions() == []


def test_an_access_points_accounting_names_the_user(lab, isolation, dot1x):
    lab.undo.enter_context(access_points.wifi(lab.running, "alice"))
    ports = [access_points.port_of(name) for name in access_points.SWITCHES]
    dot1x.serve({"carol": ['Class = "group=staff"']})
    dot1x.configure(
        ports=(),
        accessPoints=[
            {"address": campus.SWITCHES_ADDRESS, "secret": "of the access point", "ports": ports}
        ],
    )
    dot1x.access_point(campus.cable("alice"), "of the access point")

    dot1x.supplicant(lab.alice, "carol").wait_for(SUCCESS, 20)

    dot1x.await_services("carol", "web")
    assert isolation.binding(lab.alice.ip)["user"] == "carol"
    download = lab.alice.download(lab.web)
    assert [each["method"] for each in dot1x.sessions()] == ["accounting"]

    dot1x.tell_supplicant(lab.alice, "logoff")
    dot1x.await_services("carol")
    await_cut(download)


def test_others_sign_in_during_an_eapol_flood(lab, isolation, dot1x, floods_allowed):
    lab.undo.callback(isolation.forget_devices)
    dot1x.serve({"alice": ()})
    dot1x.configure()
    starts = [
        bytes(Ether(src=f"02:66:00:00:00:{n:02x}", dst="01:80:c2:00:00:03") / EAPOL(type=1))
        for n in range(200)
    ]
    done = threading.Event()

    def flood():
        with raw_socket(lab.mallory.node) as raw:
            for _ in range(400):
                for frame in starts:
                    raw.send(frame)
                if done.wait(0.05):
                    break

    flooder = threading.Thread(target=flood)
    flooder.start()
    lab.undo.callback(flooder.join)
    lab.undo.callback(done.set)
    wait_until(lambda: len(isolation.list("bindings", q="02:66:")) == len(starts), "the flood")

    dot1x.supplicant(lab.alice)

    dot1x.await_services("alice", "web")
    assert flooder.is_alive()


def test_the_secret_is_in_no_reply_log_or_backup(lab, dot1x):
    reply = dot1x.configure()
    shell = lab.cli("isolation:dot1x-settings").stdout

    assert campus.CONTROLLER_ADDRESS in reply.text
    assert campus.CONTROLLER_ADDRESS in shell
    saved = gzip.decompress(backup(lab)).decode()
    assert "bulkhead-dot1x-settings" in saved
    assert not any(SECRET in text for text in (reply.text, shell, saved, lab.log()))


def test_a_port_that_is_taken_is_refused_and_changes_nothing(lab, dot1x):
    dot1x.configure()
    lab.portal.socket(socket.SOCK_DGRAM).bind(("", 3800))

    refusal = lab.rest.put(f"{API}/settings", radius.settings(dynamicAuthorizationPort=3800))

    assert "dynamicAuthorizationPort: cannot listen" in refusal.expect(409).json["message"]
    assert lab.rest.get(f"{API}/settings").json["dynamicAuthorizationPort"] == 3799
    assert lab.rest.get(f"{API}/status").json["warnings"] == []


def test_a_session_outlasts_a_crash_and_can_still_end(lab, dot1x):
    _, download = signed_in(lab, dot1x)
    (before,) = dot1x.sessions()
    dot1x.configure()  # returns once storage has all that came before

    lab.restart(kill=True)

    after = wait_until(lambda: lab.rest.poll(f"{API}/sessions"), "802.1X to start", 60)
    assert after["sessions"] == [before]
    assert download.is_flowing(5)
    dot1x.tell_supplicant(lab.alice, "logoff")
    dot1x.await_services("alice")
