"""A second lab, with mutual TLS and another southbound app, whose apps come and go.

The tests run in this order, and share what the earlier ones leave.
"""

import json
import os
import re
import subprocess
import sys
import zipfile
from collections import Counter

import pytest

from bulkhead_bench import jvm
from bulkhead_lab import CHECKOUT, certificates, install, readiness, southbound, tls
from bulkhead_lab.launcher import launch
from support import Testbed, comes_true, wait_until
from support.operations import API, backup, findings, metrics, pack, records, restore

SOUTHBOUND = "org.example.southbound"
COMMON, CONSOLE = "org.bulkhead.common", "org.bulkhead.console"
WITH_ISOLATION = {"portal", "dot1x"}
INTERCEPT_PRIORITY = 40000
# What each of 20 rounds stops and starts: "bundles" or whole "apps". Either takes minutes.
UNIT = os.environ.get("BULKHEAD_ROUNDS")
WHOLE_APPS = UNIT != "bundles"
ROUNDS, LEAK = (20, 10) if UNIT else (3, 3)  # growth by LEAK is no cache's doing
LAST_ROUTES = ("bulkhead/api/metrics", "bulkhead/session")  # of the apps that stop last
STORED = ("isolation/policy", "isolation/grants", "isolation/portal/accounts", "qosprobe/profiles")
SAMPLE = CHECKOUT / "apps/qosprobe/src/test/resources/stored/v1/stores.json"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The other southbound app is the lab's providers under another name."""
    archive = tmp_path_factory.mktemp("southbound") / "other.oar"
    with zipfile.ZipFile(archive, "w") as content:
        content.writestr(
            "app.xml",
            f'<app name="{SOUTHBOUND}" origin="test" version="1.0.0" title="Other"'
            f' features="{southbound.FEATURE}"><description>test</description></app>',
        )
    with launch(f"lifecycle-{os.getpid()}", "free", secure=True, providers=[archive]) as running:
        yield Testbed(running)


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Unpacked, away from the checkout."""
    folder = tmp_path_factory.mktemp("release")
    subprocess.run([CHECKOUT / "tools/release", folder], check=True)
    (archive,) = folder.glob("*.tar.gz")
    run(folder, "sha256sum", "--check", f"{archive.name}.sha256")
    run(folder, "tar", "-xf", archive)
    return folder / archive.name.removesuffix(".tar.gz")


def run(folder, *command):
    bare = {"PATH": os.environ["PATH"]}
    return subprocess.check_output(command, cwd=folder, env=bare, text=True, timeout=280)


def running_apps(lab):
    """Those that have started, among them the portal and 802.1X."""
    if lab.rest.get(f"{API}/metrics").status != 200:
        return set()
    return {name.split('"')[1] for name, up in metrics(lab).items() if "_app_up{" in name and up}


def installed(lab):
    return {app["name"] for app in lab.rest.get(install.APPLICATIONS).json["applications"]}


def stored(lab):
    return {route: lab.rest.get(f"/onos/{route}").expect(200).json for route in STORED}


def await_apps(lab, apps):
    wait_until(lambda: running_apps(lab) == apps, f"exactly {apps} to run", 120)
    # Karaf deploys an app's routes in the background, some time after the app has started.
    routes = [f"/onos/{'isolation/' * (app in WITH_ISOLATION)}{app}/status" for app in apps]
    wait_until(lambda: all(map(lab.rest.poll, routes)), "their routes", 120)


def test_traffic_flows_over_tls_and_the_other_southbound(lab, isolation):
    isolation.grant(lab.alice, "web")

    assert lab.alice.reaches(lab.web, timeout=10)
    assert lab.s1.vsctl("get-controller", "s1").startswith("ssl:")
    assert findings(lab, "openflow-tls") == []
    assert SOUTHBOUND in readiness.active_apps(lab.running)
    assert southbound.PROVIDERS not in installed(lab)


@pytest.mark.parametrize(
    ("scheme", "refusal"), [("tcp", "not an SSL/TLS record"), ("ssl", "SSLHandshakeException")]
)
def test_a_switch_without_a_valid_certificate_is_refused(lab, scheme, refusal):
    secure, logged = lab.s1.vsctl("get-controller", "s1").strip(), len(lab.log())
    certificates.issue(lab.s1.node, "stranger", by=None)
    lab.undo.callback(tls.present, lab.s1.node, tls.SWITCHES)
    tls.present(lab.s1.node, "stranger")
    lab.undo.callback(lab.s1.vsctl, "del-br", "stranger")
    lab.s1.vsctl(
        *("add-br", "stranger", "--", "set", "Bridge", "stranger", "datapath_type=netdev"),
        *("protocols=OpenFlow13", "other-config:datapath-id=00000000000000ee"),
        *("--", "set-controller", "stranger", secure.replace("ssl", scheme)),
    )

    wait_until(lambda: refusal in lab.log()[logged:], "ONOS to refuse the switch", 60)
    assert lab.rest.get("/onos/v1/devices/of:00000000000000ee").status == 404


def test_the_release_is_whole_and_its_tools_run(release):
    checked = run(release, "sha256sum", "--check", "SHA256SUMS").splitlines()
    assert len(checked) == sum(path.is_file() for path in release.rglob("*")) - 1

    model = ("--hosts=100", "--rate=1", "--attack-rate=10", "--window=5", "--threshold=20")
    plan = json.loads(run(release, "./bulkhead", "dosguard", "plan", "--json", *model))
    assert plan["expectedMax"] == pytest.approx(11.41, abs=0.01)
    (wheel,) = release.glob("agent/*.whl")
    run(release, sys.executable, "-m", "pip", "install", "--no-index", "--target=../site", wheel)
    usage = run(release.parent / "site", sys.executable, "-m", "bulkhead_agent", "--help")
    assert "bulkhead-agent" in usage


def test_the_releases_installer_upgrades_a_live_system(lab, isolation, release):
    # Measuring a profile would take minutes.
    value = json.loads(SAMPLE.read_text())["profiles"][lab.s1.id]
    profile = {"shelf": "bulkhead-qosprobe-profiles", "key": lab.s1.id, "value": value}
    restore(lab, pack([*records(backup(lab)), profile])).expect(200)
    grant = isolation.grant(lab.alice, "web")
    isolation.put_rule("kept", lab.bob.ip, "erp")
    isolation.configure(devicesPerPort=77)
    before, apps = stored(lab), running_apps(lab)
    assert before["qosprobe/profiles"]["profiles"]
    download = lab.alice.download(lab.web)

    report = json.loads(run(release, "./install", "--json", lab.rest.url))

    assert [app["action"] for app in report["apps"]] == ["upgraded"] * len(install.built_apps())
    assert stored(lab) == before
    await_apps(lab, apps)
    assert isolation.get("status")["settings"]["devicesPerPort"] == 77
    assert isolation.events("grant", grant)
    assert download.is_flowing(within=120)


class Apps:
    """Stops and starts all of them."""

    def __init__(self, lab):
        self._lab = lab
        self._running = running_apps(lab)
        self._names = [app.name for app in install.in_order(install.built_apps())]
        listing = lab.cli("bundle:list -l").stdout
        self._bundles = re.findall(r"^ *(\d+) .*bulkhead/bulkhead-(?!lab)", listing, re.MULTILINE)

    def stop(self):
        if WHOLE_APPS:
            for name in reversed(self._names):
                self._lab.rest.delete(f"{install.APPLICATIONS}/{name}/active").expect(204)
        else:
            assert self._lab.cli("bundle:stop", *reversed(self._bundles)).returncode == 0
        wait_until(lambda: not self._deployed(), "their end", 300)

    def _deployed(self):
        return any(self._lab.rest.get(f"/onos/{each}").status != 404 for each in LAST_ROUTES)

    def start(self):
        if WHOLE_APPS:
            for name in self._names:
                self._lab.rest.post(f"{install.APPLICATIONS}/{name}/active").expect(200)
        else:
            assert self._lab.cli("bundle:start", *self._bundles).returncode == 0
        await_apps(self._lab, self._running)


def thread_pools(lab):
    """Less those of Karaf's shell, which linger after each of the test's own commands."""
    names = (re.sub(r"\d+", "", name) for name in jvm.thread_names(lab.running))
    return Counter(name for name in names if not name.startswith("session-"))


def beyond_intercepts(lab):
    """The switches' rules and meters, less ONOS's own."""
    found = []
    for switch in lab.switches.values():
        found += [str(flow) for flow in switch.flows() if flow.priority != INTERCEPT_PRIORITY]
        found += re.findall(r"meter=\d+", switch.ofctl("dump-meters"))
    return found


def remains(lab):
    """An app gets new classes at each start, and ONOS's caches may keep those of the last."""
    return (jvm.copies if WHOLE_APPS else jvm.instances)(lab.running, "org.bulkhead.")


@pytest.mark.timeout(3600)
def test_rounds_of_stopping_and_starting_leak_nothing(lab, isolation):
    isolation.grant(lab.alice, "web")
    apps = Apps(lab)
    lab.undo.callback(apps.start)
    apps.stop()
    objects, pools = remains(lab), thread_pools(lab)

    for number in range(ROUNDS):
        apps.start()
        if number == ROUNDS - 1:
            wait_until(lambda: lab.alice.reaches(lab.web), "traffic to flow", 60)
        apps.stop()

    def own_threads():
        return [name for name in thread_pools(lab) if re.search("bulkhead(?!.lab)", name)]

    comes_true(lambda: not beyond_intercepts(lab) and not own_threads(), 60)
    assert beyond_intercepts(lab) == own_threads() == []
    # What leaks does so in every round: a listener that stays registered keeps an object of ours.
    grown = remains(lab) - objects
    # ONOS's own pools fill up to a fixed size as they are used.
    grown += {name: n for name, n in (thread_pools(lab) - pools).items() if "onos" not in name}
    assert {name: count for name, count in grown.items() if count >= LEAK} == {}


@pytest.mark.timeout(900)
def test_each_app_runs_with_its_prerequisites_alone(lab):
    built = {app.name: app for app in install.in_order(install.built_apps())}

    def needs(name):
        return {name}.union(*(needs(each) for each in built[name].requires if each in built))

    for name in built:
        for other in reversed(built):
            if other not in needs(name) and other in installed(lab):
                install.remove(lab.rest, built[other])
        absent = needs(name) - {*readiness.active_apps(lab.running)}
        install.install(lab.rest, [built[each] for each in absent])

        assert installed(lab) & {*built} == needs(name)
        if name == CONSOLE:
            wait_until(lambda: lab.rest.poll("/onos/bulkhead/session"), "the console", 60)
        else:
            parts = {each.rpartition(".")[2] for each in needs(name) - {COMMON}}
            wait_until(lambda: lab.rest.poll(f"{API}/doctor"), "the doctor", 60)
            await_apps(lab, parts | (WITH_ISOLATION if "isolation" in parts else set()))
