"""Finds warnings that predate the incident, since the cause of a slow build-up is not new."""

from collections.abc import Iterable
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.topology import STORES
from sre_bot.summaries.groups import group_rows
from sre_bot.summaries.log_events import read_event
from sre_bot.summaries.log_events.levels import PROBLEM_LEVELS
from sre_bot.summaries.patterns import find_patterns
from sre_bot.summaries.series import Floats, epoch_seconds
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.detect.logs import is_of_start_up
from sre_bot.triage.detect.ranking.logs import is_flurry
from sre_bot.triage.findings import Finding, MetricShift, NewError, StandingWarning
from sre_bot.triage.gather import state
from sre_bot.triage.gather.failures import read_failure
from sre_bot.triage.gather.identifiers import stems_in
from sre_bot.triage.gather.snapshot import Snapshot

_MOST = 3


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    logs, lead = await snapshot.shared(state.logs), next(iter(leads.findings), None)
    peer = lead.peer if isinstance(lead, NewError) else None
    service = peer if peer and leads.topology.kind(peer) in STORES else leads.entities[0]
    shifts = (one for one in leads.known if isinstance(one, MetricShift) and one.entity == service)
    filling = stems_in(" ".join(one.family for one in shifts if one.gradual))
    # Services log routine warnings, so theirs must mention the climbing resource. Any from a store counts.
    is_store = leads.topology.kind(service) in STORES
    if not (logs.table and (is_store or filling)):
        return []
    started = (await state.watched_since(snapshot)).get(service)
    lines = _commonest_warnings(logs.table, service, leads.onset, snapshot.now, started)
    failures = {line: read_failure(read_event(line), line, service, snapshot.playbooks) for line in lines}
    return [
        StandingWarning(entity=service, cites=logs.holding(service, line), quote=failure.quote)
        for line, failure in failures.items()
        if not (failure.playbook and failure.playbook.knock_on)
        if is_store or filling & stems_in(failure.quote)
    ]


def _commonest_warnings(
    logs: pa.Table, service: str, onset: datetime, now: datetime, started: float | None
) -> list[str]:
    is_own = pc.and_(pc.equal(logs["service"], service), pc.is_in(logs["level"], pa.array(PROBLEM_LEVELS)))
    own = logs.filter(is_own)
    if not own.num_rows:
        return []
    times, messages = epoch_seconds(own["time"]), own["message"].fill_null("")
    # If the climb is older than the logs, no line can predate it, so accept them all.
    until = onset.timestamp() if times.min() < onset.timestamp() else np.inf
    patterns = group_rows([find_patterns(messages).ids], times)
    standing = [
        rows for rows in patterns if times[rows[0]] < until and not _has_passed(times[rows], now, started)
    ]
    standing.sort(key=lambda rows: -np.count_nonzero(times[rows] < until))
    return [messages[int(rows[0])].as_py() for rows in standing[:_MOST]]


def _has_passed(times: Floats, now: datetime, started: float | None) -> bool:
    """Whether the warning was a one-off. A single line may be from an hourly check, unless it came at
    start-up."""
    return is_flurry(times, now.timestamp()) if len(times) > 1 else is_of_start_up(times[0], started)
