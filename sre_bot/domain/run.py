"""An investigation is one incident or conversation. A run is one thing the bot says in it."""

from datetime import datetime, timedelta
from typing import Literal

from sre_bot.domain.alert import Alert
from sre_bot.domain.asking import Asking, SharedFile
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
    by_app: bool = False
    by_outsider: bool = False
    """A guest, or somebody of another organisation."""
    in_channel: bool = False
    """It was said in the channel, and not in the thread."""
    files: tuple[SharedFile, ...] = ()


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
    """The alerts of its runs, oldest first."""


RunKind = Literal["alert", "update", "second_look", "question", "postmortem", "report", "notice"]
"""`update` refreshes the brief after a later alert, and `second_look` starts over after a correction.
A `report`, such as a handover, is written from the record. `notice` is a fixed line, such as a recovery."""

RunStatus = Literal["queued", "running", "done", "stopped", "failed", "undelivered"]
"""`undelivered` means that Slack refused the answer."""

Stage = Literal["start", "brief", "answer", "stopped"]
"""The stage that an alert's run is in or waiting for. A run that is stopped while it waits skips `answer`."""


class Undeliverable(Exception):
    """A message was refused, and trying again will not help."""


class UnreadMessage(Frozen):
    """A Slack event that is stored, redacted, until Slack can be asked who sent it and where."""

    key: str
    channel: str


class Run(Frozen):
    id: str
    investigation_id: str
    kind: RunKind
    created_at: datetime
    place: Place | None = None
    alert: Alert | None = None
    text: str = ""
    """The question, or a notice's Markdown."""
    points_to: str | None = None
    """The run whose thread a notice links to. A run with no place is shown in that thread instead."""
    status: RunStatus = "queued"
    asking: Asking | None = None

    @property
    def scope(self) -> str:
        return self.place.scope if self.place else PUBLIC

    @property
    def english(self) -> str:
        """The text in English, for code that matches its words."""
        return (self.asking and self.asking.english) or self.text

    @property
    def incident_id(self) -> str:
        """The investigation that it asks about."""
        return (self.asking and self.asking.incident) or self.investigation_id

    @property
    def assesses_alert(self) -> bool:
        """Whether the run investigates an alert.

        A Slack question carries its thread's alert only as context.
        """
        return self.alert is not None and not (self.kind == "question" and self.place)

    @property
    def by_person(self) -> bool:
        return self.kind in ("second_look", "question", "postmortem", "report")


class Post(Frozen):
    """A message that the bot has posted."""

    channel: str
    ts: str
    digest: str | None = None
    """A hash of its content, set once its run has ended, so that an unchanged post is not edited."""


class Spend(Frozen):
    """What model calls used."""

    input_tokens: int = 0
    """Cached tokens included."""
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0
    """In US dollars, of the calls whose model has a known price."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


DECISION_WINDOW = timedelta(hours=4)


class Decision(Frozen):
    """A person's yes or no to a proposed fix. Nothing is executed."""

    approved: bool
    user: str
    time: datetime


class Verdict(Frozen):
    """A person's judgement of whether an answer was right."""

    right: bool
    user: str
    time: datetime
    cause: str = ""
    """The real cause, which later briefs offer in place of the bot's."""
    hint: str = ""
    """Where to look next time; never offered as a cause."""


class Feedback(Frozen):
    """What people have said about one run's answer."""

    answered_at: datetime | None = None
    decision: Decision | None = None
    verdict: Verdict | None = None

    @property
    def withdrawn(self) -> bool:
        return self.verdict is not None and not self.verdict.right

    def expired(self, now: datetime) -> bool:
        return self.answered_at is not None and now - self.answered_at > DECISION_WINDOW

    def can_decide(self, now: datetime) -> bool:
        return self.decision is None and not self.withdrawn and not self.expired(now)
