"""A bounded sample of the traces through the alerting service, from before the alert until after it."""

from datetime import timedelta

from sre_bot.triage.gather import state
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.snapshot import Snapshot

_HISTORY = timedelta(hours=1)
_AFTERMATH = timedelta(minutes=10)
"""Later traces are left out, so that a fault which has since been fixed still explains its alert."""


async def read_spans(snapshot: Snapshot) -> Found:
    if snapshot.is_frugal:
        return Found(complete=False)
    service, environment = snapshot.subject.service, snapshot.subject.environment
    window = snapshot.anchor - _HISTORY, min(snapshot.anchor + _AFTERMATH, snapshot.now)
    found = await snapshot.reader.spans(service, environment, window)
    # A database or a proxy seldom has spans, but the requests that concern it pass through its neighbours.
    neighbours = [*snapshot.topology.callers(service), *snapshot.topology.callees(service)] if service else []
    if found.complete and not found.table.num_rows and neighbours:
        found = await snapshot.reader.spans(neighbours[0], environment, window)
    return found if environment else found.within(state.production_among(found))
