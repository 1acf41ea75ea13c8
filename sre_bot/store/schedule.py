"""How far each run has got, and which replicas are alive to carry it on."""

from collections.abc import Collection
from datetime import datetime, timedelta

import sqlalchemy as sa

from sre_bot.domain.run import Place, Run, RunKind
from sre_bot.store import rows
from sre_bot.store.database import Part, reads, writes
from sre_bot.store.tables import investigations, replicas, runs

_THIS = runs.c.id == sa.bindparam("run")
_BEGIN = (
    runs.update()
    .where(_THIS, rows.UNFINISHED)
    .values(status="running", attempts=runs.c.attempts + 1)
    .returning(runs.c.attempts)
)
_BRIEFED = runs.update().where(_THIS).values(briefed=True)
_POSITION = sa.select(runs.c.position).where(_THIS).correlate(None).scalar_subquery()
_OTHERS = sa.select(runs.c.id).where(
    runs.c.investigation_id == sa.bindparam("investigation"),
    runs.c.kind.in_(sa.bindparam("kinds")),
    rows.UNFINISHED,
)
_EARLIER = _OTHERS.where(runs.c.position < _POSITION).order_by(runs.c.position.desc()).limit(1)
_EARLIER_UNBRIEFED = _EARLIER.where(~runs.c.briefed)
_LATER = _OTHERS.where(runs.c.position > _POSITION).limit(1)


class Schedule(Part):
    @writes
    def begin(self, db: sa.Connection, run_id: str) -> int | None:
        """Counts an attempt and returns its number, or None if the run has ended or been deleted."""
        attempt: int | None = db.scalar(_BEGIN, {"run": run_id})
        return attempt

    @writes
    def set_briefed(self, db: sa.Connection, run_id: str) -> None:
        db.execute(_BRIEFED, {"run": run_id})

    @writes
    def set_place(self, db: sa.Connection, run: Run, place: Place) -> None:
        db.execute(runs.update().where(runs.c.id == run.id).values(place=place))
        placeless = (investigations.c.id == run.investigation_id, investigations.c.place.is_(None))
        db.execute(investigations.update().where(*placeless).values(place=place))
        rows.add_thread(db, place, run.investigation_id)

    @writes
    def set_url(self, db: sa.Connection, investigation_id: str, url: str) -> None:
        db.execute(investigations.update().where(investigations.c.id == investigation_id).values(url=url))

    @reads
    def ahead_of(
        self, db: sa.Connection, run: Run, kinds: Collection[RunKind], unbriefed: bool
    ) -> str | None:
        """The nearest earlier run of the investigation that is still going."""
        run_id: str | None = db.scalar(_EARLIER_UNBRIEFED if unbriefed else _EARLIER, _among(run, kinds))
        return run_id

    @reads
    def has_later_update(self, db: sa.Connection, run: Run) -> bool:
        return db.scalar(_LATER, _among(run, ["update"])) is not None

    @reads
    def unfinished(self, db: sa.Connection) -> list[Run]:
        """Oldest first."""
        return [rows.run_from(row) for row in db.execute(rows.RUNS.where(rows.UNFINISHED))]

    @writes
    def join(self, db: sa.Connection, replica: str) -> None:
        db.execute(replicas.insert().values(id=replica, seen_at=_now(db)))

    @writes
    def beat(self, db: sa.Connection, replica: str) -> bool:
        """False when the others have given this replica up."""
        return bool(
            db.execute(replicas.update().where(replicas.c.id == replica).values(seen_at=_now(db))).rowcount
        )

    @writes
    def survivors(self, db: sa.Connection, silence: timedelta) -> set[str]:
        """Gives up the replicas that have been silent for this long."""
        db.execute(replicas.delete().where(replicas.c.seen_at < _now(db) - silence))
        return set(db.scalars(sa.select(replicas.c.id)))

    @writes
    def leave(self, db: sa.Connection, replica: str) -> None:
        db.execute(replicas.delete().where(replicas.c.id == replica))


def _among(run: Run, kinds: Collection[RunKind]) -> dict[str, object]:
    return {"run": run.id, "investigation": run.investigation_id, "kinds": list(kinds)}


def _now(db: sa.Connection) -> datetime:
    """The database's clock, which replicas agree on even when their own differ."""
    return db.execute(sa.select(sa.func.now())).scalar_one()
