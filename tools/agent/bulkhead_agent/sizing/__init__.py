"""Sets the CPU quotas of this host's network functions, and measures them for sizing.

It writes only to the cgroups that its options name. Profiling needs the program `hey`.
"""

import argparse
import re
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

from bulkhead_agent import AgentError
from bulkhead_agent.controller import Controller, keep_calling
from bulkhead_agent.sizing import cache, numa
from bulkhead_agent.sizing.access_log import AccessLog
from bulkhead_agent.sizing.cgroup import Cgroup
from bulkhead_agent.sizing.reporter import Instance, SizingReporter

APP = "sizing"
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
LISTS = {
    "--instance": (
        "NAME=CGROUP",
        "a function's cgroup, such as filter=system.slice/haproxy.service",
    ),
    "--test-url": (
        "NAME=URL",
        "makes that instance a spare, which profiling may load; {size} is replaced",
    ),
    "--access-log": ("CHAIN=SOCKET", "where the proxy in front of a chain sends its log"),
    "--near": ("NAME=INTERFACE", "keeps that instance on the NUMA node of a network card"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for option, (form, meaning) in LISTS.items():
        parser.add_argument(
            option, metavar=form, type=named, action="append", default=[], help=meaning
        )
    parser.add_argument(
        "--share-cache", action="store_true", help="divide the last-level cache among the instances"
    )
    parser.add_argument(
        "--sys", metavar="FOLDER", type=Path, default="/sys", help="default: %(default)s"
    )


def named(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not NAME.fullmatch(name) or not value:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name, value


def run(controller: Controller, options: argparse.Namespace) -> None:
    cgroups = {name: Cgroup(options.sys / "fs/cgroup", path) for name, path in options.instance}
    urls = dict(options.test_url)
    for name, _ in (*options.test_url, *options.near):
        if name not in cgroups:
            raise AgentError(f"no --instance is called {name}")
    if urls and not shutil.which("hey"):
        raise AgentError("--test-url: the program hey is not installed")
    pins = {name: numa.Pinning(cgroups[name], card, options.sys) for name, card in options.near}
    with ExitStack() as running:
        logs = {
            name: running.enter_context(closing(AccessLog(Path(path))))
            for name, path in options.access_log
        }
        serving = {name: cgroup for name, cgroup in cgroups.items() if name not in urls}
        sharing = (
            running.enter_context(closing(cache.CacheSharing(options.sys / "fs/resctrl", serving)))
            if options.share_cache
            else None
        )
        instances = {name: Instance(cgroup, urls.get(name)) for name, cgroup in cgroups.items()}

        def place() -> str:
            notes = [f"{name}: {pin.keep()}" for name, pin in pins.items()]
            return "; ".join([*notes, sharing.state] if sharing else notes)

        reporter = SizingReporter(controller, instances, logs, place)
        keep_calling(running.enter_context(closing(reporter)).step)
