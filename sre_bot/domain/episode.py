"""What is remembered of an alert, so that the next one can be grouped."""

from datetime import datetime

from sre_bot.domain.alert import Alert, Severity
from sre_bot.domain.base import Frozen
from sre_bot.domain.run import Place


class Arrival(Frozen):
    alert: Alert
    """Its service is the canonical name."""
    time: datetime
    """When it was sent. A webhook's repeat still carries the time at which the alert began."""
    scope: str
    post: Place | None = None
    """None when it came by webhook."""

    @property
    def rule(self) -> str:
        return (self.alert.rule or self.alert.title).casefold()[:500]

    def shares_thread(self, other: "Arrival") -> bool:
        here, there = self.post, other.post
        return bool(here and there and (here.channel, here.thread_ts) == (there.channel, there.thread_ts))

    def is_edit_of(self, other: "Arrival") -> bool:
        here, there = self.post, other.post
        return bool(here and there and (here.channel, here.ts) == (there.channel, there.ts))


class Episode(Frozen):
    """One rule firing for one group, through its repeats, flaps and recoveries."""

    id: str
    investigation_id: str
    first: Arrival
    joined_at: datetime
    seen_at: datetime
    look: str
    """The id of the latest run that investigated it."""
    looked_at: datetime
    severity: Severity | None = None
    """The highest severity that has been investigated."""
    count: int = 1
    """The most members that its group had when investigated."""
    wordings: tuple[str, ...] = ()
    """The words of each post that was looked at, as `wording_of` gives them."""
    firing_since: datetime | None = None
    """None once it has recovered."""
    repeats: int = 0
    flaps: int = 0
    """`repeats` and `flaps` count from the latest look."""
    companions: tuple[str, ...] = ()
    """The episodes that its sender has posted in one group with it."""

    @property
    def alert(self) -> Alert:
        return self.first.alert
