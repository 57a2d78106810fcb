"""What controllers logged during a test, for the report of its failure."""

import pytest

LINES = 200
SOURCES = pytest.StashKey()


def watch(item, title, read):
    """`read` gives a whole log, of which the report shows the end of what is added from now on."""
    start = len(read())
    item.stash.setdefault(SOURCES, {})[title] = lambda: read()[start:]


def sections(item):
    return [
        (title, "\n".join(read().splitlines()[-LINES:]))
        for title, read in item.stash.get(SOURCES, {}).items()
    ]
