"""The `services`, `changes`, `diffs` and `code` signals of any code host."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import compress
from pathlib import PureWindowsPath
from typing import TypeVar

from sre_bot.domain.services import ServiceMap
from sre_bot.sources.code_hosts.changes import Changes
from sre_bot.sources.code_hosts.deploys import Deploys
from sre_bot.sources.code_hosts.host import (
    REPOSITORIES,
    CodeHost,
    Excluded,
    read_lines,
    refuse_secret,
    without_secrets,
)
from sre_bot.sources.code_hosts.locating import belongs, best_match, likely_path, likely_refs
from sre_bot.sources.http.failures import NotFound
from sre_bot.sources.scans import merged, one_page, together
from sre_bot.sources.signals import CHANGES, CODE, DIFFS, SERVICES
from sre_bot.sources.table import Denied, Fetch, Key, Page, Row, Scan, SourceError, Table, Unseen

Found = TypeVar("Found")

_NAME = re.compile(r"[\w.+/-]+", re.ASCII)
_SERVICES_UNASKED = 15
_SERVICE = Key("service", required=True, batch=50)


def code_signals(host: CodeHost, services: ServiceMap) -> list[Table]:
    signals, changes = _Signals(host, services), Changes(host, services)
    filters = [Key("kind", batch=5), Key("ref", batch=50), Key("environment", batch=50, nulls=True)]
    return [
        SERVICES.provider(one_page(signals.services)),
        CHANGES.provider(
            signals.each(changes.of, changes.read_ahead), [replace(_SERVICE, required=False), *filters]
        ),
        DIFFS.provider(
            signals.each(signals.diffs),
            [_SERVICE, Key("ref", required=True, argument=True), Key("base", argument=True)],
        ),
        CODE.provider(
            signals.each(signals.code),
            [_SERVICE, Key("path", required=True, argument=True), Key("ref", argument=True)],
        ),
    ]


class _Signals:
    def __init__(self, host: CodeHost, services: ServiceMap) -> None:
        self._host = host
        self._services = services

    async def services(self, scan: Scan) -> Page:
        page = await self._host.repositories()
        residents: dict[str, list[str]] = {}
        for name in self._services.listed:
            residents.setdefault(self._services.repository(name).lower(), []).append(name)

        def living_in(row: Row) -> list[str]:
            spellings = dict.fromkeys(map(str.lower, (row["name"], *row["spellings"])))
            return [name for each in spellings for name in residents.get(each, ())] or [row["name"]]

        rows = [
            {"service": service, "repository": row["name"], "url": row["url"]}
            for row in page.rows
            for service in living_in(row)
        ]
        return replace(page, rows=rows)

    def each(
        self,
        read: Callable[[str, Scan], Awaitable[Page]],
        read_ahead: Callable[[Sequence[str], Scan], Awaitable[None]] | None = None,
    ) -> Fetch:
        """Reads every service of a scan at once."""

        async def one(service: str, scan: Scan) -> Page:
            repository = self._services.repository(service)
            if not await self._may_exist(service):
                return await self._unseen(service)
            try:
                await self._host.locate(repository)
                return replace(await read(service, scan), seen=[service])
            except Excluded:
                fix = "add it to access.repositories in sre-bot.yaml"
                return Page([], unseen=[Unseen(service, "the repository may not be read", fix)])
            except NotFound:
                if ("path" in scan.equals or "ref" in scan.equals) and await self._is_listed(service):
                    raise
                return await self._unseen(service)

        async def every(scan: Scan) -> Page:
            names, cut = await self._wanted(scan)
            if read_ahead:
                readable = await asyncio.gather(*map(self._is_readable, names))
                await read_ahead(list(compress(names, readable)), scan)
            return merged([await together(one(name, scan) for name in names), Page([], cut)])

        return one_page(every)

    async def _is_readable(self, service: str) -> bool:
        with suppress(SourceError):
            return await self._may_exist(service) and bool(
                await self._host.locate(self._services.repository(service))
            )
        return False

    async def _may_exist(self, service: str) -> bool:
        """Whether its repository is worth asking for.

        The list of repositories is used only if it is cached.
        """
        if self._services.get(service).repository:
            return True
        if not _NAME.fullmatch(service):
            return False
        return not self._host.warm.has(REPOSITORIES) or await self._is_listed(service)

    async def _is_listed(self, service: str) -> bool:
        """Also true when the list cannot tell: it is cut short, or the repository has another owner."""
        page, repository = await self._host.repositories(), self._services.repository(service).lower()
        names = {name.lower().rpartition("/")[2] for row in page.rows for name in row["spellings"]}
        return bool(page.cut) or "/" in repository or repository in names

    async def _unseen(self, service: str) -> Page:
        fix = "set the service's `repository` in sre-bot.yaml, and let the token see it"
        if doubt := (await self._host.repositories()).note:
            fix = f"{doubt}. Or {fix}"
        return Page([], unseen=[Unseen(service, "no repository", fix)])

    async def _wanted(self, scan: Scan) -> tuple[list[str], str | None]:
        if "service" in scan.equals:
            # Each alias is asked for too, perhaps in another scan, and would repeat the rows.
            return [name for name in scan.equals["service"] if self._services.canonical(name) == name], None
        names = [row["service"] for row in (await self.services(scan)).rows]
        cut = f"{self._host.label} read {_SERVICES_UNASKED} of {len(names)} services; filter by service"
        return names[:_SERVICES_UNASKED], cut if names[_SERVICES_UNASKED:] else None

    async def diffs(self, service: str, scan: Scan) -> Page:
        repository, ref, base = self._services.repository(service), scan.one("ref"), scan.one("base")
        if not base:
            # Deployments need a permission of their own. Without it, the diff is of the one commit.
            with suppress(Denied):
                base = await Deploys(self._host, self._services).replaced_by(service, ref, scan)
        page = await self._host.changed_files(repository, ref, base)
        if base and not scan.one("base"):
            page = replace(page, note=f"the diff of {service} is its whole release, from {base[:7]}")
        paths = self._services.get(service).paths
        rows = [
            without_secrets(row) | {"service": service, "base": base}
            for row in page.rows
            if belongs(row["path"], paths)
        ]
        return replace(page, rows=rows)

    async def code(self, service: str, scan: Scan) -> Page:
        repository, paths = self._services.repository(service), self._services.get(service).paths
        path, wanted = scan.one("path"), scan.one("ref")
        refuse_secret(path)
        refs, guess = likely_refs(wanted) if wanted else [], likely_path(path, paths)
        try:
            ref, lines = await _at_first(refs or [None], partial(read_lines, self._host, repository, guess))
        except NotFound:
            alike = partial(self._host.paths, repository, name=PureWindowsPath(path).name)
            ref, files = await _at_first([*refs, None], alike)
            if not (found := best_match(path, (row["path"] for row in files.rows), paths)):
                return Page([], files.cut, f"{repository} has no file like {path}")
            lines = await read_lines(self._host, repository, found, ref)
        elsewhere = f"{repository} has no revision {wanted}; these lines are from the default branch"
        return Page(
            [line | {"service": service} for line in lines], note=elsewhere if wanted and not ref else None
        )


async def _at_first(
    refs: Sequence[str | None], read: Callable[[str | None], Awaitable[Found]]
) -> tuple[str | None, Found]:
    """Reads at every ref at once, and takes the first that exists."""
    results = list(zip(refs, await asyncio.gather(*map(read, refs), return_exceptions=True), strict=True))
    ref, result = next((each for each in results if not isinstance(each[1], NotFound)), results[-1])
    if isinstance(result, BaseException):
        raise result
    return ref, result
