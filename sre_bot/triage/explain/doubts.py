"""Reasons for low confidence whatever the margin: there may be no incident, or a different one."""

from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus

from sre_bot.triage.explain.clues import clues_to
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.scorer import accounts_for
from sre_bot.triage.explain.signs import TELLING, is_harm
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import (
    BrokenObject,
    Down,
    FailingRoute,
    Finding,
    LogShift,
    MetricShift,
    NewError,
    Remark,
)
from sre_bot.triage.gather.identifiers import stems_in

_MEDIUM_SCORE = 1.3
_UNCONNECTED_SCORE = 1.8
_HABITUAL_REPEATS = 2
"""A metric that has spiked and recovered this many times is showing its normal behaviour."""
_BLIP = timedelta(minutes=8)
_GENERIC_FAILURE_STEMS = stems_in("request failed failure error internal server unexpected occurred")


def is_doubtful(top: Explanation, situation: Situation) -> bool:
    harm = _harm(top, situation)
    # Leave out points for timing alone: a recent change does not turn a small move into an incident.
    by_timing = top.trigger.points if top.trigger and not top.trigger.ties else 0
    return (
        top.score - by_timing < (_UNCONNECTED_SCORE if top.has("unconnected") else _MEDIUM_SCORE)
        or (top.has("alerting service is steady") or top.has("ruled out") or top.has("usual at this hour"))
        or not (harm or top.trigger)
        or bool(top.trigger and top.trigger.has("outlasted its undoing"))
        or _may_be_unrelated(top, situation)
        or _only_restates_the_alert(top, situation)
        or _was_monitoring_gap(top, situation)
        or _is_redundant_instance(top, situation)
        or _may_never_have_existed(top.lead)
        or (_is_blip(harm) and not (top.trigger and top.trigger.ties))
        or (top.is_vague and bool(harm) and all(one.end for one in harm))
        or (top.is_vague and isinstance(top.lead, MetricShift) and top.lead.repeats >= _HABITUAL_REPEATS)
    )


def _may_never_have_existed(lead: Finding) -> bool:
    """Whether a path has been "not found" since the log began, as a retired one would be."""
    return (
        isinstance(lead, FailingRoute)
        and lead.onset is None
        and lead.status < HTTPStatus.INTERNAL_SERVER_ERROR
    )


def _was_monitoring_gap(top: Explanation, situation: Situation) -> bool:
    """Whether the target was reported down for a while, is back, and its callers noticed nothing."""
    is_back = any(one.end for one in situation.at(top.origin, Down))
    return is_back and _callers_are_well(top.origin, situation)


def _is_redundant_instance(top: Explanation, situation: Situation) -> bool:
    """Whether the service copes without the instance that is down, going by its callers or a remark."""
    lead = top.lead
    if not (isinstance(lead, Down) and situation.is_steady(lead.entity, "errors", "latency")):
        return False
    is_unnoticed = _callers_are_well(lead.entity, situation) and len(lead.instances) < lead.total
    return is_unnoticed or any(isinstance(one, Remark) for one in clues_to(top, situation))


def _callers_are_well(entity: str, situation: Situation) -> bool:
    callers = situation.topology.callers(entity)
    return bool(callers) and all(map(situation.is_well, callers))


def _may_be_unrelated(top: Explanation, situation: Situation) -> bool:
    """Whether the fault is unconnected to the service that was asked about, which itself looks healthy."""
    service = situation.subject.service
    if not service or service in situation.trouble or isinstance(top.lead, BrokenObject):
        return False
    # Accept guessed calls only when an alert fired, since something is then known to be wrong.
    return service not in accounts_for(top, situation, presuming=situation.subject.alert_time is not None)


def _only_restates_the_alert(top: Explanation, situation: Situation) -> bool:
    """Whether the explanation says no more than the alert did, such as "checkout has more errors"."""
    lead, service = top.lead, situation.subject.service
    if top.origin != service or top.trigger or top.neighbour or top.concentration:
        return False
    is_watched = isinstance(lead, MetricShift) and lead.is_alert
    is_bare = top.playbook.vague and (top.playbook.knock_on or is_watched)
    if not (is_bare or (is_watched and top.playbook.knock_on)):
        return False
    if any(not (is_watched and isinstance(one, Remark)) for one in clues_to(top, situation)):
        return False
    said = [one.failure.text for one in situation.at(service, NewError) if situation.is_news(one)]
    said += [one.quote for one in situation.at(service, LogShift) if situation.is_news(one)]
    is_object = isinstance(lead, BrokenObject) or (
        isinstance(lead, MetricShift) and lead.family == "restarts"
    )
    return not is_object and stems_in(" ".join(said)) <= _GENERIC_FAILURE_STEMS


def _harm(top: Explanation, situation: Situation) -> list[Finding]:
    affected = accounts_for(top, situation)
    signs = (one for one in situation.findings if one.entity in affected and is_harm(one))
    return [one for one in signs if situation.force(one) >= TELLING]


def _is_blip(harm: Sequence[Finding]) -> bool:
    """Whether the harm was over within minutes, going by the alert's own metric if that is known."""
    signs = [one for one in harm if isinstance(one, MetricShift) and one.is_alert] or harm
    return bool(signs) and all(one.end and one.onset and one.end - one.onset <= _BLIP for one in signs)
