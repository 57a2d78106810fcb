"""How long a laptop's connection falls silent when it roams to another access point."""

import itertools
import statistics
import time
from collections.abc import Iterator

from bulkhead_bench import isolation_lab, streams
from bulkhead_bench.results import Result, Setting
from bulkhead_bench.streams import RECEIVER, SENDER
from bulkhead_lab import access_points, pipelines
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import progress

RATE, ROAMS, WATCH_SECONDS = 200, 9, 1.5


def roam(setting: Setting) -> Iterator[Result]:
    lab = setting.lab()
    service = isolation_lab.service("stream", RECEIVER.name, "udp", streams.PORT)
    for pipeline in (pipelines.CONNTRACK, pipelines.EXACT):
        with (
            pipelines.using(lab, pipeline),
            isolation_lab.offering(lab, [service]),
            access_points.wifi(lab, SENDER.name),
            progress(f"Roaming on {pipeline}"),
        ):
            isolation_lab.grant(lab, SENDER.ip, "stream")
            with streams.streaming(lab, [RATE], answered=True) as running:
                usual = _silence(lab, running, "ap1")
                # Never straight back, which needs no probing.
                places = itertools.islice(itertools.cycle(access_points.SWITCHES), 1, ROAMS + 1)
                silences = [_silence(lab, running, name) for name in places]
        baseline: dict[str, float | None] = {"staying": usual}
        yield Result(f"{pipeline}: median roam", "ms", statistics.median(silences), baseline)
        yield Result(f"{pipeline}: worst roam", "ms", max(silences), baseline, at_most=1000)


def _silence(lab: Lab, running: streams.Streams, access_point: str) -> float:
    began = time.time()
    access_points.roam(lab, SENDER.name, access_point)
    time.sleep(WATCH_SECONDS)
    (arrivals,) = running.arrivals().values()
    moments = [began, *(moment for moment in arrivals if moment > began), time.time()]
    return 1000 * max(later - earlier for earlier, later in itertools.pairwise(moments))
