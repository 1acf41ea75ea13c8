"""Which run's first message is a thread's status card, and which cards are out of date.

Whatever changes an incident marks its cards in the same transaction, so a crash cannot leave one stale.
"""

from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from sre_bot.domain.base import utc_now
from sre_bot.domain.run import Place, Run
from sre_bot.store.database import Part, reads, take_turns, writes
from sre_bot.store.tables import Time, cards, runs

_LEASE = timedelta(seconds=15)
"""How long other replicas leave a card to the one that is drawing it."""
_MOST_AT_ONCE = 20

_NOW = sa.bindparam("now", type_=Time)
_OUTDATE = cards.update().values(version=cards.c.version + 1, due_at=sa.func.coalesce(cards.c.due_at, _NOW))
_OF_INCIDENT = _OUTDATE.where(cards.c.investigation_id == sa.bindparam("incident"))
_INCIDENT_OF_RUN = sa.select(runs.c.investigation_id).where(runs.c.id == sa.bindparam("run"))
_OF_RUN = _OUTDATE.where(cards.c.investigation_id == _INCIDENT_OF_RUN.scalar_subquery())
_OF_OTHER_RUNS = _OF_RUN.where(cards.c.run_id != sa.bindparam("run"))
_DUE = sa.select(cards.c.run_id).where(cards.c.due_at <= _NOW).order_by(cards.c.due_at).limit(_MOST_AT_ONCE)


@dataclass(frozen=True)
class StaleCard:
    run_id: str
    version: int


def outdate(db: sa.Connection, investigation_id: str) -> None:
    db.execute(_OF_INCIDENT, {"incident": investigation_id, "now": utc_now()})


def outdate_by_run(db: sa.Connection, run_id: str, own_too: bool = True) -> None:
    db.execute(_OF_RUN if own_too else _OF_OTHER_RUNS, {"run": run_id, "now": utc_now()})


class Cards(Part):
    @writes
    def claim(self, db: sa.Connection, run: Run, place: Place) -> bool:
        """Whether this run's first message is its thread's card. The first run to ask gets it."""
        take_turns(db)
        key = {"investigation_id": run.investigation_id, "thread": f"{place.channel}:{place.thread_ts}"}
        bearer = db.scalar(sa.select(cards.c.run_id).filter_by(**key))
        if bearer is None:
            db.execute(cards.insert(), {**key, "run_id": run.id, "version": 0})
        return bearer in (None, run.id)

    @reads
    def any_due(self, db: sa.Connection) -> bool:
        return db.scalar(_DUE, {"now": utc_now()}) is not None

    @reads
    def are_fresh(self, db: sa.Connection) -> bool:
        return db.scalar(sa.select(cards.c.run_id).where(cards.c.due_at.is_not(None)).limit(1)) is None

    @writes
    def take_stale(self, db: sa.Connection) -> list[StaleCard]:
        take_turns(db)
        now = utc_now()
        due = cards.update().where(cards.c.run_id.in_(db.scalars(_DUE, {"now": now}).all()))
        taken = due.values(due_at=now + _LEASE).returning(cards.c.run_id, cards.c.version)
        return [StaleCard(*row) for row in db.execute(taken)]

    @writes
    def give_back(self, db: sa.Connection, card: StaleCard, drawn: bool) -> None:
        """Ends the lease. The card stays due unless it was drawn and has not changed since."""
        this = cards.update().where(cards.c.run_id == card.run_id)
        db.execute(this.values(due_at=utc_now()))
        if drawn:
            db.execute(this.where(cards.c.version == card.version).values(due_at=None))
