"""LogQL as tables."""

import re
from collections.abc import AsyncIterator
from datetime import timedelta

from sre_bot.sources.http.exchange import Request
from sre_bot.sources.log_rows import ORDERS
from sre_bot.sources.retention import minding_retention
from sre_bot.sources.scans import bounds
from sre_bot.sources.table import Column, Key, Page, Rejected, Scan, Table, TimeKey
from sre_bot.sources.times import nanoseconds
from sre_bot.sources.vendors.loki.client import QUERY_RANGE, batches
from sre_bot.sources.vendors.loki.logs import every_line
from sre_bot.sources.vendors.prometheus.client import Backend, QueryResponse, Window, read_answer
from sre_bot.sources.vendors.prometheus.tables import series_table

_LAST_HOUR = TimeKey("time", timedelta(hours=1))
_STRING = re.compile(r'"(?:\\.|[^"\\])*"|`[^`]*`|#.*')
_REWRITES = re.compile(
    r"\|\s*(?:line_format|label_format|regexp|pattern)\b|\blabel_replace\s*\(|\|\s*(?:json|logfmt)\b[^|)\[]*=",
    re.IGNORECASE,
)


def _as_logged(query: str) -> str:
    """Rejects stages that rewrite lines, which would strip the context by which redaction finds a secret."""
    if _REWRITES.search(_STRING.sub('""', query)):
        raise Rejected(
            "LogQL that rewrites lines or renames labels would get round redaction; "
            "use plain | json or | logfmt, or regexp_extract(line, ...) in SQL"
        )
    return query


def logs_table(backend: Backend) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        url = backend.link(scan.one("query"), *bounds(scan))
        async for batch in batches(backend, [_as_logged(scan.one("query"))], scan):
            rows = [{"time": e.time, "labels": e.labels, "line": e.line, "url": url} for e in batch.lines]
            yield Page(rows, batch.cut, last=batch.last)

    columns = [
        Column("query"),
        Column("time", "timestamp"),
        Column("labels", "json"),
        Column("line"),
        Column("url"),
    ]
    key = Key("query", required=True, argument=True, example='{service_name=~".+"} |= "error"')
    table = Table("logs", "LogQL log query.", columns, fetch, [key], _LAST_HOUR, ORDERS)
    return minding_retention(table, every_line(backend))


async def _over(backend: Backend, query: str, window: Window) -> QueryResponse:
    params = {"query": _as_logged(query), "start": nanoseconds(window.start), "end": nanoseconds(window.end)}
    return read_answer(await backend.read(Request(QUERY_RANGE, params=params | {"step": window.step})))


def metrics_table(backend: Backend) -> Table:
    example = 'sum(count_over_time({service_name=~".+"}[5m]))'
    table = series_table("metrics", "LogQL metric query; make step equal its range.", example, backend, _over)
    return minding_retention(table, every_line(backend))


def labels_table(backend: Backend) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        name = scan.one("name")
        operation = "GET /loki/api/v1/label/{name}/values" if name else "GET /loki/api/v1/labels"
        found = (await backend.read(Request(operation, {"name": name}))).get("data") or []
        rows = [{"name": name, "value": one} if name else {"name": one} for one in found]
        yield Page(rows, note="labels seen in the last 6 hours", last=True)

    columns = [Column("name"), Column("value")]
    return Table("labels", "Stream labels; with name=, its values.", columns, fetch, [Key("name")])
