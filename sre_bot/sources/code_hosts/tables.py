"""The tables that every code host has."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace

from sre_bot.sources.code_hosts.host import CodeHost, read_lines, without_secrets
from sre_bot.sources.http.paging import batches
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.manifest.columns import RowReader
from sre_bot.sources.manifest.tables import request_from
from sre_bot.sources.scans import merged, one_page
from sre_bot.sources.table import Column, Key, Order, Page, Row, Scan, Table

REPO = Key("repo", required=True, argument=True)
REF = Key("ref", argument=True)
NEWEST_FIRST = [Order("time", descending=True)]


def repository_tables(host: CodeHost, api: Api) -> dict[str, Table]:
    """The shared tables, and the manifest's tables with a `repo` key, limited to readable repositories."""
    tables = {
        name: _guarded(host.locate, api.table(name))
        for name, spec in api.manifest.tables.items()
        if "repo" in spec.keys
    }
    added = (_with_sha(tables["commits"]), _repositories(host), _commit_files(host), _contents(host))
    return tables | {table.name: table for table in added}


async def rows_back_to(scan: Scan, api: Api, table: str, variables: Row) -> Page:
    """Reads a newest-first table back to the scan's start. Responses are kept briefly for a second read."""
    spec, variables = api.manifest.tables[table], api.settings | variables
    assert spec.time
    reader, pages = RowReader(table, spec.columns), []
    async for batch in batches(api.http, replace(request_from(spec, variables), reread_by=scan.caller), spec):
        pages.append(page := batch.page(reader.rows(batch.items, variables)))
        if page.rows and scan.start and page.rows[-1][spec.time.column] < scan.start:
            break
    return merged(pages)


def _guarded(locate: Callable[[str], Awaitable[str]], table: Table) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        equals = {**scan.equals, "repo": (await locate(scan.one("repo")),)}
        async for page in table.fetch(replace(scan, equals=equals)):
            yield page

    return replace(table, fetch=fetch)


def _with_sha(commits: Table) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        if "sha" not in scan.equals or "ref" in scan.equals:
            async for page in commits.fetch(scan):
                yield page
            return
        # The first entry of a commit's history is that commit.
        history = commits.fetch(replace(scan, equals={**scan.equals, "ref": scan.equals["sha"]}, page_hint=1))
        yield replace(await anext(history), last=True)

    return replace(commits, fetch=fetch, keys=[*commits.keys, Key("sha", exact=False)], orders=NEWEST_FIRST)


def _repositories(host: CodeHost) -> Table:
    columns = [
        *map(Column, ("name", "description", "default_branch")),
        Column("archived", "bool"),
        Column("pushed_at", "timestamp"),
        Column("url"),
    ]
    return Table("repositories", "Repositories.", columns, one_page(lambda scan: host.repositories()))


def _commit_files(host: CodeHost) -> Table:
    async def read(scan: Scan) -> Page:
        page = await host.changed_files(scan.one("repo"), scan.one("sha"), scan.one("base"))
        return replace(page, rows=list(map(without_secrets, page.rows)))

    columns = [
        *map(Column, ("repo", "sha", "base", "path", "status")),
        Column("additions", "int"),
        Column("deletions", "int"),
        Column("patch", description="Null for a binary or huge change."),
        Column("url"),
    ]
    keys = [REPO, Key("sha", required=True, argument=True), Key("base", argument=True)]
    return Table(
        "commit_files", "Files changed by a commit, or from base to sha.", columns, one_page(read), keys
    )


def _contents(host: CodeHost) -> Table:
    async def read(scan: Scan) -> Page:
        return Page(await read_lines(host, scan.one("repo"), scan.one("path"), scan.one("ref")))

    columns = [*map(Column, ("repo", "path", "ref")), Column("line", "int"), Column("text"), Column("url")]
    keys = [REPO, Key("path", required=True, argument=True), REF]
    return Table("contents", "Lines of a file.", columns, one_page(read), keys)
