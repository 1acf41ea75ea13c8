"""Which ports a pod listens on. A spec need not declare them all, so its other mentions count too."""

import re
from itertools import filterfalse

from sre_bot.sources.vendors.kubernetes import mesh
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.text.figures import listed

PROBES = ("readinessProbe", "livenessProbe", "startupProbe")


def declared(spec: Object) -> list[Object]:
    return [port for container in _containers(spec) for port in container.get("ports") or ()]


def offered(service: Object) -> list[int]:
    return [one["port"] for one in service["spec"].get("ports") or ()]


def probed(probe: Object) -> int | str | None:
    return next((probe[way].get("port") for way in ("httpGet", "tcpSocket", "grpc") if way in probe), None)


def number_of(port: int | str, spec: Object) -> int | None:
    if isinstance(port, int):
        return port
    return next((one["containerPort"] for one in declared(spec) if one.get("name") == port), None)


def names(port: int | None, spec: Object, services: list[Object]) -> list[str]:
    """What the pod and its Services call this port of the pod, which often tells its protocol."""
    entries = [one for one in declared(spec) if one["containerPort"] == port]
    fronts = (one for service in services for one in service["spec"].get("ports") or ())
    entries += [one for one in fronts if number_of(one.get("targetPort") or one["port"], spec) == port]
    return [one[key] for one in entries for key in ("appProtocol", "name") if key in one]


def instead_of(port: int | str, spec: Object, but: str = "") -> str | None:
    """The pod's ports as text, if nothing in it mentions `port`.

    `but` names a probe that is under suspicion.
    """
    own = [str(one["containerPort"]) for one in declared(spec) if one["containerPort"] not in mesh.PORTS]
    if isinstance(port, str):
        return None if number_of(port, spec) else listed(own) or "no named port"
    if not own or str(port) in own or port in mesh.PORTS:
        return None
    for container in filterfalse(mesh.is_proxy, _containers(spec)):
        # A probe that passes shows that the port is open.
        if not but and any(
            probed(mesh.as_written(container.get(name) or {}, spec)) == port for name in PROBES
        ):
            return None
        values = [one.get("value") or "" for one in container.get("env") or ()]
        if _mentions(container, port, *values):
            return None
    return listed(own)


def _mentions(container: Object, port: int, *values: str) -> bool:
    """Whether it listens on the port, as in `:8080` or `--port=8080`. `db:8080` is a port that it calls."""
    words = " ".join([*values, *container.get("command", ()), *container.get("args", ())])
    return bool(re.search(rf"(?:^|[\s=]|(?<![\w.-]):|0\.0\.0\.0:){port}\b", words))


def configured(container: Object) -> int | None:
    """The port in the `PORT` variable, if the container declares only other ports."""
    own = [one["containerPort"] for one in container.get("ports") or ()]
    given = {one["name"]: one.get("value") or "" for one in container.get("env") or ()}.get("PORT", "")
    return int(given) if own and given.isdecimal() and int(given) not in own else None


def lasting(spec: Object) -> list[Object]:
    """Its containers, with the init containers that keep running beside them."""
    sidecars = (one for one in spec.get("initContainers", ()) if "restartPolicy" in one)
    return [*spec.get("containers", ()), *sidecars]


def clash(name: str, spec: Object) -> tuple[str, int] | None:
    """The name and port of another container in the pod that uses one of this container's ports."""
    taken = {
        one["name"]: {(port["containerPort"], port.get("protocol", "TCP")) for port in one.get("ports") or ()}
        for one in lasting(spec)
    }
    own = taken.pop(name, set())
    for other in (one for one in lasting(spec) if one["name"] != name):
        theirs = taken[other["name"]]
        # A proxy or an exporter names its neighbour's port too, but has one of its own.
        shared = (own & theirs) if theirs else {one for one in own if _mentions(other, one[0])}
        if shared:
            return other["name"], min(shared)[0]
    return None


def _containers(spec: Object) -> list[Object]:
    return [*spec.get("containers", ()), *spec.get("initContainers", ())]
