"""Finds log lines and remarks near a fault. With no change to blame, they often answer "why now?"."""

from collections.abc import Iterator
from datetime import timedelta

from sre_bot.domain.naming import names
from sre_bot.domain.topology import STORES
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.own_faults import is_knock_on
from sre_bot.triage.explain.signs import TELLING, is_a_hang_up
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import (
    BrokenObject,
    BuildUp,
    Changed,
    Concentration,
    Down,
    Finding,
    LogShift,
    MetricShift,
    NewError,
    Remark,
    StandingWarning,
    repeats,
    words_of,
)
from sre_bot.triage.gather.identifiers import stems_in

Lines = NewError | LogShift

_JUST_BEFORE = timedelta(minutes=4)
_TIMELY_REMARK = 0.4
_LONGEST_ERROR_LEAD = timedelta(minutes=25)
_FEW_BYSTANDERS = 3
"""When more unrelated services than this log something new, a well-timed line is probably a coincidence."""
_WORTH_QUOTING = 0.3
_NEW_WORDS = 2
_MOST = 2


def clues_to(fault: Explanation, situation: Situation) -> list[Finding]:
    """The best clues to a fault. A log line counts only if it adds words that earlier clues lacked."""
    ramps = situation.at(fault.origin, BuildUp)
    peer = fault.lead.peer if isinstance(fault.lead, NewError) else None
    candidates = (
        *(one for one in fault.support if isinstance(one, Down)),
        *(one for one in ramps[:1] if one.ran_out),
        *list(_remarks(fault, situation))[:1],
        *_lines(fault, situation),
        *(one for one in ramps[:1] if not one.ran_out),
        *(one for one in situation.every(StandingWarning) if one.entity in (fault.origin, peer)),
    )
    clues: list[Finding] = []
    said = stems_in(" ".join([words_of(fault.lead), *situation.named_entities]))
    for one in candidates:
        words = stems_in(one.quote) if isinstance(one, Lines | StandingWarning) else None
        if words is None or len(words - said) >= (1 if getattr(one, "is_warning", False) else _NEW_WORDS):
            clues.append(one)
            said |= words or set()
    return clues[:_MOST]


def is_just_before(line: Lines, finding: Finding, situation: Situation) -> bool:
    is_climb = isinstance(finding, MetricShift) and finding.gradual
    starts = filter(None, (situation.onset, None if is_climb else finding.onset))
    # A rare info line is linked to the fault by timing alone, so it must be closer to a sharp onset.
    is_a_note = isinstance(line, LogShift) and line.trend == "rare" and not line.is_warning
    reach = min(_JUST_BEFORE, 2 * situation.precision) if is_a_note else _JUST_BEFORE
    return any(line.onset and -_JUST_BEFORE / 4 <= began - line.onset <= reach for began in starts)


def _remarks(fault: Explanation, situation: Situation) -> Iterator[Remark]:
    """Remarks on the fault's topic from just before it began, or at any time if they name what the error
    names."""
    lead = fault.lead
    subjects: set[str] = set()
    if isinstance(lead, NewError):
        subjects = stems_in(" ".join(lead.failure.names)) - stems_in(" ".join(situation.topology.names))
    for remark in situation.at(fault.origin, Remark):
        shared = subjects & stems_in(remark.text)
        # People also write about the incident itself, once they notice it.
        is_before = bool(remark.onset and situation.onset and remark.onset <= situation.onset)
        is_timely = is_before and remark.strength >= _TIMELY_REMARK
        is_on_topic = bool(shared) or (
            names(remark.text, fault.origin) and _announces_relevant_work(remark, fault)
        )
        names_the_instance = isinstance(lead, Down) and any(names(remark.text, one) for one in lead.instances)
        if (is_timely and is_on_topic) or len(shared) > 1 or (is_before and names_the_instance):
            yield remark


def _announces_relevant_work(remark: Remark, fault: Explanation) -> bool:
    """Whether the remark announces work. For an external fault, it must also mention the topic."""
    playbook = fault.playbook
    is_named = playbook.outside and not playbook.knock_on and playbook.in_changes
    return remark.announces_work and (
        not is_named or any(one.search(remark.text) for one in playbook.in_changes)
    )


def _lines(fault: Explanation, situation: Situation) -> list[Lines]:
    lines = [
        one
        for one in (*situation.findings, *situation.earlier)
        if isinstance(one, Lines) and not (repeats(one, fault.lead) or _announces_a_release(one, situation))
        if not _is_the_same_failure(one, fault.lead)
    ]
    timely = {one: timing for one in lines if (timing := _timing(one, fault, situation))}
    is_crowd = len({one.entity for one in timely if _is_bystander(one.entity, situation)}) > _FEW_BYSTANDERS
    worth = {
        one: timing * _nearness(one, fault, is_crowd, situation) * _informativeness(one, situation)
        for one, timing in timely.items()
    }
    return sorted((one for one in worth if worth[one] >= _WORTH_QUOTING), key=lambda one: -worth[one])


def _timing(line: Lines, fault: Explanation, situation: Situation) -> float:
    if is_just_before(line, fault.lead, situation):
        return 1.0
    began = situation.onset
    if not (began and line.onset) or line.end:
        return 0.0
    if isinstance(line, LogShift) and line.trend == "rare":
        return 0.5 if line.is_warning and line.onset > began else 0.0
    # A lasting error may precede the incident by a while: it can take time to hurt.
    is_forerunner = isinstance(line, NewError) and line.strength >= TELLING
    return 0.7 if line.onset >= began - (_LONGEST_ERROR_LEAD if is_forerunner else _JUST_BEFORE) else 0.0


def _nearness(line: Lines, fault: Explanation, is_crowd: bool, situation: Situation) -> float:
    own = {fault.origin, fault.seat, fault.lead.entity}
    if line.entity in own or (isinstance(line, NewError) and line.peer == fault.origin and fault.reaches):
        return 1.0
    if line.entity in situation.topology.upstream(fault.seat):
        if line.entity in situation.trouble:
            return 0.0
        if fault.reaches:
            return 0.7
    # Datastores log routine work, such as checkpoints, so seldom that it looks like a rare event.
    is_a_note = isinstance(line, LogShift) and not line.is_warning and line.entity not in situation.trouble
    if is_a_note and situation.topology.kind(line.entity) in STORES:
        return 0.0
    held = {fault.concentration.value} if fault.concentration else set()
    if any(names(line.quote, name) for name in own | held):
        return 0.9
    if line.entity in situation.stalls.get(fault.seat, ()) or any(
        line.entity in situation.topology.callees(name) for name in own
    ):
        return 0.7
    readers = (fault.lead.entity, *situation.topology.downstream(fault.lead.entity))
    if any(line.entity in situation.topology.sharing_a_store(name) for name in readers):
        return 0.6
    if is_crowd or not _is_bystander(line.entity, situation):
        return 0.0
    # When failures are concentrated on one machine, its node agent may be the only one to log why.
    if isinstance(fault.lead, Concentration):
        return 0.9
    is_strain = fault.playbook.knock_on or fault.playbook.vague or isinstance(fault.lead, MetricShift)
    return 0.6 if is_strain else 0.0


def _informativeness(line: Lines, situation: Situation) -> float:
    """How informative a line is, from 0 to 1. Low for what any fault causes, such as a timeout."""
    if isinstance(line, NewError):
        playbook = line.failure.playbook
        if line.failure.is_access or is_a_hang_up(line) or line.trend == "ongoing":
            return 0.0
        if playbook:
            return 0.35 if playbook.knock_on and line.count > 1 else 1.0
        return 0.95 if line.trend == "new" else 0.4
    if line.trend == "rare":
        # Restarted pods log many one-off start-up lines.
        return 0.0 if situation.at(line.entity, BrokenObject) else 1.0 if line.is_warning else 0.8
    return 0.6 if line.trend == "new" or (line.trend == "surging" and _traffic_rose(line, situation)) else 0.0


def _traffic_rose(line: LogShift, situation: Situation) -> bool:
    """Whether the service's traffic rose. Its surging lines then show what the requests are, or who sends
    them."""
    return any(one.family == "traffic" and one.rose for one in situation.at(line.entity, MetricShift))


def _is_bystander(name: str, situation: Situation) -> bool:
    """Whether it has no known callers, callees or moved metrics, as is typical of a node agent or a job."""
    topology = situation.topology
    return bool(topology.calls) and not topology.neighbours(name) and not situation.at(name, MetricShift)


def _is_the_same_failure(line: Lines, lead: Finding) -> bool:
    """Whether the line only repeats the lead error, or is another failed call to the same peer."""
    if not (isinstance(line, NewError) and isinstance(lead, NewError)):
        return False
    is_to_its_peer = lead.is_of_a_call and lead.peer is not None and line.peer == lead.peer
    return lead.quote in line.quote or (is_to_its_peer and is_knock_on(line))


def _announces_a_release(line: Lines, situation: Situation) -> bool:
    """Whether the line names a released version. The release itself is already weighed as a change."""
    versions = (one.release.version for one in situation.every(Changed))
    return any(version and version.lstrip("v") in line.quote for version in versions)
