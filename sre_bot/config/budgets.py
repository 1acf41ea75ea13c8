"""The `budgets` section of sre-bot.yaml: what the model may spend."""

from datetime import timedelta

from pydantic import Field

from sre_bot.config.durations import Duration
from sre_bot.domain.base import Section


class Budgets(Section):
    turns: int = Field(default=12, gt=0)
    tokens: int = Field(default=400_000, gt=0)
    time: Duration = timedelta(minutes=5)
    cost: float = Field(default=2.0, gt=0)
    daily_cost: float = Field(default=50.0, gt=0)
    daily_tokens: int = Field(default=20_000_000, gt=0)
    people_share: float = Field(default=0.2, ge=0, le=1)
    """The part of each daily budget that alerts may not use."""
