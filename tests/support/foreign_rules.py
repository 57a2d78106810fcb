"""Seeded OpenFlow pipelines for s1, and Open vSwitch's own account of what they do to a packet."""

import itertools
import json
import random
import re
import socket
from collections import namedtuple
from ipaddress import ip_address

from bulkhead_lab.node import OVS_DIR

COOKIE = "0xf0e1"
ACCESS_PORTS = (1, 2, 3, 4)
LAST_TABLE = 3
# Table 0 takes only these senders, so that the lab's own traffic is left alone.
SENDERS = "dl_src=02:ee:00:00:00:00/ff:ff:00:00:00:00"

# Each field has the values that rules name, and one that none does.
Probe = namedtuple("Probe", "port vlan protocol destination destinationPort")
PROBES = [
    Probe(*values)
    for values in itertools.product(
        (1, 2),
        (None, 30),
        (6, 17),
        ("10.9.0.1", "10.9.0.9", "10.8.0.9"),
        (80, 81, 443),
    )
]


class Pipeline:
    """With `exact`, it has nothing that the verification has to overestimate."""

    def __init__(self, seed, exact):
        self._random, self._exact = random.Random(seed), exact
        self.groups = [self._group(number) for number in (1, 2, 3)]
        self.rules = [self._rule(number) for number in range(16)]

    def __str__(self):
        return "\n".join(self.groups + self.rules)

    def _group(self, number):
        pick = self._random.choice
        kind = pick(["all", "indirect"] + ([] if self._exact else ["select", "ff"]))
        buckets = []
        for _ in range(1 if kind == "indirect" else 2):
            # The last is ignored by UDP, and a bucket is a set in which the output comes last.
            actions = [
                self._output(number),
                *self._some([self._output(1), "set_field:81->tcp_dst"]),
            ]
            buckets.append(f"bucket={'watch_port:1,' * (kind == 'ff')}actions={','.join(actions)}")
        return f"group_id={number},type={kind},{','.join(buckets)}"

    def _rule(self, number):
        pick = self._random.choice
        table = number % (LAST_TABLE + 1)
        protocol = pick(["tcp", "tcp", "udp"])
        match = [SENDERS, f"in_port={pick([1, 2])}"] if table == 0 else []
        match += self._some([pick(["nw_dst=10.9.0.1", "nw_dst=10.9.0.0/24"])])
        match += self._some(
            [pick(["tp_dst=80", "tp_dst=81", "tp_dst=80/0xfffe"][:: 2 if self._exact else 1])]
        )
        match += self._some([pick(["metadata=0", "metadata=1/1", "metadata=2/2", "metadata=3"])])
        match += self._some([pick(["dl_vlan=30", "vlan_tci=0/0x1fff"][: 1 if self._exact else 2])])
        changes = ["set_field:10.9.0.1->ip_dst", f"set_field:80->{protocol}_dst", "dec_ttl"]
        if not self._exact:
            match += self._some(["ip_dscp=8"], 0.1)
            changes += ["pop_vlan"] * ("dl_vlan=30" in match)
            changes += ["push_vlan:0x8100,set_field:4126->vlan_vid"]
            changes += self._some(["FLOOD", f"resubmit(,{table + 1})"], 0.1)
        applied = self._some([pick(changes), self._output(4), pick(changes[:3])])
        written = self._some([self._output(4), pick(changes[:2])])
        instructions = applied + self._some(["clear_actions"], 0.15)
        instructions += [f"write_actions({','.join(written)})"] * bool(written)
        instructions += self._some(
            [pick([f"write_metadata:{n}" for n in ("1/1", "2/2", "0/1")])], 0.5
        )
        if table < LAST_TABLE:
            instructions += self._some(
                [f"goto_table:{self._random.randint(table + 1, LAST_TABLE)}"], 0.8
            )
        return (
            f"cookie={COOKIE},table={table},priority={50_000 + number},"
            f"{','.join([protocol, *match])},actions={','.join(instructions) or 'drop'}"
        )

    def _output(self, below_group):
        ports = [f"output:{port}" for port in ACCESS_PORTS] + ["in_port"]
        return self._random.choice(ports + [f"group:{n}" for n in range(1, below_group)])

    def _some(self, options, chance=0.3):
        return [option for option in options if self._random.random() < chance]


class Tracer:
    """`ovs-appctl ofproto/trace` over one connection, which is far quicker than the command."""

    def __init__(self, switch):
        self._switch = switch.name
        (path,) = switch.node.path(OVS_DIR).glob("ovs-vswitchd.*.ctl")
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(30)
        self._socket.connect(str(path))
        listing = self._call("dpif/show")
        self._ports = {
            re.search(rf"^\s+{interface} {port}/(\d+):", listing, re.MULTILINE)[1]: port
            for port, interface in switch.ports().items()
            if port in ACCESS_PORTS
        }

    def close(self):
        self._socket.close()

    def outputs(self, probe):
        """The access ports that it leaves by."""
        name = {6: "tcp", 17: "udp"}[probe.protocol]
        flow = (
            f"in_port={probe.port},{f'dl_vlan={probe.vlan},' if probe.vlan else ''}"
            f"dl_src=02:ee:00:00:00:01,{name},nw_ttl=64,nw_src=10.7.0.1,"
            f"nw_dst={probe.destination},{name}_dst={probe.destinationPort}"
        )
        trace = self._call("ofproto/trace", self._switch, flow)
        actions = re.search(r"^Datapath actions: (.*)", trace, re.MULTILINE)[1]
        return {self._ports[word] for word in actions.split(",") if word in self._ports}

    def _call(self, method, *parameters):
        self._socket.sendall(json.dumps({"id": 0, "method": method, "params": parameters}).encode())
        received = b""
        while chunk := self._socket.recv(1 << 16):
            received += chunk
            try:
                reply = json.loads(received)
            except json.JSONDecodeError:
                continue
            assert not reply["error"], reply["error"]
            return reply["result"]
        raise ConnectionError("Open vSwitch closed its control socket")


def covers(violation, probe):
    """Whether the probe is one of the packets that a violation names."""

    def number(text):
        return int(ip_address(text)) if "." in text else int(text, 0)

    def agrees(field, value):
        wanted, _, mask = violation["packets"].get(field, "0/0").partition("/")
        return number(str(value)) & number(mask or "-1") == number(wanted)

    vlan = violation["packets"].get("vlan", "0/0")
    return (
        violation["from"].endswith(f"/{probe.port}")
        and all(
            agrees(f, getattr(probe, f)) for f in ("protocol", "destination", "destinationPort")
        )
        and (
            agrees("vlan", 0x1000 | probe.vlan if probe.vlan else 0)
            if "/" in vlan
            else vlan == str(probe.vlan)
        )
    )
