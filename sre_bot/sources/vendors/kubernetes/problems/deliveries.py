"""Argo CD applications and Flux releases that failed to apply."""

from collections.abc import Iterator

from sre_bot.sources.vendors.kubernetes import objects, resources
from sre_bot.sources.vendors.kubernetes.gitops import delivery
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, Problem

_MANAGED_BY = {
    "application": ("argocd.argoproj.io/instance", "app.kubernetes.io/instance"),
    "kustomization": ("kustomize.toolkit.fluxcd.io/name",),
    "helmrelease": ("helm.toolkit.fluxcd.io/name",),
}


def delivery_problems(inventory: ClusterInventory) -> Iterator[Problem]:
    for item in inventory.all(*resources.GITOPS):
        if not (state := delivery(item)).failure:
            continue
        name, labels = objects.name(item), _MANAGED_BY[item["kind"]]
        listed = {
            (one.get("namespace"), one.get("name")) for one in objects.status(item).get("resources") or ()
        }
        managed = [
            one
            for one in inventory.workloads
            if (one.namespace, one.name) in listed or name in map(objects.labels(one.item).get, labels)
        ]
        yield Problem(
            "gitops",
            f"`{objects.reference(item)}` is failing to deliver it",
            state.failure or "",
            HINT,
            decisive=False,
            since=state.since,
            workload=inventory.namesake(state.target_namespace, name)
            or (managed[0] if len(managed) == 1 else None),
            object=objects.reference(item),
            namespace=objects.namespace(item),
            affected=tuple(managed),
        )
