"""How long a sign-in by PEAP takes while another port of the same switch floods EAPOL."""

import re
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from http import HTTPStatus
from pathlib import Path

from bulkhead_bench.results import Result, Setting, ratio
from bulkhead_lab import LabError, dosguard, isolation, radius
from bulkhead_lab.flood import MAX_SECONDS, STRANGERS, Flood
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress

RATE, ROUNDS, SIGN_INS, LIMIT_SECONDS = 4_000, 3, 5, 20
EVENT = re.compile(r"([\d.]+): eth0: CTRL-EVENT-EAP-(STARTED|SUCCESS)")


def flood(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    calm: list[float] = []
    flooded: dict[bool, list[float]] = {False: [], True: []}
    with ExitStack() as undo:
        radius.prepare(lab)
        undo.callback(radius.server(lab).stop)
        radius.start(lab, {"alice": ()})
        file = radius.peap(lab, "alice")
        undo.callback(lab.rest.delete, f"{radius.API}/settings")
        lab.rest.put(f"{radius.API}/settings", radius.settings()).expect(HTTPStatus.OK)
        _sign_ins(lab, file)  # to warm up
        for number in range(1 if setting.quick else ROUNDS):
            with progress(f"Round {number + 1}"):
                calm += _sign_ins(lab, file)
                for observing, times in flooded.items():
                    times.extend(_sign_ins_in_a_flood(lab, file, observing=observing))
    for observing, times in flooded.items():
        name = "dosguard only observing" if observing else "by default"
        ours, theirs = statistics.median(times), statistics.median(calm)
        yield Result(f"{name}: median sign-in", "ms", ours, {"no flood": theirs})
        yield Result("  the slowest", "ms", max(times), {"no flood": max(calm)})
        yield Result("  median over that with no flood", "ratio", ratio(ours, theirs), at_most=2)


def _sign_ins_in_a_flood(lab: Lab, file: Path, *, observing: bool) -> list[float]:
    with ExitStack() as undo:
        undo.callback(isolation.unbind, lab, STRANGERS)
        undo.callback(dosguard.lift_all, lab)
        undo.enter_context(dosguard.configured(lab, observeOnly=observing))
        undo.enter_context(Flood(lab, "mallory", "eapol", RATE, MAX_SECONDS))
        return _sign_ins(lab, file)


def _sign_ins(lab: Lab, file: Path) -> list[float]:
    return [_sign_in(lab, file) for _ in range(SIGN_INS)]


def _sign_in(lab: Lab, file: Path) -> float:
    """In milliseconds, by the supplicant's own log. It idles for seconds before it begins."""
    command = ["timeout", str(LIMIT_SECONDS), *radius.supplicant(file), "-t"]
    times: dict[str, float] = {}
    with lab.node("alice").popen(
        command, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        for found in filter(None, map(EVENT.match, process.stdout or ())):
            times.setdefault(found[2], float(found[1]))
            if "SUCCESS" in times:
                process.terminate()
                return 1000 * (times["SUCCESS"] - times["STARTED"])
    raise LabError(f"alice did not sign in within {LIMIT_SECONDS} s")
