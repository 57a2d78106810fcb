"""Gives each switch a port of 10 Mbit/s with two queues, and a probe host on either side of it.

Every port is promised 1 Mbit/s for queue 0 and 9 for queue 1, except s4's, which is promised
strict priority for queue 1. They are not there until someone asks for them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bulkhead_lab import addressing, campus, send_buffer
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import OVS_DIR, Node

KBPS = 10_000
QUEUE_PACKETS = 64
QUEUE_1_DSCP = 8
SWITCH_PID = OVS_DIR / "ovs-vswitchd.pid"


@dataclass(frozen=True)
class Shape:
    """What a port really does. The datapath ignores `set_queue`, so only DSCP selects a queue."""

    queues: tuple[str, str]  # as Open vSwitch's other-config
    reads_dscp: bool = True


def _guarantee(kbps: int) -> str:
    """With a burst of a tenth of a second, a queue makes up for a moment without the processor."""
    return f"min-rate={1000 * kbps},burst={100 * kbps}"


NINE_TO_ONE = (_guarantee(1000), _guarantee(9000))
SHAPES = {
    "s1": Shape(NINE_TO_ONE),
    "s2": Shape(NINE_TO_ONE, reads_dscp=False),
    "s3": Shape((_guarantee(5000), _guarantee(5000))),
    "s4": Shape(("priority=1", "priority=0")),
}


def plug_in(lab: Lab, switches: Sequence[str]) -> None:
    unplug(lab, switches)
    for name in switches:
        switch = lab.node(name)
        for host in campus.probe_pair(name):
            _connect(switch, lab.node(host.name), host)
        shape(lab, name, SHAPES[name])
    lab.node(campus.SWITCHES[0]).check("/usr/bin/python3", send_buffer.__file__, str(SWITCH_PID))


def unplug(lab: Lab, switches: Sequence[str]) -> None:
    for name in switches:
        switch = lab.node(name)
        _remove_queues(switch)
        for host in campus.probe_pair(name):
            switch.check("ovs-vsctl", "--if-exists", "del-port", campus.cable(host.name))
            switch.run("ip", "link", "delete", campus.cable(host.name))


def shape(lab: Lab, name: str, wanted: Shape) -> None:
    switch, port = lab.node(name), _bottleneck(name)
    _remove_queues(switch)
    mark = f"external-ids:port={port}"
    command = [
        *("ovs-vsctl", "set", "Port", port, "qos=@qos", "--", "--id=@qos", "create", "QoS", mark),
        *("type=linux-htb", f"other-config:max-rate={1000 * KBPS}", "queues=0=@q0,1=@q1"),
    ]
    for number, setting in enumerate(wanted.queues):
        command += ["--", f"--id=@q{number}", "create", "Queue", mark, f"other-config={setting}"]
    switch.check(*command)
    # Queue N is htb's class 1:N+1. It drops at its head, because the datapath hears of a drop at
    # the tail and then discards the rest of its batch, other queues' packets included.
    fifo = f"pfifo_head_drop limit {QUEUE_PACKETS}"
    lines = [f"qdisc add dev {port} parent 1:{number} {fifo}" for number in (1, 2)]
    if wanted.reads_dscp:
        match = f"match ip dsfield {QUEUE_1_DSCP << 2:#x} 0xfc"
        lines.append(f"filter add dev {port} parent 1: protocol ip u32 {match} flowid 1:2")
    switch.check("tc", "-batch", "-", stdin="".join(f"{line}\n" for line in lines))


def _bottleneck(switch: str) -> str:
    return campus.cable(campus.probe_pair(switch)[1].name)


def _remove_queues(switch: Node) -> None:
    port = _bottleneck(switch.name)
    command = ["ovs-vsctl", "--if-exists", "clear", "Port", port, "qos"]
    for table in ("QoS", "Queue"):
        query = ("--bare", "--columns=_uuid", "find", table, f"external-ids:port={port}")
        for row in switch.check("ovs-vsctl", *query).split():
            command += ["--", "destroy", table, row]
    switch.check(*command)


def _connect(switch: Node, node: Node, host: campus.Host) -> None:
    cable = campus.cable(host.name)
    switch.ip(
        f"link add name {cable} type veth peer name eth0 netns {node.holder}",
        f"link set {cable} up",
    )
    node.check("ethtool", "--offload", "eth0", "tx", "off")
    addressing.configure(node, host.mac, host.addresses[:1])
    switch.check(
        *("ovs-vsctl", "add-port", switch.name, cable),
        *("--", "set", "Interface", cable, f"ofport_request={host.port}"),
    )
