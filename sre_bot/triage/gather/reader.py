"""Every query that triage makes. They read signals only, so they know no vendor."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Ask, Evidence, Gap, Outcome
from sre_bot.domain.services import environment_spellings
from sre_bot.sources.table import Row
from sre_bot.sources.traces.signal import SAMPLES
from sre_bot.sql.catalog.tables import Catalog
from sre_bot.sql.literals import sql_between, sql_in, sql_literal
from sre_bot.text.figures import listed, sentence
from sre_bot.triage.gather.found import Found

Providers = Callable[[str], Mapping[str, str]]
"""Maps a signal to its sources' names and labels. `logs.level` gives only those that can filter by level."""
Window = tuple[datetime, datetime]

PATIENCE = timedelta(seconds=4)
_EXTRA = "extra"
_ESSENTIAL = ("metrics", "logs", "errors", "changes")
_SPAN_COLUMNS = (
    "time, service, environment, trace_id, span_id, parent_id, operation, kind, duration_ms, error, message, "
    "peer, attributes, sample, url"
)
_METRIC_COLUMNS = "time, service, environment, metric, family, series, value, unit, peer"


def for_triage(caller: Caller) -> Caller:
    """Stops waiting for a slow source, and reads only the first page of a large result."""
    return caller.model_copy(update={"patience": PATIENCE, "max_pages": 1})


def providers_in(catalog: Catalog) -> Providers:
    def providers(wanted: str) -> dict[str, str]:
        signal, _, column = wanted.partition(".")
        relation = catalog.relations.get(f"sre.{signal}")
        return {
            each.source.name: each.source.label
            for each in (relation.providers if relation else ())
            if not column or any(key.column == column for key in each.table.keys)
        }

    return providers


@dataclass(frozen=True)
class Scope:
    services: tuple[str, ...] = ()
    """Empty for all."""
    environment: str | None = None

    def only(self, services: Iterable[str]) -> "Scope":
        return Scope(tuple(services), self.environment)

    @property
    def conditions(self) -> list[str]:
        conditions = [sql_in("service", self.services)] if self.services else []
        if self.environment:
            spelt = sql_in("environment", environment_spellings(self.environment))
            conditions.append(f"({spelt} OR environment IS NULL)")
        return conditions

    def __str__(self) -> str:
        return listed(self.services, 3) or "all services"


class Reader:
    """Skips signals that nobody provides, and remembers what was read and what was not."""

    def __init__(self, ask: Ask, providers: Providers, has_history: bool = False) -> None:
        """`has_history` says that `history.investigations` exists."""
        self._has_history = has_history
        self._ask = ask
        self._providers = providers
        self.evidence: list[tuple[str, Evidence]] = []
        self._results: dict[str, asyncio.Future[Found]] = {}
        self._skipped: dict[tuple[str, str], set[str]] = {}
        """The signals that a source was not asked for, by its label and the reason."""

    async def services(self) -> Found:
        return await self._read("services", "Known services", "DISTINCT service, kind")

    async def dependencies(self, environment: str | None) -> Found:
        conditions = Scope(environment=environment).conditions
        return await self._read("dependencies", "Who calls whom", "caller, callee, environment", conditions)

    async def alerts(self, scope: Scope, began: Window | None = None) -> Found:
        columns = "time, service, environment, id, title, status, resolved_at, severity, query, source, url"
        conditions = [*scope.conditions, *([sql_between("time", began)] if began else [])]
        return await self._read("alerts", "Alerts", columns, conditions)

    async def alert_metric(self, query: str, window: Window) -> Found:
        conditions = [f"query = {sql_literal(query)}", sql_between("time", window)]
        return await self._read("metrics", "The alert's own metric", _METRIC_COLUMNS, conditions)

    async def metrics(self, scope: Scope, window: Window) -> Found:
        conditions = [*scope.conditions, sql_between("time", window)]
        return await self._read("metrics", f"Metrics of {scope}", _METRIC_COLUMNS, conditions)

    async def earlier_metrics(self, scope: Scope, window: Window) -> Found:
        conditions = [*scope.conditions, sql_between("time", window)]
        purpose = f"Metrics of {scope} from {window[0]:%A} {window[0].day} {window[0]:%B}, to compare"
        return await self._read("metrics", purpose, _METRIC_COLUMNS, conditions, is_extra=True)

    async def metric_view(self, scope: Scope, window: Window, view: Literal["dimensions", "other"]) -> Found:
        conditions = [*scope.conditions, f"view = '{view}'", sql_between("time", window)]
        purpose = (
            f"Metrics of {scope} by instance and endpoint" if view == "dimensions" else f"More of {scope}"
        )
        return await self._read(
            "metrics", purpose, f"{_METRIC_COLUMNS}, dimension", conditions, is_extra=True
        )

    async def logs(
        self,
        scope: Scope,
        window: Window,
        purpose: str,
        sources: Sequence[str] = (),
        levels: Sequence[str] = (),
        order: Literal["ASC", "DESC"] = "DESC",
    ) -> Found:
        conditions = [*scope.conditions, sql_between("time", window)]
        conditions += [sql_in("level", levels)] if levels else []
        # Building a link for each of thousands of lines would take as long as all the rest.
        columns = "time, service, environment, level, message, instance, source"
        return await self._read("logs", purpose, columns, conditions, f"time {order}", sources or None)

    @property
    def log_stores(self) -> list[str]:
        """The log sources that can filter by level. Kubernetes, for one, cannot."""
        return list(self._providers("logs.level"))

    async def spans(self, through: str | None, environment: str | None, window: Window) -> Found:
        conditions = [
            sql_in("sample", SAMPLES),
            *Scope((), environment).conditions,
            sql_between("time", window),
        ]
        conditions += [f"through = {sql_literal(through)}"] if through else []
        purpose = f"A sample of traces through {through}" if through else "A sample of traces"
        return await self._read("spans", purpose, _SPAN_COLUMNS, conditions)

    async def errors(self, scope: Scope, window: Window, ids: Sequence[str] = ()) -> Found:
        """A stack trace costs a call, so it is read only for the groups that `ids` names."""
        columns = "first_seen, last_seen, service, environment, id, title, endpoint, count, total, users"
        # A group that is still active has its last event after the window, when we look at the past.
        during = [f"last_seen >= {sql_literal(window[0])}", f"first_seen <= {sql_literal(window[1])}"]
        conditions, purpose = [*scope.conditions, *during], f"Errors of {scope}"
        if ids:
            columns += ", file, line, function, revision"
            conditions, purpose = [*conditions, sql_in("id", ids)], "Where the errors are raised"
        return await self._read("errors", purpose, f"{columns}, source, url", conditions)

    async def workloads(self, scope: Scope) -> Found:
        columns = (
            "service, environment, name, cluster, context, namespace, node, owner, status, reason, message, "
            "since, restarts, limits, image, command, ips, source, url"
        )
        return await self._read("workloads", f"Workloads of {scope}", columns, scope.conditions)

    async def problems(self, environment: str | None, near: str | None) -> Found:
        """Reads problems for all services, since call graphs are incomplete and do not include nodes."""
        columns = (
            "service, kind, environment, cluster, context, namespace, object, fault, summary, quote, since, "
            "strength, decisive, affected, facts, source, url"
        )
        conditions = Scope(environment=environment).conditions
        conditions += [f"near = {sql_literal(near)}"] if near else []
        return await self._read("problems", "What is wrong in the cluster", columns, conditions)

    async def changes(
        self,
        scope: Scope,
        window: Window,
        kinds: Sequence[str] = (),
        detail: bool = True,
        code_hosts: bool | None = None,
    ) -> Found:
        """`detail` can cost a round trip. `code_hosts` picks only code hosts (True) or only the others
        (False)."""
        columns = "time, service, environment, kind, title, author, ref, previous_ref, version"
        columns += ", previous_version, failed, revision, previous_revision"
        columns += ", detail" if detail else ""
        conditions = [
            *scope.conditions,
            sql_between("time", window),
            *([sql_in("kind", kinds)] if kinds else []),
        ]
        hosts = self._providers("diffs")
        sources = [name for name in self._providers("changes") if code_hosts in (None, name in hosts)]
        purpose = f"{sentence(kinds[0])}s of {scope}" if len(kinds) == 1 else f"Changes to {scope}"
        return await self._read("changes", purpose, f"{columns}, source, url", conditions, sources=sources)

    async def diff(self, service: str, ref: str, base: str | None) -> Found:
        conditions = [f"service = {sql_literal(service)}", f"ref = {sql_literal(ref)}"]
        if base:
            conditions.append(f"base = {sql_literal(base)}")
        columns = "service, ref, base, path, status, patch, source, url"
        return await self._read("diffs", f"What {ref[:12]} changed in {service}", columns, conditions)

    async def code(self, service: str, path: str, ref: str | None, lines: tuple[int, int]) -> Found:
        conditions = [f"service = {sql_literal(service)}", f"path = {sql_literal(path)}"]
        if ref:
            conditions.append(f"ref = {sql_literal(ref)}")
        conditions.append(f"line BETWEEN {lines[0]} AND {lines[1]}")
        columns = "service, path, repository_path, ref, line, text, source, url"
        return await self._read("code", f"The failing lines of {path}", columns, conditions)

    async def oncall(self, services: Sequence[str]) -> Found:
        conditions = Scope(tuple(services)).conditions
        return await self._read("oncall", "Who is on call", "service, person, level, source, url", conditions)

    async def discussions(self, searches: Sequence[str], code_hosts: bool = True) -> Found:
        columns = "time, kind, author, title, text, search, source, url"
        purpose = f"Runbooks and discussions about {listed(searches)}"
        hosts = self._providers("diffs")
        sources = [name for name in self._providers("discussions") if code_hosts or name not in hosts]
        return await self._read(
            "discussions", purpose, columns, [sql_in("search", searches)], sources=sources
        )

    async def history(self, services: Sequence[str], before: datetime) -> Found:
        if not self._has_history:
            return Found()
        sql = (
            "SELECT id, time, service, environment, title, cause, confirmed, url FROM history.investigations "
            f"WHERE {sql_in('service', services)} AND time < {sql_literal(before)} AND cause IS NOT NULL "
            "ORDER BY time DESC LIMIT 20"
        )
        return await self._run("history", sql, "Earlier investigations")

    @property
    def checked(self) -> tuple[str, ...]:
        usable = (Outcome.OK, Outcome.EMPTY, Outcome.PARTIAL)
        reports = ((name, item.result.report) for name, item in self.evidence if name != _EXTRA)
        # Running services always have metrics, so an empty, incomplete result does not count as checked.
        telling = (pair for pair in reports if pair[0] != "metrics" or pair[1].row_count or pair[1].complete)
        return tuple(sorted({name for name, report in telling if report.outcome in usable}))

    def sources_of(self, signal: str) -> list[str]:
        return sorted(set(self._providers(signal).values()))

    def origins_of(self, found: Found) -> set[str]:
        """The names of the sources that answered."""
        reports = (item.result.report for _, item in self.evidence if item.number in found.cites)
        return {origin.name for report in reports for origin in report.origins}

    def rows_of(self, signal: str) -> list[Row]:
        """All that has been read from a signal so far."""
        tables = (Found(item.result.table, (item.number,)) for name, item in self.evidence if name == signal)
        return [row for found in tables for row in found.rows]

    def read_in_full(self, signal: str) -> bool:
        reports = [item.result.report for name, item in self.evidence if name == signal]
        skipped = any(signal in signals for signals in self._skipped.values())
        return bool(reports) and all(report.complete for report in reports) and not skipped

    def gaps(self, services: Collection[str] | None = None) -> list[str]:
        """What could not be read, one line per source and reason. Skips gaps that concern only other
        `services`."""
        missed = {key: set(signals) for key, signals in self._skipped.items()}
        for signal, evidence in (pair for pair in self.evidence if pair[0] != _EXTRA):
            report = evidence.result.report
            for gap in (gap for gap in report.gaps if self._matters(gap, signal, services)):
                # Truncated logs are sampled in further reads, which the brief reports separately.
                if not (signal == "logs" and gap.outcome is Outcome.PARTIAL and report.row_count):
                    missed.setdefault((gap.source, gap.reason), set()).add(signal)
            if not report.complete and not report.gaps:
                missed.setdefault(("", report.error or " ".join(report.notes)), set()).add(signal)
        return [
            f"{source} {listed(sorted(signals), 6)}: {reason}".strip()
            for (source, reason), signals in sorted(missed.items())
        ]

    def _matters(self, gap: Gap, signal: str, services: Collection[str] | None) -> bool:
        if not gap.services or services is None:
            return True
        # Deploys inferred from metrics are a fallback, so ignore that gap if another source has changes.
        is_last_resort = signal == "changes" and gap.source in self._providers("metrics").values()
        return not set(services).isdisjoint(gap.services) and not (
            is_last_resort and len(self._providers(signal)) > 1
        )

    def not_checked(self, services: Collection[str] | None) -> list[str]:
        absent = [signal for signal in _ESSENTIAL if not self._providers(signal)]
        return [*self.gaps(services), *([f"{listed(absent)}: no source is connected"] if absent else [])]

    async def _read(
        self,
        signal: str,
        purpose: str,
        columns: str,
        conditions: Sequence[str] = (),
        order: str = "",
        sources: Sequence[str] | None = None,
        is_extra: bool = False,
    ) -> Found:
        """`is_extra` marks an optional query, whose gaps are not listed under "not checked"."""
        labels, silent = self._providers(signal), self._silent()
        wanted = list(labels if sources is None else sources)
        asked = [name for name in wanted if labels.get(name) not in silent]
        for label in (labels[name] for name in wanted if name not in asked):
            self._skipped.setdefault((label, silent[label]), set()).add(signal)
        if not asked:
            return Found(complete=False)
        if len(asked) < len(labels):
            conditions = [*conditions, sql_in("source", asked)]
        where = f" WHERE {' AND '.join(conditions)}" if conditions else ""
        ordered = f" ORDER BY {order}" if order else ""
        found = await self._run(
            _EXTRA if is_extra else signal, f"SELECT {columns} FROM sre.{signal}{where}{ordered}", purpose
        )
        return replace(found, complete=found.complete and asked == wanted)

    def _silent(self) -> dict[str, str]:
        """Sources that timed out and have never answered, with the reason. They are not asked again."""
        reports = [item.result.report for _, item in self.evidence]
        heard = {origin.label for report in reports for origin in report.origins}
        gaps = (gap for report in reports for gap in report.gaps if gap.source not in heard)
        return {gap.source: gap.reason for gap in gaps if gap.timed_out}

    async def _run(self, signal: str, sql: str, purpose: str) -> Found:
        """Each query runs once, however often it is asked for."""
        if sql not in self._results:
            self._results[sql] = asyncio.ensure_future(self._result(signal, sql, purpose))
        return await self._results[sql]

    async def _result(self, signal: str, sql: str, purpose: str) -> Found:
        evidence = await self._ask(sql, purpose)
        self.evidence.append((signal, evidence))
        report = evidence.result.report
        lacking = {gap.source for gap in report.gaps if not gap.services}
        cut = frozenset(origin.name for origin in report.origins if origin.label in lacking)
        whole = frozenset(origin.name for origin in report.origins) - cut
        return Found(evidence.result.table, (evidence.number,), report.complete, cut, whole)
