"""Which service a pod or a controller belongs to, and what kind of thing that service is."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from sre_bot.domain.services import ServiceMap, environment_spellings
from sre_bot.domain.topology import EntityKind
from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.resources import Object

_NAME_LABELS = ("app.kubernetes.io/name", "app", "k8s-app")
_IMAGES: dict[EntityKind, str] = {
    "datastore": "postgres(ql)?|postgis|spilo.*|mysql|mariadb|percona.*|mongo(db)?|cassandra|scylla|etcd"
    "|elasticsearch|opensearch|clickhouse.*|cockroach|minio|zookeeper",
    "cache": "redis|valkey|memcached|keydb|dragonfly",
    "queue": "(cp-)?kafka|rabbitmq|nats|redpanda|pulsar|activemq.*",
    "proxy": "envoy|haproxy|traefik|kong|proxyv2|pgbouncer",
    "dns": "coredns|k8s-dns-.*",
}


class ServiceNames:
    """Names a workload's service. It also matches by label, release or container, since alerts use those."""

    def __init__(self, services: ServiceMap) -> None:
        self._listed = frozenset(services.spellings(list(services.listed)))
        self._releases: dict[str, set[str]] = defaultdict(set)
        self._charts: dict[tuple[str, str], set[str]] = defaultdict(set)

    def learn(self, items: Iterable[Object]) -> None:
        for item in items:
            if found := _release_and_chart(item):
                release, chart = found
                self._releases[chart].add(release)
                self._charts[objects.namespace(item), release].add(chart)

    def of(self, item: Object, asked: Collection[str] = ()) -> str:
        labels, name = objects.all_labels(item), objects.workload(item)[1]
        labelled = [labels[label] for label in _NAME_LABELS if labels.get(label)]
        # A label that is not part of the name is probably shared by many workloads.
        usual = next((one for one in labelled if one in name), name)
        if found := _release_and_chart(item):
            release, chart = found
            is_whole_release = len(self._charts[objects.namespace(item), release]) <= 1
            if len(self._releases[chart]) > 1:
                usual = release if is_whole_release else name
            elif is_whole_release and release in self._listed:
                usual = release
            labelled += [release] * is_whole_release
        usual = labels.get("tags.datadoghq.com/service") or usual
        if not asked or usual in asked:
            return usual
        containers = (one["name"] for one in objects.pod_spec(item).get("containers", ()))
        return next((one for one in (name, *labelled, *containers) if one in asked), usual)


def _release_and_chart(item: Object) -> tuple[str, str] | None:
    """The release and chart of a workload named RELEASE-CHART, unless the release is an environment."""
    labels = objects.all_labels(item)
    release = labels.get("app.kubernetes.io/instance") or labels.get("release")
    chart = labels.get("app.kubernetes.io/name") or labels.get("app")
    if not release or not chart or len(environment_spellings(release)) > 1:
        return None
    return (release, chart) if objects.workload(item)[1].startswith(f"{release}-{chart}") else None


def entity_kind(item: Object) -> EntityKind:
    if objects.workload(item)[0] in ("job", "cronjob"):
        return "job"
    program = objects.program(item)
    return next((kind for kind, names in _IMAGES.items() if re.fullmatch(names, program)), "service")
