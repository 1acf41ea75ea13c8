"""What Sentry's endpoints share: projects, events, the time range, search and paging."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from aiohttp import web

from sre_bot.config.durations import parse_duration
from sre_bot.demo.vendors.search_syntax import Test, parse, unquoted, wildcard
from sre_bot.demo.vendors.strict_api import CheckedRequest, Refusal, StrictApi, bounded, stamp, window
from sre_bot.demo.world import ErrorGroup, Occurrence, World

SCOPE = "project environment start end statsPeriod query"
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_FEATURES = (
    "isBookmarked firstTransactionEvent hasFeedbacks hasFlags hasMinifiedStackTrace hasMonitors"
    " hasProfiles hasReplays hasSessions hasInsightsHttp hasInsightsDb hasInsightsAssets hasInsightsAppStart"
    " hasInsightsScreenLoad hasInsightsVitals hasInsightsCaches hasInsightsQueues hasInsightsAgentMonitoring"
    " hasInsightsMCP hasLogs hasTraceMetrics hasUserReports hasNewFeedbacks"
)


@dataclass(slots=True)
class SentryEvent:
    group: ErrorGroup
    occurrence: Occurrence
    number: int

    @property
    def id(self) -> str:
        return f"{self.group.id:016x}{self.number:016x}"

    @property
    def time(self) -> datetime:
        return self.occurrence.time.replace(microsecond=0)

    @property
    def title(self) -> str:
        return f"{self.group.type}: {self.group.message}"


FIELDS: dict[str, Callable[[SentryEvent], Any]] = {
    "id": lambda event: event.id,
    "timestamp": lambda event: event.time.isoformat(),
    "timestamp.to_hour": lambda event: event.time.replace(minute=0, second=0).isoformat(),
    "timestamp.to_day": lambda event: event.time.replace(hour=0, minute=0, second=0).isoformat(),
    "issue.id": lambda event: event.group.id,
    "project": lambda event: event.group.service,
    "environment": lambda event: event.group.environment,
    "release": lambda event: event.occurrence.release,
    "title": lambda event: event.title,
    "issue.category": lambda event: category(event.group),
    "level": lambda event: "error",
    "error.type": lambda event: event.group.type,
    "transaction": lambda event: event.group.endpoint,
    "user": lambda event: f"id:{event.occurrence.user}",
    "stack.filename": lambda event: [frame.path for frame in event.group.frames],
    "stack.lineno": lambda event: [frame.line for frame in event.group.frames],
    "stack.function": lambda event: [frame.function for frame in event.group.frames],
    "stack.in_app": lambda event: [int(frame.in_app) for frame in event.group.frames],
}


def category(group: ErrorGroup) -> str:
    return "db_query" if group.type in ("N+1 Query", "Slow DB Query") else "error"


def events_of(group: ErrorGroup) -> list[SentryEvent]:
    return [SentryEvent(group, occurrence, number) for number, occurrence in enumerate(group.occurrences)]


class SentryAccount:
    def __init__(self, world: World, api: StrictApi, page_size: int) -> None:
        self.world = world
        self.web = f"https://{world.organization}.sentry.io"
        self._api = api
        self._page_size = page_size
        self.add("", lambda asked: self._details(), "detailed")
        self.add(
            "projects/", lambda asked: self.page(asked, list(self.projects), self._project), "cursor per_page"
        )

    @property
    def projects(self) -> dict[str, int]:
        """Project ids by service. Only a service with deploys or errors has a project."""
        names = sorted({service for service, _ in self._places()})
        return {name: 4_509_000_000_000_000 + number for number, name in enumerate(names)}

    def add(self, path: str, handler: Callable[[CheckedRequest], Any], params: str = "") -> None:
        self._api.add(f"GET /api/0/organizations/{self.world.organization}/{path}", handler, params)

    def page(
        self,
        asked: CheckedRequest,
        items: Sequence[Any],
        render: Callable[[Any], Any] = lambda item: item,
        wrap: Callable[[list[Any]], Any] = lambda rows: rows,
    ) -> web.Response:
        size = min(
            bounded(asked.query.get("per_page") or asked.query.get("limit"), 100, 100), self._page_size
        )
        offset = int(asked.query.get("cursor", "0:0:0").split(":")[1])
        pages = {
            "previous": (f"0:{max(0, offset - size)}:1", offset > 0),
            "next": (f"0:{offset + size}:0", offset + size < len(items)),
        }
        link = ", ".join(
            f"<{asked.url.update_query(cursor=cursor)}>;"
            f' rel="{name}"; results="{str(more).lower()}"; cursor="{cursor}"'
            for name, (cursor, more) in pages.items()
        )
        return web.json_response(
            wrap([render(item) for item in window(items, offset, size)]), headers={"Link": link}
        )

    def selected_projects(self, asked: CheckedRequest) -> set[str]:
        names = {str(number): name for name, number in self.projects.items()}
        wanted = asked.query.getall("project", ["-1"])
        if not set(wanted) <= {*names, "-1"}:
            raise Refusal(403, "You do not have permission to perform this action.")
        return set(names.values()) if "-1" in wanted else {names[number] for number in wanted}

    def groups(self, asked: CheckedRequest) -> list[ErrorGroup]:
        projects, wanted = self.selected_projects(asked), asked.query.getall("environment", [])
        if not set(wanted) <= {environment for _, environment in self._places()}:
            raise Refusal(404, "The requested resource does not exist")
        return [
            one
            for one in self.world.errors
            if one.service in projects and (not wanted or one.environment in wanted)
        ]

    def period(self, asked: CheckedRequest) -> tuple[datetime, datetime]:
        start, end = asked.time("start"), asked.time("end")
        if bool(start) != bool(end) or (start and end and start >= end):
            raise Refusal(400, "start and end are both required, and start must be before end")
        if start and end and "statsPeriod" not in asked.query:
            return start, end
        length = parse_duration(asked.query.get("statsPeriod", "90d"))
        return self.world.now - length, self.world.now + timedelta(seconds=1)

    def _environments(self, project: str) -> list[str]:
        return sorted(environment for service, environment in self._places() if service == project)

    def _places(self) -> set[tuple[str, str]]:
        deployed = {(deploy.service, deploy.environment) for deploy in self.world.deploys}
        return deployed | {(group.service, group.environment) for group in self.world.errors}

    def _details(self) -> dict[str, Any]:
        return {"id": "1", "slug": self.world.organization, "name": self.world.organization}

    def _project(self, name: str) -> dict[str, Any]:
        teams = [
            {"id": "1", "name": one.team, "slug": one.team} for one in self.world.services if one.name == name
        ]
        return {
            **dict.fromkeys(_FEATURES.split(), False),
            **dict.fromkeys(("firstEvent", "latestRelease", "team")),
            **{name: [] for name in ("features", "access", "platforms")},
            "id": str(self.projects[name]),
            "slug": name,
            "name": name,
            "platform": "python",
            "dateCreated": stamp(self.world.now - timedelta(days=400)),
            "isMember": True,
            "hasAccess": True,
            "teams": teams,
            "environments": self._environments(name),
        }


def matcher(query: str) -> Test:
    return parse(query, _term)


def _term(key: str | None, value: str) -> Test:
    if key is None:
        return lambda event: unquoted(value).lower() in event.title.lower()
    if key == "is":
        return lambda event: value == "unresolved"
    if key == "timestamp" and (compared := re.fullmatch(r"([<>]=?)(.+)", value)):
        compare, time = _COMPARISONS[compared[1]], datetime.fromisoformat(compared[2])
        return lambda event: compare(event.time, time)
    read: Callable[[SentryEvent], Any] = FIELDS.get(value if key == "has" else key, lambda event: None)
    if key == "has":
        return lambda event: bool(read(event))
    if key == "issue.id" and not value.strip("[]").replace(",", "").isdecimal():
        raise Refusal(400, "issue.id must be a number")
    patterns = [
        wildcard(one.strip()) for one in (value[1:-1].split(",") if value.startswith("[") else [value])
    ]
    return lambda event: any(pattern.fullmatch(str(read(event) or "")) for pattern in patterns)
