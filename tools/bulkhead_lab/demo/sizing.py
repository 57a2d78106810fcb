"""A proxy is profiled, and gets the CPU that a higher load needs."""

from bulkhead_lab import sizing
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab

TITLE = "sizing: a proxy gets the CPU that its latency limit needs"
KIND, RATE, FLOWS = "proxy", 100, 24


def run(lab: Lab, narrator: Narrator) -> None:
    with sizing.chain(lab, [KIND]) as chain:
        narrator.tell("A spare tinyproxy is measured at ten working points.")
        chain.start_run(KIND, KIND, sizing.SMALL_GRID)
        sizing.await_run(lab, KIND)
        (profile,) = sizing.rows(lab, "profiles", name=KIND)
        narrator.check(f"it has a model, {profile['chosen']}", profile["chosen"] is not None)

        limit = chain.limit_for(RATE, FLOWS)
        narrator.tell(
            f"{FLOWS} clients use another, with a tenth of a core. The limit is {limit} ms."
        )
        chain.allot([sizing.LEAST_CPU])
        chain.define(limit, automatic=True)
        with chain.loaded(RATE, sizing.SIZE, FLOWS):
            for state in ("over", "within"):
                status = chain.await_state(state, FLOWS)
                narrator.check(
                    f"it is {state} the limit",
                    (status["measured"]["p95Millis"] > limit) == (state == "over"),
                )
                narrator.show(f"p95 {status['measured']['p95Millis']:.0f} ms; {status['note']}")
