"""Groups in an error tracker that are new, spiking, or counted by the alert."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta

from sre_bot.domain.topology import OWN_CODE
from sre_bot.sources.table import Row
from sre_bot.summaries.log_events import read_event
from sre_bot.summaries.metric_names import family_of
from sre_bot.triage.detect.failing_line import lines_of
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.findings import Finding, NewError, Trend
from sre_bot.triage.gather import state
from sre_bot.triage.gather.failures import peer_of, read_failure
from sre_bot.triage.gather.reader import Scope
from sre_bot.triage.gather.snapshot import LOG_HISTORY, METRIC_HISTORY, Snapshot

_STILL_HAPPENING = timedelta(minutes=15)
_QUIET = timedelta(minutes=3)
_SPIKE = 3
_A_FEW = 3
_MANY = 15
"""An error group with this many events gets half of the full strength."""
_MOST_LOCATED = 4
_STRENGTHS: dict[Trend, float] = {"new": 1.0, "surging": 0.9, "ongoing": 0.6}
_UNLOCATED = dict.fromkeys(("file", "line", "function", "revision"))


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    errors = await _errors(snapshot, snapshot.near)
    assumed = await snapshot.shared(state.assumed_environment)
    # An error tracker may merge environments unless it is asked for one.
    if assumed and any(row["environment"] != assumed for row, _ in errors):
        errors = await _errors(snapshot, Scope(snapshot.near.services, assumed))
    return await _findings(snapshot, errors)


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    near = snapshot.near.services
    coded = [name for name in snapshot.topology.names if snapshot.topology.kind(name) in OWN_CODE]
    far = [name for name in leads.entities[:3] if near and name not in near and name in coded]
    if not far:
        return []
    errors = await _findings(snapshot, await _errors(snapshot, await state.scope_of(snapshot, far)))
    return [*errors, *await lines_of(snapshot, errors[:1])]


async def _errors(snapshot: Snapshot, scope: Scope) -> list[tuple[Row, Trend]]:
    """The notable error groups with their trends: new before surging before ongoing, then by count."""
    window = snapshot.window(LOG_HISTORY)
    rows = (await snapshot.reader.errors(scope, window)).rows
    notable = [(row, trend) for row in rows if (trend := _trend(row, snapshot))]
    notable.sort(key=lambda pair: (-_STRENGTHS[pair[1]], -(pair[0]["count"] or 0)))
    ids = [row["id"] for row, _ in notable[:_MOST_LOCATED] if row["id"]]
    located = (
        {_key(row): row for row in (await snapshot.reader.errors(scope, window, ids)).rows} if ids else {}
    )
    return [(located.get(_key(row), _UNLOCATED | row), trend) for row, trend in notable]


def _trend(row: Row, snapshot: Snapshot) -> Trend | None:
    start, end = snapshot.window(LOG_HISTORY)
    count, total, first = row["count"] or 0, row["total"], row["first_seen"]
    if not row["service"] or count < _A_FEW or (row["last_seen"] or end) < snapshot.anchor - _STILL_HAPPENING:
        return None
    if first and first >= min(start, snapshot.anchor - METRIC_HISTORY):
        return "new"
    if first and total and count >= _SPIKE * max((total - count) * ((end - start) / (start - first)), _A_FEW):
        return "surging"
    subject = snapshot.subject
    counts_errors = "errors" in map(family_of, re.split(r"[:{]", f"{subject.title}:{subject.query}"))
    return "ongoing" if row["service"] == subject.service and counts_errors else None


async def _findings(snapshot: Snapshot, errors: Sequence[tuple[Row, Trend]]) -> list[NewError]:
    addresses = await snapshot.shared(state.addresses)
    found = []
    for row, trend in errors:
        title, count, first, last = (
            row["title"] or "untitled",
            row["count"],
            row["first_seen"],
            row["last_seen"],
        )
        failure = read_failure(read_event(title), title, row["service"], snapshot.playbooks)
        silence = max(_QUIET, 5 * (last - first) / (row["total"] or count)) if first and last else None
        error = NewError(
            entity=row["service"],
            onset=first if trend == "new" else None,
            end=last if silence and last + silence < snapshot.now else None,
            strength=_STRENGTHS[trend] * count / (count + _MANY),
            cites=row["cites"],
            url=row["url"],
            failure=failure,
            trend=trend,
            count=count,
            peer=peer_of(failure, row["service"], snapshot.topology, addresses),
            first_ever=first,
            **{
                name: row[name]
                for name in ("total", "users", "endpoint", "file", "line", "revision", "source")
            },
        )
        found.append(error)
    return found


def _key(row: Row) -> tuple[str, ...]:
    return row["source"], row["id"], row["environment"]
