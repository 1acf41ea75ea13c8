"""Weighs each service's symptoms against the incident's timing and the call graph."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

Kind = Literal["local", "slow", "failing", "circumstantial"]
"""Callers inherit being slow and failing. Local trouble, such as a full disk, is a service's own."""

_USUAL_LEAD = 600.0
_SAME_MOMENT = 300.0
_OUT_OF_STEP = 0.4
_EXPLAINED = 0.8
_CREDIT = 0.5
_OFF_PATH = 0.5
_SLACK = 2.0


@dataclass(frozen=True)
class Symptom:
    kind: Kind
    strength: float
    onset: float
    rise: float | None = None
    """After over before, for a metric."""


@dataclass(frozen=True)
class Score:
    value: float
    explained_by: str | None


class CallGraph:
    def __init__(self, edges: Iterable[tuple[str, str]]) -> None:
        self.callees: dict[str, set[str]] = defaultdict(set)
        self.callers: dict[str, set[str]] = defaultdict(set)
        for caller, callee in edges:
            if caller != callee:
                self.callees[caller].add(callee)
                self.callers[callee].add(caller)

    def below(self, service: str) -> set[str]:
        """Everything that the service calls, directly or not."""
        seen = {service}
        frontier = {service}
        while frontier := {callee for name in frontier for callee in self.callees[name]} - seen:
            seen |= frontier
        return seen - {service}


def incident_onset(symptoms: Mapping[str, list[Symptom]], alert: float, alerting: str | None) -> float:
    """The moment with the most trouble starting around it. Of two alike, the nearer to the alert."""

    def support(moment: float) -> float:
        near = {
            service: max((s.strength * _closeness(s.onset, moment, alert) for s in found), default=0.0)
            for service, found in clear.items()
        }
        total = sum(strength**2 for strength in near.values()) + near.get(alerting or "", 0.0)
        return total / (1 + abs(alert - moment) / _USUAL_LEAD) ** 0.5

    strongest = sorted(symptoms, key=lambda name: -max((s.strength for s in symptoms[name]), default=0.0))[
        :10
    ]
    clear = {
        name: list(_strongest(symptoms[name]).values()) for name in symptoms if name in (*strongest, alerting)
    }
    moments = sorted({symptom.onset for found in clear.values() for symptom in found})
    return max(moments, key=support, default=alert)


def score(
    symptoms: Mapping[str, list[Symptom]], graph: CallGraph, onset: float, alert: float, alerting: str | None
) -> dict[str, Score]:
    worst = {
        service: _strongest(_in_step(symptom, onset, alert) for symptom in found)
        for service, found in symptoms.items()
    }
    own = dict.fromkeys(worst, 0.0)
    blame = dict.fromkeys(worst, 0.0)
    explained_by: dict[str, str] = {}
    for service, found in worst.items():
        below = sorted(name for name in graph.below(service) if worst.get(name))
        for symptom in sorted(found.values(), key=lambda symptom: symptom.strength):
            shares = {name: _share_explained(symptom, worst[name]) for name in below}
            explained = max(shares.values(), default=0.0)
            own[service] += (symptom.strength * (1 - _EXPLAINED * explained)) ** 2
            for name, share in shares.items():
                blame[name] += (symptom.strength * share) ** 2
            if explained > 0.5:
                explained_by[service] = max(shares, key=lambda name: (shares[name], -len(graph.below(name))))
    on_path = graph.below(alerting) | {alerting} if alerting and graph.callees[alerting] else worst.keys()
    return {
        service: Score(
            _SCALE
            * own[service] ** 0.5
            * (1 + _CREDIT * min(blame[service] ** 0.5, 1.0) * 2)
            * (1 if service in on_path else _OFF_PATH),
            explained_by.get(service),
        )
        for service in worst
    }


_SCALE = 1.0


def _closeness(time: float, onset: float, alert: float) -> float:
    """The longer an incident has run, the more its symptoms' onsets may differ."""
    return 1 / (1 + ((time - onset) / max(_SAME_MOMENT, alert - onset)) ** 2)


def _in_step(symptom: Symptom, onset: float, alert: float) -> Symptom:
    weight = _OUT_OF_STEP + (1 - _OUT_OF_STEP) * _closeness(symptom.onset, onset, alert)
    return replace(symptom, strength=symptom.strength * weight)


def _strongest(symptoms: Iterable[Symptom]) -> dict[Kind, Symptom]:
    return {symptom.kind: symptom for symptom in sorted(symptoms, key=lambda symptom: symptom.strength)}


def _share_explained(symptom: Symptom, callee: dict[Kind, Symptom]) -> float:
    """Trouble is diluted on its way up, so a callee explains only what it shows at least as clearly."""
    if symptom.kind not in ("slow", "failing"):
        return 0.0
    alike, local = callee.get(symptom.kind), callee.get("local")
    strength = alike.strength if alike else 0.0
    if alike and alike.rise and symptom.rise:
        strength *= min(_SLACK * alike.rise / symptom.rise, 1.0)
    return min(max(strength, local.strength if local else 0.0) / symptom.strength, 1.0) ** 2
