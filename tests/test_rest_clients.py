"""Many clients name a content type on every request, also on those without a body."""

import pytest

from support.isolation import API

TYPES = ["application/json", "application/json; charset=utf-8", "text/plain"]
STATUS = [
    "isolation",
    "isolation/portal",
    "dosguard",
    "fwoffload",
    "qosprobe",
    "telemetry",
    "botdetect",
    "sizing",
]


@pytest.mark.parametrize("route", [*(f"{app}/status" for app in STATUS), "bulkhead/api/metrics"])
def test_a_get_is_answered(lab, route):
    for kind in TYPES:
        lab.rest.request("GET", f"/onos/{route}", headers={"Content-Type": kind}).expect(200)


@pytest.mark.parametrize("kind", TYPES)
def test_a_revocation_is_carried_out(lab, isolation, kind):
    grant = isolation.grant(lab.alice, "web")

    lab.rest.request("DELETE", f"{API}/grants/{grant}", headers={"Content-Type": kind}).expect(204)

    assert isolation.list("grants") == []
