"""Says from a watch's samples whether the trouble has gone, or a fix has done nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np

from sre_bot.domain.watch import Fix, Symptom
from sre_bot.summaries.series import Floats

_FRESH = timedelta(minutes=5)
_BEFORE_FIX = timedelta(minutes=5)
_LAG = timedelta(minutes=2)
_STILL_BAD = 0.8
"""A fix did nothing if at least this share of the deviation at the time of the fix remains."""
_LATEST = 3
_TREND = 6


@dataclass(frozen=True)
class Calm:
    since: datetime
    seen_until: datetime


def smoothed(values: Floats) -> Floats:
    """The median of each sample and its neighbours, which a lone spike does not move."""
    padded = np.pad(values, 1, "edge")
    return np.median([padded[:-2], padded[1:-1], padded[2:]], axis=0)


def calm_of(symptoms: Sequence[Symptom], now: datetime) -> Calm | None:
    """The period in which every symptom has been normal, ignoring those with no recent samples."""
    stretches = [_calm_of(each) for each in symptoms if _is_fresh(each, now)]
    if not stretches or None in stretches:
        return None
    calm = [each for each in stretches if each]
    return Calm(max(each.since for each in calm), min(each.seen_until for each in calm))


def is_unchanged(symptoms: Sequence[Symptom], fix: Fix, patience: timedelta, now: datetime) -> bool:
    """Whether every symptom has recent samples, and those that were bad at the fix still are."""
    if now - fix.time < patience or not are_fresh(symptoms, now):
        return False
    lasted = []
    for symptom in symptoms:
        times, trouble = np.array(symptom.times), _trouble(symptom)
        before = trouble[(times >= (fix.time - _BEFORE_FIX).timestamp()) & (times <= fix.time.timestamp())]
        at_fix, latest = np.median(before if before.size else trouble[:1]), np.median(trouble[-_LATEST:])
        if at_fix > _allowance(symptom):
            has_waited = times[-1] >= (fix.time + patience - _LAG).timestamp()
            lasted.append(has_waited and latest >= _STILL_BAD * at_fix and not _may_be_over(symptom))
    return bool(lasted) and all(lasted)


def are_fresh(symptoms: Sequence[Symptom], now: datetime) -> bool:
    return all(_is_fresh(each, now) for each in symptoms)


def _may_be_over(symptom: Symptom) -> bool:
    """Whether a high value may only be lagging: a long average sinking, or a counter that has stopped."""
    moves = np.diff(_trouble(symptom))
    is_sinking = moves.size >= _TREND and (moves[-_TREND:] < 0).all()
    is_count = symptom.gauge == "alert" and symptom.unit is None and (moves >= 0).all()
    return bool(is_sinking or (is_count and not moves[-_TREND:].any()))


def _calm_of(symptom: Symptom) -> Calm | None:
    trouble = _trouble(symptom)
    is_sampled = symptom.gauge in ("alert", "metric")
    bad = np.flatnonzero((smoothed(trouble) if is_sampled else trouble) > _allowance(symptom))
    first = int(bad[-1]) + 1 if bad.size else 0
    if first == len(trouble):
        return None
    return Calm(*(datetime.fromtimestamp(symptom.times[at], UTC) for at in (first, -1)))


def _trouble(symptom: Symptom) -> Floats:
    """Each sample's distance from the usual level, positive in the bad direction."""
    trouble: Floats = (np.array(symptom.values) - symptom.usual) * np.sign(symptom.worst - symptom.usual)
    return trouble


def _allowance(symptom: Symptom) -> float:
    return abs(symptom.calm - symptom.usual)


def _is_fresh(symptom: Symptom, now: datetime) -> bool:
    return bool(symptom.times) and symptom.times[-1] >= (now - _FRESH).timestamp()
