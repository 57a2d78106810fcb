"""Slow trunks, and isolation's routing, for the demo, the tests and the benchmarks."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from bulkhead_lab import campus, isolation, send_buffer
from bulkhead_lab.bottlenecks import QUEUE_PACKETS, SWITCH_PID
from bulkhead_lab.lab import Lab
from bulkhead_lab.transfers import PORT, SERVER
from bulkhead_lab.waiting import wait_until

API = f"{isolation.API}/routing"
KBPS = 10_000
SNAPSHOT_SECONDS = 2


@dataclass(frozen=True)
class Cable:
    """A link between two switches: its port at the first, and its two interfaces."""

    port: str
    interfaces: tuple[str, str]


def trunk(a: str, b: str) -> Cable:
    port = f"{campus.device_id(a)}/{campus.port_towards(b)}"
    return Cable(port, (campus.trunk_interface(a, b), campus.trunk_interface(b, a)))


DIAMOND = tuple(trunk(a, b) for a, b in campus.TRUNKS)


def rows(lab: Lab, name: str, **query: object) -> list[Any]:
    return list(lab.rest.get(f"{API}/{name}?{urlencode(query)}").expect(HTTPStatus.OK).json[name])


def change(lab: Lab, cable: Cable, **fields: object) -> None:
    lab.rest.put(f"{API}/links/{cable.port}", fields).expect(HTTPStatus.OK)


def server_loads(lab: Lab) -> list[int]:
    """The kbit/s that the servers' switch sends on each side of the diamond."""
    loads = {link["port"]: link["kbps"] or 0 for link in rows(lab, "links")}
    return [loads[trunk("s4", side).port] for side in ("s2", "s3")]


def path_of(lab: Lab, client: str, source_port: int) -> list[str]:
    ends = {"source": campus.HOSTS[client].ip, "destination": SERVER.ip}
    query = urlencode(ends | {"port": PORT, "sourcePort": source_port})
    trace = lab.rest.get(f"{isolation.API}/trace?{query}").expect(HTTPStatus.OK).json
    return [hop["switch"] for hop in trace["path"]]


def ports_on_one_path(lab: Lab, client: str, first: int) -> list[int]:
    """Two client ports whose connections would share their path."""
    usual = path_of(lab, client, first)
    return [
        first,
        next(n for n in range(first + 1, first + 64) if path_of(lab, client, n) == usual),
    ]


def forget_splits(lab: Lab) -> None:
    if (lab.rest.poll(f"{API}/splits") or {}).get("splits"):
        with isolation.configured(lab, routing="static"):
            wait_until(lambda: not rows(lab, "splits"), "the splits to end")


@contextmanager
def slowed(lab: Lab, cables: Sequence[Cable] = DIAMOND, kbps: int = KBPS) -> Iterator[None]:
    """Has these links carry so much in each direction, and isolation know it."""
    switches = lab.node(campus.SWITCHES[0])
    switches.check("/usr/bin/python3", send_buffer.__file__, str(SWITCH_PID))
    with ExitStack() as undo:
        undo.enter_context(isolation.configured(lab, snapshotSeconds=SNAPSHOT_SECONDS))
        undo.callback(forget_splits, lab)
        for cable in cables:
            undo.callback(change, lab, cable, speedKbps=0)
            change(lab, cable, speedKbps=kbps)
            for interface in cable.interfaces:
                undo.callback(switches.check, "tc", "qdisc", "del", "dev", interface, "root")
                # After a drop at the tail, the datapath would discard the rest of its batch.
                add = f"qdisc add dev {interface}"
                lines = (
                    f"{add} root handle 1: tbf rate {kbps}kbit burst 32k limit 1\n"
                    f"{add} parent 1:1 pfifo_head_drop limit {QUEUE_PACKETS}\n"
                )
                switches.check("tc", "-batch", "-", stdin=lines)
        yield
