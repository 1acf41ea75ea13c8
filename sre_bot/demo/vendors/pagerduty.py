"""A stand-in for PagerDuty. Each monitor that fired opened an incident, and each team has a policy."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any
from zlib import crc32

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.strict_api import CheckedRequest, Refusal, StrictApi, stamp, window
from sre_bot.demo.world import Deploy, Monitor, World, WorldChange

_KEY = "demo-pagerduty-key"
_PAGING = "limit offset"
_MOST_ROWS = 10_000
_DELIVERY = timedelta(seconds=4)
_STATUSES = ("triggered", "acknowledged", "resolved")


def build(world: World, page_size: int = 100) -> StandIn:
    api = StrictApi(_authenticate, lambda message: {"error": {"message": message}})
    account = _Account(world, page_size)
    api.add("GET /services", account.services, _PAGING)
    api.add(
        "GET /incidents", account.incidents, f"since until date_range statuses[] sort_by time_zone {_PAGING}"
    )
    api.add("GET /incidents/{id}/notes", account.notes)
    api.add("GET /oncalls", account.oncalls, f"escalation_policy_ids[] time_zone {_PAGING}")
    api.add("GET /change_events", account.change_events, f"since until {_PAGING}")
    return StandIn(api.app, lambda url: {"PAGERDUTY_API_KEY": _KEY, "PAGERDUTY_API_URL": url})


def _authenticate(headers: Mapping[str, str]) -> None:
    if headers.get("Authorization") != f"Token token={_KEY}":
        raise Refusal(401, "Unauthorized")
    if headers.get("Accept") != "application/vnd.pagerduty+json;version=2":
        raise Refusal(400, "the Accept header must name version 2")


def _id(name: str) -> str:
    return f"P{crc32(name.encode()):08X}"


class _Account:
    def __init__(self, world: World, page_size: int) -> None:
        self._world = world
        self._page_size = page_size
        self._web = f"https://{world.organization}.pagerduty.com"

    def services(self, asked: CheckedRequest) -> Any:
        found = [
            self._reference("service", service.name)
            | {"type": "service", "name": service.name, "status": "active"}
            | {"escalation_policy": self._reference("escalation_policy", service.team)}
            for service in self._world.services
        ]
        return self._page(asked, "services", found)

    def incidents(self, asked: CheckedRequest) -> Any:
        statuses = asked.query.getall("statuses[]", _STATUSES)
        if not set(statuses) <= set(_STATUSES):
            raise Refusal(400, "Invalid Input Provided")
        start, end = ("", "9") if asked.query.get("date_range") == "all" else map(stamp, self._range(asked))
        found = [
            incident
            for incident in self._incidents()
            if incident["status"] in statuses and start <= incident["created_at"] < end
        ]
        found.sort(key=lambda one: one["created_at"], reverse=asked.query.get("sort_by") == "created_at:desc")
        return self._page(asked, "incidents", found)

    def notes(self, asked: CheckedRequest) -> Any:
        """The monitor's message, as a note by whoever is on call."""
        for monitor in self._world.monitors:
            if monitor.fired_at and _id(str(monitor.id)) == asked.path["id"]:
                note = {"content": monitor.message, "created_at": stamp(monitor.fired_at + _DELIVERY)}
                return {"notes": [note | {"user": user} for user in self._on_call(monitor.service)]}
        raise Refusal(404, "Not Found")

    def oncalls(self, asked: CheckedRequest) -> Any:
        people = {service.team: service.on_call for service in self._world.services if service.on_call}
        found = [
            {
                "escalation_policy": self._reference("escalation_policy", team),
                "escalation_level": 1,
                "user": self._reference("user", person),
                "end": stamp(self._world.now + timedelta(days=2)),
            }
            for team, person in people.items()
            if _id(team) in asked.query.getall("escalation_policy_ids[]", [_id(team)])
        ]
        return self._page(asked, "oncalls", found)

    def change_events(self, asked: CheckedRequest) -> Any:
        start, end = self._range(asked)
        if start.utcoffset() or end.utcoffset():
            raise Refusal(400, "times must be in UTC")
        events: list[tuple[Deploy | WorldChange, str, dict[str, str]]] = [
            *(
                (one, f"Deployed {one.version}", {"version": one.version})
                for one in self._world.deploys
                if one.succeeded
            ),
            *((one, f"{one.kind.capitalize()}: {one.title}", {}) for one in self._world.changes),
        ]
        found = [
            {
                "type": "change_event",
                "timestamp": stamp(change.time),
                "summary": summary,
                "source": "pipeline",
                "services": [{"id": _id(change.service), "type": "service_reference"}],
                "custom_details": {"environment": change.environment, "author": change.author, **details},
            }
            for change, summary, details in events
            if start <= change.time < end
        ]
        return self._page(asked, "change_events", found)

    def _incidents(self) -> list[dict[str, Any]]:
        return [self._incident(one, one.fired_at) for one in self._world.monitors if one.fired_at]

    def _incident(self, monitor: Monitor, fired_at: datetime) -> dict[str, Any]:
        assignees = [] if monitor.resolved_at else self._on_call(monitor.service)
        return self._reference("incident", str(monitor.id)) | {
            "type": "incident",
            "title": monitor.title,
            "created_at": stamp(min(fired_at + _DELIVERY, self._world.now)),
            "status": "resolved" if monitor.resolved_at else "triggered",
            "urgency": "high" if monitor.severity == "critical" else "low",
            "service": self._reference("service", monitor.service),
            "assignments": [{"at": stamp(fired_at), "assignee": user} for user in assignees],
            "resolved_at": monitor.resolved_at and stamp(monitor.resolved_at),
        }

    def _on_call(self, service: str) -> list[dict[str, Any]]:
        people = (one.on_call for one in self._world.services if one.name == service)
        return [self._reference("user", person) for person in people if person]

    def _range(self, asked: CheckedRequest) -> tuple[datetime, datetime]:
        end = asked.time("until") or self._world.now
        start = asked.time("since") or end - timedelta(days=30)
        if end - start > timedelta(days=183):
            raise Refusal(400, "the date range must be at most 6 months")
        return start, end

    def _reference(self, kind: str, name: str) -> dict[str, Any]:
        url = f"{self._web}/{kind.replace('policy', 'policie')}s/{_id(name)}"
        return {"id": _id(name), "type": f"{kind}_reference", "summary": name, "html_url": url}

    def _page(self, asked: CheckedRequest, name: str, items: Sequence[Any]) -> Any:
        offset, limit = int(asked.query.get("offset", 0)), int(asked.query.get("limit", 25))
        if offset + limit > _MOST_ROWS:
            raise Refusal(400, "offset and limit must not add up to more than 10,000")
        limit = min(limit, self._page_size)
        more = offset + limit < len(items)
        return {name: window(items, offset, limit), "offset": offset, "limit": limit, "more": more}
