"""What the inbox reads and writes while it decides, all inside one transaction."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import Protocol, TypeVar

import sqlalchemy as sa

from sre_bot.domain.episode import Arrival, Episode
from sre_bot.domain.run import Decision, Feedback, Investigation, Place, Run, RunKind, UnreadMessage, Verdict
from sre_bot.domain.watch import Watch
from sre_bot.store import rows
from sre_bot.store.cards import outdate, outdate_by_run
from sre_bot.store.conversations import ConversationRows
from sre_bot.store.database import Database, take_turns, upsert
from sre_bot.store.facts import FactRows
from sre_bot.store.firings import note_firing
from sre_bot.store.incidents import IncidentRows
from sre_bot.store.schedule import ScheduleRows
from sre_bot.store.tables import alerts, episodes, investigations, marks, runs, threads

T = TypeVar("T")
Work = Run | Watch | UnreadMessage
"""What the queues carry out: a run's next stage, a watch's next look when it is due, a message to read."""


class WorkQueues(Protocol):
    def put(self, db: sa.Connection, work: Sequence[Work]) -> None:
        """Enqueues work in the transaction that stores it, so that a crash leaves both or neither."""

    async def wake(self) -> None:
        """Called once that transaction is committed."""


_ID = sa.bindparam("id", type_=sa.Text)
_HAS_ALERT = sa.select(alerts.c.position).where(alerts.c.key == _ID)
_MUTED_UNTIL = sa.select(investigations.c.muted_until).where(investigations.c.id == _ID)
_WAITING = sa.select(sa.func.count()).where(rows.UNFINISHED, runs.c.kind.in_(sa.bindparam("kinds")))

_SERVICE = sa.bindparam("service", type_=sa.Text)
_IN_SCOPE = episodes.c.scope == sa.bindparam("scope")
_ALIKE = sa.or_(
    episodes.c.thread == sa.bindparam("thread"),
    sa.and_(
        episodes.c.rule == sa.bindparam("rule"),
        sa.or_(_SERVICE.is_(None), episodes.c.service.is_(None), episodes.c.service == _SERVICE),
    ),
)
_NEARBY = sa.select(episodes.c.investigation_id).where(
    episodes.c.service.in_(sa.bindparam("services")), episodes.c.seen_at >= sa.bindparam("since")
)
_EPISODES = (
    sa.select(episodes.c.episode)
    .where(_IN_SCOPE, sa.or_(_ALIKE, episodes.c.investigation_id.in_(_NEARBY)))
    .order_by(episodes.c.seen_at.desc())
    .limit(2000)
)


class Intake:
    def __init__(self, db: sa.Connection) -> None:
        self._db = db
        self.work: list[Work] = []
        """What is still to be enqueued."""
        self.schedule = ScheduleRows(db)
        self.incidents = IncidentRows(db)
        self.facts = FactRows(db)

    def conversation(self, place: Place) -> ConversationRows:
        return ConversationRows(self._db, place)

    def is_first_hearing(self, key: str) -> bool:
        """False for a redelivered message. A command may start no run, so its key is marked instead."""
        heard = self._db.scalar(sa.select(marks.c.key).where(marks.c.key == f"heard:{key}"))
        upsert(self._db, marks, key=f"heard:{key}", value="")
        return heard is None

    def has_alert(self, key: str) -> bool:
        return self._db.scalar(_HAS_ALERT, {"id": key}) is not None

    def add_alert(self, key: str, arrival: Arrival, reason: str, investigation_id: str | None) -> None:
        row = {"key": key, "alert": arrival.alert, "place": arrival.post, "received_at": arrival.time}
        self._db.execute(alerts.insert(), {**row, "reason": reason, "investigation_id": investigation_id})

    def episodes(self, arrival: Arrival, services: Collection[str], since: datetime) -> list[Episode]:
        """The episodes of this rule or thread, and of recent incidents on these services. Latest first."""
        values = {**_lookup(arrival), "services": list(services), "since": since}
        return list(self._db.scalars(_EPISODES, values))

    def episodes_by_id(self, ids: Collection[str]) -> list[Episode]:
        query = sa.select(episodes.c.episode).where(episodes.c.id.in_(ids)).order_by(episodes.c.seen_at)
        return list(self._db.scalars(query)) if ids else []

    def save_episode(self, episode: Episode) -> None:
        row = {"id": episode.id, "investigation_id": episode.investigation_id, "seen_at": episode.seen_at}
        upsert(self._db, episodes, **row, **_lookup(episode.first), episode=episode)
        note_firing(self._db, episode)
        outdate(self._db, episode.investigation_id)

    def investigation_at(self, place: Place) -> str | None:
        """A channel that has become private since does not carry on a public investigation."""
        here = (threads.c.channel == place.channel, threads.c.ts == place.thread_ts)
        query = sa.select(investigations.c.id).join(threads)
        found: str | None = self._db.scalar(query.where(*here, investigations.c.scope == place.scope))
        return found

    def add_investigation(self, investigation: Investigation) -> None:
        rows.add_investigation(self._db, investigation)

    def add_thread(self, place: Place, investigation_id: str) -> None:
        rows.add_thread(self._db, place, investigation_id)

    def run(self, run_id: str) -> Run | None:
        return rows.read_run(self._db, run_id)

    def add_run(self, run: Run) -> None:
        rows.add_run(self._db, run)
        self.work.append(run)

    def waiting(self, *kinds: RunKind) -> int:
        return self._db.execute(_WAITING, {"kinds": kinds}).scalar_one()

    def own_runs_in(self, place: Place) -> list[str]:
        """The ids of the unfinished runs that this person started in this channel."""
        going = self._db.execute(sa.select(runs.c.id, runs.c.place).where(rows.UNFINISHED))
        asker = (place.channel, place.user)
        return [run.id for run in going if run.place and (run.place.channel, run.place.user) == asker]

    def has_episodes(self, investigation_id: str) -> bool:
        query = sa.select(episodes.c.id).where(episodes.c.investigation_id == investigation_id)
        return self._db.scalar(query.limit(1)) is not None

    def is_muted(self, investigation_id: str, time: datetime) -> bool:
        until = self._db.scalar(_MUTED_UNTIL, {"id": investigation_id})
        return until is not None and time < until

    def mute(self, investigation_id: str, until: datetime | None) -> None:
        this = investigations.c.id == investigation_id
        self._db.execute(investigations.update().where(this).values(muted_until=until))

    def stop(self, run_or_investigation_id: str, user: str) -> int:
        """Returns how many runs were still going."""
        named = sa.or_(
            runs.c.id == run_or_investigation_id, runs.c.investigation_id == run_or_investigation_id
        )
        going = runs.update().where(named, rows.UNFINISHED, runs.c.kind != "notice")
        waiting = going.where(runs.c.stage == "answer", runs.c.attempts == 0).values(stage="stopped")
        self.work += filter(None, map(self.run, self._db.scalars(waiting.returning(runs.c.id)).all()))
        return self._db.execute(going.values(stopped_by=user)).rowcount

    def feedback(self, run_id: str) -> Feedback:
        return rows.read_feedback(self._db, run_id)

    def save_feedback(self, run_id: str, **said: Decision | Verdict) -> Feedback:
        self._db.execute(runs.update().where(runs.c.id == run_id).values(**said))
        outdate_by_run(self._db, run_id)
        return self.feedback(run_id)


def _lookup(arrival: Arrival) -> dict[str, str | None]:
    post, alert = arrival.post, arrival.alert
    thread = f"{post.channel}:{post.thread_ts}" if post else None
    return {
        "scope": arrival.scope,
        "rule": arrival.rule,
        "service": alert.service,
        "thread": thread,
    }


async def take_in(database: Database, work: Callable[[Intake], T], queues: WorkQueues | None = None) -> T:
    """Replicas take turns here, so alerts of the same instant still see each other."""

    def transaction(db: sa.Connection) -> T:
        take_turns(db)
        intake = Intake(db)
        result = work(intake)
        if queues:
            queues.put(db, [*intake.work, *intake.incidents.timers])
        return result

    result = await database.write(transaction)
    if queues:
        await queues.wake()
    return result
