"""A CloudWatch metric, or arithmetic on several, as one line of text, and the service that it is about."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sre_bot.sources.vendors.cloudwatch.client import Item

_STATISTIC = re.compile(r"Sum|Average|Minimum|Maximum|SampleCount|IQM|(p|tm|wm|tc|ts)[\d.]+")
_LABEL = re.compile(r"[a-z]\w*:")
OWN_NAMING = ("ServiceName", "Service", "service", "service.name", "Application", "application", "App", "app")
"""The dimensions by which teams name a service."""
_NAMING = (
    *OWN_NAMING,
    "FunctionName",
    "ApiName",
    "ApiId",
    "DBInstanceIdentifier",
    "CacheClusterId",
    "QueueName",
)


def dimensions_of(item: Item) -> dict[str, str]:
    return {one["Name"]: one["Value"] for one in item.get("Dimensions", ())}


def service_of(dimensions: Mapping[str, str]) -> str | None:
    balanced = re.fullmatch(
        r"\w+/([^/]+)/.*", dimensions.get("TargetGroup") or dimensions.get("LoadBalancer", "")
    )
    return next(filter(None, map(dimensions.get, _NAMING)), balanced[1] if balanced else None)


@dataclass(frozen=True)
class StatisticQuery:
    namespace: str
    metric: str
    statistic: str
    dimensions: Mapping[str, str]

    @property
    def service(self) -> str | None:
        return service_of(self.dimensions)

    def __str__(self) -> str:
        pairs = (f"{name}={value}" for name, value in self.dimensions.items())
        return shlex.join([self.namespace, self.metric, self.statistic, *pairs])

    def requests(self, name: str, period: int) -> list[Item]:
        dimensions = [{"Name": name, "Value": value} for name, value in self.dimensions.items()]
        metric = {"Namespace": self.namespace, "MetricName": self.metric, "Dimensions": dimensions}
        return [{"Id": name, "MetricStat": {"Metric": metric, "Period": period, "Stat": self.statistic}}]


@dataclass(frozen=True)
class MetricMath:
    """Written as `failed: QUERY calls: QUERY share: '100 * failed / calls'`. The last part is the result."""

    parts: Mapping[str, StatisticQuery | str]

    @property
    def queries(self) -> list[StatisticQuery]:
        return [part for part in self.parts.values() if isinstance(part, StatisticQuery)]

    @property
    def service(self) -> str | None:
        return next(filter(None, (query.service for query in self.queries)), None)

    @property
    def metric(self) -> str:
        return " / ".join(dict.fromkeys(query.metric for query in self.queries)) or "expression"

    def __str__(self) -> str:
        texts = (
            f"{name}: {shlex.quote(one) if isinstance(one, str) else one}" for name, one in self.parts.items()
        )
        return " ".join(texts)

    def requests(self, name: str, period: int) -> list[Item]:
        """The parts keep the ids that expressions refer to, so each `MetricMath` needs its own call."""
        *inputs, result = (
            part.requests(own, period)[0]
            if isinstance(part, StatisticQuery)
            else {"Id": own, "Expression": part, "Period": period}
            for own, part in self.parts.items()
        )
        return [*(one | {"ReturnData": False} for one in inputs), result | {"Id": name}]


def parse(text: str) -> StatisticQuery | MetricMath | None:
    try:
        words = shlex.split(text)
    except ValueError:
        return None
    if not words or not _LABEL.fullmatch(words[0]):
        return _query(words)
    starts = [index for index, word in enumerate(words) if _LABEL.fullmatch(word)]
    parts: dict[str, StatisticQuery | str] = {}
    for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
        label, *own = words[start:end]
        if not (part := own[0] if len(own) == 1 else _query(own)):
            return None
        parts[label.removesuffix(":")] = part
    return MetricMath(parts)


def _query(words: Sequence[str]) -> StatisticQuery | None:
    try:
        namespace, metric, statistic, *pairs = words
        dimensions = dict(pair.split("=", 1) for pair in pairs)
    except ValueError:
        return None
    return (
        StatisticQuery(namespace, metric, statistic, dimensions) if _STATISTIC.fullmatch(statistic) else None
    )


def watched_by(alarm: Item) -> StatisticQuery | MetricMath | None:
    if statistic := alarm.get("Statistic") or alarm.get("ExtendedStatistic"):
        return StatisticQuery(alarm["Namespace"], alarm["MetricName"], statistic, dimensions_of(alarm))
    # An anomaly alarm also returns the band that it compares with.
    used = [one for one in alarm.get("Metrics", ()) if one["Id"] != alarm.get("ThresholdMetricId")]
    parts = {one["Id"]: _part(one) for one in sorted(used, key=lambda one: one.get("ReturnData", True))}
    only = next(iter(parts.values())) if len(parts) == 1 else None
    return only if isinstance(only, StatisticQuery) else MetricMath(parts) if parts else None


def _part(item: Item) -> StatisticQuery | str:
    if not (stat := item.get("MetricStat")):
        return str(item["Expression"])
    metric = stat["Metric"]
    return StatisticQuery(metric["Namespace"], metric["MetricName"], stat["Stat"], dimensions_of(metric))
