"""How far each run has got, and which runs and messages still wait."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from uuid import uuid4

import sqlalchemy as sa

from sre_bot.domain.backlog import Backlog
from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.run import Place, Run, RunKind, RunStatus, Stage
from sre_bot.store import rows
from sre_bot.store.database import Part, reads, upsert, writes
from sre_bot.store.tables import investigations, marks, runs

_NAMED_IN_BACKLOG = 5
_STORM, _UNREAD = "storm", "unread:"

_THIS = runs.c.id == sa.bindparam("run")
_BEGIN = (
    runs.update()
    .where(_THIS, rows.UNFINISHED, runs.c.stage == sa.bindparam("at"))
    .values(status="running", attempts=runs.c.attempts + 1)
    .returning(runs.c.attempts)
)
_UPDATE = runs.update().where(_THIS)
_STOPPED_BY = sa.select(runs.c.stopped_by).where(_THIS)
_POSITION = sa.select(runs.c.position).where(_THIS).correlate(None).scalar_subquery()
_OF_INCIDENT = (runs.c.investigation_id == sa.bindparam("investigation"), rows.UNFINISHED)
_OTHERS = sa.select(runs.c.id).where(*_OF_INCIDENT, runs.c.kind.in_(sa.bindparam("kinds")))
_EARLIER = _OTHERS.where(runs.c.position < _POSITION).order_by(runs.c.position.desc()).limit(1)
_EARLIER_UNBRIEFED = _EARLIER.where(~runs.c.briefed)
_LATER = _OTHERS.where(runs.c.position > _POSITION).limit(1)
_PROGRESS = rows.RUNS.add_columns(runs.c.stage, runs.c.attempts, runs.c.briefed).where(
    *_OF_INCIDENT, rows.among(runs.c.kind, "alert", "update")
)
_WAITING = (rows.UNFINISHED, runs.c.kind == "alert")
_COUNT = sa.select(sa.func.count()).where(*_WAITING)
_UNBRIEFED_COUNT = _COUNT.where(~runs.c.briefed)
_STORM_MARK = sa.select(marks.c.value).where(marks.c.key == _STORM)


@dataclass(frozen=True)
class RunProgress:
    run: Run
    stage: Stage
    has_begun: bool
    """Whether a replica has taken up that stage."""
    is_briefed: bool

    @property
    def is_answering(self) -> bool:
        return self.has_begun and self.is_briefed


class ScheduleRows:
    """Within a transaction."""

    def __init__(self, db: sa.Connection) -> None:
        self._db = db

    def progress(self, investigation_id: str) -> list[RunProgress]:
        """The progress of each unfinished run that the incident's alerts started, oldest first."""
        found = self._db.execute(_PROGRESS, {"investigation": investigation_id})
        return [RunProgress(rows.run_from(row), row.stage, row.attempts > 0, row.briefed) for row in found]

    def hand_on(self, run_id: str, stage: Stage) -> None:
        """Moves a run to its next stage, where attempts are counted from zero."""
        is_stopped = self._db.scalar(_STOPPED_BY, {"run": run_id}) is not None
        values = {"stage": "stopped" if is_stopped and stage == "answer" else stage, "attempts": 0}
        self._db.execute(_UPDATE, {"run": run_id, **values, "briefed": stage == "answer"})

    def finish(self, run_id: str, status: RunStatus, time: datetime) -> None:
        self._db.execute(_UPDATE, {"run": run_id, "status": status, "finished_at": time})

    def keep_unread(self, content: str) -> str:
        """Stores a message and returns its key. If Slack delivers it twice, the inbox drops the copy."""
        key = f"{_UNREAD}{uuid4().hex}"
        self._db.execute(marks.insert().values(key=key, value=content))
        return key

    def waiting_alerts(self, unbriefed: bool = False) -> int:
        """Counts the alerts that are queued or running."""
        return self._db.execute(_UNBRIEFED_COUNT if unbriefed else _COUNT).scalar_one()

    def begins_storm(self, run: Run, size: int) -> bool:
        """True once for each storm, for the run that takes the waiting alerts past this size."""
        if self._db.scalar(_STORM_MARK) or self.waiting_alerts() <= size:
            return False
        upsert(self._db, marks, key=_STORM, value=run.id)
        return True

    def end_storm(self) -> None:
        self._db.execute(marks.delete().where(marks.c.key == _STORM))

    def backlog(self, scope: str) -> Backlog:
        query = sa.select(runs.c.alert, investigations.c.scope).join(investigations).where(*_WAITING)
        found = sorted(self._db.execute(query.order_by(runs.c.position)), key=lambda row: row.alert.priority)
        visible = [row.alert for row in found if row.scope in (scope, PUBLIC)]
        return Backlog(Counter(row.alert.severity for row in found), tuple(visible[:_NAMED_IN_BACKLOG]))


class Schedule(Part):
    @writes
    def begin(self, db: sa.Connection, run_id: str, stage: Stage) -> int | None:
        """Counts an attempt and returns its number, or None if the run has left that stage or is gone."""
        attempt: int | None = db.scalar(_BEGIN, {"run": run_id, "at": stage})
        return attempt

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

    @writes
    def forget_unread(self, db: sa.Connection, key: str) -> None:
        db.execute(marks.delete().where(marks.c.key == key))

    @reads
    def has_unread(self, db: sa.Connection) -> bool:
        return db.scalar(sa.select(marks.c.key).where(marks.c.key.startswith(_UNREAD)).limit(1)) is not None

    @reads
    def unfinished(self, db: sa.Connection) -> list[Run]:
        """Oldest first."""
        return [rows.run_from(row) for row in db.execute(rows.RUNS.where(rows.UNFINISHED))]


def _among(run: Run, kinds: Collection[RunKind]) -> dict[str, object]:
    return {"run": run.id, "investigation": run.investigation_id, "kinds": list(kinds)}
