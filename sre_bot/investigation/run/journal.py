"""Applies a run's events to its state, saves the state for a restart, and passes them to the view."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable

from sre_bot.domain.assessment import Answer
from sre_bot.domain.caller import Caller
from sre_bot.domain.events import Drafted, Event, Query, RunState, View
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.run import Run
from sre_bot.reports.markdown import answer_sections
from sre_bot.store.store import Store


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def call_id_of(run: Run, sql: str, turn: int = 0) -> str:
    return f"{run.id}:{turn}:{digest(sql)}"


class Journal:
    def __init__(self, run: Run, state: RunState, store: Store, view: View) -> None:
        self.run = run
        self.state = self._saved = state
        self._store = store
        self._view = view
        self._saving = asyncio.Lock()

    @property
    def model_queries(self) -> list[Query]:
        return [query for query in self.state.queries if query.turn]

    async def emit(self, event: Event) -> None:
        self.state = self.state.after(event)
        # Queries come in bursts and the ledger can replay them, so they are saved with the next event.
        if not isinstance(event, Query):
            await self.save()
        await self._view.show(event, self.state)

    async def save(self) -> None:
        async with self._saving:
            if (state := self.state) != self._saved:
                await self._store.save_state(self.run.id, state)
                self._saved = state

    async def query(
        self,
        caller: Caller,
        sql: str,
        purpose: str,
        fetch: Callable[[Caller], Awaitable[Evidence]],
        turn: int = 0,
    ) -> Evidence:
        """Shows a query as it runs. The same SQL at the same turn keeps its evidence number on a restart."""
        call_id = call_id_of(self.run, sql, turn)
        started = Query(call_id=call_id, sql=sql, purpose=purpose, turn=turn)
        await self.emit(started)
        evidence = await fetch(caller.model_copy(update={"call_id": call_id}))
        await self.emit(
            started.model_copy(update={"number": evidence.number, "report": evidence.result.report})
        )
        return evidence

    async def draft(self, answer: Answer) -> None:
        """Shows a partial answer. One that rewrites sections already shown counts as a new attempt."""
        shown = answer_sections(self.state.answer) if self.state.answer else []
        sections = answer_sections(answer)
        if sections == shown[: len(sections)]:
            return
        extends = bool(shown) and sections[: len(shown)] == shown
        await self.emit(Drafted(attempt=self.state.attempt + (not extends), answer=answer))
