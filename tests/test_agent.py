"""bulkhead-agent's own parts, with no lab."""

import json
import ssl
import subprocess
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import Mock

import pytest

from bulkhead_agent import cli
from bulkhead_agent.controller import Controller, ControllerError, keep_calling
from bulkhead_agent.firewall.netlink import TCP_ESTABLISHED, Entry
from bulkhead_agent.firewall.reporter import Reporter
from bulkhead_agent.firewall.tracker import ConnectionTracker

SYN = Entry(1, b"", "tcp", "10.0.0.11", 40000, "10.0.1.12", 80, mark=60, tcp_state=1)


class Echo(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        seen = {"path": self.path, "authorization": self.headers["Authorization"]}
        self.send_response(asked.get("status", 200))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(asked.get("body", json.dumps(seen)).encode())


@pytest.fixture
def token(tmp_path):
    path = tmp_path / "token"
    path.write_bytes(b"\xef\xbb\xbffw1.secret\r\n")
    return path


@pytest.fixture
def server(tmp_path):
    """Gives the URL of an HTTPS server, and its certificate."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext"
    names = "subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), names, "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Echo) as running:
        running.socket = context.wrap_socket(running.socket, server_side=True)
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield f"https://127.0.0.1:{running.server_port}", certificate
        running.shutdown()


def test_the_token_goes_only_to_a_trusted_controller(server, token):
    url, certificate = server

    assert Controller(url, "example", token, certificate).post("report", {}) == {
        "path": "/onos/example/agent/report",
        "authorization": "Bearer fw1.secret",
    }
    with pytest.raises(ControllerError, match="CERTIFICATE_VERIFY_FAILED"):
        Controller(url, "example", token).post("report", {})


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"status": 307}, "answered 307"),
        ({"status": 403, "body": '{"message": "not wired"}'}, "not wired"),
        ({"status": 404, "body": "<html>"}, "is example running"),
        ({"body": "[]"}, "JSON object"),
    ],
)
def test_an_unusable_answer_is_an_error_that_says_why(server, token, answer, message):
    with pytest.raises(ControllerError, match=message):
        Controller(server[0], "example", token, server[1]).post("report", answer)


@pytest.mark.parametrize(
    ("url", "content", "message"),
    [
        ("onos:8181", "a", "--controller: "),
        ("http://onos:rocks@127.0.0.1", "a", "--controller: "),
        ("http://127.0.0.1:x", "a", "--controller: "),
        ("http://127.0.0.1", "", "--token-file: "),
        ("http://127.0.0.1", "a\nHost: b", "--token-file: "),
    ],
)
def test_a_mistake_in_the_options_is_named(token, capsys, monkeypatch, url, content, message):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    token.write_text(content)

    assert cli.main(["firewall", "--controller", url, "--token-file", str(token)]) == 2
    assert message in capsys.readouterr().err


def test_pauses_grow_to_a_bound_and_start_afresh_after_a_success():
    failures, pauses = iter([True] * 8 + [False, True]), []

    def step():
        if next(failures):
            raise ControllerError("away")

    with pytest.raises(StopIteration):
        keep_calling(step, longest_pause=1, sleep=pauses.append)

    assert pauses[0] <= 0.1
    assert 0.5 <= pauses[7] <= 1
    assert pauses[8] <= 0.1


def test_a_connection_is_reported_as_it_is_until_that_is_confirmed():
    tracker = ConnectionTracker(10)
    tracker.add(SYN)
    assert not tracker.batch(10)[0].to_json()["established"]

    tracker.update(replace(SYN, assured=True, tcp_state=TCP_ESTABLISHED, size=9000, mark=0x1003C))
    tracker.update(SYN)  # an event that was overtaken

    (report,) = (connection.to_json() for connection in tracker.batch(10))
    assert (report["established"], report["bytes"], report["firstPacketBytes"]) == (True, 9000, 60)
    tracker.confirm(tracker.batch(10))
    assert tracker.backlog == 0
    tracker.resend_all()
    assert tracker.backlog == 1


def test_the_tracker_is_bounded_while_the_controller_is_away():
    tracker = ConnectionTracker(10)
    for number in range(100):
        tracker.add(replace(SYN, id=number))
        if number < 50:
            tracker.end(replace(SYN, id=number), "closed")

    assert (tracker.backlog, tracker.lost) == (20, 80)
    assert [connection.end for connection in tracker.batch(11)] == ["closed"] * 10 + [None]


@pytest.mark.parametrize(("status", "backlog", "lost"), [(None, 1, 0), (503, 1, 0), (400, 0, 1)])
def test_a_report_is_kept_for_later_unless_it_is_unacceptable(status, backlog, lost):
    tracker, controller = (
        ConnectionTracker(10),
        Mock(**{"post.side_effect": ControllerError("no", status)}),
    )
    tracker.add(SYN)

    with pytest.raises(ControllerError):
        Reporter(controller, Mock(), tracker).step()

    assert (tracker.backlog, tracker.lost) == (backlog, lost)
