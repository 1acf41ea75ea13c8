"""What follows an incident's first answer: its standing, watches and rulings."""

from collections.abc import Mapping
from datetime import datetime, timedelta

import sqlalchemy as sa

from sre_bot.domain.blame import Ruling
from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.events import RunState
from sre_bot.domain.run import Feedback, Run, Verdict
from sre_bot.domain.standing import Look, Standing
from sre_bot.domain.watch import Watch
from sre_bot.store import rows
from sre_bot.store.cards import outdate
from sre_bot.store.database import Part, looks_up, reads, upsert
from sre_bot.store.tables import episodes, investigations, rulings, runs, states, watches

_CLEARED_FOR = timedelta(days=30)

_ID = sa.bindparam("id", type_=sa.Text)
_HEAD = sa.select(investigations.c.title, investigations.c.owner).where(investigations.c.id == _ID)
_LOOKS = rows.RUNS.add_columns(runs.c.finished_at, runs.c.decision, runs.c.verdict).where(
    runs.c.investigation_id == _ID, ~rows.among(runs.c.kind, "notice", "postmortem", "report")
)
_STATE = sa.select(states.c.state).where(states.c.run_id == _ID)
_EPISODES = sa.select(episodes.c.episode).where(episodes.c.investigation_id == _ID)
_RULINGS = sa.select(rulings.c.ruling).where(rulings.c.investigation_id == _ID).order_by(rulings.c.position)
_ALL_WATCHES = sa.select(watches.c.watch).order_by(watches.c.started_at, watches.c.id)
_WATCHES = _ALL_WATCHES.where(watches.c.investigation_id == _ID)
_GOING = watches.c.due_at.is_not(None)
_LOOKOUTS = sa.select(sa.func.count()).where(_GOING, watches.c.kind == "lookout")
_IS_OWN = rulings.c.investigation_id == _ID
_IS_RECENT_AND_VISIBLE = sa.and_(
    investigations.c.scope.in_([PUBLIC, sa.bindparam("scope")]), rulings.c.time >= sa.bindparam("since")
)
_IN_FORCE = (
    sa.select(rulings.c.ruling, _IS_OWN.label("own"))
    .join(investigations)
    .where(sa.or_(_IS_OWN, _IS_RECENT_AND_VISIBLE))
    .order_by(rulings.c.position)
)


class IncidentRows:
    """Inside a transaction."""

    def __init__(self, db: sa.Connection) -> None:
        self._db = db
        self.timers: list[Watch] = []
        """The watches that were saved, whose timers are still to be set."""

    def standing(self, investigation_id: str, at_hand: Mapping[str, RunState] = {}) -> Standing:
        """`at_hand` has the states, by run, that need not be read."""
        db, this = self._db, {"id": investigation_id}
        title, owner = db.execute(_HEAD, this).first() or ("", None)
        looked = db.execute(_LOOKS, this).all()
        looks: list[Look] = []
        for row in reversed(looked):
            feedback = Feedback(answered_at=row.finished_at, decision=row.decision, verdict=row.verdict)
            state = at_hand.get(row.id) or db.scalar(_STATE, {"id": row.id}) or RunState()
            looks.append(Look(rows.run_from(row), state, feedback))
            if looks[-1].state.finished and looks[-1].assessment and looks[-1].state.brief:
                break
        given: list[Verdict] = [row.verdict for row in looked if row.verdict and row.verdict.cause]
        return Standing(
            title=title,
            alerts=tuple(row.alert for row in looked if row.alert),
            episodes=tuple(db.scalars(_EPISODES, this)),
            looks=tuple(reversed(looks)),
            given_cause=max(given, key=lambda verdict: verdict.time, default=None),
            rulings=tuple(db.scalars(_RULINGS, this)),
            watches=tuple(db.scalars(_WATCHES, this)),
            owner=owner,
        )

    def set_owner(self, investigation_id: str, user: str) -> None:
        self._db.execute(investigations.update().filter_by(id=investigation_id).values(owner=user))
        outdate(self._db, investigation_id)

    def add_ruling(self, investigation_id: str, ruling: Ruling) -> None:
        row = {"investigation_id": investigation_id, "key": ruling.key, "time": ruling.time}
        self._db.execute(rulings.insert(), {**row, "ruling": ruling})
        outdate(self._db, investigation_id)

    def lift_rulings(self, investigation_id: str, key: str | None) -> None:
        self._db.execute(rulings.delete().filter_by(investigation_id=investigation_id, key=key))
        outdate(self._db, investigation_id)

    def watch(self, watch_id: str) -> Watch | None:
        watch: Watch | None = self._db.scalar(_ALL_WATCHES.where(watches.c.id == watch_id))
        return watch

    def save_watch(self, watch: Watch) -> None:
        row = watch.model_dump(include={"id", "investigation_id", "kind", "started_at", "due_at"})
        upsert(self._db, watches, **row, watch=watch)
        if watch.kind == "fix":
            outdate(self._db, watch.investigation_id)
        if watch.due_at:
            self.timers.append(watch)

    def lookouts(self) -> int:
        return self._db.execute(_LOOKOUTS).scalar_one()


class Incidents(Part):
    @looks_up
    def standing(
        self, db: sa.Connection, investigation_id: str, at_hand: Mapping[str, RunState] = {}
    ) -> Standing:
        return IncidentRows(db).standing(investigation_id, at_hand)

    @reads
    def watch(self, db: sa.Connection, watch_id: str) -> Watch | None:
        return IncidentRows(db).watch(watch_id)

    @reads
    def watches(self, db: sa.Connection, investigation_id: str) -> list[Watch]:
        """Oldest first."""
        return list(db.scalars(_WATCHES, {"id": investigation_id}))

    @reads
    def muted(self, db: sa.Connection, now: datetime) -> dict[str, datetime]:
        """The end of each mute, by investigation."""
        until = investigations.c.muted_until
        return {
            row.id: row.muted_until
            for row in db.execute(sa.select(investigations.c.id, until).where(until > now))
        }

    @reads
    def going_watches(self, db: sa.Connection) -> list[Watch]:
        return list(db.scalars(_ALL_WATCHES.where(_GOING)))

    @looks_up
    def rulings_for(self, db: sa.Connection, run: Run, scope: str, now: datetime) -> list[Ruling]:
        """The incident's rulings, and the changes cleared lately in incidents that this scope may see."""
        values = {"id": run.investigation_id, "scope": scope, "since": now - _CLEARED_FOR}
        return [row.ruling for row in db.execute(_IN_FORCE, values) if row.own or row.ruling.is_change]
