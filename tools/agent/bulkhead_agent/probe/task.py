"""What the controller asks of an agent. It is checked here, since it becomes traffic."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface
from typing import Any

from bulkhead_agent import AgentError

PORTS = (5300, 5399)
MAX_SECONDS = 1000
MAX_FLOWS, MAX_STREAMS, MAX_ECHOES = 4, 16, 2000


@dataclass(frozen=True)
class Flow:
    """One iperf3 test. A TCP flow sends at most `kbps`, and a UDP flow just that."""

    port: int
    udp: bool
    kbps: int
    after_millis: int
    seconds: int


@dataclass(frozen=True)
class Stream:
    """Small datagrams that the sink sends back."""

    source_port: int
    after_millis: int
    count: int
    every_millis: int
    until_answered: bool


@dataclass(frozen=True)
class Task:
    own: str
    peer: str
    start: float | None  # on the controller's clock; a sink has none, and waits
    seconds: int
    step_millis: int
    flows: list[Flow]
    echo_port: int
    streams: list[Stream]

    @staticmethod
    def parse(json: dict[str, Any], own: IPv4Interface, max_kbps: int) -> "Task":
        try:
            task = Task(
                str(own.ip),
                _neighbour(json["peer"], own),
                None if json["start"] is None else float(json["start"]),
                _whole(json, "seconds", 1, MAX_SECONDS),
                _whole(json, "stepMillis", 100, 60_000),
                [_flow(flow) for flow in json["flows"]],
                _whole(json, "echoPort", *PORTS),
                [_stream(stream) for stream in json["streams"]],
            )
        except (KeyError, TypeError, ValueError) as error:
            raise AgentError(f"the task is not understood: {error!r}") from None
        if len(task.flows) > MAX_FLOWS or len(task.streams) > MAX_STREAMS:
            raise AgentError("the task has too many flows")
        if (kbps := sum(flow.kbps for flow in task.flows)) > max_kbps:
            raise AgentError(f"the task needs {kbps} kbit/s, and --max-kbps is {max_kbps}")
        return task


def _neighbour(text: str, own: IPv4Interface) -> str:
    peer, network = IPv4Address(text), own.network
    is_broadcast = network.num_addresses > 2 and peer == network.broadcast_address
    if peer not in network or peer == own.ip or is_broadcast:
        raise AgentError(f"{peer} is not another host of {network}")
    return str(peer)


def _flow(json: dict[str, Any]) -> Flow:
    return Flow(
        _whole(json, "port", *PORTS),
        bool(json["udp"]),
        _whole(json, "kbps", 1, 1 << 31),
        _whole(json, "afterMillis", 0, 1000 * MAX_SECONDS),
        _whole(json, "seconds", 1, MAX_SECONDS),
    )


def _stream(json: dict[str, Any]) -> Stream:
    return Stream(
        _whole(json, "sourcePort", 1024, 65535),
        _whole(json, "afterMillis", 0, 1000 * MAX_SECONDS),
        _whole(json, "count", 1, MAX_ECHOES),
        _whole(json, "everyMillis", 1, 1000),
        bool(json["untilAnswered"]),
    )


def _whole(json: dict[str, Any], name: str, least: int, most: int) -> int:
    value = json[name]
    if not isinstance(value, int) or not least <= value <= most:
        raise AgentError(f"the task's {name} is not from {least} to {most}")
    return value
