"""The `handover` section of sre-bot.yaml: scheduled shift summaries."""

from datetime import timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator

from sre_bot.config.durations import Duration
from sre_bot.domain.base import Section


def _cron(text: str) -> str:
    from croniter import croniter  # type: ignore[import-untyped]

    if len(text.split()) != 5 or not croniter.is_valid(text):
        raise ValueError(f"'{text}' is not a cron schedule; Mondays at nine is \"0 9 * * mon\"")
    return text


class HandoverSettings(Section):
    schedule: Annotated[str, AfterValidator(_cron)] | None = None
    time_zone: ZoneInfo | None = None
    """The schedule's zone, by default UTC."""
    slack_channel: str | None = None
    """By default, where the bot opens its own threads."""
    since: Duration = timedelta(days=7)
    """How far back it looks. A scheduled one goes back to the one before it."""
