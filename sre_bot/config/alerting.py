"""The `alerts` section of sre-bot.yaml: which alerts are investigated, and how they group."""

from datetime import timedelta

from sre_bot.config.durations import Duration
from sre_bot.domain.base import Section


class Alerting(Section):
    shadow_channel: str | None = None
    """Answers to alerts go here instead of the alert's thread."""
    catch_up: Duration = timedelta(hours=1)
    """The age of the oldest missed alert that is still investigated."""
