"""A service's traffic, errors, latency, CPU, memory and restarts, under their usual names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sre_bot.domain.services import Family

# Most telling first: `http.request` is often a service's outgoing calls.
_OPERATIONS = (
    "http.server.request",
    "web.request",
    "servlet.request",
    "express.request",
    "django.request",
    "flask.request",
    "fastapi.request",
    "rack.request",
    "aspnet_core.request",
    "aspnet.request",
    "netty.request",
    "laravel.request",
    "symfony.request",
    "grpc.server.request",
    "grpc.server",
    "http.request",
)
_NANO = 1e-9


@dataclass(frozen=True)
class StandardMetric:
    family: Family
    aggregator: str
    name: str
    unit: str | None
    scale: float = 1
    operation: str | None = None

    def query(self, services: Sequence[str]) -> str:
        scope = f"service IN ({','.join(services)})" if services else "*"
        rate = ".as_rate()" if self.unit == "/s" else ""
        return f"{self.aggregator}:{self.name}{{{scope}}} by {{service,env}}{rate}"


def _traced(operation: str) -> Iterable[StandardMetric]:
    yield StandardMetric("traffic", "sum", f"trace.{operation}.hits", "/s", operation=operation)
    yield StandardMetric("errors", "sum", f"trace.{operation}.errors", "/s", operation=operation)
    yield StandardMetric("latency", "p99", f"trace.{operation}", "s", operation=operation)


STANDARD = (
    *(metric for operation in _OPERATIONS for metric in _traced(operation)),
    StandardMetric("traffic", "count", "http.server.request.duration", "/s"),
    StandardMetric("latency", "avg", "http.server.request.duration", "s"),
    StandardMetric("cpu", "avg", "kubernetes.cpu.usage.total", "cores", _NANO),
    StandardMetric("cpu", "avg", "container.cpu.usage", "cores", _NANO),
    StandardMetric("memory", "max", "kubernetes.memory.working_set", "bytes"),
    StandardMetric("memory", "max", "container.memory.usage", "bytes"),
    StandardMetric("restarts", "sum", "kubernetes.containers.restarts", None),
)
"""Of those in one family, the first that a service reports is used."""


def as_tag(value: str) -> str:
    """Datadog stores a tag's value this way, which also keeps it from changing the query."""
    return re.sub(r"[^\w./-]+", "_", value.lower())
