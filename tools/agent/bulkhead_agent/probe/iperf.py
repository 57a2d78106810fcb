"""One end of one flow: an iperf3 process, and the series that are measured of it."""

import json
import socket
import subprocess
import tempfile
from collections import defaultdict
from itertools import accumulate
from typing import Any

from bulkhead_agent import AgentError
from bulkhead_agent.probe import sockets
from bulkhead_agent.probe.task import Flow, Task

DATAGRAM_BYTES = 1400
CONNECT_MILLIS = 5000


class Iperf:
    """A series is a list of [time, value], and all but `srttMillis` are running totals."""

    def __init__(self, task: Task, flow: Flow) -> None:
        self._flow, self._is_sink = flow, task.start is None
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (closed in close)
        self._series: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self._payload_bytes = DATAGRAM_BYTES
        self.began: float | None = None
        options = _server(task) if self._is_sink else _client(task, flow)
        self._process = subprocess.Popen(
            [
                *("setpriv", "--pdeathsig=KILL", "--", "iperf3", "--json", f"--bind={task.own}"),
                *(f"--port={flow.port}", f"--interval={task.step_millis / 1000}", *options),
            ],
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )

    def is_listening(self) -> bool:
        listeners = sockets.dump(socket.IPPROTO_TCP, sockets.LISTENING)
        return any(one.local_port == self._flow.port for one in listeners)

    def has_ended(self) -> bool:
        """Raises AgentError if it has failed."""
        if self._process.poll() is not None:
            self._report()
        return self._process.returncode is not None

    def sample(self, now: float) -> None:
        protocol = socket.IPPROTO_UDP if self._flow.udp else socket.IPPROTO_TCP
        own = [
            one
            for one in sockets.dump(protocol, sockets.ESTABLISHED)
            if self._flow.port == (one.local_port if self._is_sink else one.remote_port)
        ]
        if len(own) < (1 if self._flow.udp else 2):  # TCP's first is iperf3's control connection
            return
        self.began = self.began or now
        if self._flow.udp:
            return
        if self._is_sink:
            values: dict[str, float] = {"packets": sum(one.segments_in for one in own)}
        else:
            data = min(own, key=lambda one: one.segments_in)
            self._payload_bytes = data.mss
            values = {
                "retransmissions": data.retransmissions,
                "duplicates": data.duplicates,
                "srttMillis": data.srtt_micros / 1000,
            }
        for name, value in values.items():
            self._series[name].append((round(now, 1), value))

    def result(self) -> dict[str, object]:
        if self.began is None:
            raise AgentError(f"iperf3 on port {self._flow.port} never connected")
        intervals = [interval["sum"] for interval in self._report()["intervals"]]
        times = [round(self.began + 1000 * end, 1) for end in (0, *(i["end"] for i in intervals))]
        totals = accumulate((interval["bytes"] for interval in intervals), initial=0)
        self._series["bytes"] = list(zip(times, totals, strict=True))
        return {"payloadBytes": self._payload_bytes, **self._series}

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._output.close()

    def _report(self) -> dict[str, Any]:
        self._output.seek(0)
        text = self._output.read().decode(errors="replace")
        try:
            report: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
        except ValueError:
            report = {"error": text.strip()[:200] or f"exit status {self._process.returncode}"}
        if "error" in report:
            raise AgentError(f"iperf3 on port {self._flow.port}: {report['error']}")
        return report


def _server(task: Task) -> list[str]:
    # A starved flow is a result, so the server must not give up on it.
    return ["--server", "--one-off", f"--rcv-timeout={1000 * (task.seconds + 60)}"]


def _client(task: Task, flow: Flow) -> list[str]:
    options = [f"--client={task.peer}", f"--time={flow.seconds}"]
    options.append(f"--connect-timeout={CONNECT_MILLIS}")
    if flow.udp:
        return [*options, "--udp", f"--bitrate={1000 * flow.kbps}", f"--length={DATAGRAM_BYTES}"]
    return [*options, "--congestion=cubic", f"--fq-rate={1000 * flow.kbps}"]
