"""How right the sensor's counts are, and what it costs the traffic."""

import json
import statistics
import struct
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from pathlib import Path

from bulkhead_bench.results import Result, Setting, ratio
from bulkhead_lab import campus, machine, telemetry
from bulkhead_lab.lab import Lab
from bulkhead_lab.sensor_rig import count_with_tcpdump, distinct_flows, sense
from bulkhead_lab.waiting import progress

WAYS = {"on the path": (), "off the path": ("--off-path",), "packet ring": ("--capture=ring",)}
SIZES = (1_000, 65_536)
ROUNDS, SECONDS = 5, 2
TASKS: dict[str, dict[str, object]] = {
    "FCAP": {"payloads": True},
    "SMON": {"method": "smon"},
    "FCAP off the path": {"offPath": True},
    "SMON off the path": {"method": "smon", "offPath": True},
}
OFF, SFLOW, SOFTFLOWD = "nothing", "sFlow", "softflowd"


def accuracy(setting: Setting) -> Iterator[Result]:
    machine.prepare(["tcpdump"])
    node = setting.lab().node(campus.REMOTE)
    for capture in sorted(setting.traces.glob("captures/*.pcap")):
        frames = list(_frames(capture))
        truth = count_with_tcpdump(frames)
        wrong = {}
        for way, options in WAYS.items():
            ours = sense(node, frames, *options)
            keys = {key for key in {*ours.packets, *truth.packets} if key[2] or key[4]}
            wrong[way] = sum(
                (ours.packets[key], ours.octets[key]) != (truth.packets[key], truth.octets[key])
                for key in keys
            )
        name = f"FCAP, {capture.name}: unlike tcpdump, of {len(truth.packets)}"
        yield Result(name, "flows", wrong.pop("on the path"), {**wrong}, at_most=0)
    for size in SIZES:
        frames = distinct_flows(size)
        shares = {
            way: 100
            * len(sense(node, frames, "--method=smon", f"--size={size}", *options).packets)
            / size
            for way, options in WAYS.items()
        }
        yield Result(
            f"SMON of size {size}, full: decoded",
            "%",
            shares.pop("on the path"),
            {**shares},
            at_least=99,
        )


def overhead(setting: Setting) -> Iterator[Result]:
    """One TCP connection across three switches. The monitors take turns, so that drift hits all."""
    machine.prepare(["softflowd"])
    lab = setting.lab()
    grant = {"address": campus.HOSTS["alice"].ip, "service": "media", "seconds": 900}
    (usual,) = telemetry.rows(lab, "tasks")
    rates = defaultdict(list)
    with ExitStack() as undo, progress("Measuring throughput under each monitor"):
        granted = lab.rest.post("/onos/isolation/grants", grant).expect(HTTPStatus.CREATED).json
        undo.callback(lab.rest.delete, f"/onos/isolation/grants/{granted['id']}")
        undo.callback(lab.rest.put, f"{telemetry.API}/tasks/all", usual)
        lab.rest.delete(f"{telemetry.API}/tasks/all").expect(HTTPStatus.NO_CONTENT)
        for _ in range(ROUNDS):
            for monitor in (OFF, *TASKS, SFLOW, SOFTFLOWD):
                with _monitoring(lab, monitor):
                    rates[monitor].append(_megabits(lab))
    median = {monitor: statistics.median(each) for monitor, each in rates.items()}
    yield Result(
        "throughput with no monitor",
        "Mbit/s",
        median[OFF],
        {"least": min(rates[OFF]), "most": max(rates[OFF])},
    )
    others = {name: ratio(median[name], median[OFF]) for name in (SFLOW, SOFTFLOWD)}
    for name in TASKS:
        yield Result(f"with {name}", "x", ratio(median[name], median[OFF]), others, at_least=0.95)


@contextmanager
def _monitoring(lab: Lab, monitor: str) -> Iterator[None]:
    switches = lab.node(telemetry.SENSOR)
    with ExitStack() as undo:
        if monitor in TASKS:
            route = f"{telemetry.API}/tasks/bench"
            lab.rest.put(route, TASKS[monitor] | {"name": "bench"}).expect(HTTPStatus.OK)
            undo.callback(lab.rest.delete, route)
        elif monitor == SFLOW:
            target = f'target="{campus.CONTROLLER_ADDRESS}:9"'
            switches.check(
                "ovs-vsctl",
                "--id=@it",
                "create",
                "sFlow",
                "agent=mgmt0",
                target,
                "sampling=50",
                "--",
                "set",
                "Bridge",
                "s1",
                "sflow=@it",
            )
            undo.callback(switches.check, "ovs-vsctl", "clear", "Bridge", "s1", "sflow")
        elif monitor == SOFTFLOWD:
            for host in ("alice", "media"):
                command = [
                    "softflowd",
                    "-d",
                    "-cnone",
                    "-i",
                    campus.cable(host),
                    "-n",
                    "127.0.0.1:9",
                ]
                process = undo.enter_context(
                    switches.popen(command, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
                )
                undo.callback(process.kill)
        telemetry.await_tasks(lab)
        yield


def _megabits(lab: Lab) -> float:
    report = lab.node("alice").check(
        "iperf3", "-Jc", str(campus.HOSTS["media"].ip), "-t", str(SECONDS)
    )
    return float(json.loads(report)["end"]["sum_received"]["bits_per_second"]) / 1e6


def _frames(capture: Path) -> Iterator[bytes]:
    """tcpdump writes it anew in this machine's byte order."""
    data = subprocess.run(["tcpdump", "-r", capture, "-w-"], capture_output=True, check=True).stdout
    at = 24
    while at < len(data):
        (length,) = struct.unpack_from("8xI", data, at)
        at += 16 + length
        yield data[at - length : at]
