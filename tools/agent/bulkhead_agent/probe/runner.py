"""Carries out one task, on threads of its own."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from typing import Any

from bulkhead_agent import AgentError
from bulkhead_agent.probe import echo
from bulkhead_agent.probe.clock import ClockOffset
from bulkhead_agent.probe.interface import Interface
from bulkhead_agent.probe.iperf import CONNECT_MILLIS, Iperf
from bulkhead_agent.probe.task import MAX_FLOWS, Flow, Task

# A flow's series are dated from the moment at which its socket is first seen.
WATCH_SECONDS = 0.02
SAMPLES_PER_STEP = 2.5
LATEST_START_MILLIS = 1000
GRACE_SECONDS = 60

log = logging.getLogger(__name__)


class TaskRunner:
    def __init__(
        self, json: dict[str, Any], interface: Interface, clock: ClockOffset, max_kbps: int
    ) -> None:
        self.id = json["id"]
        self._clock = clock
        self._stop = threading.Event()
        self._state: dict[str, object] = {"ready": False}
        self._thread = threading.Thread(target=self._run, args=(json, interface, max_kbps))
        self._thread.start()

    def report(self) -> dict[str, object]:
        return {"id": self.id, **self._state}

    def stop(self) -> None:
        """Returns when its traffic has stopped and its ports are free."""
        self._stop.set()
        self._thread.join()

    def _run(self, json: dict[str, Any], interface: Interface, max_kbps: int) -> None:
        with ExitStack() as stack:
            try:
                task = Task.parse(json, interface.address, max_kbps)
                log.info("Task %s, with %s", self.id, task.peer)
                deadline = threading.Timer(task.seconds + GRACE_SECONDS, self._stop.set)
                deadline.start()
                stack.callback(deadline.cancel)
                pool = stack.enter_context(ThreadPoolExecutor(MAX_FLOWS + 1))
                if task.start is None:
                    result = self._receive(task, pool, stack)
                else:
                    result = self._send(task, task.start, pool)
                self._state = {"ready": True, "result": result}
                self._stop.wait()  # a sink goes on answering echoes
            except (AgentError, OSError) as error:
                if not self._stop.is_set():
                    log.warning("Task %s failed: %s", self.id, error)
                self._state = {"ready": False, "error": str(error)[:500]}
            finally:
                self._stop.set()

    def _receive(self, task: Task, pool: ThreadPoolExecutor, stack: ExitStack) -> dict[str, object]:
        listener = stack.enter_context(echo.bind(task.own, task.echo_port))
        stack.callback(pool.submit(echo.reflect, listener, task.peer, self._stop).exception)
        servers = [stack.enter_context(closing(Iperf(task, flow))) for flow in task.flows]
        while not all(server.has_ended() or server.is_listening() for server in servers):
            self._pause(WATCH_SECONDS)
        self._state = {"ready": True}
        flows = [pool.submit(self._measure, task, server, float("inf")) for server in servers]
        stack.callback(pool.shutdown)  # before the servers are closed
        for finished in as_completed(flows):
            finished.result()
        return {"flows": [flow.result() for flow in flows]}

    def _send(self, task: Task, start: float, pool: ThreadPoolExecutor) -> dict[str, object]:
        if self._clock.now() > start + LATEST_START_MILLIS:
            raise AgentError("the task came too late to start on time")
        self._state = {"ready": True}
        flows = [pool.submit(self._send_flow, task, flow, start) for flow in task.flows]
        streams = pool.submit(echo.send_streams, task, start, self._clock, self._stop)
        everything: list[Future[Any]] = [*flows, streams]
        for finished in as_completed(everything):
            finished.result()
        return {
            "flows": [flow.result() for flow in flows],
            "streams": streams.result(),
            "clockErrorMillis": round(self._clock.error, 2),
        }

    def _send_flow(self, task: Task, flow: Flow, start: float) -> dict[str, object]:
        due = start + flow.after_millis
        self._pause((due - self._clock.now()) / 1000)
        with closing(Iperf(task, flow)) as client:
            return self._measure(task, client, due + 2 * CONNECT_MILLIS)

    def _measure(self, task: Task, iperf: Iperf, begun_by: float) -> dict[str, object]:
        while not iperf.has_ended() and (iperf.began or self._clock.now() < begun_by):
            iperf.sample(self._clock.now())
            self._pause(
                task.step_millis / 1000 / SAMPLES_PER_STEP if iperf.began else WATCH_SECONDS
            )
        return iperf.result()

    def _pause(self, seconds: float) -> None:
        if self._stop.wait(max(0, seconds)):
            raise AgentError("the task was stopped")
