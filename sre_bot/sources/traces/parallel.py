"""Several searches at once, of which some may fail."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from sre_bot.sources.table import SourceError
from sre_bot.sources.traces.backend import TraceHits, TraceSearch


async def found_by_all(
    find: Callable[[TraceSearch], Awaitable[TraceHits]], searches: Sequence[TraceSearch]
) -> list[TraceHits]:
    """Runs the searches at once. A failed one gives no hits and a reason; if all fail, it raises."""
    errors: list[SourceError] = []

    async def attempt(search: TraceSearch) -> TraceHits:
        try:
            return await find(search)
        except SourceError as error:
            errors.append(error)
            return TraceHits(cut=str(error))

    found = await asyncio.gather(*map(attempt, searches))
    if errors and len(errors) == len(searches):
        raise errors[0]
    return found
