"""dosguard's REST API, shell commands and analyser, as an operator uses them."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from bulkhead_lab import CHECKOUT
from bulkhead_lab.dosguard import API, COMPONENT
from support import wait_until

PLAN = (
    "--hosts",
    "100",
    "--rate",
    "1",
    "--attack-rate",
    "10",
    "--window",
    "5",
    "--threshold",
    "20",
)
TRACES = Path(os.environ.get("BULKHEAD_TRACES", CHECKOUT.parent / "shared/traces"))


def analyser(*arguments):
    command = [CHECKOUT / "tools/bulkhead", "dosguard", *arguments, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def test_the_plan_is_the_same_everywhere(lab):
    query = "hosts=100&rate=1&attackRate=10&window=5&threshold=20"
    answer = lab.rest.get(f"{API}/plan?{query}").expect(200).json

    assert answer["expectedMax"] == pytest.approx(11.41, abs=0.005)
    assert json.loads(lab.cli("dosguard:plan", "--json", *PLAN).stdout) == answer
    assert analyser("plan", *PLAN) == answer


@pytest.mark.parametrize(
    ("method", "route", "body", "status", "start"),
    [
        ("GET", "plan?hosts=0", None, 400, "hosts: "),
        ("GET", "incidents?colour=red", None, 400, "colour: unknown parameter"),
        ("GET", "incidents/0", None, 404, "id: "),
        ("DELETE", "mitigations/x", None, 404, "id: "),
        ("PUT", "limits", b"{", 400, "body"),
        ("PUT", "limits", {}, 400, "limits: required"),
        ("PUT", "limits", {"limits": [{"port": "s1", "allow": True}]}, 400, "limits[0].port: "),
        ("PUT", "webhook", {"url": "not a URL"}, 400, "url: "),
    ],
)
def test_bad_input_is_refused_by_name(lab, method, route, body, status, start):
    refusal = lab.rest.request(method, f"{API}/{route}", body).expect(status).json
    assert refusal["message"].startswith(start)
    assert lab.rest.get(f"{API}/limits").json == {"limits": []}


def test_a_viewer_may_only_read(lab, shell_viewer):
    viewer = lab.rest.as_user("guest", "guest")
    viewer.get(f"{API}/mitigations").expect(200)
    viewer.put(f"{API}/limits", {"limits": []}).expect(403)
    lab.rest.as_user(None).get(f"{API}/mitigations").expect(401)
    refusal = lab.cli("dosguard:webhook", "--remove", **shell_viewer)
    assert "admin role" in refusal.stdout + refusal.stderr


def test_a_bad_setting_is_reported_and_changes_nothing(lab):
    lab.undo.callback(lab.rest.request, "DELETE", COMPONENT, {"threshold": 1})
    lab.rest.post(COMPONENT, {"threshold": 1}).expect(200)

    wait_until(lambda: "WARNING" in lab.cli("dosguard:status").stdout, "a warning")
    assert lab.rest.get(f"{API}/status").json["settings"]["threshold"] == 200


def test_the_shell_and_the_openapi_document_match_the_routes(lab):
    paths = lab.rest.get("/onos/v1/docs/apis/onos/dosguard/swagger.json").expect(200).json["paths"]
    readable = [p for p in paths if "get" in paths[p] and "{" not in p and p != "/plan"]

    assert len(readable) == 6
    for path in readable:
        printed = json.loads(lab.cli(f"dosguard:{path[1:]}", "--json").stdout)
        assert printed.keys() == lab.rest.get(API + path).expect(200).json.keys()


@pytest.mark.skipif(not TRACES.is_dir(), reason="no real traces; name them in BULKHEAD_TRACES")
def test_real_traffic_is_left_alone():
    traces = [*TRACES.glob("flows/normal-*"), *TRACES.glob("captures/*.pcap")]
    assert traces
    for trace in traces:
        report = analyser("replay", trace)
        assert report["flows"] > 50, trace
        assert report["mitigations"] == report["meters"] == [], trace
