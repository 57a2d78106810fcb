"""How a step of the demo tells what it does and what it finds."""

from typing import TextIO, TypedDict


class Check(TypedDict):
    step: str
    claim: str
    passed: bool


class CheckFailedError(Exception):
    """Ends a step, whose later checks would mean nothing."""


class Narrator:
    def __init__(self, title: str, output: TextIO) -> None:
        self.checks: list[Check] = []
        self._title = title
        self._output = output
        self._print(f"\n{title}\n{'=' * len(title)}")

    def tell(self, action: str) -> None:
        self._print(f"\n{action}")

    def show(self, evidence: str) -> None:
        self._print(f"          {evidence}")

    def check(self, claim: str, holds: bool) -> None:
        self.record(claim, passed=holds)
        if not holds:
            raise CheckFailedError(claim)

    def record(self, claim: str, *, passed: bool) -> None:
        self.checks.append({"step": self._title, "claim": claim, "passed": passed})
        self._print(f"  {'ok' if passed else 'FAILED':<8}{claim}")

    def _print(self, text: str) -> None:
        print(text, file=self._output, flush=True)
