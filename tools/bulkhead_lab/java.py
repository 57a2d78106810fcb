"""The Java that the lab's controllers and storage nodes run on: 11, as stock ONOS does."""

import fcntl
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from bulkhead_lab import CHECKOUT, LabError
from bulkhead_lab.waiting import progress, say

PREFIX = CHECKOUT / ".java11"
JAVA_11 = PREFIX / "lib/jvm"


@cache
def home() -> Path:
    """Debian 12 has no Java 11, so it comes from conda-forge."""
    if chosen := os.environ.get("BULKHEAD_JAVA_HOME"):
        if not Path(chosen, "bin/java").is_file():
            raise LabError(f"BULKHEAD_JAVA_HOME is {chosen}, which has no bin/java")
        return Path(chosen)
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (JAVA_11 / "bin/java").is_file():
            if not shutil.which("micromamba"):
                say("Using this machine's Java. Install micromamba to get Java 11, as ONOS has.")
                return Path(shutil.which("javac") or "").resolve().parents[1]
            _install()
    return JAVA_11


def program(name: str) -> str:
    return str(home() / "bin" / name)


def _install() -> None:
    source = ("--override-channels", "--channel", "conda-forge", "openjdk=11")
    with progress(f"Installing OpenJDK 11 into {PREFIX.name}"):
        result = subprocess.run(
            ["micromamba", "create", "--quiet", "--yes", "--prefix", PREFIX, *source],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
    if result.returncode != 0:
        shutil.rmtree(PREFIX, ignore_errors=True)
        raise LabError(f"`micromamba create` failed:\n{result.stdout.strip()}")
