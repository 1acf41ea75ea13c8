"""Fallback explanations, which rest on one moved metric or one change in the logs."""

from collections.abc import Iterator

from sre_bot.summaries.metric_names import higher_is_better
from sre_bot.triage.advise.playbooks import playbook_with_sign
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.signs import TELLING, is_slight
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import LogShift, MetricShift
from sre_bot.triage.gather.failures import recognise

_WEIGHTS = {"cpu": 0.45, "memory": 0.4, "disk": 0.4, "saturation": 0.45, "restarts": 0.5, "errors": 0.11}
_SYMPTOM = 0.1
_NAMED = 0.8
_RUNNING_OUT = 0.9
_AT_ITS_LIMIT = 1.2
_SILENCE = 0.7
_TIMEOUT_LATENCY_RATIO = 10
_TRAFFIC_DROP_RATIO = 0.5
_HEADROOM_PERCENT = 70
_NEARLY_FULL = 85


def propose(situation: Situation) -> Iterator[Explanation]:
    for shift in situation.every(MetricShift):
        if not shift.peer and (found := _from_metric(shift, situation)):
            yield found
    for lines in situation.every(LogShift):
        if lines.trend != "rare":
            yield Explanation(
                lines.entity, lines.entity, situation.playbook("unknown", lines.entity), lines, _SYMPTOM
            )


def _from_metric(shift: MetricShift, situation: Situation) -> Explanation | None:
    name, family = shift.entity, shift.family
    usable = [one for one in situation.playbooks if one.covers(name)]
    if family == "traffic":
        if shift.rose or shift.ratio > _TRAFFIC_DROP_RATIO:
            return None
        above = situation.topology.upstream(name)
        is_first = not any(
            caller in situation.trouble or situation.slump(caller, _TRAFFIC_DROP_RATIO) for caller in above
        )
        weight = _SILENCE if is_first and (name not in situation.trouble or shift.is_alert) else 0
        return Explanation(name, name, situation.playbook("silence", name), shift, weight)
    is_worse = shift.rose != higher_is_better(shift.metric)
    if not is_worse and not shift.is_alert:
        return None
    if (
        shift.gradual
        and not shift.from_level
        and name not in situation.trouble
        and name != situation.subject.service
    ):
        return None
    if is_slight(shift):
        return None
    is_fuller = family == "saturation" and shift.rose and not shift.is_alert
    if is_fuller and (_has_room(shift, situation) or _follows_from_waiting(shift, situation)):
        return Explanation(name, name, situation.playbook("unknown", name), shift, _SYMPTOM)
    facts = {"metric": shift.metric}
    named, captured = recognise([f"metric {shift.metric}"], usable)
    # A busy CPU makes work queue up, so blame the CPU and not the queue.
    is_busy = any(
        one.family == "cpu" and one.rose and one.strength > shift.strength
        for one in situation.at(name, MetricShift)
    )
    if (
        named
        and (not named.is_at_store or situation.topology.kind(name) != "proxy")
        and not (named.knock_on and is_busy)
        and (family in ("saturation", "other") or not named.bundled)
    ):
        weight = _AT_ITS_LIMIT if shift.unit == "%" and shift.after >= _NEARLY_FULL else _NAMED
        playbook = situation.playbook(named.kind, name)
        return Explanation(name, name, playbook, shift, weight, facts=facts | captured)
    if family == "restarts" and shift.end:
        # A single finished restart is not a crash loop. Someone may have restarted it as a fix.
        return Explanation(name, name, situation.playbook("unknown", name), shift, _WEIGHTS[family])
    if family == "memory" and shift.gradual:
        return Explanation(name, name, playbook_with_sign("leak", name, usable), shift, _RUNNING_OUT)
    if family == "disk":
        # Disk metrics include I/O, which is only load. Blame space only if the disk is filling up.
        is_filling = shift.gradual or (shift.unit == "%" and shift.after >= _NEARLY_FULL) or shift.is_alert
        playbook = (
            playbook_with_sign("disk", name, usable) if is_filling else situation.playbook("unknown", name)
        )
        return Explanation(name, name, playbook, shift, _RUNNING_OUT if is_filling else _SYMPTOM)
    playbook = playbook_with_sign(family, name, usable)
    weight = 0 if family == "errors" and _times_out(name, situation) else _WEIGHTS.get(family, _SYMPTOM)
    return Explanation(name, name, playbook, shift, weight, facts=facts)


def _has_room(shift: MetricShift, situation: Situation) -> bool:
    """Whether usage is well under its limit, by this metric or a related percentage (`connections_used`)."""
    twins = (one for one in situation.at(shift.entity, MetricShift) if one.metric.startswith(shift.metric))
    return any(one.unit == "%" and one.after < _HEADROOM_PERCENT for one in twins)


def _follows_from_waiting(shift: MetricShift, situation: Situation) -> bool:
    """Whether a slow callee explains the rise: each waiting request holds a thread and a connection."""
    waits = (one for one in situation.at(shift.entity, MetricShift) if one.peer and one.family == "latency")
    return shift.unit != "%" and not shift.gradual and any(2 * one.ratio >= shift.ratio for one in waits)


def _times_out(name: str, situation: Situation) -> bool:
    """Whether latency rose so far that the service's errors are probably timeouts."""
    slow = (one for one in situation.at(name, MetricShift) if one.family == "latency" and not one.peer)
    return any(one.ratio >= _TIMEOUT_LATENCY_RATIO and situation.force(one) >= TELLING for one in slow)
