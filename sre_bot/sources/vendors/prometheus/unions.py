"""Many expressions in few calls."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sre_bot.sources.table import Rejected
from sre_bot.sources.vendors.prometheus.client import gaps_in
from sre_bot.sources.vendors.prometheus.formulas import TAG, batches, tagged, union

Body = dict[str, Any]
Found = tuple[dict[str, str], list[list[Any]]]
"""A series' labels, and its points as the server wrote them."""


@dataclass(frozen=True)
class UnionResults:
    series: list[list[Found]]
    """For each expression."""
    gaps: list[str]


def series_in(body: Body) -> list[Found]:
    return [
        (dict(one["metric"]), [one["value"]] if "value" in one else one.get("values", []))
        for one in body["data"]["result"] or ()
    ]


async def ask_all(ask: Callable[[str], Awaitable[Body]], expressions: Sequence[str]) -> UnionResults:
    """Runs the expressions in few calls.

    One that the server refuses becomes a gap, and the rest still run.
    """
    numbers = {expression: number for number, expression in enumerate(dict.fromkeys(expressions))}
    found: list[list[Found]] = [[] for _ in numbers]
    gaps: list[str] = []
    refusals: list[Rejected] = []

    async def read(parts: list[str], splits_left: int) -> None:
        try:
            body = await ask(union(parts))
        except Rejected as error:
            if not splits_left or not (half := len(parts) // 2):
                refusals.append(error)
            else:
                await asyncio.gather(read(parts[:half], splits_left - 1), read(parts[half:], splits_left - 1))
            return
        gaps.extend(filter(None, [gaps_in(body)]))
        for labels, points in series_in(body):
            found[int(labels.pop(TAG))].append((labels, points))

    parts = (tagged(expression, number) for expression, number in numbers.items())
    await asyncio.gather(*(read(batch, 3) for batch in batches(parts)))
    if refusals and not any(found):
        raise refusals[0]
    gaps += [f"some metrics were not read: {error}" for error in refusals[:1]]
    return UnionResults([found[numbers[expression]] for expression in expressions], gaps)
