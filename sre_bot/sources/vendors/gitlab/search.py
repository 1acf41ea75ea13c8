"""Code and issue search, without the hits that may not be read."""

from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import replace

from sre_bot.redact import is_secret_file
from sre_bot.sources.table import Fetch, Page, Row, Scan, Table
from sre_bot.sources.vendors.gitlab.projects import Projects


def code_search(table: Table) -> Table:
    # Even a hit without its text would confirm a guess at a secret.
    return replace(table, fetch=_through(table, lambda row: [] if is_secret_file(row["path"]) else [row]))


def issue_search(table: Table, projects: Projects) -> Table:
    def readable(row: Row) -> list[Row]:
        path = row["repo"].rpartition("#")[0]
        return [row | {"repo": projects.within_group(path)}] if projects.may_read(path) else []

    return replace(table, fetch=_through(table, readable))


def _through(table: Table, change: Callable[[Row], Iterable[Row]]) -> Fetch:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        # The change may need columns that the query does not.
        async for page in table.fetch(replace(scan, columns=None)):
            yield replace(page, rows=[changed for row in page.rows for changed in change(row)])

    return fetch
