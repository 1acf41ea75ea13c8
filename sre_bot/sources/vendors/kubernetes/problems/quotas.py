"""An object that a quota refused leaves no trace, except that the quota is full."""

from dataclasses import replace

from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.problems.problem import Problem

_COUNTED_AS = {
    "Service": ("services", "count/services"),
    "workload": ("count/deployments.apps", "count/statefulsets.apps", "count/daemonsets.apps"),
    "ConfigMap": ("configmaps", "count/configmaps"),
    "Secret": ("secrets", "count/secrets"),
    "service account": ("count/serviceaccounts",),
}


def with_full_quota(found: Problem, missing: str, namespace: str, inventory: ClusterInventory) -> Problem:
    """Blames a full quota, if there is one, for the `missing` kind of object that `found` reports."""
    for quota in inventory.within("resourcequotas", namespace):
        for name, (used, hard) in objects.quota_usage(quota).items():
            if name in _COUNTED_AS[missing] and objects.amount(used) >= objects.amount(hard):
                return replace(
                    found,
                    fault="namespace_quota",
                    summary=f"its {missing} is missing, and the quota `{objects.name(quota)}` allows no more",
                    quote=f"{name}: {used} used of {hard}; {found.quote}",
                    object=objects.reference(quota),
                )
    return found
