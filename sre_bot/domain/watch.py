"""A watch polls the data, with no model, until it can say whether a fix or a deploy worked."""

from datetime import datetime
from typing import Literal

from sre_bot.domain.base import Frozen
from sre_bot.domain.blame import Blame
from sre_bot.domain.run import Place

WatchKind = Literal["lookout", "fix", "deploy"]
"""A `lookout` waits in silence for a rollback or flag change, and then becomes a watch on that `fix`."""

WatchOutcome = Literal["recovered", "unchanged", "unsettled", "healthy", "worse", "stopped"]

Gauge = Literal["alert", "metric", "logs", "errors", "workloads"]


class Fix(Frozen):
    time: datetime
    text: str
    seen: bool = False
    """The bot found it among the changes. If false, a person reported it."""
    tests_blame: bool = False
    """It undoes what the bot blamed, so its effect says whether the bot was right."""


class Symptom(Frozen):
    """One series that the incident moved, with its latest samples."""

    gauge: Gauge
    key: str
    label: str
    unit: str | None = None
    usual: float
    worst: float
    calm: float
    """The value furthest from `usual` that still counts as recovered."""
    times: tuple[int, ...] = ()
    """Seconds since the Unix epoch."""
    values: tuple[float, ...] = ()


class Watch(Frozen):
    id: str
    investigation_id: str
    kind: WatchKind
    place: Place
    started_at: datetime
    due_at: datetime | None
    """When the data is next read. None once the watch has ended."""
    until: datetime
    turn: int = 0
    """Incremented on each change, so that a stale timer does nothing."""
    user: str | None = None
    owes_reply: bool = False
    """A person asked for the watch, and is told after the next look what it follows."""
    outcome: WatchOutcome | None = None
    ended_at: datetime | None = None
    closing_run: str | None = None
    """The notice that told the outcome."""

    blame: Blame | None = None
    fix: Fix | None = None
    symptoms: tuple[Symptom, ...] = ()
    usual_traffic: dict[str, float] = {}
    """By service. It tells a recovery from errors that stopped only because the requests did."""
    calm_since: datetime | None = None

    request: str = ""
    """What was asked about a deploy."""
    service: str | None = None
    """The deployed service. Until the first look, this is only a guess from the request."""
    keeps_on: bool = False
    """A deploy that looks healthy is still watched until the end."""

    @property
    def was_right(self) -> bool | None:
        """Whether the fix bore out the bot's explanation. None when it did not test it."""
        if self.fix is None or not self.fix.tests_blame or self.outcome not in ("recovered", "unchanged"):
            return None
        return self.outcome == "recovered"

    def next_turn(self, **changes: object) -> "Watch":
        return self.model_copy(update={**changes, "turn": self.turn + 1})

    def ended(self, outcome: WatchOutcome, time: datetime) -> "Watch":
        return self.next_turn(outcome=outcome, ended_at=time, due_at=None, owes_reply=False)
