"""Every package that a bundle imports is one that stock ONOS exports, in a version that fits."""

import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from bulkhead_lab import build, install

JACKSON = {"2.5.0": "2.10.0", "2.5.9": "2.10.0", "2.7.0": "2.11.0"}
BUNDLES = Path(__file__).with_name("stock") / "bundles.txt"
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>test</groupId><artifactId>stock</artifactId><version>1</version>
<build><plugins><plugin>
  <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
  <configuration><artifactItems>{}</artifactItems></configuration>
</plugin></plugins></build></project>"""
ITEM = """<artifactItem><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
  <outputDirectory>{}</outputDirectory></artifactItem>"""


def clauses(jar, header):
    """The attributes and directives of each package in a header of the manifest."""
    # Python refuses the malformed headers of some of ONOS's jars.
    folded = subprocess.check_output(["busybox", "unzip", "-p", jar, "META-INF/MANIFEST.MF"])
    manifest = re.sub(rb"\r?\n ", b"", folded).decode()
    line = re.search(rf"^{header}: ([^\r\n]*)", manifest, re.MULTILINE)
    found = {}
    for clause in re.findall(r'(?:[^,"]|"[^"]*")+', line[1] if line else ""):
        parts = [part.strip() for part in re.findall(r'(?:[^;"]|"[^"]*")+', clause)]
        pairs = (re.split(":?=", part, maxsplit=1) for part in parts if "=" in part)
        attributes = {name: value.strip('"') for name, value in pairs}
        found |= {part: attributes for part in parts if "=" not in part}
    return found


def fits(version, wanted):
    def numbers(text):
        return [int(part) for part in [*text.split("."), 0, 0][:3]]

    if wanted[0] not in "[(":
        return numbers(version) >= numbers(wanted)
    low, high = map(numbers, wanted[1:-1].split(","))
    at_end = {"[": low, "]": high}
    return low < numbers(version) < high or numbers(version) in map(at_end.get, wanted)


def unmet(bundle, exports):
    return [
        f"{package} {wanted.get('version', '')}"
        for package, wanted in clauses(bundle, "Import-Package").items()
        if wanted.get("resolution") != "optional"
        and not (package in exports and fits(exports[package], wanted.get("version", "0")))
    ]


def exports_of(jars):
    exported = (clauses(jar, "Export-Package") for jar in jars)
    return {name: more.get("version", "0") for each in exported for name, more in each.items()}


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ours")
    build.apps()
    bundles = {}
    for app in install.built_apps():
        with zipfile.ZipFile(app.archive) as archive:
            jars = [name for name in archive.namelist() if name.endswith(".jar")]
            bundles |= {Path(name).name: archive.extract(name, folder) for name in jars}
    return bundles


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    """The version of each exported package, by release."""
    folder = tmp_path_factory.mktemp("stock")
    lines = [line for line in BUNDLES.read_text().splitlines() if not line.startswith("#")]
    items = [
        ITEM.format(*line.format(onos=release, jackson=jackson).split(":"), release)
        for release, jackson in JACKSON.items()
        for line in lines
    ]
    (folder / "pom.xml").write_text(POM.format("".join(items)))
    subprocess.run(["mvn", "--batch-mode", "--quiet", "dependency:copy"], cwd=folder, check=True)
    describe = ["java", "--describe-module"]
    modules = subprocess.check_output([*describe, "java.se"], text=True)
    java = "".join(
        subprocess.check_output([*describe, module], text=True)
        for module in re.findall(r"^requires (\S+)", modules, re.MULTILINE)
    )
    system = dict.fromkeys(re.findall(r"^exports (\S+)", java, re.MULTILINE), "0")
    return {release: system | exports_of((folder / release).iterdir()) for release in JACKSON}


@pytest.mark.parametrize("release", JACKSON)
def test_every_import_is_exported(release, ours, stock):
    exports = stock[release] | exports_of(ours.values())

    assert exports["org.onosproject.net"] == release
    assert {name: unmet(jar, exports) for name, jar in ours.items()} == {name: [] for name in ours}


def test_an_older_onos_and_a_missing_package_would_be_noticed(ours, stock):
    exports = stock["2.5.0"] | exports_of(ours.values()) | {"org.onosproject.net": "2.4.0"}
    del exports["org.slf4j"]
    (ops,) = (jar for name, jar in ours.items() if name.startswith("bulkhead-ops"))

    assert unmet(ops, exports) == ["org.onosproject.net [2.5,3)", "org.slf4j [1.7,2)"]
