"""GitHub's tables. Each takes only repositories that may be read."""

from collections.abc import AsyncIterator
from dataclasses import replace

from sre_bot.sources.manifest.api import Api
from sre_bot.sources.manifest.columns import RowReader
from sre_bot.sources.paging import Listing, Paging, batches
from sre_bot.sources.repositories.host import read_lines, without_secrets
from sre_bot.sources.scans import one_page
from sre_bot.sources.table import Column, Key, Order, Page, Scan, Table
from sre_bot.sources.vendors.github.host import GitHub

_REPO = Key("repo", required=True, argument=True)
_REF = Key("ref", argument=True)
_COMPARED = Listing(rows="commits", paging=Paging(style="link", total="total_commits"))
_NEWEST_FIRST = [Order("time", descending=True)]


def tables(github: GitHub, api: Api) -> list[Table]:
    listed = {
        name: _guarded(github, api.table(name))
        for name, spec in api.manifest.tables.items()
        if "repo" in spec.keys
    }
    listed["commits"] = _with_sha(listed["commits"])
    listed["deployments"] = replace(listed["deployments"], orders=_NEWEST_FIRST)
    return [
        *listed.values(),
        _repositories(github),
        _commit_files(github),
        _compare(github, api),
        _contents(github),
        _files(github),
    ]


def _guarded(github: GitHub, table: Table) -> Table:
    def fetch(scan: Scan) -> AsyncIterator[Page]:
        return table.fetch(
            replace(scan, equals={**scan.equals, "repo": (github.full_name(scan.one("repo")),)})
        )

    return replace(table, fetch=fetch)


def _with_sha(commits: Table) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        if "sha" not in scan.equals or "ref" in scan.equals:
            async for page in commits.fetch(scan):
                yield page
            return
        # The history from a commit starts with it.
        history = commits.fetch(replace(scan, equals={**scan.equals, "ref": scan.equals["sha"]}, page_hint=1))
        yield replace(await anext(history), last=True)

    return replace(commits, fetch=fetch, keys=[*commits.keys, Key("sha", exact=False)], orders=_NEWEST_FIRST)


def _repositories(github: GitHub) -> Table:
    columns = [
        *map(Column, ("name", "description", "default_branch")),
        Column("archived", "bool"),
        Column("pushed_at", "timestamp"),
        Column("url"),
    ]
    return Table("repositories", "Repositories.", columns, one_page(lambda scan: github.repositories()))


def _commit_files(github: GitHub) -> Table:
    async def read(scan: Scan) -> Page:
        page = await github.changed_files(scan.one("repo"), scan.one("sha"), scan.one("base"))
        return replace(page, rows=list(map(without_secrets, page.rows)))

    columns = [
        *map(Column, ("repo", "sha", "base", "path", "status")),
        Column("additions", "int"),
        Column("deletions", "int"),
        Column("patch", description="Null for a binary or huge change."),
        Column("url"),
    ]
    keys = [_REPO, Key("sha", required=True, argument=True), Key("base", argument=True)]
    return Table(
        "commit_files", "Files changed by a commit, or from base to sha.", columns, one_page(read), keys
    )


def _compare(github: GitHub, api: Api) -> Table:
    specs = api.manifest.tables["commits"].columns
    reader = RowReader("compare", specs)

    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        request = github.comparison(scan.one("repo"), scan.one("head"), scan.one("base"))
        async for batch in batches(github.http, request, _COMPARED):
            yield batch.page(reader.rows(batch.items, {}))

    inputs = ("repo", "base", "head")
    columns = [*map(Column, inputs), *(Column(name, spec.type) for name, spec in specs.items())]
    keys = [Key(name, required=True, argument=True) for name in inputs]
    return Table("compare", "Commits in head that are not in base.", columns, fetch, keys)


def _contents(github: GitHub) -> Table:
    async def read(scan: Scan) -> Page:
        return Page(await read_lines(github, scan.one("repo"), scan.one("path"), scan.one("ref")))

    columns = [*map(Column, ("repo", "path", "ref")), Column("line", "int"), Column("text"), Column("url")]
    keys = [_REPO, Key("path", required=True, argument=True), _REF]
    return Table("contents", "Lines of a file.", columns, one_page(read), keys)


def _files(github: GitHub) -> Table:
    columns = [*map(Column, ("repo", "ref", "path")), Column("bytes", "int"), Column("url")]
    fetch = one_page(lambda scan: github.paths(scan.one("repo"), scan.one("ref")))
    return Table("files", "Every file's path.", columns, fetch, [_REPO, _REF])
