"""Who a query runs for."""

from datetime import datetime, timedelta

from sre_bot.domain.base import Frozen

PUBLIC = "public"


class Caller(Frozen):
    """Built from the Slack event or the command line, never from anything a model wrote."""

    scope: str = PUBLIC
    """`PUBLIC`, or the id of the private channel or DM that the question was asked in."""

    investigation_id: str | None = None
    """Where results are kept as evidence, and whose evidence `evidence.q7` reads."""

    anchor: datetime | None = None
    """The alert's time. A default window always covers it."""

    now: datetime | None = None
    """What `now()` means in SQL, for replays and `--at`. None is the real time."""

    call_id: str | None = None
    """Names one query, so that a replay of it keeps its evidence number."""

    asked_at: datetime | None = None
    """When a person asked. Rows cached before then are not used for a query about the present."""

    patience: timedelta | None = None
    """How long to wait for sources, when that is less than the time limit allows."""

    max_pages: int | None = None
    """A cap on each scan's pages. It applies only if the vendor sorts as the query's ORDER BY does."""
