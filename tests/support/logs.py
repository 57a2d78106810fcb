"""What controllers logged during a test, for the report of its failure."""

import re

import pytest

LINES, LINES_OF_AN_ENTRY = 200, 15
SOURCES = pytest.StashKey()


def watch(item, title, read):
    """`read` gives a whole log, of which the report shows the end of what is added from now on."""
    start = len(read())
    item.stash.setdefault(SOURCES, {})[title] = lambda: read()[start:]


def sections(item):
    return [(title, _digest(read())) for title, read in item.stash.get(SOURCES, {}).items()]


def _digest(log):
    """Shows each entry once, since a flood's stack traces would push out all else."""
    entries = {}
    for entry in re.split(r"^(?=\d{4}-\d\d-\d\dT)", log, flags=re.MULTILINE):
        entries.setdefault(entry.partition(" | ")[2], entry)
    lines = [line for entry in entries.values() for line in entry.splitlines()[:LINES_OF_AN_ENTRY]]
    return "\n".join(lines[-LINES:])
