"""What a source is built from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sre_bot.domain.services import MetricQuery, ServiceMap


@dataclass(frozen=True)
class SourceContext:
    name: str
    """The SQL schema that this instance gets."""
    settings: Mapping[str, str]
    """The environment, with this instance's own `settings` from sre-bot.yaml on top."""
    services: ServiceMap = field(default_factory=ServiceMap)
    repositories: tuple[str, ...] = ("*",)
    """Patterns for the repositories that may be read."""
    quota_share: float = 0.5
    """The part of the vendor's rate limit that we may use."""

    def own_metrics(self, names: Sequence[str] | None) -> dict[tuple[str, str], MetricQuery]:
        """This source's queries in sre-bot.yaml, by service and metric. No names means every service."""
        return {
            (service, name): metric
            for service in names or self.services.listed
            if self.services.canonical(service) == service
            for name, metric in self.services.get(service).metrics.items()
            if metric.source == self.name
        }
