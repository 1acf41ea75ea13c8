"""Tells a period with no activity from one that is past the server's retention."""

from datetime import UTC, datetime, timedelta

from sre_bot.sources.table import Page
from sre_bot.sources.vendors.prometheus.client import Backend, Window, evaluate, evaluate_over, metric_names

_MINUTE = timedelta(minutes=1)
_YOUNG = timedelta(hours=6)
"""A range this short that is only partly held gets a note, and still counts as complete."""


async def unheld(
    backend: Backend, start: datetime, end: datetime, first: datetime | None, now: datetime
) -> Page:
    """A page that only says what is missing, if anything. `first` is the oldest point that was read."""
    end = max(min(end, now), start)
    slack = max((end - start) / 50, timedelta(minutes=2))
    if first and first - start <= slack:
        return Page([])
    window = Window.ending(start, end, max(int((end - start).total_seconds() / 300), 15))
    scraped = await _first_scrape(backend, window)
    if scraped and scraped - start > slack:
        # To the minute, so that every range gives the same answer.
        until = scraped.replace(second=0, microsecond=0) + _MINUTE
        finer = Window.ending(until - timedelta(seconds=window.step) - _MINUTE, until, 60)
        scraped = (await _first_scrape(backend, finer) or until) - _MINUTE
    oldest = min(filter(None, (first, scraped)), default=None)
    label = backend.http.label
    if oldest is None:
        is_lost = await _is_empty(backend, start, end, slack)
        return Page(
            [], f"{label} holds nothing from that time; it may be past its retention" if is_lost else None
        )
    if oldest - start <= slack:
        return Page([])
    said = f"{label} holds nothing before {oldest:%Y-%m-%dT%H:%M}Z (its start, or the end of its retention)"
    return Page([], note=said) if end - start <= _YOUNG else Page([], cut=said)


async def _first_scrape(backend: Backend, window: Window) -> datetime | None:
    result = (await evaluate_over(backend, "count(up)", window))["data"]["result"]
    times = (one["values"][0][0] for one in result or () if one.get("values"))
    return min((datetime.fromtimestamp(time, UTC) for time in times), default=None)


async def _is_empty(backend: Backend, start: datetime, end: datetime, slack: timedelta) -> bool:
    """Whether the server holds nothing in a range that lacks `up`. A push-only server never has `up`."""
    # Retention runs on the server's clock, whatever time the question is asked from.
    present, lately = backend.http.vendor_time, "count(last_over_time(up[3600s]))"
    if end < present - slack and (await evaluate(backend, lately, present))["data"]["result"]:
        return True
    return not await metric_names(backend, start, end)
