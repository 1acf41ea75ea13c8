"""Ingresses and Gateway routes that lead nowhere, or that their controller has refused."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sre_bot.sources.vendors.kubernetes import objects, resources, routes
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, LIKELY, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.text.figures import listed

_DEFINED_BY_ANNOTATION = "use-annotation"
"""AWS's controller takes such a backend's target from an annotation."""
_TIME_TO_PUBLISH = timedelta(minutes=3)


def route_problems(inventory: ClusterInventory) -> Iterator[Problem]:
    attached: dict[tuple[str, str], list[routes.RouteTarget]] = defaultdict(list)
    for route in inventory.all(*resources.ROUTES):
        for place in routes.gateways(route):
            attached[place] += routes.backends(route)
    for route in inventory.all(*resources.ROUTES, "gateways"):
        backends = [one for one in routes.backends(route) if one.port != _DEFINED_BY_ANNOTATION]
        found = [one for backend in backends if (one := _dead_end(route, backend, inventory))]
        found += (_weightless(route, one, inventory) for one in routes.weightless(route))
        if not found and (refused := _refused(route, inventory) or _unserved(route, inventory)):
            if route["kind"] == "gateway":
                backends = attached[objects.namespace(route), objects.name(route)]
            behind = list(filter(None, (_behind(backend, inventory) for backend in backends)))
            found = [replace(refused, workload=next(iter(behind), None), affected=tuple(behind))]
        for one in found:
            since = one.since or objects.written_lately(route, inventory.now)
            yield replace(
                one, object=objects.reference(route), namespace=objects.namespace(route), since=since
            )


def _behind(backend: routes.RouteTarget, inventory: ClusterInventory) -> ClusterWorkload | None:
    service = inventory.get("services", backend.namespace, backend.service)
    return next(
        iter(inventory.backends(service) if service else ()),
        inventory.namesake(backend.namespace, backend.service),
    )


def _dead_end(route: Object, backend: routes.RouteTarget, inventory: ClusterInventory) -> Problem | None:
    service = inventory.get("services", backend.namespace, backend.service)
    offered = (service or {}).get("spec", {}).get("ports") or []
    if inventory.lacks("services", backend.namespace, backend.service):
        what = f"the Service `{backend.service}`, which does not exist"
    elif (
        offered
        and backend.port
        and all(backend.port not in (one["port"], one.get("name")) for one in offered)
    ):
        numbers = listed(str(one["port"]) for one in offered)
        what = f"port {backend.port} of `{backend.service}`, which offers {numbers}"
    else:
        return None
    meant = _behind(backend, inventory) or inventory.namesake(backend.namespace, objects.name(route))
    return Problem(
        "route", f"`{objects.reference(route)}` routes to {what}", str(backend), LIKELY, workload=meant
    )


def _weightless(route: Object, backend: routes.RouteTarget, inventory: ClusterInventory) -> Problem:
    summary = (
        f"a rule of `{objects.reference(route)}` gives every backend a weight of 0, so its requests fail"
    )
    return Problem("route", summary, str(backend), LIKELY, workload=_behind(backend, inventory))


def _refused(route: Object, inventory: ClusterInventory) -> Problem | None:
    name = objects.reference(route)
    if refusals := routes.refusals(route):
        said = objects.explain(refusals) or ""
        return Problem(
            "route",
            f"the controller refuses `{name}`, so requests get no route",
            said,
            LIKELY,
            since=objects.changed(refusals[0]),
        )
    events = inventory.events(route)
    if events and events[0].is_warning:
        return Problem(
            "route",
            f"the controller cannot apply the route `{name}`",
            events[0].message,
            HINT,
            decisive=False,
            since=events[0].first,
        )
    return None


def _unserved(route: Object, inventory: ClusterInventory) -> Problem | None:
    """A route that no controller has picked up, so that no status says what is wrong."""
    name, parents = objects.reference(route), routes.gateways(route)
    if parents and all(inventory.lacks("gateways", *place) for place in parents):
        summary = f"`{name}` routes from the gateway `{parents[0][1]}`, which does not exist"
        return Problem("route", summary, strength=LIKELY)
    written, wanted = objects.written_lately(route, inventory.now), route["spec"].get("ingressClassName")
    if not wanted or not written or inventory.now - written < _TIME_TO_PUBLISH or inventory.events(route):
        return None
    # Some controllers give no Ingress an address.
    alike = [one for one in inventory.all("ingresses") if one["spec"].get("ingressClassName") == wanted]
    if len(alike) > 1 or objects.status(route).get("loadBalancer"):
        return None
    summary = f"no controller routes for `{name}`: it has no address and no event"
    return Problem("route", summary, f"ingressClassName: {wanted}", HINT, decisive=False)
