"""Ranks services by how likely each is to be the cause of an alert. docs/ranking.md gives the method."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.summaries.series import find_shift, split_series
from sre_bot.triage.ranking_logs import Logs
from sre_bot.triage.ranking_types import LogChange, MetricMove, RankedService, Ranking, RareLine

__all__ = ["LogChange", "MetricMove", "RankedService", "Ranking", "RareLine", "rank"]

LONGEST_LEAD = timedelta(minutes=75)
_LOCAL = {"cpu", "memory", "restarts", "saturation", "disk"}


def rank(
    metrics: pa.Table | None,
    logs: pa.Table | None,
    dependencies: pa.Table | None,
    alert_time: datetime,
    alerting_service: str | None = None,
) -> Ranking:
    earliest = (alert_time - LONGEST_LEAD).timestamp()
    moves: dict[str, list[MetricMove]] = defaultdict(list)
    keys = ["service", "metric", "series", "family", "unit"]
    for series in split_series(_with_columns(metrics, *keys, "value"), keys):
        service, metric, name, family, unit = series.key
        shift = find_shift(series.times, series.values, earliest)
        found = moves[service]
        if shift and shift.strength > 0.3:
            onset = datetime.fromtimestamp(shift.onset, UTC)
            found.append(
                MetricMove(metric, name, family, unit, shift.before, shift.after, onset, shift.strength)
            )
    lines = Logs(_with_columns(logs, "service", "level", "message"))
    edges = dependencies.to_pylist() if dependencies else []
    changes = {s: lines.changes(s, earliest) for s in {*moves, *lines.services}}
    local = {s: max((m.strength for m in moves[s] if m.family in _LOCAL), default=0) for s in changes}
    symptom = {
        s: max((m.strength for m in moves[s] if m.family in ("latency", "errors")), default=0)
        + max((c.strength for c in changes[s]), default=0)
        for s in changes
    }
    ranked = []
    for s in changes:
        callee = next(
            (e["callee"] for e in edges if e["caller"] == s and symptom.get(e["callee"], 0) > 0.6), None
        )
        began = min([m.onset for m in moves[s]] + [c.first_seen for c in changes[s]], default=None)
        ranked.append(
            RankedService(
                s,
                local[s] + symptom[s] * (0.4 if callee else 1),
                began,
                tuple(sorted(moves[s], key=lambda m: -m.strength)),
                tuple(changes[s]),
                lines.rare_lines(s, began.timestamp()) if began else (),
                callee,
            )
        )
    ranked.sort(key=lambda suspect: (-suspect.score, suspect.service))
    return Ranking(tuple(ranked), ranked[0].onset if ranked else None)


def _with_columns(table: pa.Table | None, *names: str) -> pa.Table:
    """The rows that have a time and a service, with null for each column that is missing."""
    table = pa.table({}) if table is None else table
    columns = {
        name: table[name] if name in table.column_names else pa.nulls(table.num_rows)
        for name in ("time", *names)
    }
    chosen = pa.table(columns)
    return chosen.filter(pc.and_(pc.is_valid(chosen["time"]), pc.is_valid(chosen["service"])))
