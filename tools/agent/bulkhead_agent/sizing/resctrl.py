"""Linux's interface to cache allocation, as the kernel's Documentation/arch/x86/resctrl has it."""

import errno
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from bulkhead_agent import AgentError

PREFIX = "bulkhead-"


class Resctrl:
    """Each function has a group. What none owns is left to the default group, and to the others."""

    def __init__(
        self,
        root: Path,
        make: Callable[[Path], None] = os.mkdir,
        remove: Callable[[Path], None] = os.rmdir,
    ) -> None:
        info = root / "info/L3"
        if not (info / "cbm_mask").exists() or not (root / "info/L3_MON").exists():
            raise AgentError(f"{root} offers no allocation and monitoring of the L3 cache")
        if others := [
            each.name for each in root.glob("*/schemata") if not each.parent.name.startswith(PREFIX)
        ]:
            raise AgentError(f"{root} has {len(others)} groups of another program's")
        self._root, self._make, self._remove = root, make, remove
        self.ways = int((info / "cbm_mask").read_text(), 16).bit_count()
        self.least_ways = max(1, int((info / "min_cbm_bits").read_text()))
        self.most_groups = int((info / "num_closids").read_text()) - 1
        self.release()  # after a crash
        sizes = self._l3_line(root / "size")
        self._caches = list(sizes)
        self._way_bytes = int(sizes[self._caches[0]]) / self.ways

    def assign(self, name: str, threads: Iterable[str]) -> None:
        group = self._root / f"{PREFIX}{name}"
        if not group.exists():
            self._make(group)
        for thread in threads:
            try:
                with (group / "tasks").open("a") as tasks:
                    tasks.write(f"{thread}\n")
            except OSError as error:
                if error.errno != errno.ESRCH:
                    raise

    def divide(self, owned: Mapping[str, int]) -> None:
        """Each mask is one run of bits, as Intel's processors demand. The shared ways are the
        highest, which is where network cards write."""
        first, masks = 0, {}
        for name, count in owned.items():
            masks[f"{PREFIX}{name}"] = ((1 << count) - 1) << first
            first += count
        shared = (1 << self.ways) - (1 << first)
        for group in (self._root, *self._groups()):
            self._set_mask(group, masks.get(group.name, shared), self._caches)

    def occupied_ways(self, name: str) -> float:
        """On the socket where it has most."""
        counters = (self._root / f"{PREFIX}{name}").glob("mon_data/mon_L3_*/llc_occupancy")
        readings = [file.read_text().strip() for file in counters]  # or "Unavailable"
        return (
            max((int(each) for each in readings if each.isdecimal()), default=0) / self._way_bytes
        )

    def release(self) -> None:
        for group in self._groups():
            with suppress(FileNotFoundError):
                self._remove(group)
        self._set_mask(self._root, (1 << self.ways) - 1, self._l3_line(self._root / "schemata"))

    def _groups(self) -> list[Path]:
        return sorted(self._root.glob(f"{PREFIX}*"))

    @staticmethod
    def _set_mask(group: Path, mask: int, caches: Iterable[str]) -> None:
        (group / "schemata").write_text(
            "L3:" + ";".join(f"{cache}={mask:x}" for cache in caches) + "\n"
        )

    @staticmethod
    def _l3_line(file: Path) -> dict[str, str]:
        lines = dict(line.strip().split(":") for line in file.read_text().splitlines())
        return dict(part.split("=") for part in lines["L3"].split(";"))
