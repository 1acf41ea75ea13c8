"""Ranks services by how likely each is to be the cause of an alert. docs/ranking.md gives the method."""

from collections.abc import Iterable
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.triage.ranking_logs import Logs
from sre_bot.triage.ranking_metrics import KEYS, find_moves
from sre_bot.triage.ranking_scores import CallGraph, Kind, Symptom, incident_onset, score
from sre_bot.triage.ranking_types import LogChange, MetricMove, RankedService, Ranking, RareLine

__all__ = ["LogChange", "MetricMove", "RankedService", "Ranking", "RareLine", "rank"]

_LONGEST_LEAD = 75 * 60.0
_CIRCUMSTANTIAL = 0.3
_WORTH_SHOWING = 0.15
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("cpu", "memory", "restarts", "saturation", "disk", "vanished"), "local"),
    **dict.fromkeys(("errors", "new", "surging"), "failing"),
    "latency": "slow",
}


def rank(
    metrics: pa.Table | None,
    logs: pa.Table | None,
    dependencies: pa.Table | None,
    alert_time: datetime,
    alerting_service: str | None = None,
) -> Ranking:
    """The tables have the columns of `sre.metrics`, `sre.logs` and `sre.dependencies`."""
    alert = alert_time.timestamp()
    earliest = alert - _LONGEST_LEAD
    edges = _with_columns(dependencies, ("caller", "callee")).to_pylist()
    graph = CallGraph((edge["caller"], edge["callee"]) for edge in edges)
    moves = find_moves(_with_columns(metrics, ("time", "service"), (*KEYS, "value")), earliest, alert)
    lines = Logs(_with_columns(logs, ("time", "service"), ("level", "message")))
    services = sorted({*moves, *lines.services})
    changes = {
        service: lines.changes(service, sorted(graph.callers[service]), earliest) for service in services
    }
    symptoms = {service: _symptoms(moves.get(service, []), changes[service]) for service in services}
    onset = incident_onset(symptoms, alert, alerting_service)
    scores = score(symptoms, graph, onset, alert, alerting_service)

    def suspect(service: str) -> RankedService:
        began = _began(symptoms[service])
        return RankedService(
            service,
            scores[service].value,
            None if began is None else datetime.fromtimestamp(began, UTC),
            tuple(move for move in moves.get(service, []) if move.strength >= _WORTH_SHOWING),
            tuple(change for change in changes[service] if change.strength >= _WORTH_SHOWING),
            lines.rare_lines(service, began or onset),
            scores[service].explained_by,
        )

    suspects = sorted(map(suspect, services), key=lambda suspect: -suspect.score)
    return Ranking(tuple(suspects), suspects[0].onset if suspects and suspects[0].stands_out else None)


def _symptoms(moves: list[MetricMove], changes: list[LogChange]) -> list[Symptom]:
    symptoms = [
        Symptom(_KINDS[change.kind], change.strength, change.first_seen.timestamp()) for change in changes
    ]
    for move in moves:
        kind = _KINDS.get(move.family, "circumstantial")
        strength = move.strength * (_CIRCUMSTANTIAL if kind == "circumstantial" else 1)
        symptoms.append(Symptom(kind, strength, move.onset.timestamp(), move.rise))
    return symptoms


def _began(symptoms: list[Symptom]) -> float | None:
    """The earliest of the symptoms that are at least half as strong as the strongest."""
    least = max(max((symptom.strength for symptom in symptoms), default=0.0) / 2, _WORTH_SHOWING)
    return min((symptom.onset for symptom in symptoms if symptom.strength >= least), default=None)


def _with_columns(
    table: pa.Table | None, required: tuple[str, str], optional: Iterable[str] = ()
) -> pa.Table:
    """The rows that have the required values, with null for each column that is missing."""
    table = pa.table({}) if table is None else table
    names = (*required, *optional)
    chosen = pa.table(
        {name: table[name] if name in table.column_names else pa.nulls(table.num_rows) for name in names}
    )
    return chosen.filter(pc.and_(*(pc.is_valid(chosen[name]) for name in required)))
