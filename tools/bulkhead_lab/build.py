"""Runs Maven and make when, and only when, their outputs are older than their sources."""

import fcntl
import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from bulkhead_lab import CHECKOUT, LabError
from bulkhead_lab.waiting import progress

APPS = CHECKOUT / "apps"
PLATFORM = CHECKOUT / "platform"
CONTROLLER = CHECKOUT / "tools/controller"
CONTROLLER_ARCHIVE = CONTROLLER / "distribution/target/bulkhead-controller.tar.gz"
STORAGE_FIX = CHECKOUT / "tools/storage-fix/target/bulkhead-storage-fix-all.jar"
SENSOR = CHECKOUT / "tools/sensor/target/bulkhead-sensor"
POM = CHECKOUT / "pom.xml"


def stock_onos() -> Path | None:
    """The distribution to run instead of the lab's own, if the user named one."""
    home = os.environ.get("ONOS_HOME")
    return Path(home) if home else None


def refresh() -> None:
    with POM.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # labs of one checkout share its outputs
        if not stock_onos() and is_stale([CONTROLLER_ARCHIVE], [POM, CONTROLLER]):
            _maven("the controller and the apps", "-Plab")
    apps()


def apps() -> None:
    """Brings the apps up to date, without the lab's controller."""
    with POM.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if _apps_are_stale():
            _maven("the apps")


def tool(output: Path) -> Path:
    """Brings a file in the target folder of a module under tools/ up to date."""
    module = output.parents[1]
    with POM.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_stale([output], [POM, PLATFORM, APPS, module]):
            _maven(module.name, "-Plab", "--also-make", "-pl", str(module.relative_to(CHECKOUT)))
            os.utime(output)  # Maven leaves a jar alone whose own sources are unchanged.
    return output


def sensor() -> Path:
    folder = SENSOR.parents[1]
    with (folder / "Makefile").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        _run("make", "--silent", "-C", str(folder))
    return SENSOR


def is_stale(outputs: Sequence[Path], sources: Sequence[Path]) -> bool:
    if not all(output.exists() for output in outputs):
        return True
    built = min(output.stat().st_mtime for output in outputs)
    return any(path.stat().st_mtime > built for source in sources for path in _walk(source))


def _apps_are_stale() -> bool:
    archives = [
        next(oar.parents[2].glob("target/*.oar"), None) for oar in APPS.glob("*/src/main/oar")
    ]
    built = [archive for archive in archives if archive]
    return built != archives or is_stale(built, [POM, CHECKOUT / "build", PLATFORM, APPS])


def _walk(path: Path) -> Iterator[Path]:
    """Includes the directories under src, whose times tell of deleted files."""
    if path.name == "target" or path.match("src/test"):
        return
    if path.is_file() or "src" in path.parts:
        yield path
    if path.is_dir():
        for child in path.iterdir():
            yield from _walk(child)


def _maven(what: str, *options: str) -> None:
    with progress(f"Building {what}"):
        _run("mvn", "--batch-mode", "--quiet", "-Dmaven.test.skip", *options, "package")


def _run(*command: str) -> None:
    result = subprocess.run(
        command,
        cwd=CHECKOUT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if result.returncode != 0:
        raise LabError(f"the build failed:\n{result.stdout.strip()}")
