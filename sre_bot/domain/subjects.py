"""The entity that a set of labels is about.

Prometheus labels an alert with the target that it scraped. That is often an exporter or a shared
controller, which only reports on a job, a volume, a queue or a database that another label names.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sre_bot.domain.alert import Alert
from sre_bot.domain.labels import POD_SUFFIX, cluster_of, environment_of, first_label, namespace_of
from sre_bot.domain.services import environment_spellings
from sre_bot.domain.topology import EntityKind

Labels = Mapping[str, str]
Named = tuple[str | None, EntityKind]

_SERVICE = (
    *("service", "service_name", "impacted_service", "affected_service", "svc", "app", "application"),
    *("sf_service", "app_kubernetes_io_name", "kube_service", "label_app", "kubernetes_labels_app"),
    *("servicio", "serviço", "servizio", "dienst", "usługa", "сервис", "サービス", "服务", "서비스"),
)
_WORKLOAD = (
    *("deployment", "kube_deployment", "k8s_deployment_name", "statefulset", "kube_stateful_set"),
    *("daemonset", "kube_daemon_set", "workload", "rollout", "scaledobject"),
)
_POD = ("pod", "pod_name", "k8s_pod_name", "kubernetes_pod_name")
_CONTAINER = ("container", "container_name", "kube_container_name")
_CALLED = ("exported_service", "destination_service_name", "destination_workload", "destination_app")
_OTHERS_SERVICE = ("exported_", "source_", "peer_", "grpc_", "rpc_")
_SCALER = ("horizontalpodautoscaler", "hpa", "poddisruptionbudget", "pdb")
_JOB = ("cronjob", "kube_cronjob", "job_name", "kube_job")
_CLAIM = ("persistentvolumeclaim", "pvc")
_NODE = ("node", "nodename", "kube_node", "k8s_node_name", "kubernetes_node")
# These labels name the subject only on an exporter's or shared component's alert. On a service's own alert,
# `queue` is a detail.
_SERVED: tuple[tuple[tuple[str, ...], EntityKind], ...] = (
    (("consumergroup", "consumer_group", "consumer_name", "subscription"), "service"),
    (("queue", "queue_name", "topic", "stream_name"), "queue"),
    (("datname", "database", "keyspace", "db_instance_identifier", "db_cluster_identifier"), "datastore"),
    (("cache_cluster_id",), "cache"),
    (("function_name",), "service"),
    (("ingress", "backend", "proxy", "upstream", "envoy_cluster_name"), "service"),
    (("exported_job", "schedule", "dag_id"), "job"),
    (("persistentvolume",), "volume"),
    (("exported_name", "name"), "service"),
)
_SAYS_NOTHING = {"unknown", "none", "null", "n/a", "template0", "template1", "default"}

_NODE_WATCHER = re.compile(
    r"(?:.*[-_/])?(?:node|windows|wmi)[-_]?exporters?(?:[-_].*)?|nodes?|windows|kubernetes-nodes"
)
_PROBER = re.compile(r"blackbox|(?:^|[-_/])probes?(?:$|[-_/])")
_WATCHER = re.compile(
    r"exporter|kube-state-metrics|kubelet|cadvisor|pushgateway|blackbox|telegraf|^yace$"
    r"|^kubernetes-(?:pods|service-endpoints|services)$"
)
_SHARED = re.compile(
    r"(?:^|[-_])(?:rabbitmq|kafka|nats|pulsar|postgres(?:ql)?|pgbouncer|mysqld?|cassandra|haproxy|traefik"
    r"|ingress-nginx|nginx-ingress|argo-?cd|argo-rollouts|cert-manager|external-secrets|velero|keda|airflow"
    r"|(?:helm|kustomize|source)-controller|flux)(?:$|[-_])"
)
_STORES: dict[EntityKind, re.Pattern[str]] = {
    "cache": re.compile("redis|valkey|memcached"),
    "datastore": re.compile(
        "postgres|pgbouncer|mysql|mariadb|mongo|elasticsearch|opensearch|cassandra|mssql"
    ),
    "queue": re.compile("kafka|rabbit|nats"),
}
_SERVERS = re.compile("nginx|apache|haproxy|varnish|php-fpm|squid|bind")
_KNOWN_WATCHER = re.compile(
    "|".join(
        [
            "prometheus|kube|node|cadvisor|blackbox",
            _SERVERS.pattern,
            *(each.pattern for each in _STORES.values()),
        ]
    )
)
"""Without a `job` label, only these exporters are recognised: `pdf-exporter` may well be a service."""
_EXPORTED = re.compile(r"(?:prometheus[-_])?(.+?)[-_]?exporter(?:[-_](?:metrics|targets))?")
_HOST = re.compile(r"(?:\w+://)?(?:[^@/]*@)?(\[[^\]]+\]|[^:/\s]+)")
_LOCAL = re.compile(r"localhost|127\..*|0\.0\.0\.0|\[::1?\]|host\.docker\.internal")


def subject_fields(labels: Labels, is_reported: bool = False) -> dict[str, Any]:
    """The fields of an `Alert` that say what it is about, and where that is.

    Set `is_reported` when the labels are a monitor's group-by tags, any of which may name the subject.
    """
    name, kind = next((named for named in _candidates(labels, is_reported) if named[0]), (None, "service"))
    # The namespace of an exporter's own pod says nothing of the node or database that it watches.
    namespace = namespace_of(labels) if kind in ("service", "job", "volume") else None
    where = {"environment": environment_of(labels), "cluster": cluster_of(labels), "namespace": namespace}
    return {"service": name, "kind": kind, **where}


def place_of(alert: Alert) -> tuple[str | None, str | None, str | None]:
    """The alert's environment in its usual spelling, its cluster and its namespace, for telling alerts apart.

    Unlike `Alert.environment`, this also guesses from a word such as `stg-web-1`. A wrong guess here costs
    only a second investigation.
    """
    said = f"{alert.title} {alert.group}"
    named = alert.environment or environment_of({}, re.findall(r"(?<![\w./-])[\w.-]+", said))
    environment = named and environment_spellings(named)[0].lower()
    return environment, alert.cluster, alert.namespace


def service_of(labels: Labels) -> str | None:
    return next((name for name, _ in _candidates(labels) if name), None)


def is_watcher(name: str) -> bool:
    return bool(_WATCHER.search(name))


def reports_on_others(name: str) -> bool:
    return is_watcher(name) or bool(_SHARED.search(name))


def without_exporter(name: str) -> str:
    """`postgres` for `postgres-exporter`: what is watched, not the watcher."""
    match = _EXPORTED.fullmatch(name)
    return match[1] if match else name


def workload_of(pod: str) -> str | None:
    match = re.fullmatch(f"(.+?)(?:-\\d{{8,}})?{POD_SUFFIX}", pod)
    return match[1] if match else None


def _candidates(labels: Labels, is_reported: bool = False) -> Iterator[Named]:
    """The possible subjects, best first."""
    labels = {name.lower(): value for name, value in labels.items()}
    service, job = _own_service(labels), labels.get("job", "")
    is_shared = bool(_SHARED.search(service or job)) and not is_reported
    # With the Prometheus Operator, `service` is the scraped Service, which may be named after its chart.
    is_watched = is_watcher(job) and not (service and "endpoint" not in labels)
    is_watched |= is_watcher(service) and bool(job or _KNOWN_WATCHER.search(service))
    is_node = any(map(_NODE_WATCHER.fullmatch, (job, service)))
    if not is_watched and not is_shared:
        yield service, "service"
    yield _name(labels, _CALLED), "service"
    yield _name(labels, _WORKLOAD), "service"
    yield _trimmed(_name(labels, _SCALER), r"^keda-hpa-|-(?:hpa|pdb)$"), "service"
    yield _trimmed(_name(labels, _JOB), r"-\d{8,}$"), "job"
    yield _claim_owner(_name(labels, _CLAIM))
    yield _in_pod(labels.get("exported_pod"), labels.get("exported_container")), "service"
    own = _in_pod(_name(labels, _POD), _name(labels, _CONTAINER))
    # An exporter may share a database server's pod, so the labels that name one database come first.
    if not is_shared:
        yield own, "service"
    if is_node:
        yield _name(labels, _NODE) or _host(labels), "node"
    if is_watched or is_shared or is_reported:
        served = {_folded(name): value for name, value in labels.items()}
        yield from ((_name(served, tuple(map(_folded, names))), kind) for names, kind in _SERVED)
    if is_shared:
        yield own if is_watched else service or own, "service"
    yield _watched(service, job, labels)
    if is_watched or not job:
        yield _name(labels, _NODE), "node"


def _folded(label: str) -> str:
    """Normalises a cloud dimension's name, which may be `queue_name` or `dimension_QueueName`."""
    return label.removeprefix("dimension_").replace("_", "")


def _own_service(labels: Labels) -> str:
    """The service label, even if prefixed, without a chart's `-metrics` or Traefik's `@provider`."""
    prefixed = (name for name in labels if name.endswith("_service") and not name.startswith(_OTHERS_SERVICE))
    service = (first_label(labels, (*_SERVICE, *prefixed)) or "").partition(" (")[0]
    return re.sub(r"@\w+$|(?<!state)-metrics$" if "job" in labels else r"@\w+$", "", service)


def _host(labels: Labels) -> str | None:
    found = _HOST.match(first_label(labels, ("server", "target", "instance")) or "")
    return found[1] if found and not _LOCAL.fullmatch(found[1]) and not is_watcher(found[1]) else None


def _watched(service: str, job: str, labels: Labels) -> Named:
    """What an exporter's own name and address say that it watches."""
    host = _host(labels)
    if _PROBER.search(job) or (is_watcher(service) and _PROBER.search(service)):
        return host, "outside"
    name = next(
        (without_exporter(each) for each in (service, job.rpartition("/")[2]) if "exporter" in each), ""
    )
    kind: EntityKind = next((kind for kind, product in _STORES.items() if product.search(name)), "service")
    if kind == "service":
        return name if _SERVERS.search(name) else None, kind
    # A bare product name, such as `redis`, is vague, so prefer the host or the `cluster` label.
    if not re.search("[-_]", name):
        named_host = host.partition(".")[0] if host and not re.fullmatch(r"[\d.]+|\[.*", host) else None
        name = named_host or (labels.get("cluster") if name.endswith("search") else None) or name
    return name, kind


def _claim_owner(claim: str | None) -> Named:
    """The owner of a volume claim: `kafka` for `data-kafka-0`, and `cart` for `cart-pvc`."""
    if ordinal := re.fullmatch(
        r"(?:.*?(?:data|datadir|storage|volume|pvc|db)|[^-]+)-(.+)-\d{1,3}", claim or ""
    ):
        return ordinal[1], "service"
    bare = _trimmed(claim, r"(?:-(?:pvc|pv|claim|data|storage|volume))+$")
    return bare, "volume" if bare == claim else "service"


def _in_pod(pod: str | None, container: str | None) -> str | None:
    """The service that a container belongs to. For one like `main` or `istio-proxy`, the pod's name tells."""
    workload = workload_of(pod or "")
    if not workload or f"-{container}-" in f"-{workload}-":
        return None if is_watcher(f"{container} {workload}") else container
    return None if is_watcher(workload) else workload


def _name(labels: Labels, names: tuple[str, ...]) -> str | None:
    values = filter(None, map(labels.get, names))
    return next((value for value in values if " " not in value and value not in _SAYS_NOTHING), None)


def _trimmed(name: str | None, pattern: str) -> str | None:
    return name and re.sub(pattern, "", name)
