"""Everything that must outlive the process. Whatever is handed in is already redacted."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from sre_bot.config.settings import Settings
from sre_bot.domain.assessment import leading_hypothesis
from sre_bot.domain.base import UserError
from sre_bot.domain.events import RunState
from sre_bot.domain.run import Feedback, Investigation, Post, Run, RunStatus, Spend
from sre_bot.store import rows
from sre_bot.store.cards import outdate_by_run
from sre_bot.store.database import Database, Part, database_url, looks_up, reads, upsert, writes
from sre_bot.store.facts import Facts
from sre_bot.store.migrations import migrate
from sre_bot.store.schedule import ScheduleRows
from sre_bot.store.tables import Time, conversations, evidence, marks, posts, runs, spend, states

if TYPE_CHECKING:
    from sre_bot.domain.evidence import Ledger

_ID = sa.bindparam("id", type_=sa.Text)
_RUNS = rows.RUNS.where(runs.c.investigation_id == _ID)
_STATE = sa.select(states.c.state).where(states.c.run_id == _ID)
_STOPPED_BY = sa.select(runs.c.stopped_by).where(runs.c.id == _ID)
_MESSAGES = sa.select(conversations.c.messages).where(conversations.c.run_id == _ID)
_ANY_EVIDENCE = sa.select(evidence.c.number).where(evidence.c.investigation_id == _ID).limit(1)
_MARK = sa.select(marks.c.value).where(marks.c.key == _ID)
_POSTS = sa.select(posts).where(posts.c.run_id == _ID)
_ASKED = sa.select(runs.c.created_at, runs.c.asking).where(
    runs.c.investigation_id == _ID, runs.c.asking.is_not(None)
)
_SPENT_BY_RUN = rows.SPENT.where(spend.c.run_id == _ID)
_SPENT_SINCE = rows.SPENT.where(spend.c.time >= sa.bindparam("since", type_=Time))
_SPENT_BY_INVESTIGATION = _SPENT_SINCE.where(spend.c.investigation_id == _ID)
_SPENT_ON_ALERTS = _SPENT_SINCE.where(~spend.c.for_people)
_EVER = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Accounts:
    investigation: Spend
    """Spent since a person last renewed this investigation's budget."""
    today: Spend
    alerts_today: Spend


class Store(Part):
    @cached_property
    def ledger(self) -> Ledger:
        # Commands that read no rows do not pay for importing Arrow.
        from sre_bot.store.ledger import StoredLedger

        return StoredLedger(self.database)

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.database)

    @writes
    def open(self, db: sa.Connection, investigation: Investigation, run: Run) -> None:
        """Adds an investigation made in a terminal, with its first run."""
        rows.add_investigation(db, investigation)
        rows.add_run(db, run, in_terminal=True)

    @writes
    def add_run(self, db: sa.Connection, run: Run) -> None:
        rows.add_run(db, run, in_terminal=True)

    @looks_up
    def investigation(self, db: sa.Connection, investigation_id: str) -> Investigation:
        investigation = rows.read_investigation(db, investigation_id)
        if investigation is None:
            raise UserError(f"there is no investigation {investigation_id}; `sre-bot history` lists them")
        return investigation

    @looks_up
    def run(self, db: sa.Connection, run_id: str) -> Run | None:
        return rows.read_run(db, run_id)

    @looks_up
    def runs(self, db: sa.Connection, investigation_id: str) -> list[Run]:
        """Oldest first."""
        return [rows.run_from(row) for row in db.execute(_RUNS, {"id": investigation_id})]

    @writes
    def finish(self, db: sa.Connection, run_id: str, status: RunStatus, time: datetime) -> None:
        ScheduleRows(db).finish(run_id, status, time)

    @looks_up
    def stop_requested(self, db: sa.Connection, run_id: str) -> bool:
        return db.scalar(_STOPPED_BY, {"id": run_id}) is not None

    @looks_up
    def has_evidence(self, db: sa.Connection, run: Run) -> bool:
        """Whether any run of its investigation has kept a result."""
        return db.scalar(_ANY_EVIDENCE, {"id": run.investigation_id}) is not None

    @looks_up
    def state(self, db: sa.Connection, run_id: str) -> RunState:
        return db.scalar(_STATE, {"id": run_id}) or RunState()

    @writes
    def save_state(self, db: sa.Connection, run_id: str, state: RunState) -> None:
        upsert(db, states, run_id=run_id, state=state)
        if state.brief or state.answer or state.finished:
            outdate_by_run(db, run_id, own_too=False)
        if state.finished and state.answer and (cause := leading_hypothesis(state.answer.body)):
            db.execute(runs.update().where(runs.c.id == run_id).values(cause=cause.text))

    @looks_up
    def messages(self, db: sa.Connection, run_id: str) -> bytes | None:
        """The model's conversation so far, as JSON."""
        messages: bytes | None = db.scalar(_MESSAGES, {"id": run_id})
        return messages

    @writes
    def save_messages(self, db: sa.Connection, run_id: str, messages: bytes) -> None:
        upsert(db, conversations, run_id=run_id, messages=messages)

    @writes
    def add_spend(
        self, db: sa.Connection, run: Run, call: str, model: str, used: Spend, time: datetime
    ) -> None:
        """`call` names one model call of the run, so recording it again counts it once."""
        whose: dict[str, Any] = {"investigation_id": run.investigation_id, "for_people": run.by_person}
        upsert(db, spend, run_id=run.id, call=call, time=time, model=model, **whose, **dict(used))

    @reads
    def spent(self, db: sa.Connection, run_id: str | None = None) -> Spend:
        """What one run has spent, or all runs."""
        return _sum(db, _SPENT_BY_RUN if run_id else rows.SPENT, id=run_id)

    @looks_up
    def accounts(self, db: sa.Connection, investigation_id: str, midnight: datetime) -> Accounts:
        """What counts against each budget, over all replicas."""
        asked = db.execute(_ASKED, {"id": investigation_id})
        renewed = max((row.created_at for row in asked if row.asking.renews_budget), default=_EVER)
        return Accounts(
            investigation=_sum(db, _SPENT_BY_INVESTIGATION, id=investigation_id, since=renewed),
            today=_sum(db, _SPENT_SINCE, since=midnight),
            alerts_today=_sum(db, _SPENT_ON_ALERTS, since=midnight),
        )

    @looks_up
    def posts(self, db: sa.Connection, run_id: str) -> dict[str, Post]:
        """The run's messages, by slot."""
        return {row.slot: Post(**row._mapping) for row in db.execute(_POSTS, {"id": run_id})}

    @writes
    def save_post(self, db: sa.Connection, run_id: str, slot: str, post: Post) -> None:
        upsert(db, posts, run_id=run_id, slot=slot, **dict(post))

    @writes
    def forget_post(self, db: sa.Connection, run_id: str, slot: str) -> None:
        db.execute(posts.delete().where(posts.c.run_id == run_id, posts.c.slot == slot))

    @looks_up
    def mark(self, db: sa.Connection, key: str) -> str | None:
        """A small value, such as how far a channel has been read."""
        value: str | None = db.scalar(_MARK, {"id": key})
        return value

    @writes
    def save_mark(self, db: sa.Connection, key: str, value: str) -> None:
        upsert(db, marks, key=key, value=value)

    @looks_up
    def feedback(self, db: sa.Connection, run_id: str) -> Feedback:
        return rows.read_feedback(db, run_id)


def _sum(db: sa.Connection, query: sa.Executable, **values: Any) -> Spend:
    return Spend(**db.execute(query, values).one()._mapping)


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    database = Database(database_url(settings))
    try:
        await _prepare(database)
        yield Store(database)
    finally:
        await database.close()


async def _prepare(database: Database) -> None:
    try:
        await database.write(migrate)
    except sa.exc.DBAPIError as error:
        reason = str(error.orig).strip().splitlines()[0]
        where = database.file or f"at {database.url.host or 'its socket'}"
        setting = "SRE_DATA_DIR" if database.file else "SRE_DATABASE_URL"
        raise UserError(f"cannot use the database {where}: {reason}; check {setting}") from None
