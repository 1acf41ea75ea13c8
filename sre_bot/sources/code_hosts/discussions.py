"""A code host's issue search as `sre.discussions`."""

from collections.abc import AsyncIterator
from dataclasses import replace

from sre_bot.sources.signals import DISCUSSIONS
from sre_bot.sources.table import Fetch, Key, Page, Scan, Table

SEARCH = Key("search", required=True, argument=True, example="timeout")


def discussions(find_issues: Fetch) -> Table:
    """`find_issues` must give the last updated first, since a name can match more than a brief can read."""

    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        pages = 0
        async for page in find_issues(scan):
            rows = [
                row | {"time": row["created_at"], "kind": "ticket", "text": row["body"]} for row in page.rows
            ]
            pages += 1
            if pages == scan.caller.max_pages and not page.last:
                yield Page(rows, "only the most recently updated issues were read", last=True)
                return
            yield replace(page, rows=rows)

    return DISCUSSIONS.provider(fetch, [SEARCH])
