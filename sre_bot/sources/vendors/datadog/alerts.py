"""Monitors as the `alerts` signal: a row for each group that fires or did."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from datetime import datetime

from sre_bot.sources.json_paths import tag
from sre_bot.sources.signals import ALERTS
from sre_bot.sources.table import Page, Row, Scan, Table
from sre_bot.sources.times import from_epoch
from sre_bot.sources.vendors.datadog.monitor_query import scope_tags

_SEVERITIES = {"Alert": "critical", "Warn": "warning"}


def alerts_signal(monitors: Table) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        async for page in monitors.fetch(Scan(caller=scan.caller)):
            yield replace(page, rows=[alert for monitor in page.rows for alert in _alerts(monitor)])

    return ALERTS.provider(fetch)


def _alerts(monitor: Row) -> Iterator[Row]:
    groups = monitor["groups"] or {"*": {"status": monitor["status"]}}
    for name, group in groups.items():
        firing = group.get("status") in _SEVERITIES
        fired, resolved = _time(group.get("last_triggered_ts")), _time(group.get("last_resolved_ts"))
        if not firing and not (fired and resolved):
            continue
        tags = [*name.split(","), *(monitor["tags"] or ()), *scope_tags(monitor["query"] or "")]
        yield {
            "time": fired or monitor["status_since"],
            "service": tag(tags, "service"),
            "environment": tag(tags, "env"),
            "id": str(monitor["id"]),
            "title": monitor["name"] if name == "*" else f"{monitor['name']} on {name}",
            "status": "firing" if firing else "resolved",
            "resolved_at": None if firing else resolved,
            "severity": _SEVERITIES.get(group["status"]),
            "query": monitor["query"],
            "url": monitor["url"],
        }


def _time(seconds: float | None) -> datetime | None:
    return from_epoch(seconds, "seconds") if seconds else None
