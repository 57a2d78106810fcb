"""Puts a running lab on one of isolation's pipelines."""

from collections.abc import Iterator
from contextlib import contextmanager

from bulkhead_lab import campus, isolation
from bulkhead_lab.lab import Lab
from bulkhead_lab.settings import START_SECONDS
from bulkhead_lab.waiting import wait_until

CONNTRACK, EXACT, MIXED = "conntrack", "exact", "mixed"
# The switches that track, for each choice.
TRACKING = {CONNTRACK: campus.SWITCHES, EXACT: (), MIXED: ("s1", "s4")}
LATER_TABLES = range(1, 6)


def select(lab: Lab, pipeline: str) -> None:
    """Returns when the switches have the flows of the lab's standing rules."""
    before = tracking_switches(lab)
    if before != TRACKING[pipeline] or pipeline == EXACT:
        # By way of exact, so that isolation asks each switch anew.
        isolation.configure(lab, pipeline=EXACT)
        _await_no_flow(lab, "ct(")
        if TRACKING[MIXED] in (before, TRACKING[pipeline]):
            _await_no_flow(lab, "table=")
            for switch in set(campus.SWITCHES) - set(TRACKING[MIXED]):
                _close_later_tables(lab, switch, closed=pipeline == MIXED)
        if pipeline != EXACT:
            isolation.configure(lab, pipeline=CONNTRACK)
    await_pipeline(lab, pipeline)


@contextmanager
def using(lab: Lab, pipeline: str) -> Iterator[None]:
    """Has a pipeline in place meanwhile."""
    tracking = tracking_switches(lab)
    before = next(name for name, switches in TRACKING.items() if switches == tracking)
    try:
        select(lab, pipeline)
        yield
    finally:
        select(lab, before)


def await_pipeline(lab: Lab, pipeline: str) -> None:
    wait_until(
        lambda: tracking_switches(lab) == TRACKING[pipeline],
        f"the {pipeline} pipeline",
        START_SECONDS,
    )
    if pipeline != EXACT:
        isolation.await_tracking(lab)


def tracking_switches(lab: Lab) -> tuple[str, ...]:
    status = wait_until(
        lambda: lab.rest.poll(isolation.SETTINGS.status), "isolation's status", START_SECONDS
    )
    found = {table["switch"] for table in status["tables"] if table["pipeline"] == CONNTRACK}
    return tuple(switch for switch in campus.SWITCHES if campus.device_id(switch) in found)


def _await_no_flow(lab: Lab, text: str) -> None:
    dump = ("ovs-ofctl", "-O", "OpenFlow13", "--no-stats", "dump-flows")
    wait_until(
        lambda: all(text not in lab.node(name).check(*dump, name) for name in campus.SWITCHES),
        f"the flows with {text!r} to go",
        START_SECONDS,
    )


def _close_later_tables(lab: Lab, switch: str, *, closed: bool) -> None:
    """Open vSwitch can always track, so this makes it refuse the flows as another switch would."""
    if closed:
        create = ("--id=@table", "create", "Flow_Table", "flow_limit=0", "overflow_policy=refuse")
        tables = (f"flow_tables:{table}=@table" for table in LATER_TABLES)
        lab.node(switch).check("ovs-vsctl", *create, "--", "set", "Bridge", switch, *tables)
    else:
        numbers = map(str, LATER_TABLES)
        lab.node(switch).check("ovs-vsctl", "remove", "Bridge", switch, "flow_tables", *numbers)
