"""Whether qosprobe tells the lab's switches apart, and what a guarantee is worth under a flood."""

import time
from collections.abc import Iterator

from bulkhead_bench.results import Result, Setting
from bulkhead_lab import contention, qosprobe
from bulkhead_lab.contention import GOLD, GUARANTEED_KBPS
from bulkhead_lab.waiting import progress

ROUNDS = 10
EXPECTED = {"s1": "as-promised", "s2": "ignores-queues", "s3": "wrong-shares"}
PROMISED = {"flow1Kbps": 9000, "flow2Kbps": 1000}
WINDOWS, WINDOW_SECONDS, SETTLING_SECONDS = 5, 4, 2


def switches(setting: Setting) -> Iterator[Result]:
    """No run is tried again: an inconclusive one counts as a miss."""
    lab = setting.lab()
    requests = [qosprobe.request("guarantee", switch, **qosprobe.SHORT) for switch in EXPECTED]
    rounds = []
    with qosprobe.probes(lab, list(EXPECTED)):
        for number in range(1, ROUNDS + 1):
            with progress(f"Probing three switches, round {number} of {ROUNDS}"):
                rounds.append(qosprobe.run_together(lab, requests))
    told = sum([run["finding"] for run in runs] == list(EXPECTED.values()) for runs in rounds)
    yield Result(f"all three told apart, of {ROUNDS}", "rounds", told, at_least=ROUNDS)
    yield Result("repeated", "trials", sum(len(run["discarded"]) for r in rounds for run in r))
    for flow, (metric, promised) in enumerate(PROMISED.items(), 1):
        worst = [_worst_error(runs, metric, promised) for runs in zip(*rounds, strict=True)]
        others = {"s2": worst[1], "s3": worst[2]}
        yield Result(f"s1's worst error of flow {flow}", "%", worst[0], others, at_most=10)


def guarantee(setting: Setting) -> Iterator[Result]:
    """alice's TCP against mallory's UDP at twice the port's rate, through isolation."""
    lab = setting.lab()
    shares = []
    with (
        progress("Flooding a guaranteed service, with its class and without"),
        qosprobe.probes(lab, ["s1"]),
        contention.services(lab, GOLD),
        contention.contest(lab) as (stream, _),
    ):
        for qos_class in (GOLD, None):
            contention.set_class(lab, qos_class)
            time.sleep(SETTLING_SECONDS)
            rates = [contention.rates(WINDOW_SECONDS, stream)[0] for _ in range(WINDOWS)]
            shares.append([100 * rate / GUARANTEED_KBPS for rate in rates])
    kept, lost = shares
    mean: dict[str, float | None] = {"no class": sum(lost) / WINDOWS}
    yield Result("of the guarantee, mean", "%", sum(kept) / WINDOWS, mean, at_least=90)
    worst = f"of the guarantee, worst {WINDOW_SECONDS} s"
    yield Result(worst, "%", min(kept), {"no class": min(lost)}, at_least=90)


def _worst_error(runs: tuple[qosprobe.Run, ...], metric: str, promised: int) -> float | None:
    if any(metric not in run["metrics"] for run in runs):
        return None
    return float(max(100 * abs(run["metrics"][metric]["mean"] / promised - 1) for run in runs))
