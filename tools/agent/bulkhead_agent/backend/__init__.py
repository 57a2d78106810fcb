"""Reports a backend's health and load to fwoffload's balancer.

Its token is from `fwoffload:application-add`.
"""

import argparse
import logging
import statistics
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from bulkhead_agent import AgentError
from bulkhead_agent.backend.check import HealthCheck
from bulkhead_agent.backend.ntuple import NtupleFilters
from bulkhead_agent.backend.steering import QueueSteering
from bulkhead_agent.controller import Controller, keep_calling
from bulkhead_agent.firewall.netlink import Conntrack
from bulkhead_agent.polling import PollingMeter

APP = "fwoffload"
HEARTBEAT_SECONDS = 0.25

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check", metavar="URL", required=True, help="tcp://HOST:PORT, or an http or https URL"
    )
    parser.add_argument(
        "--poll-counters",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="for util+; one for each receive queue, in their order",
    )
    parser.add_argument(
        "--steer-queues", metavar="INTERFACE", help="move new connections off an overloaded queue"
    )


def run(controller: Controller, options: argparse.Namespace) -> None:
    check = HealthCheck(options.check, options.ca_file)
    meters = _meters(options.poll_counters)

    def report() -> None:
        body: dict[str, object] = {"healthy": check.is_healthy()}
        loads = [meter.percent(time.monotonic()) for meter in meters]
        if known := [load for load in loads if load is not None]:
            body["utilisationPercent"] = round(statistics.mean(known))
        controller.post("application/health", body, timeout=2)
        time.sleep(HEARTBEAT_SECONDS)

    with ExitStack() as undo:
        if options.steer_queues:
            _start_steering(options.steer_queues, options.poll_counters, undo)
        keep_calling(report, 2 * HEARTBEAT_SECONDS)


def _meters(counters: list[Path]) -> list[PollingMeter]:
    return [PollingMeter(path, HEARTBEAT_SECONDS) for path in counters]


def _start_steering(interface: str, counters: list[Path], undo: ExitStack) -> None:
    if not counters[1:]:
        raise AgentError("--steer-queues needs --poll-counters for two queues or more")
    try:
        steering = QueueSteering(NtupleFilters(interface), _meters(counters))
    except OSError as error:
        log.warning("The queues of %s stay with the card's hash: %s", interface, error)
        return
    stop = threading.Event()
    thread = threading.Thread(target=steering.follow, args=(Conntrack(), stop))
    thread.start()
    undo.callback(thread.join)
    undo.callback(stop.set)
