"""Deduplicates log lines that were shipped to more than one store."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.sources.signals import LOGS
from sre_bot.sql.execute.cache import Fetched
from sre_bot.sql.execute.completeness import Completeness
from sre_bot.sql.execute.dedupe import note_left_out
from sre_bot.sql.execute.scans import ScanRequest
from sre_bot.sql.plan.model import WEIGHT
from sre_bot.text.figures import listed

_MOST_LINES_TO_VERIFY = 5000
_SECOND = 1_000_000
_SAME_MOMENT = _SECOND // 10
"""One store may take a line's time from its text, and the other from the container's runtime."""

_Line = tuple[int, str, str]
"""A log line's time in microseconds, message and level."""


def counts_to_verify(scans: Sequence[tuple[ScanRequest, Fetched]]) -> list[tuple[ScanRequest, Fetched]]:
    """The vendor-counted scans to redo as lines, since another store may overlap. Empty if too many."""
    if not scans or scans[0][0].read.relation.signal is not LOGS:
        return []
    shared = _shared_services((request, page) for request, fetched in scans for page in fetched.pages)
    counts = [
        (request, fetched)
        for request, fetched in scans
        if fetched.counted and any(shared & _services(page) for page in fetched.pages)
    ]
    lines = sum(_lines_in(page) for _, fetched in counts for page in fetched.pages)
    return counts if lines <= _MOST_LINES_TO_VERIFY else []


def each_line_once(
    pages: Sequence[tuple[ScanRequest, pa.Table]], completeness: Completeness
) -> list[pa.Table]:
    if not (shared := _shared_services(pages)):
        return [page for _, page in pages]
    stores: dict[str, _Store] = {}
    for request, page in sorted(
        pages, key=lambda each: each[0].read.relation.providers.index(each[0].provider)
    ):
        stores.setdefault(request.provider.source.name, _Store(request)).pages.append(page)
    for store in stores.values():
        store.index(shared)
    unsure = [name for name in shared if not _reconcile(name, list(stores.values()), completeness)]
    if unsure:
        names = listed(sorted(name or "no service" for name in unsure), 5)
        reason = f"several stores have lines of {names} that may be the same, so only the fullest was used"
        completeness.gap("sre-bot", "sre.logs", f"{reason}; filter on source to read another")
    return [store.kept() for store in stores.values()]


@dataclass
class _Store:
    request: ScanRequest
    pages: list[pa.Table] = field(default_factory=list)
    lines: defaultdict[str | None, dict[int, _Line]] = field(default_factory=lambda: defaultdict(dict))
    """By service and row number."""
    totals: Counter[str | None] = field(default_factory=Counter)
    counted: set[str | None] = field(default_factory=set)
    dropped: set[int] = field(default_factory=set)

    def index(self, shared: set[str | None]) -> None:
        table = pa.concat_tables(self.pages)
        weights = table[WEIGHT].to_pylist() if WEIGHT in table.column_names else [1] * len(table)
        columns = table["service"], table["time"].cast(pa.int64()), table["message"], table["level"]
        rows = zip(*(column.to_pylist() for column in columns), weights, strict=True)
        for number, (service, time, message, level, weight) in enumerate(rows):
            if service in shared:
                self.lines[service][number] = time or 0, message or "", level or ""
                self.totals[service] += weight
                if self.request.count and message is None:
                    self.counted.add(service)

    def kept(self) -> pa.Table:
        table = pa.concat_tables(self.pages)
        return table.filter(pa.array([row not in self.dropped for row in range(len(table))], pa.bool_()))


def _reconcile(service: str | None, stores: list[_Store], completeness: Completeness) -> bool:
    """Drops a service's duplicate lines. False if it was unsure, and so kept only the fullest store's."""
    stores = [store for store in stores if store.totals[service]]
    seen: list[_Line] = []
    copies: list[set[int]] = []
    is_sure = not any(service in store.counted for store in stores)
    for store in stores if is_sure else ():
        lines = store.lines[service]
        copies.append(_copies(lines, seen))
        rest = {row: line for row, line in lines.items() if row not in copies[-1]}
        is_sure = is_sure and (bool(copies[-1]) or not _look_mirrored(rest, seen))
        seen += rest.values()
    if not is_sure:
        fullest = max(stores, key=lambda store: store.totals[service])
        copies = [set() if store is fullest else set(store.lines[service]) for store in stores]
    for store, rows in zip(stores, copies, strict=True):
        store.dropped |= rows
        if rows and is_sure:
            note_left_out(store.request, "lines", completeness)
    return is_sure


def _copies(lines: dict[int, _Line], originals: list[_Line]) -> set[int]:
    """The rows that duplicate an original. Exact matches go first, so a near one cannot take theirs."""
    unused, exact = Counter(originals), set()
    for row, line in lines.items():
        if unused[line]:
            unused[line] -= 1
            exact.add(row)
    rest = {row: line for row, line in lines.items() if row not in exact}
    return exact | _paired(rest, list(unused.elements()), _SAME_MOMENT)


def _paired(lines: dict[int, _Line], originals: list[_Line], tolerance: int) -> set[int]:
    """The rows with an original's message within `tolerance` of its time. Each original matches once."""
    times: defaultdict[str, list[int]] = defaultdict(list)
    for time, message, _ in sorted(originals, reverse=True):
        times[message].append(time)
    copies = set()
    for row, (time, message, _) in sorted(lines.items(), key=lambda item: item[1]):
        waiting = times.get(message, [])
        while waiting and waiting[-1] < time and not _is_near(waiting[-1], time, tolerance):
            waiting.pop()
        if waiting and _is_near(waiting[-1], time, tolerance):
            waiting.pop()
            copies.add(row)
    return copies


def _is_near(one: int, other: int, tolerance: int) -> bool:
    """A time that was written without its fraction stands for its whole second."""
    earlier, later = sorted((one, other))
    return later - earlier <= tolerance or (earlier % _SECOND == 0 and later - earlier < _SECOND)


def _look_mirrored(lines: dict[int, _Line], others: list[_Line]) -> bool:
    """Whether over 90% of the lines match another store's loosely: by text within 5 s, or by time alone."""
    untitled = {row: (time, "", "") for row, (time, *_) in lines.items()}
    at_once = _paired(untitled, [(time, "", "") for time, *_ in others], _SECOND // 1000)
    alike = max(len(at_once), len(_paired(lines, others, 5 * _SECOND)))
    return alike > 0.9 * min(len(lines), len(others)) > 0


def _shared_services(pages: Iterable[tuple[ScanRequest, pa.Table]]) -> set[str | None]:
    stores: defaultdict[str | None, set[str]] = defaultdict(set)
    for request, page in pages:
        if not request.provider.table.second_hand:
            for service in _services(page):
                stores[service].add(request.provider.source.name)
    return {service for service, names in stores.items() if len(names) > 1}


def _services(page: pa.Table) -> set[str | None]:
    return set(pc.unique(page["service"]).to_pylist())


def _lines_in(page: pa.Table) -> int:
    return int(pc.sum(page[WEIGHT]).as_py() or 0)
