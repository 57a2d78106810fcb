"""The demo: one step for each app. A step is a module with a TITLE and a `run(lab, narrator)`."""

from typing import TextIO

from bulkhead_lab import LabError
from bulkhead_lab.demo import (
    balancer,
    botdetect,
    doctor,
    dosguard,
    fwoffload,
    isolation,
    outage,
    overlay,
    portal,
    qosprobe,
    routing,
    sizing,
)
from bulkhead_lab.demo.narrator import Check, CheckFailedError, Narrator
from bulkhead_lab.lab import Lab

STEPS = (
    isolation,
    portal,
    dosguard,
    fwoffload,
    qosprobe,
    botdetect,
    routing,
    sizing,
    doctor,
    balancer,
    overlay,
    outage,
)


def run(lab: Lab, output: TextIO) -> list[Check]:
    """A step ends at its first failure. The others still run."""
    checks: list[Check] = []
    for step in STEPS:
        narrator = Narrator(step.TITLE, output)
        try:
            with lab.controller.log_on_failure():
                step.run(lab, narrator)
        except CheckFailedError:
            pass
        except LabError as error:
            narrator.record(str(error), passed=False)
        checks += narrator.checks
    passed = sum(check["passed"] for check in checks)
    print(f"\n{passed} of {len(checks)} checks passed.", file=output, flush=True)
    return checks
