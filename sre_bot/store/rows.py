"""Investigations and runs, to and from their rows."""

from typing import Any

import sqlalchemy as sa

from sre_bot.domain.run import Feedback, Investigation, Place, Run, Spend
from sre_bot.store import tables
from sre_bot.store.database import upsert


def among(column: sa.ColumnElement[str], *values: str) -> sa.ColumnElement[bool]:
    """`IN`, for a statement that is built once. Given bare values, SQLAlchemy rewrites it at each use."""
    return column.in_([sa.literal(value) for value in values])


UNFINISHED = sa.and_(among(tables.runs.c.status, "queued", "running"), ~tables.runs.c.in_terminal)
"""What the bot still owes. A run that was cut off in a terminal has no thread to finish in."""
RUNS = sa.select(*(tables.runs.c[name] for name in Run.model_fields)).order_by(tables.runs.c.position)
SPENT = sa.select(
    *(sa.func.coalesce(sa.func.sum(tables.spend.c[name]), 0).label(name) for name in Spend.model_fields)
)

_RUN = RUNS.where(tables.runs.c.id == sa.bindparam("id"))
_FEEDBACK = _RUN.with_only_columns(
    tables.runs.c.finished_at.label("answered_at"), tables.runs.c.decision, tables.runs.c.verdict
)
_INVESTIGATION = sa.select(tables.investigations).where(tables.investigations.c.id == sa.bindparam("id"))
_ALERTS = (
    sa.select(tables.runs.c.alert)
    .where(tables.runs.c.investigation_id == sa.bindparam("id"), tables.runs.c.alert.is_not(None))
    .order_by(tables.runs.c.position)
)


def run_from(row: sa.Row[Any]) -> Run:
    return Run(**row._mapping)


def read_run(db: sa.Connection, run_id: str) -> Run | None:
    row = db.execute(_RUN, {"id": run_id}).first()
    return run_from(row) if row else None


def read_feedback(db: sa.Connection, run_id: str) -> Feedback:
    row = db.execute(_FEEDBACK, {"id": run_id}).first()
    return Feedback(**row._mapping) if row else Feedback()


def read_investigation(db: sa.Connection, investigation_id: str) -> Investigation | None:
    row = db.execute(_INVESTIGATION, {"id": investigation_id}).first()
    if row is None:
        return None
    alerts = db.scalars(_ALERTS, {"id": investigation_id})
    return Investigation(**row._mapping, alerts=tuple(alerts))


def add_investigation(db: sa.Connection, investigation: Investigation) -> None:
    """Its alerts are stored with the runs that they start."""
    row = dict(investigation)
    alerts = row.pop("alerts")
    db.execute(tables.investigations.insert(), {**row, "rule": alerts[0].title if alerts else None})
    if investigation.place:
        add_thread(db, investigation.place, investigation.id)


def add_thread(db: sa.Connection, place: Place, investigation_id: str) -> None:
    upsert(db, tables.threads, channel=place.channel, ts=place.thread_ts, investigation_id=investigation_id)


def add_run(db: sa.Connection, run: Run, in_terminal: bool = False) -> None:
    db.execute(tables.runs.insert(), {**dict(run), "in_terminal": in_terminal})
