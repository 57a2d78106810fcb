"""Looks into the JVM of a lab's controller."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bulkhead_lab import java
from bulkhead_lab.controller import SESSION
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import comes_true, say

# The lab's controller does without the compiler, to boot sooner. G1's own goal is pauses of 200 ms.
# Rules outlive many collections, each of which would copy them. A pause grows with the young
# generation, and unloading classes takes 100 ms.
# A heap that is still growing would have its page faults measured.
FULL_JIT = (
    "-XX:TieredStopAtLevel=4 -XX:MaxGCPauseMillis=20 -XX:MaxTenuringThreshold=0"
    " -Xmn48m -XX:-ClassUnloadingWithConcurrentMark"
    " -Xms3g -Xmx3g -XX:+AlwaysPreTouch -XX:+UseTransparentHugePages"
)
CALM_SHARE, CALM_SECONDS = 0.2, 0.5


def await_calm(lab: Lab) -> None:
    """Gives the controller time to finish what the last measurement left it."""
    await_idle(lab.controller.node.path(Path(f"/proc/{_pid(lab)}")))


def await_idle(process: Path) -> None:
    """Takes a folder of /proc. One that stays busy is measured as it is."""

    def used() -> float:
        fields = (process / "stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def idle() -> bool:
        before = used()
        time.sleep(CALM_SECONDS)
        return used() - before < CALM_SHARE * CALM_SECONDS

    comes_true(idle, 30)


def live_megabytes(lab: Lab) -> float:
    """The heap after a full collection, for which the controller stands still."""
    total = _jcmd(lab, "GC.class_histogram").splitlines()[-1]
    return int(re.findall(r"\d+", total)[-1]) / 1e6


def threads(lab: Lab) -> int:
    return len(list(lab.controller.node.path(Path(f"/proc/{_pid(lab)}/task")).iterdir()))


def instances(lab: Lab, prefix: str) -> Counter[str]:
    """The live objects of each class whose name begins so. A lambda counts under its class."""
    counts: Counter[str] = Counter()
    for name, count in _histogram(lab, prefix):
        counts[name.partition("$$Lambda")[0]] += count
    return counts


def copies(lab: Lab, prefix: str) -> Counter[str]:
    """For each class whose name begins so, the class loaders under which it has live objects."""
    return Counter(name for name, _ in _histogram(lab, prefix))


def thread_names(lab: Lab) -> list[str]:
    return re.findall(r'^"(.*?)" #', _jcmd(lab, "Thread.print"), re.MULTILINE)


@contextmanager
def recording(lab: Lab, folder: Path | None, name: str) -> Iterator[None]:
    """Takes a flight recording meanwhile, if there is a folder for it."""
    if folder is None:
        yield
        return
    folder.mkdir(parents=True, exist_ok=True)
    file = folder.resolve() / f"{name}.jfr"
    _jcmd(lab, "JFR.start", "name=bench", "settings=profile")
    try:
        yield
    finally:
        _jcmd(lab, "JFR.stop", "name=bench", f'filename="{file}"')
        say(f"  recorded {file}")


def _histogram(lab: Lab, prefix: str) -> list[tuple[str, int]]:
    rows = re.findall(r"(\d+) +\d+ +(\S+)", _jcmd(lab, "GC.class_histogram"))
    return [(name, int(count)) for count, name in rows if name.startswith(prefix)]


def _pid(lab: Lab) -> int:
    """As the lab numbers processes."""
    node = lab.controller.node
    return int(node.check("pgrep", "-g", node.path(SESSION).read_text().strip(), "-x", "java"))


def _jcmd(lab: Lab, *command: str) -> str:
    pid = _pid(lab)
    try:
        return lab.controller.node.check(java.program("jcmd"), str(pid), *command, timeout=120)
    finally:
        # It would outlive the lab, and mislead the next one whose JVM has the same number.
        Path(f"/tmp/.java_pid{pid}").unlink(missing_ok=True)
