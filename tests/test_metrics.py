"""The scrape route, and the example alerts and dashboard against it."""

import json
import re
import subprocess

import pytest

from bulkhead_lab import CHECKOUT
from support import wait_until
from support.operations import API, metrics

MONITORING = CHECKOUT / "monitoring"
LABELS = {
    "agent",
    "app",
    "check",
    "firewall",
    "fitness",
    "path",
    "switch",
    "cause",
    "sensor",
    "verdict",
}


def promtool(*arguments, stdin=""):
    result = subprocess.run(
        ["promtool", "check", *arguments], input=stdin, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr


def names_in(text):
    return set(re.findall(r"\bbulkhead_[a-z_]*[a-z]\b", text))


def test_a_viewer_scrapes_what_prometheus_accepts(lab):
    scrape = lab.rest.as_user("guest", "guest").get(f"{API}/metrics").expect(200)

    promtool("metrics", stdin=scrape.text)
    assert scrape.headers.get_content_type() == "text/plain"
    assert set(re.findall(r'(\w+)="', scrape.text)) <= LABELS
    assert lab.rest.as_user(None).get(f"{API}/metrics").status == 401
    assert json.loads(lab.cli("bulkhead:metrics", "--json").stdout)["metrics"]["bulkhead_threads"]


def test_the_metrics_follow_the_network(lab, isolation):
    before = metrics(lab)
    isolation.grant(lab.alice, "web")
    lab.alice.download(lab.web)
    assert not lab.bob.reaches(lab.web)
    lab.s3.disconnect()

    def grown(name):
        return metrics(lab)[f"bulkhead_{name}"] - before[f"bulkhead_{name}"]

    assert grown("isolation_grants") == 1
    assert grown("isolation_denials_total") > 0
    assert grown(f'switch_up{{switch="{lab.s3.id}"}}') == -1
    wait_until(lambda: grown("dosguard_flows_total") > 0, "dosguard to count")


@pytest.mark.parametrize("file", ["alerts.yml", "dashboard.json"])
def test_the_examples_name_only_metrics_that_exist(lab, file):
    named = names_in((MONITORING / file).read_text())

    assert len(named) > 10
    assert named - names_in(lab.rest.get(f"{API}/metrics").text) == set()


def test_the_manual_lists_exactly_the_metrics(lab):
    manual = (CHECKOUT / "docs/reference/operations.md").read_text()

    assert names_in(manual) == names_in(lab.rest.get(f"{API}/metrics").text)


def test_prometheus_accepts_the_examples(tmp_path):
    panels = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
    queries = [target["expr"] for panel in panels for target in panel.get("targets", [])]
    rules = [
        {"record": f"query{number}", "expr": query.replace("$__rate_interval", "1m")}
        for number, query in enumerate(queries)
    ]
    (tmp_path / "queries.yml").write_text(json.dumps({"groups": [{"name": "all", "rules": rules}]}))

    promtool("rules", MONITORING / "alerts.yml", tmp_path / "queries.yml")
    promtool("config", "--syntax-only", MONITORING / "prometheus.yml")
