"""Finds the instance, endpoint, version or zone behind most of a suspect's failures, slowness or load."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from operator import add

from sre_bot.summaries.episodes import calm_level
from sre_bot.summaries.series import Series, epoch_seconds, split_series
from sre_bot.triage.detect.concentration import Trouble, concentration, is_dimension, leading_value
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.findings import Concentration, Finding, MetricShift
from sre_bot.triage.gather import state
from sre_bot.triage.gather.snapshot import LOG_HISTORY, Snapshot

_TROUBLES: dict[str, Trouble] = {"errors": "failures", "latency": "slowness", "traffic": "load"}
_ID_IN_A_PATH = re.compile(r"/(?:\d+|[\da-f-]{16,})(?=/|$)")
"""Some libraries label a request with its path, and not with its route."""
_STILL_THERE = 60.0
_WORSE = 1.5
Levels = Mapping[str, tuple[float, float]]
"""Before and after, for each value of a dimension."""


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    risen = {
        (one.entity, one.family): one.onset
        for one in leads.known
        if isinstance(one, MetricShift) and one.entity in leads.entities[:3] and one.family in _TROUBLES
        if one.rose and not one.peer
    }
    if not risen:
        return []
    scope = await state.scope_of(snapshot, dict.fromkeys(entity for entity, _ in risen))
    found = await snapshot.reader.metric_view(scope, snapshot.window(LOG_HISTORY), "dimensions")
    compared: dict[tuple[str, str], dict[str, dict[str, tuple[float, float]]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    newest = float(epoch_seconds(found.table["time"]).max()) if found.table.num_rows else 0.0
    keys = ("service", "dimension", "family", "series", "peer", "metric")
    for series in split_series(found.table, keys) if found.table.num_rows else ():
        service, dimension, family, value, peer, _ = series.key
        # A version or an instance that has since been replaced is not compared with its successor.
        is_current = series.times[-1] >= newest - _STILL_THERE
        if dimension and value and not peer and is_dimension(dimension) and is_current:
            began = risen.get((service, family)) or leads.onset
            known, route = compared[service, dimension][family], _ID_IN_A_PATH.sub("/{id}", value)
            (before, after), earlier = levels(series, began), known.get(route, (0.0, 0.0))
            together = max if family == "latency" else add
            known[route] = together(before, earlier[0]), together(after, earlier[1])
    return [
        finding
        for (service, dimension), families in compared.items()
        for family in _TROUBLES
        if (service, family) in risen
        for finding in _leader(service, dimension, family, families, leads.onset, found.cites)
    ]


def levels(series: Series, began: datetime) -> tuple[float, float]:
    after = series.times >= began.timestamp()
    since = series.values[after]
    before = calm_level(series.values[~after]) if not after.all() else 0.0
    return before, float(since[len(since) // 2 :].mean()) if len(since) else 0.0


def _leader(
    service: str,
    dimension: str,
    family: str,
    families: Mapping[str, Levels],
    onset: datetime,
    cites: tuple[int, ...],
) -> Iterator[Concentration]:
    extra = {
        value: after - before
        for value, (before, after) in families[family].items()
        if after > _WORSE * before
    }
    serving = [value for value, (_, after) in families["traffic"].items() if after > 0]
    if len(serving) < 2:
        return
    if family == "latency":
        # Compare latencies as equals, not weighted by each value's share of the requests.
        usual = dict.fromkeys(families[family], 1.0)
    else:
        usual = {value: pair[family == "errors"] for value, pair in families["traffic"].items()}
    if leader := leading_value(_TROUBLES[family], extra, usual):
        yield concentration(_TROUBLES[family], dimension, leader, service, onset, cites)
