"""What a benchmark is given, and what it gives."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bulkhead_lab.lab import Lab


@dataclass(frozen=True)
class Setting:
    lab: Callable[[], Lab]  # starts the lab when it is first needed
    traces: Path
    peer: Path | None = None  # the .oar of ONOS's fwd
    quick: bool = False
    alone: bool = False  # without the baselines that take long
    rate: int | None = None  # where the search for the highest load begins
    profiles: Path | None = None  # a folder for flight recordings


@dataclass(frozen=True)
class Result:
    """One figure for the app and for each baseline. None stands for something that never came."""

    name: str
    unit: str
    value: float | None
    baselines: dict[str, float | None] = field(default_factory=dict)
    at_most: float | None = None
    at_least: float | None = None

    @property
    def target(self) -> str | None:
        if self.at_most is not None:
            return f"at most {self.at_most:g}"
        return None if self.at_least is None else f"at least {self.at_least:g}"

    @property
    def met(self) -> bool | None:
        if self.at_most is not None:
            return self.value is not None and self.value <= self.at_most
        if self.at_least is not None:
            return self.value is not None and self.value >= self.at_least
        return None

    def to_json(self) -> dict[str, object]:
        names = ("name", "unit", "value", "baselines", "target", "met")
        return {name: getattr(self, name) for name in names}


Benchmark = Callable[[Setting], Iterator[Result]]


def percentile(samples: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always one of the samples."""
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


def ratio(ours: float | None, theirs: float | None) -> float | None:
    return ours / theirs if ours is not None and theirs else None


def table(results: Sequence[Result]) -> str:
    baselines = list(dict.fromkeys(name for result in results for name in result.baselines))
    rows = [["", "bulkhead", *baselines, "target", ""]]
    for result in results:
        others = [_figure(result.baselines[b]) if b in result.baselines else "" for b in baselines]
        verdict = {True: "met", False: "MISSED", None: ""}[result.met]
        label = f"{result.name} ({result.unit})"
        rows.append([label, _figure(result.value), *others, result.target or "", verdict])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _figure(value: float | None) -> str:
    if value is None:
        return "never"
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"
