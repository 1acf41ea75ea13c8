"""Where Ingresses and Gateway routes send requests."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.resources import Object


@dataclass(frozen=True)
class RouteTarget:
    host: str | None
    path: str | None
    namespace: str
    service: str
    port: int | str | None

    def __str__(self) -> str:
        return f"{self.host or '*'}{self.path or ''} → {self.service}:{self.port}"


def backends(route: Object) -> Iterator[RouteTarget]:
    spec, namespace = route["spec"], objects.namespace(route)
    if route["kind"] == "ingress":
        paths: list[tuple[str | None, Object]] = [(None, {"backend": spec.get("defaultBackend") or {}})]
        for rule in spec.get("rules") or ():
            paths += [(rule.get("host"), path) for path in (rule.get("http") or {}).get("paths", ())]
        for host, path in paths:
            if service := path["backend"].get("service"):
                port = service.get("port") or {}
                yield RouteTarget(
                    host, path.get("path"), namespace, service["name"], port.get("number") or port.get("name")
                )
        return
    for rule in spec.get("rules") or ():
        yield from (target for target, weight in _weighted(route, rule) if weight)


def weightless(route: Object) -> Iterator[RouteTarget]:
    """The first backend of each rule whose weights are all zero."""
    for rule in route["spec"].get("rules") or ():
        if not any(one.get("weight", 1) for one in rule.get("backendRefs") or ()):
            yield from (target for target, _ in islice(_weighted(route, rule), 1))


def _weighted(route: Object, rule: Object) -> Iterator[tuple[RouteTarget, int]]:
    host = ",".join(route["spec"].get("hostnames") or ()) or None
    path = ",".join(one["path"]["value"] for one in rule.get("matches") or () if "path" in one) or None
    for one in rule.get("backendRefs") or ():
        if one.get("kind", "Service") == "Service":
            namespace = one.get("namespace", objects.namespace(route))
            yield RouteTarget(host, path, namespace, one["name"], one.get("port")), one.get("weight", 1)


def gateways(route: Object) -> list[tuple[str, str]]:
    """The namespace and name of each Gateway that the route attaches to."""
    parents = (
        one for one in route["spec"].get("parentRefs") or () if one.get("kind", "Gateway") == "Gateway"
    )
    return [(one.get("namespace", objects.namespace(route)), one["name"]) for one in parents]


def refusals(item: Object) -> list[Object]:
    """The conditions by which a gateway's controller turns down a route, a listener or the gateway."""
    status = objects.status(item)
    holders = [status, *(status.get("parents") or ()), *(status.get("listeners") or ())]
    return [
        one
        for holder in holders
        for one in holder.get("conditions") or ()
        if one["type"] in ("Accepted", "ResolvedRefs", "Programmed") and one["status"] == "False"
    ]
