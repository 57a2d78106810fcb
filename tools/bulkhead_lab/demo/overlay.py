"""A tenant's heavy flow moves to the racks' tunnel."""

import select
import socket

from bulkhead_lab import datagrams, overlay, traffic
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true

TITLE = "overlay: the racks take over the tunnelling of a heavy flow"
RATE, PORT = 1_000, 9000


def run(lab: Lab, narrator: Narrator) -> None:
    narrator.tell("The tenants red and blue have the same addresses, on two hypervisors.")
    far = overlay.WORKLOADS["red2"].addresses[0]
    with (
        overlay.running(lab) as racks,
        lab.node("red1").socket(kind=socket.SOCK_DGRAM) as sender,
        lab.node("red2").socket(kind=socket.SOCK_DGRAM) as red,
        lab.node("blue2").socket(kind=socket.SOCK_DGRAM) as blue,
    ):
        for receiver in (red, blue):
            receiver.bind((far, PORT))
        sender.connect((far, PORT))
        narrator.tell(f"red sends {RATE} datagrams a second.")
        with datagrams.paced(sender, RATE):
            narrator.check(
                "its flow is offloaded",
                comes_true(lambda: racks.flows().get("red", {}).get("offloaded"), 60),
            )
            narrator.check("red's ping still gets through", traffic.pings(lab.node("red1"), far, 5))
        reached = select.select([red, blue], [], [], 0)[0]
        narrator.check("only red's workload got the datagrams", reached == [red])
