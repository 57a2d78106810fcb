"""The benchmarks' own arithmetic, which needs no lab."""

import socket
import struct

from bulkhead_bench.isolation_connect import count_packet_ins
from bulkhead_bench.results import percentile
from bulkhead_bench.tap import Packet

ALICE, WEB = socket.inet_aton("10.0.0.11"), socket.inet_aton("10.0.1.10")


def segment(addresses, source, destination, flags):
    return b"before" + addresses + struct.pack("!HH9xB6x", source, destination, flags)


def said(payload, source=40000, destination=6653):
    return Packet(0, False, source, destination, False, payload)


def test_a_percentile_is_one_of_the_samples():
    assert percentile(range(1000, 0, -1), 99) == 990
    assert percentile([3, 1, 2], 99) == 3


def test_packet_ins_are_counted_in_both_directions_and_across_segments():
    syn = segment(ALICE + WEB, 10_001, 8001, 0x02)
    channel = [
        said(syn[:9]),
        said(segment(WEB + ALICE, 8001, 10_001, 0x12), source=40001),
        said(syn[9:] + segment(ALICE + WEB, 10_001, 8001, 0x10)),
        said(syn, source=6653, destination=40000),  # a packet-out
    ]

    assert count_packet_ins(channel) == {(10_001, True): 2, (10_001, False): 1}
