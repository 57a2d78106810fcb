"""Runs what is in tools/microbench."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from bulkhead_lab import CHECKOUT, LabError, build
from bulkhead_lab.waiting import progress

JAR = CHECKOUT / "tools/microbench/target/bulkhead-microbench-all.jar"


def jmh(benchmark: str, *options: str) -> list[dict[str, Any]]:
    """JMH's report on each method of a class, for each of its parameters."""
    jar = build.tool(JAR)
    with progress(f"Running JMH: {benchmark}"), tempfile.NamedTemporaryFile("r") as file:
        report = ("-foe", "true", "-rf", "json", "-rff", file.name)
        output("java", "-jar", jar, benchmark, *options, *report)
        return list(json.load(file))


def output(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise LabError(f"{command[0]} failed:\n{(result.stderr or result.stdout).strip()}")
    return result.stdout
