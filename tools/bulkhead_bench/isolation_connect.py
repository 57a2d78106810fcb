"""The time of a TCP connect from alice to web, across three switches."""

import itertools
import re
import socket
import statistics
import struct
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http import HTTPStatus

from bulkhead_bench import forwarding_apps, isolation_lab, jvm
from bulkhead_bench.forwarding_apps import ISOLATION, ForwardingApp
from bulkhead_bench.results import Result, Setting, percentile, ratio
from bulkhead_bench.tap import SYN, Packet, streams, tap
from bulkhead_lab import LabError, campus, flows, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, wait_until

CLIENT, SERVER = campus.HOSTS["alice"], campus.HOSTS["web"]
PROACTIVE, FLOOR = "proactive", "floor"
# The server's port says how a connection is carried. Any other forwarder's is the first.
REACTIVE_PORT, PORTS = 8001, {PROACTIVE: 8002, FLOOR: 8003}
FIRST_CLIENT_PORT = 10_000
FLOOR_APP, FLOOR_PRIORITY = "org.bulkhead.bench", 10_000
ROUNDS, CONNECTIONS, GAP_SECONDS = 5, 200, 0.02
WARM_UP_ROUNDS, WARM_UP_CONNECTIONS, UNMEASURED = 3, 1000, 10
TIMEOUT_SECONDS = 10


@dataclass
class Sample:
    connect: float  # in ms, like the next
    answer: float
    client_port: int
    packet_ins: int = 0
    opening_packet_ins: int = 0  # of the SYN and the SYN-ACK
    lost: int = 0
    repeated: int = 0


Rounds = list[list[Sample]]


def connect(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    rounds: dict[str, Rounds] = defaultdict(list)
    with ExitStack() as stack:
        stack.enter_context(isolation_lab.unlimited(lab))
        stack.enter_context(_services(lab))
        players = stack.enter_context(forwarding_apps.taking_turns(setting))
        client = Client(lab, stack)
        for player in players * (1 if setting.quick else WARM_UP_ROUNDS):
            with progress(f"Warming up {player.name}"), _turn(lab, player):
                for _ in range(WARM_UP_CONNECTIONS):
                    client.connect(player.name)
        total = 2 if setting.quick else ROUNDS
        for number, player in itertools.product(range(1, total + 1), players):
            with progress(f"Round {number} of {total}: {player.name}"), _turn(lab, player):
                with jvm.recording(lab, setting.profiles, f"connect-{player.name}-{number}"):
                    found = measure(lab, client, [player.name])
                if player == ISOLATION:
                    with rules_in_place(lab):
                        found |= measure(lab, client, [FLOOR, PROACTIVE])
            for name, samples in found.items():
                rounds[name].append(samples)
    yield from _results(rounds, players[-1].name)


class Client:
    """Connects, asks, is answered and closes. One thread is both ends, so none has to be woken."""

    def __init__(self, lab: Lab, stack: ExitStack) -> None:
        self._node = lab.node(CLIENT.name)
        self._unused_ports = itertools.count(FIRST_CLIENT_PORT)
        self._listeners = {}
        for port in (REACTIVE_PORT, *PORTS.values()):
            listener = self._listeners[port] = stack.enter_context(lab.node(SERVER.name).socket())
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.settimeout(TIMEOUT_SECONDS)
            listener.bind((SERVER.ip, port))
            listener.listen()

    def connect(self, name: str) -> Sample:
        port, client_port = PORTS.get(name, REACTIVE_PORT), next(self._unused_ports)
        try:
            with self._node.socket() as client:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                client.settimeout(TIMEOUT_SECONDS)
                client.bind((CLIENT.ip, client_port))
                began = time.perf_counter()
                client.connect((SERVER.ip, port))
                connected = time.perf_counter()
                client.sendall(b"?")
                with self._listeners[port].accept()[0] as server:
                    server.settimeout(TIMEOUT_SECONDS)
                    server.sendall(server.recv(1))
                    client.recv(1)
                    answered = time.perf_counter()
        except OSError as error:
            raise LabError(f"a connection failed under {name}: {error}") from None
        return Sample(1000 * (connected - began), 1000 * (answered - began), client_port)


def measure(lab: Lab, client: Client, names: Sequence[str]) -> dict[str, list[Sample]]:
    """Several names alternate, connection by connection."""
    for name in [*names] * UNMEASURED:  # ARP, for one
        client.connect(name)
    samples: dict[str, list[Sample]] = {name: [] for name in names}
    with (
        tap(lab.node(CLIENT.name)) as near,
        tap(lab.node(SERVER.name)) as far,
        tap(lab.controller.node, "mgmt0") as channel,
    ):
        for name in [*names] * CONNECTIONS:
            time.sleep(GAP_SECONDS / len(names))
            samples[name].append(client.connect(name))
        time.sleep(0.2)  # for the last one's closing
        ends, packet_ins = near.take() + far.take(), count_packet_ins(channel.take())
    sent, received = (count_syns(ends, outgoing=outgoing) for outgoing in (True, False))
    for sample in itertools.chain(*samples.values()):
        sample.opening_packet_ins = packet_ins[sample.client_port, True]
        sample.packet_ins = sample.opening_packet_ins + packet_ins[sample.client_port, False]
        for key in itertools.product([sample.client_port], (True, False)):
            sample.lost += max(0, sent[key] - received[key])
            sample.repeated += max(0, received[key] - 1)
    return samples


def count_syns(packets: Sequence[Packet], *, outgoing: bool) -> Counter[tuple[int, bool]]:
    """By the client's port, and by whether it is the server's answer."""
    return Counter(
        (max(packet.source_port, packet.destination_port), packet.source_port < FIRST_CLIENT_PORT)
        for packet in packets
        if packet.is_syn and packet.outgoing == outgoing
    )


def count_packet_ins(channel: Sequence[Packet]) -> Counter[tuple[int, bool]]:
    """By the client's port, and by whether it has SYN. Of all that a switch says, only a packet-in
    has the two addresses side by side, as they are before a TCP header."""
    said = streams(packet for packet in channel if packet.destination_port == campus.OPENFLOW_PORT)
    near, far = (re.escape(socket.inet_aton(str(host.ip))) for host in (CLIENT, SERVER))
    header = re.compile(b"(?:%b%b|%b%b)(.{14})" % (near, far, far, near), re.DOTALL)
    found = (tcp for stream in said.values() for tcp in header.findall(stream))
    return Counter((max(struct.unpack_from("!HH", tcp)), bool(tcp[13] & SYN)) for tcp in found)


def _results(rounds: dict[str, Rounds], reactive: str) -> Iterator[Result]:
    def each(figure: Callable[[list[Sample]], float]) -> dict[str, float | None]:
        return {name: figure([*itertools.chain(*found)]) for name, found in rounds.items()}

    def row(
        name: str, unit: str, figures: dict[str, float | None], at_most: float | None = None
    ) -> Result:
        baselines = {other: figures[other] for other in figures if other != ISOLATION.name}
        return Result(name, unit, figures[ISOLATION.name], baselines, at_most)

    medians = each(_median)
    tails = each(lambda samples: percentile([sample.connect for sample in samples], 99))
    most = each(lambda samples: max(sample.packet_ins for sample in samples))
    yield row("connect, median", "ms", medians)
    for label, pick in (("lowest", min), ("highest", max)):
        of_rounds = {name: pick(map(_median, found)) for name, found in rounds.items()}
        yield row(f"  {label} of a round", "ms", dict(of_rounds))
    yield row("connect, p99", "ms", tails)
    answers = each(lambda samples: statistics.median(sample.answer for sample in samples))
    yield row("until the first answer, median", "ms", answers)
    usual = each(lambda samples: statistics.mean(sample.packet_ins for sample in samples))
    yield row("packet-ins of a connection, mean", "count", usual)
    yield row("  most", "count", most, 2)
    opening = each(lambda samples: max(sample.opening_packet_ins for sample in samples))
    yield row("  most of its SYN and SYN-ACK", "count", opening, 2)
    yield row("first packets lost", "count", each(lambda found: sum(s.lost for s in found)), 0)
    yield row("  repeated", "count", each(lambda found: sum(s.repeated for s in found)), 0)
    if reactive != ISOLATION.name:
        for name, figures, target in (("median", medians, 0.5), ("p99", tails, 1)):
            share = ratio(figures[ISOLATION.name], figures[reactive])
            yield Result(name, f"times that of {reactive}", share, at_most=target)
    share = ratio(medians[PROACTIVE], medians[FLOOR])
    yield Result("proactive, median", "times the floor", share, at_most=1.2)
    yield Result("proactive, most packet-ins", "count", most[PROACTIVE], at_most=0)


def _median(samples: list[Sample]) -> float:
    return statistics.median(sample.connect for sample in samples)


@contextmanager
def _turn(lab: Lab, player: ForwardingApp) -> Iterator[None]:
    with player.running(lab):
        if player == ISOLATION:
            readiness.introduce_hosts(lab)
        yield


@contextmanager
def _services(lab: Lab) -> Iterator[None]:
    services = [
        isolation_lab.service("reactive", SERVER.name, "tcp", REACTIVE_PORT),
        isolation_lab.service(PROACTIVE, SERVER.name, "tcp", PORTS[PROACTIVE]) | {PROACTIVE: True},
    ]
    with isolation_lab.offering(lab, services):
        for service in services:
            isolation_lab.grant(lab, CLIENT.ip, str(service["name"]))
        yield


@contextmanager
def rules_in_place(lab: Lab) -> Iterator[None]:
    """Through ONOS, which deletes rules that it does not know."""
    towards = campus.port_towards
    path = {
        "s1": (CLIENT.port, towards("s2")),
        "s2": (towards("s1"), towards("s4")),
        "s4": (towards("s2"), SERVER.port),
    }
    rules = [
        rule
        for switch, (near, far) in path.items()
        for rule in (_rule(switch, near, far, "TCP_DST"), _rule(switch, far, near, "TCP_SRC"))
    ]

    def placed(switch: str) -> bool:
        node, port = lab.node(switch), PORTS[FLOOR]
        return bool(flows.dump(node, tp_dst=port) and flows.dump(node, tp_src=port))

    lab.rest.post(f"/onos/v1/flows?appId={FLOOR_APP}", {"flows": rules}).expect(HTTPStatus.OK)
    try:
        wait_until(lambda: all(map(placed, path)), "the floor's rules")
        yield
    finally:
        lab.rest.delete(f"/onos/v1/flows/application/{FLOOR_APP}").expect(HTTPStatus.NO_CONTENT)


def _rule(switch: str, entry: int, way_out: int, port_field: str) -> dict[str, object]:
    criteria = [
        {"type": "IN_PORT", "port": entry},
        {"type": "ETH_TYPE", "ethType": "0x800"},
        {"type": "IP_PROTO", "protocol": socket.IPPROTO_TCP},
        {"type": port_field, "tcpPort": PORTS[FLOOR]},
    ]
    return {
        "deviceId": campus.device_id(switch),
        "priority": FLOOR_PRIORITY,
        "isPermanent": True,
        "selector": {"criteria": criteria},
        "treatment": {"instructions": [{"type": "OUTPUT", "port": way_out}]},
    }
