"""Calls, and steps within a service, that multiplied or stopped within one request."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sre_bot.summaries.groups import Ids, pair
from sre_bot.summaries.series import quantile
from sre_bot.triage.detect.traces.forest import NONE, Forest
from sre_bot.triage.detect.traces.surges import LEAST_BEFORE, Surge, find_surge
from sre_bot.triage.findings import CallCount

_LEAST_FACTOR = 1.8
_LEAST_GROWTH = 1.2
_USUALLY = 0.9
_ESTABLISHED = 25
_LONG_ABSENCE = 2
"""An occasional step has stopped once it is absent this many times longer than ever before."""
_MOST_STEPS = 30
"""The most child steps examined per operation. With more than this, their names probably contain ids."""
_KNOCK_ON = 0.25


@dataclass(frozen=True)
class _Change:
    surge: Surge
    step: int
    """One of the spans that were counted."""
    before: float
    after: float


def find_call_counts(forest: Forest) -> Iterator[tuple[CallCount, Surge]]:
    changes = list(_changes(forest))
    stopped = [change.surge.hits for change in changes if change.after < change.before]
    # A request that fails or ends early in one service ends early in its callers too.
    failed = np.flatnonzero(forest.failed)
    is_call = forest.callee[failed] != NONE
    knock_on = forest.above(
        np.concatenate([failed[is_call], forest.entry[np.concatenate([failed, *stopped])]])
    )
    strongest: dict[tuple[str, str, bool], tuple[CallCount, Surge]] = {}
    for change in changes:
        hits, step = change.surge.hits, change.step
        example, fell = int(hits[len(hits) // 2]), change.after < change.before
        target = forest.service[step] if forest.callee[step] == NONE else forest.callee[step]
        inherited = float(knock_on[forest.entry[hits]].mean()) if fell else 0.0
        size = 1 - min(change.before, change.after) / max(change.before, change.after)
        found = CallCount(
            entity=forest.names[forest.service[example]],
            callee=forest.names[target],
            onset=change.surge.onset,
            strength=change.surge.certainty * size * (1 - (1 - _KNOCK_ON) * inherited),
            before=change.before,
            after=change.after,
            operation=forest.value("operation", step),
            ended_after=_last_callee(forest, hits) if fell else None,
            trace_id=forest.value("trace_id", example),
            url=forest.value("url", example),
        )
        key = (found.entity, found.callee, fell)
        if key not in strongest or found.strength > strongest[key][0].strength:
            strongest[key] = found, change.surge
    yield from strongest.values()


def _last_callee(forest: Forest, parents: Ids) -> str | None:
    """The entity whose answer was the last thing that most of these spans waited for."""
    steps = forest.children[np.isin(forest.parent[forest.children], parents)]
    steps = steps[np.lexsort((forest.start[steps], forest.parent[steps]))]
    callees = forest.callee[steps[np.diff(forest.parent[steps], append=NONE) != 0]]
    counts = np.bincount(callees[callees != NONE], minlength=1)
    return forest.names[counts.argmax()] if 2 * counts.max() > len(parents) else None


def _changes(forest: Forest) -> Iterator[_Change]:
    # A call is one step, whoever it goes to; other spans are told apart by their names.
    is_call = forest.callee != NONE
    step = pair(forest.callee + 1, np.where(is_call, 0, forest.operation))
    children = forest.children[forest.whole[forest.children] & ~is_call[forest.parent[forest.children]]]
    operation = forest.step
    below = {
        operation[forest.parent[own[0]]]: own for own in forest.grouped(children, operation[forest.parent])
    }
    place = np.zeros(len(forest), np.int64)
    for parents in forest.grouped(np.flatnonzero(forest.whole & ~is_call), operation):
        if len(parents) <= LEAST_BEFORE or operation[parents[0]] not in below:
            continue
        place[parents] = np.arange(len(parents))
        steps = sorted(forest.grouped(below[operation[parents[0]]], step), key=len, reverse=True)
        for made in steps[:_MOST_STEPS]:
            counts = np.bincount(place[forest.parent[made]], minlength=len(parents))
            yield from filter(
                None, (find(forest, parents, counts, int(made[0])) for find in (_stop, _growth))
            )


def _stop(forest: Forest, parents: Ids, counts: Ids, step: int) -> _Change | None:
    surge = find_surge(forest, parents, counts == 0)
    if surge is None:
        return None
    before, after = np.split(counts, [len(surge.before)])
    # A step that only some requests take comes and goes with the mix of requests.
    made = np.flatnonzero(before)
    is_usual = len(made) >= _USUALLY * len(before) and (
        len(before) >= _ESTABLISHED or forest.failed[surge.hits].all()
    )
    if not is_usual and (after.any() or len(after) < _LONG_ABSENCE * np.diff(made, prepend=-1).max()):
        return None
    return _Change(surge, step, quantile(before[before > 0].astype(np.float64), 0.5), 0.0)


def _growth(forest: Forest, parents: Ids, counts: Ids, step: int) -> _Change | None:
    """Finds more calls per request, among requests that make the call, so the request mix is ignored."""
    makes = np.flatnonzero(counts)
    made = counts[makes].astype(np.float64)
    usual = quantile(made[: max(len(made) // 6, LEAST_BEFORE)], 0.75)
    many = made >= _LEAST_FACTOR * usual
    surge = find_surge(forest, parents[makes], many)
    if surge is None:
        return None
    split = len(surge.before)
    before, after = quantile(made[:split], 0.5), quantile(made[split:][many[split:]], 0.5)
    # The total must grow too. Otherwise the requests with few calls have merely gone away.
    in_all = counts[makes[split] :].mean() / counts[: makes[split]].mean()
    return _Change(surge, step, before, after) if after > before and in_all > _LEAST_GROWTH else None
