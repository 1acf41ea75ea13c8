"""`sre.logs`, `sre.services`, and the documents as they are stored."""

import asyncio
import re
from collections import Counter as Tally
from collections.abc import AsyncIterator
from datetime import timedelta

from sre_bot.sources.json_paths import pick
from sre_bot.sources.log_rows import ORDERS, PageJoiner, StoredLine, log_row, with_fields
from sre_bot.sources.retention import minding_retention
from sre_bot.sources.scans import bounds, one_page
from sre_bot.sources.signals import LOGS, SERVICES
from sre_bot.sources.table import COUNT, Column, Count, Counter, Fetch, Key, Order, Page, Row, Scan, Table
from sre_bot.sources.times import from_epoch, milliseconds
from sre_bot.sources.vendors.opensearch.client import Hit, LogIndices
from sre_bot.sources.vendors.opensearch.layout import FILE_FIELD, Layout, Query, any_of, none_of
from sre_bot.summaries.log_events.fields import flattened
from sre_bot.summaries.log_events.keys import KEYS, value_of
from sre_bot.summaries.log_events.levels import BY_NUMBER, SPELLINGS
from sre_bot.summaries.log_events.message_templates import TEMPLATE_KEYS, filled

_MOST_SERVICES = 1000
_MILLISECOND = timedelta(milliseconds=1)
_ORIGIN_FIELDS = ("kubernetes.container_name", "kubernetes.container.name", "stream", FILE_FIELD)
_KEYS = (
    Key("service", batch=60, exact=False),
    Key("environment", batch=20, exact=False, nulls=True),
    Key("level", batch=len(SPELLINGS), exact=False),
)


def _filters(layout: Layout, scan: Scan) -> list[Query]:
    """The scan's filters. Documents that lack a field pass, since their path or text then decides."""
    filters = []
    if services := scan.equals.get("service"):
        places = ["_index", *filter(None, [layout.keyword(FILE_FIELD)])]
        patterns = ("*" + re.sub(r"[*?\\]", "?", name) + "*" for name in services)
        by_place = any_of([{"wildcard": {place: pattern}} for pattern in patterns for place in places])
        unnamed = {"bool": {"filter": [by_place], "must_not": layout.present(layout.services)}}
        filters.append(any_of([*layout.among(layout.services, services), unnamed]))
    if environments := [name for name in scan.equals.get("environment", ()) if name]:
        fields = KEYS["environment"]
        filters.append(any_of([*layout.among(fields, environments), none_of(layout.present(fields))]))
    if levels := scan.equals.get("level"):
        words = [word for level in SPELLINGS if level not in levels for word in SPELLINGS[level]]
        numbers = [str(number) for number, level in BY_NUMBER.items() if level not in levels]
        others = [*words, *map(str.upper, words), *map(str.title, words), *numbers]
        filters.append(none_of(layout.among(KEYS["level"], others)))
    return filters


def _stored(layout: Layout, hit: Hit) -> StoredLine | None:
    # Data Prepper writes the dots of OpenTelemetry's names as @.
    fields = {key[:1] + key[1:].replace("@", "."): value for key, value in flattened(hit.document).items()}
    if (key := layout.message_key(fields)) is None:
        return None
    text = fields.pop(key).rstrip("\r\n")
    if key in TEMPLATE_KEYS:
        text = filled(text, fields)
    fields["_service"] = layout.service(fields, hit.index)
    stream = fields["_service"], value_of(fields, "instance"), *map(fields.get, _ORIGIN_FIELDS)
    return StoredLine(stream, hit.time, text, fields)


def _every_line(indices: LogIndices) -> Fetch:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        layout = await indices.layout()

        def row(line: StoredLine) -> Row:
            own = {
                name.removeprefix("log.").removeprefix("attributes.")
                if "attributes." in name
                else name: value
                for name, value in line.fields.items()
                if name not in layout.services
            }
            return log_row(line.text, own) | {
                "time": line.time,
                "service": line.fields["_service"],
                "environment": layout.environment(line.fields, indices.environment),
                "message": with_fields(line.text, own),
            }

        def rows(hits: list[Hit], last: bool) -> list[Row]:
            return list(
                map(row, joiner.entries([*filter(None, (_stored(layout, hit) for hit in hits))], last))
            )

        joiner = PageJoiner(descending=scan.order != Order("time", descending=False))
        async for batch in indices.hits(layout, _filters(layout, scan), scan):
            yield Page(await asyncio.to_thread(rows, batch.lines, batch.last), batch.cut, last=batch.last)

    return fetch


def logs_signal(indices: LogIndices) -> Table:
    return minding_retention(LOGS.provider(_every_line(indices), _KEYS, ORDERS))


def services_signal(indices: LogIndices) -> Table:
    async def read(scan: Scan) -> Page:
        layout = await indices.layout()
        names = {
            str(at): {
                "filter": none_of(layout.present(layout.services[:at])),
                "aggs": {"names": {"terms": {"field": keyword, "size": _MOST_SERVICES}}},
            }
            for at, field in enumerate(layout.services)
            if (keyword := layout.keyword(field))
        }
        if not names:
            return Page([])
        start, end = milliseconds(scan.now - timedelta(hours=1)), milliseconds(scan.now) + 1
        answers, cut = await indices.search(layout, [], start, end, lambda _: {"size": 0, "aggs": names})
        groups = (group for answer in answers for group in answer.get("aggregations", {}).values())
        found = {bucket["key"] for group in groups for bucket in group["names"]["buckets"]}
        return Page([{"service": name} for name in sorted(found)], cut)

    return SERVICES.provider(one_page(read))


def documents_table(indices: LogIndices) -> Table:
    def filters(scan: Scan) -> list[Query]:
        query = {"query": scan.one("query"), "default_operator": "AND", "lenient": True}
        return [{"query_string": query}] if scan.one("query") else []

    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        async for batch in indices.hits(await indices.layout(), filters(scan), scan):
            rows = [{"time": hit.time, "document": hit.document} for hit in batch.lines]
            yield Page(rows, batch.cut, last=batch.last)

    async def count(request: Count) -> Page | None:
        scan, bucket = request.scan, request.bucket
        if bucket and bucket % _MILLISECOND:
            return None

        def body(time: str) -> Query:
            width = f"{(bucket or _MILLISECOND) // _MILLISECOND}ms"
            histogram = {"date_histogram": {"field": time, "fixed_interval": width, "min_doc_count": 1}}
            return {"size": 0, "track_total_hits": True} | ({"aggs": {"times": histogram}} if bucket else {})

        first, last = bounds(scan)
        start, end = milliseconds(first + _MILLISECOND - timedelta.resolution), milliseconds(last) + 1
        answers, cut = await indices.search(await indices.layout(), filters(scan), start, end, body)
        if not bucket:
            return Page(
                [{COUNT: sum(answer["hits"]["total"]["value"] for answer in answers)}], cut, last=True
            )
        totals: Tally[int] = Tally()
        for answer in answers:
            buckets = pick("aggregations.times.buckets", answer) or ()
            totals.update({each["key"]: each["doc_count"] for each in buckets})
        return Page([{"time": from_epoch(key, "ms"), COUNT: n} for key, n in totals.items()], cut, last=True)

    columns = [Column("query"), Column("time", "timestamp"), Column("document", "json")]
    key = Key("query", argument=True, example="error")
    table = Table(
        "logs", "Lucene query.", columns, fetch, [key], LOGS.time, ORDERS, Counter(frozenset(), count)
    )
    return minding_retention(table, _every_line(indices))
