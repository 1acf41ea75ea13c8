"""Evidence in memory, for commands that have no store and for outside MCP clients."""

import math
import secrets
from collections import Counter, OrderedDict
from dataclasses import replace

from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence, Result


class MemoryLedger:
    """Keeps results by number, and evicts the least recently used ones past its limits.

    Newer HTTP clients have no session to tell them apart. With `many_clients`, a result's number is
    therefore random and never listed, so that only the client which received it can name it.
    """

    def __init__(
        self, many_clients: bool = False, most_results: float = math.inf, most_bytes: float = math.inf
    ) -> None:
        self._many_clients = many_clients
        self._most_results = most_results
        self._most_bytes = most_bytes
        self._recorded: Counter[str | None] = Counter()
        self._kept: OrderedDict[tuple[str | None, int], Evidence] = OrderedDict()
        self._calls: dict[tuple[str | None, str | None], int] = {}
        self._bytes = 0

    async def record(self, caller: Caller, query: str, purpose: str, result: Result) -> Evidence:
        if earlier := await self.replay(caller):
            return earlier
        owner = caller.investigation_id
        self._recorded[owner] += 1
        number = 10**14 + secrets.randbelow(9 * 10**14) if self._many_clients else self._recorded[owner]
        evidence = self._kept[owner, number] = Evidence(
            number, query, purpose, utc_now(), replace(result, scans=())
        )
        if caller.call_id is not None:
            self._calls[owner, caller.call_id] = number
        self._bytes += _size(evidence)
        while len(self._kept) > 1 and (
            len(self._kept) > self._most_results or self._bytes > self._most_bytes
        ):
            self._bytes -= _size(self._kept.popitem(last=False)[1])
        return evidence

    async def replay(self, caller: Caller) -> Evidence | None:
        number = self._calls.get((caller.investigation_id, caller.call_id))
        return None if number is None else await self.get(caller.investigation_id, number)

    async def get(self, investigation_id: str | None, number: int) -> Evidence | None:
        if evidence := self._kept.get((investigation_id, number)):
            self._kept.move_to_end((investigation_id, number))
        return evidence

    async def all(self, investigation_id: str | None) -> list[Evidence]:
        own = (evidence for (owner, _), evidence in self._kept.items() if owner == investigation_id)
        return [] if self._many_clients else sorted(own, key=lambda evidence: evidence.number)


def _size(evidence: Evidence) -> int:
    return int(evidence.result.table.nbytes) + len(evidence.query) + len(evidence.purpose)
