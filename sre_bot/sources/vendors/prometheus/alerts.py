"""`sre.alerts`: what fires now from the rules API, and what fired before from the `ALERTS` series."""

import asyncio
import math
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from sre_bot.sources.http.exchange import Request
from sre_bot.sources.label_sets import Labels, firing_alert, is_heartbeat, series_name
from sre_bot.sources.scans import one_page
from sre_bot.sources.signals import ALERTS
from sre_bot.sources.table import Page, Rejected, Row, Scan, SourceError, Table, TimeKey
from sre_bot.sources.vendors.prometheus.client import Backend, Window, evaluate_over
from sre_bot.sources.vendors.prometheus.retention import unheld
from sre_bot.sources.vendors.prometheus.thresholds import without_threshold
from sre_bot.sources.vendors.prometheus.unions import series_in
from sre_bot.text.figures import iso_second

_HISTORY = timedelta(hours=6)
"""How far back a query reads that names no start."""
_LONGEST = timedelta(days=31)
_FIRING = 'ALERTS{alertstate="firing"}'
_STEP = 30
_MOST_POINTS = 10_000
Rule = dict[str, Any]


async def _rules(backend: Backend) -> list[Rule]:
    try:
        body = await backend.read(Request("GET /api/v1/rules", params={"type": "alert"}))
    except Rejected:
        # A store whose rules run elsewhere has only the series.
        return []
    return [rule for group in body["data"]["groups"] or () for rule in group["rules"]]


def _row(backend: Backend, labels: Labels, query: str | None, since: datetime, end: datetime) -> Row:
    return firing_alert(labels, since, backend.environment) | {
        "id": series_name(labels),
        "query": query,
        "url": backend.link(without_threshold(query), since - timedelta(hours=1), end) if query else None,
    }


def _firing(backend: Backend, rules: list[Rule], now: datetime) -> Iterator[Row]:
    for rule in rules:
        for alert in rule.get("alerts") or ():
            # It is active from when its condition first held, and fires once the rule's `for` has passed.
            since = datetime.fromisoformat(alert["activeAt"]) + timedelta(seconds=rule.get("duration", 0))
            if alert["state"] == "firing" and since <= now and not is_heartbeat(alert["labels"]):
                yield _row(backend, alert["labels"], rule["query"], since, now)


def _past(
    backend: Backend, body: dict[str, Any], rules: list[Rule], live: list[Row], window: Window
) -> Iterator[Row]:
    now, step = window.end, timedelta(seconds=window.step)
    queries = {rule["name"]: rule["query"] for rule in reversed(rules)}
    live_since = {row["id"]: row["time"] for row in live}
    for labels, points in series_in(body):
        labels = {name: value for name, value in labels.items() if name not in ("__name__", "alertstate")}
        for first, last in (
            () if is_heartbeat(labels) else _spells([point[0] for point in points], window.step)
        ):
            row = _row(
                backend,
                labels,
                queries.get(labels.get("alertname")),
                first,
                min(last + timedelta(minutes=15), now),
            )
            if now - last >= step / 2:
                row |= {"status": "resolved", "resolved_at": min(last + step, now)}
            # A store may add labels of its own to the series, so a live alert is also known by its name.
            is_live = row["status"] == "firing" and any(_is_same(row, one) for one in live)
            if not is_live and last < live_since.get(row["id"], datetime.max.replace(tzinfo=UTC)):
                yield row


def _is_same(one: Row, other: Row) -> bool:
    return set(other["id"].split(",")) <= set(one["id"].split(","))


def _spells(times: list[float], step: int) -> Iterator[tuple[datetime, datetime]]:
    """The first and last time of each unbroken run."""
    breaks = [index for index in range(1, len(times)) if times[index] - times[index - 1] > 1.5 * step]
    for start, end in zip([0, *breaks], [*breaks, len(times)], strict=True):
        yield datetime.fromtimestamp(times[start], UTC), datetime.fromtimestamp(times[end - 1], UTC)


def _window(scan: Scan) -> Window:
    """The range to read. It runs up to the present, to see each alert end."""
    start = min(scan.start or (scan.end or scan.now) - _HISTORY, scan.now - _HISTORY)
    start = max(start, scan.now - _LONGEST)
    step = max(_STEP, math.ceil((scan.now - start).total_seconds() / _MOST_POINTS))
    # An alert that was already firing must not seem to begin with the range.
    return Window.ending(start - timedelta(seconds=2 * step), scan.now, step)


async def _unread(backend: Backend, scan: Scan, window: Window) -> Page:
    if scan.start and scan.start >= window.start:
        return await unheld(backend, scan.start, scan.end or scan.now, None, scan.now)
    said = f"{backend.http.label} was not asked for alerts that ended before {iso_second(window.start)}"
    return Page([], cut=said) if scan.start else Page([], note=f"{said}; filter on time for those")


def alerts_signal(backend: Backend) -> Table:
    async def history(window: Window) -> dict[str, Any] | SourceError:
        # A short alert could fall between two long steps.
        query = _FIRING if window.step == _STEP else f"last_over_time({_FIRING}[{window.step}s])"
        try:
            return await evaluate_over(backend, query, window)
        except SourceError as error:
            return error

    async def read(scan: Scan) -> Page:
        window = _window(scan)
        rules, body = await asyncio.gather(_rules(backend), history(window))
        live = list(_firing(backend, rules, scan.now))
        if not isinstance(body, SourceError):
            rows = [*live, *_past(backend, body, rules, live, window)]
            return replace(await _unread(backend, scan, window), rows=rows)
        if not rules:
            raise body
        return Page(live, f"past alerts were not read: {body}")

    return replace(ALERTS.provider(one_page(read)), time=TimeKey("time"))
