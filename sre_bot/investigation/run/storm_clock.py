"""Gives a storm's briefs one time to read up to, so that they ask the vendors the same questions."""

from datetime import datetime, timedelta

from sre_bot.domain.base import Clock

_REUSED_FOR = timedelta(seconds=20)
"""A little less than the SQL layer keeps the rows of a range that has just ended."""


class StormClock:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._time: datetime | None = None

    def covering(self, moment: datetime) -> datetime:
        """The time that was last given, unless that is stale or earlier than `moment`."""
        now = self._clock()
        if self._time is None or self._time < moment or now - self._time > _REUSED_FOR:
            self._time = max(now, moment)
        return self._time
