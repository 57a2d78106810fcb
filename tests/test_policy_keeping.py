"""What a team needs to keep a policy: YAML, revisions, tests, roll-out by steps, and devices."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from bulkhead_lab import CHECKOUT
from support import wait_until
from support.isolation import API

YAML = {"Content-Type": "application/yaml"}
GUARD = """
addressSets:
  - {name: guests, addresses: 10.0.8.0/24}
tests:
  - name: guests-never-reach-erp
    from: $guests
    neverReach: erp
"""
ALL = ["0.0.0.0/0", "::/0"]


def as_yaml(lab):
    return lab.rest.get(f"{API}/policy", {"Accept": "application/yaml"}).expect(200).text


def check(path):
    command = [CHECKOUT / "tools/bulkhead", "isolation", "check", "--json", path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    return result.returncode, json.loads(result.stdout)


def test_yaml_with_names_of_switches_means_the_same_and_errors_give_lines(lab, isolation):
    etag = lab.rest.get(f"{API}/policy").headers["ETag"]
    text = as_yaml(lab).replace(lab.s4.id, "s4")

    assert lab.rest.put(f"{API}/policy", text.encode(), YAML).expect(200).headers["ETag"] == etag

    faulty = text.replace("s4/2", "s9/2").replace("ports: [53]", "ports: [70000]")
    refusal = lab.rest.put(f"{API}/policy", faulty.encode(), YAML).expect(400).json["message"]
    lines = [n for n, line in enumerate(faulty.splitlines(), 1) if "70000" in line or "s9" in line]
    assert [error.split(" (")[-1] for error in refusal.splitlines()] == [
        f'"dns", line {lines[0]})',
        f'"web", line {lines[1]})',
    ]


def test_a_change_that_breaks_a_test_is_refused_by_every_way(lab, isolation, tmp_path):
    guarded = as_yaml(lab) + GUARD
    lab.rest.put(f"{API}/policy", guarded.encode(), YAML).expect(200)
    broken = tmp_path / "policy.yaml"
    broken.write_text(guarded.replace("service: dns", "services: [dns, erp]"))
    cause = "guests-never-reach-erp fails, because rule"

    rule = {"name": "oops", "from": "10.0.8.7", "services": ["web", "erp"]}
    assert cause in lab.rest.put(f"{API}/rules/oops", rule).expect(400).text
    for command in (("rule-set", "oops", "web,erp", "10.0.8.7"), ("policy-load", str(broken))):
        result = lab.cli(f"isolation:{command[0]}", *command[1:])
        assert result.returncode != 0
        assert cause in result.stdout + result.stderr
    assert len(isolation.get("policy")["rules"]) == 2
    assert lab.cli("isolation:rule-set", "fine", "web,media", "$guests").returncode == 0
    assert isolation.get("rules/fine") == {
        "name": "fine",
        "from": ["$guests"],
        "services": ["web", "media"],
    }


@pytest.mark.slow
def test_the_analyser_checks_a_policy_offline(lab, tmp_path):
    file = tmp_path / "policy.yaml"
    file.write_text(as_yaml(lab).replace(lab.s4.id, "s4") + GUARD)
    status, report = check(file)
    assert (status, report["tests"], report["errors"]) == (0, 1, [])

    file.write_text(file.read_text().replace("service: dns", "services: [dns, erp]"))

    status, report = check(file)
    assert status == 1
    assert "rule dns-for-all opens erp" in report["errors"][0]


def test_each_change_is_a_revision_that_can_be_rolled_back(lab, isolation):
    def latest():
        return isolation.get("policy/revisions")["revisions"][0]

    before = latest()
    isolation.put_rule("bob-browses", lab.bob.ip, "web")
    made = latest()
    assert (made["number"], made["author"]) == (before["number"] + 1, "onos")
    assert made["summary"] == "rules added: bob-browses"
    (difference,) = isolation.get(f"policy/revisions/{made['number']}/diff")["differences"]
    assert (difference["change"], difference["after"]["from"]) == ("added", [lab.bob.ip])
    assert "+ {" in lab.cli("isolation:revision-diff", str(made["number"])).stdout
    download = lab.bob.download(lab.web)

    assert "Connections cut: " in lab.cli("isolation:rollback", str(before["number"])).stdout

    wait_until(lambda: not download.is_flowing(0.3), "the download to stop")
    assert (latest()["number"], latest()["etag"]) == (made["number"] + 1, before["etag"])
    lab.rest.post(f"{API}/policy/revisions/{made['number']}/rollback").expect(200)
    assert "rules added: bob-browses" in lab.cli("isolation:revisions", "--limit", "1").stdout
    assert lab.bob.reaches(lab.web, timeout=5)


@pytest.mark.slow
def test_the_console_shows_a_revision_and_rolls_back(lab, isolation, console):
    before = isolation.get("policy")
    isolation.put_rule("bob-browses", lab.bob.ip, "web")
    console.open("policy?view=revisions")

    console.press("Show", console.rows().first)
    expect(console.dialog).to_contain_text("added rules bob-browses")
    console.confirm("Close")
    console.press("Roll back to this", console.rows().nth(1))
    expect(console.dialog).to_contain_text("removed rules bob-browses")
    console.confirm("Save")

    assert isolation.get("policy") == before


@pytest.mark.slow
def test_a_proposal_is_pruned_by_ticking_rows(lab, isolation, console):
    isolation.edit_policy(auditMode=ALL)
    assert lab.bob.reaches(lab.printer, timeout=5)
    assert lab.bob.reaches(lab.web, timeout=5)
    console.open("audit-mode")

    console.press("Propose a policy")
    console.dialog.get_by_label("to-tcp-10.0.2.10-631").uncheck()
    console.press("Review")
    console.confirm("Save")

    assert isolation.get("rules/to-web")["from"] == [lab.bob.ip]
    assert lab.printer.ip not in json.dumps(isolation.get("policy"))


@pytest.mark.parametrize("scope", ["--port s1/1", "--switch s1", "--group staff"])
def test_one_port_switch_or_group_is_enforced_first(lab, isolation, portal, scope):
    lab.undo.callback(isolation.forget_devices)
    isolation.edit_policy(auditMode=ALL)
    downloads = [host.download(lab.printer) for host in (lab.alice, lab.bob)]
    portal.visit(lab.alice)

    assert lab.cli("isolation:enforce", *scope.split()).returncode == 0

    wait_until(lambda: not downloads[0].is_flowing(0.3), "alice's download to stop")
    assert downloads[1].is_flowing()


@pytest.mark.slow
def test_an_imported_device_gets_its_types_rules_once_it_is_confirmed(lab, isolation, console):
    rule = {"name": "scan", "from": "$printers", "service": "web"}
    rules = [*isolation.get("policy")["rules"], rule]
    isolation.edit_policy(deviceTypes=[{"name": "printers"}], rules=rules)
    sheet = f"MAC address;Type;Name\r\n{lab.printer.mac.upper()};Printers;Hall printer\r\n".encode()
    console.open("devices")

    console.press("Import CSV")
    file = {"name": "devices.csv", "mimeType": "text/csv", "buffer": sheet}
    console.dialog.get_by_label("File").set_input_files(file)
    console.confirm("Import")
    assert not lab.printer.reaches(lab.web, timeout=1)
    console.press("Confirm", console.rows("Hall printer"))
    console.confirm("Confirm")

    assert lab.printer.reaches(lab.web, timeout=5)
    assert isolation.get("policy")["devices"][0]["attachment"] == f"{lab.s3.id}/1"
    assert isolation.get("devices/candidates")["candidates"] == []


def test_a_device_is_proposed_by_its_dhcp_fingerprint(lab, isolation):
    lab.undo.callback(isolation.forget_devices)
    rule = {"name": "upload", "from": "$cameras", "service": "web"}
    rules = [*isolation.get("policy")["rules"], rule]
    isolation.edit_policy(deviceTypes=[{"name": "cameras", "vendorClasses": "udhcp"}], rules=rules)

    assert lab.guest.dhcp()

    (waiting,) = isolation.get("devices/candidates")["candidates"]
    assert (waiting["mac"], waiting["type"], waiting["origin"]) == (
        lab.guest.mac,
        "cameras",
        "dhcp",
    )
    assert not lab.guest.reaches(lab.web, timeout=1)
    assert lab.cli("isolation:device-confirm", lab.guest.mac).returncode == 0
    assert lab.guest.reaches(lab.web, timeout=5)
