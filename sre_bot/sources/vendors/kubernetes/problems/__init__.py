"""Finds what is wrong in a cluster, with a module for each kind of object."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sre_bot.sources.vendors.kubernetes import addresses
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems.autoscalers import autoscaler_problems
from sre_bot.sources.vendors.kubernetes.problems.calls import address_problems
from sre_bot.sources.vendors.kubernetes.problems.controllers import controller_problems
from sre_bot.sources.vendors.kubernetes.problems.deliveries import delivery_problems
from sre_bot.sources.vendors.kubernetes.problems.doubts import doubts_about, without_a_service
from sre_bot.sources.vendors.kubernetes.problems.instances import pod_problems
from sre_bot.sources.vendors.kubernetes.problems.jobs import job_problems
from sre_bot.sources.vendors.kubernetes.problems.network_policies import policy_problems
from sre_bot.sources.vendors.kubernetes.problems.new_warnings import warning_problems
from sre_bot.sources.vendors.kubernetes.problems.nodes import is_cluster_dns, with_nodes
from sre_bot.sources.vendors.kubernetes.problems.problem import MAYBE_MEANT, Problem
from sre_bot.sources.vendors.kubernetes.problems.resolution import dns_problems, proxy_problems
from sre_bot.sources.vendors.kubernetes.problems.routing import route_problems
from sre_bot.sources.vendors.kubernetes.problems.services import service_problems
from sre_bot.sources.vendors.kubernetes.problems.unsteady_nodes import unsteady_nodes
from sre_bot.sources.vendors.kubernetes.problems.volumes import bound_claim_problems

_CONSEQUENCES = ("stalled_rollout", "gitops", "autoscaler", "replaced")
"""Faults that a broken pod causes in the objects above it."""


def find_problems(inventory: ClusterInventory) -> list[Problem]:
    """The strongest first."""
    calls = addresses.calls(inventory)
    called = {
        one for call in calls if call.service and call.caller.pods for one in inventory.backends(call.service)
    }
    of_pods = list(with_nodes(list(pod_problems(inventory)), inventory))
    failing = {one.workload for one in of_pods if one.workload and not one.decisive}
    found = [
        *of_pods,
        *controller_problems(inventory, called),
        *service_problems(inventory, calls),
        *without_a_service(inventory),
        *address_problems(inventory, calls),
        *proxy_problems(inventory, calls),
        *dns_problems(inventory, calls, failing),
        *policy_problems(inventory, calls),
        *route_problems(inventory),
        *bound_claim_problems(inventory),
        *unsteady_nodes(inventory),
        *autoscaler_problems(inventory),
        *job_problems(inventory),
        *delivery_problems(inventory),
    ]
    found += warning_problems({one.workload for one in found if one.strength > MAYBE_MEANT}, inventory)
    found += doubts_about(called - {one.workload for one in found}, inventory)
    found.sort(key=lambda one: -one.strength)
    return [_widened(one, inventory) for one in _once_each(_without_consequences(found))]


def _without_consequences(found: list[Problem]) -> Iterator[Problem]:
    broken: set[ClusterWorkload | None] = set()
    for one in found:
        if one.fault not in _CONSEQUENCES and one.strength > MAYBE_MEANT:
            broken.update(one.affected if one.fault == "node" else [one.workload])
    broken.discard(None)
    return (one for one in found if one.fault not in _CONSEQUENCES or one.workload not in broken)


def _once_each(found: Iterable[Problem]) -> list[Problem]:
    """Merges problems with the same object into one that lists all the affected workloads."""
    alike: dict[tuple[str, ...], list[Problem]] = {}
    for one in found:
        own = (one.workload.namespace, one.workload.reference) if one.workload else ("", "")
        namespace = "" if one.fault == "scheduler" else one.namespace or own[0]
        # Doubtful addresses stay separate, since failing calls may confirm any one of them.
        doubt = one.facts.get("host", "") if one.strength <= MAYBE_MEANT else ""
        alike.setdefault((one.fault, namespace, one.object or own[1], doubt), []).append(one)
    merged = []
    for first, *others in alike.values():
        affected = [
            *first.affected,
            *(each for one in others for each in (one.workload, *one.affected) if each),
        ]
        if first.fault == "scheduler" and first.workload:
            affected.insert(0, first.workload)
        workload = None if first.fault == "scheduler" else first.workload
        merged.append(replace(first, workload=workload, affected=tuple(dict.fromkeys(affected))))
    return merged


def _widened(problem: Problem, inventory: ClusterInventory) -> Problem:
    """Marks every workload as affected if the cluster's DNS is down."""
    workload = problem.workload
    if workload and is_cluster_dns(workload) and not workload.is_serving:
        return replace(problem, affected=tuple(one for one in inventory.workloads if one.pods))
    return problem
