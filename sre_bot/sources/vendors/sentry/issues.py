"""Issues, as a table and as the `errors` signal."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import timedelta
from operator import itemgetter
from typing import Any

from sre_bot.domain.base import utc_now
from sre_bot.sources.http.failures import NotFound
from sre_bot.sources.http.paging import Listing, Paging, all_items, batches
from sre_bot.sources.json_paths import pick
from sre_bot.sources.scans import collect, extras, matches, merged, together, widened
from sre_bot.sources.signals import ERRORS
from sre_bot.sources.table import Column, Key, Order, Page, Row, Scan, Table, TimeKey, Unseen
from sre_bot.sources.times import iso, timestamp
from sre_bot.sources.vendors.sentry.frames import frames_of, own_frame, read_event
from sre_bot.sources.vendors.sentry.organization import BATCH, RETENTION, Organization

_LISTING = Listing(paging=Paging(style="link", size_param="limit"))
_ONLY_ERRORS = "issue.category:error"
"""Sentry would also list slow queries, missed cron runs and users' feedback."""
_SORTS = {Order("last_seen", descending=True): "date", Order("first_seen", descending=True): "new"}
_STATUSES = ("unresolved", "resolved", "ignored")
_EVENTS_AT_ONCE = 8
_ALIAS = "if it has one, add the project's slug to the service's `aliases` in sre-bot.yaml"
_COLUMNS = (
    *map(Column, ("id", "short_id", "project", "title", "culprit", "level")),
    Column("status", values=("unresolved", "resolved", "ignored")),
    Column("count", "int", "Events ever."),
    Column("users", "int"),
    Column("first_seen", "timestamp"),
    Column("last_seen", "timestamp"),
    Column("query", description="Sentry's search syntax."),
    Column("url"),
)


class Issues:
    def __init__(self, organization: Organization) -> None:
        self._organization = organization

    def table(self) -> Table:
        keys = [
            Key("id"),
            Key("project", batch=BATCH),
            Key("status", exact=False),
            Key("query", argument=True, example="environment:production timeout"),
        ]
        return Table(
            "issues",
            "Groups of errors seen in the last 90 days.",
            _COLUMNS,
            self._issues,
            keys,
            TimeKey("last_seen"),
            list(_SORTS),
        )

    def signal(self) -> Table:
        keys = [
            Key("service", batch=BATCH),
            Key("environment", batch=BATCH, nulls=True),
            Key("id", batch=BATCH),
        ]
        orders = [Order(column, descending=True) for column in ("count", "users", "first_seen", "last_seen")]
        return ERRORS.provider(self._errors, keys, orders)

    async def _issues(self, scan: Scan) -> AsyncIterator[Page]:
        if "id" in scan.equals and "query" not in scan.equals:
            yield await self._one(scan.one("id"))
        elif scan.order and "query" in scan.equals:
            # Sentry would sort by the matching events alone, and the columns cover all of them.
            page = await collect(self._search(scan))
            yield replace(page, rows=sorted(page.rows, key=itemgetter(scan.order.column), reverse=True))
        else:
            async for page in self._search(scan):
                yield page

    async def _one(self, issue: str) -> Page:
        try:
            response = await self._organization.http.send(
                self._organization.request("issues/{issue}/", issue=issue)
            )
        except NotFound as error:
            return Page([], note=str(error), last=True)
        return Page([_issue(response.json)], last=True)

    async def _search(self, scan: Scan) -> AsyncIterator[Page]:
        if not (projects := await self._organization.project_ids(scan.equals.get("project"))):
            return
        status, now = scan.one("status"), max(utc_now(), scan.now)
        query = scan.one("query") or ""
        category = None if "issue.category:" in query or "issue.type:" in query else _ONLY_ERRORS
        params = {
            "project": projects,
            "query": " ".join(
                filter(None, (f"is:{status}" if status in _STATUSES else None, category, query))
            ),
            "sort": _SORTS.get(scan.order or Order("last_seen", descending=True)),
        }
        # Only a range that reaches to now holds each issue's last event, and a search may match an older one.
        start = None if "query" in scan.equals else widened(scan)["start"]
        if start and now - RETENTION < start < now:
            params |= {"start": iso(start), "end": iso(now.replace(microsecond=0) + timedelta(minutes=1))}
        else:
            params["statsPeriod"] = f"{RETENTION.days}d"
        request = self._organization.request("issues/", params)
        async for batch in batches(self._organization.http, request, _LISTING, scan.page_hint):
            yield batch.page([_issue(item) for item in batch.items])

    async def _errors(self, scan: Scan) -> AsyncIterator[Page]:
        projects = await self._organization.projects(scan.equals.get("service"))
        parts = _by_environment(projects, scan.equals.get("environment"))
        page = await together(self._in_window(scan, *part) for part in parts.items())
        seen = [project["project"] for project in projects]
        unseen = [
            Unseen(name, "no project", _ALIAS) for name in scan.equals.get("service", ()) if name not in seen
        ]
        too_old = self._organization.past_retention(scan.start)
        page = merged([page, Page([], too_old, unseen=unseen, seen=seen)])
        column = scan.order.column if scan.order else "count"
        rows = sorted(
            (row for row in page.rows if matches(row, scan, "id")), key=itemgetter(column), reverse=True
        )
        if not rows or not scan.wants("file", "line", "function", "revision"):
            yield replace(page, rows=rows)
            return
        # A few at a time, so that a query with a limit pays only for the rows that it takes.
        step = min(scan.page_hint or _EVENTS_AT_ONCE, _EVENTS_AT_ONCE)
        for first in range(0, len(rows), step):
            some = rows[first : first + step]
            located = await extras(map(self._locate, some))
            yield replace(page, rows=some, cut=page.cut or located.cut, last=first + step >= len(rows))

    async def _in_window(self, scan: Scan, environment: str | None, projects: list[Row]) -> Page:
        window = widened(scan)
        if not scan.caller.now and scan.end and scan.end >= scan.now:
            # Round up to the minute, so that the later query for stack traces hits the cache.
            window["end"] = window["end"].replace(second=0) + timedelta(minutes=1)
        params: dict[str, Any] = {name: iso(time) for name, time in window.items()}
        params |= {
            "project": [each["id"] for each in projects],
            "environment": environment,
            "query": _ONLY_ERRORS,
        }
        request = replace(self._organization.request("issues/", params), reread_by=scan.caller)
        found = await all_items(self._organization.http, request, _LISTING)
        only = {
            each["project"]: each["environments"][0] for each in projects if len(each["environments"]) == 1
        }
        return found.page(
            [_error(item, environment or only.get(item["project"]["slug"])) for item in found.items]
        )

    async def _locate(self, error: Row) -> Page:
        try:
            event = await read_event(self._organization, error["id"], environment=error["environment"])
        except NotFound:
            return Page([])
        revision = pick(
            "release.lastCommit.id || release.version || (tags[?key=='release'] | [0].value)", event
        )
        error.update(own_frame(frames_of(event)), revision=revision)
        return Page([])


def _by_environment(
    projects: list[Row], wanted: tuple[str | None, ...] | None
) -> dict[str | None, list[Row]]:
    """Groups projects by environment. Issues do not name theirs, and Sentry refuses an unknown one."""
    parts: dict[str | None, list[Row]] = {}
    for project in projects:
        for environment in (wanted and project["environments"]) or [None]:
            if not wanted or environment in wanted:
                parts.setdefault(environment, []).append(project)
    return parts


def _issue(item: Any) -> Row:
    ever = item | (item.get("lifetime") or {})
    return {
        **{name: item.get(name) for name in ("id", "title", "culprit", "level", "status")},
        "short_id": item.get("shortId"),
        "project": item["project"]["slug"],
        "count": int(ever["count"]),
        "users": ever.get("userCount"),
        "first_seen": timestamp(ever["firstSeen"]),
        "last_seen": timestamp(ever["lastSeen"]),
        "url": item.get("permalink"),
    }


def _error(item: Any, environment: str | None) -> Row:
    issue = _issue(item)
    return {
        **{name: issue[name] for name in ("id", "title", "first_seen", "url")},
        "service": issue["project"],
        "environment": environment,
        "endpoint": issue["culprit"],
        "last_seen": timestamp(item["lastSeen"]),
        "count": int(item["count"]),
        "total": issue["count"],
        "users": item.get("userCount") or 0,
    }
