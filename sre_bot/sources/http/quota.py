"""Keeps us within our share of a vendor's rate limits, which other tools of the team draw on too."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from pydantic import Field

from sre_bot.config.durations import Duration
from sre_bot.domain.base import Section
from sre_bot.sources.http.meter import Meter, current_meter
from sre_bot.sources.table import RateLimited

_BRIEF_WINDOW_SECONDS = 15
_LEAST_IN_A_BRIEF_WINDOW = 2

_HEADER_PREFIXES = ("X-RateLimit-", "RateLimit-", "X-Sentry-Rate-Limit-", "X-RateLimit-Requests-")


class Quota(Section):
    """A limit that the vendor documents."""

    requests: int = Field(gt=0)
    per: Duration
    paths: tuple[str, ...] = ("/",)
    """It covers the operations whose path starts with one of these."""


class _Declared:
    """A sliding window. A leaky bucket would let twice the share through in its first period."""

    def __init__(self, quota: Quota, share: float) -> None:
        self.paths = quota.paths
        self._period = quota.per.total_seconds()
        self._sent: deque[float] = deque(maxlen=max(1, int(quota.requests * share)))

    def free_at(self) -> float:
        return self._sent[0] + self._period if len(self._sent) == self._sent.maxlen else 0

    def spend(self, now: float) -> None:
        self._sent.append(now)


@dataclass
class _Learnt:
    """The vendor's current window, as its response headers describe it."""

    allowed: float = math.inf
    spent: int = 0
    resets_at: float = 0
    period: float = 1
    paused_until: float = 0

    def free_at(self) -> float:
        return max(self.paused_until, self.resets_at if self.spent >= self.allowed else 0)

    def spend(self, now: float) -> None:
        if now >= self.resets_at:
            self.spent, self.resets_at = 0, now + self.period
        self.spent += 1


class Throttle:
    def __init__(self, label: str, quotas: Sequence[Quota], share: float) -> None:
        self._label = label
        self._share = share
        self._declared = [_Declared(quota, share) for quota in quotas]
        self._learnt: dict[str, _Learnt] = {}
        """By operation, and by the vendor's name for a limit that several operations share."""

    async def admit(self, operation: str) -> None:
        """Waits for room as long as the query may, or raises `RateLimited`."""
        path = operation.partition(" ")[2]
        meter = current_meter.get() or Meter(0)
        deadline = time.monotonic() + meter.longest_wait
        while True:
            learnt = self._learnt.setdefault(operation, _Learnt())
            windows: list[_Declared | _Learnt] = [
                learnt,
                *(window for window in self._declared if path.startswith(window.paths)),
            ]
            now, free_at = time.monotonic(), max(window.free_at() for window in windows)
            if free_at <= now:
                break
            if free_at > deadline:
                raise self._refusal(free_at - now, by_vendor=learnt.paused_until > now)
            meter.held_until = max(meter.held_until, free_at)
            await asyncio.sleep(free_at - now)
        for window in windows:
            window.spend(now)

    def learn(self, operation: str, headers: Mapping[str, str], throttled: bool) -> None:
        window = self._learnt[operation]
        if name := _header(headers, "Name") or _header(headers, "Resource"):
            shared = self._learnt[operation] = self._learnt.setdefault(name, window)
            shared.spent += window.spent if shared is not window else 0
            window = shared
        now = time.monotonic()
        limit, reset = _number(_header(headers, "Limit")), _seconds_until(_header(headers, "Reset"))
        if limit and reset is not None:
            window.period = max(window.period, reset, _number(_header(headers, "Period")) or 0)
            # Half of "3 in 10 s" would be one call. So short a window refills soon, so we take two.
            least = _LEAST_IN_A_BRIEF_WINDOW if window.period <= _BRIEF_WINDOW_SECONDS else 1
            window.allowed, window.resets_at = max(min(least, limit), int(limit * self._share)), now + reset
        pause = _seconds_until(headers.get("Retry-After"))
        if pause is None and (throttled or _header(headers, "Remaining") == "0"):
            pause = 1 if reset is None else reset
        if pause is not None:
            window.paused_until = max(window.paused_until, now + pause)

    def _refusal(self, seconds: float, by_vendor: bool) -> RateLimited:
        cause = (
            f"{self._label}'s rate limit is reached"
            if by_vendor
            else f"our share of {self._label}'s rate limit ({self._share:.0%}, sql.quota_share) is used up"
        )
        return RateLimited(f"{cause}; try again in {math.ceil(seconds)} s")


def says_exhausted(headers: Mapping[str, str]) -> bool:
    return "Retry-After" in headers or _header(headers, "Remaining") == "0"


def _header(headers: Mapping[str, str], name: str) -> str | None:
    return next(filter(None, (headers.get(prefix + name) for prefix in _HEADER_PREFIXES)), None)


def _number(text: str | None) -> float | None:
    return float(text) if text and text.replace(".", "", 1).isdecimal() else None


def _seconds_until(text: str | None) -> float | None:
    """Vendors give seconds to wait, an HTTP date, or epoch seconds or milliseconds."""
    value = _number(text)
    if value is None:
        date = parsedate_tz(text)
        return max(0, mktime_tz(date) - time.time()) if date else None
    if value < 1e9:
        return value
    return max(0, (value / 1000 if value > 1e12 else value) - time.time())
