"""Gathers what a handover, a catch-up or a draft is written from. None of them needs a model."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from sre_bot.config.settings import Settings
from sre_bot.config.times import parse_time
from sre_bot.domain.base import UserError
from sre_bot.domain.run import Run, ThreadMessage
from sre_bot.domain.services import ServiceMap
from sre_bot.reports.follow_through.catch_up import render_catch_up
from sre_bot.reports.follow_through.tickets import render_ticket
from sre_bot.reports.follow_through.updates import customer_update, leadership_summary
from sre_bot.reports.handover import Handover, OnCallShift
from sre_bot.reports.outline import Outline
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.firings import Firings
from sre_bot.store.incidents import Incidents
from sre_bot.store.store import Store
from sre_bot.text.safe import literal

_NO_INCIDENT = (
    "I do not know which incident you mean. Ask in its thread, give me a link to that, or say"
    " “This channel is for the checkout incident”."
)
_PERIOD = re.compile(
    r"\b(?:since|for the (?:last|past)|(?:last|past)(?= \d)) (.+?)(?:,? please)?[\s.!?]*$", re.I
)
_NO_CLOCK = re.compile(r"(?:last )?\w+day|\d{4}-\d\d-\d\d", re.IGNORECASE)
_LOCAL_CLOCK = re.compile(r".*(?::\d\d|\d ?[ap]m|day|noon|midnight|-\d\d)", re.IGNORECASE)


async def write_report(
    run: Run, store: Store, settings: Settings, said: Sequence[ThreadMessage], now: datetime
) -> str:
    kind, scope = run.asking.report if run.asking else None, run.scope
    if kind == "handover":
        try:
            since = _start_of(run.english, now, settings.config.handover.since)
        except UserError as error:
            return literal(f"I {error}." if str(error).startswith("cannot") else f"{error}.")
        return (await read_handover(store, scope, since, now)).render()
    outline = await read_outline(store, run.incident_id)
    if not outline.is_incident:
        handover = await read_handover(store, scope, now - timedelta(days=1), now)
        return f"{_NO_INCIDENT}\n\n{handover.render_open()}"
    services = ServiceMap(settings.config.services)
    match kind:
        case "customer_update":
            return customer_update(outline, services, now)
        case "leadership_summary":
            return leadership_summary(outline, services, now)
        case "ticket":
            return render_ticket(outline, settings)
    return render_catch_up(outline, said, now)


async def read_outline(store: Store, investigation_id: str) -> Outline:
    found = await Archive(store.database).summaries(Selection(equals={"id": [investigation_id]}))
    standing = await Incidents(store.database).standing(investigation_id)
    return Outline(investigation_id, standing, found[0].url if found else None)


async def read_handover(store: Store, scope: str | None, since: datetime, now: datetime) -> Handover:
    """A `scope` of None includes private incidents, for the operator's command line."""
    firings = await Firings(store.database).select(Selection(scope, since=since, until=now), or_firing=True)
    shift, incidents = OnCallShift(since, now, firings), Incidents(store.database)
    outlines = {
        each: Outline(each, await incidents.standing(each), shift.incidents[each][0].url)
        for each in shift.listed
    }
    written_up = [
        each for each in outlines if any(run.kind == "postmortem" for run in await store.runs(each))
    ]
    return Handover(shift, outlines, frozenset(written_up), await incidents.muted(now))


def _start_of(request: str, now: datetime, usual: timedelta) -> datetime:
    """The start of the period that a request names, as in "since 9am". Times without a zone are UTC."""
    if (period := _PERIOD.search(request[:300])) is None:
        return now - usual
    typed = f"{period[1]} 00:00" if _NO_CLOCK.fullmatch(period[1]) else period[1]
    is_bare = _LOCAL_CLOCK.fullmatch(typed) and not re.search(r"\d ?(?:day|[+-]\d\d:)|^day", typed)
    return parse_time(f"{typed} UTC" if is_bare else typed, now)
