"""Moves a running lab's OpenFlow to mutual TLS, as in docs/recipes/secure-the-control-plane.md."""

import json
from http import HTTPStatus

from bulkhead_lab import campus, machine, readiness
from bulkhead_lab.certificates import FOLDER, certificate, issue, key
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import Node
from bulkhead_lab.waiting import progress, wait_until

COMPONENT = "/onos/v1/configuration/org.onosproject.openflow.controller.impl.OpenFlowControllerImpl"
PASSWORD = "in-the-lab"
AUTHORITY, CONTROLLER, SWITCHES = "authority", "onos", "switches"


def enable(lab: Lab) -> None:
    """There is no way back short of a restart, since ONOS keeps its TLS context."""
    machine.prepare(["openssl"])
    node = lab.node(campus.SWITCHES[0])
    with progress("Moving OpenFlow to TLS"):
        readiness.await_topology(lab)
        plaintext = _channels(lab)
        issue(node, AUTHORITY, by=None)
        issue(node, CONTROLLER, by=AUTHORITY)
        issue(node, SWITCHES, by=AUTHORITY)  # they are one process, which has one identity
        lab.rest.post(COMPONENT, _make_stores(node)).expect(HTTPStatus.OK)
        present(node, SWITCHES)
        listing = node.check(
            "ovs-vsctl", "--format=json", "--columns=_uuid,target", "list", "Controller"
        )
        for (_, row), target in json.loads(listing)["data"]:
            secure = json.dumps(target.replace("tcp:", "ssl:"))
            node.check("ovs-vsctl", "set", "Controller", row, f"target={secure}")
        # ONOS leaves the plaintext channels up, so only the new ones show that TLS works.
        wait_until(lambda: _channels(lab).isdisjoint(plaintext), "the switches to reconnect", 90)
        readiness.await_topology(lab)


def present(node: Node, name: str) -> None:
    """Has the switches show this certificate whenever they next connect."""
    node.check("ovs-vsctl", "set-ssl", key(name), certificate(name), certificate(AUTHORITY))


def _channels(lab: Lab) -> set[str]:
    devices = lab.rest.get("/onos/v1/devices").expect(HTTPStatus.OK).json["devices"]
    return {device["annotations"]["channelId"] for device in devices}


def _make_stores(node: Node) -> dict[str, str]:
    """Returns ONOS's settings for them."""
    keys, trusted = str(FOLDER / "keys.p12"), str(FOLDER / "trusted.p12")
    node.check(
        *("openssl", "pkcs12", "-export", "-out", keys, "-passout", f"pass:{PASSWORD}"),
        *("-inkey", key(CONTROLLER), "-in", certificate(CONTROLLER)),
    )
    node.check(
        *("keytool", "-J-XX:-UsePerfData", "-importcert", "-noprompt"),
        *("-file", certificate(AUTHORITY), "-keystore", trusted, "-storepass", PASSWORD),
    )
    return {
        "keyStore": keys,
        "keyStorePassword": PASSWORD,
        "trustStore": trusted,
        "trustStorePassword": PASSWORD,
        "tlsMode": "enabled",
    }
