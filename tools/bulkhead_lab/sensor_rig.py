"""Runs bulkhead-sensor on a cable of its own, and has tcpdump count the same frames."""

import re
import socket
import struct
import subprocess
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from threading import Thread

from bulkhead_lab import LabError, build
from bulkhead_lab.node import Node

NEAR, FAR = "rig0", "rig1"
# protocol, source, source port, destination, destination port
Key = tuple[int, str, int, str, int]
TCPDUMP = re.compile(
    r"(?:proto|next-header) (?:TCP|UDP) \((\d+)\),? (payload )?length:? (\d+)[^)]*\)+"
    r"\s+(\S+)\.(\d+) > (\S+)\.(\d+):"
)


@dataclass
class Counts:
    packets: Counter[Key] = field(default_factory=Counter)
    octets: Counter[Key] = field(default_factory=Counter)
    payloads: list[bytes] = field(default_factory=list, compare=False)
    capture: str = field(default="", compare=False)
    missed: int = 0
    undecoded: int = 0

    def read(self, lines: Iterable[str]) -> None:
        for kind, *words in map(str.split, lines):
            if kind == "flow" and words[1] == "0":
                key = (int(words[2]), words[3], int(words[4]), words[5], int(words[6]))
                self.packets[key] += int(words[10])
                self.octets[key] += int(words[11])
            elif kind == "payload" and words[1] == "0":
                self.payloads.append(bytes.fromhex(words[-1]))
            elif kind == "interval":
                self.capture = words[0]
                self.missed += int(words[2])
                self.undecoded += int(words[3])


def sense(node: Node, frames: Iterable[bytes], *options: str, prefix: Sequence[str] = ()) -> Counts:
    """All frames fall into one interval."""
    counts = Counts()
    with ExitStack() as undo:
        node.ip(f"link add {NEAR} mtu 65000 type veth peer name {FAR} mtu 65000")
        undo.callback(node.ip, f"link delete {NEAR}")
        node.check("sysctl", *(f"net.ipv6.conf.{end}.disable_ipv6=1" for end in (NEAR, FAR)))
        node.ip(f"link set {NEAR} up", f"link set {FAR} up")
        command = [*prefix, str(build.sensor()), "--interval=3600", *options, FAR]
        process = undo.enter_context(node.popen(command, stdout=subprocess.PIPE))
        if not (process.stdout and process.stdout.readline()):
            raise LabError(f"the sensor ended with {process.wait()}")
        reader = Thread(target=counts.read, args=[process.stdout])
        reader.start()
        undo.callback(reader.join)
        undo.callback(process.terminate)
        raw = undo.enter_context(node.socket(socket.AF_PACKET, socket.SOCK_RAW))
        raw.bind((NEAR, 0))
        for number, frame in enumerate(frames):
            raw.send(frame)
            if number % 200 == 0:
                time.sleep(0.001)  # on a machine with few cores, the rings' reader needs a turn
    return counts


def count_with_tcpdump(frames: Iterable[bytes]) -> Counts:
    """Of TCP and UDP."""
    capture = struct.pack("IHHIIII", 0xA1B2C3D4, 2, 4, 0, 0, 1 << 18, 1) + b"".join(
        struct.pack("IIII", 0, 0, len(frame), len(frame)) + frame for frame in frames
    )
    wanted = "tcp or udp or (vlan and (tcp or udp))"
    text = subprocess.run(
        ["tcpdump", "-r-", "-nnqtvK", wanted], input=capture, capture_output=True, check=True
    ).stdout
    counts = Counts()
    for protocol, ipv6, length, source, port, target, target_port in TCPDUMP.findall(text.decode()):
        key = (int(protocol), source, int(port), target, int(target_port))
        counts.packets[key] += 1
        counts.octets[key] += int(length) + (40 if ipv6 else 0)
    return counts


def distinct_flows(count: int) -> list[bytes]:
    """One datagram of each."""
    start = bytes.fromhex("020000000002 020000000001 0800 4500001c 00000000 4011 0000")
    return [
        start + struct.pack("!IIHHHH", 0xC6120000 + n % 251, 0xC6130001, 1024 + n // 251, 9, 8, 0)
        for n in range(count)
    ]
