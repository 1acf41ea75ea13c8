"""Which incident or earlier talk a message belongs to, and whom the bot is talking with."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.run import Place
from sre_bot.store.database import upsert
from sre_bot.store.tables import episodes, investigations, marks, runs, threads

_WHOLE_CHANNEL = ""
"""Takes the place of a thread's timestamp in the row that ties a whole channel to an incident."""
_MOST_RECENT = 200


@dataclass(frozen=True)
class IncidentName:
    id: str
    title: str
    service: str | None
    scope: str


_NAMES = sa.select(*(investigations.c[name] for name in ("id", "title", "service", "scope")))


class ConversationRows:
    """Queries inside one transaction. They never find another private channel's investigations."""

    def __init__(self, db: sa.Connection, place: Place) -> None:
        self._db = db
        self._place = place
        self._visible = _NAMES.where(investigations.c.scope.in_([PUBLIC, place.scope]))

    def at(self, channel: str, thread_ts: str) -> IncidentName | None:
        return self._first(
            self._visible.join(threads).where(threads.c.channel == channel, threads.c.ts == thread_ts)
        )

    def by_id(self, investigation_id: str) -> IncidentName | None:
        return self._first(self._visible.where(investigations.c.id == investigation_id))

    def alerted_since(self, since: datetime) -> list[IncidentName]:
        """Newest first."""
        heard = sa.select(episodes.c.investigation_id).where(episodes.c.seen_at >= since)
        query = self._visible.where(investigations.c.id.in_(heard)).order_by(
            investigations.c.opened_at.desc()
        )
        return [IncidentName(*row) for row in self._db.execute(query.limit(_MOST_RECENT))]

    def of_channel(self) -> IncidentName | None:
        return self.at(self._place.channel, _WHOLE_CHANNEL)

    def tie_channel(self, investigation_id: str) -> None:
        upsert(
            self._db,
            threads,
            channel=self._place.channel,
            ts=_WHOLE_CHANNEL,
            investigation_id=investigation_id,
        )

    def untie_channel(self) -> None:
        self._db.execute(threads.delete().filter_by(channel=self._place.channel, ts=_WHOLE_CHANNEL))

    def latest_in_channel(self, since: datetime) -> str | None:
        """The investigation that somebody last spoke in here, if that was after `since`."""
        here = sa.select(threads.c.investigation_id).where(threads.c.channel == self._place.channel)
        query = sa.select(runs.c.investigation_id).where(
            runs.c.investigation_id.in_(here), runs.c.created_at >= since
        )
        found: str | None = self._db.scalar(query.order_by(runs.c.position.desc()).limit(1))
        return found

    def referred_to(self, investigation_id: str) -> IncidentName | None:
        """The public incident that a private conversation last asked about."""
        query = sa.select(runs.c.asking).filter_by(investigation_id=investigation_id)
        asked = self._db.scalars(query.order_by(runs.c.position.desc()))
        return next((self.by_id(each.incident) for each in list(asked) if each and each.incident), None)

    def talking_with(self, since: datetime) -> str | None:
        """The person who last asked in this thread, unless that was before `since` or others have spoken."""
        value = self._db.scalar(sa.select(marks.c.value).where(marks.c.key == self._turn_key))
        user, _, time = (value or "").partition(" ")
        return user if value and datetime.fromisoformat(time) >= since else None

    def talk_with(self, user: str, time: datetime) -> None:
        upsert(self._db, marks, key=self._turn_key, value=f"{user} {time.isoformat()}")

    def stop_talking(self) -> None:
        self._db.execute(marks.delete().where(marks.c.key == self._turn_key))

    @property
    def _turn_key(self) -> str:
        return f"talking:{self._place.channel}:{self._place.thread_ts}"

    def _first(self, query: sa.Select[Any]) -> IncidentName | None:
        row = self._db.execute(query).first()
        return IncidentName(**row._mapping) if row else None
