"""The points of many queries, in as few calls as `GetMetricData` allows."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.domain.base import utc_now
from sre_bot.sources.metric_lines import Points
from sre_bot.sources.times import from_epoch, milliseconds
from sre_bot.sources.vendors.cloudwatch.client import Aws
from sre_bot.sources.vendors.cloudwatch.queries import MetricMath, StatisticQuery

_MOST_QUERIES = 500
_MOST_POINTS = 720
_MINUTE = 60
_FINE_SPAN = timedelta(minutes=30)
_RETENTION = timedelta(days=455)
_LATE = timedelta(minutes=3)
"""A point that is missing for less time than this may still be on its way."""


@dataclass(frozen=True)
class MetricData:
    points: list[Points]
    """For each query."""
    periods: dict[int, int]
    """The seconds that each point covers, by its time, for all the periods that have ended."""
    settled: int
    """A point that is missing before this time will never arrive."""
    cut: str | None
    note: str

    def rates(self, points: Points) -> Points:
        """Converts sums to rates. AWS omits a count of zero, so a settled period with no point is zero."""
        return {
            time: points.get(time, 0) / seconds
            for time, seconds in self.periods.items()
            if time in points or time + seconds * 1000 <= self.settled
        }


async def read(
    aws: Aws,
    queries: Sequence[StatisticQuery | MetricMath],
    start: datetime,
    end: datetime,
    fine: bool = True,
) -> MetricData:
    """With `fine`, the last half hour comes by the minute however long the range is."""
    period, now = _period(start, end), utc_now()
    seam = _floored(end - _FINE_SPAN, period)
    spans = [(_floored(start, period), end, period)]
    if fine and period > _MINUTE and _period(seam, end) == _MINUTE:
        spans = [(spans[0][0], seam, period), (seam, end, _MINUTE)]
    points: list[Points] = [{} for _ in queries]
    cuts = await asyncio.gather(
        *(
            _fill(aws, queries[first : first + _MOST_QUERIES], points[first : first + _MOST_QUERIES], *span)
            for first in range(0, len(queries), _MOST_QUERIES)
            for span in spans
        )
    )
    kept_from = milliseconds(now - _RETENTION)
    periods = {
        time: seconds
        for low, high, seconds in spans
        for time in range(
            milliseconds(low), milliseconds(min(high, now)) - seconds * 1000 + 1, seconds * 1000
        )
        if time >= kept_from
    }
    too_old = "CloudWatch keeps metrics for 15 months, and the range starts before that"
    cut = too_old if start < now - _RETENTION else next(filter(None, cuts), None)
    note = f"one point every {period} s" + (", and every 60 s in the last half hour" if spans[1:] else "")
    return MetricData(points, periods, milliseconds(now - _LATE), cut, note)


async def _fill(
    aws: Aws,
    queries: Sequence[StatisticQuery | MetricMath],
    into: Sequence[Points],
    start: datetime,
    end: datetime,
    period: int,
) -> str | None:
    requests = [
        request for n, query in enumerate(queries) for request in query.requests(f"result{n}", period)
    ]
    cut = None
    async for answer, _ in aws.pages(
        "get_metric_data", MetricDataQueries=requests, StartTime=start, EndTime=end
    ):
        for result in (one for one in answer["MetricDataResults"] if one["Id"].startswith("result")):
            found = zip(map(milliseconds, result["Timestamps"]), result["Values"], strict=True)
            into[int(result["Id"].removeprefix("result"))].update(found)
            if result.get("StatusCode") in ("InternalError", "Forbidden"):
                cut = f"CloudWatch answered {result['StatusCode']} for {result.get('Label')}"
        cut = next((message["Value"] for message in answer.get("Messages", ())), cut)
    return cut


def _period(start: datetime, end: datetime) -> int:
    """CloudWatch keeps minutes for 15 days, five minutes for 63, and hours after that."""
    age = utc_now() - start
    unit = _MINUTE if age < timedelta(days=15) else 300 if age < timedelta(days=63) else 3600
    return unit * (int((end - start).total_seconds() / _MOST_POINTS / unit) + 1)


def _floored(time: datetime, period: int) -> datetime:
    return from_epoch(time.timestamp() // period * period, "seconds")
