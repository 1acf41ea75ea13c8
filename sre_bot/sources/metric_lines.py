"""Puts a vendor's series together into the rows of `sre.metrics`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING

from sre_bot.sources.table import Page, Rejected, Scan, Unseen
from sre_bot.summaries.metric_shapes import PEER_LABELS, Shape, is_measured_twice, plain_label, shape_of
from sre_bot.summaries.outcomes import outcome_labels

if TYPE_CHECKING:
    import pyarrow as pa

Points = dict[int, float]
"""By epoch milliseconds."""

REQUEST_FAMILIES = ("traffic", "errors", "latency")
_COLUMNS = ("service", "environment", "metric", "family", "unit", "peer", "dimension", "series", "url")
_AMOUNTS = ("/s", "cores", "bytes")
_MOST_VALUES = 50
_CLUSTER_ADDRESS = re.compile(
    r"(?:\w+://)?([a-z][\w-]*)(?:(?:\.[\w-]+)*\.(?:svc|local|internal|consul))?(?::\d+)?/?"
)


@dataclass(frozen=True)
class Line:
    service: str | None
    environment: str | None
    metric: str
    family: str
    unit: str | None
    points: Points
    peer: str | None = None
    dimension: str | None = None
    series: str | None = None
    url: str | None = None
    rank: int = 0
    """Where several of a vendor's metrics measure one thing, only those of the lowest rank count."""
    weights: Points = field(default_factory=dict)
    """For a mean, the number of samples behind each point."""

    @property
    def subject(self) -> tuple[str | None, ...]:
        return self.service, self.environment, self.peer, self.dimension, self.series


@dataclass(frozen=True)
class RequestMetric:
    """A team's own metric that counts or times requests."""

    shape: Shape
    outcomes: tuple[str, ...]
    peer: str | None
    """The label that names the callee, on a metric of outgoing calls."""


def request_metric(
    name: str, labels: Mapping[str, Collection[str]], siblings: Iterable[str]
) -> RequestMetric | None:
    """Recognises a metric of requests.

    `labels` has sample values of each label but the service's. `siblings` are the other metrics' names.
    """
    if not (shape := shape_of(name)):
        return None
    outcomes = tuple(outcome_labels(labels))
    plain = {plain_label(label): label for label in labels}
    peers = [plain[label] for label in PEER_LABELS if label in plain and label not in ("host", "hostname")]
    is_call = shape.side == "calling"
    is_telling = shape.likeness or outcomes or shape.side or is_measured_twice(name, siblings)
    if (is_call and not peers) or not is_telling:
        return None
    return RequestMetric(shape, outcomes, peers[0] if is_call else None)


def callee(peer: str | None) -> str | None:
    """`cart` for `http://cart.shop.svc:8080`. A host outside the cluster keeps its whole name."""
    inside = _CLUSTER_ADDRESS.fullmatch(peer or "")
    return inside[1] if inside else peer


def view_of(scan: Scan) -> str | None:
    view: str | None = scan.one("view")
    if view not in (None, "dimensions", "other"):
        raise Rejected("view is 'dimensions' or 'other'")
    if view and "service" not in scan.equals:
        raise Rejected(f"view = '{view}' needs a filter on service (= or IN)")
    return view


def wants_requests(scan: Scan) -> bool:
    families = scan.equals.get("family")
    return not families or not set(families).isdisjoint(REQUEST_FAMILIES)


def combined(lines: Iterable[Line]) -> list[Line]:
    """One line for each subject and metric. Errors are 0 wherever there was traffic and none was counted."""
    alike: dict[tuple[tuple[str | None, ...], str], list[Line]] = defaultdict(list)
    for line in lines:
        alike[line.subject, line.metric].append(line)
    whole = {key: _joined(parts) for key, parts in alike.items()}
    for (subject, metric), line in whole.items():
        if metric == "errors" and (traffic := whole.get((subject, "requests"))):
            whole[subject, metric] = replace(line, points=dict.fromkeys(traffic.points, 0.0) | line.points)
    return [line for line in whole.values() if line.points]


def _joined(lines: Sequence[Line]) -> Line:
    best = min(line.rank for line in lines)
    first, *others = parts = [line for line in lines if line.rank == best]
    if not others:
        return first
    values: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for line in parts:
        for time, value in line.points.items():
            values[time].append((value, line.weights.get(time, 0)))

    def one(pairs: list[tuple[float, float]]) -> float:
        if first.unit in _AMOUNTS or first.family == "restarts":
            return sum(value for value, _ in pairs)
        if weight := sum(weight for _, weight in pairs):
            return sum(value * weight for value, weight in pairs) / weight
        return max(value for value, _ in pairs)

    return replace(first, points={time: one(pairs) for time, pairs in values.items()})


def without_requests(names: Iterable[str], lines: Iterable[Line]) -> list[str]:
    measured = {line.service for line in lines if line.family in REQUEST_FAMILIES and not line.peer}
    return [name for name in names if name not in measured]


def page_of(lines: Sequence[Line], about: Page, unmeasured: Collection[str] = (), fix: str = "") -> Page:
    """`about` has the cuts and notes of the reads. `unmeasured` are services without request metrics."""
    lines, note = _most_telling(lines)
    return Page(
        _table(lines),
        about.cut,
        "; ".join(filter(None, (about.note, note))) or None,
        last=True,
        unseen=[Unseen(name, "no request metrics", fix) for name in unmeasured],
        seen=list({line.service for line in lines if line.service and line.service not in unmeasured}),
    )


def _most_telling(lines: Sequence[Line]) -> tuple[Sequence[Line], str | None]:
    """Keeps only a dimension's top values, by errors and then by traffic."""
    sizes: dict[tuple[str | None, ...], dict[str | None, list[float]]] = defaultdict(dict)
    for line in (line for line in lines if line.dimension):
        size = sizes[line.subject[:-1]].setdefault(line.series, [0, 0])
        if line.family in ("errors", "traffic"):
            size[line.family == "traffic"] += sum(line.points.values())
    dropped = {
        (*subject, value)
        for subject, values in sizes.items()
        for value in sorted(values, key=values.__getitem__, reverse=True)[_MOST_VALUES:]
    }
    note = f"a dimension shows only its {_MOST_VALUES} values with the most errors and traffic"
    return [line for line in lines if line.subject not in dropped], note if dropped else None


def _table(lines: Sequence[Line]) -> pa.Table:
    import numpy as np
    import pyarrow as pa

    owners = np.repeat(np.arange(len(lines)), [len(line.points) for line in lines])
    times = np.fromiter(chain.from_iterable(line.points for line in lines), np.int64)
    values = np.fromiter(chain.from_iterable(line.points.values() for line in lines), np.float64)
    order = np.lexsort((times, owners))
    return pa.table(
        {
            "time": pa.array(times[order] * 1000, pa.timestamp("us", "UTC")),
            "value": pa.array(values[order]),
            **{
                name: pa.DictionaryArray.from_arrays(
                    owners, pa.array([getattr(one, name) for one in lines], pa.string())
                )
                for name in _COLUMNS
            },
        }
    )
