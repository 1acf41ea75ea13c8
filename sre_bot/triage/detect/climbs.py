"""Finds resources that are slowly running out, which the ranking misses as it looks for recent shifts."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from sre_bot.summaries.climbs import first_climb, until_its_top
from sre_bot.summaries.metric_names import higher_is_better
from sre_bot.summaries.series import Series, Shift
from sre_bot.triage.detect.changes import changes_before
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.findings import Finding, MetricShift
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import SeriesKey, all_series, slow_climb
from sre_bot.triage.gather.snapshot import CHANGE_HISTORY, Snapshot

_FILLS_UP = ("memory", "disk", "saturation")
_LOOK_BACK = (CHANGE_HISTORY, timedelta(days=7))
_NEARLY_FULL = 90


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    metrics = await snapshot.shared(state.metrics)
    restarted = {row["service"] for row in (await snapshot.shared(state.workloads)).rows if row["restarts"]}
    return [
        _finding(key, series, climb, metrics.cites, from_level=False)
        for key, series in all_series(metrics)
        if _fills_up(key)
        if (climb := slow_climb(key, until_its_top(series) if key.service in restarted else series))
    ]


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    """Looks further back for a leak's real start, since every deploy resets the climb."""
    service = leads.entities[0]
    climbing = [
        one.metric
        for one in leads.known
        if isinstance(one, MetricShift) and one.entity == service and one.gradual and not one.from_level
    ]
    for history in _LOOK_BACK if climbing else ():
        found = await snapshot.reader.earlier_metrics(
            await state.scope_of(snapshot, [service]), snapshot.window(history)
        )
        for key, series in all_series(found, service):
            if key.metric in climbing and (climb := first_climb(series)):
                traced = _finding(key, series, climb, found.cites, from_level=True)
                return [traced, *await changes_before(snapshot, service, traced.onset)]
    return []


def _fills_up(key: SeriesKey) -> bool:
    return key.family in _FILLS_UP and not higher_is_better(key.metric)


def _finding(
    key: SeriesKey, series: Series, climb: Shift, cites: tuple[int, ...], from_level: bool
) -> MetricShift:
    growth = 1 - climb.before / climb.peak
    is_full = key.unit == "%" and climb.peak >= _NEARLY_FULL
    return MetricShift(
        entity=key.service,
        onset=datetime.fromtimestamp(climb.onset, UTC),
        strength=0.9 if is_full else growth / 2 if key.unit == "%" else growth,
        cites=cites,
        metric=key.metric,
        family=key.family,
        before=climb.before,
        after=climb.peak if from_level else climb.after,
        unit=key.unit,
        series=key.series,
        gradual=True,
        from_level=from_level,
        samples=series,
    )
