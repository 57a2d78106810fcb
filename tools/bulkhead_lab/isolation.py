"""Isolation's settings in a running lab, for the demo, the tests and the benchmarks."""

from collections.abc import Iterator
from contextlib import contextmanager

from bulkhead_lab import campus, flows
from bulkhead_lab.install import ISOLATION_SETTINGS
from bulkhead_lab.lab import Lab
from bulkhead_lab.settings import Settings
from bulkhead_lab.waiting import wait_until

API = "/onos/isolation"
SETTINGS = Settings(ISOLATION_SETTINGS, f"{API}/status")
configure, configured = SETTINGS.configure, SETTINGS.configured


@contextmanager
def tracking(lab: Lab) -> Iterator[None]:
    """Has the conntrack pipeline in place meanwhile."""
    with configured(lab, pipeline="conntrack"):
        await_tracking(lab)
        yield


def await_tracking(
    lab: Lab, client: str = "alice", server: str = "portal", port: int = 443
) -> None:
    """Returns when the client's switch lets these connections in by itself."""
    near, far = campus.HOSTS[client], campus.HOSTS[server]

    def rules() -> list[flows.Flow]:
        return flows.dump(lab.node(near.switch), nw_src=near.ip, nw_dst=far.ip, tp_dst=port)

    wait_until(lambda: any("ct(" in rule.actions for rule in rules()), "a tracked permit")
