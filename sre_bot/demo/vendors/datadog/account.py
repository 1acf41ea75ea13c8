"""The ways in which one Datadog account differs from another, which a world does not describe."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sre_bot.demo.vendors.datadog.records import StreamEvent
from sre_bot.demo.vendors.datadog.stored import Stored


@dataclass
class SearchQuota:
    """The organization's rate limit: a number of log searches in each fixed window."""

    limit: int
    seconds: int = 10
    _ends: float = 0
    _used: int = 0

    def spend(self) -> tuple[bool, dict[str, str]]:
        """Whether this search is allowed, and the rate-limit headers to answer with."""
        now = time.monotonic()
        if now >= self._ends:
            self._ends, self._used = now + self.seconds, 0
        self._used += 1
        figures = {
            "Limit": self.limit,
            "Period": self.seconds,
            "Remaining": max(0, self.limit - self._used),
            "Reset": math.ceil(self._ends - now),
            "Name": "logs_public_search_api",
        }
        return self._used <= self.limit, {
            f"X-RateLimit-{name}": str(value) for name, value in figures.items()
        }


@dataclass(frozen=True)
class DatadogAccount:
    operations: Mapping[str, str] = field(default_factory=dict)
    """A service's primary APM operation, where it is not `http.request`."""
    series: Sequence[Stored] = ()
    events: Sequence[StreamEvent] = ()
    """`series` and `events` are served in addition to the world's own."""
    has_apm_metrics: bool = True
    log_searches: SearchQuota | None = None
    log_retention_days: int = 15
