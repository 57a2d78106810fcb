"""Builds the campus with Mininet. Runs in the supervisor, inside the lab's namespaces."""

import socket
from pathlib import Path

from mininet.net import Mininet
from mininet.node import OVSSwitch, RemoteController

from bulkhead_lab import addressing, campus, firewalls, namespaces
from bulkhead_lab.node import OVS_DIR, RUN, Node

SUPERVISOR = 1


def build(size: int) -> dict[str, Node]:
    """Returns every host and switch by name."""
    ovs_node = Node("the switches", SUPERVISOR, SUPERVISOR)
    _start_ovs(ovs_node)

    Mininet.inited = True  # or it would raise the machine's own sysctl limits
    net = Mininet(controller=None, build=False)
    hosts = {
        name: Node(name, SUPERVISOR, net.addHost(name, ip=None).pid)
        for name in (*campus.HOSTS, campus.REMOTE, *campus.FIREWALLS, *campus.cluster_hosts(size))
    }
    for node in hosts.values():
        _prepare_host(node)
    switches = [_add_switch(net, name) for name in campus.SWITCHES]

    for a, b in campus.TRUNKS:
        ends = campus.trunk_interface(a, b), campus.trunk_interface(b, a)
        ports = campus.port_towards(b), campus.port_towards(a)
        net.addLink(a, b, *ports, intfName1=ends[0], intfName2=ends[1])
    for host in campus.HOSTS.values():
        _plug_in(net, ovs_node, host)
        addressing.configure(hosts[host.name], host.mac, host.addresses)
    net.addLink(campus.ROUTER.name, campus.REMOTE, intfName1="eth1", intfName2="eth0")
    addressing.configure_remote_link(hosts[campus.ROUTER.name], hosts[campus.REMOTE])
    for name in (*campus.HOSTS, campus.REMOTE):
        # The userspace datapath forwards frames as they are, so checksums must be filled in.
        hosts[name].check("ethtool", "--offload", "eth0", "tx", "off")
    for name in campus.FIREWALLS:
        _wire_firewall(net, hosts[name])

    for name in campus.PROBE_HOSTS:
        hosts[name] = Node(name, SUPERVISOR, net.addHost(name, ip=None).pid)
        _prepare_host(hosts[name])

    _add_management_link(ovs_node, hosts[campus.PORTAL.name])
    _add_agent_network(hosts)
    controller = RemoteController("onos", ip=campus.CONTROLLER_ADDRESS, port=campus.OPENFLOW_PORT)
    for switch in switches:
        switch.start([controller])
        ovs_node.check("ovs-vsctl", "br-exists", switch.name)  # Mininet ignores failures
    nodes = hosts | {name: Node(name, SUPERVISOR, SUPERVISOR) for name in campus.SWITCHES}
    firewalls.start_sflow(nodes[campus.FIREWALL_SWITCH])
    return nodes


def _start_ovs(ovs_node: Node) -> None:
    OVS_DIR.mkdir()
    namespaces.start_ovs(ovs_node)

    # Java wants the machine's name to resolve. Either file may be a link into the emptied /run.
    _overlay(ovs_node, "hosts", f"127.0.0.1 localhost {socket.gethostname()}\n::1 localhost\n")
    _overlay(ovs_node, "resolv.conf", f"nameserver {campus.PORTAL.ip}\noptions timeout:1\n")


def _overlay(ovs_node: Node, name: str, content: str) -> None:
    (RUN / name).write_text(content)
    target = Path("/etc", name).resolve()
    if target.is_relative_to("/run"):
        target.parent.mkdir(parents=True, exist_ok=True)
        target.touch()
    ovs_node.check("mount", "--bind", str(RUN / name), str(target))


def _prepare_host(node: Node) -> None:
    node.check(
        "sysctl",
        "net.ipv4.ip_forward=0",  # a new namespace inherits the machine's setting
        "net.ipv6.conf.default.accept_dad=0",
        "net.ipv6.conf.default.router_solicitations=0",
        "net.ipv6.conf.default.keep_addr_on_down=1",
    )
    node.ip("link set lo up")


def _add_switch(net: Mininet, name: str) -> OVSSwitch:
    return net.addSwitch(
        name,
        cls=OVSSwitch,
        dpid=f"{campus.dpid(name):016x}",
        datapath="user",
        failMode="secure",
        reconnectms=1000,
        # ONOS picks 1.3. With 1.0 on offer too, `ovs-ofctl` works without options.
        protocols="OpenFlow10,OpenFlow13",
    )


def _plug_in(net: Mininet, ovs_node: Node, host: campus.Host) -> None:
    cable = campus.cable(host.name)
    if host.vlan is None:
        net.addLink(host.switch, host.name, host.port, intfName1=cable, intfName2="eth0")
        return
    # Not every kernel has 802.1Q, so the host tags as desk phones do: with a built-in switch.
    bridge, inner, outer = (f"{host.name}-{part}" for part in ("sw", "in", "out"))
    tagger = net.addSwitch(bridge, cls=OVSSwitch, dpid=f"{0x100 + host.vlan:x}", datapath="user")
    net.addLink(bridge, host.name, 1, intfName1=inner, intfName2="eth0")
    net.addLink(host.switch, bridge, host.port, 2, intfName1=cable, intfName2=outer)
    tagger.start([])
    flows = (
        f"in_port=1,actions=mod_vlan_vid:{host.vlan},output:2\n"
        f"in_port=2,dl_vlan={host.vlan},actions=strip_vlan,output:1\n"
    )
    ovs_node.check("ovs-ofctl", "add-flows", bridge, "-", stdin=flows)


def _wire_firewall(net: Mininet, node: Node) -> None:
    for side, port in zip(campus.SIDES, campus.FIREWALLS[node.name], strict=True):
        cable = campus.cable(f"{node.name}-{side}")
        net.addLink(campus.FIREWALL_SWITCH, node.name, port, intfName1=cable, intfName2=side)
    firewalls.configure(node)


def _add_management_link(ovs_node: Node, portal: Node) -> None:
    ovs_node.ip(
        f"link add name mgmt0 type veth peer name mgmt0 netns {portal.holder}",
        f"address add {campus.SWITCHES_ADDRESS}/30 dev mgmt0",
        "link set mgmt0 up",
    )
    ovs_node.check("sysctl", "net.ipv4.conf.mgmt0.arp_ignore=0")
    portal.ip(f"address add {campus.CONTROLLER_ADDRESS}/30 dev mgmt0", "link set mgmt0 up")


def _add_agent_network(hosts: dict[str, Node]) -> None:
    portal = hosts[campus.PORTAL.name]
    portal.ip(
        "link add name agent0 type bridge",
        f"address add {campus.agent_address(portal.name)}/24 dev agent0",
        "link set agent0 up",
    )
    for name in campus.AGENT_HOSTS:
        host, end = hosts[name], campus.cable(name)
        portal.ip(
            f"link add name {end} type veth peer name agent0 netns {host.holder}",
            f"link set {end} master agent0 up",
        )
        host.ip(f"address add {campus.agent_address(name)}/24 dev agent0", "link set agent0 up")
