"""The lab behind `tools/lab`, and the installer behind `tools/install`. Standard library only,
but for Mininet in the lab's supervisor."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


class LabError(Exception):
    """A failure whose message tells the user the cause, so that no stack trace is needed."""
