"""`tools/install` against the lab's ONOS, with small apps of the tests' own."""

import json
import socket
import zipfile

import pytest

from bulkhead_lab import LabError
from bulkhead_lab.install import APPLICATIONS, base_url
from support.commands import tools_install

BASE, TOP = "org.example.base", "org.example.top"


@pytest.fixture
def oar(tmp_path):
    """Makes an app whose one feature is empty."""

    def make(name, version="1.0.0", requires=""):
        path = tmp_path / f"{name}-{version}.oar"
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(
                "app.xml",
                f'<app name="{name}" origin="test" version="{version}" title="{name}"'
                f' apps="{requires}" features="{name}"'
                f' featuresRepo="mvn:test/{name}/{version}/xml/features">'
                "<description>test</description></app>",
            )
            archive.writestr(
                f"m2/test/{name}/{version}/{name}-{version}-features.xml",
                f'<features xmlns="http://karaf.apache.org/xmlns/features/v1.2.0" name="{name}">'
                f'<feature name="{name}" version="{version}"/></features>',
            )
        return path

    return make


def states(lab):
    apps = lab.rest.get(APPLICATIONS).json["applications"]
    return {app["name"]: (app["version"], app["state"]) for app in apps if "example" in app["name"]}


def test_installs_in_order_and_upgrades_without_losing_an_app(lab, oar):
    lab.undo.callback(lab.rest.delete, f"{APPLICATIONS}/{BASE}")
    result = tools_install(lab.rest.url, oar(TOP, requires=BASE), oar(BASE))
    assert result.stdout == f"{BASE} 1.0.0 installed\n{TOP} 1.0.0 installed\n", result.stderr

    result = tools_install(lab.rest.url, oar(BASE, "2.0.0"))
    assert f"would make ONOS remove {TOP}" in result.stderr
    assert states(lab) == {BASE: ("1.0.0", "ACTIVE"), TOP: ("1.0.0", "ACTIVE")}

    result = tools_install(lab.rest.url, "--json", oar(TOP, "2.0.0", BASE), oar(BASE, "2.0.0"))
    assert [app["action"] for app in json.loads(result.stdout)["apps"]] == ["upgraded"] * 2
    assert states(lab) == {BASE: ("2.0.0", "ACTIVE"), TOP: ("2.0.0", "ACTIVE")}


def test_a_missing_requirement_stops_it_before_any_change(lab, oar):
    result = tools_install(lab.rest.url, oar(BASE), oar(TOP, requires="org.example.absent"))
    assert result.returncode == 1
    assert f"{TOP} requires org.example.absent" in result.stderr
    assert states(lab) == {}


def test_a_wrong_password_is_named(lab, oar):
    assert "refused the login" in tools_install(lab.rest.url, oar(BASE), "--password=no").stderr
    assert "refused the login" in tools_install(lab.rest.url, oar(BASE), ONOS_WEB_PASS="no").stderr


def test_a_controller_that_does_not_answer_is_named(oar):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        result = tools_install(url, oar(BASE))
    assert result.returncode == 1
    assert f"no answer from {url}" in result.stderr


def test_a_file_that_is_no_app_is_named(lab, tmp_path):
    (tmp_path / "notes.oar").write_text("notes")
    assert (
        "notes.oar is not an ONOS app" in tools_install(lab.rest.url, tmp_path / "notes.oar").stderr
    )


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("onos.example", "http://onos.example:8181"),
        ("onos.example:80", "http://onos.example:80"),
        ("http://[fd00::1]:8181/onos/", "http://[fd00::1]:8181"),
        ("https://proxy.example/sdn/onos/v1", "https://proxy.example/sdn"),
    ],
)
def test_urls_are_taken_as_people_write_them(given, meant):
    assert base_url(given) == meant


@pytest.mark.parametrize("given", ["", "ftp://onos.example", "http://a:b@onos.example", "onos:x"])
def test_other_urls_are_refused(given):
    with pytest.raises(LabError, match="URL"):
        base_url(given)
