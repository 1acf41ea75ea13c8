"""Datadog's two endpoints for metric queries, read coarsely for the past and finely for the present."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from sre_bot.sources.http.client import Http
from sre_bot.sources.http.failures import reason
from sre_bot.sources.json_paths import pick
from sre_bot.sources.metric_lines import Points
from sre_bot.sources.table import Rejected, SourceError
from sre_bot.sources.times import milliseconds
from sre_bot.sources.vendors.datadog.search import answer

_FINE_SPAN = timedelta(minutes=30)
_FINE_STEP_MS = 20_000
_LONGEST_FINE_RANGE = timedelta(hours=2)
_QUERIES_A_CALL = 30
_CALLS_TO_FIND_BAD_QUERIES = 14


@dataclass(frozen=True)
class DatadogFormula:
    text: str
    """Such as `{0} / {1}`."""
    queries: Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class TaggedSeries:
    query: int
    """Its position among the queries that were sent."""
    tags: tuple[str, ...]
    points: Points
    unit: str | None
    times: Sequence[int]
    """Every time at which it could have had a point."""
    unfinished: int | None = None
    """The time of a point whose interval had not ended, so that a count in it is too low."""


@dataclass
class FormulaResults:
    series: list[TaggedSeries] = field(default_factory=list)
    refused: dict[int, str] = field(default_factory=dict)
    """The reason for each refusal, by the formula's position."""
    failures: list[str] = field(default_factory=list)
    spare_calls: int = _CALLS_TO_FIND_BAD_QUERIES


class Timeseries:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def classic(self, queries: Sequence[str], start: datetime, end: datetime) -> list[TaggedSeries]:
        """The endpoint that takes whole expressions, as monitors and dashboards write them."""
        params = {"from": int(start.timestamp()), "to": int(end.timestamp()) + 1, "query": ",".join(queries)}
        body = answer(await self._http.get("/api/v1/query", params))
        if body.get("status") != "ok":
            raise Rejected(f"Datadog rejected the metric query: {reason(body.get('error') or body)}")
        return [
            self._series(
                one.get("query_index", 0),
                one["scope"].split(","),
                [int(time) for time, _ in one["pointlist"]],
                [value for _, value in one["pointlist"]],
                pick("unit[0].name", one),
                end,
            )
            for one in body.get("series") or ()
        ]

    async def classic_to_the_present(
        self, queries: Sequence[str], start: datetime, end: datetime
    ) -> list[TaggedSeries]:
        return await _stitched(lambda low, high: self.classic(queries, low, high), start, end)

    async def formulas(
        self, formulas: Sequence[DatadogFormula], start: datetime, end: datetime
    ) -> FormulaResults:
        answers = FormulaResults()
        batches: list[dict[int, DatadogFormula]] = []
        room = 0
        for position, formula in enumerate(formulas):
            if room < len(formula.queries):
                batches.append({})
                room = _QUERIES_A_CALL
            batches[-1][position] = formula
            room -= len(formula.queries)
        await asyncio.gather(*(self._isolating(batch, start, end, answers) for batch in batches))
        return answers

    async def _isolating(
        self, batch: dict[int, DatadogFormula], start: datetime, end: datetime, into: FormulaResults
    ) -> None:
        """One bad query fails its whole call, so a refused batch is halved until that query is alone."""
        try:
            found = await _stitched(lambda low, high: self._batch(batch, low, high, into), start, end)
        except Rejected as error:
            if len(batch) == 1:
                into.refused |= dict.fromkeys(batch, str(error))
            elif into.spare_calls <= 0:
                into.failures.append(str(error))
            else:
                into.spare_calls -= 2
                parts = _suspects_apart(batch, str(error))
                await asyncio.gather(*(self._isolating(part, start, end, into) for part in parts))
        else:
            into.series += found

    async def _batch(
        self, batch: dict[int, DatadogFormula], start: datetime, end: datetime, into: FormulaResults
    ) -> list[TaggedSeries]:
        response = await self._http.post("/api/v2/query/timeseries", _request(batch, start, end))
        body = answer(response)
        found, errors, positions = pick("data.attributes", body) or {}, body.get("errors"), list(batch)
        if errors and not found.get("series"):
            raise Rejected(f"Datadog reported: {reason(errors)}")
        if errors:
            into.failures.append(f"Datadog left metrics out: {reason(errors)}")
        if "data" not in body:
            raise SourceError("Datadog answered a metric query without data; try again")
        return [
            self._series(
                positions[one["query_index"]],
                one.get("group_tags") or [],
                found["times"],
                values,
                pick("unit[0].name", one),
                end,
            )
            for one, values in zip(found.get("series") or (), found.get("values") or (), strict=False)
        ]

    def _series(
        self,
        query: int,
        tags: list[str],
        times: list[int],
        values: list[float | None],
        unit: str | None,
        end: datetime,
    ) -> TaggedSeries:
        points = {time: value for time, value in zip(times, values, strict=False) if value is not None}
        step = min((later - time for time, later in pairwise(times[-10:])), default=0)
        is_open = times and times[-1] + step > milliseconds(min(end, self._http.vendor_time))
        known = tuple(sorted(each for each in tags if not each.endswith(":N/A")))
        return TaggedSeries(query, known, points, unit, times, times[-1] if is_open else None)


async def _stitched(
    read: Callable[[datetime, datetime], Awaitable[list[TaggedSeries]]], start: datetime, end: datetime
) -> list[TaggedSeries]:
    if end - start <= _LONGEST_FINE_RANGE:
        return await read(start, end)
    seam = end - _FINE_SPAN
    results = await asyncio.gather(read(start, end), read(seam, end), return_exceptions=True)
    coarse, fine = ({(one.query, one.tags): one for one in _or_raise(result)} for result in results)
    edge, whole = milliseconds(seam), []
    for key, one in (coarse | fine).items():
        if key in coarse and key in fine:
            earlier = {time: value for time, value in coarse[key].points.items() if time < edge}
            times = [*(time for time in coarse[key].times if time < edge), *one.times]
            whole.append(replace(one, points=earlier | one.points, times=times))
        else:
            whole.append(one)
    return whole


def _or_raise(result: list[TaggedSeries] | BaseException) -> list[TaggedSeries]:
    if isinstance(result, BaseException):
        raise result
    return result


def _suspects_apart(batch: dict[int, DatadogFormula], error: str) -> list[dict[int, DatadogFormula]]:
    """Splits a batch into the formulas that the error names and the rest, or else into halves."""
    named = {
        position
        for position, formula in batch.items()
        for query in formula.queries
        if (query["query"].partition("{")[0].partition(":")[2] if "query" in query else query["data_source"])
        in error
    }
    if not 0 < len(named) < len(batch):
        named = set(list(batch)[: len(batch) // 2])
    return [{key: one for key, one in batch.items() if (key in named) == side} for side in (True, False)]


def _request(batch: dict[int, DatadogFormula], start: datetime, end: datetime) -> dict[str, Any]:
    queries: list[Mapping[str, Any]] = []
    formulas = []
    for formula in batch.values():
        names = [f"q{len(queries) + number}" for number in range(len(formula.queries))]
        queries += [{**query, "name": name} for name, query in zip(names, formula.queries, strict=True)]
        formulas.append({"formula": formula.text.format(*names)})
    attributes = {
        "from": milliseconds(start),
        "to": milliseconds(end) + 1,
        "queries": queries,
        "formulas": formulas,
    }
    if end - start <= _LONGEST_FINE_RANGE:
        attributes["interval"] = _FINE_STEP_MS
    return {"data": {"type": "timeseries_request", "attributes": attributes}}
