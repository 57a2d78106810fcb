"""Builds one archive with all that a deployment needs, and that works outside the checkout."""

import argparse
import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
import zipapp
from pathlib import Path

from bulkhead_lab import CHECKOUT, LabError, build, install
from bulkhead_lab.waiting import progress, say

ANALYSER = CHECKOUT / "tools/analyser/target/bulkhead-analyser-all.jar"
INSTALLER_MODULES = ("__init__.py", "install.py", "rest.py", "waiting.py")
INSTALLER = """\
import sys
from pathlib import Path

from bulkhead_lab.install import main

sys.exit(main(Path(sys.argv[0]).resolve().parent / "apps"))
"""
ANALYSER_SCRIPT = """\
#!/bin/sh
# The offline analyser. Needs Java 11 or later.
exec java -XX:+UseSerialGC -XX:MaxRAMPercentage=60 ${JAVA_OPTS-} \\
    -jar "$(dirname "$(readlink -f "$0")")/lib/bulkhead-analyser.jar" "$@"
"""
BUILD_WHEEL = "import sys; from setuptools import build_meta; build_meta.build_wheel(sys.argv[1])"


def make(folder: Path) -> Path:
    """Returns the archive, beside which its checksum lies."""
    build.apps()
    apps = install.built_apps()
    name = f"bulkhead-{apps[0].version}"
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        root = scratch / name
        for part in ("apps", "agent", "lib"):
            (root / part).mkdir(parents=True)
        for app in apps:
            shutil.copy(app.archive, root / "apps")
        shutil.copy(build.tool(ANALYSER), root / "lib/bulkhead-analyser.jar")
        shutil.copy(build.tool(build.STORAGE_FIX), root / "lib/bulkhead-storage-fix.jar")
        (root / "bulkhead").write_text(ANALYSER_SCRIPT)
        (root / "bulkhead").chmod(0o755)
        _pack_installer(scratch / "installer", root / "install")
        _build_wheel(scratch / "agent", root / "agent")
        for document in ("README.md", "CHANGELOG.md", "LICENSE"):
            shutil.copy(CHECKOUT / document, root)
        shutil.copytree(
            build.SENSOR.parents[1], root / "sensor", ignore=shutil.ignore_patterns("target")
        )
        for part in ("docs", "monitoring"):
            shutil.copytree(CHECKOUT / part, root / part)
        files = sorted(path for path in root.rglob("*") if path.is_file())
        (root / "SHA256SUMS").write_text("".join(_checksum(file, root) for file in files))

        folder.mkdir(parents=True, exist_ok=True)
        archive = folder.resolve() / f"{name}.tar.gz"
        with tarfile.open(archive, "w:gz") as tar:
            tar.add(root, name, filter=_owned_by_root)
    Path(f"{archive}.sha256").write_text(_checksum(archive, archive.parent))
    return archive


def _pack_installer(scratch: Path, target: Path) -> None:
    package = scratch / "bulkhead_lab"
    package.mkdir(parents=True)
    for module in INSTALLER_MODULES:
        shutil.copy(Path(__file__).with_name(module), package)
    (scratch / "__main__.py").write_text(INSTALLER)
    zipapp.create_archive(scratch, target, interpreter="/usr/bin/env python3")
    target.chmod(0o755)


def _build_wheel(scratch: Path, target: Path) -> None:
    """From a copy, since setuptools leaves files behind and packs those of earlier builds."""
    leftovers = shutil.ignore_patterns("build", "*.egg-info", "__pycache__")
    shutil.copytree(CHECKOUT / "tools/agent", scratch, ignore=leftovers)
    with progress("Building the agent's wheel"):
        result = subprocess.run(
            ["/usr/bin/python3", "-c", BUILD_WHEEL, str(target)],
            cwd=scratch,
            capture_output=True,
            text=True,
            check=False,
        )
    if result.returncode != 0:
        raise LabError(
            f"the wheel, which needs python3-setuptools and python3-wheel, failed:\n{result.stderr}"
        )


def _checksum(file: Path, folder: Path) -> str:
    """A line for `sha256sum --check`."""
    return f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.relative_to(folder)}\n"


def _owned_by_root(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    return entry


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/release", description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=CHECKOUT / "target", help="default: target/"
    )
    parser.add_argument("--json", action="store_true", help="report as JSON")
    arguments = parser.parse_args()
    try:
        archive = make(arguments.folder)
    except (LabError, OSError) as error:
        say(f"release: {error}")
        return 1
    print(json.dumps({"archive": str(archive)}) if arguments.json else archive)
    return 0
