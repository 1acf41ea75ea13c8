"""`sre.spans` from any backend: traces by id, a service's spans, or a sample spread over time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

from sre_bot.domain.services import ServiceMap
from sre_bot.sources.scans import one_page
from sre_bot.sources.signals import SPANS
from sre_bot.sources.table import Key, Page, Row, Scan, Table
from sre_bot.sources.times import iso
from sre_bot.sources.traces.backend import LoadedTraces, TraceBackend, TraceHit, TraceHits, TraceSearch
from sre_bot.sources.traces.parallel import found_by_all

SAMPLES = ("any", "failing", "slow")
SAMPLE_KEYS = (Key("sample", batch=len(SAMPLES)), Key("through", argument=True))

_KEYS = (
    *SAMPLE_KEYS,
    Key("trace_id", batch=20),
    Key("service", batch=10, exact=False),
    Key("environment", batch=20, exact=False, nulls=True),
    Key("error", exact=False),
)
_DEFAULT_WINDOW = timedelta(hours=1)
_SETTLING = timedelta(seconds=8)
"""Libraries send spans in batches, five seconds apart, so a younger trace would seem to lack some."""
_SOONEST = timedelta(seconds=15)
_FIRST_PERIOD_ENDS = 0.9
_MOST_LISTED = 60
_SLOW_FACTOR = 1.5
_SAMPLED = "sre.spans gave a sample of traces; counts are not traffic"


def spans_signal(backend: TraceBackend, services: ServiceMap) -> Table:
    async def read(scan: Scan) -> Page:
        if ids := scan.equals.get("trace_id"):
            return _looked_up(await backend.load(ids, scan), scan)
        end = scan.end or scan.now
        start = scan.start or min(end, scan.caller.anchor or end) - _DEFAULT_WINDOW
        through = scan.one("through")
        names = services.spellings([through]) if through else scan.equals.get("service", ())
        search = TraceSearch(start, end, _MOST_LISTED, tuple(names), scan.equals.get("environment", ()))
        page = await (_sample if through or "sample" in scan.equals else _list)(backend, search, scan)
        window = None if scan.start else f"sre.spans: default window {iso(start)} to {iso(end)}"
        return replace(page, note="; ".join(filter(None, (page.note, window))) or None)

    return SPANS.provider(one_page(read), _KEYS)


async def whole_traces(
    backend: TraceBackend, hits: Iterable[TraceHit], scan: Scan, cached: bool = False
) -> LoadedTraces:
    given = {hit.trace_id: hit.spans for hit in hits}
    missing = [trace_id for trace_id, spans in given.items() if spans is None]
    loaded = await backend.load(missing, scan, cached) if missing else LoadedTraces()
    return replace(loaded, spans={name: spans or loaded.spans.get(name, ()) for name, spans in given.items()})


def _looked_up(loaded: LoadedTraces, scan: Scan) -> Page:
    """Backends differ on case and leading zeros, so rows carry the id as the query spelt it."""
    rows = [
        {**span, "trace_id": trace_id, "sample": sample}
        for sample in scan.equals.get("sample", (None,))[:1]
        for trace_id, spans in loaded.spans.items()
        for span in spans
    ]
    return Page(rows, loaded.cut)


async def _list(backend: TraceBackend, search: TraceSearch, scan: Scan) -> Page:
    found = await backend.find(replace(search, failing=scan.one("error") is True))
    loaded = await whole_traces(backend, found.hits, scan)
    more = f"only {len(found.hits)} traces were read; narrow the time, or set sample" if found.more else None
    return Page([span for spans in loaded.spans.values() for span in spans], found.cut or loaded.cut or more)


async def _sample(backend: TraceBackend, search: TraceSearch, scan: Scan) -> Page:
    """Samples each period equally, so that a long-standing problem does not look new."""
    size, wanted = backend.size, scan.equals.get("sample", SAMPLES[:1])
    end = max(min(search.end, scan.now - _SETTLING), search.start)
    periods = [
        replace(search, start=first, end=last, limit=size.unusual)
        for first, last in pairwise(_moments(search.start, end, size.periods))
    ]
    usual = [replace(one, limit=size.listed or size.usual) for one in periods if {"any", "slow"} & {*wanted}]
    failing = [replace(one, failing=True) for one in periods if "failing" in wanted]
    found = await found_by_all(backend.find, [*usual, *failing])
    listed = found[: len(usual)]
    slow = await _slow(backend, periods, listed) if "slow" in wanted else []
    picked: Mapping[str, list[TraceHit]] = {
        "any": [hit for one in listed for hit in _spread(one.hits, size.usual)] if "any" in wanted else [],
        "failing": [hit for one in found[len(usual) :] for hit in one.hits[: size.unusual]],
        "slow": [hit for one in slow for hit in one.hits[: size.unusual]],
    }
    loaded = await whole_traces(backend, (hit for hits in picked.values() for hit in hits), scan)
    rows: list[Row] = [
        {**span, "sample": sample}
        for sample, hits in picked.items()
        for trace_id in dict.fromkeys(hit.trace_id for hit in hits)
        for span in loaded.spans[trace_id]
    ]
    cuts = (*(one.cut for one in (*found, *slow)), loaded.cut)
    return Page(rows, next(filter(None, cuts), None), _SAMPLED)


async def _slow(
    backend: TraceBackend, periods: Sequence[TraceSearch], listed: Sequence[TraceHits]
) -> list[TraceHits]:
    """Finds traces that are much slower than the 90th percentile of the earlier periods."""
    busy = [(period, one) for period, one in zip(periods, listed, strict=True) if one.hits]
    earliest = sorted(hit.duration_ms for _, one in busy[: max(len(busy) // 2, 1)] for hit in one.hits)
    if not earliest:
        return []
    least = _SLOW_FACTOR * earliest[int(0.9 * (len(earliest) - 1))]
    searches = {
        at: replace(period, slower_than_ms=least)
        for at, (period, one) in enumerate(busy)
        if one.more and not backend.size.listed
    }
    searched = dict(zip(searches, await found_by_all(backend.find, list(searches.values())), strict=True))
    return [
        searched.get(at) or TraceHits([hit for hit in one.hits if hit.duration_ms > least])
        for at, (_, one) in enumerate(busy)
    ]


def _moments(start: datetime, end: datetime, periods: int) -> list[datetime]:
    """The periods' boundaries, spaced geometrically since the onset may be seconds or an hour ago.

    A search gives a period's newest traces, so the first period must end soon after the window begins.
    """
    oldest = _FIRST_PERIOD_ENDS * (end - start)
    growth = max(oldest / _SOONEST, periods) ** (1 / (periods - 1))
    return [start, *(end - oldest / growth**at for at in range(periods - 1)), end]


def _spread(hits: Sequence[TraceHit], count: int) -> Sequence[TraceHit]:
    return hits[:: max(len(hits) // count, 1)][:count]
