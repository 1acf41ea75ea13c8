"""Evidence for as long as the process lives, for commands that have no store."""

from collections import defaultdict
from dataclasses import replace

from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence, Result


class MemoryLedger:
    def __init__(self) -> None:
        self._evidence: defaultdict[str | None, list[Evidence]] = defaultdict(list)
        self._calls: dict[tuple[str | None, str | None], Evidence] = {}

    async def record(self, caller: Caller, query: str, purpose: str, result: Result) -> Evidence:
        if earlier := await self.replay(caller):
            return earlier
        kept = self._evidence[caller.investigation_id]
        kept.append(evidence := Evidence(len(kept) + 1, query, purpose, utc_now(), replace(result, scans=())))
        if caller.call_id is not None:
            self._calls[caller.investigation_id, caller.call_id] = evidence
        return evidence

    async def replay(self, caller: Caller) -> Evidence | None:
        return self._calls.get((caller.investigation_id, caller.call_id))

    async def get(self, investigation_id: str | None, number: int) -> Evidence | None:
        kept = self._evidence[investigation_id]
        return kept[number - 1] if 0 < number <= len(kept) else None

    async def all(self, investigation_id: str | None) -> list[Evidence]:
        return list(self._evidence[investigation_id])
