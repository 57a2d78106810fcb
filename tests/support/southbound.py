"""Lets the tests run on other providers than the lab's."""

import os
from pathlib import Path


def other_southbound() -> list[Path]:
    """The files in BULKHEAD_SOUTHBOUND, which is a list like PATH."""
    names = os.environ.get("BULKHEAD_SOUTHBOUND", "").split(os.pathsep)
    return [Path(name) for name in names if name]
