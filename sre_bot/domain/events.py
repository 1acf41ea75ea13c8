"""What happens during a run. Slack and the terminal are views of these events."""

import re
from collections.abc import Sequence
from typing import Any, Protocol, assert_never

from pydantic import model_validator

from sre_bot.domain.alert import Alert
from sre_bot.domain.assessment import Answer
from sre_bot.domain.base import Frozen
from sre_bot.domain.brief import Brief
from sre_bot.domain.evidence import Report
from sre_bot.domain.run import Place, Run, ThreadMessage


class Started(Frozen):
    title: str


class Query(Frozen):
    """Sent when a query starts, and again with its number and report when it ends."""

    call_id: str
    sql: str
    purpose: str
    number: int | None = None
    report: Report | None = None
    turn: int = 0
    """The model's turn that asked for it; 0 for a query of the brief."""

    @model_validator(mode="before")
    @classmethod
    def _with_turn(cls, stored: Any) -> Any:
        """Release 0.1.0 stored the turn only inside the call's id."""
        is_old = isinstance(stored, dict) and "turn" not in stored
        found = is_old and re.search(r":(\d+):\w+$", stored.get("call_id", ""))
        return {"turn": found[1], **stored} if found else stored


class Briefed(Frozen):
    brief: Brief


class Glimpsed(Frozen):
    """A brief made before all the evidence is in. Only the status card shows it."""

    brief: Brief


class Drafted(Frozen):
    """The checked sections so far. A later attempt replaces an earlier one instead of extending it."""

    attempt: int
    answer: Answer


class Finished(Frozen):
    answer: Answer | None = None
    """None when the run had nothing to add to its brief or notice."""
    document: str = ""
    """Markdown that code wrote in place of an answer, such as a postmortem."""


Event = Started | Query | Glimpsed | Briefed | Drafted | Finished


class RunState(Frozen):
    """All that a run has shown. It is stored, so a view can draw it again after a restart."""

    title: str = ""
    queries: tuple[Query, ...] = ()
    early_brief: Brief | None = None
    brief: Brief | None = None
    attempt: int = 0
    answer: Answer | None = None
    document: str = ""
    finished: bool = False

    def after(self, event: Event) -> "RunState":
        match event:
            case Started():
                return self.model_copy(update={"title": event.title})
            case Query():
                queries = {query.call_id: query for query in (*self.queries, event)}
                return self.model_copy(update={"queries": tuple(queries.values())})
            case Glimpsed():
                return self.model_copy(update={"early_brief": event.brief})
            case Briefed():
                return self.model_copy(update={"brief": event.brief, "early_brief": None})
            case Drafted():
                return self.model_copy(update={"attempt": event.attempt, "answer": event.answer})
            case Finished():
                # A query that was cut off would otherwise show as running for ever.
                ended = tuple(query for query in self.queries if query.report)
                return self.model_copy(update={"queries": ended, **dict(event), "finished": True})
            case _:
                assert_never(event)


class View(Protocol):
    async def show(self, event: Event, state: RunState) -> None:
        """Returns at once, except for `Finished`, which returns when the answer has been delivered,
        or raises `Undeliverable`.

        `state` already includes the event. After a restart the same event may come again.
        """


class Surface(Protocol):
    """Where the bot talks."""

    def view(self, run: Run) -> View: ...

    async def settle(self, run: Run) -> None:
        """Returns once the run's latest state is shown, so that another view can take over."""

    async def announce(self, key: str, text: str, channel: str | None = None) -> None:
        """Posts Markdown, by default where the bot opens its threads. One key is one message, edited."""

    async def transcript(self, place: Place) -> Sequence[ThreadMessage]:
        """The whole thread, oldest first."""

    async def recent(self, place: Place) -> Sequence[ThreadMessage]:
        """What was said lately in the channel before this message, oldest first."""

    async def open_thread(self, alert: Alert, key: str) -> Place:
        """Posts an alert that came by webhook. The same key gives the same thread."""

    async def permalink(self, place: Place) -> str: ...
