"""The `alerts` section of sre-bot.yaml: which alerts are investigated, and how they group."""

from datetime import timedelta

from pydantic import Field

from sre_bot.config.durations import Duration
from sre_bot.domain.alert import Severity
from sre_bot.domain.base import Section


class Alerting(Section):
    min_severity: Severity = "info"
    environments: tuple[str, ...] = ("*",)
    """Patterns. An alert that names no environment or severity passes that filter."""
    rules: tuple[str, ...] = ("*",)
    ignore_rules: tuple[str, ...] = ("Watchdog", "DeadMansSwitch", "InfoInhibitor")
    """The default ones are heartbeats, which always fire."""

    related_within: Duration = timedelta(minutes=15)
    """How soon after an incident's latest alert another may join it."""
    quiet_period: Duration = timedelta(hours=2)
    """For this long after it was investigated, a repeat of an alert gets only a link."""

    shadow_channel: str | None = None
    """Answers to alerts go here instead of the alert's thread."""
    catch_up: Duration = timedelta(hours=1)
    """The age of the oldest missed alert that is still investigated."""

    model_slots: int = Field(default=32, gt=0)
    """How many alerts use the model at once on each replica. Questions get the same number again."""
    queue_limit: int = Field(default=200, gt=0)
    """How many questions may wait for an answer.

    It also caps the backlog at which alerts count as a storm.
    """
