"""Send and measure the traffic of qosprobe's experiments.

It needs iperf3, and an IPv4 address on the interface that is cabled to the switch.
"""

import argparse
import shutil
import time

from bulkhead_agent import AgentError
from bulkhead_agent.controller import Controller, ControllerError, keep_calling
from bulkhead_agent.probe.clock import Clock
from bulkhead_agent.probe.interface import Interface
from bulkhead_agent.probe.runner import TaskRunner

APP = "qosprobe"

IDLE_PAUSE_SECONDS, BUSY_PAUSE_SECONDS = 1.0, 0.2
CALL_SECONDS = 5
# Traffic stops when the controller has not answered for this long.
CONTROLLER_TIMEOUT_SECONDS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--interface", metavar="NAME", required=True, help="cabled to the switch")
    parser.add_argument(
        "--switch-port",
        metavar="SWITCH/PORT",
        help="where the cable ends, if ONOS's host discovery does not know",
    )
    parser.add_argument(
        "--max-kbps",
        metavar="N",
        type=int,
        default=4_000_000,
        help="refuse to send more than this, whatever the controller asks",
    )


def run(controller: Controller, options: argparse.Namespace) -> None:
    for program in ("iperf3", "setpriv"):
        if not shutil.which(program):
            raise AgentError(f"{program} is not installed")
    agent = _Agent(controller, options)
    try:
        keep_calling(agent.poll, longest_pause=2)
    finally:
        agent.stop_task()


class _Agent:
    def __init__(self, controller: Controller, options: argparse.Namespace) -> None:
        self._controller, self._options = controller, options
        self._clock = Clock()
        self._runner: TaskRunner | None = None
        self._last_answer = time.monotonic()

    def poll(self) -> None:
        """Reports on the current task, and starts or stops one as the answer says."""
        interface = Interface.read(self._options.interface)
        report: dict[str, object] = {
            "address": str(interface.address.ip),
            "mac": interface.mac,
            "port": self._options.switch_port,
            "task": self._runner and self._runner.report(),
        }
        asked = time.monotonic()
        try:
            answer = self._controller.post("poll", report, CALL_SECONDS)
        except ControllerError:
            if time.monotonic() - self._last_answer > CONTROLLER_TIMEOUT_SECONDS:
                self.stop_task()
            raise
        self._last_answer = time.monotonic()
        self._clock.add_sample(asked, answer["now"], self._last_answer)

        task = answer["task"]
        if self._runner and (not task or task["id"] != self._runner.id):
            self.stop_task()
        if task and not self._runner:
            self._runner = TaskRunner(
                task, interface, self._clock.best_offset(), self._options.max_kbps
            )
        time.sleep(BUSY_PAUSE_SECONDS if answer["busy"] else IDLE_PAUSE_SECONDS)

    def stop_task(self) -> None:
        if self._runner:
            self._runner.stop()
            self._runner = None
