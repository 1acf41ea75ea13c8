"""The `sql` section of sre-bot.yaml: what one query may use."""

from datetime import timedelta

from pydantic import Field

from sre_bot.config.durations import Duration
from sre_bot.domain.base import Section


class SqlLimits(Section):
    time: Duration = timedelta(seconds=10)
    memory_mb: int = Field(default=1024, gt=0)
    quota_share: float = Field(default=0.5, gt=0, le=1)
    """The part of each vendor's rate limit that we may use."""
