"""One lab serves most tests. It has its own name and ports, so it disturbs no other."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import closing
from functools import partial

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from bulkhead_lab import dosguard, fwoffload, pipelines, radius, telemetry
from bulkhead_lab.launcher import launch
from bulkhead_lab.portal import PASSWORDS
from support import Testbed, logs
from support.cluster import Cluster
from support.console import Console
from support.dot1x import Dot1x
from support.isolation import Isolation
from support.offload import STEADY, Offload
from support.portal import Portal
from support.southbound import other_southbound


def pytest_configure() -> None:
    """A shell starts a background job with SIGINT ignored, and the lab's commands inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """The shared lab lasts to the end, so the tests that start their own come first."""
    items.sort(key=lambda item: (_uses_shared_lab(item), item.path, _pipeline_of(item)))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """A test that is marked `pipelines` runs on each. All but the first count as slow."""
    if marker := metafunc.definition.get_closest_marker("pipelines"):
        first, *others = marker.args
        slow = (pytest.param(name, marks=pytest.mark.slow) for name in others)
        metafunc.parametrize("pipeline", [first, *slow])


def _pipeline_of(item: pytest.Item) -> str:
    """A module's tests are grouped by it, since a change takes a second or two."""
    params = item.callspec.params if hasattr(item, "callspec") else {}
    return params.get("pipeline", pipelines.CONNTRACK)


def _uses_shared_lab(item: pytest.Item) -> bool:
    definitions = item._fixtureinfo.name2fixturedefs.get("lab")
    return bool(definitions) and definitions[-1].scope == "session"


@pytest.fixture(scope="session")
def lab() -> Iterator[Testbed]:
    with launch(f"test-{os.getpid()}", ports="free", providers=other_southbound()) as running:
        yield Testbed(running)


@pytest.fixture(scope="module")
def three() -> Iterator[Cluster]:
    with launch(f"cluster-{os.getpid()}", ports="free", nodes=3) as running:
        yield Cluster(running)


@pytest.fixture
def net(three: Cluster, request: pytest.FixtureRequest) -> Iterator[Cluster]:
    """A module's own cluster of three."""
    for node in three.nodes:
        logs.watch(request.node, f"Log of node {node.focus}", partial(three.own_log, node))
    yield three
    three.reset()


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    """Debian's Chromium. Give each test a context of its own, and close it."""
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH; tools/test installs it"
    expect.set_options(timeout=20_000)  # for a loaded machine
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])


@pytest.fixture
def portal(lab: Testbed) -> Portal:
    return Portal(lab)


@pytest.fixture
def pipeline() -> str:
    return pipelines.CONNTRACK


@pytest.fixture(autouse=True)
def _reset_lab(request: pytest.FixtureRequest, pipeline: str) -> Iterator[None]:
    if "lab" not in request.fixturenames:
        yield
        return
    lab = request.getfixturevalue("lab")
    logs.watch(request.node, "Controller log", lab.log)
    lab.select(pipeline)
    lab.test_began = telemetry.now()
    yield
    lab.reset()


@pytest.fixture
def isolation(lab: Testbed, _reset_lab: None) -> Iterator[Isolation]:
    used = Isolation(lab)
    yield used
    lab.undo.close()
    used.reset()


@pytest.fixture(scope="module")
def _steady_offloading(lab: Testbed) -> Iterator[None]:
    """Once for a module, since ONOS takes a quarter of a second over each change of settings."""
    with fwoffload.configured(lab.running, **STEADY):
        yield


@pytest.fixture
def offload(lab: Testbed, isolation: Isolation, _steady_offloading: None) -> Offload:
    return Offload(lab, isolation)


@pytest.fixture
def console(lab: Testbed, browser: Browser) -> Iterator[Console]:
    """Signed in as an operator."""
    with closing(Console(browser, lab.rest.url)) as opened:
        yield opened


@pytest.fixture
def floods_allowed(lab: Testbed) -> Iterator[None]:
    """For a test that floods on purpose: dosguard only observes."""
    with dosguard.configured(lab.running, observeOnly=True):
        yield


@pytest.fixture
def shell_viewer(lab: Testbed) -> dict[str, str]:
    """The login, for `lab.cli`, of a user who may use the shell but is no admin."""
    (users,) = lab.portal.check("sh", "-c", "ls /run/lab/*/*/etc/users.properties").split()
    lab.portal.check("sh", "-c", f"printf '\\nreader = reader,viewer,ssh\\n' >> {users}")
    lab.undo.callback(lab.portal.check, "sed", "-i", "/^reader /d", users)
    return {"user": "reader", "password": "reader"}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item):
    """Adds to a failure what the controller logged during the test."""
    report = yield
    if report.failed:
        report.sections.extend(logs.sections(item))
    return report


@pytest.fixture
def open_portal(lab, portal, browser):
    """Opens the portal from a device. Afterwards, no page may have failed or gone elsewhere."""
    faults = []

    def open_from(device, name=None, password=None, *, sign_in=True, **options):
        url = f"https://127.0.0.1:{lab.ports[device]}/"
        context = browser.new_context(ignore_https_errors=True, **options)
        lab.undo.callback(context.close)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said))
        page.goto(url)
        if sign_in:
            page.get_by_label("User name").fill(name or device)
            page.get_by_label("Password").fill(password or PASSWORDS[name or device])
            page.get_by_role("button", name="Sign in", exact=True).click()
            expect(page.get_by_role("heading", name="Services", exact=True)).to_be_visible()
        return page

    yield open_from
    assert faults == []


@pytest.fixture(scope="session")
def _radius(lab):
    radius.prepare(lab.running)


@pytest.fixture
def dot1x(lab, isolation, portal, _radius):
    return Dot1x(lab, portal)
