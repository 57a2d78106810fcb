"""bulkhead-sensor against tcpdump, in each of its methods and ways to see packets."""

import random

import pytest
from scapy.layers.inet import IP, TCP, UDP, IPOption_NOP, fragment
from scapy.layers.inet6 import IPv6, IPv6ExtHdrDestOpt
from scapy.layers.l2 import Dot1Q, Ether

from bulkhead_lab.sensor_rig import count_with_tcpdump, distinct_flows, sense

ETHERNET = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
V4, V6 = IP(src="198.18.0.1", dst="198.19.0.1"), IPv6(src="2001:db8::1", dst="2001:db8::2")
WAYS = ["--capture=tcx", "--capture=clsact", "--capture=tcx --off-path", "--capture=ring"]
each_way = pytest.mark.parametrize(
    "way", [WAYS[0], *(pytest.param(way, marks=pytest.mark.slow) for way in WAYS[1:])]
)


@pytest.fixture(scope="module")
def frames():
    chance = random.Random(1)
    links = [ETHERNET, ETHERNET / Dot1Q(vlan=7)]
    networks = [V4, V6, IP(src="198.19.0.1", dst="198.18.0.1", options=[IPOption_NOP()] * 4)]
    flows = [
        chance.choice(links)
        / chance.choice(networks)
        / chance.choice([TCP, UDP])(sport=chance.randrange(1024, 65536), dport=9)
        for _ in range(40)
    ]
    # Ethernet's padding is not IP's.
    made = [bytes(flow / bytes(size)).ljust(60, b"\0") for flow in flows for size in (0, 1400)]
    return chance.choices(made, k=3000)


@each_way
@pytest.mark.parametrize("method", ["fcap", "smon"])
def test_counts_are_tcpdumps(lab, frames, method, way):
    expected = count_with_tcpdump(frames)

    assert expected.packets.total() == len(frames)
    assert sense(lab.remote.node, frames, f"--method={method}", *way.split()) == expected


@each_way
def test_a_full_table_says_what_it_missed(lab, way):
    counts = sense(lab.remote.node, distinct_flows(500), "--size=100", *way.split())

    assert (len(counts.packets), counts.missed) == (100, 400)


@each_way
def test_a_sketch_that_is_too_full_says_so_and_invents_nothing(lab, way):
    flows = distinct_flows(3000)

    counts = sense(lab.remote.node, flows, "--method=smon", "--size=1000", *way.split())

    assert counts.undecoded == len(flows) - counts.packets.total() > 0
    assert counts.packets.items() <= count_with_tcpdump(flows).packets.items()


@each_way
def test_coupons_find_the_heavy_flows_among_more_light_ones_than_the_table_holds(lab, way):
    flows = distinct_flows(10_005)
    frames = 2_000 * flows[:5] + flows[5:]
    random.Random(1).shuffle(frames)
    options = ("--method=coupons", "--heavy-packets=100", "--size=16", *way.split())

    counts = sense(lab.remote.node, frames, *options)

    assert counts.packets.keys() == count_with_tcpdump(flows[:5]).packets.keys()
    # One flow in a billion needs 1,000 packets to draw its coupons.
    assert all(1_000 < count < 2_000 for count in counts.packets.values())
    assert counts.missed == 0


@each_way
def test_filters_fields_and_odd_frames(lab, way):
    first, later = fragment(V4 / UDP(sport=5, dport=9) / bytes(100), 64)
    packets = [
        first,
        later,
        V4 / UDP(sport=6, dport=9),
        V4 / TCP(sport=6, dport=9),
        IP(src="203.0.113.1", dst="203.0.113.2") / UDP(sport=6, dport=9),
        V6 / IPv6ExtHdrDestOpt() / UDP(sport=6, dport=9),
    ]
    frames = [bytes(ETHERNET / packet) for packet in packets]
    frames += [frames[2][:20], bytes(ETHERNET) + b"\xff" * 50]

    def counted(*options):
        return sense(lab.remote.node, frames, "--protocol=17", *options, *way.split()).packets

    assert counted("--network=198.19.0.0/16", "--without=sourcePort") == {
        (17, V4.src, 0, V4.dst, 9): 2,
        (17, V4.src, 0, V4.dst, 0): 1,
    }
    assert counted("--network=2001:db8::/32", "--port=9") == {(17, V6.src, 6, V6.dst, 9): 1}


@each_way
def test_only_dns_answers_and_irc_lines_are_passed_on(lab, way):
    wanted = [b"answer", b":n!u@h PRIVMSG #c :hello\r\n"]
    packets = [
        V4 / UDP(sport=53, dport=5000) / wanted[0],
        V4 / UDP(sport=5000, dport=53) / b"question",
        V6 / TCP(sport=8000, dport=5000) / wanted[1],
        V6 / TCP(sport=8000, dport=5000) / b":anything else",
    ]
    frames = [bytes(ETHERNET / packet) for packet in packets]

    assert sense(lab.remote.node, frames, "--payloads", *way.split()).payloads == wanted
    assert sense(lab.remote.node, frames, *way.split()).payloads == []


@pytest.mark.parametrize(
    ("capabilities", "capture"), [("+net_admin,+bpf,+perfmon", "ebpf"), ("+net_raw", "ring")]
)
def test_it_takes_what_its_capabilities_allow(lab, capabilities, capture):
    limited = ("setpriv", f"--bounding-set=-all,{capabilities}", "--inh-caps=-all")

    counts = sense(lab.remote.node, distinct_flows(10), prefix=limited)

    assert (counts.capture, len(counts.packets)) == (capture, 10)
