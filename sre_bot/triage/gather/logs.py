"""Reads all of the logs where they are few, and the parts that matter where they are many."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.summaries.groups import Ids, encode, group_rows
from sre_bot.summaries.log_events.joining import join_lines
from sre_bot.summaries.log_events.levels import PROBLEM_LEVELS
from sre_bot.summaries.series import Floats, epoch_seconds
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.log_coverage import LogCoverage
from sre_bot.triage.gather.reader import Reader, Scope, Window

_LEAST_PAST = 0.3
"""The share of the window that a single page must span to provide a baseline."""
_LONE_FRAME = r'^\s+(?:at \S|File "|\S+\.go:\d|from \S+:\d)'


@dataclass(frozen=True)
class LogSample:
    parts: Sequence[Found]
    """The pages that were read. No line is in two of them."""
    coverage: Mapping[str, LogCoverage] = field(default_factory=dict)
    """What was read of each service that had too many lines."""

    def within(self, environment: str | None) -> "LogSample":
        return replace(self, parts=[part.within(environment) for part in self.parts])

    @property
    def sampled(self) -> bool:
        return bool(self.coverage)

    @cached_property
    def table(self) -> pa.Table | None:
        tables = [part.table for part in self.parts if part.table.num_rows]
        return pa.concat_tables(tables) if tables else None

    @property
    def cites(self) -> tuple[int, ...]:
        return tuple(number for part in self.parts for number in part.cites)

    def holding(self, service: str, message: str) -> tuple[int, ...]:
        """The evidence numbers to cite for this line."""
        parts = (part.where("service", [service]).where("message", [message]) for part in self.parts)
        return next((part.cites for part in parts if part.table.num_rows), self.cites)


@dataclass(frozen=True)
class _Page:
    found: Found
    window: Window
    only_problems: bool
    order: Literal["ASC", "DESC"]

    def span(self, times: Floats, source: str) -> tuple[float, float] | None:
        """The time range that the source covered completely, going by the lines that it returned."""
        start, end = (bound.timestamp() for bound in self.window)
        if source in self.found.whole:
            return start, end
        if not len(times):
            return None
        return (times.min(), end) if self.order == "DESC" else (start, times.max())

    def reaches(self, moment: datetime) -> bool:
        """Whether every truncated source got as far as `moment`."""
        table, seconds = self.found.table, moment.timestamp()
        for source in self.found.cut:
            times = epoch_seconds(table.filter(pc.equal(table["source"], source))["time"])
            if not len(times) or (times.min() > seconds if self.order == "DESC" else times.max() < seconds):
                return False
        return True


async def first_page(reader: Reader, scope: Scope, window: Window) -> Found:
    """Warnings and errors or, where no source can search for those, the newest lines."""
    if stores := reader.log_stores:
        return await reader.logs(scope, window, f"Warnings and errors of {scope}", stores, PROBLEM_LEVELS)
    return await reader.logs(scope, window, f"Logs of {scope}")


async def read_logs(
    reader: Reader, scope: Scope, window: Window, onset: Callable[[], Awaitable[datetime]]
) -> LogSample:
    """Asks for the most useful pages first, since a vendor's rate limit may allow only two searches."""

    async def page(
        purpose: str,
        sources: Sequence[str] = (),
        only_problems: bool = False,
        order: Literal["ASC", "DESC"] = "DESC",
        span: Window = window,
    ) -> _Page:
        levels = PROBLEM_LEVELS if only_problems else ()
        found = await reader.logs(scope, span, purpose, sources, levels, order)
        return _Page(_with_whole_traces(found), span, only_problems, order)

    stores = reader.log_stores
    opening = await first_page(reader, scope, window)
    problems = [_Page(_with_whole_traces(opening), window, True, "DESC")] if stores else []
    flooded = sorted(problems[0].found.cut) if problems else []
    first = [page("The first warnings and errors", flooded, True, "ASC")] if flooded else []
    *earliest, newest = await asyncio.gather(*first, page(f"Logs of {scope}"))
    chosen = _best_sources(newest.found, *(each.found for each in problems))
    unfinished = sorted({name for name in chosen.values() if name not in newest.found.whole})
    if not unfinished:
        return LogSample([_from(newest.found, chosen)])

    start, end = window
    split = min(max(await onset(), start), end)
    reads = []
    if flooded and not problems[0].reaches(split) and not earliest[0].reaches(split):
        reads.append(page("Warnings and errors since it began", flooded, True, "ASC", (split, end)))
    if newest.found.cut and not newest.reaches(split):
        reads.append(page("The last lines before it began", unfinished, span=(start, split)))
    if ordered := [name for name in unfinished if name in stores and name in newest.found.cut]:
        reads.append(page("The first lines", ordered, order="ASC"))
    pages = [newest, *problems, *earliest, *await asyncio.gather(*reads)]
    return _sample(pages, _best_sources(*(each.found for each in pages)) | chosen, stores)


def _sample(pages: Sequence[_Page], chosen: Mapping[str, str], stores: Sequence[str]) -> LogSample:
    """Merges the pages. Each adds only lines from time that the earlier ones did not cover."""
    coverage = dict.fromkeys(chosen, LogCoverage())
    parts = []
    for page in pages:
        table = page.found.table
        fresh = np.zeros(table.num_rows, bool)
        rows = _PageRows(table)
        for service, source in chosen.items():
            own, known = rows.of(source, service), coverage[service]
            times = rows.times[own]
            fresh[own] = ~np.where(
                rows.is_problem[own], known.problems.holds(times), known.ordinary.holds(times)
            )
            # A log store truncates all services at one time. Kubernetes truncates each log separately.
            if span := page.span(rows.times[rows.of(source)] if source in stores else times, source):
                ordinary = known.ordinary if page.only_problems else known.ordinary.plus(*span)
                coverage[service] = LogCoverage(known.problems.plus(*span), ordinary)
        parts.append(replace(page.found, table=table.filter(fresh)) if table.num_rows else page.found)
    return LogSample(parts, _where_partial(coverage, pages[0].window, parts))


class _PageRows:
    def __init__(self, table: pa.Table) -> None:
        self._rows: dict[tuple[str, str | None], Ids] = {}
        self.times, self.is_problem = np.zeros(0), np.zeros(0, bool)
        if table.num_rows:
            self.times = epoch_seconds(table["time"])
            self.is_problem = np.asarray(pc.is_in(table["level"], pa.array(PROBLEM_LEVELS)))
            (sources, source), (services, service) = encode(table["source"]), encode(table["service"])
            for rows in group_rows([source]):
                self._rows[sources[source[rows[0]]].as_py(), None] = rows
            for rows in group_rows([source, service]):
                self._rows[sources[source[rows[0]]].as_py(), services[service[rows[0]]].as_py()] = rows

    def of(self, source: str, service: str | None = None) -> Ids:
        return self._rows.get((source, service), np.zeros(0, np.int64))


def _where_partial(
    coverage: Mapping[str, LogCoverage], window: Window, parts: Sequence[Found]
) -> dict[str, LogCoverage]:
    """Coverage for the services that were only sampled.

    Time before the very first line is excluded, or every error would look new when logging began.
    """
    start, end = (bound.timestamp() for bound in window)
    times = np.concatenate([epoch_seconds(part.table["time"]) for part in parts if part.table.num_rows])
    partial = {}
    for service, each in coverage.items():
        if not each.ordinary.is_unbroken(start, end):
            first = times.min() if each.ordinary.is_unbroken(start, start) else start
            problems, ordinary = (one.clipped(first, times.max()) for one in (each.problems, each.ordinary))
            has_past = len(problems.spans) > 1 or problems.length >= _LEAST_PAST * (times.max() - first)
            partial[service] = LogCoverage(problems, ordinary, has_past)
    return partial


def _best_sources(*pages: Found) -> dict[str, str]:
    """Picks one source for each service, since two may hold the same lines: the fullest in its first page."""
    chosen: dict[str, str] = {}
    for found in (page for page in reversed(pages) if page.table.num_rows):
        counts = found.table.group_by(["service", "source"], use_threads=False).aggregate([([], "count_all")])
        rows = sorted(counts.to_pylist(), key=lambda row: (row["source"] not in found.cut, row["count_all"]))
        chosen |= {row["service"]: row["source"] for row in rows if row["service"]}
    return chosen


def _from(found: Found, sources: Mapping[str, str]) -> Found:
    if not found.table.num_rows:
        return found
    positions = pc.index_in(found.table["service"], pa.array(list(sources), pa.string()))
    wanted = pa.array(list(sources.values()), pa.string()).take(positions)
    return replace(found, table=found.table.filter(pc.equal(found.table["source"], wanted)))


def _with_whole_traces(found: Found) -> Found:
    """Joins stack traces that arrive one line per row, and drops rows that have no time."""
    if not found.table.num_rows:
        return found
    table = found.table.filter(pc.is_valid(found.table["time"]))
    if pc.any(pc.match_substring_regex(table["message"], _LONE_FRAME)).as_py():
        times = epoch_seconds(table["time"])
        order = np.arange(len(times))[:: -1 if times[0] > times[-1] else 1]
        table = table.take(order[np.argsort(times[order], kind="stable")])
        streams = zip(*(table[name].to_pylist() for name in ("source", "service", "instance")), strict=True)
        lines = table["message"].fill_null("").to_pylist()
        entries = join_lines(zip(streams, np.sort(times).tolist(), lines, strict=True))
        texts = pa.array([entry.text for entry in entries], table["message"].type)
        table = table.take([entry.index for entry in entries])
        table = table.set_column(table.column_names.index("message"), "message", texts)
    return replace(found, table=table)
