"""The command line: the options that all subcommands share, and the list of subcommands."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from bulkhead_agent import AgentError, backend, firewall, probe, sensor, sizing
from bulkhead_agent.controller import Controller

USAGE_ERROR = 2


class Subcommand(Protocol):
    """A module, whose docstring is its help."""

    APP: str  # whose agent it is, as in /onos/APP/agent/

    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...

    def run(self, controller: Controller, options: argparse.Namespace) -> None:
        """Works until SIGTERM or SIGINT raises SystemExit in it."""


SUBCOMMANDS: Mapping[str, Subcommand] = {
    "backend": backend,
    "firewall": firewall,
    "probe": probe,
    "sensor": sensor,
    "sizing": sizing,
}


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    subcommand = SUBCOMMANDS[options.subcommand]
    level = logging.DEBUG if options.verbose else logging.INFO
    logging.basicConfig(level=level, format="%(levelname)s %(message)s")
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))
    try:
        controller = Controller(
            options.controller, subcommand.APP, options.token_file, options.ca_file
        )
    except AgentError as error:
        return _fail(error, USAGE_ERROR)
    try:
        subcommand.run(controller, options)
    except AgentError as error:
        return _fail(error, 1)
    return 0


def _fail(error: AgentError, status: int) -> int:
    print(f"bulkhead-agent: {error}", file=sys.stderr)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bulkhead-agent", description="The part of Bulkhead that runs on hosts."
    )
    choices = parser.add_subparsers(dest="subcommand", metavar="SUBCOMMAND", required=True)
    url = os.environ.get("BULKHEAD_CONTROLLER")
    for name, subcommand in SUBCOMMANDS.items():
        summary = (subcommand.__doc__ or "").partition("\n")[0]
        own = choices.add_parser(name, help=summary, description=subcommand.__doc__)
        own.add_argument(
            "--controller",
            metavar="URL",
            default=url,
            required=not url,
            help="ONOS's web port, such as https://onos.example:8443 (or set BULKHEAD_CONTROLLER)",
        )
        own.add_argument(
            "--token-file",
            metavar="FILE",
            type=Path,
            required=True,
            help=f"holds what `{subcommand.APP}:agent-add` printed",
        )
        own.add_argument(
            "--ca-file", metavar="FILE", type=Path, help="trust this instead of the system's CAs"
        )
        own.add_argument("--verbose", action="store_true", help="log more")
        subcommand.add_arguments(own)
    return parser
