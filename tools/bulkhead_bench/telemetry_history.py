"""Ten million IPFIX records through the collector into the history, beside nfcapd and nfdump."""

import random
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from ipaddress import IPv4Address

from bulkhead_bench.results import Result, Setting
from bulkhead_lab import campus, machine, telemetry
from bulkhead_lab.node import Node
from bulkhead_lab.waiting import comes_true, progress

PORT, NFCAPD_PORT = 4739, 9995
RECORDS, RATE, NFCAPD_RATE = 10_000_000, 52_000, 500_000
HOSTS, SERVERS = 20_000, 5_000
FIRST_HOST, FIRST_SERVER = IPv4Address("198.18.0.0"), IPv4Address("198.19.0.0")
# Source, destination, their ports, protocol, packets and bytes.
FIELDS = (8, 4, 12, 4, 7, 2, 11, 2, 4, 1, 2, 4, 1, 4)
RECORD = struct.Struct("!IIHHBII")
IN_A_DATAGRAM, DATAGRAMS = 50, 2_000


def history(setting: Setting) -> Iterator[Result]:
    """Each record is a flow of its own, which is the most work for the history."""
    machine.prepare(["nfdump"])
    lab = setting.lab()
    node, records = lab.node(campus.PORTAL.name), RECORDS // 10 if setting.quick else RECORDS
    before = telemetry.status(lab)["storedRecords"]

    def stored() -> int:
        return int(telemetry.status(lab)["storedRecords"] - before)

    with (
        telemetry.configured(lab, collectors=[{"port": PORT, "from": "127.0.0.1"}]),
        progress(f"Sending {records:,} records"),
    ):
        seconds = _send(node, PORT, records, RATE)
        comes_true(lambda: stored() >= records, 15)
    kept = min(stored(), records)
    yield Result(
        f"stored, of {records / seconds:.0f} offered", "records/s", kept / seconds, at_least=50_000
    )
    yield Result("lost", "%", 100 * (1 - kept / records))
    yield Result("on disk", "bytes/record", telemetry.status(lab)["historyBytes"] / kept)

    hosts = [str(FIRST_HOST + number) for number in range(5)]
    ours = max(_timed(telemetry.rows, lab, "flows", address=host) for host in hosts)
    with tempfile.TemporaryDirectory() as folder, progress("The same for nfcapd"):
        command = [
            "nfcapd",
            "-b",
            "127.0.0.1",
            "-p",
            str(NFCAPD_PORT),
            "-B",
            "8000000",
            "-w",
            folder,
        ]
        with node.popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as nfcapd:
            comes_true(lambda: node.check("ss", "-Hlun", f"sport = {NFCAPD_PORT}"), 10)
            _send(node, NFCAPD_PORT, records, NFCAPD_RATE)
            nfcapd.terminate()
        theirs = max(_timed(node.check, "nfdump", "-R", folder, f"host {host}") for host in hosts)
    yield Result(
        f"one address among {kept:,}, slowest of 5", "s", ours, {"nfdump": theirs}, at_most=1
    )


def _timed(call: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.monotonic()
    call(*arguments, **options)
    return time.monotonic() - began


def _send(node: Node, port: int, records: int, rate: int) -> float:
    """Returns the seconds that it took."""
    chance = random.Random(1)
    bodies = [
        bytearray().join(
            RECORD.pack(
                int(FIRST_HOST) + chance.randrange(HOSTS),
                int(FIRST_SERVER) + chance.randrange(SERVERS),
                0x8000 + number % 256,
                443,
                6,
                10,
                5_000,
            )
            for _ in range(IN_A_DATAGRAM)
        )
        for number in range(DATAGRAMS)
    ]
    with node.socket(kind=socket.SOCK_DGRAM) as exporter:
        exporter.connect(("127.0.0.1", port))

        def send(set_id: int, body: bytes | bytearray, sequence: int) -> None:
            exporter.send(
                struct.pack(
                    "!HHIIIHH",
                    10,
                    20 + len(body),
                    int(time.time()),
                    sequence,
                    1,
                    set_id,
                    4 + len(body),
                )
                + body
            )

        send(2, struct.pack(f"!{2 + len(FIELDS)}H", 256, len(FIELDS) // 2, *FIELDS), 0)
        began = time.monotonic()
        for number in range(records // IN_A_DATAGRAM):
            body = bodies[number % DATAGRAMS]
            # Each round has other source ports.
            body[8 :: RECORD.size] = bytes([128 + number // DATAGRAMS]) * IN_A_DATAGRAM
            send(256, body, number * IN_A_DATAGRAM)
            if number % 10 == 0:
                time.sleep(max(0, began + number * IN_A_DATAGRAM / rate - time.monotonic()))
        return time.monotonic() - began
