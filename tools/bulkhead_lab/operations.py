"""Changes to a running lab's controller that return when traffic can flow again."""

from collections.abc import Iterator
from contextlib import contextmanager

from bulkhead_lab import build, install, readiness
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress


def restart(lab: Lab, *, kill: bool = False) -> None:
    with stopped(lab, kill=kill):
        pass


@contextmanager
def stopped(lab: Lab, *, kill: bool = False) -> Iterator[None]:
    """Has no controller meanwhile. It keeps its data, so the policy is not loaded again."""
    had_isolation = install.ISOLATION in readiness.active_apps(lab)
    with progress("Killing the controller" if kill else "Stopping the controller"):
        lab.controller.stop(kill=kill)
    try:
        yield
    finally:
        with progress("Starting the controller"):
            lab.controller.start()
            readiness.await_controller(lab)
            with lab.controller.log_on_failure():
                readiness.await_topology(lab)
                if had_isolation or install.ISOLATION in readiness.active_apps(lab):
                    readiness.await_isolation(lab)
                for app in readiness.active_apps(lab):
                    install.await_routes(lab.rest, app)


def reinstall(lab: Lab) -> list[dict[str, str]]:
    """Rebuilds and upgrades the apps, and loads the lab's policy as it is now."""
    build.refresh()
    with lab.controller.log_on_failure():
        report = install.install(lab.rest, install.built_apps())
        readiness.await_topology(lab)
        readiness.prepare_isolation(lab)
    return report
