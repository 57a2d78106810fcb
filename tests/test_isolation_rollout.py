"""The tools for turning isolation on safely: audit mode, trace, dry run, quarantine, the log."""

import itertools
import json
import socket

import pytest
from scapy.layers.inet import UDP

from support import on_every_network, wait_until
from support.isolation import API
from support.packets import in_both_versions, ip

pytestmark = on_every_network

FLOODED_PORTS = itertools.count(777)


def test_audit_mode_lets_through_records_and_proposes(lab, isolation):
    lab.rest.put(f"{API}/policy/auditMode", {"auditMode": [lab.alice.ip]}).expect(200)
    # A printer that has never spoken must be found as well.
    lab.rest.delete(f"{API}/bindings/{isolation.binding(lab.printer.ip)['id']}").expect(204)
    lab.undo.callback(lab.introduce_hosts)

    assert lab.alice.reaches(lab.printer, timeout=5)
    assert lab.alice.reaches(lab.web, timeout=5)
    assert not lab.bob.reaches(lab.printer, timeout=1)
    with pytest.raises(ConnectionRefusedError):
        lab.alice.socket(socket.SOCK_STREAM, timeout=5).connect((lab.bob.ip, 445))

    def seen(answered):
        found = isolation.list("observations", answered=answered)
        return {(each["source"], each["destination"], each["port"]) for each in found}

    assert seen("true") == {(lab.alice.ip, lab.printer.ip, 631), (lab.alice.ip, lab.web.ip, 80)}
    assert seen("false") == {(lab.alice.ip, lab.bob.ip, 445)}
    assert isolation.events("would-deny", "10.0.2.10:631")
    assert "audit mode is on" in isolation.get("status")["warnings"][0]

    proposal = isolation.get("policy/proposal")
    assert lab.bob.ip not in json.dumps(proposal)
    assert proposal["services"][-1]["attachment"] == "of:0000000000000003/1"
    lab.rest.put(f"{API}/policy", proposal | {"auditMode": []}).expect(200)
    assert lab.alice.reaches(lab.printer, timeout=5)
    assert lab.alice.reaches(lab.web, timeout=5)
    assert not lab.alice.reaches(lab.erp, timeout=1)


@in_both_versions
def test_leaving_audit_mode_cuts_what_only_it_allowed(lab, isolation, ipv6):
    assert lab.cli("isolation:audit-mode", "all").returncode == 0
    download = lab.bob.download(lab.web, ipv6=ipv6)
    assert download.is_flowing()

    assert f" {download.client_port} " in lab.cli("isolation:audit-mode", "off").stdout

    wait_until(lambda: not download.is_flowing(), "the download to stop")


def test_trace_foretells_the_very_rules_and_sends_nothing(lab, isolation, pipeline):
    query = {"source": lab.alice.ip, "destination": lab.media.ip, "protocol": "udp"}
    query |= {"port": 5201, "sourcePort": 4000}
    denied = isolation.get("trace", **query)
    grant = isolation.grant_tracked(lab.alice, "media")
    at_media = lab.media.capture(lambda frame: frame.src == lab.alice.mac)

    trace = isolation.get("trace", **query)

    assert (denied["verdict"], denied["service"], denied["rules"]) == ("deny", "media", [])
    assert (trace["verdict"], trace["basis"], trace["decidedBy"]) == ("allow", "grant", grant)
    assert at_media.frames() == []
    assert not isolation.rules(tp_src=4000)

    lab.alice.send(ip(lab.alice, lab.media) / UDP(sport=4000, dport=5201))
    at_media.wait_for()

    def cookies(rules):
        return {
            (lab.switches[n].id, hex(flow.cookie)) for n, flows in rules.items() for flow in flows
        }

    foretold = {(rule["switch"], rule["cookie"]) for rule in trace["rules"]}
    own = cookies(isolation.carrying(lab.alice, lab.media, 5201))
    if pipeline == "exact":
        assert own == foretold
    else:  # The trace has the rules that other connections share too, and none of a detour.
        assert len(own & foretold) >= 4
        assert foretold <= cookies({name: each.flows() for name, each in lab.switches.items()})
    (listed,) = wait_until(lambda: isolation.list("connections", sourcePort=4000), "the list")
    assert listed["path"] == trace["path"]
    shown = lab.cli("isolation:trace", lab.alice.ip, lab.portal.ip, "443").stdout
    assert shown.startswith("allow: standing rule portal-for-all")


def test_a_dry_run_lists_what_it_would_cut_and_cuts_nothing(lab, isolation):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web)
    policy = isolation.get("policy")
    services = [service for service in policy["services"] if service["name"] != "web"]
    media = isolation.get("services/media")
    services.append(media | {"name": "all-media", "ports": "1-65535"})
    rules = [*policy["rules"], {"name": "again", "from": "10.0.0.0/24", "service": "dns"}]

    candidate = policy | {"services": services, "rules": rules}
    report = lab.rest.put(f"{API}/policy?dryRun=true", candidate).expect(200).json

    assert [c["sourcePort"] for c in report["cut"]] == [download.client_port]
    assert (report["applied"], report["endedGrantCount"]) == (False, 1)
    assert [warning.split(":")[0] for warning in report["warnings"]] == [
        "service media is shadowed by all-media",
        "rule again is shadowed by rule dns-for-all for 10.0.0.0/24",
    ]
    assert isolation.get("policy") == policy
    assert download.is_flowing()


def test_a_dry_run_foretells_what_users_lose(lab, isolation, portal):
    alice = portal.visit(lab.alice)
    alice.post("enable", service="web", seconds=600).expect(200)
    alice.post("enable", service="media", seconds=600).expect(200)
    alice.post("request", service="erp", seconds=600, reason="Invoices").expect(200)
    download = lab.alice.download(lab.web)
    edits = {
        "web": {"approvers": "managers"},
        "media": {"maxSeconds": 60},
        "erp": {"groups": "finance"},
    }
    policy = isolation.get("policy")
    policy["services"] = [each | edits.get(each["name"], {}) for each in policy["services"]]

    foretold = lab.rest.put(f"{API}/policy?dryRun=true", policy).expect(200).json

    assert download.client_port in [each["sourcePort"] for each in foretold["cut"]]
    losses = [foretold[kind] for kind in ("endedGrants", "shortenedGrants", "lapsedRequests")]
    assert [[each["service"] for each in kind] for kind in losses] == [["web"], ["media"], ["erp"]]
    assert foretold["warnings"] == ['service erp names the group "finance", which nobody is in']
    assert len(portal.grants("alice")) == 2
    shown = lab.cli("isolation:service-remove", "--dry-run", "erp").stdout
    assert "Lapsed requests: 1" in shown

    done = lab.rest.put(f"{API}/policy", policy).expect(200).json

    for kind in ("endedGrants", "lapsedRequests", "warnings"):
        assert done[kind] == foretold[kind]
    assert portal.grants("alice") == done["shortenedGrants"]
    assert portal.audit("request-lapsed")[0]["details"]["request"] == losses[2][0]["id"]


def test_a_dry_run_warns_of_outages(lab, isolation):
    ports = {"web": "of:0000000000000009/2", "media": "of:0000000000000004/2"}
    policy = isolation.get("policy") | {"rules": []}
    for service in policy["services"]:
        service["attachment"] = ports.get(service["name"], service["attachment"])

    warnings = lab.rest.put(f"{API}/policy?dryRun=true", policy).expect(200).json["warnings"]

    for expected in ("opens the portal", "opens DNS", "unknown switch", f"{lab.media.ip} is heard"):
        assert expected in " ".join(warnings)


def test_an_etag_prevents_a_lost_update(lab, isolation):
    read = lab.rest.get(f"{API}/policy")
    condition = {"If-Match": read.headers["ETag"]}

    first = lab.rest.put(f"{API}/policy", read.json | {"portal": None}, condition).expect(200)
    second = lab.rest.put(f"{API}/policy", read.json | {"rules": []}, condition)

    assert second.status == 412
    assert lab.rest.get(f"{API}/policy").headers["ETag"] == first.headers["ETag"]
    assert isolation.get("policy")["rules"] == read.json["rules"]


def test_quarantine_cuts_a_device_off_until_it_is_released(lab, isolation):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web)

    assert lab.cli("isolation:quarantine", lab.alice.ip, "a worm").returncode == 0

    def only_to_the_portal():
        hers = itertools.chain.from_iterable(isolation.rules(dl_src=lab.alice.mac).values())
        return {(flow.match.get("nw_dst"), flow.match.get("tp_dst")) for flow in hers} <= {
            (lab.portal.ip, "443")
        }

    wait_until(only_to_the_portal, "her other rules to go")
    wait_until(lambda: not download.is_flowing(), "the download to stop")
    assert not lab.alice.reaches(lab.web, ipv6=True, timeout=1)
    assert lab.alice.run("timeout", "1", "getent", "hosts", "web").returncode != 0
    assert isolation.list("quarantines")[0]["reason"] == "a worm"

    assert lab.cli("isolation:release", lab.alice.ip).returncode == 0
    assert lab.alice.reaches(lab.web, timeout=5)


def test_the_audit_log_says_who_and_folds_a_flood(lab, isolation):
    grant = isolation.grant(lab.alice, "web")
    port = next(FLOODED_PORTS)  # or the log would fold it with the last run's
    flood = [ip(lab.mallory, lab.media) / UDP(sport=4000, dport=port)] * 200

    lab.mallory.send(*flood)
    isolation.settle(lab.mallory)

    denials = isolation.events("denial", f"udp 10.0.1.11:{port}")
    assert sum(event["count"] for event in denials) == len(flood)
    assert len(denials) <= 4  # the first and the rest, in at most two windows
    (made,) = isolation.list("audit", details=grant, type="grant")  # it may have a use too
    assert (made["actor"], made["from"]) == ("onos", "127.0.0.1")
    files = "/run/lab/*/apache-karaf-*/data/log/bulkhead-audit/changes-*.jsonl"
    assert made in map(json.loads, lab.portal.check("sh", "-c", f"cat {files}").splitlines())
