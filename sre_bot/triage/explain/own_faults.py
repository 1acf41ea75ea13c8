"""Whether an entity has a fault of its own, or only symptoms that could be anyone's."""

from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import (
    BrokenObject,
    Down,
    Finding,
    MetricShift,
    NewError,
)


def is_knock_on(error: NewError) -> bool:
    return error.failure.playbook is not None and error.failure.playbook.knock_on


def named_fault(entity: str, situation: Situation) -> NewError | None:
    """The entity's strongest error, if it names a specific fault and not a side effect of overload."""
    error = max(situation.at(entity, NewError), key=situation.force, default=None)
    playbook = error.failure.playbook if error else None
    return error if playbook and (playbook.outside or not playbook.knock_on) else None


def store_fault(store: str, situation: Situation) -> NewError | None:
    """A store's error that names a cause. Skips slow-query lines, which any fault produces in bulk."""
    errors = (one for one in situation.at(store, NewError) if situation.force(one) >= TELLING)
    return next((one for one in errors if (kind := one.failure.playbook) and not kind.knock_on), None)


def has_own_fault(entity: str, situation: Situation) -> bool:
    return any(
        isinstance(one, Down | BrokenObject)
        or (isinstance(one, NewError) and not is_knock_on(one))
        or (
            isinstance(one, MetricShift)
            and one.rose
            and one.family in ("cpu", "saturation", "restarts", "disk")
        )
        for one in situation.at(entity, Finding)
        if situation.force(one) >= TELLING
    )
