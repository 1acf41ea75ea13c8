"""Endpoints that do not lead to a Service's pods."""

from datetime import timedelta
from ipaddress import ip_address, ip_network

from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, LIKELY, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.text.figures import listed

_TIME_TO_LIST = timedelta(seconds=90)
"""Pods and endpoints are read at different moments, and the controller takes a little while too."""


def _listed_ips(service: Object, inventory: ClusterInventory) -> list[str] | None:
    """The IP addresses in a Service's endpoints, or None if they are not known."""
    namespace, name = objects.namespace(service), objects.name(service)
    own = inventory.get("endpoints", namespace, name)
    found = [
        one["ip"]
        for part in (own or {}).get("subsets") or ()
        for one in (*(part.get("addresses") or ()), *(part.get("notReadyAddresses") or ()))
    ]
    for one in inventory.within("endpointslices", namespace):
        if objects.labels(one).get("kubernetes.io/service-name") == name:
            if one.get("addressType") == "FQDN":
                return None
            found += [ip for endpoint in one.get("endpoints") or () for ip in endpoint["addresses"]]
    # Newer clusters may keep only slices, which are read only for Services that have no selector.
    is_known = own or (inventory.was_read("endpoints", namespace) and not service["spec"].get("selector"))
    return list(dict.fromkeys(found)) if is_known else None


def stale_endpoints(
    service: Object, behind: list[ClusterWorkload], inventory: ClusterInventory
) -> Problem | None:
    """Endpoints that lack the ready pods which their Service selects."""
    if (known := _listed_ips(service, inventory)) is None:
        return None
    selector, settled = service["spec"]["selector"], inventory.now - _TIME_TO_LIST
    selected = [pod for one in behind for pod in one.pods if selector.items() <= objects.labels(pod).items()]
    ready_since = (objects.changed(objects.condition(pod, "Ready")) for pod in selected if pods.is_ready(pod))
    own = {ip for pod in selected for ip in pods.ips(pod)}
    if not own or own & set(known) or not any(time and time < settled for time in ready_since):
        return None
    if objects.last_written(service) > settled:
        return None
    summary = f"the endpoints of Service `{objects.name(service)}` lack its ready pods"
    quote = f"endpoints: {listed(known) or 'none'}; pods: {listed(sorted(own))}"
    return Problem("stale_endpoints", summary, quote, LIKELY, workload=behind[0])


def manual_endpoints(service: Object, inventory: ClusterInventory) -> Problem | None:
    """Missing or wrong endpoints on a Service with no selector.

    Those outside the cluster cannot be checked.
    """
    name = objects.name(service)
    meant = inventory.namesake(objects.namespace(service), name)
    if (known := _listed_ips(service, inventory)) is None:
        return None
    if not known:
        summary = f"the Service `{name}` has no selector and no endpoints"
        return Problem("service_routing", summary, strength=LIKELY, workload=meant)
    if not meant or not meant.is_serving or inventory.services_of(meant):
        return None
    if any(
        not pods.ips(pod).isdisjoint(known)
        for pod in inventory.within("pods", meant.namespace)
        if pods.is_live(pod)
    ):
        return None
    ranges = [
        ip_network(one, strict=False)
        for node in inventory.all("nodes")
        for one in node["spec"].get("podCIDRs") or ()
    ]
    was_a_pod = any(ip_address(ip) in one for ip in known for one in ranges)
    summary = f"Service `{name}` has no selector, and its endpoints are not the pods of {meant.reference}"
    quote = f"endpoints: {listed(known)}"
    return Problem("service_routing", summary, quote, LIKELY if was_a_pod else HINT, workload=meant)
