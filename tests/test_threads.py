"""An app whose thread has died or is stuck says so, and is restarted."""

import re

import pytest

from bulkhead_lab import readiness
from support import threads, wait_until
from support.isolation import API
from support.operations import API as OPERATIONS

RESTART_SECONDS = 60


def failures(lab):
    metrics = lab.rest.get(f"{OPERATIONS}/metrics").expect(200).text
    return float(re.search(r"^bulkhead_thread_failures_total (.*)", metrics, re.MULTILINE)[1])


def break_and_await(lab, how, thread, manager):
    before, logged = failures(lab), len(lab.log())
    how(lab.running, thread)
    wait_until(
        lambda: re.search(
            rf"Restarting [\w.]+{manager}: {thread} .*{manager}.*Started",
            lab.log()[logged:],
            re.DOTALL,
        ),
        f"{manager} to be restarted",
        RESTART_SECONDS,
    )
    wait_until(
        lambda: 'app_up{app="portal"} 1' in lab.rest.get(f"{OPERATIONS}/metrics").text, "all"
    )
    assert failures(lab) == before + 1


@pytest.mark.parametrize(
    "how", [threads.kill, pytest.param(threads.suspend, marks=pytest.mark.slow)]
)
def test_a_revocation_works_after_the_engine_has_failed(lab, isolation, how):
    grant = isolation.grant(lab.alice, "web")
    assert lab.alice.reaches(lab.web)
    lab.undo.callback(threads.resume, lab.running, "bulkhead-isolation")

    break_and_await(lab, how, "bulkhead-isolation", "IsolationManager")

    readiness.await_isolation(lab.running)
    wait_until(lambda: lab.alice.reaches(lab.web), "the grant to work again")
    assert isolation.carrying(lab.alice, lab.web)
    lab.rest.delete(f"{API}/grants/{grant}").expect(204)
    wait_until(lambda: not isolation.carrying(lab.alice, lab.web), "no rules")


@pytest.mark.parametrize(
    ("app", "manager"), [("dosguard", "DosguardManager"), ("fwoffload", "OffloadManager")]
)
def test_another_app_answers_after_its_thread_has_died(lab, app, manager):
    break_and_await(lab, threads.kill, f"bulkhead-{app}", manager)

    wait_until(lambda: lab.rest.poll(f"/onos/{app}/status"), f"{app} to answer")
