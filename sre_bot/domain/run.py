"""An investigation is one incident or conversation. A run is one thing the bot says in it."""

from datetime import datetime
from typing import Literal

from sre_bot.domain.alert import Alert
from sre_bot.domain.base import Frozen
from sre_bot.domain.caller import PUBLIC


class Place(Frozen):
    """A Slack message, and the thread that answers to it belong in."""

    channel: str
    ts: str
    thread_ts: str
    private: bool = False
    """A private channel or a DM."""
    user: str | None = None
    """The person who wrote it; None for an app."""
    team: str | None = None

    @property
    def scope(self) -> str:
        return self.channel if self.private else PUBLIC


class ThreadMessage(Frozen):
    time: datetime
    author: str
    text: str
    own: bool = False
    """The bot wrote it, so it is context and never evidence."""


class Investigation(Frozen):
    id: str
    title: str
    opened_at: datetime
    scope: str = PUBLIC
    service: str | None = None
    environment: str | None = None
    place: Place | None = None
    """None for one started in a terminal."""
    alerts: tuple[Alert, ...] = ()


RunKind = Literal["alert", "update", "question", "postmortem", "notice"]
"""`update` refreshes the brief after a later alert. `notice` is a fixed line, such as a recovery."""

RunStatus = Literal["queued", "running", "done", "stopped", "failed"]


class Run(Frozen):
    id: str
    investigation_id: str
    kind: RunKind
    created_at: datetime
    place: Place | None = None
    alert: Alert | None = None
    text: str = ""
    """The question, or a notice's Markdown."""
    status: RunStatus = "queued"
