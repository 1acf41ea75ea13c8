"""Which service calls which."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping


class Dependencies:
    def __init__(self, edges: Iterable[tuple[str, str]] = ()) -> None:
        self.edges = frozenset(edges)
        self._callees: dict[str, set[str]] = defaultdict(set)
        self._callers: dict[str, set[str]] = defaultdict(set)
        for caller, callee in self.edges:
            self._callees[caller].add(callee)
            self._callers[callee].add(caller)

    def neighbours(self, service: str) -> set[str]:
        return {*self._callees.get(service, ()), *self._callers.get(service, ())}

    def in_line(self, service: str, others: Collection[str]) -> bool:
        """Whether each of the others is upstream or downstream of the service, by way of the others alone.

        Two callers of one database are neither, and nor are two services behind one gateway.
        """
        return set(others) <= _reached(service, self._callees, others) | _reached(
            service, self._callers, others
        )


def _reached(start: str, steps: Mapping[str, set[str]], through: Collection[str]) -> set[str]:
    reached, frontier = {start}, [start]
    while frontier:
        further = steps.get(frontier.pop(), set()).intersection(through) - reached
        reached |= further
        frontier += further
    return reached
