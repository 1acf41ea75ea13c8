"""Evaluates the common part of PromQL, and refuses the rest."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import promql_parser as ast
from numpy.typing import NDArray

Values = NDArray[np.float64]
"""One for each step; NaN where a series has no sample."""
Labels = dict[str, str]
Vector = list[tuple[Labels, Values]]

SCRAPE_SECONDS = 30

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_COMPARISONS = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
}
_AGGREGATES: dict[str, Callable[..., Any]] = {
    "sum": np.ma.sum,
    "max": np.ma.max,
    "min": np.ma.min,
    "avg": np.ma.mean,
    "count": lambda values, axis: np.ma.sum(values * 0 + 1, axis),
}
_OVER_TIME: dict[str, Callable[[Values, float], float]] = {
    "rate": lambda window, _: (window[-1] - window[0]) / (len(window) - 1) / SCRAPE_SECONDS,
    "irate": lambda window, _: (window[-1] - window[-2]) / SCRAPE_SECONDS,
    "increase": lambda window, seconds: _OVER_TIME["rate"](window, seconds) * seconds,
    "avg_over_time": lambda window, _: window.mean(),
    "max_over_time": lambda window, _: window.max(),
    "min_over_time": lambda window, _: window.min(),
    "last_over_time": lambda window, _: window[-1],
    "count_over_time": lambda window, _: len(window),
}


@dataclass
class ScrapedMetric:
    labels: Labels
    sample: Callable[[Values], Values]
    """Takes the times of consecutive scrapes, and returns the series' values at them."""


def matches(label: str, operation: str, value: str) -> bool:
    found = bool(re.fullmatch(value, label)) if "~" in operation else label == value
    return found != operation.startswith("!")


def _without(labels: Labels, *names: str) -> Labels:
    return {name: value for name, value in labels.items() if name not in names}


def _identity(labels: Labels) -> frozenset[tuple[str, str]]:
    return frozenset(_without(labels, "__name__").items())


def _grouped(vector: Vector, key: Callable[[Labels], Labels]) -> Iterable[tuple[Labels, Vector]]:
    groups = defaultdict(list)
    for labels, values in vector:
        groups[frozenset(key(labels).items())].append((labels, values))
    return ((dict(identity), members) for identity, members in groups.items())


def _quantile(quantile: float, buckets: Vector) -> Values:
    buckets = sorted(buckets, key=lambda bucket: float(bucket[0]["le"]))
    bounds = [0, *(float(labels["le"]) for labels, _ in buckets[:-1])]
    steps = np.array([values for _, values in buckets]).T
    return np.array(
        [np.interp(quantile * step[-1], [0, *step[:-1]], bounds) if step[-1] else np.nan for step in steps]
    )


def _replace_label(labels: Labels, target: str, replacement: str, source: str, pattern: str) -> Labels:
    if not (match := re.fullmatch(pattern, labels.get(source, ""))):
        return labels
    value = re.sub(r"\$(\d)", lambda group: match[int(group[1])] or "", replacement)
    return labels | {target: value} if value else _without(labels, target)


def scrapes_in(query: str, time: float) -> tuple[str, list[float]] | None:
    """For a query such as `up[600s]`, which gives raw samples: its selector and their times."""
    if not (match := re.fullmatch(r"(.+)\[(\d+)s\]", query)):
        return None
    first = (time - int(match[2])) // SCRAPE_SECONDS * SCRAPE_SECONDS + SCRAPE_SECONDS
    return match[1], np.arange(first, time + 1e-3, SCRAPE_SECONDS).tolist()


class Evaluator:
    """Raises ValueError for a query that is wrong or that it does not support."""

    def __init__(self, metrics: dict[str, list[ScrapedMetric]], times: Sequence[float]) -> None:
        self.metrics = metrics
        self.times = np.array(times)

    def run(self, query: str) -> Vector:
        try:
            tree = ast.parse(query)
        except ValueError as error:
            raise ValueError(f"parse error: {error}") from None
        with np.errstate(all="ignore"):
            result = self._evaluate(tree)
        return result if isinstance(result, list) else [({}, np.full(len(self.times), result))]

    def _evaluate(self, node: Any) -> Any:
        match node:
            case ast.NumberLiteral() | ast.StringLiteral():
                return node.val
            case ast.ParenExpr():
                return self._evaluate(node.expr)
            case ast.VectorSelector():
                return self._select(node, SCRAPE_SECONDS, lambda window, _: window[-1], least=1)
            case ast.AggregateExpr() if str(node.op) in _AGGREGATES:
                return self._aggregate(node)
            case ast.AggregateExpr() if str(node.op) == "topk":
                return self._top(node)
            case ast.BinaryExpr() if not (node.modifier and node.modifier.matching):
                return self._binary(str(node.op), self._evaluate(node.lhs), self._evaluate(node.rhs))
            case ast.Call():
                return self._call(node.func.name, node.args)
        raise ValueError(f"the demo does not support {node}")

    def _select(
        self, selector: ast.VectorSelector, seconds: float, fold: Callable[[Values, float], float], least: int
    ) -> Vector:
        times = self.times - (selector.offset.total_seconds() if selector.offset else 0)
        first = (times[0] - seconds) // SCRAPE_SECONDS * SCRAPE_SECONDS
        scrapes = np.arange(first, times[-1] + 1, SCRAPE_SECONDS)
        starts, ends = (np.searchsorted(scrapes, edge, "right") for edge in (times - seconds, times))
        vector = []
        for metric in self._matching(selector):
            samples = metric.sample(scrapes)
            windows = (samples[start:end] for start, end in zip(starts, ends, strict=True))
            held = (window[~np.isnan(window)] for window in windows)
            values = [fold(window, seconds) if len(window) >= least else np.nan for window in held]
            if not np.isnan(values).all():
                vector.append((metric.labels, np.array(values, dtype=float)))
        return vector

    def _matching(self, selector: ast.VectorSelector) -> list[ScrapedMetric]:
        signs = {"Equal": "=", "NotEqual": "!=", "Re": "=~", "NotRe": "!~"}
        tests = [
            (one.name, signs[str(one.op).split(".")[1]], one.value) for one in selector.matchers.matchers
        ]
        return [
            metric
            for name in ([selector.name] if selector.name else self.metrics)
            for metric in self.metrics.get(name, ())
            if all(matches(metric.labels.get(label, ""), sign, value) for label, sign, value in tests)
        ]

    def _groups(self, node: ast.AggregateExpr) -> Iterable[tuple[Labels, Vector]]:
        named = node.modifier.labels if node.modifier else []
        keep = node.modifier is None or node.modifier.type == ast.AggModifierType.By

        def key(labels: Labels) -> Labels:
            return {
                name: value
                for name, value in labels.items()
                if (name in named) == keep and (keep or name != "__name__")
            }

        return _grouped(self._evaluate(node.expr), key)

    def _top(self, node: ast.AggregateExpr) -> Vector:
        if len(self.times) > 1:
            raise ValueError("the demo supports topk() only in an instant query")
        ranked = (sorted(members, key=lambda one: -one[1][0]) for _, members in self._groups(node))
        return [one for members in ranked for one in members[: int(self._evaluate(node.param))]]

    def _aggregate(self, node: ast.AggregateExpr) -> Vector:
        fold = _AGGREGATES[str(node.op)]
        return [
            (labels, fold(np.ma.masked_invalid([values for _, values in members]), axis=0).filled(np.nan))
            for labels, members in self._groups(node)
        ]

    def _call(self, name: str, arguments: list[Any]) -> Vector | Values:
        if name in _OVER_TIME and isinstance(matrix := arguments[0], ast.MatrixSelector):
            vector = self._select(
                matrix.vector_selector,
                matrix.range.total_seconds(),
                _OVER_TIME[name],
                1 if name.endswith("_over_time") else 2,
            )
            dropped = () if name == "last_over_time" else ("__name__",)
            return [(_without(labels, *dropped), values) for labels, values in vector]
        if name == "time":
            return self.times
        first, *rest = map(self._evaluate, arguments)
        if name == "vector":
            return [({}, np.full(len(self.times), first))]
        if name == "abs":
            return [(_without(labels, "__name__"), np.abs(values)) for labels, values in first]
        if name == "clamp_max":
            return [(_without(labels, "__name__"), np.minimum(values, rest[0])) for labels, values in first]
        if name == "label_replace":
            return [(_replace_label(labels, *rest), values) for labels, values in first]
        if name == "histogram_quantile":
            groups = _grouped(rest[0], lambda labels: _without(labels, "le", "__name__"))
            return [(labels, _quantile(first, buckets)) for labels, buckets in groups]
        raise ValueError(f"the demo does not support {name}()")

    def _binary(self, sign: str, left: Any, right: Any) -> Any:
        if sign == "or":
            return [
                (members[0][0], reduce(lambda a, b: np.where(np.isnan(a), b, a), (one[1] for one in members)))
                for _, members in _grouped(left + right, lambda labels: _without(labels, "__name__"))
            ]
        if sign not in _ARITHMETIC and sign not in _COMPARISONS:
            raise ValueError(f"the demo does not support {sign}")

        def apply(a: Any, b: Any) -> Any:
            if sign in _COMPARISONS:
                return np.where(_COMPARISONS[sign](a, b), a if isinstance(left, list) else b, np.nan)
            return _ARITHMETIC[sign](a, b)

        if isinstance(left, list) and isinstance(right, list):
            others = {_identity(labels): values for labels, values in right}
            pairs = ((_identity(labels), values) for labels, values in left)
            return [(dict(key), apply(values, others[key])) for key, values in pairs if key in others]
        if isinstance(left, list):
            return [(_without(labels, "__name__"), apply(values, right)) for labels, values in left]
        if isinstance(right, list):
            return [(_without(labels, "__name__"), apply(left, values)) for labels, values in right]
        return apply(left, right)
