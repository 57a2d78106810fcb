"""The doctor, the metrics, backups and ONOS's settings, as a test uses them."""

import gzip
import hashlib
import json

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


def backup(lab):
    return lab.rest.get(f"{API}/backup").expect(200).body


def restore(lab, file, query=""):
    return lab.rest.post(f"{API}/restore{query}", file, {"Content-Type": "application/gzip"})


def records(file):
    return [json.loads(line) for line in gzip.decompress(file).splitlines()[:-1]]


def pack(lines):
    """With a right checksum, as another release would write it."""
    content = "".join(json.dumps(line) + "\n" for line in lines).encode()
    checksum = json.dumps({"sha256": hashlib.sha256(content).hexdigest()})
    return gzip.compress(content + checksum.encode() + b"\n")
