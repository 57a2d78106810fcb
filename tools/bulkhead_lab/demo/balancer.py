"""Connections spread over a pool, and stay on a backend that is taken out of it."""

from collections import Counter
from contextlib import ExitStack
from http import HTTPStatus

from bulkhead_lab import balancer, campus, isolation
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab

TITLE = "balancer: a connection stays on its backend when the pool changes"
CONNECTIONS = 40


def run(lab: Lab, narrator: Narrator) -> None:
    narrator.tell(f"Three backends are put behind {balancer.ADDRESS}, and alice gets a grant.")
    with balancer.running(lab) as pool, ExitStack() as undo:
        request = {"address": campus.HOSTS["alice"].ip, "service": balancer.POOL, "seconds": 600}
        lab.rest.post(f"{isolation.API}/grants", request).expect(HTTPStatus.CREATED)
        alice = lab.node("alice")
        kept = [undo.enter_context(balancer.connect(alice)) for _ in range(CONNECTIONS)]
        before = [balancer.ask(connection) for connection in kept]
        narrator.show(", ".join(f"{count} to {name}" for name, count in Counter(before).items()))
        narrator.check("her connections reach all three", set(before) == set(pool.backends))

        narrator.tell("shop3 is taken out of the pool.")
        pool.set_pool({"shop1": 1, "shop2": 1})
        pool.await_states({"shop3": "leaving"})
        later = (undo.enter_context(balancer.connect(alice)) for _ in range(CONNECTIONS))
        narrator.check("new ones avoid it", set(map(balancer.ask, later)) == {"shop1", "shop2"})
        narrator.check("no earlier one has moved", list(map(balancer.ask, kept)) == before)
