"""Each fault is made in the lab, must be found with its remedy, and must go when it is mended."""

import json

import pytest
from playwright.sync_api import expect

from support import wait_until
from support.operations import API, configure, findings

FLOWS = "org.onosproject.net.flow.impl.FlowRuleManager"


def found(lab, check, subject, timeout=20):
    def about():
        return [each for each in findings(lab, check) if each["subject"] == subject]

    return wait_until(about, f"a {check} finding about {subject}", timeout, interval=0.25)[0]


def await_none(lab, check):
    wait_until(lambda: not findings(lab, check), f"{check} to pass", 60, interval=0.25)


def test_the_lab_is_plaintext_and_has_stock_passwords(lab):
    diagnosis = lab.rest.as_user("guest", "guest").get(f"{API}/doctor").expect(200).json
    results = {check["check"]: check["result"] for check in diagnosis["checks"]}

    assert results["openflow-tls"] == results["passwords"] == "problem"
    assert results["cluster-secret"] == results["switch-features"] == results["rival-apps"] == "ok"
    assert [each["subject"] for each in findings(lab, "passwords")] == ["guest", "onos"]
    assert all(each["remedy"] for each in diagnosis["findings"])
    assert lab.rest.as_user(None).get(f"{API}/doctor").status == 401


def test_the_shell_and_the_console_say_the_same(lab, console, shell_viewer):
    plaintext = found(lab, "openflow-tls", "OpenFlow")

    assert plaintext in json.loads(lab.cli("bulkhead:doctor", "--json").stdout)["findings"]
    assert f"To fix: {plaintext['remedy']}" in lab.cli("bulkhead:doctor", **shell_viewer).stdout
    console.open("doctor")
    row = console.page.locator(".checks li", has_text="mutual TLS")
    expect(row).to_contain_text(plaintext["message"])
    expect(row.locator(".badge")).to_have_text("problem")


def test_a_foreign_rule_that_forwards(lab):
    rule = {
        "priority": 50000,
        "isPermanent": True,
        "deviceId": lab.s2.id,
        "selector": {"criteria": [{"type": "IN_PORT", "port": 99}]},
        "treatment": {"instructions": [{"type": "OUTPUT", "port": 98}]},
    }
    removal = "/onos/v1/flows/application/org.example.bridge"
    lab.undo.callback(lab.rest.delete, removal)
    lab.rest.post(f"/onos/v1/flows/{lab.s2.id}?appId=org.example.bridge", rule).expect(201)

    finding = found(lab, "foreign-rules", "org.example.bridge")
    assert finding["severity"] == "problem"
    assert f"priority 50000 on {lab.s2.id}" in finding["message"]

    lab.rest.delete(removal).expect(204)
    await_none(lab, "foreign-rules")


@pytest.mark.parametrize(("mode", "severity"), [("standalone", "problem"), (None, "warning")])
def test_a_fail_mode_that_is_open_or_unknown(lab, mode, severity):
    mend = ("annotate-device", lab.s3.id, "failMode", "secure")
    lab.undo.callback(lab.cli, *mend)
    lab.cli(*mend[:3], *[mode] if mode else [])

    finding = found(lab, "fail-mode", lab.s3.id)
    assert finding["severity"] == severity
    assert " ".join(mend) in finding["remedy"]

    lab.cli(*mend)
    await_none(lab, "fail-mode")


def test_a_table_near_its_capacity(lab, isolation):
    isolation.configure(tableCapacity=len(lab.s1.flows()))

    assert "idleSeconds" in found(lab, "tables", lab.s1.id)["remedy"]


def test_an_app_that_warns_and_one_that_has_stopped(lab, floods_allowed):
    assert "observeOnly" in found(lab, "apps", "dosguard")["message"]

    manager = "org.bulkhead.isolation.portal.PortalManager"
    lab.undo.callback(wait_until, lambda: lab.rest.poll("/onos/isolation/portal/status"), "portal")
    lab.undo.callback(lab.cli, "scr:enable", manager)
    lab.cli("scr:disable", manager)

    wait_until(lambda: 'app_up{app="portal"} 0' in lab.rest.get(f"{API}/metrics").text, "its end")
    assert found(lab, "apps", "portal")["severity"] == "problem"


def test_a_rule_that_bridges_everything_behind_onos(lab):
    configure(lab, FLOWS, allowExtraneousRules=True)
    found(lab, "foreign-rules", "allowExtraneousRules")
    # Only on s3, so it cannot make a loop.
    lab.undo.callback(lab.s3.ofctl, "del-flows", "cookie=0xbad/-1")
    lab.s3.ofctl("add-flow", "cookie=0xbad,priority=0,actions=normal")

    assert "fails open" in found(lab, "fail-mode", lab.s3.id, timeout=90)["message"]
