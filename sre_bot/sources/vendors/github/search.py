"""Code and issue search. Terms are escaped, so that they cannot widen the search to other repositories."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from sre_bot.redact import is_secret_file
from sre_bot.sources.code_hosts.discussions import SEARCH, discussions
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.paging import Listing, Paging, batches
from sre_bot.sources.table import Column, Key, Page, Rejected, Row, Scan, Table
from sre_bot.sources.vendors.github.host import GitHub

_LONGEST_SEARCH = 256
_KINDS = ("issue", "pull-request")
_REPO = Key("repo", argument=True)
_HITS = Listing(
    rows="items",
    errors="incomplete_results && 'the search timed out; add a word or a repo'",
    paging=Paging(style="link", size_param="per_page", total="total_count"),
)


class Search:
    def __init__(self, github: GitHub, issues: Table) -> None:
        self._github = github
        self._issues = issues

    def tables(self) -> list[Table]:
        issues = replace(
            self._issues,
            columns=[*self._issues.columns, Column("kind")],
            keys=[SEARCH, _REPO, Key("kind", argument=True)],
            fetch=self._find_issues,
        )
        columns = list(map(Column, ("search", "repo", "path", "fragment", "url")))
        code = Table(
            "code_search",
            "Files of default branches that hold all the words.",
            columns,
            self._find_code,
            [SEARCH, _REPO],
        )
        return [issues, code]

    def signal(self) -> Table:
        return discussions(self._find_issues)

    def _query(self, scan: Scan) -> str:
        words = re.sub(r'["\\]', " ", scan.one("search")).split()
        terms = " ".join(f'"{word}"' for word in words)
        if not 0 < len(terms) <= _LONGEST_SEARCH:
            raise Rejected(f"GitHub takes a search of 1 to {_LONGEST_SEARCH} characters; give a few words")
        repository = scan.one("repo")
        where = f"repo:{self._github.full_name(repository)}" if repository else f"user:{self._github.owner}"
        return f"{terms} {where}"

    def _readable(self, rows: list[Row]) -> list[Row]:
        own = f"{self._github.owner}/"
        return [
            row | {"repo": row["repo"].removeprefix(own)}
            for row in rows
            if self._github.may_read(row["repo"])
        ]

    async def _find_issues(self, scan: Scan) -> AsyncIterator[Page]:
        if (kind := scan.one("kind") or _KINDS[0]) not in _KINDS:
            raise Rejected(f"kind is {' or '.join(_KINDS)}")
        search = Scan({"search": (f"{self._query(scan)} is:{kind}",)}, page_hint=scan.page_hint)
        async for page in self._issues.fetch(search):
            rows = [row | {"repo": "/".join(row["repo"].split("/")[-2:]), "kind": kind} for row in page.rows]
            yield replace(page, rows=self._readable(rows))

    async def _find_code(self, scan: Scan) -> AsyncIterator[Page]:
        headers = {"Accept": "application/vnd.github.text-match+json"}
        request = Request("GET /search/code", params={"q": self._query(scan)}, headers=headers)
        async for batch in batches(self._github.http, request, _HITS, scan.page_hint):
            # Even a hit without its text would confirm a guess at a secret.
            yield batch.page(
                self._readable([_hit(item) for item in batch.items if not is_secret_file(item["path"])])
            )


def _hit(item: Any) -> Row:
    return {
        "repo": item["repository"]["full_name"],
        "path": item["path"],
        "fragment": "\n…\n".join(match["fragment"] for match in item.get("text_matches") or ()),
        "url": item["html_url"],
    }
