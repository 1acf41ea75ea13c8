"""Runs one plan: probes and scans as early as each can start, and then the query."""

import asyncio
from collections.abc import Hashable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import pyarrow as pa

from sre_bot.config.limits import SqlLimits
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Ledger, Outcome
from sre_bot.domain.services import ServiceMap
from sre_bot.redact import Redactor
from sre_bot.sources.http.meter import Meter
from sre_bot.sources.signals import ALERTS
from sre_bot.sql.errors import OverLimit, QueryError, with_advice
from sre_bot.sql.execute.blind_spots import blind_spots
from sre_bot.sql.execute.cache import Fetched, ScanCache
from sre_bot.sql.execute.completeness import Completeness
from sre_bot.sql.execute.dedupe import FirstHandRows, can_defer, may_have_duplicates, with_dedupe_columns
from sre_bot.sql.execute.hidden_matches import with_searched_text
from sre_bot.sql.execute.plain import answer_plain
from sre_bot.sql.execute.reader import PageReader, narrowing_advice
from sre_bot.sql.execute.repeated_alerts import each_alert_once
from sre_bot.sql.execute.repeated_lines import counts_to_verify, each_line_once
from sre_bot.sql.execute.results import readable
from sre_bot.sql.execute.rows import assemble
from sre_bot.sql.execute.scan_recording import keep_scans
from sre_bot.sql.execute.scans import ScanMaker, ScanRequest
from sre_bot.sql.plan.bounds import Bounds
from sre_bot.sql.plan.conditions import Compare, Probe, Probed, leaves
from sre_bot.sql.plan.model import Limit, Plan, Read
from sre_bot.sql.sandbox.workers import READS_CLOCK, Workers

_FETCH_SHARE = 0.8
"""The rest of the time limit is kept for running the query on whatever has arrived."""
_SCANS_AT_ONCE = 32


@dataclass(frozen=True)
class Engine:
    """The workers, cache and settings that all queries share."""

    workers: Workers
    cache: ScanCache
    ledger: Ledger
    redactor: Redactor
    services: ServiceMap
    limits: SqlLimits


class Execution:
    def __init__(
        self, engine: Engine, plan: Plan, caller: Caller, completeness: Completeness, meter: Meter
    ) -> None:
        self._meter = meter
        self._engine, self._plan, self._caller, self._completeness = engine, plan, caller, completeness
        self._now = caller.now or _next_second()
        self._started = asyncio.get_running_loop().time()
        limit = engine.limits.time * _FETCH_SHARE
        self._patience = min(limit, caller.patience if caller.patience is not None else limit).total_seconds()
        self._id = object()
        self._evidence: dict[str, pa.Table] = {}
        self._reads: dict[str, asyncio.Task[pa.Table]] = {}
        self._probes: dict[Probe, asyncio.Task[list[tuple[Any, ...]] | None]] = {}
        self._scans = ScanMaker(
            engine.services, engine.redactor, caller, self._now, engine.limits.calls, completeness
        )

    async def run(self) -> pa.Table:
        try:
            return await self._run()
        except QueryError as error:
            raise type(error)(with_advice(self._plan.as_written(str(error)), self._columns())) from None
        finally:
            tasks: list[asyncio.Task[Any]] = [*self._reads.values(), *self._probes.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self) -> pa.Table:
        plan = self._plan
        self._evidence = {name: await self._load(number) for name, number in plan.evidence.items()}
        names = await self._bind() if plan.bind_first else None
        self._reads = {read.name: asyncio.create_task(self._read(read)) for read in plan.reads}
        tables = dict(zip(self._reads, await asyncio.gather(*self._reads.values()), strict=True))
        if self._completeness.failure:
            return pa.table({})
        if plan.plain and (rows := answer_plain(plan.plain, *tables.values())) is not None:
            return readable(rows, rows.column_names)
        sql = plan.counted_sql or plan.sql
        output = await self._engine.workers.run(sql, tables | self._evidence, self._now, self._seconds_left())
        if output.cut:
            reason = f"only its first {len(output.table):,} rows fit; aggregate them or add a LIMIT"
            self._completeness.gap("sre-bot", "result", reason)
        return readable(output.table, list(map(plan.as_written, names or output.table.column_names)))

    async def _bind(self) -> list[str]:
        """Checks the query over empty tables, and gives the names of its columns."""
        tables = {read.name: assemble(read, []) for read in self._plan.reads} | self._evidence
        described = await self._run_sql(f"DESCRIBE {self._plan.sql}", {k: v[:0] for k, v in tables.items()})
        names: list[str] = described[0].to_pylist()
        return names

    async def _load(self, number: int) -> pa.Table:
        evidence = await self._engine.ledger.get(self._caller.investigation_id, number)
        if evidence is None:
            raise QueryError(
                f"there is no evidence.q{number}; only this investigation's earlier results exist"
            )
        report = evidence.result.report
        if not evidence.result.table.num_columns or len(evidence.result.table) < report.row_count:
            raise QueryError(
                f"evidence.q{number} has no rows to read: {report.error or 'they were not kept'}"
            )
        self._completeness.inherit(report)
        if not report.complete and not report.gaps:
            self._completeness.gap("sre-bot", f"evidence.q{number}", "it was incomplete")
        return evidence.result.table

    async def _read(self, read: Read) -> pa.Table:
        compared = (leaf.values for leaf in leaves(read.condition) if isinstance(leaf, Compare))
        probes = dict.fromkeys(values.probe for values in compared if isinstance(values, Probed))
        for probe in probes.keys() - self._probes.keys():
            self._probes[probe] = asyncio.create_task(self._probe(probe))
        answers = {probe: await self._probes[probe] for probe in probes}
        bounds = Bounds(read.condition, read.relation, answers)
        needs_dedupe = may_have_duplicates(read, bounds)
        read = with_searched_text(with_dedupe_columns(read) if needs_dedupe else read, bounds)
        requests = self._scans.requests(read, bounds)
        deferred = [request for request in requests if needs_dedupe and can_defer(request)]
        slots = asyncio.Semaphore(_SCANS_AT_ONCE)
        with ExitStack() as joined:
            scans = [self._start(request, slots, joined) for request in requests if request not in deferred]
            if deferred:
                # Leave half of the time for the deferred scans, in case the first ones hang.
                await self._wait(scans, self._patience / 2)
                needed = self._first_hand_rows(read, scans).still_needed(deferred)
                scans += [self._start(request, slots, joined) for request in needed]
            await self._wait(scans, self._patience)
            counts = counts_to_verify(scans) if needs_dedupe else []
            if counts:
                self._completeness.scans += keep_scans(
                    counts, self._engine.services, self._engine.redactor, self._now
                )
                scans = [scan for scan in scans if all(scan[1] is not fetched for _, fetched in counts)]
                scans += [self._start(replace(request, count=None), slots, joined) for request, _ in counts]
                await self._wait(scans, self._patience)
            for request, fetched in scans:
                self._record_completeness(request, fetched)
            self._completeness.gaps |= dict.fromkeys(blind_spots(scans, self._engine.services))
            self._completeness.scans += keep_scans(
                scans, self._engine.services, self._engine.redactor, self._now
            )
            pages = [(request, page) for request, fetched in scans for page in fetched.pages]
            if needs_dedupe and read.relation.signal is ALERTS:
                return assemble(read, each_alert_once(pages, self._completeness))
            if needs_dedupe:
                pages = self._first_hand_rows(read, scans).without_duplicates(pages)
                return assemble(read, each_line_once(pages, self._completeness))
            return assemble(read, [page for _, page in pages])

    def _start(
        self, request: ScanRequest, slots: asyncio.Semaphore, joined: ExitStack
    ) -> tuple[ScanRequest, Fetched]:
        fill = partial(self._fill, request, slots)
        scan = self._engine.cache.join(
            self._cache_key(request), fill, request.scan.end, self._caller.asked_at
        )
        return request, joined.enter_context(scan)

    async def _wait(self, scans: list[tuple[ScanRequest, Fetched]], seconds: float) -> None:
        deadline = 0.0
        while deadline < (deadline := self._clock_start() + seconds):
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    for _, fetched in scans:
                        await fetched.finished.wait()

    def _clock_start(self) -> float:
        """When the time limit starts: after any wait for a rate limit, unless the caller set `patience`."""
        return self._started if self._caller.patience else max(self._started, self._meter.held_until)

    def _first_hand_rows(self, read: Read, scans: list[tuple[ScanRequest, Fetched]]) -> FirstHandRows:
        first_hand = (fetched for request, fetched in scans if not request.provider.table.second_hand)
        rows = assemble(read, [page for fetched in first_hand for page in fetched.pages])
        return FirstHandRows(rows, self._engine.services, self._completeness)

    async def _fill(self, request: ScanRequest, slots: asyncio.Semaphore, fetched: Fetched) -> None:
        # Kept on self, the reader would make a cycle, and hold the query's rows until the collector runs.
        reader = PageReader(
            self._engine.redactor, self._engine.services, self._engine.limits, self._run_limit
        )
        async with slots:
            await reader.read(request, fetched)

    def _cache_key(self, request: ScanRequest) -> Hashable:
        scan, caller, limit, read = request.scan, request.scan.caller, request.limit, request.read
        table = request.provider.table
        return (
            request.provider,
            table.per_investigation and caller.investigation_id,
            (caller.scope, caller.now, caller.max_pages, None if table.time else caller.anchor),
            tuple((column, frozenset(values)) for column, values in scan.equals.items()),
            (scan.start, scan.end, scan.order, read.columns, request.split, bool(read.counting)),
            limit and (limit, READS_CLOCK.search(limit.probe) and self._now, limit.tables and self._id),
            request.count and (request.count.group_by, request.count.bucket),
        )

    def _record_completeness(self, request: ScanRequest, fetched: Fetched) -> None:
        completeness, source, table = self._completeness, request.provider.source, request.read.relation.name
        failure = fetched.failure
        if not fetched.finished.is_set():
            waited = f"{self._patience:.3g} s"
            failure = Outcome.FAILED, f"no answer within {waited}"
            if fetched.pages:
                failure = (
                    Outcome.PARTIAL,
                    f"stopped at {waited} with {fetched.rows:,} rows; {narrowing_advice(request)}",
                )
        if failure:
            completeness.gap(source.label, table, failure[1], failure[0], not fetched.finished.is_set())
        if fetched.rows or not failure or failure[0] is Outcome.PARTIAL:
            completeness.read_from(source)
        for cut in fetched.cuts:
            completeness.gap(source.label, table, cut)
        for note in fetched.notes:
            completeness.note(note)

    async def _probe(self, probe: Probe) -> list[tuple[Any, ...]] | None:
        tables = {
            name: self._evidence[name] if name in self._evidence else await self._reads[name]
            for name in probe.tables
        }
        try:
            table = await self._run_sql(probe.sql, tables)
            return list(zip(*(column.to_pylist() for column in table.columns), strict=True))
        except OverLimit:
            raise
        except (QueryError, OverflowError, ValueError):
            # A correlated subquery cannot run alone. If the query itself is wrong, binding it raises.
            await self._bind()
            return None

    async def _run_limit(self, limit: Limit, tables: dict[str, pa.Table]) -> pa.Table | None:
        """Runs a limit's probe. None while a table that it needs is being read: waiting could deadlock."""
        reads = {name: self._reads[name] for name in limit.tables - self._evidence.keys()}
        if not all(read.done() for read in reads.values()):
            return None
        others = {name: await read for name, read in reads.items()}
        return await self._run_sql(limit.probe, tables | others | self._evidence)

    async def _run_sql(self, sql: str, tables: dict[str, pa.Table]) -> pa.Table:
        return (await self._engine.workers.run(sql, tables, self._now, self._seconds_left())).table

    def _seconds_left(self) -> float:
        limit = self._engine.limits.time.total_seconds()
        return max(
            limit - (asyncio.get_running_loop().time() - self._clock_start()), limit * (1 - _FETCH_SHARE)
        )

    def _columns(self) -> dict[str, list[str]]:
        tables = {read.relation.name: list(read.relation.types) for read in self._plan.reads}
        for name, table in self._evidence.items():
            tables[f"evidence.q{self._plan.evidence[name]}"] = table.column_names
        return tables


def _next_second() -> datetime:
    """The time rounded up, so that queries sent together share scans and miss no recent row."""
    return utc_now().replace(microsecond=0) + timedelta(seconds=1)
