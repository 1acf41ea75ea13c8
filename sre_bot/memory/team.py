"""All that the team has taught the bot, as a run needs it."""

from typing import TYPE_CHECKING

from sre_bot.config.settings import Settings
from sre_bot.domain.brief import Brief
from sre_bot.memory.recall import Recalled, Topic, recall_team
from sre_bot.memory.runbooks import Runbooks
from sre_bot.sql.layer import DataLayer

if TYPE_CHECKING:
    from sre_bot.store.store import Store


class TeamMemory:
    def __init__(self, settings: Settings, data: DataLayer, store: "Store | None") -> None:
        self.runbooks = Runbooks(settings, data)
        self._services = data.services
        self._store = store

    async def recall(self, brief: Brief | None, question: str, scope: str) -> Recalled:
        facts = await self._store.facts.visible_in(scope) if self._store else []
        topic = Topic.of(brief, question, self._services)
        return recall_team(topic, facts, await self.runbooks.passages(topic.is_named_in_path))

    async def add_to(self, brief: Brief, scope: str) -> Brief:
        notes = (await self.recall(brief, "", scope)).notes
        gaps = (*brief.not_checked, *self.runbooks.gaps)
        return brief.model_copy(update={"notes": (*notes, *brief.notes), "not_checked": gaps})
