"""Metric queries, APM's statistics, and the lists of metrics and of their tags."""

import ast
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import reduce
from itertools import pairwise
from statistics import fmean
from typing import Any

from sre_bot.demo.vendors.datadog.stored import Stored
from sre_bot.demo.vendors.search_syntax import Test, parse, wildcard
from sre_bot.demo.vendors.strict_api import CheckedRequest, Refusal, StrictApi, keys

_TERM = re.compile(
    r"(?:(?P<how>avg|sum|min|max|count|p\d+):)?(?P<name>[a-z][\w.]*)\{(?P<scope>[^{}=]+)\}"
    r"(?:\s*by\s*\{(?P<by>[\w, .-]+)\})?(?P<modifiers>(?:\.(?:as_rate|as_count|rollup|fill)\([\w, ]*\))*)"
)
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_COMBINE: dict[str, Any] = {"sum": sum, "count": sum, "min": min, "max": max}
_ROLLUPS = (20, 30, 60, 120, 300, 600, 1800, 3600, 14400, 86400)
_MOST_POINTS = 300
_MOST_POINTS_ON_REQUEST = 1500
_APM_STATS = {
    "hits_per_second": ("sum", ".hits"),
    "errors_per_second": ("sum", ".errors"),
    "latency_p99": ("p99", ""),
}
_QUERY = keys("data_source name query stat group_by query_filter span_kind")
_REQUEST = keys(
    data=keys("type", attributes=keys("from to interval", queries=_QUERY, formulas=keys("formula")))
)

_Values = list[float | None]
_Lines = dict[tuple[str, ...], _Values]
"""Values by the tags that were grouped by."""


def add_routes(api: StrictApi, stored: Callable[[], Sequence[Stored]], has_apm_metrics: bool) -> None:
    def timeseries(asked: CheckedRequest) -> Any:
        queries = asked.body["data"]["attributes"]["queries"]
        if not has_apm_metrics and any(query["data_source"] != "metrics" for query in queries):
            raise Refusal(400, "Invalid query input")
        return _timeseries(stored(), asked.body["data"]["attributes"])

    api.add("GET /api/v1/query", lambda asked: _classic(stored(), asked), "from to query")
    api.add("POST /api/v2/query/timeseries", timeseries, body=_REQUEST)
    api.add("GET /api/v2/metrics/{name}/all-tags", lambda asked: _tags(stored(), asked.path["name"]))
    api.add(
        "GET /api/v2/metrics",
        lambda asked: _names(stored(), asked),
        "window[seconds] filter[tags] filter[metric_type] page[size] page[cursor]",
    )


def _times(start: int, end: int, interval: int = 0) -> range:
    if end > 1e11 or start >= end:
        raise Refusal(400, "from must be before to, in the endpoint's unit of time")
    step = next((step for step in _ROLLUPS if (end - start) / step <= _MOST_POINTS), _ROLLUPS[-1])
    if interval and (end - start) / interval <= _MOST_POINTS_ON_REQUEST:
        step = interval
    return range(-(-start // step) * step, end, step)


def _classic(stored: Sequence[Stored], asked: CheckedRequest) -> Any:
    times, query = _times(int(asked.required("from")), int(asked.required("to"))), asked.required("query")
    series = []
    try:
        for index, expression in enumerate(re.split(r",(?![^{(]*[})])", query)):
            matches = list(_TERM.finditer(expression))
            terms = {f"t{n}": _term(stored, term, times) for n, term in enumerate(matches)}
            formula = reduce(lambda text, name: _TERM.sub(name, text, count=1), terms, expression)
            for tags, values in _evaluate(formula, terms, times).items():
                points = [[time * 1000.0, value] for time, value in zip(times, values, strict=True)]
                unit = _unit(stored, matches[0]) if matches[0][0] == expression.strip() else {}
                series.append(
                    _described(matches[0], tags)
                    | unit
                    | {"query_index": index, "interval": times.step, "pointlist": points}
                )
    except Refusal as refusal:
        return {"status": "error", "error": f"Error parsing query: {refusal}", "series": []}
    return {"status": "ok", "res_type": "time_series", "query": query, "series": series}


def _described(term: re.Match[str], tags: tuple[str, ...]) -> dict[str, Any]:
    scope = [part.strip() for part in term["scope"].split(",") if re.fullmatch(r"\s*\w+:[\w.-]+\s*", part)]
    return {"metric": term["name"], "scope": ",".join(sorted({*scope, *tags})) or "*", "tag_set": list(tags)}


def _unit(stored: Sequence[Stored], term: re.Match[str] | None) -> dict[str, Any]:
    unit = next((one.metric.unit for one in stored if term and one.metric.name == term["name"]), None)
    return {"unit": [{"name": unit}, None]} if unit else {}


def _timeseries(stored: Sequence[Stored], asked: Any) -> Any:
    """As in Datadog, one bad query fails the whole request."""
    if asked["to"] < 1e11:
        raise Refusal(400, "from and to are in milliseconds")
    times = _times(asked["from"] // 1000, -(-asked["to"] // 1000), asked.get("interval", 0) // 1000)
    terms, units = {}, {}
    for query in asked["queries"]:
        if query["data_source"] == "apm_metrics":
            terms[query["name"]] = _apm(stored, query, times)
        elif term := _TERM.fullmatch(query["query"]):
            terms[query["name"]], units[query["name"]] = _term(stored, term, times), _unit(stored, term)
        else:
            raise Refusal(400, f"unable to parse {query['query']}")
    lines = [
        ({"query_index": index, "group_tags": list(tags), **units.get(formula["formula"], {})}, values)
        for index, formula in enumerate(asked["formulas"])
        for tags, values in _evaluate(formula["formula"], terms, times).items()
    ]
    attributes = {
        "series": [line[0] for line in lines],
        "values": [line[1] for line in lines],
        "times": [time * 1000 for time in times],
    }
    return {"data": {"type": "timeseries_response", "attributes": attributes}}


def _names(stored: Sequence[Stored], asked: CheckedRequest) -> Any:
    in_scope, kind = _scope(asked.query.get("filter[tags]", "*")), asked.query.get("filter[metric_type]")
    metrics = {one.metric for one in stored if in_scope(one)}
    names = {one.name for one in metrics if not kind or one.is_distribution == (kind == "distribution")}
    return {"data": [{"type": "metrics", "id": name} for name in sorted(names)]}


def _tags(stored: Sequence[Stored], name: str) -> Any:
    tags = {f"{key}:{value}" for one in stored if one.metric.name == name for key, value in one.tags.items()}
    if not tags:
        raise Refusal(404, "Not found")
    return {"data": {"type": "metrics", "id": name, "attributes": {"tags": sorted(tags)}}}


def _evaluate(formula: str, terms: Mapping[str, _Lines], times: range) -> _Lines:
    def values(node: ast.expr, tags: tuple[str, ...]) -> _Values:
        match node:
            case ast.Constant(value=int() | float() as number):
                return [number] * len(times)
            case ast.Name(id=name):
                return terms[name][tags]
            case ast.Call(func=ast.Name(id="per_second"), args=[inner]):
                steps = pairwise(values(inner, tags))
                return [
                    None,
                    *(None if old is None or new is None else (new - old) / times.step for old, new in steps),
                ]
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
                return [
                    None
                    if one is None or other is None or (isinstance(sign, ast.Div) and not other)
                    else float(_OPERATORS[type(sign)](one, other))
                    for one, other in zip(values(left, tags), values(right, tags), strict=True)
                ]
        raise Refusal(400, f"unable to parse {formula}")

    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except SyntaxError:
        raise Refusal(400, f"unable to parse {formula}") from None
    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id != "per_second"]
    if not names or not terms.keys() >= set(names):
        raise Refusal(400, f"unable to parse {formula}")
    return {
        tags: values(tree, tags) for tags in terms[names[0]] if all(tags in terms[name] for name in names)
    }


def _scope(scope: str) -> Test:
    def term(key: str | None, value: str) -> Test:
        pattern = wildcard(value)
        return lambda one: (
            value == "*" if key is None else key in one.tags and bool(pattern.fullmatch(one.tags[key]))
        )

    lists = re.sub(
        r"(\w+) IN \(([^)]*)\)", lambda found: f"{found[1]}:({found[2].replace(',', ' OR ')})", scope
    )
    if "," in lists and re.search(r"\b(AND|OR|IN)\b", scope):
        raise Refusal(400, "commas cannot be mixed with AND, OR or IN")
    return parse(lists.replace(",", " "), term)


def _apm(stored: Sequence[Stored], query: Any, times: range) -> _Lines:
    if query["stat"] not in _APM_STATS:
        raise Refusal(400, f"this stand-in has no stat {query['stat']}")
    (how, suffix), in_scope = _APM_STATS[query["stat"]], _scope(query.get("query_filter", "*"))
    members = [
        one
        for one in stored
        if (one.tags.get("span.kind") == query["span_kind"] if "span_kind" in query else one.is_primary)
        and (one.metric.name.endswith(suffix) if suffix else not one.metric.is_count)
        and in_scope(one)
    ]
    return _grouped(members, query.get("group_by", ()), how, True, times)


def _term(stored: Sequence[Stored], term: re.Match[str], times: range) -> _Lines:
    in_scope, how = _scope(term["scope"]), term["how"] or "avg"
    members = [one for one in stored if one.metric.name == term["name"] and in_scope(one)]
    if any(one.metric.is_distribution for one in members) and how not in ("sum", "count", "min", "max"):
        raise Refusal(400, "missing_aggregation: this aggregation is not enabled for the distribution")
    return _grouped(
        members, (term["by"] or "").replace(",", " ").split(), how, "as_rate" in term["modifiers"], times
    )


def _grouped(members: Sequence[Stored], by: Sequence[str], how: str, as_rate: bool, times: range) -> _Lines:
    groups = defaultdict(list)
    for one in members:
        groups[tuple(f"{name}:{one.tags.get(name, 'N/A')}" for name in by)].append(one)
    combine = max if how.startswith("p") else _COMBINE.get(how, fmean)
    moments = [datetime.fromtimestamp(time, UTC) for time in times]
    lines: _Lines = {}
    for tags, group in groups.items():
        metric = group[0].metric
        counts = metric.is_count or (metric.is_distribution and how in ("sum", "count"))
        values: _Values = []
        for time, moment in zip(times, moments, strict=True):
            found = [value for one in group if (value := _value(one, how, moment)) is not None]
            value = combine(found) * metric.scale if found else None
            if counts:
                # A count has no point where nothing was counted, and its last interval is still filling.
                value = (
                    value * min(times.step, times.stop - time) / (times.step if as_rate else 1)
                    if value
                    else None
                )
            values.append(value)
        if any(value is not None for value in values):
            lines[tags] = values
    return lines


def _value(one: Stored, how: str, moment: datetime) -> float | None:
    value = one.at(moment)
    if value is None or not one.metric.is_distribution:
        return value
    return one.per_second if how == "count" else value * one.per_second if how == "sum" else value
