"""Warnings that have just begun to repeat on an object that had settled, whatever they are about."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.events import ClusterEvent
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import volumes
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object

_JUDGED_BY_STATE = ("Unhealthy", "BackOff", "FailedCreate", "FailedScheduling", "OOMKilling")
"""The object's status says whether these still matter."""
_ONLY_NOTES = ("PolicyViolation", "ProbeWarning", "FailedToUpdateEndpoint", "FailedToUpdateEndpointSlices")
"""An audit's result, a probe that passed, and writes that lost a race and are tried again."""
_NEW = timedelta(minutes=30)
_STILL = timedelta(minutes=5)
_REPEATS = 3


def new_warning(item: Object, inventory: ClusterInventory) -> ClusterEvent | None:
    since = max(objects.created(item) + pods.TIME_TO_START, inventory.now - _NEW)
    events = [one for one in inventory.warnings(item) if one.reason not in (*_JUDGED_BY_STATE, *_ONLY_NOTES)]
    # A message with a figure in it makes a new event each time that the figure changes.
    standing = {one.reason for one in events if one.first < since}
    for event in events:
        is_repeating = event.count >= _REPEATS and inventory.now - event.last < _STILL
        if is_repeating and event.reason not in standing:
            return event
    return None


def warning_problems(explained: Collection[object], inventory: ClusterInventory) -> Iterator[Problem]:
    """New warnings on workloads that are serving and have no other problem."""
    for workload in inventory.workloads:
        if workload in explained or workload.is_job or not workload.is_serving:
            continue
        for item in _parts(workload, inventory):
            if event := new_warning(item, inventory):
                name = objects.reference(item)
                summary = f"`{name}` has begun to warn of {event.reason}"
                yield Problem(
                    "warning",
                    summary,
                    event.message,
                    HINT,
                    decisive=False,
                    since=event.first,
                    workload=workload,
                    object=name,
                )
                break


def _parts(workload: ClusterWorkload, inventory: ClusterInventory) -> list[Object]:
    claims = volumes.claims_of(workload, inventory)
    return [workload.item, *inventory.services_of(workload), *claims, *workload.pods]
