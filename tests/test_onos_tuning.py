"""Isolation changes ONOS's settings where a network needs it, and puts them back."""

import pytest

from support import wait_until

RULES, BATCH = 10_000, 1_000
POLL = "flowPollFrequency"


def setting(lab):
    components = lab.rest.get("/onos/v1/configuration").expect(200).json
    (value,) = (each[POLL] for each in components.values() if POLL in each)
    return value


def drop(switch, port):
    criteria = [{"type": "IN_PORT", "port": 1_000 + port}]
    return {
        "deviceId": switch.id,
        "priority": 1,
        "isPermanent": True,
        "selector": {"criteria": criteria},
    }


@pytest.mark.slow
def test_large_tables_are_polled_rarely_until_tuning_is_turned_off(lab, isolation):
    usual = setting(lab)
    lab.undo.callback(wait_until, lambda: len(lab.s2.flows()) < BATCH, "the rules to go", 60, 1)
    lab.undo.callback(lab.rest.delete, "/onos/v1/flows/application/org.example.filler")

    for first in range(0, RULES, BATCH):
        flows = [drop(lab.s2, port) for port in range(first, first + BATCH)]
        lab.rest.post("/onos/v1/flows?appId=org.example.filler", {"flows": flows}).expect(200)

    wait_until(lambda: setting(lab) == "3599", "rare polls", 30)
    isolation.configure(tuneOnos=False)
    wait_until(lambda: setting(lab) == usual, "the usual polls")
