"""`sre.dependencies` from a few traces of each path, for backends that keep no graph of their own."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sre_bot.sources.table import Page, Scan
from sre_bot.sources.times import EPOCH
from sre_bot.sources.traces.backend import TraceBackend, TraceSearch
from sre_bot.sources.traces.parallel import found_by_all
from sre_bot.sources.traces.rows import calls_in
from sre_bot.sources.traces.signal import whole_traces

LOOKBACK = timedelta(hours=1)
_REUSED_FOR = timedelta(minutes=5)
_MOST_LOADED = 24


def window_end(time: datetime) -> datetime:
    """Rounds up to a few minutes, so that repeated searches hit the cache."""
    return time + (EPOCH - time) % _REUSED_FOR


async def sampled_calls(
    backend: TraceBackend, scan: Scan, services: Sequence[tuple[str, ...]], limit: int
) -> Page:
    """Searches once for each entry of `services`."""
    end = window_end(scan.now)
    searches = [TraceSearch(end - LOOKBACK, end, limit, names, cached=True) for names in services]
    found = await found_by_all(backend.find, searches)
    paths = list({hit.shape or hit.trace_id: hit for one in found for hit in one.hits}.values())
    given = [hit for hit in paths if hit.spans is not None]
    longest = sorted((hit for hit in paths if hit.spans is None), key=lambda hit: -len(hit.shape))
    loaded = await whole_traces(backend, [*given, *longest[:_MOST_LOADED]], scan, cached=True)
    calls = {(*call, spans[0]["environment"]) for spans in loaded.spans.values() for call in calls_in(spans)}
    return Page(
        [{"caller": caller, "callee": callee, "environment": where} for caller, callee, where in calls],
        next(filter(None, (*(one.cut for one in found), loaded.cut)), None),
        "dependencies come from a sample of traces, so rare calls may be missing",
    )
