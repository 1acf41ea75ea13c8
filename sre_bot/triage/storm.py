"""What the briefs of an alert storm share, so that each does not read the whole system for itself."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from datetime import datetime, timedelta

from sre_bot.domain.base import Clock

TRIALS = 3
_SHARED_FOR = timedelta(seconds=20)
"""A little less than the SQL layer keeps the rows of a range that has just ended."""


class Storm:
    def __init__(self, time: datetime) -> None:
        self.time = time
        """Every brief reads the whole system up to this time, so one fetch serves them all."""
        self._trials: defaultdict[Hashable, list[asyncio.Future[bool]]] = defaultdict(list)

    async def unless_futile(self, case: Hashable, attempt: Callable[[], Awaitable[bool]]) -> bool:
        """Runs `attempt`, which says if it helped, unless it helped none of the first briefs of this `case`.

        Returns whether the attempt was made. One that fails or is cancelled counts as having helped.
        """
        trials = self._trials[case]
        if len(trials) >= TRIALS:
            await asyncio.wait(trials)
            if is_worthwhile := any(trial.result() for trial in trials):
                await attempt()
            return is_worthwhile
        trials.append(trial := asyncio.get_running_loop().create_future())
        has_helped = True
        try:
            has_helped = await attempt()
        finally:
            trial.set_result(has_helped)
        return True


class Storms:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest: Storm | None = None

    def covering(self, moment: datetime) -> Storm:
        """The latest storm, unless what it read is stale or ends before `moment`."""
        now, latest = self._clock(), self._latest
        if latest is None or latest.time < moment or now - latest.time > _SHARED_FOR:
            latest = self._latest = Storm(max(now, moment))
        return latest
