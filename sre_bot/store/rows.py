"""Investigations and runs, to and from their rows."""

from typing import Any

import sqlalchemy as sa

from sre_bot.domain.run import Investigation, Place, Run
from sre_bot.store import tables
from sre_bot.store.database import upsert

UNFINISHED = tables.runs.c.status.in_(["queued", "running"])
RUNS = sa.select(*(tables.runs.c[name] for name in Run.model_fields)).order_by(tables.runs.c.position)

_INVESTIGATION = sa.select(tables.investigations).where(tables.investigations.c.id == sa.bindparam("id"))
_ALERTS = (
    sa.select(tables.runs.c.alert)
    .where(tables.runs.c.investigation_id == sa.bindparam("id"), tables.runs.c.kind.in_(["alert", "update"]))
    .order_by(tables.runs.c.position)
)


def run_from(row: sa.Row[Any]) -> Run:
    return Run(**row._mapping)


def read_investigation(db: sa.Connection, investigation_id: str) -> Investigation | None:
    row = db.execute(_INVESTIGATION, {"id": investigation_id}).first()
    if row is None:
        return None
    alerts = db.scalars(_ALERTS, {"id": investigation_id})
    return Investigation(**row._mapping, alerts=tuple(alert for alert in alerts if alert))


def add_investigation(db: sa.Connection, investigation: Investigation) -> None:
    """Its alerts are stored with the runs that they start."""
    row = dict(investigation)
    alerts = row.pop("alerts")
    db.execute(tables.investigations.insert(), {**row, "rule": alerts[0].title if alerts else None})
    if investigation.place:
        add_thread(db, investigation.place, investigation.id)


def add_thread(db: sa.Connection, place: Place, investigation_id: str) -> None:
    upsert(db, tables.threads, channel=place.channel, ts=place.thread_ts, investigation_id=investigation_id)


def add_run(db: sa.Connection, run: Run) -> None:
    db.execute(tables.runs.insert(), dict(run))
