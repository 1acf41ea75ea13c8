"""The kinds of object that are read, by their plural names, and where the API keeps each."""

from typing import Any

Object = dict[str, Any]

_BUILT_IN = {
    "v1": (
        *("pods", "events", "services", "endpoints", "configmaps", "persistentvolumeclaims"),
        *("resourcequotas", "serviceaccounts", "nodes", "namespaces", "persistentvolumes"),
    ),
    "apps/v1": ("deployments", "statefulsets", "daemonsets", "replicasets", "controllerrevisions"),
    "batch/v1": ("jobs", "cronjobs"),
    "autoscaling/v2": ("horizontalpodautoscalers",),
    "networking.k8s.io/v1": ("ingresses", "networkpolicies"),
    "discovery.k8s.io/v1": ("endpointslices",),
    "storage.k8s.io/v1": ("storageclasses",),
}
_ADD_ONS = {
    "gateway.networking.k8s.io/v1": ("gateways", "httproutes", "grpcroutes"),
    "argoproj.io/v1alpha1": ("applications", "rollouts"),
    "kustomize.toolkit.fluxcd.io/v1": ("kustomizations",),
    "helm.toolkit.fluxcd.io/v2": ("helmreleases",),
}

API_VERSIONS = {name: version for version, names in (_BUILT_IN | _ADD_ONS).items() for name in names}
ADD_ONS = frozenset(name for names in _ADD_ONS.values() for name in names)
CLUSTER_WIDE = frozenset(("nodes", "namespaces", "persistentvolumes", "storageclasses"))
CONTROLLERS = ("deployments", "statefulsets", "daemonsets", "rollouts")
ROUTES = ("ingresses", "httproutes", "grpcroutes")
GITOPS = ("applications", "kustomizations", "helmreleases")


def singular(resource: str) -> str:
    """The singular name, as kubectl takes it. It is also the object's `kind` in lower case."""
    if resource.endswith("ies"):
        return f"{resource[:-3]}y"
    return resource[:-2] if resource.endswith("sses") else resource[:-1]


def list_operation(resource: str, in_namespace: bool) -> str:
    group = API_VERSIONS[resource].rpartition("/")[0]
    root = f"/apis/{group}/{{version}}" if group else "/api/{version}"
    return f"GET {root}{'/namespaces/{namespace}' * in_namespace}/{resource}"


LOG_OPERATION = "GET /api/v1/namespaces/{namespace}/pods/{pod}/log"
GROUPS_OPERATION = "GET /apis"
OPERATIONS = (
    LOG_OPERATION,
    GROUPS_OPERATION,
    *(list_operation(resource, False) for resource in API_VERSIONS),
    *(list_operation(resource, True) for resource in API_VERSIONS.keys() - CLUSTER_WIDE),
)
