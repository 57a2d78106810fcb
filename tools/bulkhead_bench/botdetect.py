"""botdetect on recorded traces, and on imitations in the lab."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from bulkhead_bench.microbench import output
from bulkhead_bench.results import Result, Setting
from bulkhead_lab import CHECKOUT, bots, campus
from bulkhead_lab.waiting import comes_true, progress, say

INFECTED = {
    "bots/windows-beacon.binetflow.gz": "192.168.1.112",
    "bots/sality.binetflow.gz": "192.168.1.128",
    "bots/remcos.conn.log.gz": "192.168.1.107",
    "bots/vertical-scan.conn.json": "192.168.1.9",
}
BENIGN = ("flows/normal-campus-desktop.binetflow.gz", "flows/normal-7-p2p.binetflow.gz")
WITH_MODEL = "with a model"


def traces(setting: Setting) -> Iterator[Result]:
    """Beside the defaults, a neural network that is trained on the other five traces."""
    if not all((setting.traces / name).exists() for name in (*INFECTED, *BENIGN)):
        say(f"Skipping the traces: {setting.traces} lacks some")
        return
    benign: list[list[Any]] = [[], []]
    for name in (*INFECTED, *BENIGN):
        with progress(f"Replaying {name}"):
            plain, learnt = _replay(setting.traces / name), _replay_with_model(setting.traces, name)
        if name in INFECTED:
            ours, theirs = (
                sum(host["address"] == INFECTED[name] for host in hosts)
                for hosts in (plain, learnt)
            )
            yield Result(
                f"{name}: infected host listed", "hosts", ours, {WITH_MODEL: theirs}, at_least=1
            )
        else:
            benign = [benign[0] + plain, benign[1] + learnt]
    for verdict, most in (("bot", 0), ("suspect", 1)):
        ours, theirs = (sum(host["verdict"] == verdict for host in hosts) for hosts in benign)
        yield Result(
            f"benign traces: {verdict}s", "hosts", ours, {WITH_MODEL: theirs}, at_most=most
        )


def imitations(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    infected = {campus.HOSTS[name].ip for name in ("bob", "mallory", "phone")}
    with ExitStack() as undo, progress("Imitating bots and honest programs"):
        running = bots.Imitations(lab, undo)
        running.start_office()
        comes_true(lambda: infected <= bots.listed(lab).keys(), 60)
        running.stop()
        bots.await_quiet(lab)
        listed = set(bots.listed(lab))
    yield Result("imitations found", "hosts", len(listed & infected), at_least=len(infected))
    yield Result("honest hosts listed", "hosts", len(listed - infected), at_most=0)


def _replay_with_model(folder: Path, tested: str) -> list[Any]:
    known = [f"--bot={bot}={folder / name}" for name, bot in INFECTED.items() if name != tested]
    known += [f"--benign={folder / name}" for name in BENIGN if name != tested]
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "model.json")
        output(CHECKOUT / "tools/bulkhead", "botdetect", "train", *known, "--output", model)
        return _replay(folder / tested, "--model", model)


def _replay(*arguments: str | Path) -> list[Any]:
    report = output(CHECKOUT / "tools/bulkhead", "botdetect", "replay", "--json", *arguments)
    return list(json.loads(report)["hosts"])
