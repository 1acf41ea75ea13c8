"""Reports which metrics moved, which stayed normal, and which request metrics a service lacks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import cast

import numpy as np

from sre_bot.domain.services import Family
from sre_bot.summaries.climbs import is_still_climbing
from sre_bot.summaries.episodes import spells_above
from sre_bot.summaries.metric_names import family_of
from sre_bot.summaries.series import Series
from sre_bot.triage.detect.ranking.results import MetricMove, Ranking
from sre_bot.triage.detect.statistics import ranking
from sre_bot.triage.findings import Attribution, BlindSpot, Finding, MetricShift, Steady
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import AlertMetric, SeriesKey, all_series, ended_at
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.snapshot import METRIC_HISTORY, Snapshot

_OF_REQUESTS: tuple[Family, ...] = ("traffic", "errors", "latency")
_FILLS_UP = ("memory", "disk", "saturation")
_SLIGHT = 0.2
_IN_PROPORTION = 1.5
_LEAST_SAMPLES = 8
_LEAST_PART = 0.05
_LATE_SECONDS = 180
_LATE_STEPS = 3
"""A vendor's newest point may be late by this many steps, or by `_LATE_SECONDS` if that is more."""


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    ranked = await snapshot.shared(ranking)
    metrics, own = await snapshot.shared(state.metrics), await snapshot.shared(state.own_metric)
    series = dict(all_series(metrics))
    shifts = _without_errors_in_proportion(with_new_outcomes(shifts_in(ranked, series, metrics), series))
    if own and own.shift:
        shifts = _with_alert(shifts, own, snapshot)
    service = snapshot.subject.service
    usual = (
        [Steady(entity=service, aspect="alert", cites=own.cites)] if own and own.is_usual and service else []
    )
    attributions = (
        Attribution(entity=one.service, onset=one.onset, score=one.score, explained_by=one.explained_by)
        for one in ranked.suspects
    )
    stopped = _stopped(series, snapshot.window(METRIC_HISTORY)[1])
    current = {key: one for key, one in series.items() if (key.service, key.family) not in stopped}
    return [
        *shifts,
        *attributions,
        *usual,
        *_steady(current, shifts, metrics),
        *_blind(snapshot, current, stopped, metrics),
    ]


def _request_rates(series: Mapping[SeriesKey, Series]) -> dict[tuple[str, str | None], float]:
    return {
        (key.service, key.peer): float(one.values[-3:].mean())
        for key, one in series.items()
        if (key.family, key.unit) == ("traffic", "/s")
    }


def with_new_outcomes(
    shifts: Iterable[MetricShift], standard: Mapping[SeriesKey, Series]
) -> list[MetricShift]:
    """Marks a labelled counter that went from almost zero to a sizeable share of the service's requests."""
    rates = _request_rates(standard)

    def is_new(shift: MetricShift) -> bool:
        requests = rates.get((shift.entity, None), 0)
        is_count = (shift.family, shift.unit) == ("other", "/s") and bool(shift.series) and not shift.peer
        is_part = _LEAST_PART * requests < shift.after < _IN_PROPORTION * requests
        return is_count and is_part and shift.before < _LEAST_PART * shift.after

    return [replace(shift, is_new_outcome=is_new(shift)) for shift in shifts]


def shifts_in(ranked: Ranking, series: Mapping[SeriesKey, Series], metrics: Found) -> Iterator[MetricShift]:
    rates = _request_rates(series)
    for suspect in ranked.suspects:
        # Ten latency percentiles say no more than the one that moved most.
        distinct: dict[tuple[str, str | None], MetricMove] = {}
        for move in suspect.moves:
            measure = move.metric if move.family in ("other", "saturation") else move.family
            distinct.setdefault((measure, move.peer), move)
        for move in distinct.values():
            family = cast(Family, move.family)
            samples = series.get(
                SeriesKey(suspect.service, move.metric, move.series, family, move.unit, move.peer)
            )
            began = move.onset.timestamp()
            is_gradual = bool(samples and family in _FILLS_UP and is_still_climbing(samples, began))
            yield MetricShift(
                entity=suspect.service,
                onset=move.onset,
                end=ended_at(samples, began, move.before, move.after) if samples else None,
                strength=move.strength,
                cites=metrics.cites,
                metric=move.metric,
                family=family,
                before=move.before,
                after=float(samples.values[-1]) if samples and is_gradual else move.after,
                unit=move.unit,
                series=move.series,
                peer=move.peer,
                gradual=is_gradual,
                from_level=True,
                share=move.after / requests
                if (family, move.unit) == ("errors", "/s")
                and (requests := rates.get((suspect.service, move.peer)))
                else None,
                repeats=_repeats(samples, move),
                samples=samples,
            )


def _repeats(samples: Series | None, move: MetricMove) -> int:
    if samples is None or move.after < move.before:
        return 0
    earlier, _ = spells_above(samples, (move.before + move.after) / 2)
    return sum(end < move.onset.timestamp() for _, end in earlier)


def _without_errors_in_proportion(shifts: list[MetricShift]) -> list[MetricShift]:
    """Drops error rates that only grew with traffic: three times the errors in three times the requests."""
    growth = {(one.entity, one.peer): one.ratio for one in shifts if one.family == "traffic" and one.rose}
    return [
        shift
        for shift in shifts
        if (shift.family, shift.unit) != ("errors", "/s")
        or shift.ratio > _IN_PROPORTION * growth.get((shift.entity, shift.peer), 0)
    ]


def _with_alert(shifts: list[MetricShift], own: AlertMetric, snapshot: Snapshot) -> list[MetricShift]:
    service, key, shift = snapshot.subject.service or own.key.service, own.key, own.shift
    if own.is_standard:
        twins = [
            one for one in shifts if (one.entity, one.metric, one.peer) == (service, key.metric, key.peer)
        ]
        if twins:
            return [replace(one, is_alert=True, onset=own.onset) if one in twins else one for one in shifts]
    if not service or not shift:
        return shifts
    guess = next(
        (one for one in map(family_of, (snapshot.subject.title, key.metric)) if one != "other"), "other"
    )
    watched = MetricShift(
        entity=service,
        onset=own.onset,
        end=own.end,
        strength=shift.strength,
        cites=own.cites,
        metric=key.metric if own.is_standard else snapshot.subject.title,
        family=key.family if key.family != "other" else cast(Family, guess),
        before=shift.before,
        after=shift.after,
        unit=key.unit,
        gradual=own.is_slow_climb,
        from_level=own.was_level,
        repeats=len(own.earlier),
        is_alert=True,
        name=own.name,
        samples=own.series,
    )
    return [*shifts, watched]


def _steady(
    series: Mapping[SeriesKey, Series], shifts: list[MetricShift], metrics: Found
) -> Iterator[Steady]:
    moved = {(one.entity, one.family) for one in shifts if one.strength > _SLIGHT and not one.peer}
    seen = {
        (key.service, key.family): None
        for key, one in series.items()
        if not key.peer and key.family not in ("other", "up", "restarts") and len(one.times) >= _LEAST_SAMPLES
    }
    return (Steady(entity=one[0], aspect=one[1], cites=metrics.cites) for one in seen if one not in moved)


def _stopped(series: Mapping[SeriesKey, Series], end: datetime) -> dict[tuple[str, str], datetime]:
    """When each service's metric family last reported, for those that have stopped."""
    last: dict[tuple[str, str], float] = {}
    current = set()
    for key, one in series.items():
        if key.peer:
            continue
        last[key.service, key.family] = max(one.times[-1], last.get((key.service, key.family), 0))
        step = np.diff(one.times[-_LEAST_SAMPLES:]).max(initial=0)
        if end.timestamp() - one.times[-1] <= max(_LATE_SECONDS, _LATE_STEPS * step):
            current.add((key.service, key.family))
    # A count of errors often has no points while there are none.
    current |= {(service, "errors") for service, family in current if family == "traffic"}
    return {key: datetime.fromtimestamp(time, UTC) for key, time in last.items() if key not in current}


def _blind(
    snapshot: Snapshot,
    series: Mapping[SeriesKey, Series],
    stopped: Mapping[tuple[str, str], datetime],
    metrics: Found,
) -> Iterator[BlindSpot]:
    service = snapshot.subject.service
    if service and metrics.cites and snapshot.topology.kind(service) in ("service", "proxy"):
        seen = {key.family for key in series if key.service == service and not key.peer}
        for family in _OF_REQUESTS:
            if family not in seen:
                yield BlindSpot(entity=service, aspect=family, last_seen=stopped.get((service, family)))
