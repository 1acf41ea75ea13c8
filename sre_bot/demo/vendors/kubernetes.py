"""A Kubernetes API server that grants what k8s/rbac.yaml grants, and serves pod logs."""

import json
from collections.abc import Iterable
from datetime import datetime

from aiohttp import web
from aiohttp.typedefs import Handler

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.kubernetes_objects import Object, objects
from sre_bot.demo.world import LogLine, World

TOKEN = "demo-kubernetes-token"
_APPS = "deployments|statefulsets|daemonsets|replicasets|controllerrevisions"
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


class _Cluster:
    def __init__(self, world: World, items: Iterable[Object]) -> None:
        self.world = world
        self.items = sorted(items, key=lambda item: item["metadata"]["name"])

    def _of(self, resource: str, namespace: str | None) -> list[Object]:
        return [
            item
            for item in self.items
            if (f"{item['kind'].lower()}s", item["metadata"].get("namespace")) == (resource, namespace)
        ]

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
    cluster = _Cluster(world, objects(world))
    app = web.Application(middlewares=[_authorize])
    app.router.add_get("/api/v1/{resource:nodes}", cluster.listing)
    app.router.add_get("/api/v1/namespaces/{namespace}/{resource:pods|events}", cluster.listing)
    app.router.add_get("/api/v1/namespaces/{namespace}/pods/{pod}/log", cluster.log)
    app.router.add_get(f"/apis/apps/v1/namespaces/{{namespace}}/{{resource:{_APPS}}}", cluster.listing)
    namespaces = ",".join(sorted({workload.namespace for workload in world.workloads})) or "default"
    return StandIn(
        app,
        lambda url: {
            "SRE_KUBERNETES_NAMESPACES": namespaces,
            "SRE_KUBERNETES_URL": url,
            "SRE_KUBERNETES_TOKEN": TOKEN,
        },
    )
