"""Hosts and dedicated switches that are added to a running lab."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from bulkhead_lab import CHECKOUT, campus
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import HOLDERS, OVS_DIR, RUN, Node
from bulkhead_lab.waiting import wait_until

DEDICATED = 0xDED1 << 48


def add(lab: Lab, name: str, undo: ExitStack) -> Node:
    switches = lab.node(campus.SWITCHES[0])
    switches.path(HOLDERS).mkdir(exist_ok=True)
    enter = ("unshare", "--net", "--mount")
    _start(switches, enter, ("sleep", "infinity"), HOLDERS / name, undo)
    node = lab.node(name)
    node.check("mount", "-t", "sysfs", "sysfs", "/sys")
    node.check("sysctl", "net.ipv4.ip_forward=0", "net.ipv6.conf.default.accept_dad=0")
    node.ip("link set lo up")
    return node


def spawn(node: Node, command: Sequence[str], undo: ExitStack) -> int:
    """Returns its process id in the lab."""
    return _start(node, (), command, RUN / f"{node.name}-{Path(command[0]).name}.pid", undo)


def cable(ends: Sequence[tuple[Node, str]], mtu: int = 1500) -> None:
    """The userspace datapath forwards frames as they are, so checksums must be filled in."""
    (one, near), (other, far) = ends
    one.ip(f"link add name {near} type veth peer name {far} netns {other.holder}")
    for node, name in ends:
        node.ip(f"link set {name} mtu {mtu} up")
        node.check("ethtool", "--offload", name, "tx", "off")


def join_agents(lab: Lab, node: Node, address: str, undo: ExitStack) -> None:
    """Connects it to the controller, past the switches."""
    portal, end = lab.node(campus.PORTAL.name), campus.cable(node.name)
    cable([(portal, end), (node, "agent0")])
    undo.callback(portal.ip, f"link delete {end}")
    portal.ip(f"link set {end} master agent0")
    node.ip(f"address add {address}/24 dev agent0")
    node.check("sysctl", "net.ipv4.conf.agent0.arp_ignore=0")


def start_ovs(node: Node) -> None:
    # The kernel also sees what arrives on the switches' ports. It must neither answer nor speak.
    node.check(
        "sysctl",
        "net.ipv6.conf.default.disable_ipv6=1",
        "net.ipv4.conf.default.arp_ignore=8",
        "net.ipv4.conf.default.rp_filter=1",
        "net.ipv4.ip_forward=0",
    )
    node.ip("link set lo up")
    database, detached = str(OVS_DIR / "conf.db"), ("--detach", "--pidfile", "--log-file")
    node.check("ovsdb-tool", "create", database)
    node.check("ovsdb-server", database, f"--remote=punix:{OVS_DIR}/db.sock", *detached)
    node.check("ovs-vsctl", "--no-wait", "init")
    node.check("ovs-vswitchd", "--disable-system", *detached)


def start_own_ovs(node: Node, undo: ExitStack) -> int:
    """One that shares nothing with the campus's. Returns the switch daemon's process id."""
    node.check("mount", "-t", "tmpfs", "tmpfs", str(OVS_DIR))
    start_ovs(node)
    ids = node.check("cat", f"{OVS_DIR}/ovs-vswitchd.pid", f"{OVS_DIR}/ovsdb-server.pid").split()
    undo.callback(node.check, "kill", "-KILL", *ids)
    return int(ids[0])


def device_id(number: int) -> str:
    return f"of:{DEDICATED | number:016x}"


def bridge_mac(number: int) -> str:
    return f"02:de:d1:00:00:{number:02x}"


def add_bridge(node: Node, name: str, number: int, controllers: Sequence[str]) -> None:
    node.check(
        *("ovs-vsctl", "add-br", name, "--", "set", "Bridge", name, "datapath_type=netdev"),
        *(f"other-config:datapath-id={DEDICATED | number:016x}", "fail-mode=secure"),
        *(f"other-config:hwaddr={bridge_mac(number)}", "other-config:disable-in-band=true"),
        *("protocols=OpenFlow10,OpenFlow13", "--", "set-controller", name, *controllers),
    )
    for controller in node.check("ovs-vsctl", "get", "Bridge", name, "controller").split():
        node.check("ovs-vsctl", "set", "Controller", controller.strip("[],"), "max_backoff=1000")


def add_port(node: Node, bridge: str, interface: str, port: int, *settings: str) -> None:
    numbered = ("--", "set", "Interface", interface, f"ofport_request={port}", *settings)
    node.check("ovs-vsctl", "add-port", bridge, interface, *numbered)


def _start(
    node: Node, wrapper: Sequence[str], command: Sequence[str], file: Path, undo: ExitStack
) -> int:
    written = node.path(file)
    written.write_text("")
    undo.callback(written.unlink)
    node.daemon(
        *(*wrapper, "sh", "-c", 'echo $$ > "$0"; exec "$@"', str(file), *command),
        log=RUN / f"{node.name}.log",
        env={"PYTHONPATH": str(CHECKOUT / "tools")},
    )
    pid = wait_until(lambda: written.read_text().strip(), f"{command[0]} to start")
    undo.callback(node.run, "kill", "-KILL", pid)
    return int(pid)
