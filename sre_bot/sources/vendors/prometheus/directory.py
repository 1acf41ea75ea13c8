"""Maps a server's scrape targets, and the names that callers use, to entities."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sre_bot.domain.labels import POD_SUFFIX
from sre_bot.domain.subjects import without_exporter
from sre_bot.domain.topology import EntityKind
from sre_bot.sources.label_sets import SERVICE_LABELS, Labels
from sre_bot.sources.vendors.prometheus.addresses import PeerAddress
from sre_bot.sources.vendors.prometheus.peers import Peers
from sre_bot.sources.vendors.prometheus.products import Product, known
from sre_bot.sources.vendors.prometheus.shared_jobs import (
    CATCH_ALL_JOB,
    jobs_named_by_host,
    name_in,
    naming_labels,
)
from sre_bot.sources.vendors.prometheus.survey import Sample, Survey
from sre_bot.summaries.metric_shapes import plain_label, shape_of

_PROXY = re.compile(r"(?:^|[-_])(?:envoy|nginx|haproxy|traefik|ingress|caddy|lb)(?:$|[-_])")
_MONITORING = re.compile(
    r"(?:.*-)?(?:prometheus(?:-k8s|-server|-operator)?|alertmanager(?:-main)?|grafana|pushgateway|cadvisor|kubelet"
    r"|kube-state-metrics|(?:otel|opentelemetry)-?col(?:lector)?|victoria-?metrics|vmagent|loki|tempo)"
)
_OWN_HOSTS = ("server_address", "net_host_name", "http_host", "host")
_OWN_PORTS = ("server_port", "net_host_port")
_OWN_INTERFACES = ("grpc_service", "rpc_service")
Target = tuple[str, str]


def _target(labels: Labels) -> Target:
    return labels.get("job", ""), labels.get("instance", "")


def _declared(labels: Labels, allowed: Iterable[str]) -> str | None:
    value = next(filter(None, map(labels.get, allowed)), None)
    return None if not value or value.startswith("unknown_service") else value.rpartition("/")[2]


class TargetDirectory:
    def __init__(self, survey: Survey) -> None:
        self.peers = Peers()
        self.kinds: dict[str, EntityKind] = {}
        self.products: dict[Target, tuple[str, Product]] = {}
        self.scrape_labels: dict[str, set[str]] = defaultdict(set)
        """By job, the target labels, as opposed to a metric's own."""
        self._names: dict[Target, str] = {}
        self._by_job: dict[str, set[str]] = defaultdict(set)
        self._workloads: dict[str, set[str]] = defaultdict(set)
        self._targets = {_target(labels): labels for labels in survey.targets}
        self._named_by = naming_labels(survey.targets)
        for labels in survey.targets:
            self.scrape_labels[labels.get("job", "")].update(labels)
        self._find_products(survey.samples)
        self._name_targets(survey.samples)
        self._learn_addresses(survey.samples)

    @property
    def exporters(self) -> set[str]:
        return {job for (job, _), (_, product) in self.products.items() if product.exporter}

    def naming_labels(self, job: str) -> tuple[str, ...]:
        """The labels that `owner` needs. A job with one entity need not be split by instance."""
        if len(self._by_job.get(job, ())) < 2:
            return ("job",)
        scraped = [
            one for one in (*SERVICE_LABELS, self._named_by.get(job, "")) if one in self.scrape_labels[job]
        ]
        has_own_names = any(target[0] == job for target in self.products)
        return ("job", *scraped) if scraped and not has_own_names else ("job", "instance")

    def owner(self, labels: Labels) -> str | None:
        """The entity that was scraped, or that an exporter watches."""
        job = labels.get("job", "")
        if name := self._names.get(_target(labels)):
            return name
        if len(names := self._by_job.get(job, ())) == 1:
            return next(iter(names))
        return self._scraped_name(labels) or job.rpartition("/")[2] or None

    def running_as(self, workload: str) -> str:
        """The entity that is scraped in a workload's pods, which a chart may have named `shop-cart`."""
        name, *others = self._workloads.get(workload) or [workload]
        return workload if others else name

    def kind(self, name: str) -> EntityKind:
        return self.kinds.get(name) or self.peers.kind(name)

    def is_monitoring(self, name: str) -> bool:
        return bool(_MONITORING.fullmatch(name))

    def _scraped_name(self, labels: Labels) -> str | None:
        job = labels.get("job", "")
        if value := labels.get(self._named_by.get(job, "")):
            return name_in(value)
        scraped = self.scrape_labels.get(job, ())
        return _declared(labels, (label for label in SERVICE_LABELS if label in scraped))

    def _find_products(self, samples: Sequence[Sample]) -> None:
        marked = {marker: pair for pair in known().products.items() for marker in pair[1].markers}
        for sample in samples:
            if sample.metric in marked:
                self.products |= dict.fromkeys(map(_target, sample.series), marked[sample.metric])
        # A sample holds only some of a large job's instances.
        in_job = defaultdict(set)
        for (job, _), (name, _) in self.products.items():
            in_job[job].add(name)
        for target, labels in self._targets.items():
            job = target[0]
            if len(in_job[job]) == 1 and not self._scraped_name(labels) and not CATCH_ALL_JOB.fullmatch(job):
                (name,) = in_job[job]
                self.products.setdefault(target, (name, known().products[name]))

    def _name_targets(self, samples: Sequence[Sample]) -> None:
        seen = {_target(labels): labels for one in samples for labels in one.series} | self._targets
        self_given = self._self_given_names(samples, {job for job, _ in seen})
        by_host = jobs_named_by_host(
            [*seen.values()], ((one.metric, labels) for one in samples for labels in one.series)
        )
        for target, labels in seen.items():
            job, instance = target
            host = PeerAddress.parse(instance)
            given = self._scraped_name(labels) or self_given.get(target)
            if job not in by_host and not CATCH_ALL_JOB.fullmatch(job):
                given = given or self_given.get((job, "*"))
            called = given or (host.stem if job in by_host else None) or job.rpartition("/")[2]
            product, spec = self.products.get(target, ("", Product()))
            name = called
            if spec.kind == "node":
                name = labels.get("node") or (without_exporter(called) if host.is_local else host.host)
            elif spec.kind and (spec.exporter or without_exporter(called) != called):
                is_vague = CATCH_ALL_JOB.fullmatch(called) or called in ("exporter", "metrics", "")
                name = product if is_vague else without_exporter(called)
            if not name:
                continue
            self._names[target] = name
            self._by_job[job].add(name)
            if spec.kind or name not in self.kinds:
                self.kinds[name] = spec.kind or ("proxy" if _PROXY.search(name) else "service")
            self.peers.add(name, self.kinds[name], product if spec.kind else None, [called])
            if (
                workload := re.fullmatch(f"(.+?){POD_SUFFIX}", labels.get("pod", ""))
                if target in self._targets
                else None
            ):
                self._workloads[workload[1]].add(name if not spec.exporter else workload[1])
            if not spec.exporter:
                self.peers.add_address(name, host)
        for job, names in self._by_job.items():
            if len(names) == 1:
                self.peers.add_alias(next(iter(names)), job)

    def _self_given_names(self, samples: Sequence[Sample], jobs: set[str]) -> dict[Target, str]:
        """A service label that a process puts on its own metrics. Instance `*` is the whole job."""
        given: dict[Target, set[str]] = defaultdict(set)
        for sample in samples:
            shape = shape_of(sample.metric)
            is_serving = shape is not None and shape.likeness == 2 and shape.side != "calling"
            for labels in sample.series:
                plain = {plain_label(label): value for label, value in labels.items()}
                # Elsewhere `service` may name a callee, and with a dot it names a gRPC interface.
                if not is_serving or "." in plain.get("service", ""):
                    plain.pop("service", None)
                if (name := _declared(plain, SERVICE_LABELS)) and _target(labels) not in self.products:
                    given[_target(labels)].add(name)
                    given[sample.job, "*"].add(name)
        return {
            target: name
            for target, (name, *others) in given.items()
            if not others and (name == target[0] or name not in jobs) and not self.is_monitoring(target[0])
        }

    def _learn_addresses(self, samples: Sequence[Sample]) -> None:
        """Learns addresses from metrics, since the port that serves requests is often not the scraped one."""
        for sample in samples:
            shape = shape_of(sample.metric)
            for labels in sample.series:
                _, product = self.products.get(_target(labels), ("", Product()))
                if not (name := self._names.get(_target(labels))):
                    continue
                host = PeerAddress.parse(labels.get("instance", "")).host
                for value in filter(
                    None, map(labels.get, product.addresses if sample.metric in product.markers else ())
                ):
                    self.peers.add_address(
                        name, PeerAddress.parse(f"{host}:{value}" if value.isdigit() else value)
                    )
                if shape and shape.side == "serving":
                    self._learn_served(name, labels, host)

    def _learn_served(self, name: str, labels: Labels, host: str) -> None:
        if address := _own_address(labels, host):
            self.peers.add_address(name, address)
        # An RPC client names the interface that it calls, which need not resemble its server's name.
        for label in (label for label in labels if plain_label(label) in _OWN_INTERFACES):
            self.peers.add_alias(name, labels[label])


def _own_address(labels: Labels, scraped_host: str) -> PeerAddress | None:
    ports = [labels[label] for label in _OWN_PORTS if label in labels]
    ports += [PeerAddress.parse(labels[label]).port for label in _OWN_HOSTS if label in labels]
    return next((PeerAddress(scraped_host, port) for port in ports if port), None)
