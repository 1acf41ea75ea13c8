"""The alerts that wait for an answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from sre_bot.domain.alert import Alert, Severity


@dataclass(frozen=True)
class Backlog:
    waiting: Mapping[Severity | None, int]
    """How many of each severity, the most pressing first."""
    next: tuple[Alert, ...]
    """The first few alerts that the reader may see."""

    @property
    def size(self) -> int:
        return sum(self.waiting.values())
