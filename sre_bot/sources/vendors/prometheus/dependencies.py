"""`sre.dependencies` from the service graph of OpenTelemetry or Tempo, and from Istio."""

from collections.abc import AsyncIterator

from sre_bot.sources.label_sets import ENVIRONMENT_LABELS, environment_in
from sre_bot.sources.signals import DEPENDENCIES
from sre_bot.sources.table import Page, Scan, Table
from sre_bot.sources.vendors.prometheus.client import Backend, instant

_GRAPHS = {
    "traces_service_graph_request_total": ("client", "server"),
    "istio_requests_total": ("source_canonical_service", "destination_canonical_service"),
}
_NOT_SERVICES = {"user", "unknown"}
# Without rate(), a call that stopped when the incident began still counts.
_QUERY = " or ".join(
    f"count by ({','.join((*ends, *ENVIRONMENT_LABELS))}) ({metric})" for metric, ends in _GRAPHS.items()
)


def dependencies_signal(backend: Backend) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        answer = await instant(backend, _QUERY, scan.now)
        edges = {
            (one.labels[caller], one.labels[callee], environment_in(one.labels, backend.environment)): None
            for one in answer.series
            for caller, callee in _GRAPHS.values()
            if caller in one.labels and callee in one.labels
        }
        rows = [
            {"caller": caller, "callee": callee, "environment": environment}
            for caller, callee, environment in edges
            if _NOT_SERVICES.isdisjoint((caller, callee))
        ]
        yield Page(rows, answer.cut, last=True)

    return DEPENDENCIES.provider(fetch)
