"""Addresses of one pod of a stateful set, such as db-0.db."""

from dataclasses import replace

from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.addresses import ConfiguredCall, member_of
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.problems.problem import LIKELY, MAYBE_MEANT, Problem


def member_problem(call: ConfiguredCall, has_others: bool, inventory: ClusterInventory) -> Problem | None:
    """`has_others` says that the setting lists further addresses, so that the caller can do without one."""
    if not (member := member_of(call.address, call.caller.namespace, inventory)):
        return None
    owner, spec, name = member.owner, member.owner.item["spec"], member.service
    found = Problem("address", "", call.quote, LIKELY, workload=call.caller)
    said = f"the address `{call.address}` in `{call.address.setting}` does not resolve"
    first = (spec.get("ordinals") or {}).get("start", 0)
    if spec.get("serviceName", name) not in (name, "") and not call.service:
        return replace(found, summary=f"{said}: the pods' names are under `{spec['serviceName']}`")
    if inventory.lacks("services", owner.namespace, name):
        summary = f"its Service `{name}` does not exist, so the names of its pods do not resolve"
        found = replace(found, workload=owner, object=f"service/{name}", affected=(call.caller,))
        return replace(found, fault="missing_service", summary=summary)
    if (count := spec.get("replicas", 1)) and member.ordinal not in range(first, first + count):
        return replace(
            found,
            summary=f"{said}: {objects.reference(owner.item)} has no pod {member.ordinal}",
            strength=MAYBE_MEANT if has_others else LIKELY,
            facts={"host": call.address.host},
        )
    return None
