"""Traffic tells three switches apart, and a guarantee holds on the one that passed."""

from bulkhead_lab import contention, qosprobe
from bulkhead_lab.contention import GUARANTEED_KBPS, Transfer
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true

TITLE = "qosprobe: a guarantee holds where a switch was seen to keep it"

EXPECTED = {
    "s1": ("as-promised", "s1 keeps the guarantee"),
    "s2": ("ignores-queues", "s2 ignores its queues"),
    "s3": ("wrong-shares", "s3 has queues, with other shares"),
}
WINDOW_SECONDS = 3


def run(lab: Lab, narrator: Narrator) -> None:
    narrator.tell("s1, s2 and s3 each get a port of 10 Mbit/s that is promised to be split 9 to 1.")
    qosprobe.set_up(lab)  # and left in place, for whoever keeps the lab
    narrator.tell(f"The same experiment runs on all three, for 15 s: POST {qosprobe.API}/runs")
    requests = [qosprobe.request("guarantee", switch, **qosprobe.SHORT) for switch in EXPECTED]
    for found, (finding, claim) in zip(
        qosprobe.conclude(lab, requests), EXPECTED.values(), strict=True
    ):
        narrator.show(f"{found['verdict']}: {found['reason']}")
        narrator.check(claim, found["finding"] == finding)

    narrator.tell("alice uses a service behind s1's port, whose class is guaranteed 9 Mbit/s.")
    narrator.tell("mallory floods the same port with 20 Mbit/s of UDP, and marks it as that class.")
    with contention.services(lab, contention.GOLD), contention.contest(lab) as (stream, flood):
        kept = comes_true(lambda: _share(narrator, stream, flood) >= 0.9, 20)
        narrator.check("alice keeps at least 90% of the guaranteed rate", kept)
        narrator.tell("The operator takes the class off the service.")
        contention.set_class(lab, None)
        lost = comes_true(lambda: _share(narrator, stream, flood) < 0.2, 20)
        narrator.check("the flood crowds her out", lost)


def _share(narrator: Narrator, stream: Transfer, flood: Transfer) -> float:
    alice, mallory = contention.rates(WINDOW_SECONDS, stream, flood)
    narrator.show(f"alice {alice:,.0f} kbit/s, mallory {mallory:,.0f} kbit/s")
    return alice / GUARANTEED_KBPS
