"""The facts that the team has told the bot."""

import sqlalchemy as sa

from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.fact import TeamFact
from sre_bot.store.database import Part, looks_up
from sre_bot.store.tables import facts

_VISIBLE = sa.select(facts).where(facts.c.scope.in_([PUBLIC, sa.bindparam("scope")])).order_by(facts.c.number)


class FactRows:
    """Inside a transaction."""

    def __init__(self, db: sa.Connection) -> None:
        self._db = db

    def visible_in(self, scope: str) -> list[TeamFact]:
        """Oldest first."""
        found = self._db.execute(_VISIBLE, {"scope": scope})
        return [row.fact.model_copy(update={"number": row.number}) for row in found]

    def add(self, fact: TeamFact) -> TeamFact:
        added = facts.insert().values(scope=fact.scope, fact=fact).returning(facts.c.number)
        return fact.model_copy(update={"number": self._db.execute(added).scalar_one()})

    def forget(self, fact: TeamFact) -> None:
        self._db.execute(facts.delete().where(facts.c.number == fact.number))


class Facts(Part):
    @looks_up
    def visible_in(self, db: sa.Connection, scope: str) -> list[TeamFact]:
        return FactRows(db).visible_in(scope)
