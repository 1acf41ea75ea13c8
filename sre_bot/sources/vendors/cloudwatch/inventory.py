"""A cached list of an account's metrics, and the resources that they describe."""

import asyncio
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import RootModel

from sre_bot.config.yaml_file import load_yaml
from sre_bot.domain.base import Section
from sre_bot.sources.scans import one_page
from sre_bot.sources.signals import DEPENDENCIES, SERVICES
from sre_bot.sources.table import Page, Scan, Table
from sre_bot.sources.vendors.cloudwatch.client import Aws
from sre_bot.sources.vendors.cloudwatch.queries import OWN_NAMING, dimensions_of, service_of

_MOST_PAGES = 6
_SOUGHT_NAMING = OWN_NAMING[:3]
_AWS_OWN = re.compile(r"AWS/|(ECS/)?ContainerInsights|LambdaInsights|CWAgent")


class AwsMetricMeaning(Section):
    metric: str
    read: str
    family: str = "saturation"
    unit: str | None = None
    scale: float = 1


class AwsProduct(Section):
    namespace: str
    dimensions: tuple[str, ...]
    kind: str
    metrics: tuple[AwsMetricMeaning, ...]

    @property
    def telltale(self) -> str:
        return self.metrics[0].read.split()[0]


class _Products(RootModel[list[AwsProduct]]):
    pass


@cache
def _products() -> list[AwsProduct]:
    return load_yaml(Path(__file__).with_name("meanings.yaml"), _Products).root


@dataclass(frozen=True)
class Listed:
    namespace: str
    name: str
    dimensions: Mapping[str, str]

    @property
    def is_custom(self) -> bool:
        return not _AWS_OWN.match(self.namespace)

    @property
    def service(self) -> str | None:
        """The service that a dimension names or, for a custom metric, the last part of its namespace."""
        named = service_of(self.dimensions)
        return named or (self.namespace.rpartition("/")[2].lower() if self.is_custom else None)


@dataclass(frozen=True)
class Resource:
    """A function, an ECS service, a target group, a database or the like."""

    name: str
    product: AwsProduct
    dimensions: Mapping[str, str]


@dataclass(frozen=True)
class MetricInventory:
    metrics: Sequence[Listed]
    is_whole: bool
    """False for a large account, of which only the metrics that identify a resource are listed."""
    cut: str | None = None

    def resources(self, names: Iterable[str] | None = None) -> list[Resource]:
        telltales = {(one.namespace, one.telltale, one.dimensions): one for one in _products()}
        wanted = None if names is None else set(names)
        return [
            Resource(name, product, one.dimensions)
            for one in self.metrics
            if (product := telltales.get((one.namespace, one.name, tuple(sorted(one.dimensions)))))
            and (name := one.service)
            and (wanted is None or name in wanted)
        ]


async def inventory(aws: Aws) -> MetricInventory:
    async def load() -> MetricInventory:
        first = await _list(aws, 1)
        if first.is_whole:
            return first
        # A large account has tens of thousands of metrics, at 500 a call.
        telltales = dict.fromkeys((one.namespace, one.telltale) for one in _products())
        parts = await asyncio.gather(
            *(_list(aws, _MOST_PAGES, Namespace=namespace, MetricName=name) for namespace, name in telltales),
            *(_list(aws, _MOST_PAGES, Dimensions=[{"Name": name}]) for name in _SOUGHT_NAMING),
        )
        return _united([MetricInventory(first.metrics, False), *parts])

    return await aws.warm.get("inventory", load)


async def all_metrics_of(aws: Aws, resources: Sequence[Resource]) -> MetricInventory:
    """The inventory, with every metric of these resources."""
    known = await inventory(aws)

    async def of(resource: Resource) -> MetricInventory:
        filters = [{"Name": name, "Value": value} for name, value in resource.dimensions.items()]
        return await aws.warm.get(repr(filters), lambda: _list(aws, 2, Dimensions=filters))

    return known if known.is_whole else _united([known, *await asyncio.gather(*map(of, resources))])


async def _list(aws: Aws, most_pages: int, **filters: Any) -> MetricInventory:
    items, is_whole = await aws.listing("list_metrics", "Metrics", most_pages, **filters)
    metrics = [Listed(item["Namespace"], item["MetricName"], dimensions_of(item)) for item in items]
    cut = "CloudWatch has too many metrics to list them all, so some services or series are missing"
    return MetricInventory(metrics, is_whole, None if is_whole else cut)


def _united(parts: Sequence[MetricInventory]) -> MetricInventory:
    metrics = {
        (one.namespace, one.name, *sorted(one.dimensions.items())): one
        for part in parts
        for one in part.metrics
    }
    return MetricInventory(
        list(metrics.values()), False, next(filter(None, (part.cut for part in parts)), None)
    )


def balancer_of(resource: Resource) -> str | None:
    """The name of the load balancer in front of a target group."""
    if "TargetGroup" not in resource.dimensions:
        return None
    return service_of({"LoadBalancer": resource.dimensions["LoadBalancer"]})


def signals(aws: Aws) -> list[Table]:
    async def services(scan: Scan) -> Page:
        known = await inventory(aws)
        kinds = {
            name: "service" for one in known.metrics if one.is_custom and (name := service_of(one.dimensions))
        }
        # A load balancer is often named after its one service.
        for resource in sorted(known.resources(), key=lambda one: one.product.kind == "service"):
            kinds[resource.name] = resource.product.kind
        return Page([{"service": name, "kind": kind} for name, kind in kinds.items()], known.cut)

    async def dependencies(scan: Scan) -> Page:
        known = await inventory(aws)
        calls = dict.fromkeys((balancer_of(one), one.name) for one in known.resources())
        rows = [
            {"caller": caller, "callee": callee, "environment": aws.environment}
            for caller, callee in calls
            if caller and caller != callee
        ]
        return Page(rows, known.cut)

    return [SERVICES.provider(one_page(services)), DEPENDENCIES.provider(one_page(dependencies))]
