"""The doctor, the metrics, backups and ONOS's settings, as a test uses them."""

import gzip
import hashlib
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

from bulkhead_lab.rest import UnreachableError
from bulkhead_lab.waiting import wait_until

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


def keep_foreign_rules(lab):
    """Until the test ends. ONOS answers before the setting is in force, and deletes until then."""
    logged = len(lab.log())
    configure(lab, "org.onosproject.net.flow.impl.FlowRuleManager", allowExtraneousRules="true")
    wait_until(lambda: "AllowExtraneousRules is enabled" in lab.log()[logged:], "the setting")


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


def karaf(controller):
    """Karaf's home, as this process sees it."""
    return next(controller.node.path(controller.home).glob("apache-karaf-*"))


def files_with(folder, text):
    """Those of a controller's or a storage node's files that have the text."""
    found = subprocess.run(
        ["grep", "-rlF", text, "."], cwd=folder, capture_output=True, check=False
    )
    return found.stdout.decode().split()


def filler(entries):
    """Records of two shelves that no app reads, which make a restore take a while."""
    shelves = ("bulkhead-filler-a", "bulkhead-filler-b")
    return [{"shelf": s, "key": f"k{n}", "value": "x"} for s in shelves for n in range(entries)]


def die_while_restoring(node, file, journal, kill, witness=None):
    """Kills the node once the journal, a pattern under Karaf's home, commits a file with `filler`.

    On a cluster that is the journal of a `witness`, since the dead node's own counts for nothing.
    """

    def committed():
        files = karaf((witness or node).controller).glob(journal)
        # The file also has the commits of earlier restores.
        return any(b'"committed"' in each.read_bytes().partition(b"-filler-")[2] for each in files)

    with ThreadPoolExecutor() as pool:
        answer = pool.submit(restore, node, file)
        wait_until(lambda: committed() or answer.done(), "the commit", 60, interval=0.02)
        kill()
        assert isinstance(answer.exception(), UnreachableError), "the restore was not cut short"
