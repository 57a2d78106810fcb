"""The doctor, the metrics and ONOS's settings, as a test uses them."""

API = "/onos/bulkhead/api"


def findings(lab, check):
    found = lab.rest.get(f"{API}/doctor").expect(200).json["findings"]
    return [finding for finding in found if finding["check"] == check]


def metrics(lab):
    """The value of each series, by its name and labels."""
    lines = lab.rest.get(f"{API}/metrics").expect(200).text.splitlines()
    pairs = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {series: float(value) for series, value in pairs}


def configure(lab, component, **settings):
    """Until the test ends."""
    route = f"/onos/v1/configuration/{component}"
    lab.undo.callback(lab.rest.request, "DELETE", route, settings)
    lab.rest.post(route, settings).expect(200)
