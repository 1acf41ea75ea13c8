"""Prometheus' query API, which Loki's metric queries and Grafana's proxy share."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from sre_bot.sources.context import SourceContext
from sre_bot.sources.http.client import Http
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.failures import reason
from sre_bot.sources.label_sets import Labels
from sre_bot.sources.scans import bounds
from sre_bot.sources.table import Page, Rejected, Row, Scan, SourceError
from sre_bot.sources.times import milliseconds

POINTS = 360
_SHORTEST_STEP = 15
# VictoriaMetrics otherwise moves the points, and hides the last 30 s. Other servers ignore these.
_UP_TO_DATE = {"nocache": "1", "latency_offset": "1ms"}
_SYNTAX_ERROR = re.compile("parse error|cannot parse|unparsed data|unexpected token")


@dataclass(frozen=True)
class Backend:
    """A Prometheus or a Loki, reached directly or under a proxy's path."""

    http: Http
    context: SourceContext
    link: Callable[[str, datetime, datetime], str | None]
    """The web page for a query and its time range."""
    environment: str | None
    prefix: str = ""
    values: Mapping[str, str] = field(default_factory=dict)

    async def read(self, request: Request) -> dict[str, Any]:
        operation = request.operation.replace(" ", f" {self.prefix}", 1)
        request = replace(request, operation=operation, values={**request.values, **self.values})
        body = (await self.http.send(request)).json
        if not isinstance(body, dict) or body.get("status") != "success":
            raise SourceError(f"{self.http.label} did not answer the query ({reason(body)}); check its URL")
        return body


@dataclass(frozen=True)
class LabelledSeries:
    labels: Labels
    points: list[tuple[datetime, float | None]]
    """None stands for NaN and the infinities."""


@dataclass(frozen=True)
class QueryResponse:
    series: list[LabelledSeries]
    cut: str | None
    note: str | None

    def page(self, rows: list[Row], note: str | None = None) -> Page:
        return Page(rows, self.cut, "; ".join(filter(None, (self.note, note))) or None, last=True)


@dataclass(frozen=True)
class Window:
    start: datetime
    end: datetime
    step: int
    """Seconds."""

    @classmethod
    def of(cls, scan: Scan, points: int = POINTS) -> "Window":
        """The scan's range and step.

        Points end at the range's end, or fall on multiples of a requested step.
        """
        start, end = bounds(scan)
        if scan.one("step") is None:
            usual = max(round((end - start).total_seconds() / points / _SHORTEST_STEP), 1) * _SHORTEST_STEP
            return cls.ending(start, max(min(end, scan.now), start), usual)
        if (step := int(scan.one("step"))) < 1:
            raise Rejected("step is a number of seconds, 1 or more")
        first = datetime.fromtimestamp(math.ceil(start.timestamp() / step) * step, UTC)
        return cls(min(first, end), end, step)

    @classmethod
    def ending(cls, start: datetime, end: datetime, step: int) -> "Window":
        """Its last point is at `end`, to the millisecond that servers keep."""
        end -= timedelta(microseconds=end.microsecond % 1000)
        length = timedelta(seconds=step)
        return cls(end - max((end - start) // length, 0) * length, end, step)


def _point(seconds: float, text: str) -> tuple[datetime, float | None]:
    value = float(text)
    return datetime.fromtimestamp(seconds, UTC), value if math.isfinite(value) else None


def read_answer(body: dict[str, Any]) -> QueryResponse:
    kind, result = body["data"]["resultType"], body["data"]["result"] or []
    if kind not in ("scalar", "vector", "matrix"):
        raise Rejected(f"this table takes a query that gives numbers, not {kind}")
    if kind == "scalar":
        result = [{"metric": {}, "value": result}]
    series = [
        LabelledSeries(
            one["metric"],
            [_point(*point) for point in ([one["value"]] if "value" in one else one.get("values", []))],
        )
        for one in result
    ]
    advice = [*filter(_is_advice, body.get("warnings") or ()), *body.get("infos", [])]
    return QueryResponse(series, gaps_in(body), reason(advice) or None)


def _is_advice(warning: str) -> bool:
    """Prometheus prefixes its advice on a query. Any other warning means that a store did not answer."""
    return warning.startswith("PromQL")


def gaps_in(body: dict[str, Any]) -> str | None:
    gaps = [one for one in body.get("warnings") or () if not _is_advice(one)]
    if body.get("isPartial"):
        gaps.append("a storage node did not answer")
    result = body["data"]["result"] if body["data"]["resultType"] in ("vector", "matrix") else None
    if any("histogram" in one or "histograms" in one for one in result or ()):
        gaps.append("native histograms were left out; use histogram_quantile() or histogram_count()")
    return f"partial answer: {reason(gaps)}" if gaps else None


def is_syntax_error(error: Rejected) -> bool:
    return bool(_SYNTAX_ERROR.search(str(error)))


async def evaluate(backend: Backend, query: str, time: datetime) -> dict[str, Any]:
    form = {"query": query, "time": f"{time.timestamp():.3f}", **_UP_TO_DATE}
    return await backend.read(Request("POST /api/v1/query", form=form))


async def evaluate_over(backend: Backend, query: str, window: Window) -> dict[str, Any]:
    form = {
        "query": query,
        "start": str(milliseconds(window.start) / 1000),
        "end": str(milliseconds(window.end) / 1000),
        "step": str(window.step),
        **_UP_TO_DATE,
    }
    return await backend.read(Request("POST /api/v1/query_range", form=form))


async def instant(backend: Backend, query: str, time: datetime) -> QueryResponse:
    return read_answer(await evaluate(backend, query, time))


async def over(backend: Backend, query: str, window: Window) -> QueryResponse:
    return read_answer(await evaluate_over(backend, query, window))


async def metric_names(backend: Backend, start: datetime, end: datetime) -> frozenset[str]:
    span = {"start": int(start.timestamp()), "end": int(end.timestamp()) + 1}
    body = await backend.read(Request("GET /api/v1/label/__name__/values", params=span))
    return frozenset(body["data"] or ())
