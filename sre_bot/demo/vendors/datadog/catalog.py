"""Services and their dependencies, hosts, SLOs, dashboards and incidents."""

from datetime import timedelta
from typing import Any

from sre_bot.demo.vendors.datadog.records import host_of
from sre_bot.demo.vendors.strict_api import CheckedRequest, StrictApi, bounded, stamp, window
from sre_bot.demo.world import PRODUCTION, World

_TARGET = 99.9


def add_routes(api: StrictApi, world: World) -> None:
    catalog = _Catalog(world)
    api.add("GET /api/v2/apm/services", catalog.services, "filter[env]")
    api.add("GET /api/v2/services/definitions", catalog.definitions, "page[size] page[number] schema_version")
    api.add("GET /api/v1/service_dependencies", catalog.dependencies, "env")
    api.add("GET /api/v1/hosts", catalog.hosts, "start count include_hosts_metadata")
    api.add("GET /api/v1/slo/search", catalog.slos, "page[size] page[number]")
    api.add("GET /api/v1/dashboard", catalog.dashboards, "start count")
    api.add("GET /api/v2/incidents", catalog.incidents, "page[size] page[offset]")


def _numbered_page(items: list[Any], asked: CheckedRequest) -> Any:
    size = bounded(asked.query.get("page[size]"), 10, 100)
    return window(items, int(asked.query.get("page[number]", 0)) * size, size)


def _counted_page(items: list[Any], asked: CheckedRequest) -> Any:
    return window(items, int(asked.query.get("start", 0)), bounded(asked.query.get("count"), 100, 1000))


class _Catalog:
    def __init__(self, world: World) -> None:
        self._world = world

    def services(self, asked: CheckedRequest) -> Any:
        known = asked.required("filter[env]") in ("*", PRODUCTION)
        names = [service.name for service in self._world.services if known]
        return {"data": {"id": "1", "type": "services_list", "attributes": {"services": names}}}

    def definitions(self, asked: CheckedRequest) -> Any:
        schemas = [
            {"schema-version": "v2.2", "dd-service": one.name, "team": one.team}
            for one in self._world.services
        ]
        return {
            "data": [
                {"type": "service-definition", "attributes": {"schema": one}}
                for one in _numbered_page(schemas, asked)
            ]
        }

    def dependencies(self, asked: CheckedRequest) -> Any:
        known = asked.required("env") == PRODUCTION
        return {service.name: {"calls": service.calls} for service in self._world.services if known}

    def hosts(self, asked: CheckedRequest) -> Any:
        hosts = [
            {
                "name": host_of(service.name),
                "up": True,
                "last_reported_time": int(self._world.now.timestamp()),
                "metrics": {"cpu": 100 * self._level(service.name, "cpu")},
                "tags_by_source": {"Datadog": [f"service:{service.name}", f"env:{PRODUCTION}"]},
            }
            for service in self._world.services
        ]
        page = _counted_page(hosts, asked)
        return {"host_list": page, "total_matching": len(hosts), "total_returned": len(page)}

    def slos(self, asked: CheckedRequest) -> Any:
        slos = [{"data": self._slo(service.name)} for service in self._world.services]
        return {
            "data": {"attributes": {"slos": _numbered_page(slos, asked)}},
            "meta": {"pagination": {"total": len(slos)}},
        }

    def _slo(self, service: str) -> dict[str, Any]:
        hours = [timedelta(hours=hour) for hour in range(7 * 24)]
        errors, traffic = (
            sum(self._level(service, family, ago) for ago in hours) for family in ("errors", "traffic")
        )
        sli = 100 * (1 - errors / (traffic or 1))
        left = 100 * (sli - _TARGET) / (100 - _TARGET)
        attributes = {
            "name": f"{service} availability",
            "all_tags": [f"service:{service}"],
            "thresholds": [{"target": _TARGET, "timeframe": "7d"}],
            "status": {"sli": sli, "error_budget_remaining": left, "state": "ok" if left > 0 else "breached"},
        }
        return {"id": f"slo-{service}", "type": "slo", "attributes": attributes}

    def dashboards(self, asked: CheckedRequest) -> Any:
        modified = stamp(self._world.now - timedelta(days=20))
        found = [
            {"id": f"ovw-{n:03}-dsh", "title": f"{service.name} overview", "modified_at": modified}
            for n, service in enumerate(self._world.services)
        ]
        return {"dashboards": _counted_page(found, asked)}

    def incidents(self, asked: CheckedRequest) -> Any:
        """An incident for each critical alert that has ended."""
        found = [
            {
                "id": f"incident-{one.id}",
                "type": "incidents",
                "attributes": {
                    "public_id": number,
                    "title": one.title,
                    "severity": "SEV-2",
                    "state": "resolved",
                    "created": stamp(one.fired_at),
                    "resolved": stamp(one.resolved_at),
                    "fields": {"services": {"type": "autocomplete", "value": [one.service]}},
                },
            }
            for number, one in enumerate(self._world.monitors, 1)
            if one.fired_at and one.resolved_at and one.severity == "critical"
        ]
        size = bounded(asked.query.get("page[size]"), 10, 100)
        return {"data": window(found, int(asked.query.get("page[offset]", 0)), size)}

    def _level(self, service: str, family: str, ago: timedelta = timedelta()) -> float:
        wanted = (service, family, PRODUCTION, None)
        series = (
            one
            for one in self._world.series
            if (one.service, one.family, one.environment, one.name) == wanted
        )
        return sum(one.at(self._world.now - ago) for one in series)
