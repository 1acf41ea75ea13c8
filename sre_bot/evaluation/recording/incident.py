"""An incident to replay: what the bot is told, and all that it can read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sre_bot.config.file import Config
from sre_bot.domain.alert import Alert
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.expected import Expected
from sre_bot.sources.table import Source


@dataclass(frozen=True)
class RecordedIncident:
    name: str
    time: datetime
    alerts: Sequence[Alert]
    sources: Sequence[Source]
    expected: Expected = field(default_factory=Expected)
    question: str = ""
    own_config: Mapping[str, Any] = field(default_factory=dict)
    """The sections of sre-bot.yaml that the recording overrides."""
    results: Sequence[Evidence] = ()
    """The brief's original query results. In a replay the same SQL gets the same rows and number."""
    holds_every_row: bool = False
    """False for an export, which holds only the rows that its investigation read."""

    def config_over(self, config: Config) -> Config:
        return config.model_copy(update=self.own_config)
