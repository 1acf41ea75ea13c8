"""Turns SQL filters into the search syntax that logs, spans and events share."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from typing import Any

from sre_bot.sources.http.exchange import Response
from sre_bot.sources.manifest.templates import quoted
from sre_bot.sources.scans import matches
from sre_bot.sources.table import Key, Page, Scan, SourceError, Table

BATCH = 50


def answer(response: Response) -> dict[str, Any]:
    """The response's JSON object. Datadog sometimes answers 200 with none."""
    if not isinstance(response.json, dict) or not response.json:
        raise SourceError(f"Datadog answered {response.url.path} with an empty body; try again")
    return response.json


def search_query(scan: Scan, facets: Mapping[str, str]) -> str:
    terms = [f"({query})"] if (query := scan.one("query")) else []
    for column, facet in facets.items():
        if values := scan.equals.get(column):
            options = [f"-{facet}:*" if value is None else f"{facet}:{quoted(value)}" for value in values]
            terms.append(f"({' OR '.join(options)})" if len(options) > 1 else options[0])
    return " ".join(terms) or "*"


def searchable(table: Table, **facets: str) -> Table:
    """Gives a table that takes a `query` a key for each of these columns."""

    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        search = replace(scan, equals={**scan.equals, "query": (search_query(scan, facets),)})
        async for page in table.fetch(search):
            # Datadog ignores case here, and SQL does not.
            yield replace(page, rows=[row for row in page.rows if matches(row, scan, *facets)])

    keys = [Key(column, batch=BATCH, nulls=True) for column in facets]
    return replace(table, fetch=fetch, keys=[*table.keys, *keys])
