"""The standard metrics of many services in one query, under whichever common names a server has.

The query is a union of probes, one for each naming convention and each label that may hold a
service's name. For every service and metric, the first probe that finds anything is used.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sre_bot.domain.labels import POD_SUFFIX
from sre_bot.domain.services import Family
from sre_bot.sources.label_sets import ENVIRONMENT_LABELS, Labels, any_of, matcher
from sre_bot.sources.vendors.prometheus.client import Series

NAME = "matched"
"""The label that holds the service's name in an answer."""
_PLACE = (NAME, *ENVIRONMENT_LABELS, "cluster", "namespace")
_AROUND_NAME = {
    "job": ("(?:.+/)?", ""),
    "pod": ("", POD_SUFFIX),
    "persistentvolumeclaim": ("(?:[^-]+-)?", "(?:-[0-9]+|-data|-pvc)?"),
}
_FAILED = {
    **dict.fromkeys(
        ("http_response_status_code", "http_status_code", "response_code", "status_code", "status", "code"),
        "5..|.*error.*",
    ),
    "rpc_grpc_status_code": "2|4|12|13|14|15",
}


@dataclass(frozen=True)
class Metric:
    name: str
    family: Family
    unit: str | None


_TRAFFIC = Metric("requests", "traffic", "/s")
_ERRORS = Metric("errors", "errors", "/s")
_LATENCY = Metric("latency_p99", "latency", "s")
_CPU = Metric("cpu", "cpu", "cores")
_MEMORY = Metric("memory", "memory", "bytes")
_RESTARTS = Metric("restarts", "restarts", None)
_THROTTLED = Metric("cpu_throttled", "saturation", "%")
_DISK = Metric("disk_used", "disk", "%")


@dataclass(frozen=True)
class _Services:
    """Writes PromQL for the services that some matchers select."""

    matchers: Sequence[str]
    by: Sequence[str]
    step: int
    naming: str = "{}"
    """Wraps each selection before it is aggregated."""

    def gauge(self, metric: str, fold: str = "sum") -> str:
        return self._folded(fold, f"{metric}{{{','.join(self.matchers)}}}")

    def rate(self, metric: str, *by: str) -> str:
        # At least two scrapes a minute apart, and no sample between two steps is skipped.
        seconds = max(self.step + 60, 120)
        return self._folded("sum", f"rate({metric}{{{','.join(self.matchers)}}}[{seconds}s])", *by)

    def _folded(self, fold: str, series: str, *by: str) -> str:
        return f"{fold} by ({','.join((*by, *self.by))}) ({self.naming.replace('{}', series, 1)})"


def _pattern(label: str, names: Sequence[str] | None) -> str:
    before, after = _AROUND_NAME.get(label, ("", ""))
    return f"{before}({any_of(names) if names else '.+?'}){after}"


@dataclass(frozen=True)
class Probe:
    metric: Metric
    write: Callable[[_Services], str]
    label: str
    outranked_by: Sequence[str]
    """Labels that name the service better, so that no series is read twice."""
    only: Sequence[str]

    def expression(self, names: Sequence[str] | None, step: int) -> str:
        pattern = _pattern(self.label, names)
        others = [matcher(label, "!~", _pattern(label, names)) for label in self.outranked_by]
        naming = (
            f'label_replace({{}}, "{NAME}", "$1", "{self.label}", {json.dumps(pattern, ensure_ascii=False)})'
        )
        return self.write(
            _Services([matcher(self.label, "=~", pattern), *self.only, *others], _PLACE, step, naming)
        )

    def for_people(self, labels: Labels) -> str:
        """A short query for one series of the answer, split by pod where there are pods."""
        before, after = _AROUND_NAME.get(self.label, ("", ""))
        pattern = f"{before}{any_of([labels[NAME]])}{'-.+' if after == POD_SUFFIX else after}"
        place = [matcher(label, "=", value) for label, value in labels.items() if label != NAME]
        return self.write(
            _Services([matcher(self.label, "=~", pattern), *self.only, *place], [self.label], 0)
        )


def _probes(
    metric: Metric, write: Callable[[_Services], str], labels: Sequence[str], only: Sequence[str] = ()
) -> Iterator[Probe]:
    return (Probe(metric, write, label, labels[:index], only) for index, label in enumerate(labels))


def _requests(
    histogram: str, labels: Sequence[str], counter: str | None = None, only: Sequence[str] = ()
) -> Iterator[Probe]:
    def latency(each: _Services) -> str:
        quantile = f"histogram_quantile(0.99, {each.rate(f'{histogram}_bucket', 'le')})"
        return f"{quantile} / 1000" if histogram.endswith("milliseconds") else quantile

    yield from _probes(
        _TRAFFIC, lambda each: each.rate(counter or f"{histogram}_count", *_FAILED), labels, only
    )
    yield from _probes(_LATENCY, latency, labels, only)


def _throttled(each: _Services) -> str:
    throttled = each.rate("container_cpu_cfs_throttled_periods_total")
    return f"100 * {throttled} / {each.rate('container_cpu_cfs_periods_total')}"


def _disk_used(each: _Services) -> str:
    used = each.gauge("kubelet_volume_stats_used_bytes", "max")
    return f"100 * {used} / {each.gauge('kubelet_volume_stats_capacity_bytes', 'max')}"


_SCRAPED = ("service", "app", "app_kubernetes_io_name", "job")
"""What a scrape adds. In a cluster, one job often covers every pod."""
_OPENTELEMETRY = ("service_name", *_SCRAPED)
_PODS = ("pod", "container")
_CONTAINERS = ('container!=""', 'container!="POD"')

_PROBES = (
    *_requests("http_server_request_duration_seconds", _OPENTELEMETRY),
    *_requests("http_server_duration_milliseconds", _OPENTELEMETRY),
    *_requests("http_request_duration_seconds", _SCRAPED, "http_requests_total"),
    *_requests("http_server_requests_seconds", ("application", *_SCRAPED)),
    *_requests("rpc_server_duration_milliseconds", _OPENTELEMETRY),
    *_requests(
        "traces_span_metrics_duration_milliseconds",
        ["service_name"],
        "traces_span_metrics_calls_total",
        ['span_kind="SPAN_KIND_SERVER"'],
    ),
    *_requests(
        "istio_request_duration_milliseconds",
        ["destination_canonical_service"],
        "istio_requests_total",
        ['reporter="destination"'],
    ),
    *_probes(_CPU, lambda each: each.rate("container_cpu_usage_seconds_total"), _PODS, _CONTAINERS),
    *_probes(_CPU, lambda each: each.rate("process_cpu_seconds_total"), _SCRAPED),
    *_probes(
        _MEMORY, lambda each: each.gauge("container_memory_working_set_bytes", "max"), _PODS, _CONTAINERS
    ),
    *_probes(_MEMORY, lambda each: each.gauge("process_resident_memory_bytes", "max"), _SCRAPED),
    *_probes(_RESTARTS, lambda each: each.gauge("kube_pod_container_status_restarts_total"), _PODS),
    *_probes(_THROTTLED, _throttled, _PODS, _CONTAINERS),
    *_probes(_DISK, _disk_used, ["persistentvolumeclaim"]),
)


@dataclass(frozen=True)
class Reading:
    metric: Metric
    series: Series
    probe: Probe


def _union(parts: Sequence[str]) -> str:
    """Balanced, because Prometheus copies every series at every step for each `or` above it."""
    half = len(parts) // 2
    return f"({_union(parts[:half])} or {_union(parts[half:])})" if half else parts[0]


def query(names: Sequence[str] | None, step: int) -> str:
    expressions = (probe.expression(names, step) for probe in _PROBES)
    return _union([f'label_replace({one}, "probe", "{n}", "", "")' for n, one in enumerate(expressions)])


def readings(answer: Sequence[Series]) -> Iterator[Reading]:
    found: dict[tuple[Metric, tuple[str, ...]], dict[int, list[Series]]] = defaultdict(dict)
    for series in answer:
        index = int(series.labels["probe"])
        place = tuple(series.labels.get(label, "") for label in _PLACE)
        found[_PROBES[index].metric, place].setdefault(index, []).append(series)
    for (metric, place), by_probe in found.items():
        labels = {label: value for label, value in zip(_PLACE, place, strict=True) if value}
        probe, parts = _PROBES[min(by_probe)], by_probe[min(by_probe)]
        yield Reading(metric, _total(labels, parts, lambda _: True), probe)
        # Without a status label nothing is known about errors, which is not the same as none.
        if any(_FAILED.keys() & part.labels.keys() for part in parts):
            yield Reading(_ERRORS, _total(labels, parts, _has_failed), probe)


def _has_failed(labels: Labels) -> bool:
    return any(re.fullmatch(codes, labels.get(label, ""), re.IGNORECASE) for label, codes in _FAILED.items())


def _total(labels: Labels, parts: list[Series], counts: Callable[[Labels], bool]) -> Series:
    totals: dict[datetime, float] = defaultdict(float)
    for part in parts:
        weight = counts(part.labels)
        for time, value in part.points:
            if value is not None:
                totals[time] += value * weight
    return Series(labels, [*sorted(totals.items())])
