"""Plain and JSON log files as a provider of `sre.logs`."""

import asyncio
import heapq
from collections import Counter
from collections.abc import AsyncIterator, Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path

from sre_bot.config.sources import SourceEntry
from sre_bot.sources.files.log_file import MOST_UNORDERED, FileEntry, LogFile, open_log
from sre_bot.sources.files.log_paths import LogPath, find_logs
from sre_bot.sources.log_rows import ORDERS, log_row, wants_only_problems
from sre_bot.sources.retention import minding_retention
from sre_bot.sources.scans import bounds, matches, one_page
from sre_bot.sources.signals import LOGS, SERVICES
from sre_bot.sources.table import Key, Page, Row, Scan, Source, SourceError, Unseen
from sre_bot.sources.times import from_epoch
from sre_bot.summaries.log_events import read_event
from sre_bot.summaries.log_events.keys import key_of, value_of
from sre_bot.summaries.log_events.levels import MAY_BE_PROBLEM
from sre_bot.text.figures import counted, listed

MOST_FILES = 500
"""Open at once, for one query."""

_PAGE = 5000
_MOST_SIFTED = 50_000
"""The most entries that one page examines, so that a filter which matches nothing can time out."""
_HALF_HOUR = 1800
_KEYS = (Key("service", batch=1000), Key("level", batch=5))


@dataclass
class _Log:
    """An open file, and how its entries name their service."""

    place: LogPath
    file: LogFile
    service: str
    service_field: str | None = None
    others: set[str] = field(default_factory=set)
    """The services that its last entries name."""


class _LogFiles:
    def __init__(self, name: str, patterns: Sequence[Path], entry: SourceEntry) -> None:
        self._name, self._patterns, self._entry = name, patterns, entry

    async def check(self) -> str:
        page = await self.services(Scan())
        if problems := [*filter(None, [page.cut]), *(f"{each.lack}; {each.fix}" for each in page.unseen)]:
            raise SourceError(problems[0])
        return f"logs of {listed([row['service'] for row in page.rows], 6)}"

    async def services(self, scan: Scan) -> Page:
        def read() -> Page:
            places = self._places()
            newest = {place.name: place for place in sorted(places, key=lambda place: place.modified)}
            with ExitStack() as stack:
                logs, cuts, unseen = self._open(list(newest.values()), stack)
            names = sorted({name for log in logs for name in (log.service, *log.others)})
            return Page([{"service": name} for name in names], "; ".join(cuts) or None, unseen=unseen)

        return await asyncio.to_thread(read)

    async def known_services(self, scan: Scan) -> Page:
        """The services, without errors about files. Those are reported when logs are read."""
        return Page((await self.services(scan)).rows)

    async def fetch(self, scan: Scan) -> AsyncIterator[Page]:
        # A dropped generator closes its files by itself, once the thread has finished its page.
        pages = self._pages(scan)
        while page := await asyncio.to_thread(next, pages, None):
            yield page

    def _pages(self, scan: Scan) -> Generator[Page, None, None]:
        start, end = (bound.timestamp() for bound in bounds(scan))
        asked = scan.equals.get("service")
        descending = not scan.order or scan.order.descending
        sieve = MAY_BE_PROBLEM if wants_only_problems(scan) else ""
        places = self._places()
        current = [place for place in places if place.modified >= start - _HALF_HOUR]
        with ExitStack() as stack:
            logs, cuts, unseen = self._open(current, stack, asked)
            rows = heapq.merge(
                *(self._rows(log, log.file.between(start, end, descending, sieve)) for log in logs),
                key=itemgetter("time"),
                reverse=descending,
            )
            known = {self._named(place) for place in places} | {each.service for each in unseen}
            known |= {name for log in logs for name in (log.service, *log.others)}
            # If a file holds several services, one that is missing from its sample may still be further back.
            if not any(log.others - {self._named(log.place)} for log in logs):
                fix = f"add it to sources.{self._name}.logs, or its name there to the service's aliases"
                unseen += [Unseen(name, "no log file", fix) for name in asked or () if name not in known]
            seen = [log.service for log in logs]
            page: list[Row] = []
            size = min(scan.page_hint or _PAGE, _PAGE)
            for sifted, row in enumerate(rows, 1):
                if len(page) >= size or sifted % _MOST_SIFTED == 0:
                    yield Page(page, _cut(cuts, logs), unseen=unseen, seen=seen)
                    page, size = [], _PAGE
                if matches(row, scan, "service", "level"):
                    page.append(row)
            yield Page(page, _cut(cuts, logs), last=True, unseen=unseen, seen=seen)

    def _places(self) -> list[LogPath]:
        if places := find_logs(self._patterns):
            return places
        raise SourceError(f"no file with content matches {listed(list(map(str, self._patterns)), 3)}")

    def _open(
        self, places: list[LogPath], stack: ExitStack, asked: Sequence[str] | None = None
    ) -> tuple[list[_Log], list[str], list[Unseen]]:
        logs: list[_Log] = []
        cuts, unseen = [], []
        for place in sorted(places, key=lambda place: -place.modified):
            if len(logs) == MOST_FILES:
                cuts.append(
                    f"only the newest {MOST_FILES} files were read; ask for fewer services or less time"
                )
                break
            with ExitStack() as opened:
                try:
                    file = opened.enter_context(open_log(place.path, self._entry.time_zone))
                except SourceError as error:
                    cuts += [str(error)] if not asked or self._named(place) in asked else []
                    continue
                sample = file.sample()
                log = self._described(place, file, sample)
                if asked and not log.service_field and log.service not in asked:
                    continue
                if not sample:
                    lack = f"no time stamps in {place.name}"
                    unseen.append(Unseen(log.service, lack, "have its logger write the time"))
                    continue
                cuts += self._wrong_zone(log)
                logs.append(log)
                stack.push(opened.pop_all())
        return logs, cuts, unseen

    def _named(self, place: LogPath) -> str:
        chosen = self._entry.service or place.service
        return place.names.get(chosen[1:-1], place.service) if chosen.startswith("{") else chosen

    def _described(self, place: LogPath, file: LogFile, sample: list[FileEntry]) -> _Log:
        """Chooses what names the file's service.

        A field counts only if most entries have it, since a few may use it for a callee.
        """
        chosen, named = self._entry.service, self._named(place)
        if chosen and (chosen == named or chosen[1:-1] in place.names):
            return _Log(place, file, named)
        fields = [read_event(entry.text).fields for entry in sample[-30:]]
        keys = Counter(chosen[1:-1] if chosen else key_of(each, "service") for each in fields)
        key = keys.most_common(1)[0][0] if keys else None
        names = Counter(each[key] for each in fields if key and each.get(key))
        usual = names.most_common(1)[0][0] if names else named
        return _Log(place, file, usual, key, set(names)) if key else _Log(place, file, named)

    def _wrong_zone(self, log: _Log) -> list[str]:
        """Warns of a wrong zone if the last line and the file's mtime differ by whole half hours."""
        last = None if self._entry.time_zone else log.file.last_local_time()
        gap = abs(last - log.file.modified) if last else 0
        halves = round(gap / _HALF_HOUR)
        if not 0 < halves <= 28 or abs(gap - halves * _HALF_HOUR) > 3:
            return []
        return [
            f"the times in {log.place.name} are {halves / 2:g} h off this machine's; "
            f"set sources.{self._name}.time_zone"
        ]

    def _rows(self, log: _Log, entries: Iterator[FileEntry]) -> Iterator[Row]:
        instance = log.place.instance(log.service)
        for time, text in entries:
            event = read_event(text)
            yield log_row(text, event=event) | {
                "time": from_epoch(time, "seconds"),
                "service": event.fields.get(log.service_field or "") or log.service,
                "environment": self._entry.environment or value_of(event.fields, "environment"),
                "instance": instance or value_of(event.fields, "instance"),
            }


def _cut(cuts: list[str], logs: list[_Log]) -> str | None:
    unsearched = [
        f"only the last {MOST_UNORDERED // 10**6} MB of {log.place.name} were read, "
        "since its lines lack dates or are out of order"
        for log in logs
        if log.file.left_out
    ]
    every = list(dict.fromkeys([*cuts, *unsearched]))
    more = f" (and {counted(len(every) - 3, 'more file')})" if len(every) > 3 else ""
    return "; ".join(every[:3]) + more or None


def log_files_source(name: str, patterns: Sequence[Path], entry: SourceEntry) -> Source:
    files = _LogFiles(name, patterns, entry)
    logs = minding_retention(LOGS.provider(files.fetch, _KEYS, ORDERS))
    signals = [logs, SERVICES.provider(one_page(files.known_services))]
    return Source(name, f"Log files ({name})", files.check, signals=signals)
