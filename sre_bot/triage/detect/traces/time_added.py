"""Where requests now spend longer: in a service's own work, in what is not traced, or on the wire."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sre_bot.domain.topology import Edge
from sre_bot.summaries.groups import Ids, group_rows
from sre_bot.summaries.series import Floats, quantile
from sre_bot.triage.detect.ranking.links import ends_at_fault
from sre_bot.triage.detect.traces.forest import NONE, Forest
from sre_bot.triage.detect.traces.surges import LEAST_BEFORE, Surge, find_surge
from sre_bot.triage.findings import TimeAdded

_SLOW = ((2, 0.005), (3, 0.03), (6, 0.15), (20, 1.0))
"""Thresholds for slow, as (factor, seconds): over `factor` times the usual duration plus `seconds`."""
_STALL, _STALL_RARITY = 1.0, 3.0
"""Chance seldom adds a whole second, so fewer such calls are needed."""
_NEGLIGIBLE = 0.01
_CLEAR_SIZE = 1.0
"""On the log scale: about three times as long gets a size of 0.5."""

_Found = tuple[TimeAdded, Surge]


def find_time_added(forest: Forest) -> Iterator[tuple[TimeAdded, Surge]]:
    is_call = forest.callee != NONE
    work = np.bincount(forest.entry, forest.own_seconds * ~is_call, len(forest)).astype(np.float64)
    entries = np.flatnonzero((forest.entry == np.arange(len(forest))) & forest.whole)
    slow_itself = {}
    for visits in forest.grouped(entries, forest.service):
        if found := _slowest(forest, visits, work, forest.names[forest.service[visits[0]]]):
            slow_itself[found[0].entity] = found[0].strength
            yield found

    answered = np.zeros(len(forest), np.bool_)
    answered[forest.parent[forest.served]] = True
    traced = {forest.names[service] for service in np.unique(forest.service)}
    links: dict[Edge, _Found | None] = {}
    for calls in forest.grouped(np.flatnonzero(is_call), forest.service, forest.callee):
        caller, callee = (forest.names[column[calls[0]]] for column in (forest.service, forest.callee))
        # Without the callee's span, network time cannot be told from the callee's own work.
        calls = calls[answered[calls]] if callee in traced else calls
        if len(calls) > LEAST_BEFORE:
            links[caller, callee] = _slowest(forest, calls, forest.own_seconds, callee)
    strengths = {link: found[0].strength if found else 0.0 for link, found in links.items()}
    for (caller, callee), end in ends_at_fault(strengths, slow_itself).items():
        if found := links[caller, callee]:
            added, surge = found
            if end == caller:
                yield replace(added, entity=caller, callee=callee), surge
            else:
                yield (
                    replace(added, caller=caller) if callee in traced else replace(added, seen_by=caller),
                    surge,
                )


def _slowest(forest: Forest, spans: Ids, seconds: Floats, entity: str) -> _Found | None:
    """The strongest slowdown in one operation, or in all together for when each has few calls."""
    common = [rows for rows in group_rows([forest.operation[spans]]) if len(rows) > LEAST_BEFORE]
    usual = np.full(len(spans), _usual(seconds[spans]))
    for rows in common:
        usual[rows] = _usual(seconds[spans[rows]])
    parts = [np.arange(len(spans)), *(rows for rows in common if len(rows) < len(spans))]
    found = (
        _added(forest, spans[part], seconds, factor * usual[part] + more, entity)
        for part in parts
        for factor, more in _SLOW
    )
    return max(filter(None, found), key=lambda each: each[0].strength, default=None)


def _usual(seconds: Floats) -> float:
    """The baseline duration, from the earliest spans only, since most of the sample may follow the onset."""
    return min(quantile(seconds[: max(len(seconds) // part, LEAST_BEFORE)], 0.5) for part in (3, 10))


def _added(forest: Forest, spans: Ids, seconds: Floats, slow: Floats, entity: str) -> _Found | None:
    surge = find_surge(forest, spans, seconds[spans] > slow, _STALL_RARITY * (slow.min() >= _STALL))
    if surge is None:
        return None
    example = int(surge.hits[np.argsort(seconds[surge.hits])[(len(surge.hits) - 1) // 2]])
    # Cap durations at the median slow call, so that one outlier cannot dominate the mean.
    after = float(seconds[example])
    means = [np.minimum(seconds[part], after).mean() + _NEGLIGIBLE for part in (surge.before, surge.after)]
    size = max(float(np.log(means[1] / means[0])), 0.0)
    alike = surge.before[forest.operation[surge.before] == forest.operation[example]]
    added = TimeAdded(
        entity=entity,
        onset=surge.onset,
        strength=surge.certainty * size / (size + _CLEAR_SIZE),
        before=quantile(seconds[alike if len(alike) else surge.before], 0.5),
        after=after,
        operation=forest.value("operation", example),
        trace_id=forest.value("trace_id", example),
        url=forest.value("url", example),
    )
    return added, surge
