"""Which end of a bad link between two entities is at fault."""

from collections import defaultdict
from collections.abc import Mapping

from sre_bot.domain.topology import Edge

_EVEN = 0.5
_CALLER_DOUBT = 0.05
"""With no other evidence, a bad link is blamed on the callee."""


def ends_at_fault(links: Mapping[Edge, float], own_trouble: Mapping[str, float]) -> dict[Edge, str]:
    """Picks the end to blame for each bad link. `links` rates each link from 0 (healthy) to 1.

    A network fault in one entity spoils all of its links, in and out. So blame goes to the end whose other
    links are bad too, or that is in trouble itself.
    """
    touching: dict[str, list[float]] = defaultdict(list)
    for link, badness in links.items():
        for end in link:
            touching[end].append(badness)

    def suspicion(end: str, badness: float) -> float:
        others = sum(min(other / badness, 1.0) for other in touching[end]) - 1
        return (others + _EVEN) / len(touching[end]) + min(own_trouble.get(end, 0.0) / badness, 1.0)

    def at_fault(caller: str, callee: str, badness: float) -> str:
        is_caller = suspicion(caller, badness) > max(suspicion(callee, badness), _EVEN) + _CALLER_DOUBT
        return caller if is_caller else callee

    return {link: at_fault(*link, badness) for link, badness in links.items() if badness}
