"""The places where runbooks are kept: a folder on this machine, or one in a repository."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import Protocol

from sre_bot.domain.base import UserError
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Report
from sre_bot.memory.passages import Passage, passages_of
from sre_bot.redact import Redactor
from sre_bot.sources.table import Row
from sre_bot.sql.layer import DataLayer
from sre_bot.sql.literals import sql_in, sql_literal

MAX_FILES = 500
MAX_BYTES = 200_000

_SUFFIXES = (".md", ".markdown")
_TOO_LARGE = f"is over {MAX_BYTES // 1000} kB"


@dataclass(frozen=True)
class RunbookPage:
    passages: Sequence[Passage] = ()
    problem: str = ""
    """Why the page was left out."""


class PageSource(Protocol):
    """Its methods raise UserError or OSError when the whole place cannot be read."""

    fresh_seconds: int

    async def versions(self) -> Mapping[str, object]:
        """Each page's path, with a value that changes whenever the page does."""

    async def read(self, paths: Sequence[str]) -> Mapping[str, RunbookPage]: ...


class RunbookFolder:
    fresh_seconds = 60

    def __init__(self, root: Path, redactor: Redactor) -> None:
        if not root.exists():
            raise UserError(f"runbooks: there is no {root}")
        self._root = root
        self._base = root.parent if root.is_file() else root
        self._redactor = redactor

    async def versions(self) -> Mapping[str, object]:
        return await asyncio.to_thread(self._versions)

    async def read(self, paths: Sequence[str]) -> Mapping[str, RunbookPage]:
        return await asyncio.to_thread(lambda: {path: self._page(path) for path in paths})

    def _versions(self) -> dict[str, object]:
        root = self._root
        files = (
            file
            for file in ([root] if root.is_file() else root.rglob("*"))
            if file.suffix.lower() in _SUFFIXES
            and file.is_file()
            and not any(part.startswith(".") for part in file.relative_to(root).parts)
        )
        facts = {
            file.relative_to(self._base).as_posix(): file.stat() for file in islice(files, MAX_FILES + 1)
        }
        _check_count(facts)
        # Use ctime, since a copy can preserve mtime.
        return {path: (stat.st_ino, stat.st_ctime_ns, stat.st_size) for path, stat in facts.items()}

    def _page(self, path: str) -> RunbookPage:
        file = self._base / path
        if not file.resolve().is_relative_to(self._root.resolve()):
            return RunbookPage(problem="is a link that leads out of the folder")
        if file.stat().st_size > MAX_BYTES:
            return RunbookPage(problem=_TOO_LARGE)
        try:
            return RunbookPage(passages_of(path, self._redactor.text(file.read_text(encoding="utf-8-sig"))))
        except UnicodeDecodeError:
            return RunbookPage(problem="is not saved as UTF-8")


class RunbookRepository:
    """Runbooks in a repository, read through the SQL layer so that access rules and redaction apply."""

    fresh_seconds = 1800

    def __init__(self, repository: str, folder: Path, data: DataLayer) -> None:
        self._where = f"repo = {sql_literal(repository)}"
        self._folder = folder
        self._data = data
        self._host = ""
        self._head: str | None = None
        self._versions: dict[str, object] = {}

    async def versions(self) -> Mapping[str, object]:
        relations = self._data.catalog.relations
        problem = UserError("no code host is connected")
        for host in (each.name for each in self._data.sources if f"{each.name}.contents" in relations):
            try:
                return await self._versions_on(host)
            except UserError as error:
                problem = error
        raise problem

    async def read(self, paths: Sequence[str]) -> Mapping[str, RunbookPage]:
        rows, report = await self._select(
            self._host, "contents", "path, line, text, url", sql_in("path", paths)
        )
        if not rows and not report.complete:
            raise UserError(_why_incomplete(report))
        lines = defaultdict(list)
        for row in sorted(rows, key=itemgetter("line")):
            lines[row["path"]].append(row)
        missing = RunbookPage(problem="" if report.complete else f"was not read ({_why_incomplete(report)})")
        for path in () if report.complete else set(paths) - set(lines):
            self._versions[path] = object()
        return {path: _page_of(path, lines[path]) if path in lines else missing for path in paths}

    async def _versions_on(self, host: str) -> Mapping[str, object]:
        """Page versions on one code host. A version changes only when a commit touches its page."""
        latest, _ = await self._select(host, "commits", "sha", end=" LIMIT 1")
        head = latest[0]["sha"] if latest else None
        if head is None or head != self._head:
            paths, kept = await asyncio.gather(self._paths(host), self._untouched(host, head))
            self._versions = {path: kept.get(path) or object() for path in paths}
            self._host, self._head = host, head
        return dict(self._versions)

    async def _paths(self, host: str) -> list[str]:
        rows, report = await self._select(host, "files", "path")
        if not report.complete:
            raise UserError(_why_incomplete(report))
        inside = (path for row in rows if (path := PurePosixPath(row["path"])).is_relative_to(self._folder))
        _check_count(paths := [str(path) for path in inside if path.suffix.lower() in _SUFFIXES])
        return paths

    async def _untouched(self, host: str, head: str | None) -> Mapping[str, object]:
        """The versions of the pages that no commit has touched since the last read."""
        if not (head and self._head):
            return {}
        between = f"base = {sql_literal(self._head)} AND sha = {sql_literal(head)}"
        rows, report = await self._select(host, "commit_files", "path", between)
        touched = {row["path"] for row in rows}
        # An empty diff between two different commits means that the branch was reset.
        is_known = report.complete and touched
        return {path: old for path, old in self._versions.items() if is_known and path not in touched}

    async def _select(
        self, host: str, table: str, columns: str, condition: str = "", end: str = ""
    ) -> tuple[list[Row], Report]:
        where = " AND ".join(filter(None, (self._where, condition)))
        result = await self._data.query(f"SELECT {columns} FROM {host}.{table} WHERE {where}{end}", Caller())
        return result.records(), result.report


def _page_of(path: str, lines: Sequence[Row]) -> RunbookPage:
    text = "\n".join(line["text"] or "" for line in lines)
    if len(text.encode()) > MAX_BYTES:
        return RunbookPage(problem=_TOO_LARGE)
    return RunbookPage(passages_of(path, text, lines[0]["url"].partition("#")[0]))


def _why_incomplete(report: Report) -> str:
    return report.error or "; ".join(gap.reason for gap in report.gaps)


def _check_count(files: Collection[str]) -> None:
    if len(files) > MAX_FILES:
        raise UserError(f"there are over {MAX_FILES} Markdown files; name a narrower path")
