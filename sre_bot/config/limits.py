"""The `sql` section of sre-bot.yaml: what one query may use."""

from datetime import timedelta

from pydantic import Field

from sre_bot.config.durations import Duration
from sre_bot.domain.base import Section


class SqlLimits(Section):
    time: Duration = timedelta(seconds=10)
    memory_mb: int = Field(default=1024, gt=0)
    calls: int = Field(default=200, gt=0)
    """API calls for one query."""
    rows: int = Field(default=100_000, gt=0)
    """Rows that one scan may read from an API. Local files are bounded by memory instead."""
    quota_share: float = Field(default=0.5, gt=0, le=1)
    """The part of each vendor's rate limit that we may use."""
