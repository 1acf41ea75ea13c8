"""The data layer: runs SQL over the sources, and reports how complete each result is."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Self

from sre_bot.config.limits import SqlLimits
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence, Ledger, Outcome, Result
from sre_bot.domain.services import ServiceMap
from sre_bot.redact import Redactor
from sre_bot.sources.http.meter import Meter, current_meter
from sre_bot.sources.table import Source
from sre_bot.sql.catalog.tables import Catalog
from sre_bot.sql.errors import QueryError
from sre_bot.sql.execute.completeness import Completeness
from sre_bot.sql.ledger import MemoryLedger
from sre_bot.sql.sandbox.workers import Workers

log = logging.getLogger(__name__)

_PLAN_ON_THE_LOOP = 2000
"""A query of up to this many characters is planned on the event loop: a thread would cost more."""


class DataLayer:
    """An async context manager. Leaving it ends the workers and closes the sources."""

    def __init__(
        self,
        sources: Sequence[Source],
        redactor: Redactor | None = None,
        services: ServiceMap | None = None,
        limits: SqlLimits | None = None,
        tables: Sequence[str] = ("*",),
        ledger: Ledger | None = None,
        derived: Callable[[DataLayer], Source] | None = None,
        expects_sql: bool = False,
    ) -> None:
        """`derived` makes tables that are worked out from this layer's own queries.

        `expects_sql` starts a SQL worker at once, for a command that is about to run a user's query.
        """
        self._expects_sql = expects_sql
        self.sources = list(sources)
        self.redactor = redactor or Redactor()
        self.services = services or ServiceMap()
        self.limits = limits or SqlLimits()
        self.ledger: Ledger = ledger or MemoryLedger()
        self.catalog = Catalog(self.sources, self.services, tables)
        if derived:
            self.catalog = Catalog([derived(self), *self.sources], self.services, tables)
        self._workers = Workers(self.limits)

    async def __aenter__(self) -> Self:
        if self._expects_sql:
            await self.warm_up()
        # Arrow and sqlglot load here, while a worker loads DuckDB on another core.
        from sre_bot.sql.execute.cache import ScanCache
        from sre_bot.sql.execute.execution import Engine
        from sre_bot.sql.plan.plain_plan import plan_of

        self._engine = Engine(
            self._workers, ScanCache(), self.ledger, self.redactor, self.services, self.limits
        )
        self._plan = lru_cache(256)(partial(plan_of, catalog=self.catalog))
        return self

    async def __aexit__(self, *exception: object) -> None:
        # Workers go first, so that a source that fails to close leaves no process behind.
        await self._workers.close()
        await self._engine.cache.close()
        await asyncio.gather(*(source.close() for source in self.sources))

    async def warm_up(self) -> None:
        """Starts a SQL worker now, so that a query which needs one does not wait for it."""
        await self._workers.start()

    async def query(self, sql: str, caller: Caller | None = None) -> Result:
        """Bad SQL and failed sources are outcomes in the report, never exceptions."""
        import pyarrow as pa

        from sre_bot.sql.execute.execution import Execution

        caller = caller or Caller()
        started, completeness, meter = time.monotonic(), Completeness(), self._meter(caller)
        table, failure = pa.table({}), None
        metering = current_meter.set(meter)
        try:
            short = len(sql) <= _PLAN_ON_THE_LOOP
            plan = self._plan(sql) if short else await asyncio.to_thread(self._plan, sql)
            table = await Execution(self._engine, plan, caller, completeness, meter).run()
            if self.redactor.text(sql) != sql:
                # Sources' rows are clean already, but a literal in the query can reach the result.
                table = await asyncio.to_thread(self.redactor.table, table)
                table = table.rename_columns(list(map(self.redactor.text, table.column_names)))
                completeness.note(
                    "Secrets and e-mail addresses are redacted in rows, so a filter on one matches nothing"
                )
        except QueryError as error:
            failure, completeness = (error.outcome, str(error)), Completeness()
        except Exception as error:
            table, failure = (
                pa.table({}),
                (Outcome.FAILED, f"internal error: {type(error).__name__}: {error}"),
            )
            log.exception("A query failed inside the SQL layer")
        finally:
            current_meter.reset(metering)
        report = completeness.report(self.redactor, len(table), failure)
        cost = {"api_calls": meter.calls, "seconds": time.monotonic() - started}
        return Result(table, report.model_copy(update=cost), tuple(completeness.scans))

    def _meter(self, caller: Caller) -> Meter:
        """Caps a query's API calls, and its wait for a rate limit: less for a caller with `patience` set."""
        wait = self.limits.time * 1.2 if caller.patience is None else caller.patience * 0.75
        return Meter(self.limits.calls, longest_wait=wait.total_seconds())

    async def ask(self, sql: str, caller: Caller, purpose: str = "") -> Evidence:
        """Runs a query and keeps its result under a number, once for each call id."""
        if caller.call_id is not None and (earlier := await self.ledger.replay(caller)):
            return earlier
        return await self.ask_afresh(sql, caller, purpose)

    async def ask_afresh(self, sql: str, caller: Caller, purpose: str = "") -> Evidence:
        """`ask` without the ledger look-up, for a new call id. A repeated id still gets its first result."""
        result = await self.query(sql, caller)
        return await self.ledger.record(caller, self.redactor.text(sql), self.redactor.text(purpose), result)
