"""The benchmarks' own arithmetic, which needs no lab."""

import math
import socket
import struct

import pytest

from bulkhead_bench.isolation_connect import count_packet_ins
from bulkhead_bench.isolation_load import search
from bulkhead_bench.isolation_overload import fairness, recovery
from bulkhead_bench.results import percentile
from bulkhead_bench.switchsim import Attempt
from bulkhead_bench.tap import Packet, streams
from bulkhead_lab import LabError

ALICE, WEB = socket.inet_aton("10.0.0.11"), socket.inet_aton("10.0.1.10")


def segment(addresses, source, destination, flags):
    return b"before" + addresses + struct.pack("!HH9xB6x", source, destination, flags)


def said(payload, source=40000, destination=6653, at=0):
    return Packet(0, False, source, destination, False, payload, at % 2**32)


@pytest.mark.parametrize("start", [0, 2**31 - 3, 2**32 - 3])
def test_segments_that_come_late_or_twice_are_read_once_and_in_order(start):
    parts = [(b"cd", 2), (b"ab", 0), (b"cd", 2), (b"def", 3), (b"", 7), (b"e", 4)]

    found = streams(said(payload, at=start + offset) for payload, offset in parts)

    assert found == {(40000, 6653): b"abcdef"}


def test_a_gap_in_a_stream_is_an_error():
    with pytest.raises(LabError, match="missed 3 bytes"):
        streams([said(b"ab"), said(b"f", at=5)])


def test_a_percentile_is_one_of_the_samples():
    assert percentile(range(1000, 0, -1), 99) == 990
    assert percentile([3, 1, 2], 99) == 3


def test_packet_ins_are_counted_in_both_directions_and_across_segments():
    syn = segment(ALICE + WEB, 10_001, 8001, 0x02)
    channel = [
        said(syn[:9]),
        said(segment(WEB + ALICE, 8001, 10_001, 0x12), source=40001),
        said(syn[9:] + segment(ALICE + WEB, 10_001, 8001, 0x10), at=9),
        said(syn, source=6653, destination=40000),  # a packet-out
    ]

    assert count_packet_ins(channel) == {(10_001, True): 2, (10_001, False): 1}


@pytest.mark.parametrize("start", [20, 700, 9000])
def test_the_search_ends_just_under_the_highest_rate(start):
    assert 700 / 1.1 <= search(start, lambda rate: rate <= 700, 1.1) <= 700


def test_one_stall_does_not_end_the_search():
    stalls = iter([True])

    def holds(rate):
        return not next(stalls, False) and rate <= 700

    assert 700 / 1.1 <= search(200, holds, 1.1) <= 700


def test_the_search_finds_nothing_where_nothing_holds():
    assert search(200, lambda rate: False, 1.1) is None


def device(number, asked, served):
    return [Attempt(number, 0, 5 if i < served else math.inf) for i in range(asked)]


def test_shedding_is_fair_when_only_the_greedy_lose_and_lose_alike():
    assert fairness(device(1, 10, 10) + device(2, 100, 40) + device(3, 200, 40)) == 1


def test_shedding_at_random_is_unfair_to_the_modest():
    modest = [attempt for number in range(3) for attempt in device(number, 20, 10)]

    assert fairness(modest + device(3, 100, 50)) < 0.7


def test_recovery_takes_calm_seconds_in_a_row():
    millis = [5, 5, 5, 900, 5, 5, 900, 5, 5, 5]
    attempts = [Attempt(1, second + 0.5, took) for second, took in enumerate(millis)]

    assert recovery(attempts, end=3) == 4
    assert recovery(attempts[:-1], end=3) is None
