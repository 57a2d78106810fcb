"""A lab of several controllers: their network, their storage node, and the faults between them.

Node 1 runs on `portal`, as a single controller does. The others and the storage node have
namespaces of their own, on a bridge that also leads to the switches.
"""

import json
import secrets
from collections.abc import Iterator, Mapping
from functools import partial
from http import HTTPStatus
from pathlib import Path

from bulkhead_lab import build, campus, install, java, readiness
from bulkhead_lab.controller import HOME
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import RUN
from bulkhead_lab.rest import UnreachableError
from bulkhead_lab.waiting import WaitTimeoutError, wait_until

STATUS = "/onos/isolation/status"
LAUNCHER = build.CONTROLLER / "storage/target/bulkhead-lab-storage.jar"
STORAGE_LOG, STORAGE_PID = RUN / "storage.log", RUN / "storage.pid"
STORAGE_PORT, CLUSTER_PORT = 5679, 9876
STORAGE_ADDRESS = campus.cluster_address(100)
# Atomix and what it needs, as folders of a distribution's repository.
LIBRARIES = (
    "io/atomix",
    "io/netty/netty-*",
    "io/github/classgraph",
    "com/esotericsoftware",
    "com/google/guava/guava",
    "com/typesafe/config",
    "org/apache/commons/commons-lang3",
    "org/apache/commons/commons-math3",
    "org/objenesis",
    "org/ow2/asm/asm/5*",
    "org/ops4j/pax/logging/pax-logging-api",
)
OPENED = (
    *("java.lang", "java.lang.invoke", "java.nio", "java.util", "java.util.concurrent"),
    *("java.util.concurrent.atomic", "jdk.internal.ref", "sun.nio.ch"),
)


def members(lab: Lab) -> list[Lab]:
    """The lab as seen through each of its controllers."""
    return [lab.at(number) for number in range(1, lab.size + 1)]


def prepare(lab: Lab) -> None:
    """Joins the nodes, which are unpacked but not yet started."""
    _wire(lab)
    secret = secrets.token_hex(16)
    for member in members(lab):
        own = address(member)
        settings = {
            "name": "onos",
            "node": {"id": own, "ip": own, "port": CLUSTER_PORT},
            "storage": [{"id": "storage", "ip": STORAGE_ADDRESS, "port": STORAGE_PORT}],
            "clusterSecret": secret,
        }
        folder = member.controller.node.path(member.controller.home / "config")
        folder.mkdir(exist_ok=True)
        (folder / "cluster.json").write_text(json.dumps(settings))


def connect_switches(lab: Lab) -> None:
    """Gives every switch all the nodes as its controllers."""
    ovs_node = lab.node(campus.SWITCHES[0])
    numbers = range(1, lab.size + 1)
    for switch in campus.SWITCHES:
        scheme = ovs_node.check("ovs-vsctl", "get-controller", switch).partition(":")[0]
        command = ["ovs-vsctl", "set", "bridge", switch]
        command.append("controller=" + ",".join(f"@c{number}" for number in numbers))
        for number in numbers:
            target = f"{scheme}:{campus.cluster_address(number)}:{campus.OPENFLOW_PORT}"
            command += ["--", f"--id=@c{number}", "create", "controller", f'target="{target}"']
            command += ["max_backoff=1000", "connection_mode=out-of-band"]
        ovs_node.check(*command)


def spread_mastership(lab: Lab, first: int = 1) -> None:
    """Deals the switches out to the nodes in turn, so that every path has several masters."""
    wanted = {
        switch: index % lab.size + 1 for index, switch in enumerate(campus.SWITCHES, first - 1)
    }
    hand_over(lab, wanted)


def hand_over(lab: Lab, wanted: Mapping[str, int]) -> None:
    """Gives each of these switches to the node with that number."""

    def dealt() -> bool:
        wrong = {switch for switch, _ in wanted.items() - masters(lab).items()}
        for switch in wrong:
            role = {
                "deviceId": campus.device_id(switch),
                "nodeId": campus.cluster_address(wanted[switch]),
                "role": "MASTER",
            }
            lab.rest.put("/onos/v1/mastership", role).expect(HTTPStatus.OK)
        return not wrong

    try:
        wait_until(dealt, f"the masters to be {wanted}", readiness.SETTLE_SECONDS, interval=0.5)
    except WaitTimeoutError as error:
        columns = "--columns=target,is_connected,role"
        channels = lab.node("s1").check("ovs-vsctl", "-f", "csv", columns, "list", "Controller")
        raise WaitTimeoutError(
            f"{error}; they are {masters(lab)} of {candidates(lab)}\n{channels}"
        ) from None


def masters(lab: Lab) -> dict[str, int | None]:
    """Each switch's master, as the addressed node knows it."""

    def master(switch: str) -> int | None:
        route = f"/onos/v1/mastership/{campus.device_id(switch)}/master"
        return _number((lab.rest.poll(route) or {}).get("nodeId"))

    return {switch: master(switch) for switch in campus.SWITCHES}


def candidates(lab: Lab) -> dict[str, set[int | None]]:
    """The nodes that are each switch's master or stand by for it, as the addressed node knows."""

    def of(switch: str) -> set[int | None]:
        roles = lab.rest.poll(f"/onos/v1/mastership/{campus.device_id(switch)}/role") or {}
        return set(map(_number, [roles.get("master"), *roles.get("backups", [])]))

    return {switch: of(switch) for switch in campus.SWITCHES}


def await_masters(lab: Lab) -> None:
    """Returns when every switch has a master that is running, and the topology is whole."""
    running = {member.focus for member in members(lab) if member.controller.is_running()}
    wait_until(
        lambda: set(masters(lab).values()) <= running,
        "every switch's master",
        readiness.SETTLE_SECONDS,
    )
    for number in running:
        readiness.await_topology(lab.at(number))


def leader(lab: Lab) -> int | None:
    """The node that runs Bulkhead's engines, if the addressed node can reach it."""
    try:
        response = lab.rest.get(STATUS)
    except UnreachableError:
        return None
    return _number(response.headers["Bulkhead-Node"]) if response.status == HTTPStatus.OK else None


def await_apps(lab: Lab) -> None:
    """Returns when every node answers for isolation and serves the portal."""
    for member in members(lab):
        if install.ISOLATION in readiness.active_apps(member):
            readiness.await_isolation(member)
            listening = partial(member.controller.node.check, "ss", "-Hltn", "sport = 443")
            wait_until(listening, f"node {member.focus}'s portal", readiness.SETTLE_SECONDS)


def front(member: Lab) -> None:
    """Leads the portal's users and the agents to this node, as a balancer would."""
    portal = member.node(campus.PORTAL.name)
    services = {campus.PORTAL.ip: "{ 80, 443 }", campus.agent_address(portal.name): "8181"}
    rules = "".join(
        f"ip daddr {ip} tcp dport {ports} dnat to {address(member)}; "
        for ip, ports in services.items()
    )
    chain = f"chain in {{ type nat hook prerouting priority -100; {rules}}}"
    script = f"table ip front\ndelete table ip front\ntable ip front {{ {chain}; }}\n"
    portal.check("nft", "-f", "-", stdin=script)


def cut_off(member: Lab) -> None:
    """Loses all packets between this node and storage. It still reaches switches and peers."""
    member.node(campus.STORAGE).ip(f"route replace blackhole {address(member)}")
    member.controller.node.ip(f"route replace blackhole {STORAGE_ADDRESS}")


def rejoin(member: Lab) -> None:
    member.node(campus.STORAGE).ip(f"route flush exact {address(member)}")
    member.controller.node.ip(f"route flush exact {STORAGE_ADDRESS}")


def start_storage(lab: Lab, *, repaired: bool = True) -> None:
    """With the data that it had. Does nothing if it is running."""
    if _signal_storage(lab, "0"):
        return
    node = lab.node(campus.STORAGE)
    node.daemon(
        *("sh", "-c", f'echo $$ >{STORAGE_PID} && exec "$@"', "sh"),
        java.program("java"),
        *("-Xmx384m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"),
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED),
        *([f"-javaagent:{build.tool(build.STORAGE_FIX)}"] if repaired else []),
        *("-cp", ":".join(map(str, [build.tool(LAUNCHER), *_libraries(lab)]))),
        "-Dorg.ops4j.pax.logging.DefaultServiceLog.level=INFO",
        "org.bulkhead.lab.storage.StorageNode",
        *(STORAGE_ADDRESS, str(STORAGE_PORT), str(RUN / "storage")),
        log=STORAGE_LOG,
    )
    wait_until(lambda: _signal_storage(lab, "0"), "the storage node's process")


def kill_storage(lab: Lab) -> None:
    _signal_storage(lab, "KILL")
    wait_until(lambda: not _signal_storage(lab, "0"), "the storage node to end")
    lab.node(campus.STORAGE).path(STORAGE_PID).unlink(missing_ok=True)


def address(member: Lab) -> str:
    return campus.cluster_address(member.focus)


def _number(node: str | None) -> int | None:
    return int(node.rpartition(".")[2]) if node else None


def _wire(lab: Lab) -> None:
    ovs_node, portal = lab.node(campus.SWITCHES[0]), lab.node(campus.PORTAL.name)
    ovs_node.ip(
        "link add name cluster0 type bridge",
        f"address add {campus.cluster_address(254)}/24 dev cluster0",
        "link set cluster0 up",
    )
    ovs_node.check("sysctl", "net.ipv4.conf.cluster0.arp_ignore=0")
    ends = {address(each): each.controller.node for each in members(lab)}
    ends[STORAGE_ADDRESS] = lab.node(campus.STORAGE)
    for end, node in ends.items():
        ovs_node.ip(
            f"link add name cl-{node.name} type veth peer name cluster0 netns {node.holder}",
            f"link set cl-{node.name} master cluster0 up",
        )
        node.ip(f"address add {end}/24 dev cluster0", "link set cluster0 up")
        if node != portal:
            node.ip(f"route add default via {campus.cluster_address(1)}")
    portal.check("sysctl", "net.ipv4.ip_forward=1")  # for `front`, and for agents
    # Atomix looks up the name of whoever connects, and all else waits meanwhile.
    with ovs_node.path(RUN / "hosts").open("a") as hosts:
        hosts.writelines(f"{end} cluster-{node.name}\n" for end, node in ends.items())


def _signal_storage(lab: Lab, name: str) -> bool:
    command = f'kill -{name} "$(cat {STORAGE_PID})"'
    return lab.node(campus.STORAGE).run("sh", "-c", command).returncode == 0


def _libraries(lab: Lab) -> Iterator[Path]:
    """From the controllers' own distribution, so that both ends have the same Atomix."""
    home = lab.node(campus.STORAGE).path(HOME)
    for pattern in (*(f"system/{folder}/**/*.jar" for folder in LIBRARIES), "lib/boot/*osgi*.jar"):
        for jar in sorted(home.glob(f"apache-karaf-*/{pattern}")):
            yield HOME / jar.relative_to(home)
