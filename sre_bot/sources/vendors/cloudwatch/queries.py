"""A CloudWatch metric as one line of text, and the service that it is about."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass

from sre_bot.sources.vendors.cloudwatch.client import Item

_STATISTIC = re.compile(r"Sum|Average|Minimum|Maximum|SampleCount|IQM|(p|tm|wm|tc|ts)[\d.]+")
_NAMING = (
    "ServiceName",
    "Service",
    "service",
    "FunctionName",
    "ApiName",
    "DBInstanceIdentifier",
    "QueueName",
)


def dimensions_of(item: Item) -> dict[str, str]:
    return {one["Name"]: one["Value"] for one in item.get("Dimensions", ())}


def service_of(dimensions: Mapping[str, str]) -> str | None:
    group = re.fullmatch(r"targetgroup/([^/]+)/.*", dimensions.get("TargetGroup", ""))
    return next(filter(None, map(dimensions.get, _NAMING)), group[1] if group else None)


@dataclass(frozen=True)
class Query:
    namespace: str
    metric: str
    statistic: str
    dimensions: Mapping[str, str]

    @classmethod
    def parse(cls, text: str) -> "Query | None":
        try:
            namespace, metric, statistic, *pairs = shlex.split(text)
            dimensions = dict(pair.split("=", 1) for pair in pairs)
        except ValueError:
            return None
        return cls(namespace, metric, statistic, dimensions) if _STATISTIC.fullmatch(statistic) else None

    def __str__(self) -> str:
        pairs = (f"{name}={value}" for name, value in self.dimensions.items())
        return shlex.join([self.namespace, self.metric, self.statistic, *pairs])

    def request(self, period: int) -> Item:
        dimensions = [{"Name": name, "Value": value} for name, value in self.dimensions.items()]
        metric = {"Namespace": self.namespace, "MetricName": self.metric, "Dimensions": dimensions}
        return {"Metric": metric, "Period": period, "Stat": self.statistic}
