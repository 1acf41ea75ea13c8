"""A cluster's objects at one moment, indexed by the references between them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from sre_bot.sources.vendors.kubernetes import objects, pods, resources
from sre_bot.sources.vendors.kubernetes.cluster import ObjectListing
from sre_bot.sources.vendors.kubernetes.events import ClusterEvent, read_event
from sre_bot.sources.vendors.kubernetes.naming import ServiceNames
from sre_bot.sources.vendors.kubernetes.resources import Object

_Key = tuple[str, str, str]
"""A namespace, a kind and a name."""


@dataclass(eq=False)
class ClusterWorkload:
    kind: str
    name: str
    namespace: str
    service: str
    item: Object
    """Its controller, or one of its pods when that was not read."""
    pods: list[Object] = field(default_factory=list)
    """Those that have not ended and are not being deleted."""

    @property
    def reference(self) -> str:
        return f"{self.kind}/{self.name}"

    @property
    def sample(self) -> Object:
        """A pod where there is one, since admission adds containers and labels to the template."""
        return self.pods[0] if self.pods else objects.template(self.item)

    @property
    def spec(self) -> Object:
        return self.sample.get("spec") or {}

    @property
    def containers(self) -> list[Object]:
        return [*self.spec.get("containers", ()), *self.spec.get("initContainers", ())]

    @property
    def is_serving(self) -> bool:
        return any(map(pods.is_ready, self.pods))

    @property
    def is_job(self) -> bool:
        return self.kind in ("job", "cronjob")


class ClusterInventory:
    def __init__(
        self, listing: ObjectListing, names: ServiceNames, now: datetime, asked: Collection[str] = ()
    ) -> None:
        self.listing, self.now = listing, now
        self._names, self._asked = names, asked
        self._by_name: dict[tuple[str, str], dict[str, Object]] = {}

    def all(self, *names: str) -> list[Object]:
        return self.listing.of(*names)

    def within(self, resource: str, namespace: str = "") -> list[Object]:
        return self.listing.found.get((resource, namespace or None), [])

    def was_read(self, resource: str, namespace: str = "") -> bool:
        return (resource, namespace or None) in self.listing.found

    def get(self, resource: str, namespace: str, name: str) -> Object | None:
        if (resource, namespace) not in self._by_name:
            named = {objects.name(item): item for item in self.within(resource, namespace)}
            self._by_name[resource, namespace] = named
        return self._by_name[resource, namespace].get(name)

    def lacks(self, resource: str, namespace: str, name: str) -> bool:
        """Whether the object is known not to exist. False if its kind could not be listed."""
        return self.was_read(resource, namespace) and self.get(resource, namespace, name) is None

    def events(self, item: Object, *reasons: str) -> list[ClusterEvent]:
        """Newest first. Those of an earlier object with the same name are left out."""
        uid = item["metadata"].get("uid")
        found = (
            read_event(one)
            for one in self._events.get((objects.namespace(item), item["kind"], objects.name(item)), ())
            if (not reasons or one.get("reason") in reasons)
            and (not uid or one["involvedObject"].get("uid", uid) == uid)
        )
        return sorted(found, key=lambda event: event.last, reverse=True)

    def warnings(self, item: Object, *reasons: str) -> list[ClusterEvent]:
        return [event for event in self.events(item, *reasons) if event.is_warning]

    def preemptions(self, namespace: str) -> list[tuple[str, ClusterEvent]]:
        """Each with the name of its pod."""
        return self._preemptions.get(namespace, [])

    @property
    def workloads(self) -> Collection[ClusterWorkload]:
        return self._workloads.values()

    def workload(self, namespace: str, kind: str, name: str) -> ClusterWorkload | None:
        return self._workloads.get((namespace, kind.lower(), name))

    def workload_of(self, item: Object) -> ClusterWorkload:
        return self._workloads[objects.namespace(item), *objects.workload(item)]

    def namesake(self, namespace: str, name: str) -> ClusterWorkload | None:
        """The long-running workload with this name, or of this service."""
        return self._namesakes.get((namespace, name))

    def labelled(self, namespace: str, selector: Mapping[str, str]) -> list[ClusterWorkload]:
        """The workloads with a pod, or a template, that has all these labels."""
        candidates = min((self.with_label(namespace, pair) for pair in selector.items()), key=len, default=[])
        return [
            one
            for one in candidates
            if any(selector.items() <= objects.labels(pod).items() for pod in one.pods or [one.sample])
        ]

    def with_label(self, namespace: str, pair: tuple[str, str]) -> list[ClusterWorkload]:
        return self._by_label.get((namespace, *pair), [])

    def backends(self, service: Object) -> list[ClusterWorkload]:
        found = self.labelled(objects.namespace(service), service["spec"].get("selector") or {})
        return [one for one in found if not one.is_job]

    def service_at(self, ip: str) -> Object | None:
        return self._by_ip.get(ip)

    def services_of(self, workload: ClusterWorkload) -> list[Object]:
        return self._fronts.get(workload, [])

    def residents(self, node: str) -> list[Object]:
        """The pods on a node, including terminating ones, which stay for ever on a dead node."""
        return self._residents.get(node, [])

    def workloads_on(self, node: str) -> tuple[ClusterWorkload, ...]:
        return tuple(dict.fromkeys(map(self.workload_of, self.residents(node))))

    def replica_sets(self, workload: ClusterWorkload) -> list[Object]:
        return self._replica_sets.get((workload.namespace, workload.kind, workload.name), [])

    def autoscaler_of(self, workload: ClusterWorkload) -> Object | None:
        return self._autoscalers.get((workload.namespace, workload.kind, workload.name))

    @cached_property
    def _autoscalers(self) -> dict[_Key, Object]:
        targets = ((one, one["spec"]["scaleTargetRef"]) for one in self.all("horizontalpodautoscalers"))
        return {(objects.namespace(one), to["kind"].lower(), to["name"]): one for one, to in targets}

    @cached_property
    def _workloads(self) -> dict[_Key, ClusterWorkload]:
        found: dict[_Key, ClusterWorkload] = {}
        for resource in (*resources.CONTROLLERS, "cronjobs", "jobs", "pods", "replicasets"):
            for item in self.all(resource):
                namespace, (kind, name) = objects.namespace(item), objects.workload(item)
                if (one := found.get((namespace, kind, name))) is None:
                    one = ClusterWorkload(kind, name, namespace, self._names.of(item, self._asked), item)
                    found[namespace, kind, name] = one
                if resource == "pods" and pods.is_live(item):
                    one.pods.append(item)
        for one in found.values():
            one.pods.sort(key=objects.created, reverse=True)
        return found

    @cached_property
    def _namesakes(self) -> dict[tuple[str, str], ClusterWorkload]:
        lasting = sorted((one for one in self.workloads if not one.is_job), key=lambda one: bool(one.pods))
        by_service = {(one.namespace, one.service): one for one in lasting}
        return by_service | {(one.namespace, one.name): one for one in lasting}

    @cached_property
    def _by_label(self) -> dict[_Key, list[ClusterWorkload]]:
        index = defaultdict(list)
        for one in self.workloads:
            for pair in {pair for pod in one.pods or [one.sample] for pair in objects.labels(pod).items()}:
                index[one.namespace, *pair].append(one)
        return index

    @cached_property
    def _by_ip(self) -> dict[str, Object]:
        return {one["spec"].get("clusterIP"): one for one in self.all("services")}

    @cached_property
    def _fronts(self) -> dict[ClusterWorkload, list[Object]]:
        index = defaultdict(list)
        for service in self.all("services"):
            for one in self.backends(service):
                index[one].append(service)
        return index

    @cached_property
    def _events(self) -> dict[_Key, list[Object]]:
        index = defaultdict(list)
        for event in self.all("events"):
            about = event["involvedObject"]
            kind = about.get("kind", "").lower()
            namespace = "" if kind == "node" else objects.namespace(event)
            index[namespace, kind, about.get("name", "")].append(event)
        return index

    @cached_property
    def _preemptions(self) -> dict[str, list[tuple[str, ClusterEvent]]]:
        index = defaultdict(list)
        for event in (one for one in self.all("events") if one.get("reason") == "Preempted"):
            index[objects.namespace(event)].append((event["involvedObject"]["name"], read_event(event)))
        return index

    @cached_property
    def _residents(self) -> dict[str, list[Object]]:
        index = defaultdict(list)
        for pod in self.all("pods"):
            if not pods.has_ended(pod):
                index[pod["spec"].get("nodeName", "")].append(pod)
        return index

    @cached_property
    def _replica_sets(self) -> dict[_Key, list[Object]]:
        index = defaultdict(list)
        for item in self.all("replicasets"):
            index[objects.namespace(item), *objects.workload(item)].append(item)
        return index
