"""The project's commands, run as a user runs them."""

import os
import subprocess

from bulkhead_lab import CHECKOUT

LAB = str(CHECKOUT / "tools/lab")
INSTALL = str(CHECKOUT / "tools/install")


def environment(lab_name: str, **more: str) -> dict[str, str]:
    return os.environ | {"BULKHEAD_LAB": lab_name, "BULKHEAD_PORTS": "free"} | more


def tools_lab(
    lab_name: str, *arguments: str, stdin: str = "", **env: str
) -> subprocess.CompletedProcess[str]:
    return _run([LAB, *arguments], stdin, environment(lab_name, **env))


def tools_install(*arguments: object, **env: str) -> subprocess.CompletedProcess[str]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("ONOS_WEB_")}
    return _run([INSTALL, *map(str, arguments)], "", inherited | env)


def _run(command: list[str], stdin: str, env: dict[str, str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, input=stdin, env=env, capture_output=True, text=True, timeout=240, check=False
    )
