"""Counts the flows on a host's or a software switch's interfaces, for telemetry.

It runs one `bulkhead-sensor` for each monitoring task. That needs CAP_NET_ADMIN, CAP_BPF and
CAP_PERFMON for eBPF, or else CAP_NET_RAW for a packet ring.
"""

import argparse
import shutil
from contextlib import closing

from bulkhead_agent import AgentError
from bulkhead_agent.controller import Controller, keep_calling
from bulkhead_agent.sensor.reporter import SensorReporter

APP = "telemetry"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--interface",
        metavar="PATTERN",
        action="append",
        required=True,
        help="such as eth0 or 'tap*', also for those that come later; repeatable",
    )
    parser.add_argument(
        "--capture",
        choices=("auto", "tcx", "clsact", "ring"),
        default="auto",
        help="how to see packets (default: the first of the others that the kernel allows)",
    )
    parser.add_argument(
        "--program", metavar="FILE", default="bulkhead-sensor", help="default: %(default)s on PATH"
    )


def run(controller: Controller, options: argparse.Namespace) -> None:
    program = shutil.which(options.program)
    if not program:
        raise AgentError(f"--program: {options.program} is not installed; `make install` builds it")
    command = [program, "--capture", options.capture]
    with closing(SensorReporter(controller, command, options.interface)) as reporter:
        keep_calling(reporter.step)
