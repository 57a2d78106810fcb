"""Two transfers that share a path end up on both."""

from bulkhead_lab import routing, transfers
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true

TITLE = "routing: two transfers that share a path end up on both"
FIRST_PORT = 41_000
BUSY_KBPS = routing.KBPS // 2


def run(lab: Lab, narrator: Narrator) -> None:
    narrator.tell("The trunks are slowed to 10 Mbit/s. alice starts two downloads from media.")
    with routing.slowed(lab), transfers.offered(lab, "alice") as running:
        for port in routing.ports_on_one_path(lab, "alice", FIRST_PORT):
            running.start("alice", port)

        def busy_paths() -> int:
            return sum(kbps > BUSY_KBPS for kbps in routing.server_loads(lab))

        narrator.check("they share one path", comes_true(lambda: busy_paths() == 1, 20))
        narrator.show(f"together they get {running.kbps_over(1) / 1000:.1f} Mbit/s")
        narrator.check("one is moved to the other", comes_true(lambda: busy_paths() > 1, 60))
        narrator.show("{traffic}: {reason}".format(**routing.rows(lab, "moves")[0]))
        narrator.show(f"together they get {running.kbps_over(1) / 1000:.1f} Mbit/s")
        narrator.check("neither was broken", running.broken() == 0)
