"""What a source is built from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sre_bot.domain.services import ServiceMap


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
