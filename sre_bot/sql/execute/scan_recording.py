"""Records each scan's rows and what they cover, so that an exported case can answer new queries."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import datetime, timedelta
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.scans import Coverage, KeptScan
from sre_bot.domain.services import ServiceMap
from sre_bot.redact import Redactor
from sre_bot.sql.catalog.built_in import CATALOG_SCHEMA
from sre_bot.sql.catalog.relation import SERVICE_COLUMNS
from sre_bot.sql.execute.cache import Fetched
from sre_bot.sql.execute.scans import ScanRequest
from sre_bot.sql.plan.model import WEIGHT

TICK = timedelta(microseconds=1)


def keep_scans(
    read: Iterable[tuple[ScanRequest, Fetched]], services: ServiceMap, redactor: Redactor, now: datetime
) -> list[KeptScan]:
    """The scans to record. Those split by alias are merged, since their rows have the canonical name."""
    groups: dict[Hashable, list[KeptScan]] = defaultdict(list)
    for position, (request, fetched) in enumerate(read):
        if request.provider.source.name == CATALOG_SCHEMA:
            continue
        split = request.split & SERVICE_COLUMNS if request.read.relation.signal else frozenset()
        aliased = {
            column
            for column in split
            if any(name and services.get(name).aliases for name in request.scan.equals[column])
        }
        others = tuple(pair for pair in request.scan.equals.items() if pair[0] not in split)
        groups[(request.provider, others) if aliased else position].append(
            _keep(request, fetched, redactor, now)
        )
    return [scan for scan in map(_joined, groups.values()) if scan.coverage.whole or len(scan.rows)]


def _joined(scans: Sequence[KeptScan]) -> KeptScan:
    every = [scan.coverage for scan in scans]
    first = every[0]
    if len(scans) == 1:
        return scans[0]
    equals = {key: tuple(dict.fromkeys(chain(*(one.equals[key] for one in every)))) for key in first.equals}
    # If two keys vary, such as caller and callee, the scans may not cover every combination.
    alike = sum(equals[key] != first.equals[key] for key in equals) <= 1
    shared = {
        "equals": equals,
        "start": max(filter(None, (one.start for one in every)), default=None),
        "end": min(filter(None, (one.end for one in every)), default=None),
        "whole": alike and all(one.whole and one.counted_by == first.counted_by for one in every),
    }
    tables = [scan.rows for scan in scans if scan.coverage.counted_by == first.counted_by]
    return KeptScan(first.model_copy(update=shared), pa.concat_tables(tables, promote_options="default"))


def _keep(request: ScanRequest, fetched: Fetched, redactor: Redactor, now: datetime) -> KeptScan:
    broken = fetched.failure is not None or not fetched.finished.is_set()
    source, table, scan = request.provider.source, request.provider.table, request.scan
    rows = pa.concat_tables(fetched.pages) if fetched.pages else pa.table({})
    count = request.count if fetched.counted else None
    # An argument's column holds the query's own text, which was not redacted.
    supplied = {key.column for key in table.keys if key.argument and key.column in scan.equals}
    unwanted = supplied if count else supplied | {WEIGHT}
    start, end = scan.start, (scan.end or now) if table.time else None
    whole = not (broken or fetched.stopped or fetched.has_omissions)
    if not (whole or fetched.has_omissions) and (edge := _sorted_up_to(request, rows)):
        # More rows may share the last one's time.
        start, end = (edge + TICK, end) if scan.order and scan.order.descending else (start, edge - TICK)
        whole = True
    coverage = Coverage(
        source=source.name,
        table=request.read.relation.name,
        columns=request.read.columns,
        equals={column: tuple(map(redactor.value, values)) for column, values in scan.equals.items()},
        start=start,
        end=end,
        whole=whole,
        counted_by=frozenset(count.group_by) if count else None,
        bucket=count.bucket if count else None,
    )
    return KeptScan(coverage, rows.drop_columns(list(unwanted.intersection(rows.column_names))))


def _sorted_up_to(request: ScanRequest, rows: pa.Table) -> datetime | None:
    """The last row's time, if the rows came in time order. A truncated scan is complete up to there."""
    order, time = request.scan.order, request.provider.table.time
    if not (order and time and order.column == time.column) or time.totals or not len(rows):
        return None
    times = rows[time.column]
    backwards = (pc.less if order.descending else pc.greater)(times[:-1], times[1:])
    return None if times.null_count or pc.any(backwards).as_py() else times[-1].as_py()
