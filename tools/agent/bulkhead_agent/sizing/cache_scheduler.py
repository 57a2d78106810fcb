"""The scheduler of chapter 5 of Durner's thesis. It divides the last-level cache so that the
busiest function is as little busy as it can be."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

Ways = Mapping[str, int]  # those that some functions have to themselves; the others share the rest


@dataclass(frozen=True)
class CacheUse:
    utilisation: float
    ways: float  # how much of the cache it occupies


def schedule(
    attempt: Callable[[Ways], Mapping[str, CacheUse]], spare_ways: int, least_ways: int
) -> Ways:
    """Gives the busiest function more until none is left, and returns the best division seen.

    `attempt` puts a division in force, and measures once the cache has settled.
    """
    ways: dict[str, int] = {}
    best: tuple[float, Ways] = (float("inf"), {})
    while sum(ways.values()) <= spare_ways:
        uses = attempt(ways)
        busiest = max(uses, key=lambda name: uses[name].utilisation)
        if uses[busiest].utilisation < best[0]:
            best = (uses[busiest].utilisation, ways)
        more = ways[busiest] + 1 if busiest in ways else max(least_ways, int(uses[busiest].ways))
        ways = ways | {busiest: more}
    return best[1]
