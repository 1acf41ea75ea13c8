"""Ranks services by how likely each is to be the cause of an alert. docs/extending.md has the method."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.topology import Topology
from sre_bot.summaries.series import epoch_seconds
from sre_bot.triage.detect.ranking.log_changes import A_HABIT, LogChange, RareLine
from sre_bot.triage.detect.ranking.logs import GroupedLogs
from sre_bot.triage.detect.ranking.metrics import KEYS, Measured, find_delay, measure
from sre_bot.triage.detect.ranking.results import MetricMove, RankedService, Ranking
from sre_bot.triage.detect.ranking.scores import in_context, incident_onset, relevant, score, timeliness
from sre_bot.triage.detect.ranking.symptoms import RankedSymptom, Reason, find_symptoms, kind_of
from sre_bot.triage.detect.ranking.unseen_calls import unseen_calls
from sre_bot.triage.detect.ranking.weights import Weights
from sre_bot.triage.detect.traces.survey import TraceSurvey
from sre_bot.triage.gather.log_coverage import LogCoverage

__all__ = ["LogChange", "MetricMove", "RankedService", "Ranking", "RareLine", "rank"]

_LONGEST_LEAD = 75 * 60.0
_AFTERMATH = 10 * 60.0
"""Later samples are left out, so that a fault which has since been fixed still explains its alert."""
_WORTH_SHOWING = 0.15


@dataclass(frozen=True)
class Examination:
    """What the data shows, before any of it is weighed."""

    measured: Measured
    lines: GroupedLogs
    from_logs: Mapping[str, Sequence[MetricMove | LogChange]]
    traces: TraceSurvey
    topology: Topology
    alert: float
    alerting: str | None


def rank(
    metrics: pa.Table | None,
    logs: pa.Table | None,
    dependencies: Topology | pa.Table | None,
    alert_time: datetime,
    alerting_service: str | None = None,
    traces: TraceSurvey | None = None,
    log_coverage: Mapping[str, LogCoverage] | None = None,
    watched_since: Mapping[str, float] | None = None,
) -> Ranking:
    """The tables have the columns of `sre.metrics`, `sre.logs` and `sre.dependencies`."""
    seen = examine(
        metrics, logs, dependencies, alert_time, alerting_service, traces, log_coverage, watched_since
    )
    return weigh(seen, Weights())


def examine(
    metrics: pa.Table | None,
    logs: pa.Table | None,
    dependencies: Topology | pa.Table | None,
    alert_time: datetime,
    alerting_service: str | None,
    traces: TraceSurvey | None,
    log_coverage: Mapping[str, LogCoverage] | None = None,
    watched_since: Mapping[str, float] | None = None,
) -> Examination:
    alert, traces = alert_time.timestamp(), traces or TraceSurvey()
    earliest = alert - _LONGEST_LEAD
    samples = _with_columns(metrics, ("time", "service"), (*KEYS, "value"))
    measured = measure(samples.filter(epoch_seconds(samples["time"]) <= alert + _AFTERMATH), earliest)
    logs = _with_columns(logs, ("time", "service"), ("level", "message"))
    lines = GroupedLogs(logs, log_coverage or {}, watched_since)
    topology = dependencies if isinstance(dependencies, Topology) else _topology(dependencies)
    topology = topology.extended(chain(traces.calls, *measured.links.values()))
    from_logs: dict[str, list[MetricMove | LogChange]] = {}
    for service in lines.times:
        callers = topology.callers(service)
        delays = (find_delay(caller, service, lines.times, earliest) for caller in callers)
        from_logs[service] = [*filter(None, delays), *lines.changes(service, callers, earliest)]
    return Examination(measured, lines, from_logs, traces, topology, alert, alerting_service)


def weigh(seen: Examination, weights: Weights) -> Ranking:
    alert, alerting = seen.alert, seen.alerting
    found = find_symptoms(seen.measured, seen.from_logs, seen.traces.findings, weights)
    onset = incident_onset(found, alert, alerting)

    def in_step(symptom: RankedSymptom) -> float:
        return timeliness(symptom, onset, alert, weights)

    timed = {name: [replace(s, strength=s.strength * in_step(s)) for s in found[name]] for name in found}
    symptoms = in_context(timed, alerting, seen.traces.covered, weights)
    # Guess missing calls only if the graph comes from client metrics, which cover some calls and not all.
    is_patchy = any(seen.measured.links.values()) and not seen.traces.calls
    topology = seen.topology.extended(unseen_calls(symptoms, alerting, seen.topology) if is_patchy else ())
    scores = score(symptoms, topology, weights)
    values = relevant(scores, alerting, topology, seen.measured.traffic_share, weights)

    def shown(reasons: Iterable[Reason]) -> list[Reason]:
        """The reasons that are strong enough to show, strongest first."""
        timely = [(reason, reason.strength * in_step(RankedSymptom.of(reason))) for reason in reasons]
        timely.sort(key=lambda each: -each[1] * weights.of(kind_of(each[0])))
        return [reason for reason, strength in timely if strength >= _least_shown(reason)]

    def suspect(service: str) -> RankedService:
        own = shown((*seen.measured.moves.get(service, ()), *seen.from_logs.get(service, ())))
        clear = [s for s in symptoms[service] if s.reason.strength * in_step(s) >= _WORTH_SHOWING]
        loudest = max((s.strength for s in clear), default=0.0)
        began = min((s.onset for s in clear if s.onset and 2 * s.strength >= loudest), default=None)
        return RankedService(
            service,
            values[service],
            None if began is None else datetime.fromtimestamp(began, UTC),
            tuple(reason for reason in own if isinstance(reason, MetricMove)),
            tuple(reason for reason in own if isinstance(reason, LogChange)),
            seen.lines.rare_lines(service, began or onset),
            scores[service].explained_by,
        )

    suspects = sorted(map(suspect, sorted(symptoms)), key=lambda suspect: -suspect.score)
    return Ranking(tuple(suspects), suspects[0].onset if suspects and suspects[0].stands_out else None)


def _least_shown(reason: Reason) -> float:
    """The strength needed to be shown. Lower for a new log pattern, which often says what happened."""
    is_new = isinstance(reason, LogChange) and reason.kind == "new" and reason.count >= A_HABIT
    return _WORTH_SHOWING / 3 if is_new else _WORTH_SHOWING


def _topology(dependencies: pa.Table | None) -> Topology:
    edges = _with_columns(dependencies, ("caller", "callee")).to_pylist()
    return Topology((edge["caller"], edge["callee"]) for edge in edges)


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
