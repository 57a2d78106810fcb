"""Devices that all sign in by PEAP at once, beside the same sign-ins at FreeRADIUS alone."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from http import HTTPStatus
from pathlib import Path

from bulkhead_bench.results import Result, Setting
from bulkhead_lab import campus, dosguard, radius
from bulkhead_lab.isolation import API, bindings, configured, unbind
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import Node
from bulkhead_lab.waiting import comes_true, progress, wait_until

HOSTS = ("alice", "mallory", "bob", "printer")
LIMIT_SECONDS = 180
MAC_PREFIX = "02:77:00:00:"


def rush(setting: Setting) -> Iterator[Result]:
    lab, count = setting.lab(), 40 if setting.quick else 500
    names = [f"user{n}" for n in range(count)]
    with ExitStack() as undo:
        radius.prepare(lab)
        undo.callback(radius.server(lab).stop)
        radius.start(lab, dict.fromkeys(names, ('Filter-Id = "staff"',)))
        files = [radius.peap(lab, name) for name in names]
        with progress(f"{count} sign-ins at FreeRADIUS alone"):
            alone = _at_the_server(lab, files)
        # Over a hundred new devices on a port are a flood to dosguard.
        undo.enter_context(dosguard.configured(lab, observeOnly=True))
        undo.enter_context(configured(lab, devicesPerPort=count))
        with progress(f"{count} sign-ins at the switches"):
            ours = _at_the_switches(lab, files, undo)
    yield Result(
        f"until {count} devices have their service",
        "s",
        ours,
        {"FreeRADIUS alone": alone},
        at_most=30,
    )


def _at_the_server(lab: Lab, files: Sequence[Path]) -> float:
    client = f"eapol_test -a {campus.CONTROLLER_ADDRESS} -s {radius.SECRET} -t {LIMIT_SECONDS} -c"
    script = f"xargs -n1 -P64 {client} > /dev/null"
    began = time.monotonic()
    lab.node(campus.PORTAL.name).check(
        "sh", "-c", script, stdin="\n".join(map(str, files)), timeout=LIMIT_SECONDS
    )
    return time.monotonic() - began


def _at_the_switches(lab: Lab, files: Sequence[Path], undo: ExitStack) -> float | None:
    """From switching 802.1X on, which asks every device, until each has its grant."""
    web = f"{API}/services/web"
    before = lab.rest.get(web).json
    undo.callback(lab.rest.put, web, before)
    lab.rest.put(web, before | {"standingGroups": ["staff"]}).expect(HTTPStatus.OK)
    undo.callback(unbind, lab, MAC_PREFIX)
    for number, host in enumerate(HOSTS):
        _add_devices(lab.node(host), number, files[number :: len(HOSTS)], undo)

    def granted() -> int:
        return int(lab.rest.get(f"{API}/status").json["grants"])

    def addressed() -> int:
        return sum(bool(each["addresses"]) for each in bindings(lab, MAC_PREFIX))

    wait_until(lambda: addressed() == len(files), "the devices' addresses", LIMIT_SECONDS, 1)
    undo.callback(lab.rest.delete, f"{radius.API}/settings")
    wanted, began = granted() + len(files), time.monotonic()
    lab.rest.put(f"{radius.API}/settings", radius.settings()).expect(HTTPStatus.OK)
    return (
        time.monotonic() - began if comes_true(lambda: granted() >= wanted, LIMIT_SECONDS) else None
    )


def _add_devices(node: Node, number: int, files: Sequence[Path], undo: ExitStack) -> None:
    """Each is an interface with a MAC address, an IP address and a supplicant of its own."""
    command = ["wpa_supplicant"]
    undo.callback(node.ip, *(f"link delete d{n}" for n in range(len(files))))
    for n, file in enumerate(files):
        mac, address = f"{MAC_PREFIX}{number:02x}:{n:02x}", f"10.0.{100 + number}.{n + 1}"
        node.ip(f"link add name d{n} link eth0 address {mac} type macvlan mode private")
        announce = (f"net.ipv4.conf.d{n}.{name}=1" for name in ("arp_notify", "arp_ignore"))
        node.check("sysctl", f"net.ipv6.conf.d{n}.disable_ipv6=1", *announce)
        node.ip(f"address add {address}/32 dev d{n}", f"link set d{n} up")
        command += [*(["-N"] if n else []), *radius.supplicant(file, f"d{n}")[1:]]
    process = undo.enter_context(node.popen(command, stdout=subprocess.DEVNULL))
    undo.callback(process.kill)
