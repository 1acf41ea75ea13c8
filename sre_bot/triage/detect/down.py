"""Instances that have stopped answering their monitor."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

import numpy as np

from sre_bot.summaries.series import Series
from sre_bot.triage.findings import Down, Finding
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import all_series
from sre_bot.triage.gather.snapshot import Snapshot

_PARTIAL_OUTAGE_STRENGTH = 0.7


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    metrics = await snapshot.shared(state.metrics)
    fleets: dict[str, dict[str, Series]] = defaultdict(dict)
    for key, series in all_series(metrics.where("family", ["up"])):
        fleets[key.service][key.series or key.service] = series
    found = (_outage(service, fleet, snapshot.anchor, metrics.cites) for service, fleet in fleets.items())
    return list(filter(None, found))


def _outage(
    service: str, fleet: Mapping[str, Series], anchor: datetime, cites: tuple[int, ...]
) -> Down | None:
    """The outage of the instances that were down when the alert fired, or are down now."""
    spells = {name: spell for name, one in fleet.items() if (spell := _spell_down(one, anchor.timestamp()))}
    if not spells:
        return None
    began = max(start for start, _ in spells.values())
    # An instance that a rollout or a move replaced is gone, not down.
    latest = min(one.times[0] for one in fleet.values())
    newcomers = [
        name for name, one in fleet.items() if name not in spells and one.times[0] > max(latest, began - 600)
    ]
    if len(newcomers) >= len(spells):
        return None
    ends = [end for _, end in spells.values()]
    return Down(
        entity=service,
        onset=datetime.fromtimestamp(began, UTC),
        end=None if None in ends else datetime.fromtimestamp(max(filter(None, ends)), UTC),
        strength=1.0 if len(spells) == len(fleet) else _PARTIAL_OUTAGE_STRENGTH,
        cites=cites,
        instances=tuple(sorted(spells)),
        total=len(fleet),
    )


def _spell_down(series: Series, anchor: float) -> tuple[float, float | None] | None:
    at_alert = max(int(np.searchsorted(series.times, anchor, "right")) - 1, 0)
    inside = next((index for index in (at_alert, len(series.times) - 1) if series.values[index] < 1), None)
    if inside is None:
        return None
    up = np.flatnonzero(series.values >= 1)
    earlier, later = up[up < inside], up[up > inside]
    start = series.times[earlier[-1] + 1 if len(earlier) else 0]
    return float(start), float(series.times[later[0]]) if len(later) else None
