"""The state of a run's conversation: its queries, drafts and limits. It imports no model library."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile
from typing import Any

from pydantic import BaseModel

from sre_bot.domain.assessment import Action, Answer, Assessment, Claim, Links
from sre_bot.domain.brief import Brief
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence, Outcome
from sre_bot.domain.run import Spend
from sre_bot.investigation.agent.answer_schema import (
    MalformedDraft,
    assessment_in,
    is_casual,
    read_assessment,
    read_sentence,
    within_word_limit,
)
from sre_bot.investigation.agent.budget import Budget, NearLimit
from sre_bot.investigation.run.context import RunContext
from sre_bot.investigation.run.journal import Journal, digest
from sre_bot.investigation.run.promises import without_promises
from sre_bot.redact import Redactor
from sre_bot.text.safe import shorten
from sre_bot.verification.check import check
from sre_bot.verification.knowledge import Knowledge
from sre_bot.verification.links import build_links
from sre_bot.verification.walk import claims_of

_IDLE_ROUNDS = 2
_ROWS_COMPARED = 200
_ROWS_ON_THE_LOOP = 5000


class Progress(BaseModel):
    """Saved after each model response. Updates are idempotent, since a restart replays the last one."""

    opened_at: datetime
    messages: list[Any] = []
    model: str | None = None
    """The model that replied last."""
    turns: int = 0
    dearest: Spend = Spend()
    """The most tokens and the highest cost of any one call so far."""
    priced: bool = True
    """False once a call's price is unknown."""
    seen: dict[str, int] = {}
    """The turn in which each distinct result first came back."""
    repair_turn: int | None = None
    answer_turn: int = 0
    """The latest turn in which the model tried to answer instead of querying."""
    cut_short: str | None = None
    """Why the model was told to stop querying and answer."""
    body: Assessment | Claim | None = None
    """The latest whole answer, checked. It stands if its repair never arrives."""
    draft: Assessment | None = None
    """`body` before the check. A repair replaces some of its sections."""

    @property
    def earlier(self) -> Assessment | None:
        return self.draft or (self.body if isinstance(self.body, Assessment) else None)


@dataclass
class AgentState:
    context: RunContext
    brief: Brief | None
    journal: Journal
    progress: Progress
    budget: Budget
    known: Knowledge
    evidence: dict[int, Evidence]
    redactor: Redactor
    service_notes: str
    now: Callable[[], datetime | None]
    failures: list[str] = field(default_factory=list)
    """Each model that could not answer, and why."""

    async def query(self, sql: str, purpose: str, fetch: Callable[[Caller], Awaitable[Evidence]]) -> None:
        sql, purpose = self.redactor.text(sql), self.redactor.text(purpose)
        caller = self.context.caller(self.now())
        found = await self.journal.query(caller, sql, purpose, fetch, self.progress.turns)
        self.evidence[found.number] = found
        report = found.result.report
        if report.outcome is Outcome.EMPTY:
            self.note_result(" ".join(sql.lower().split()))
        elif report.row_count:
            rows = found.result.table.slice(0, _ROWS_COMPARED)
            self.note_result(f"{report.row_count} {[column.to_pylist() for column in rows.columns]}")

    def note_result(self, result: str) -> None:
        self.progress.seen.setdefault(digest(result), self.progress.turns)

    async def limit(self) -> NearLimit | None:
        progress = self.progress
        limit = await self.budget.limit(progress.turns, progress.dearest)
        idle = progress.turns - max([*progress.seen.values(), progress.answer_turn])
        if limit is None and idle >= _IDLE_ROUNDS:
            return NearLimit("two rounds of queries brought no new evidence")
        return limit

    async def show(self, sections: Mapping[str, Any]) -> None:
        """Shows the finished sections. One that fails the check waits for its repair, if one can come."""
        if self.progress.earlier:
            return
        try:
            written, _ = read_assessment(sections, self.redactor.text)
        except MalformedDraft:
            return
        leading = dict(takewhile(lambda section: section[1] is not None, written))
        checked = await self._check(Assessment(**leading))
        if self.progress.repair_turn is not None or not self._faults(checked):
            await self.journal.draft(without_promises(Answer(body=checked, links=self.links(checked))))

    async def submit(self, output: Mapping[str, Any] | str) -> str | None:
        """Checks and keeps the model's answer. Returns a request to repair its faults, at most once a run."""
        progress = self.progress
        written, faults = self._read(output)
        checked = await self._check(written)
        faults += [*self._faults(checked), *_steps_without_kind(checked)]
        if isinstance(written, Assessment):
            progress.draft, progress.body = written, checked
        elif progress.earlier is None:
            # Plain text never replaces an assessment: a model may answer a repair with only an apology.
            progress.body = within_word_limit(checked) if isinstance(checked, Claim) else checked
        if not faults or progress.repair_turn not in (None, progress.turns):
            return None
        limit = await self.budget.limit(progress.turns, progress.dearest)
        if limit and limit.spent:
            return None
        progress.repair_turn = progress.turns
        again = "call assess with only the fields named here" if progress.draft else "answer again"
        order = f"The check found these faults. Refer to the evidence, or leave it out. Then {again}."
        return "\n".join([f"{order} This is your only chance.", *(f"- {fault}" for fault in faults)])

    def links(self, body: Assessment | Claim) -> Links:
        briefed = self.brief.links if self.brief else Links()
        return build_links(body, self.known, self.context.alerts, self.service_notes, briefed)

    async def _check(self, written: Assessment | Claim) -> Assessment | Claim:
        if sum(len(each.result.table) for each in self.evidence.values()) <= _ROWS_ON_THE_LOOP:
            return check(written, self.known)
        # Searching a large result takes long enough to hold up the other runs.
        return await asyncio.to_thread(check, written, self.known)

    def _read(self, output: Mapping[str, Any] | str) -> tuple[Assessment | Claim, list[str]]:
        if isinstance(output, str) and (sections := assessment_in(output)):
            output = sections
        if not isinstance(output, str):
            written, faults = read_assessment(output, self.redactor.text, self.progress.earlier)
            return written, [f"{name}: {fault}" for name, fault in faults.items()]
        claim = read_sentence(self.redactor.text(output))
        if self.context.run.assesses_alert:
            return claim, ["An alert needs a full assessment: call assess."]
        too_long = ["A plain reply has under 100 words and no headings; call assess if you need more."]
        return claim, [] if is_casual(output) else too_long

    def _faults(self, checked: Assessment | Claim) -> list[str]:
        sections = dict(checked) if isinstance(checked, Assessment) else {"reply": checked}
        return [
            f'{name}: "{shorten(claim.text, 70)}": {"; ".join(claim.unverified)}'
            for name, section in sections.items()
            for claim in claims_of(section)
            if claim.unverified
        ]


def _steps_without_kind(checked: Assessment | Claim) -> list[str]:
    steps = (one for one in claims_of(checked) if isinstance(one, Action) and one.unchecked)
    return [f'mitigation: "{shorten(step.text, 70)}": it has no `kind`' for step in steps]
