"""Infers vanished instances and restarts from where series begin and end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sre_bot.sources.vendors.prometheus.catalog import MetricCatalog
from sre_bot.sources.vendors.prometheus.grid import TimeGrid, Values
from sre_bot.sources.vendors.prometheus.readings import PartyReading, combined
from sre_bot.sources.vendors.prometheus.recipes import RESTARTS, STARTED, UP

_OVERLAP = 600
"""Seconds for which a new instance may run beside the one that it replaces."""


def with_lifetimes(
    readings: Sequence[PartyReading], catalog: MetricCatalog, grid: TimeGrid
) -> Iterator[PartyReading]:
    instances = defaultdict(list)
    for one in readings:
        if one.measure == STARTED or (one.measure == UP and catalog.best[one.party, UP].vanishes):
            instances[one.party, one.measure].append(one)
        else:
            yield one
    for (party, measure), found in instances.items():
        found = [one for one in found if not np.isnan(one.values).all()]
        if measure == UP:
            yield from _with_vanished(found, grid)
        elif found and (party, RESTARTS) not in catalog.best:
            counts = combined([_restarts(one.values, grid.times) for one in found])
            yield replace(found[0], measure=RESTARTS, values=counts, series=None)


def _with_vanished(instances: Sequence[PartyReading], grid: TimeGrid) -> Iterator[PartyReading]:
    """An instance that is gone is down, until another takes its place."""
    spans = [np.flatnonzero(~np.isnan(one.values))[[0, -1]] for one in instances]
    earliest = min((first for first, _ in spans), default=0)
    births = sorted((first, index) for index, (first, _) in enumerate(spans) if first > earliest)
    for index in sorted(range(len(instances)), key=lambda index: spans[index][1]):
        last, values = spans[index][1], instances[index].values.copy()
        heirs = [
            one for one in births if one[1] != index and grid.times[one[0]] > grid.times[last] - _OVERLAP
        ]
        heirs = [one for one in heirs if spans[one[1]][1] > last]
        values[last + 1 : heirs[0][0] if heirs else None] = 0
        births = [one for one in births if one not in heirs[:1]]
        yield replace(instances[index], values=values)


def _restarts(started: Values, times: Values) -> Values:
    """Counts start times that are later than the previous sample.

    Workers behind one port report their different start times in turn, which is no restart.
    """
    seen = np.flatnonzero(~np.isnan(started))
    newest = np.maximum.accumulate(started[seen])
    # A start time worked out from an uptime wobbles by as much as a scrape is old.
    is_new = (
        (np.diff(newest) > 2)
        & (newest[1:] > times[seen[:-1]] - 360)
        & (np.diff(newest) > (times[seen[:-1]] - newest[:-1]) / 2)
    )
    counts = np.zeros(len(started))
    counts[seen[1:][is_new]] = 1
    return np.where(np.arange(len(started)) >= seen[0], np.cumsum(counts), np.nan)
