"""Metric queries over the world's series, under Datadog's names and units."""

import ast
import operator
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import fmean
from typing import Any

from sre_bot.demo.vendors.search_syntax import Test, parse, wildcard
from sre_bot.demo.vendors.strict_api import Asked, Refusal, StrictApi, keys
from sre_bot.demo.world import Series, World
from sre_bot.domain.services import Family


@dataclass(frozen=True)
class Metric:
    aggregator: str
    name: str
    unit: str | None = None
    scale: float = 1
    is_count: bool = False


_STANDARD: dict[Family, Metric] = {
    "traffic": Metric("sum", "trace.http.request.hits", "hit", is_count=True),
    "errors": Metric("sum", "trace.http.request.errors", "error", is_count=True),
    "latency": Metric("p99", "trace.http.request", "second"),
    "cpu": Metric("avg", "kubernetes.cpu.usage.total", "nanocore", 1e9),
    "memory": Metric("max", "kubernetes.memory.working_set", "byte"),
    "restarts": Metric("sum", "kubernetes.containers.restarts"),
    "disk": Metric("max", "system.disk.in_use", "fraction"),
}
_TERM = re.compile(
    r"(?:(?P<how>avg|sum|min|max|count|p\d+):)?(?P<name>[a-z][\w.]*)\{(?P<scope>[^{}=]+)\}"
    r"(?:\s*by\s*\{(?P<by>[\w, ]+)\})?(?P<modifiers>(?:\.(?:as_rate|as_count|rollup|fill)\([\w, ]*\))*)"
)
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_COMBINE: dict[str, Any] = {"sum": sum, "count": sum, "min": min, "max": max}
_ROLLUPS = (20, 30, 60, 120, 300, 600, 1800, 3600, 14400, 86400)
_MOST_POINTS = 300
_REQUEST = keys(
    data=keys(
        "type",
        attributes=keys("from to interval", queries=keys("data_source name query"), formulas=keys("formula")),
    )
)

_Lines = dict[tuple[str, ...], list[float | None]]
"""Values by the tags that were grouped by."""


def metric_for(family: Family, name: str | None) -> Metric:
    return Metric("avg", name) if name else _STANDARD.get(family, Metric("avg", f"app.{family}"))


def add_routes(api: StrictApi, world: World) -> None:
    api.add("GET /api/v1/query", lambda asked: _classic(world, asked), "from to query")
    api.add("POST /api/v2/query/timeseries", lambda asked: _timeseries(world, asked.body), body=_REQUEST)
    api.add(
        "GET /api/v2/metrics",
        lambda asked: _names(world, asked),
        "window[seconds] filter[tags] page[size] page[cursor]",
    )


def _times(start: int, end: int) -> range:
    if end > 1e11 or start >= end:
        raise Refusal(400, "from must be before to, in the endpoint's unit of time")
    step = next((step for step in _ROLLUPS if (end - start) / step <= _MOST_POINTS), _ROLLUPS[-1])
    return range(-(-start // step) * step, end, step)


def _classic(world: World, asked: Asked) -> Any:
    times, query = _times(int(asked.required("from")), int(asked.required("to"))), asked.required("query")
    series = []
    try:
        for index, expression in enumerate(re.split(r",(?![^{(]*[})])", query)):
            for tags, values in _evaluate(world, expression, times).items():
                points = [[time * 1000.0, value] for time, value in zip(times, values, strict=True)]
                series.append(
                    _described(expression, tags)
                    | {"query_index": index, "interval": times.step, "pointlist": points}
                )
    except Refusal as refusal:
        return {"status": "error", "error": f"Error parsing query: {refusal}", "series": []}
    return {"status": "ok", "res_type": "time_series", "query": query, "series": series}


def _described(expression: str, tags: tuple[str, ...]) -> dict[str, Any]:
    term = next(_TERM.finditer(expression))
    unit = next((metric.unit for metric in _STANDARD.values() if metric.name == term["name"]), None)
    scope = [part.strip() for part in term["scope"].split(",") if re.fullmatch(r"\s*\w+:[\w.-]+\s*", part)]
    return {
        "metric": term["name"],
        "scope": ",".join(sorted({*scope, *tags})) or "*",
        "tag_set": list(tags),
        **({"unit": [{"name": unit}, None]} if unit and term[0] == expression.strip() else {}),
    }


def _timeseries(world: World, body: Any) -> Any:
    asked = body["data"]["attributes"]
    if asked["to"] < 1e11:
        raise Refusal(400, "from and to are in milliseconds")
    times = _times(asked["from"] // 1000, -(-asked["to"] // 1000))
    queries = {query["name"]: query["query"] for query in asked["queries"]}
    lines = [
        ({"query_index": index, "group_tags": list(tags)}, values)
        for index, formula in enumerate(asked["formulas"])
        for tags, values in _evaluate(world, queries[formula["formula"]], times).items()
    ]
    attributes = {
        "series": [line[0] for line in lines],
        "values": [line[1] for line in lines],
        "times": [time * 1000 for time in times],
    }
    return {"data": {"type": "timeseries_response", "attributes": attributes}}


def _names(world: World, asked: Asked) -> Any:
    in_scope = _scope(asked.query.get("filter[tags]", "*"))
    names = sorted({metric_for(one.family, one.name).name for one in world.series if in_scope(one)})
    return {"data": [{"type": "metrics", "id": name} for name in names]}


def _evaluate(world: World, expression: str, times: range) -> _Lines:
    terms = [_term(world, term, times) for term in _TERM.finditer(expression)]
    numbers = iter(range(len(terms)))
    try:
        tree = ast.parse(_TERM.sub(lambda _: f"t{next(numbers)}", expression).strip(), mode="eval").body
    except SyntaxError:
        raise Refusal(400, f"unable to parse {expression}") from None

    def value(node: ast.expr, tags: tuple[str, ...], at: int) -> float | None:
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            return node.value
        if isinstance(node, ast.Name):
            return terms[int(node.id[1:])][tags][at]
        assert isinstance(node, ast.BinOp)
        left, right = value(node.left, tags, at), value(node.right, tags, at)
        undefined = left is None or right is None or (isinstance(node.op, ast.Div) and not right)
        return None if undefined else float(_OPERATORS[type(node.op)](left, right))

    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    allowed = (ast.BinOp, ast.Name, ast.Constant, ast.Load, *_OPERATORS)
    if not terms or len(names) != len(terms) or not all(isinstance(node, allowed) for node in ast.walk(tree)):
        raise Refusal(400, f"unable to parse {expression}")
    shared = (tags for tags in terms[0] if all(tags in term for term in terms))
    return {tags: [value(tree, tags, at) for at in range(len(times))] for tags in shared}


def _tag(series: Series, name: str) -> str | None:
    return {"service": series.service.lower(), "env": series.environment}.get(name)


def _scope(scope: str) -> Test:
    def term(key: str | None, value: str) -> Test:
        pattern = wildcard(value)
        return lambda series: (
            value == "*" if key is None else bool(pattern.fullmatch(_tag(series, key) or ""))
        )

    lists = re.sub(
        r"(\w+) IN \(([^)]*)\)", lambda found: f"{found[1]}:({found[2].replace(',', ' OR ')})", scope
    )
    if "," in lists and re.search(r"\b(AND|OR|IN)\b", scope):
        raise Refusal(400, "commas cannot be mixed with AND, OR or IN")
    return parse(lists.replace(",", " "), term)


def _term(world: World, term: re.Match[str], times: range) -> _Lines:
    in_scope = _scope(term["scope"])
    by = (term["by"] or "").replace(",", " ").split()
    groups: dict[tuple[str, ...], list[Series]] = defaultdict(list)
    for one in world.series:
        if metric_for(one.family, one.name).name == term["name"] and in_scope(one):
            groups[tuple(f"{name}:{_tag(one, name) or 'N/A'}" for name in by)].append(one)
    combine = _COMBINE.get(term["how"], fmean)
    lines: _Lines = {}
    for tags, members in groups.items():
        metric = metric_for(members[0].family, members[0].name)
        scale = metric.scale * (times.step if metric.is_count and "as_rate" not in term["modifiers"] else 1)
        values = (
            combine([one.at(datetime.fromtimestamp(time, UTC)) for one in members]) * scale for time in times
        )
        # A count has no point where nothing was counted.
        lines[tags] = [None if metric.is_count and not value else value for value in values]
    return lines
