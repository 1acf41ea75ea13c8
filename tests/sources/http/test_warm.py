import asyncio
from itertools import count

import pytest

from sre_bot.sources.http.meter import Meter, count_call, current_meter
from sre_bot.sources.http.warm import Warm
from sre_bot.sources.table import SourceError


async def test_an_old_value_is_given_at_once_and_renewed_off_the_callers_budget():
    now, numbers, meter = 0, count(), Meter(budget=1)
    warm = Warm(lambda: now)
    current_meter.set(meter)

    async def load():
        count_call()
        if (number := next(numbers)) == 2:
            raise SourceError("down")
        return number

    assert await asyncio.gather(warm.get("k", load), warm.get("k", load)) == [0, 0]
    seen = []
    for now in (100, 400, 401, 800, 801, 802):  # noqa: B007
        seen.append(await warm.get("k", load))
        await asyncio.sleep(0.001)
    assert (seen, meter.calls) == ([0, 0, 1, 1, 1, 3], 1)
    now += 7 * 3600
    assert not warm.has("k")


async def test_a_slow_load_outlives_its_caller():
    warm, release = Warm(), asyncio.Event()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(warm.get("k", release.wait), 0.01)
    release.set()
    await asyncio.sleep(0.001)
    assert warm.has("k")
