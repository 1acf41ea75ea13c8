"""What the ranking says about each service."""

from dataclasses import dataclass
from datetime import datetime

from sre_bot.triage.detect.ranking.log_changes import LogChange, RareLine

STANDS_OUT = 0.4
"""The lowest score at which a service is worth naming."""


@dataclass(frozen=True)
class MetricMove:
    metric: str
    series: str | None
    family: str
    unit: str | None
    before: float
    after: float
    onset: datetime
    strength: float
    """From 0 to 1."""
    rise: float = 1.0
    """How many times worse it got, discounting amounts too small to matter. Under 1 if it eased."""
    from_logs: bool = False
    """It was worked out from the times of log lines, not read from a metric."""
    peer: str | None = None
    """The callee, when the metric is of the calls that the service makes."""


@dataclass(frozen=True)
class RankedService:
    service: str
    score: float
    onset: datetime | None = None
    moves: tuple[MetricMove, ...] = ()
    patterns: tuple[LogChange, ...] = ()
    rare_lines: tuple[RareLine, ...] = ()
    explained_by: str | None = None
    """A direct or indirect callee whose trouble explains this service's latency or errors."""

    @property
    def stands_out(self) -> bool:
        return self.score >= STANDS_OUT


@dataclass(frozen=True)
class Ranking:
    suspects: tuple[RankedService, ...]
    """Every service seen, the likeliest cause first."""
    onset: datetime | None

    @property
    def stands_out(self) -> bool:
        return any(suspect.stands_out for suspect in self.suspects)
