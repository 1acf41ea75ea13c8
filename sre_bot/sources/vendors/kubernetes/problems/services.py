"""Services whose selector or ports lead nowhere."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.addresses import ConfiguredAddress, ConfiguredCall, alias_of
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import endpoints, ports
from sre_bot.sources.vendors.kubernetes.problems.problem import (
    CERTAIN,
    HINT,
    LIKELY,
    MAYBE_MEANT,
    SYMPTOM,
    Problem,
)
from sre_bot.sources.vendors.kubernetes.problems.quotas import with_full_quota
from sre_bot.sources.vendors.kubernetes.resources import Object

_PUBLIC = ("LoadBalancer", "NodePort")
_PRIMARY = frozenset(("leader", "master", "primary"))
"""A replicated store gives one pod such a label, and writes go to a Service that selects it."""


def service_problems(inventory: ClusterInventory, calls: Sequence[ConfiguredCall]) -> Iterator[Problem]:
    to = defaultdict(list)
    for call in calls:
        to[id(call.service)].append(call)
    for service in inventory.all("services"):
        namespace = objects.namespace(service)
        if inventory.was_read("pods", namespace) and (found := _problem(service, to[id(service)], inventory)):
            since = found.since or objects.written_lately(service, inventory.now)
            callers = tuple(call.caller for call in to[id(service)] if call.caller.pods)
            found = replace(found, since=since, affected=found.affected or callers)
            yield replace(found, object=found.object or objects.reference(service), namespace=namespace)


def _problem(service: Object, calls: list[ConfiguredCall], inventory: ClusterInventory) -> Problem | None:
    if alias := alias_of(service):
        return _dangling(service, alias, calls, inventory)
    if not service["spec"].get("selector"):
        return endpoints.manual_endpoints(service, inventory) if calls else None
    if not (behind := inventory.backends(service)):
        return _selects_nothing(service, inventory, bool(calls))
    return (
        _selects_another(service, behind, inventory)
        or _wrong_port(service, behind, {call.address.port for call in calls}, inventory)
        or endpoints.stale_endpoints(service, behind, inventory)
        or _crossed_ports(service, behind[0])
        or _only_local(service, behind, calls)
        or _without_address(service, behind[0], inventory)
    )


def _dangling(
    service: Object, alias: ConfiguredAddress, calls: list[ConfiguredCall], inventory: ClusterInventory
) -> Problem | None:
    namespace, name = objects.namespace(service), objects.name(service)
    place, meant = alias.in_cluster(namespace), inventory.namesake(namespace, name)
    strength = LIKELY if calls else MAYBE_MEANT
    if place and ".svc" in alias.host and inventory.lacks("services", *place):
        why = "which does not exist, so the name does not resolve"
    elif alias.is_ip:
        why = "which DNS takes for a name, so it does not resolve"
    elif calls and meant and meant.pods and not inventory.services_of(meant):
        why, strength = f"and no Service leads to the pods of {meant.reference}", HINT
    else:
        return None
    return Problem(
        "service_routing",
        f"Service `{name}` is an alias of `{alias}`, {why}",
        f"type: ExternalName, externalName: {alias}",
        strength,
        workload=meant,
    )


def _selects_another(
    service: Object, behind: list[ClusterWorkload], inventory: ClusterInventory
) -> Problem | None:
    """A selector that matches another program with its own Service.

    A canary runs the same one, and is fine.
    """
    namespace, name = objects.namespace(service), objects.name(service)
    if not (meant := inventory.namesake(namespace, name)) or not meant.pods:
        return None
    strangers = [
        one
        for one in behind
        if one.pods
        and objects.program(one.sample) != objects.program(meant.sample)
        and any(objects.name(own) == one.name != name for own in inventory.services_of(one))
    ]
    if not strangers:
        return None
    quote, other = f"selector: {objects.pairs(service['spec']['selector'])}", strangers[0].reference
    if not inventory.services_of(meant):
        summary = f"the selector of Service `{name}` matches {other} in place of {meant.reference}"
        return Problem("service_routing", summary, quote, LIKELY, workload=meant)
    # Kubernetes leaves out a pod that lacks a named port.
    targets = [one.get("targetPort") or one["port"] for one in service["spec"].get("ports") or ()]
    if meant in behind and any(ports.number_of(one, strangers[0].spec) for one in targets):
        summary = f"the selector of Service `{name}` also matches {other}, which is another program"
        return Problem("service_routing", summary, quote, SYMPTOM, workload=meant)
    return None


def _only_local(
    service: Object, behind: list[ClusterWorkload], calls: list[ConfiguredCall]
) -> Problem | None:
    if service["spec"].get("internalTrafficPolicy") != "Local":
        return None
    served = {pod["spec"].get("nodeName") for one in behind for pod in one.pods}
    stranded = [
        call.caller
        for call in calls
        if any(pods.is_ready(pod) and pod["spec"].get("nodeName") not in served for pod in call.caller.pods)
    ]
    if not served or not stranded:
        return None
    summary = f"Service `{objects.name(service)}` has no endpoints for {stranded[0].service}, on another node"
    quote = "internalTrafficPolicy: Local"
    return Problem("service_routing", summary, quote, LIKELY, workload=behind[0], affected=tuple(stranded))


def _selects_nothing(service: Object, inventory: ClusterInventory, is_called: bool) -> Problem | None:
    namespace, name, selector = objects.namespace(service), objects.name(service), service["spec"]["selector"]
    if inventory.labelled(namespace, selector):
        # The Service selects a job's pods.
        return None
    shared = Counter(one for pair in selector.items() for one in inventory.with_label(namespace, pair))
    closest = [one for one, count in shared.items() if count == max(shared.values())]
    # Such as web-external for web.
    stems = (name.rsplit("-", parts)[0] for parts in (1, 2) if service["spec"].get("type") in _PUBLIC)
    meant = (
        inventory.namesake(namespace, name)
        or (closest[0] if len(closest) == 1 else None)
        or next(filter(None, (inventory.namesake(namespace, stem) for stem in stems)), None)
    )
    summary = f"the selector of Service `{name}` matches no pod, so it has no endpoints"
    quote = f"selector: {objects.pairs(selector)}"
    if meant is None:
        summary = f"Service `{name}` has no endpoints: its selector matches no pod, and it has no workload"
        found = Problem("missing_workload", summary, quote, LIKELY if is_called else MAYBE_MEANT)
        return with_full_quota(replace(found, facts={"service": name}), "workload", namespace, inventory)
    labels = objects.labels(meant.sample)
    own = {key: labels[key] for key in selector if key in labels} or labels
    quote += f"; the pods of {meant.reference} have {objects.pairs(own)}"
    # An operator keeps Services for roles that no pod has at present, such as a replica's.
    is_needed = is_called or meant.name == name or not inventory.services_of(meant)
    is_public = service["spec"].get("type") in _PUBLIC
    if meant.is_serving and len(meant.pods) > 1 and (role := _PRIMARY.intersection(selector.values())):
        summary = f"none of its pods is the {min(role)}, so Service `{name}` has no endpoints"
        return Problem("no_primary", summary, quote, LIKELY, workload=meant)
    strength = CERTAIN if is_needed else SYMPTOM if is_public else MAYBE_MEANT
    return Problem("service_routing", summary, quote, strength if meant.pods else MAYBE_MEANT, workload=meant)


def _wrong_port(
    service: Object, behind: list[ClusterWorkload], used: set[int | None], inventory: ClusterInventory
) -> Problem | None:
    # The clients of a headless Service connect to its pods' own ports.
    if service["spec"].get("clusterIP") == "None":
        return None
    name, listed = objects.name(service), service["spec"].get("ports") or []
    # Kubernetes looks a port's name up itself, and lists what it found.
    subsets = (inventory.get("endpoints", objects.namespace(service), name) or {}).get("subsets") or ()
    found = [one.get("name") for part in subsets for one in part.get("ports") or ()]
    resolved = [
        one
        for one in listed
        if isinstance(one.get("targetPort"), str) and (one.get("name") in found or len(found) == len(listed))
    ]
    doubtful = [one for one in listed if one not in resolved]
    running = [one for one in behind if one.pods]
    wrong = {
        one: {port["port"]: why for port in doubtful if (why := _mismatch(port, one))} for one in running
    }
    right = [one for one in running if len(wrong[one]) < len(listed)]
    for workload, reasons in wrong.items():
        if not reasons:
            continue
        why = next((reasons[port] for port in used if port in reasons), None) or next(iter(reasons.values()))
        quote = f"ports: {objects.service_ports(service)}"
        if right and workload not in right:
            # Kubernetes leaves out a pod that lacks a named port.
            if any(isinstance(one.get("targetPort"), str) for one in listed):
                continue
            summary = (
                f"the selector of Service `{name}` also matches {workload.reference}, which lacks its port"
            )
            return Problem("service_routing", summary, quote, SYMPTOM, workload=right[0])
        is_felt = len(reasons) == len(listed) or not used.isdisjoint(reasons)
        return Problem(
            "service_routing",
            f"Service `{name}` {why}",
            quote,
            LIKELY if is_felt else MAYBE_MEANT,
            workload=workload,
        )
    return None


def _crossed_ports(service: Object, workload: ClusterWorkload) -> Problem | None:
    """A Service port that targets the wrong named port, although the container has one of the same name."""
    offered = service["spec"].get("ports") or []
    targets = [ports.number_of(one.get("targetPort") or one["port"], workload.spec) for one in offered]
    for port, target in zip(offered, targets, strict=True):
        for container in workload.containers:
            named = {
                one["name"]: one["containerPort"] for one in container.get("ports") or () if "name" in one
            }
            meant, other = named.get(port.get("name")), [name for name in named if named[name] == target]
            if meant == port["port"] and meant not in targets and other:
                summary = (
                    f"Service `{objects.name(service)}` sends `{port['name']}` to target port {target}, "
                    f"which is the pods' `{other[0]}`, not to {meant}"
                )
                quote = f"ports: {objects.service_ports(service)}"
                return Problem("service_routing", summary, quote, SYMPTOM, workload=workload)
    return None


def _mismatch(port: Object, workload: ClusterWorkload) -> str | None:
    target, protocol = port.get("targetPort") or port["port"], port.get("protocol", "TCP")
    if served := ports.instead_of(target, workload.spec):
        return f"sends to target port {target}, but the pods listen on {served}"
    number = ports.number_of(target, workload.spec)
    spoken = {
        one.get("protocol", "TCP") for one in ports.declared(workload.spec) if one["containerPort"] == number
    }
    if spoken and protocol not in spoken:
        return f"uses the protocol {protocol} on target port {target}, but the pods listen on {min(spoken)}"
    return None


def _without_address(
    service: Object, workload: ClusterWorkload, inventory: ClusterInventory
) -> Problem | None:
    if service["spec"].get("type") != "LoadBalancer" or objects.status(service).get("loadBalancer"):
        return None
    if not (events := inventory.warnings(service)):
        return None
    summary = f"the load balancer of Service `{objects.name(service)}` has no address"
    return Problem("route", summary, events[0].message, HINT, since=events[0].first, workload=workload)
