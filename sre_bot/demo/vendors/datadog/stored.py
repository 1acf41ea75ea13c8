"""The world's series, under Datadog's names, units and tags."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from sre_bot.demo.vendors.datadog.records import host_of
from sre_bot.demo.world import World
from sre_bot.domain.services import Family


@dataclass(frozen=True)
class StoredMetric:
    aggregator: str
    name: str
    unit: str | None = None
    scale: float = 1
    is_count: bool = False
    is_distribution: bool = False
    """A team's own distribution metric, with percentiles off, which is Datadog's default."""


@dataclass(frozen=True)
class Stored:
    metric: StoredMetric
    tags: Mapping[str, str]
    at: Callable[[datetime], float | None]
    """For a count, per second. For a distribution, the mean."""
    per_second: float = 1
    """How many values a distribution receives each second."""
    is_primary: bool = False
    """Whether the series measures its service's primary APM operation."""


_OPERATION = "http.request"
_STANDARD: dict[Family, StoredMetric] = {
    "traffic": StoredMetric("sum", f"trace.{_OPERATION}.hits", "hit", is_count=True),
    "errors": StoredMetric("sum", f"trace.{_OPERATION}.errors", "error", is_count=True),
    "latency": StoredMetric("p99", f"trace.{_OPERATION}", "second"),
    "cpu": StoredMetric("avg", "kubernetes.cpu.usage.total", "nanocore", 1e9),
    "memory": StoredMetric("max", "kubernetes.memory.working_set", "byte"),
    "restarts": StoredMetric("sum", "kubernetes.containers.restarts"),
    "disk": StoredMetric("max", "system.disk.in_use", "fraction"),
    "up": StoredMetric("min", "kubernetes_state.container.ready"),
}
_TAGS = {"instance": "host", "endpoint": "resource_name", "zone": "availability-zone"}


def metric_for(family: Family, name: str | None) -> StoredMetric:
    return StoredMetric("avg", name) if name else _STANDARD.get(family, StoredMetric("avg", f"app.{family}"))


def stored_series(world: World, operations: Mapping[str, str]) -> Iterator[Stored]:
    """`operations` maps a service to its primary APM operation, where that is not `http.request`."""
    for whole in world.series:
        metric = metric_for(whole.family, whole.name)
        is_traced = not whole.name and metric.name.startswith("trace.")
        if is_traced:
            metric = replace(
                metric, name=metric.name.replace(_OPERATION, operations.get(whole.service, _OPERATION))
            )
        for part in whole.leaves:
            tags = {"service": whole.service, "env": whole.environment, "host": host_of(whole.service)}
            tags |= {_TAGS.get(name, name): value for name, value in part.labels.items()}
            tags |= {"span.kind": "server"} if is_traced else {"pod_name": tags["host"]}
            lower = {name: value.lower().replace(" ", "_") for name, value in tags.items() if value}
            yield Stored(metric, lower, part.at, is_primary=is_traced)
