"""Weighs each service's symptoms against the incident's timing and the topology."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from sre_bot.domain.topology import Topology
from sre_bot.triage.detect.ranking.results import MetricMove
from sre_bot.triage.detect.ranking.symptoms import Kind, RankedSymptom, Symptoms
from sre_bot.triage.detect.ranking.weights import Weights

_CAUSES: dict[Kind, dict[Kind, float]] = {
    "slow": {"starved": 1.0, "adding_time": 1.0, "failing": 0.7},
    "failing": {"starved": 1.0, "failing_first": 1.0, "cut_short": 2.0, "slow": 0.7, "adding_time": 0.7},
    "failing_first": {"cut_short": 1.0, "adding_time": 0.7},
}
"""For each symptom of a caller: the other symptoms in a callee that can cause it, and how fully."""
_SLOW: tuple[Kind, ...] = ("slow", "adding_time")
_FAILING: tuple[Kind, ...] = ("failing", "failing_first")
_USUAL_LEAD = 600.0
"""Seconds from onset to alert beyond which an onset becomes less likely."""
_SAME_MOMENT = 300.0
_EARLY_WARNING = 0.8
_SLACK = 2.0
"""A callee's rise may be this much smaller than its caller's and still explain it."""
_CALLS = 2.0
"""The assumed number of calls that one request makes to a callee."""
_CLEAR = 0.4
_LOUDEST = 10
_BUSY = 0.3
"""A service with at least this share of the alerting service's traffic is not discounted as quiet."""
_QUIETEST = 0.4


@dataclass(frozen=True)
class Score:
    value: float
    explained_by: str | None


def incident_onset(symptoms: Symptoms, alert: float, alerting: str | None) -> float:
    """The moment around which most trouble began, preferring moments near the alert."""
    loudest = sorted(symptoms, key=lambda name: -max((s.strength for s in symptoms[name]), default=0.0))
    worst = {
        name: [(s.strength, s.onset) for s in _strongest(found).values() if s.onset is not None]
        for name, found in symptoms.items()
        if name == alerting or name in loudest[:_LOUDEST]
    }

    def support(moment: float) -> float:
        near = {
            name: max((strength * _closeness(began, moment, alert) for strength, began in found), default=0.0)
            for name, found in worst.items()
        }
        total = sum(strength**2 for strength in near.values()) + near.get(alerting or "", 0.0)
        return float(total / (1 + abs(alert - moment) / _USUAL_LEAD) ** 0.5)

    return max(sorted({began for found in worst.values() for _, began in found}), key=support, default=alert)


def timeliness(symptom: RankedSymptom, onset: float, alert: float, weights: Weights) -> float:
    """Discounts a symptom that began far from the onset. A resource that ran low early is discounted less."""
    if symptom.onset is None:
        return 1.0
    least = _EARLY_WARNING if symptom.kind == "starved" and symptom.onset < onset else weights.out_of_step
    return least + (1 - least) * _closeness(symptom.onset, onset, alert)


def in_context(
    symptoms: Symptoms, alerting: str | None, traced: Collection[str], weights: Weights
) -> Symptoms:
    """Discounts symptoms of a different kind from the alert's, and slowness that traces place elsewhere."""

    def clarity(service: str | None, kinds: tuple[Kind, ...]) -> float:
        strengths = (s.strength for s in symptoms.get(service or "", ()) if s.kind in kinds)
        return min(max(strengths, default=0.0) / _CLEAR, 1.0)

    slow, failing = clarity(alerting, _SLOW), clarity(alerting, _FAILING)
    unlike = dict.fromkeys(_FAILING, max(slow - failing, 0)) | dict.fromkeys(_SLOW, max(failing - slow, 0))
    located = max((clarity(service, ("adding_time",)) for service in symptoms), default=0.0)

    def weighed(service: str, symptom: RankedSymptom) -> RankedSymptom:
        share = 1 - (1 - weights.unlike_alert) * unlike.get(symptom.kind, 0.0)
        if symptom.kind == "slow" and service in traced:
            share *= 1 - (1 - weights.time_elsewhere) * (located - clarity(service, ("adding_time",)))
        return replace(symptom, strength=symptom.strength * share)

    return {service: [weighed(service, symptom) for symptom in found] for service, found in symptoms.items()}


def score(symptoms: Symptoms, topology: Topology, weights: Weights) -> dict[str, Score]:
    """Scores each service by the symptoms that no callee explains, and by those it explains in callers."""
    worst = {service: _strongest(found) for service, found in symptoms.items()}
    own = dict.fromkeys(worst, 0.0)
    blame = dict.fromkeys(worst, 0.0)
    explained_by: dict[str, str] = {}
    for service, found in worst.items():
        # Slow and failing at once is typical of a victim. With no call graph, count only the stronger.
        if not topology.calls and "slow" in found and "failing" in found:
            del found["slow" if found["slow"].strength < found["failing"].strength else "failing"]
        below = sorted(
            (name for name in topology.downstream(service) if worst.get(name)),
            key=lambda name: (len(topology.downstream(name)), name),
        )
        inherited = {
            kind: {name: _share_explained(symptom, worst[name], symptoms[name]) for name in below}
            for kind, symptom in found.items()
            if kind in _CAUSES and symptom.strength
        }
        if "slow" in inherited and "failing" in inherited:
            # A callee that explains the slowness also explains the timeouts.
            waits = min(found["slow"].strength / found["failing"].strength, 1.0)
            for name, share in inherited["slow"].items():
                inherited["failing"][name] = max(inherited["failing"][name], share * waits)
        for symptom in sorted(found.values(), key=lambda symptom: symptom.strength):
            shares = inherited.get(symptom.kind, {})
            explained = max(shares.values(), default=0.0)
            own[service] += (symptom.strength * (1 - weights.explained * explained)) ** 2
            for name, share in shares.items():
                blame[name] += (symptom.strength * share) ** 2
            if explained > 0.5 and 2 * symptom.strength >= max(s.strength for s in found.values()):
                explained_by[service] = max(shares, key=shares.__getitem__)
    return {
        name: Score(own[name] ** 0.5 * (1 + min(blame[name] ** 0.5, 1.0)), explained_by.get(name))
        for name in worst
    }


def relevant(
    scores: Mapping[str, Score],
    alerting: str | None,
    topology: Topology,
    traffic_share: Callable[[str, str | None], float],
    weights: Weights,
) -> dict[str, float]:
    """Discounts services that few or none of the alerting service's requests reach."""
    reached = (
        {alerting, *topology.downstream(alerting)} if alerting and topology.callees(alerting) else scores
    )
    values = {name: one.value * (1 if name in reached else weights.aside) for name, one in scores.items()}
    busy = {
        name: min(max((traffic_share(name, alerting) / _BUSY) ** weights.quietness, _QUIETEST), 1.0)
        for name in scores
        if name in reached
    }
    # Scale relative to the leader, so that low traffic reorders suspects but cannot hide the only one.
    leader = max(values, key=lambda name: values[name] * busy.get(name, 1.0), default="")
    return {
        name: value * min(busy.get(name, 1.0) / busy.get(leader, 1.0), 1.0) for name, value in values.items()
    }


def _closeness(time: float, onset: float, alert: float) -> float:
    """1 at the onset, falling with distance from it. It falls more slowly in a longer incident."""
    return 1 / (1 + ((time - onset) / max(_SAME_MOMENT, alert - onset)) ** 2)


def _strongest(symptoms: Iterable[RankedSymptom]) -> dict[Kind, RankedSymptom]:
    return {symptom.kind: symptom for symptom in sorted(symptoms, key=lambda symptom: symptom.strength)}


def _share_explained(
    symptom: RankedSymptom, worst: dict[Kind, RankedSymptom], callee: Iterable[RankedSymptom]
) -> float:
    """How much of a caller's symptom a callee explains: all of it only if it shows it as clearly."""
    alike = (
        max(
            one.strength * _explainable_share(one.move, symptom.move),
            symptom.strength * _latency_match(one, symptom),
        )
        for one in callee
        if one.kind == symptom.kind
    )
    causes = (worst[kind].strength * share for kind, share in _CAUSES[symptom.kind].items() if kind in worst)
    return min(max((*alike, *causes), default=0.0) / symptom.strength, 1.0) ** 2


def _latency_match(callee: RankedSymptom, caller: RankedSymptom) -> float:
    """How closely the callee's added latency matches the caller's. A match means that the caller waits for
    it."""
    below, above = callee.move, caller.move
    if not (below and above and above.family == "latency" and below.metric == above.metric):
        return 0.0
    less, more = sorted((below.after - below.before, above.after - above.before))
    return less / more * min(callee.strength / _CLEAR, 1.0) if less > 0 else 0.0


def _explainable_share(callee: MetricMove | None, caller: MetricMove | None) -> float:
    """The share of the caller's move that a callee's move of this size can explain."""
    if not (callee and caller):
        return 1.0
    reach = _SLACK * callee.rise / caller.rise
    if caller.family == "latency" and callee.unit == caller.unit and caller.after > caller.before:
        reach = min(reach, _CALLS * (callee.after - callee.before) / (caller.after - caller.before))
    return min(max(reach, 0.0), 1.0)
