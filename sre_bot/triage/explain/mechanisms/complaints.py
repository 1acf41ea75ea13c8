"""Explains an unrecognised error by a warning or error that one of the service's callees logged."""

from collections.abc import Iterator

from sre_bot.domain.topology import STORES
from sre_bot.triage.explain.clues import is_just_before
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import Finding, LogShift, NewError, StandingWarning
from sre_bot.triage.gather.identifiers import stems_in

Complaint = NewError | LogShift | StandingWarning

_WEIGHT = 1.2
_LEAST_SHARED_WORDS = 2
_LEAST_NEW_WORDS = 2
"""A callee's line needs this many words that the caller's error lacks, or it merely echoes that error."""


def propose(situation: Situation) -> Iterator[Explanation]:
    for error in situation.every(NewError):
        if error.failure.playbook:
            continue
        for callee in dict.fromkeys(filter(None, (error.peer, *situation.topology.callees(error.entity)))):
            own = (one for one in situation.at(callee, Finding) if isinstance(one, Complaint))
            if complaint := next((one for one in own if _explains(one, error, situation)), None):
                named = complaint.failure.playbook if isinstance(complaint, NewError) else None
                playbook = situation.playbook(named.kind if named else "complaint", callee)
                facts = {"caller": error.entity}
                yield Explanation(callee, error.entity, playbook, error, _WEIGHT, (complaint,), facts=facts)


def _explains(complaint: Complaint, error: NewError, situation: Situation) -> bool:
    said, heard = stems_in(complaint.quote), stems_in(error.failure.text)
    is_alike = len(said & heard) >= _LEAST_SHARED_WORDS
    is_its_peer = error.peer == complaint.entity or _is_named(complaint, error)
    if len(said - heard) < _LEAST_NEW_WORDS:
        return False
    if isinstance(complaint, LogShift):
        is_timely = complaint.is_warning and is_just_before(complaint, error, situation)
        return is_timely and (is_its_peer or is_alike)
    if situation.topology.kind(complaint.entity) not in STORES:
        return False
    if isinstance(complaint, StandingWarning):
        return is_its_peer and is_alike
    kind = complaint.failure.playbook
    return (
        situation.force(complaint) >= TELLING and not (kind and kind.knock_on) and (is_its_peer or is_alike)
    )


def _is_named(complaint: Complaint, error: NewError) -> bool:
    """Whether the error text contains the callee's name, even inside a word: `etcd` in `etcdserver`."""
    return complaint.entity.casefold() in error.failure.text.casefold()
