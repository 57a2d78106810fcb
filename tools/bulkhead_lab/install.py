"""Installs or upgrades Bulkhead's apps on a running ONOS, each after those that it needs."""

import argparse
import graphlib
import json
import os
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

from bulkhead_lab import CHECKOUT, LabError
from bulkhead_lab.rest import Rest
from bulkhead_lab.waiting import comes_true, progress, say, wait_until

APPLICATIONS = "/onos/v1/applications"
ISOLATION = "org.bulkhead.isolation"
ISOLATION_SETTINGS = f"/onos/v1/configuration/{ISOLATION}.IsolationManager"
KEEP_FLOWS = "keepFlowsWhenStopped"
CHANGE_SECONDS = 60
START_SECONDS = 120
# One cheap route of each web bundle.
ROUTES = {
    "org.bulkhead.botdetect": ("botdetect/status",),
    "org.bulkhead.common": ("bulkhead/api/metrics",),
    "org.bulkhead.console": ("bulkhead/session",),
    "org.bulkhead.dosguard": ("dosguard/status",),
    "org.bulkhead.fwoffload": ("fwoffload/status",),
    ISOLATION: ("isolation/status", "isolation/portal/status", "isolation/dot1x/status"),
    "org.bulkhead.qosprobe": ("qosprobe/status",),
    "org.bulkhead.sizing": ("sizing/status",),
    "org.bulkhead.telemetry": ("telemetry/status",),
}


@dataclass(frozen=True)
class App:
    name: str
    version: str
    requires: tuple[str, ...]
    archive: Path

    @staticmethod
    def read(archive: Path) -> "App":
        try:
            with zipfile.ZipFile(archive) as content:
                app = ElementTree.fromstring(content.read("app.xml")).attrib
            requires = tuple(app.get("apps", "").replace(",", " ").split())
            return App(app["name"], app["version"], requires, archive)
        except (OSError, KeyError, zipfile.BadZipFile, ElementTree.ParseError) as error:
            raise LabError(f"{archive} is not an ONOS app: {error}") from None


def built_apps() -> list[App]:
    archives = sorted(CHECKOUT.glob("apps/*/target/*.oar"))
    if not archives:
        raise LabError("no app has been built: run `mvn package` first")
    return [App.read(archive) for archive in archives]


def in_order(apps: Sequence[App]) -> list[App]:
    """Each app after those of the list that it requires."""
    by_name: dict[str, App] = {}
    for app in apps:
        if (other := by_name.setdefault(app.name, app)) != app:
            raise LabError(f"{other.archive} and {app.archive} are both {app.name}")
    try:
        names = graphlib.TopologicalSorter({app.name: app.requires for app in apps}).static_order()
        return [by_name[name] for name in names if name in by_name]
    except graphlib.CycleError as error:
        raise LabError(f"these apps require each other: {', '.join(error.args[1])}") from None


def install(rest: Rest, apps: Sequence[App]) -> list[dict[str, str]]:
    """Leaves all of `apps` running, and reports on each. What can be checked is checked first."""
    apps = in_order(apps)
    installed = _installed(rest)
    _check_dependencies(apps, installed)
    if ISOLATION in (app.name for app in apps) and _isolation_keeps_flows(rest) is False:
        rest.post(ISOLATION_SETTINGS, {KEEP_FLOWS: True}).expect(HTTPStatus.OK)
        wait_until(lambda: _isolation_keeps_flows(rest), f"{KEEP_FLOWS} to be set", CHANGE_SECONDS)
    # ONOS cannot replace an app: an upgrade is a removal and an installation.
    for app in reversed(apps):
        if app.name in installed:
            with progress(f"Removing {app.name} {installed[app.name]['version']}"):
                remove(rest, app)
    for app in apps:
        with progress(f"Installing {app.name} {app.version}"):
            _add(rest, app)
    for app in apps:
        await_routes(rest, app.name)
        if app.name == ISOLATION and _isolation_keeps_flows(rest):
            rest.request("DELETE", ISOLATION_SETTINGS, {KEEP_FLOWS: True})
            wait_until(lambda: _isolation_keeps_flows(rest) is False, f"{KEEP_FLOWS} to be unset")
    return [
        {
            "name": app.name,
            "version": app.version,
            "action": "upgraded" if app.name in installed else "installed",
        }
        for app in apps
    ]


def _isolation_keeps_flows(rest: Rest) -> bool | None:
    """None if isolation does not answer, or does not have that setting."""
    keeps: bool | None = (
        (rest.poll("/onos/isolation/status") or {}).get("settings", {}).get(KEEP_FLOWS)
    )
    return keeps


def _installed(rest: Rest) -> dict[str, Any]:
    response = rest.get(APPLICATIONS)
    if response.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        raise LabError(f"{rest.url} refused the login of {rest.user!r}: check user and password")
    if response.status == HTTPStatus.NOT_FOUND:
        raise LabError(f"{rest.url} has no {APPLICATIONS}: it is not ONOS, or is still starting")
    return {app["name"]: app for app in response.expect(HTTPStatus.OK).json["applications"]}


def _check_dependencies(apps: Sequence[App], installed: Mapping[str, Any]) -> None:
    given = {app.name for app in apps}
    for app in apps:
        if missing := set(app.requires) - given - installed.keys():
            raise LabError(f"{app.name} requires {', '.join(sorted(missing))}: install that first")
    for name in sorted(installed.keys() - given):
        if upgraded := given.intersection(installed[name]["requiredApps"]):
            raise LabError(
                f"upgrading {', '.join(sorted(upgraded))} would make ONOS remove {name}, "
                "which requires it: give that app's .oar as well"
            )


def remove(rest: Rest, app: App) -> None:
    response = rest.delete(f"{APPLICATIONS}/{app.name}")
    _require_admin(rest, response.status)
    response.expect(HTTPStatus.NO_CONTENT)
    wait_until(lambda: app.name not in _installed(rest), f"{app.name} to go", CHANGE_SECONDS)


def _add(rest: Rest, app: App) -> None:
    def accepted() -> bool:
        response = rest.post(
            f"{APPLICATIONS}?activate=true",
            app.archive.read_bytes(),
            {"Content-Type": "application/octet-stream"},
        )
        _require_admin(rest, response.status)
        # ONOS stops listing a removed app some time before it has deleted the app's files.
        if response.status != HTTPStatus.OK and "already installed" in response.text:
            return False
        response.expect(HTTPStatus.OK)
        return True

    def active() -> bool:
        return bool(_installed(rest).get(app.name, {}).get("state") == "ACTIVE")

    wait_until(accepted, f"ONOS to delete the old {app.name}", CHANGE_SECONDS, interval=0.5)
    wait_until(active, f"{app.name} to become active", CHANGE_SECONDS)


def await_routes(rest: Rest, app: str) -> None:
    """ONOS calls an app active before its components have started and its routes are deployed."""

    def answers(route: str) -> bool:
        status = rest.get(f"/onos/{route}").status
        return status not in (HTTPStatus.NOT_FOUND, HTTPStatus.SERVICE_UNAVAILABLE)

    for route in ROUTES.get(app, ()):
        if not comes_true(partial(answers, route), START_SECONDS):
            raise LabError(
                f"{app} is installed, but /onos/{route} has not answered "
                f"in {START_SECONDS} s: ONOS's log says why"
            )


def _require_admin(rest: Rest, status: int) -> None:
    if status == HTTPStatus.FORBIDDEN:
        raise LabError(f"{rest.user!r} may not change apps: that takes ONOS's admin role")


def base_url(text: str) -> str:
    """Takes a URL with or without /onos, or a bare host, which means HTTP on ONOS's usual port."""
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        port = ":8181" if url.port is None and "://" not in text else ""
    except ValueError as error:
        raise LabError(f"{text!r} is not a URL: {error}") from None
    if url.username is not None:
        raise LabError("give the login with --user and --password, not in the URL")
    if url.scheme not in ("http", "https") or not url.hostname:
        raise LabError(f"{text!r} is not a URL such as http://onos.example:8181")
    path = url.path.rstrip("/").removesuffix("/onos/v1").removesuffix("/onos")
    return f"{url.scheme}://{url.netloc}{port}{path}"


def print_report(report: Sequence[Mapping[str, str]], *, as_json: bool) -> None:
    lines = (f"{app['name']} {app['version']} {app['action']}" for app in report)
    print(json.dumps({"apps": report}, indent=2) if as_json else "\n".join(lines))


def main(release: Path | None = None) -> int:
    """In a release, takes the folder of its apps."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", metavar="URL", help="such as http://onos.example:8181")
    parser.add_argument(
        "archives", metavar="OAR", nargs="*", type=Path, help="default: all of Bulkhead's"
    )
    parser.add_argument(
        "--user",
        default=os.environ.get("ONOS_WEB_USER", "onos"),
        help="default: $ONOS_WEB_USER, or else onos",
    )
    parser.add_argument(
        "--password",
        default=os.environ.get("ONOS_WEB_PASS", "rocks"),
        help="default: $ONOS_WEB_PASS, or else ONOS's stock password",
    )
    parser.add_argument("--json", action="store_true", help="report as JSON")
    arguments = parser.parse_intermixed_args()
    try:
        rest = Rest(base_url(arguments.url), arguments.user, arguments.password)
        archives = arguments.archives or (release and sorted(release.glob("*.oar")))
        if release and not archives:
            raise LabError(f"there is no .oar in {release}")
        apps = [App.read(archive) for archive in archives] if archives else built_apps()
        print_report(install(rest, apps), as_json=arguments.json)
    except LabError as error:
        say(f"install: {error}")
        return 1
    except KeyboardInterrupt:
        say("install: interrupted; run it again to finish")
        return 130
    return 0
