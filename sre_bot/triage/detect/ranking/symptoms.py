"""Sorts what metrics, logs and traces show into a few kinds of symptom, each of one service."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sre_bot.triage.detect.ranking.links import ends_at_fault
from sre_bot.triage.detect.ranking.log_changes import LogChange
from sre_bot.triage.detect.ranking.metrics import Measured
from sre_bot.triage.detect.ranking.results import MetricMove
from sre_bot.triage.detect.ranking.weights import Weights
from sre_bot.triage.detect.traces.survey import TraceFinding
from sre_bot.triage.findings import CallCount, ErrorOrigin, TimeAdded

Kind = Literal[
    "starved",
    "adding_time",
    "failing_first",
    "multiplying",
    "cut_short",
    "slow",
    "failing",
    "circumstantial",
    "easing",
]
Reason = MetricMove | LogChange | TraceFinding

_FAMILIES: dict[str, Kind] = {
    **dict.fromkeys(("cpu", "memory", "restarts", "saturation", "disk"), "starved"),
    "errors": "failing",
    "latency": "slow",
}
_OF_CALLS = ("errors", "latency")


@dataclass(frozen=True)
class RankedSymptom:
    kind: Kind
    strength: float
    onset: float | None
    reason: Reason

    @classmethod
    def of(cls, reason: Reason, weight: float = 1.0) -> "RankedSymptom":
        onset = reason.first_seen if isinstance(reason, LogChange) else reason.onset
        return cls(kind_of(reason), reason.strength * weight, onset.timestamp() if onset else None, reason)

    @property
    def move(self) -> MetricMove | None:
        return self.reason if isinstance(self.reason, MetricMove) else None


Symptoms = dict[str, list[RankedSymptom]]


def find_symptoms(
    measured: Measured,
    from_logs: Mapping[str, Sequence[MetricMove | LogChange]],
    from_traces: Sequence[TraceFinding],
    weights: Weights,
) -> Symptoms:
    symptoms: Symptoms = {service: [] for service in (*measured.moves, *from_logs)}

    def add(service: str, reason: Reason, share: float = 1.0) -> None:
        symptoms.setdefault(service, []).append(RankedSymptom.of(reason, share * weights.of(kind_of(reason))))

    for service, moves in measured.moves.items():
        for move in moves:
            if not move.peer:
                add(service, move)
    for service, move in _of_calls(measured):
        add(service, move)
    for service, reasons in from_logs.items():
        for reason in reasons:
            add(service, reason)
    starved = {
        service: max((s.strength for s in found if s.kind == "starved"), default=0.0)
        for service, found in symptoms.items()
    }
    for finding in from_traces:
        for service, share in _shares(finding, from_traces, starved, weights):
            add(service, finding, share)
    return symptoms


def kind_of(reason: Reason) -> Kind:
    if isinstance(reason, MetricMove):
        return "easing" if reason.rise < 1 else _FAMILIES.get(reason.family, "circumstantial")
    if isinstance(reason, LogChange):
        return "cut_short" if reason.kind == "vanished" else "failing"
    if isinstance(reason, TimeAdded):
        return "adding_time"
    if isinstance(reason, ErrorOrigin):
        return "failing_first"
    return "multiplying" if reason.after > reason.before else "cut_short"


def _shares(
    finding: TraceFinding, others: Sequence[TraceFinding], starved: Mapping[str, float], weights: Weights
) -> list[tuple[str, float]]:
    """The services to which a trace finding is attributed, each with its share."""
    if isinstance(finding, TimeAdded) and (caller := finding.caller or finding.seen_by):
        # A CPU-starved caller reads responses late, which looks like network delay.
        excess = starved.get(caller, 0.0) - starved.get(finding.entity, 0.0)
        own = min(max(excess / finding.strength, 0.0), 1.0) * weights.late_reader
        return [(finding.entity, 1 - own), (caller, own)]
    if isinstance(finding, CallCount) and (last := finding.ended_after):
        witnesses = {one.entity for one in others if isinstance(one, CallCount) and one.ended_after == last}
        return [(finding.entity, 1.0), (last, weights.last_called * len(witnesses))]
    return [(finding.entity, 1.0)]


def _of_calls(measured: Measured) -> Iterator[tuple[str, MetricMove]]:
    """Attributes slow or failing calls to the callee, unless all of the caller's links are bad."""
    for family in _OF_CALLS:
        links = dict.fromkeys(measured.links.get(family, ()), 0.0)
        own_trouble: dict[str, float] = defaultdict(float)
        calls = []
        for service, moves in measured.moves.items():
            for move in (move for move in moves if move.family == family):
                if move.peer:
                    links[service, move.peer] = max(links[service, move.peer], move.strength)
                    calls.append(((service, move.peer), move))
                else:
                    own_trouble[service] = max(own_trouble[service], move.strength)
        # A caller always reflects its callee's trouble, so only the callee's own metrics say who is at fault.
        ends = ends_at_fault(
            {link: badness for link, badness in links.items() if 2 * own_trouble[link[1]] <= badness}, {}
        )
        for link, move in calls:
            yield ends.get(link, link[1]), move
