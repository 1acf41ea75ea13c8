"""Why calls to a workload could fail though nothing is known to be wrong with it."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import ports
from sre_bot.sources.vendors.kubernetes.problems.problem import MAYBE_MEANT, Problem


def doubts_about(called: Collection[ClusterWorkload], inventory: ClusterInventory) -> Iterator[Problem]:
    for workload in inventory.workloads:
        if workload in called and workload.pods:
            container = next(pods.containers(workload.sample))
            found = _unproven(container) if workload.is_serving else _starting(container, inventory)
            if found:
                facts = {"pod": objects.name(container.pod), "container": container.name}
                yield replace(found, strength=MAYBE_MEANT, decisive=False, workload=workload, facts=facts)


def without_a_service(inventory: ClusterInventory) -> Iterator[Problem]:
    """Workloads with a port but no Service. This is only a doubt, since workers need none."""
    for workload in inventory.workloads:
        has_port = workload.is_serving and objects.main_container(workload.sample).get("ports")
        is_lasting = workload.kind in ("deployment", "statefulset", "rollout")
        if (
            has_port
            and is_lasting
            and not inventory.services_of(workload)
            and inventory.lacks("services", workload.namespace, workload.name)
        ):
            summary = "no Service leads to its pods, so its name does not resolve"
            yield Problem(
                "missing_service",
                summary,
                "",
                MAYBE_MEANT,
                workload=workload,
                object=f"service/{workload.name}",
            )


def _starting(container: pods.Container, inventory: ClusterInventory) -> Problem:
    pod = container.pod
    summary = "none of its pods is ready yet"
    if container.state == "running" and "readinessProbe" in container.spec:
        summary += ": its readiness probe has not passed"
    latest = inventory.warnings(pod, "Unhealthy") or (
        [] if container.state == "running" else inventory.events(pod)
    )
    said = latest[0].message if latest else objects.explain(objects.bad_conditions(pod)) or ""
    return Problem("not_ready", summary, said, since=objects.created(pod))


def _unproven(container: pods.Container) -> Problem | None:
    if any(name in container.spec for name in ports.PROBES):
        return None
    if port := ports.configured(container.spec):
        declared = container.spec["ports"][0]["containerPort"]
        return Problem(
            "not_listening", f"it is set to listen on port {port}, not on {declared}", f"PORT: {port}"
        )
    summary = "it has no probe, so its pods count as ready even if it does not listen"
    command = objects.command(container.spec)
    return Problem("not_listening", summary, f"command: {command}" if command else "")
