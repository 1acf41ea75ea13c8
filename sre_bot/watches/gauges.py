"""The queries behind watches and deploy checks. They read signals only, so they know no vendor."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Result
from sre_bot.domain.services import environment_spellings
from sre_bot.sources.table import Row
from sre_bot.sql.layer import DataLayer
from sre_bot.sql.literals import sql_between, sql_in, sql_literal
from sre_bot.summaries.log_events.levels import ERROR_LEVELS
from sre_bot.summaries.series import Floats, Series, split_series

Window = tuple[datetime, datetime]


@dataclass(frozen=True)
class WatchedMetric:
    """All the series of one service and metric."""

    service: str
    name: str
    family: str
    unit: str | None
    series: Sequence[Series]
    version: str | None = None

    def merged(self, how: np.ufunc = np.maximum) -> tuple[Floats, Floats]:
        """Times and values, combined across series, since a fix replaces the instances."""
        times = np.concatenate([each.times for each in self.series])
        order = np.argsort(times, kind="stable")
        moments, starts = np.unique(times[order], return_index=True)
        return moments, how.reduceat(np.concatenate([each.values for each in self.series])[order], starts)


@dataclass(frozen=True)
class LogCounts:
    errors: int
    others: int


class Gauges:
    """Reads signals for one environment. A failed read gives None or no rows, and `gaps` says why."""

    def __init__(self, data: DataLayer, caller: Caller, environment: str | None) -> None:
        self.environment = environment
        self.gaps: list[str] = []
        self._data = data
        self._caller = caller

    async def metrics(self, services: Iterable[str], window: Window) -> list[WatchedMetric]:
        return await self._metrics([sql_in("service", services), "peer IS NULL", *self._place], window)

    async def by_version(self, service: str, window: Window) -> list[WatchedMetric]:
        """The service's metrics by version. A failure is not a gap, since many teams lack that label."""
        split = ["view = 'dimensions'", "dimension = 'version'", "peer IS NULL"]
        aside = Gauges(self._data, self._caller, self.environment)
        return await aside._metrics([sql_in("service", [service]), *split, *self._place], window, "series")

    async def alert_metric(self, query: str, service: str | None, window: Window) -> WatchedMetric | None:
        """The series of an alert's query, narrowed to the alerting service if it covers several."""
        found = await self._metrics([f"query = {sql_literal(query)}", *self._place], window)
        own = [metric for metric in found if metric.service == service] or found
        series = [each for metric in own for each in metric.series]
        return WatchedMetric(service or "", query, own[0].family, own[0].unit, series) if own else None

    async def alert_queries(self, services: Iterable[str]) -> list[Row]:
        conditions = [
            f"({sql_in('service', services)} OR service IS NULL)",
            "query IS NOT NULL",
            *self._place,
        ]
        return await self._rows("alerts", "title, service, query", conditions) or []

    async def log_counts(self, service: str, window: Window) -> LogCounts | None:
        conditions = [sql_in("service", [service]), sql_between("time", window), *self._place]
        rows = await self._rows("logs", "level, count(*) AS lines", conditions, " GROUP BY level")
        if rows is None:
            return None
        errors = sum(row["lines"] for row in rows if row["level"] in ERROR_LEVELS)
        return LogCounts(errors, sum(row["lines"] for row in rows) - errors)

    async def error_groups(self, service: str, window: Window) -> list[Row] | None:
        during = [f"last_seen >= {sql_literal(window[0])}", f"first_seen <= {sql_literal(window[1])}"]
        conditions = [sql_in("service", [service]), *during, *self._place]
        return await self._rows("errors", "title, first_seen, count", conditions)

    async def workloads(self, service: str) -> list[Row] | None:
        conditions = [sql_in("service", [service]), *self._place]
        return await self._rows("workloads", "name, status, reason, since", conditions)

    async def changes(self, services: Iterable[str], kinds: Iterable[str], window: Window) -> list[Row]:
        """Successful changes, oldest first. Empty `services` means every service."""
        wanted = list(services)
        conditions = [sql_in("kind", kinds), sql_between("time", window), *self._place]
        columns = "time, service, environment, kind, title, author, ref, previous_ref, version, failed, url"
        result = await self._read(
            "changes", columns, [*conditions, *[sql_in("service", wanted)][: len(wanted)]]
        )
        rows = result.records() if result else []
        return sorted(
            (row for row in rows if row["service"] and not row["failed"]), key=lambda row: row["time"]
        )

    async def services(self) -> set[str]:
        result = await self._read("services", "DISTINCT service", [])
        known = {row["service"] for row in result.records()} if result else set()
        return {*filter(None, known), *self._data.services.spellings(self._data.services.listed)}

    @property
    def _place(self) -> list[str]:
        """The environment filter. It defaults to production, so that staging data is not mixed in."""
        spellings = environment_spellings(self.environment or "production")
        return [f"({sql_in('environment', spellings)} OR environment IS NULL)"]

    async def _metrics(
        self, conditions: list[str], window: Window, version: str = "NULL"
    ) -> list[WatchedMetric]:
        columns = f"time, service, metric, family, unit, {version} AS version, series, source, value"
        result = await self._read("metrics", columns, [*conditions, sql_between("time", window)])
        if result is None or not result.table.num_rows:
            return []
        groups: dict[tuple[str, ...], list[Series]] = {}
        keys = ("service", "metric", "family", "unit", "version", "source", "series")
        for series in split_series(result.table, keys):
            group = groups.setdefault(series.key[:5], [])
            # Keep one source for each metric, or two sources' samples would be interleaved.
            if not group or group[0].key[5] == series.key[5]:
                group.append(series)
        return [WatchedMetric(key[0], key[1], key[2], key[3], found, key[4]) for key, found in groups.items()]

    async def _rows(
        self, signal: str, columns: str, conditions: list[str], end: str = ""
    ) -> list[Row] | None:
        """The rows, or None if the result is incomplete, since a missing row would then prove nothing."""
        result = await self._read(signal, columns, conditions, end)
        return result.records() if result and result.report.complete else None

    async def _read(self, signal: str, columns: str, conditions: list[str], end: str = "") -> Result | None:
        if not self._data.catalog.providers(signal):
            return None
        where = f" WHERE {' AND '.join(conditions)}" if conditions else ""
        result = await self._data.query(f"SELECT {columns} FROM sre.{signal}{where}{end}", self._caller)
        if not (report := result.report).complete:
            reasons = [f"{gap.source} {signal}: {gap.reason}" for gap in report.gaps]
            self.gaps += reasons or [f"{signal}: {report.error or ' '.join(report.notes)}"]
        return result


def within(times: Floats, values: Floats, window: Window) -> Floats:
    return values[(times >= window[0].timestamp()) & (times <= window[1].timestamp())]
