"""From the order to revoke until the last packet gets through, with 1,000 permissions in force."""

import functools
import statistics
import time
from collections.abc import Callable, Iterator

from bulkhead_bench import faucet, isolation_lab, jvm, streams
from bulkhead_bench.results import Result, Setting, percentile, ratio
from bulkhead_bench.streams import RECEIVER, SENDER, Streams
from bulkhead_lab import isolation, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, wait_until

PORTS = range(streams.PORT, streams.PORT + 1000)
RATE = 1000  # datagrams a second, so the figures are up to 1 ms too low
SILENCE_SECONDS = 0.3
TIMES, FAUCET_TIMES, WARM_UP = 200, 10, 3


def revoke(setting: Setting) -> Iterator[Result]:
    lab, part = setting.lab(), 5 if setting.quick else 1
    ours = revocation_times(lab, WARM_UP + TIMES // part)[WARM_UP:]
    others = {} if setting.alone else {"Faucet": _faucet(lab, FAUCET_TIMES // part)}

    def row(name: str, figure: Callable[[list[float]], float], at_most: int | None) -> Result:
        baselines = {other: figure(times) for other, times in others.items()}
        return Result(name, "ms", figure(ours), dict(baselines), at_most)

    yield row("until the last packet, median", statistics.median, None)
    yield row("  least", min, None)
    tail = row("  p99", functools.partial(percentile, percent=99), 100)
    yield tail
    for other, theirs in tail.baselines.items():
        yield Result("p99", f"times {other}'s", ratio(tail.value, theirs), at_most=1)


def revocation_times(lab: Lab, times: int, *, tracked: bool = False) -> list[float]:
    services = [isolation_lab.service(f"udp{port}", RECEIVER.name, "udp", port) for port in PORTS]
    found = []
    with isolation_lab.offering(lab, services), progress(f"Revoking {times} times"):
        for port in PORTS[1:]:
            isolation_lab.grant(lab, SENDER.ip, f"udp{port}")
        jvm.await_calm(lab)
        for _ in range(times):
            grant = isolation_lab.grant(lab, SENDER.ip, f"udp{PORTS[0]}")
            order = functools.partial(isolation_lab.revoke, lab, grant)
            if tracked:
                isolation.await_tracking(lab, SENDER.name, RECEIVER.name, PORTS[0], "udp")
            found.append(_time_to_stop(lab, PORTS[0], order, answered=tracked))
    return found


def _faucet(lab: Lab, times: int) -> list[float]:
    found = []
    with faucet.controlling(lab, PORTS) as peer, progress(f"Reloading Faucet {times} times"):
        for done, port in enumerate(PORTS[:times], 1):
            peer.write(PORTS[done:])
            found.append(_time_to_stop(lab, port, peer.reload))
            peer.await_rules(len(PORTS) - done)
    readiness.introduce_hosts(lab)
    return found


def _time_to_stop(
    lab: Lab, port: int, order: Callable[[], None], *, answered: bool = False
) -> float:
    with streams.streaming(lab, [RATE], port, answered=answered) as stream:
        settled = time.time() + 0.1
        wait_until(lambda: stream.all_arrive_after(settled), "the stream to flow", interval=0.02)
        ordered = time.time()
        order()
        wait_until(lambda: _is_silent(stream), "the stream to stop", 100)
        (arrivals,) = stream.arrivals().values()
    return 1000 * (arrivals[-1] - ordered)


def _is_silent(stream: Streams) -> bool:
    return not stream.all_arrive_after(time.time() - SILENCE_SECONDS)
