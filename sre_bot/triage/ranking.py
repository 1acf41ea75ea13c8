"""Ranks services by how likely each is to be the cause of an alert. docs/ranking.md gives the method."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.summaries.series import epoch_seconds
from sre_bot.triage.ranking_logs import Logs
from sre_bot.triage.ranking_metrics import KEYS, find_delay, find_moves, traffic_shares
from sre_bot.triage.ranking_scores import CallGraph, Kind, Symptom, in_step, incident_onset, relevance, score
from sre_bot.triage.ranking_types import LogChange, MetricMove, RankedService, Ranking, RareLine

__all__ = ["LogChange", "MetricMove", "RankedService", "Ranking", "RareLine", "rank"]

_LONGEST_LEAD = 75 * 60.0
_AFTERMATH = 10 * 60.0
"""Later samples are left out, so that a fault which has since been fixed still explains its alert."""
_WORTH_SHOWING = 0.15
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("cpu", "memory", "restarts", "saturation", "disk"), "starved"),
    **dict.fromkeys(("errors", "new", "surging"), "failing"),
    "latency": "slow",
    "vanished": "cut short",
}
_WEIGHTS: dict[Kind, float] = {
    "starved": 1.3,
    "slow": 1.0,
    "failing": 1.0,
    "cut short": 0.5,
    "circumstantial": 0.3,
}


@dataclass(frozen=True)
class _Findings:
    moves: list[MetricMove]
    changes: list[LogChange]

    def symptoms(self) -> list[Symptom]:
        return [
            *(_symptom(move.family, move.strength, move.onset, move.rise) for move in self.moves),
            *(_symptom(change.kind, change.strength, change.first_seen, None) for change in self.changes),
        ]


def rank(
    metrics: pa.Table | None,
    logs: pa.Table | None,
    dependencies: pa.Table | None,
    alert_time: datetime,
    alerting_service: str | None = None,
) -> Ranking:
    """The tables have the columns of `sre.metrics`, `sre.logs` and `sre.dependencies`."""
    alert = alert_time.timestamp()
    samples = _with_columns(metrics, ("time", "service"), (*KEYS, "value"))
    samples = samples.filter(epoch_seconds(samples["time"]) <= alert + _AFTERMATH)
    lines = Logs(_with_columns(logs, ("time", "service"), ("level", "message")))
    edges = _with_columns(dependencies, ("caller", "callee")).to_pylist()
    graph = CallGraph((edge["caller"], edge["callee"]) for edge in edges)

    findings = _examine(samples, lines, graph, alert)
    symptoms = {service: found.symptoms() for service, found in findings.items()}
    onset = incident_onset(symptoms, alert, alerting_service)
    symptoms = in_step(symptoms, onset, alert)
    scores = score(symptoms, graph)
    traffic = traffic_shares(samples, alerting_service)

    def suspect(service: str) -> RankedService:
        began = _began(symptoms[service])
        return RankedService(
            service,
            scores[service].value * relevance(service, alerting_service, graph, traffic.get(service, 1.0)),
            None if began is None else datetime.fromtimestamp(began, UTC),
            tuple(move for move in findings[service].moves if move.strength >= _WORTH_SHOWING),
            tuple(change for change in findings[service].changes if change.strength >= _WORTH_SHOWING),
            lines.rare_lines(service, began or onset),
            scores[service].explained_by,
        )

    suspects = sorted(map(suspect, findings), key=lambda suspect: -suspect.score)
    return Ranking(tuple(suspects), suspects[0].onset if suspects and suspects[0].stands_out else None)


def _examine(samples: pa.Table, lines: Logs, graph: CallGraph, alert: float) -> dict[str, _Findings]:
    earliest = alert - _LONGEST_LEAD
    moves = find_moves(samples, earliest, alert)
    findings = {}
    for service in sorted({*moves, *lines.times}):
        callers = sorted(graph.callers[service])
        delays = filter(
            None, (find_delay(caller, service, lines.times, earliest, alert) for caller in callers)
        )
        moved = sorted([*moves.get(service, []), *delays], key=lambda move: -move.strength)
        findings[service] = _Findings(moved, lines.changes(service, callers, earliest))
    return findings


def _symptom(what: str, strength: float, onset: datetime, rise: float | None) -> Symptom:
    kind = _KINDS.get(what, "circumstantial")
    return Symptom(kind, strength * _WEIGHTS[kind], onset.timestamp(), rise)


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
