"""A Kubernetes API server that grants what k8s/rbac.yaml grants, and serves pod logs."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from aiohttp import web
from aiohttp.typedefs import Handler

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.kubernetes_objects import Object, objects
from sre_bot.demo.world import LogLine, World

TOKEN = "demo-kubernetes-token"
_GRANTED = {
    "api/v1": "pods|events|services|endpoints|configmaps|persistentvolumeclaims"
    "|resourcequotas|serviceaccounts",
    "apis/apps/v1": "deployments|statefulsets|daemonsets|replicasets|controllerrevisions",
    "apis/batch/v1": "jobs|cronjobs",
    "apis/autoscaling/v2": "horizontalpodautoscalers",
    "apis/networking.k8s.io/v1": "ingresses|networkpolicies",
    "apis/discovery.k8s.io/v1": "endpointslices",
}
_ADD_ONS = {
    "apis/gateway.networking.k8s.io/v1": "gateways|httproutes|grpcroutes",
    "apis/argoproj.io/v1alpha1": "applications|rollouts",
    "apis/kustomize.toolkit.fluxcd.io/v1": "kustomizations",
    "apis/helm.toolkit.fluxcd.io/v2": "helmreleases",
}
"""Custom resources. An API group is served only if the cluster has an object in it."""
_CLUSTER_WIDE = {"api/v1": "nodes|namespaces|persistentvolumes", "apis/storage.k8s.io/v1": "storageclasses"}
_LOG_PARAMETERS = {"container", "previous", "timestamps", "sinceTime", "tailLines"}


def _failure(error: type[web.HTTPError], message: str) -> web.HTTPError:
    status = {"kind": "Status", "status": "Failure", "message": message, "code": error.status_code}
    return error(text=json.dumps(status), content_type="application/json")


def _allow(request: web.Request, parameters: set[str]) -> None:
    if unknown := set(request.query) - parameters:
        raise _failure(web.HTTPBadRequest, f"unknown parameters {sorted(unknown)}")


@web.middleware
async def _authorize(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.headers.get("Authorization") != f"Bearer {TOKEN}":
        raise _failure(web.HTTPUnauthorized, "Unauthorized")
    if request.match_info.http_exception:
        raise _failure(web.HTTPForbidden, f"{request.method} {request.path} is forbidden")
    return await handler(request)


def _plural(kind: str) -> str:
    kind = kind.lower()
    return kind if kind == "endpoints" else re.sub("(?<=c)y$", "ie", re.sub("s$", "se", kind)) + "s"


class _Cluster:
    def __init__(self, world: World, items: Iterable[Object]) -> None:
        self.world = world
        self.lists: dict[tuple[str, str | None], list[Object]] = defaultdict(list)
        for item in sorted(items, key=lambda item: item["metadata"]["name"]):
            for namespace in {item["metadata"].get("namespace"), None}:
                self.lists[_plural(item["kind"]), namespace].append(item)
        names = sorted({namespace for _, namespace in self.lists if namespace})
        self.lists["namespaces", None] = [{"metadata": {"name": name}} for name in names]

    def _of(self, resource: str, namespace: str | None) -> list[Object]:
        return self.lists.get((resource, namespace), [])

    @property
    def served(self) -> dict[str, str]:
        return _GRANTED | {
            root: names
            for root, names in _ADD_ONS.items()
            if any(self._of(one, None) for one in names.split("|"))
        }

    async def groups(self, request: web.Request) -> web.Response:
        named = [root.split("/")[1:] for root in self.served if root.startswith("apis/")]
        groups = [{"name": name, "preferredVersion": {"version": version}} for name, version in named]
        return web.json_response({"groups": groups})

    async def listing(self, request: web.Request) -> web.Response:
        _allow(request, {"limit", "continue"})
        items = self._of(request.match_info["resource"], request.match_info.get("namespace"))
        start = int(request.query.get("continue", 0))
        end = start + int(request.query.get("limit", len(items)))
        # The items of a list do not name their kind.
        page = [{key: item[key] for key in item.keys() - {"kind", "apiVersion"}} for item in items[start:end]]
        metadata = {"continue": str(end)} if end < len(items) else {}
        return web.json_response({"metadata": metadata, "items": page})

    async def log(self, request: web.Request) -> web.Response:
        _allow(request, _LOG_PARAMETERS)
        name, query = request.match_info["pod"], request.query
        pods = self._of("pods", request.match_info["namespace"])
        pod = next((one for one in pods if one["metadata"]["name"] == name), None)
        if pod is None:
            raise _failure(web.HTTPNotFound, f'pods "{name}" not found')
        lines = self._lines(pod, pods, query.get("container"), query.get("previous") == "true")
        if since := query.get("sinceTime"):
            lines = [line for line in lines if line.time >= datetime.fromisoformat(since)]
        stamp = "%Y-%m-%dT%H:%M:%S.%f000Z " if query.get("timestamps") == "true" else ""
        written = [
            f"{line.time.strftime(stamp)}{line.level.upper()} {line.message}\n"
            for line in lines[-int(query.get("tailLines", 0)) :]
        ]
        return web.Response(text="".join(written))

    def _lines(self, pod: Object, pods: list[Object], container: str | None, previous: bool) -> list[LogLine]:
        (status,) = pod["status"]["containerStatuses"]
        if container not in (None, status["name"]):
            raise _failure(web.HTTPBadRequest, f"container {container} is not valid for this pod")
        if "lastState" not in status and previous:
            raise _failure(web.HTTPBadRequest, f'previous terminated container "{container}" not found')
        if "lastState" not in status and "waiting" in status["state"]:
            raise _failure(web.HTTPBadRequest, f'container "{container}" is waiting to start')
        replicas = [one for one in pods if one["metadata"]["labels"] == pod["metadata"]["labels"]]
        lines = [line for line in self.world.logs if line.service == status["name"]]
        return lines[replicas.index(pod) :: len(replicas)]


def build(world: World) -> StandIn:
    return serving(world, objects(world))


def serving(world: World, items: Iterable[Object]) -> StandIn:
    """An API server that holds `items`, and serves the world's logs as pod logs."""
    cluster = _Cluster(world, items)
    app = web.Application(middlewares=[_authorize])
    app.router.add_get("/apis", cluster.groups)
    app.router.add_get("/api/v1/namespaces/{namespace}/pods/{pod}/log", cluster.log)
    for root, names in cluster.served.items():
        app.router.add_get(f"/{root}/namespaces/{{namespace}}/{{resource:{names}}}", cluster.listing)
    for root, names in (*cluster.served.items(), *_CLUSTER_WIDE.items()):
        app.router.add_get(f"/{root}/{{resource:{names}}}", cluster.listing)
    namespaces = ",".join(one["metadata"]["name"] for one in cluster.lists["namespaces", None]) or "default"
    return StandIn(
        app,
        lambda url: {
            "SRE_KUBERNETES_NAMESPACES": namespaces,
            "SRE_KUBERNETES_URL": url,
            "SRE_KUBERNETES_TOKEN": TOKEN,
        },
    )
