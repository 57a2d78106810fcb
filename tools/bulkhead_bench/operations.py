"""What mutual TLS adds to a packet-in, and for how long an upgrade or a restore stops traffic."""

import os
import socket
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address
from itertools import pairwise

from bulkhead_bench import isolation_lab, jvm
from bulkhead_bench.results import Result, Setting, percentile
from bulkhead_lab import LabError, campus, install, launcher, readiness, tls
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress, wait_until

API = "/onos/bulkhead/api"
ASKER = campus.HOSTS["alice"]
WARM_UP, SAMPLES, GAP_SECONDS = 20_000, 3_000, 0.003
ARP_REPLY = b"\0\2"


def costs(setting: Setting) -> Iterator[Result]:
    """In a lab of its own, since one that has moved to TLS stays there."""
    os.environ["JAVA_OPTS"] = f"{jvm.FULL_JIT} {os.environ.get('JAVA_OPTS', '')}"
    share = 10 if setting.quick else 1
    with (
        launcher.launch(f"bench-tls-{os.getpid()}", ports="free", pipeline="exact") as lab,
        # Throughout, since dosguard's count of one measurement lasts into the next.
        isolation_lab.unlimited(lab),
    ):
        plain = _measure(lab, share)
        tls.enable(lab)
        readiness.introduce_hosts(lab)
        secure = _measure(lab, share)
        isolation_lab.grant(lab, ASKER.ip, "web")
        backup = lab.rest.get(f"{API}/backup").expect(200).body
        restoring = _pause(lab, lambda: lab.rest.post(f"{API}/restore", backup).expect(200))
        upgrading = _pause(lab, lambda: install.install(lab.rest, install.built_apps()))
    for name, percent in (("median", 50), ("p99", 99)):
        ours, theirs = percentile(secure, percent), percentile(plain, percent)
        yield Result(f"packet-in and answer over TLS, {name}", "ms", ours, {"plaintext": theirs})
    added = statistics.median(secure) - statistics.median(plain)
    yield Result("added to the median", "ms", added)
    yield Result("no new connections during a restore", "s", restoring)
    yield Result("no new connections during an upgrade", "s", upgrading)


def _pause(lab: Lab, operation: Callable[[], object]) -> float:
    """The longest time between two connections that alice makes to web meanwhile."""
    made: list[float] = []

    def connects() -> bool:
        if reached := isolation_lab.reaches_web(lab, 0.2):
            made.append(time.monotonic())
        return reached

    wait_until(connects, "a first connection")
    with ThreadPoolExecutor() as pool:
        running = pool.submit(operation)
        while not running.done():
            connects()
            time.sleep(0.1)
        running.result()
    wait_until(connects, "connections to work again", 120)
    return max(later - earlier for earlier, later in pairwise(made))


def _measure(lab: Lab, share: int) -> list[float]:
    """Isolation answers ARP itself, so each request crosses the control channel once each way."""
    request = b"".join(
        [
            readiness.ARP_REQUEST + bytes.fromhex(ASKER.mac.replace(":", "")),
            ip_address(ASKER.addresses[0]).packed + bytes(6),
            ip_address(campus.PORTAL.addresses[0]).packed,
        ]
    )
    with (
        progress("Timing packet-ins"),
        lab.node(ASKER.name).socket(socket.AF_PACKET, socket.SOCK_DGRAM) as raw,
    ):
        raw.bind(("eth0", readiness.ETH_P_ARP))
        raw.settimeout(10)

        def ask() -> float:
            began = time.perf_counter()
            raw.sendto(request, ("eth0", readiness.ETH_P_ARP, 0, 0, b"\xff" * 6))
            try:
                while raw.recv(64)[6:8] != ARP_REPLY:
                    pass
            except TimeoutError:
                raise LabError("an ARP request went unanswered") from None
            return 1000 * (time.perf_counter() - began)

        for _ in range(WARM_UP // share):
            ask()
        jvm.await_calm(lab)
        samples = []
        for _ in range(SAMPLES // share):
            time.sleep(GAP_SECONDS)
            samples.append(ask())
        return samples
