"""What the ranking finds in a service's logs."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from sre_bot.summaries.groups import Ids
from sre_bot.summaries.log_events import LogEvent

A_HABIT = 10
"""A new pattern needs this many lines to be more than a few odd requests."""


@dataclass(frozen=True)
class LogChange:
    kind: Literal["new", "surging", "vanished"]
    template: str
    example: str
    event: LogEvent
    """The example line, parsed."""
    level: str
    count: int
    """Lines since the change."""
    first_seen: datetime
    """The first line since the change; for a pattern that vanished, its last line."""
    last_seen: datetime
    strength: float
    rows: Ids = field(compare=False, repr=False)
    """The lines since the change, as rows of the table of logs, oldest first."""
    has_ended: bool = False
    """The pattern has been silent since `last_seen` for much longer than its rate would predict."""
    began_unseen: bool = False
    """The time just before `first_seen` was not read, so it may have begun earlier."""
    is_sampled: bool = False
    """Some of the time since the change was not read, so `count` is a lower bound."""


@dataclass(frozen=True)
class RareLine:
    """A line unlike any other of its service, shortly before the onset."""

    time: datetime
    level: str
    message: str
    event: LogEvent
