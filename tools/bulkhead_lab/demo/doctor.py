"""The doctor finds what is wrong with the lab, and a fault that is made for it."""

from typing import Any

from bulkhead_lab import campus
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true

TITLE = "The doctor: what weakens a deployment, and how to fix it"

DOCTOR = "/onos/bulkhead/api/doctor"
APP = "org.example.backdoor"


def run(lab: Lab, narrator: Narrator) -> None:
    narrator.tell("The lab is no model deployment: tools/lab cli bulkhead:doctor")
    narrator.check("it finds ONOS's stock password", bool(_about(lab, "onos")))
    narrator.check("it finds that OpenFlow is plaintext", bool(_about(lab, "OpenFlow")))

    narrator.tell("Another app adds a rule that sends mallory's IPv4 straight to alice.")
    mallory, alice = campus.HOSTS["mallory"], campus.HOSTS["alice"]
    criteria = [{"type": "IN_PORT", "port": mallory.port}, {"type": "ETH_TYPE", "ethType": "0x800"}]
    rule = {
        "priority": 50000,
        "isPermanent": True,
        "selector": {"criteria": criteria},
        "treatment": {"instructions": [{"type": "OUTPUT", "port": alice.port}]},
    }
    switch = campus.device_id(mallory.switch)
    lab.rest.post(f"/onos/v1/flows/{switch}?appId={APP}", rule).expect(201)
    try:
        narrator.check("the doctor names the app", comes_true(lambda: _about(lab, APP), 10))
        narrator.show(_about(lab, APP)[0]["message"])
        narrator.show(_about(lab, APP)[0]["remedy"])
    finally:
        lab.rest.delete(f"/onos/v1/flows/application/{APP}")
    narrator.check("the finding goes with the rule", comes_true(lambda: not _about(lab, APP), 30))


def _about(lab: Lab, subject: str) -> list[dict[str, Any]]:
    findings = lab.rest.get(DOCTOR).expect(200).json["findings"]
    return [finding for finding in findings if finding["subject"] == subject]
