"""The metrics that a team gave a source to provide."""

from collections.abc import Sequence

from sre_bot.domain.services import MetricQuery
from sre_bot.sources.context import SourceContext


def own_metrics(context: SourceContext, names: Sequence[str] | None) -> dict[tuple[str, str], MetricQuery]:
    """This source's queries in sre-bot.yaml, by service and metric. No names means every service."""
    services = context.services
    return {
        (service, name): metric
        for service in names or services.listed
        if services.canonical(service) == service
        for name, metric in services.get(service).metrics.items()
        if metric.source == context.name
    }
