"""The deployments and commits of many repositories in one GraphQL query.

Over REST each repository costs two calls, and each deployment's outcome another. What this cannot give
in full is left to REST.
"""

import asyncio
import json
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from typing import Any

from cachetools import TTLCache

from sre_bot.sources.http.client import Http
from sre_bot.sources.json_paths import pick
from sre_bot.sources.scans import widened
from sre_bot.sources.table import Denied, Rejected, Row, Scan, SourceError
from sre_bot.sources.times import iso, timestamp

_FEWEST_WORTH_IT = 3
_MOST_A_CALL = 20
_KEPT_SECONDS = 10
_REFUSED_SECONDS = 900
_DEPLOYMENTS = (
    "deployments(first: 30, orderBy: {field: CREATED_AT, direction: DESC}) { pageInfo { hasNextPage } nodes {"
    " databaseId createdAt environment commitOid ref { name } task description payload state"
    " creator { login } } }"
)
_COMMITS = (
    "defaultBranchRef { target { ... on Commit {"
    " history(first: 100, since: $since, until: $until, path: $PATH) {"
    " pageInfo { hasNextPage } nodes { oid committedDate message url author { name user { login } } } } } } }"
)
_STATES = {"active": "success", "destroyed": "inactive"}

Folder = tuple[str, str | None]
"""A repository's full name, and a path in it."""


class ReadAhead:
    def __init__(self, http: Http) -> None:
        self._http = http
        self._read: TTLCache[Hashable, Any] = TTLCache(2000, _KEPT_SECONDS)
        self._refused: TTLCache[None, bool] = TTLCache(1, _REFUSED_SECONDS)

    async def fetch(self, repositories: Collection[str], folders: Collection[Folder], scan: Scan) -> None:
        keys = [*(_key(name, scan) for name in repositories), *(_key(folder, scan) for folder in folders)]
        wanted = [key for key in keys if key not in self._read]
        if len(wanted) >= _FEWEST_WORTH_IT and not self._refused:
            firsts = range(0, len(wanted), _MOST_A_CALL)
            await asyncio.gather(*(self._ask(wanted[first : first + _MOST_A_CALL], scan) for first in firsts))

    def deployments(self, repository: str, scan: Scan) -> list[Row] | None:
        """Newest first, if they reach back to before the scan's start."""
        if not (found := pick("deployments", self._read.get(_key(repository, scan)))):
            return None
        rows = [_deployment(node) for node in found["nodes"] if node]
        reaches = rows and scan.start and rows[-1]["time"] < scan.start
        return rows if reaches or not found["pageInfo"]["hasNextPage"] else None

    def commits(self, folder: Folder, scan: Scan) -> list[Row] | None:
        found = pick("defaultBranchRef.target.history", self._read.get(_key(folder, scan)))
        if not found or found["pageInfo"]["hasNextPage"]:
            return None
        return [_commit(node) for node in found["nodes"] if node]

    async def _ask(self, keys: Sequence[tuple[Any, ...]], scan: Scan) -> None:
        try:
            answer = (await self._http.post("/graphql", query_for([key[0] for key in keys], scan))).json
        except (Denied, Rejected):
            self._refused[None] = True
        except SourceError:
            return
        else:
            # A repository that is missing or forbidden is null, and REST then says which.
            self._read.update({key: pick(f"data.r{n}", answer) for n, key in enumerate(keys)})


def query_for(wanted: Sequence[str | Folder], scan: Scan) -> dict[str, Any]:
    """Names travel as variables, so the document can only ever be this query."""
    variables: dict[str, tuple[str, str | None]] = {}
    fields = []
    for n, one in enumerate(wanted):
        owner, _, name = (one if isinstance(one, str) else one[0]).partition("/")
        variables |= {f"owner{n}": ("String!", owner), f"name{n}": ("String!", name)}
        if not isinstance(one, str):
            start, end = (time and iso(time) for time in widened(scan).values())
            variables |= {
                f"path{n}": ("String", one[1]),
                "since": ("GitTimestamp", start),
                "until": ("GitTimestamp", end),
            }
        body = _DEPLOYMENTS if isinstance(one, str) else _COMMITS.replace("$PATH", f"$path{n}")
        fields.append(f"r{n}: repository(owner: $owner{n}, name: $name{n}) {{ {body} }}")
    declared = ", ".join(f"${name}: {kind}" for name, (kind, _) in variables.items())
    return {
        "query": f"query({declared}) {{ {' '.join(fields)} }}",
        "variables": {name: value for name, (_, value) in variables.items()},
    }


def _key(what: str | Folder, scan: Scan) -> tuple[Any, ...]:
    """The cache key. It includes `asked_at`, so that a new question gets fresh data."""
    return (
        (what, scan.caller.asked_at)
        if isinstance(what, str)
        else (what, scan.caller.asked_at, scan.start, scan.end)
    )


def _deployment(node: Any) -> Row:
    payload, state = node["payload"], (node["state"] or "").lower()
    # The payload is JSON text, encoded twice if the deployer sent a string.
    with suppress(ValueError):
        while isinstance(payload, str):
            payload = json.loads(payload)
    return {
        "id": node["databaseId"],
        "time": timestamp(node["createdAt"]),
        "environment": node["environment"] or "",
        "ref": pick("ref.name", node) or node["commitOid"],
        "sha": node["commitOid"],
        "author": pick("creator.login", node),
        "task": node["task"],
        "description": node["description"],
        "payload": payload,
        "state": _STATES.get(state, state) or None,
    }


def _commit(node: Any) -> Row:
    return {
        "sha": node["oid"],
        "time": timestamp(node["committedDate"]),
        "author": pick("author.user.login || author.name", node),
        "message": node["message"],
        "url": node["url"],
    }
