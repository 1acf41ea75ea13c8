"""The addresses that a workload is configured with. Only a host and a port are ever taken from a value."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import filterfalse

from sre_bot.sources.vendors.kubernetes import mesh, objects
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.resources import Object

_NAMES_AN_ADDRESS = re.compile(
    r"(?:^|[_.-])(?:addr|address|host|hostname|url|uri|endpoint|server|dsn|broker|upstream|backend)(?:e?s)?$",
    re.IGNORECASE,
)
_SURELY_A_HOST = re.compile(r"(?:addr|address|[_.-]host|hostname)(?:e?s)?$", re.IGNORECASE)
_NOT_A_CALL = re.compile(
    r"pass|secret|token|key|public|redirect|callback|origin|advertis|listen|bind|allowed|no_proxy|issuer"
    r"|otel|otlp|jaeger|zipkin|statsd|collector|tracing|sentry|^dd_",
    re.IGNORECASE,
)
"""Settings that are not dependencies: secrets, the workload's own addresses, and telemetry."""
_HOST = r"(?P<host>[a-z][a-z0-9_-]{0,62}(?:\.[a-z0-9-]{1,63}){0,8})\.?"
_IP = r"(?!0\.)\d{1,3}(?:\.\d{1,3}){3}"
_UNSET = r"\$\(\w+\)"
_WHOLE = re.compile(
    rf"(?:(?P<scheme>[a-z][a-z0-9+:]{{0,30}}):///?)?(?:{_HOST}|(?P<literal>{_IP}|{_UNSET}))"
    r"(?::(?P<port>\d{1,5}))?(?:[/?].*)?"
)
_IN_FILE = re.compile(
    rf"(?:(?<=://)|(?<=@)|(?<![\w./-])(?=[a-z0-9.-]{{1,253}}:\d)){_HOST}(?::(?P<port>\d{{1,5}}))?"
)
_MEMBER = re.compile(
    r"(?P<set>[^.]+)-(?P<ordinal>\d{1,5})\.(?P<service>[^.]+)(?:\.(?P<namespace>[^.]+)(?:\.svc(?:\..*)?)?)?"
)
_REFERENCE = re.compile(r"(?<!\$)\$\((\w+)\)")
_OF_A_SERVICE = re.compile(r"_SERVICE_(?:HOST|PORT)|_PORT_\d")
_UNREAD = "*"
"""Stands for an unknown value. It matches no host."""
_LONGEST_VALUE = 2000
_SCHEME_PORTS = {"http": 80, "https": 443}
_LONGEST_TEXT = 100_000


@dataclass(frozen=True)
class ConfiguredAddress:
    setting: str
    """The variable, the flag or the file."""
    host: str
    port: int | None
    scheme: str | None = None
    is_explicit: bool = False
    """The setting is surely an address that the workload calls, whether or not the host exists."""
    config_map: str | None = None

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host

    @property
    def is_ip(self) -> bool:
        return self.host.replace(".", "").isdecimal()

    @property
    def is_loopback(self) -> bool:
        return self.host == "localhost" or (self.is_ip and self.host.startswith("127."))

    @property
    def cluster_domain(self) -> str | None:
        return self.host.partition(".svc.")[2] or None

    def in_cluster(self, namespace: str) -> tuple[str, str] | None:
        """The namespace and name of the Service that this address would resolve to from `namespace`."""
        parts = self.host.split(".")
        if "svc" in parts[2:]:
            at = parts.index("svc", 2)
            return parts[at - 1], parts[at - 2]
        return (namespace, parts[0]) if len(parts) == 1 else (parts[1], parts[0]) if len(parts) == 2 else None


@dataclass(frozen=True)
class ConfiguredCall:
    caller: ClusterWorkload
    address: ConfiguredAddress
    service: Object | None

    @property
    def quote(self) -> str:
        return f"{self.caller.reference} has {self.address.setting} → {self.address}"


@dataclass(frozen=True)
class StatefulPod:
    owner: ClusterWorkload
    ordinal: int
    service: str


def member_of(address: ConfiguredAddress, namespace: str, inventory: ClusterInventory) -> StatefulPod | None:
    """The pod of a stateful set that it names, as db-0.db and db-0.db.shop.svc do."""
    if not (found := _MEMBER.fullmatch(address.host)):
        return None
    owner = inventory.workload(found["namespace"] or namespace, "statefulset", found["set"])
    is_read = owner and owner.item["kind"] == "statefulset"
    return StatefulPod(owner, int(found["ordinal"]), found["service"]) if owner and is_read else None


def calls(inventory: ClusterInventory) -> list[ConfiguredCall]:
    """Each address of each workload, with the Service that it names."""
    found = []
    for workload in inventory.workloads:
        for address in dict.fromkeys(addresses(workload, inventory)):
            service = _service(address, workload.namespace, inventory)
            if service or address.is_explicit:
                found.append(ConfiguredCall(workload, address, service))
    return found


def _service(address: ConfiguredAddress, namespace: str, inventory: ClusterInventory) -> Object | None:
    if address.is_ip:
        return inventory.service_at(address.host)
    place, parts = address.in_cluster(namespace), address.host.split(".")
    if place and (service := inventory.get("services", *place)):
        alias = alias_of(service)
        target = alias.in_cluster(place[0]) if alias and ".svc" in alias.host else None
        return (target and inventory.get("services", *target)) or service
    # One pod of a stateful set: db-0.db or db-0.db.shop.
    if len(parts) in (2, 3) and parts[0].rpartition("-")[2].isdigit():
        return inventory.get("services", parts[2] if parts[2:] else namespace, parts[1])
    return None


def alias_of(service: Object) -> ConfiguredAddress | None:
    """Where an ExternalName Service leads."""
    host = service["spec"].get("externalName")
    return ConfiguredAddress("externalName", host.rstrip("."), None) if host else None


def config_maps(spec: Object) -> set[str]:
    """The names of the ConfigMaps that a pod spec mounts or takes variables from."""
    names = set(_mounted(spec))
    for container in (*spec.get("containers", ()), *spec.get("initContainers", ())):
        sources = [one.get("configMapRef") for one in container.get("envFrom") or ()]
        sources += [(one.get("valueFrom") or {}).get("configMapKeyRef") for one in container.get("env") or ()]
        names |= {one["name"] for one in sources if one and "name" in one}
    return names


def _mounted(spec: Object) -> Iterator[str]:
    for volume in spec.get("volumes") or ():
        for source in (volume, *((volume.get("projected") or {}).get("sources") or ())):
            name = (source.get("configMap") or {}).get("name")
            # Every pod is given the cluster's certificate.
            if name and name != "kube-root-ca.crt":
                yield name


def addresses(workload: ClusterWorkload, inventory: ClusterInventory) -> Iterator[ConfiguredAddress]:
    def data(name: str) -> dict[str, str]:
        return (inventory.get("configmaps", workload.namespace, name) or {}).get("data") or {}

    # A mesh's sidecar keeps working without its control plane, so that is no dependency.
    for container in filterfalse(mesh.is_proxy, workload.containers):
        settings: dict[str, tuple[str, str | None]] = {}
        for source in container.get("envFrom") or ():
            if name := (source.get("configMapRef") or {}).get("name"):
                settings |= {source.get("prefix", "") + key: (text, name) for key, text in data(name).items()}
        for variable in container.get("env") or ():
            kept = (variable.get("valueFrom") or {}).get("configMapKeyRef")
            value = data(kept["name"]).get(kept["key"], "") if kept else variable.get("value") or ""
            if "valueFrom" in variable and not value:
                value = _UNREAD
            settings[variable["name"]] = _expanded(value, settings, container), kept["name"] if kept else None
        words = [*container.get("command", ()), *container.get("args", ())]
        for word, following in zip(words, [*words[1:], ""], strict=False):
            if word.startswith("--"):
                flag, equals, value = word.partition("=")
                settings[flag] = _expanded(value if equals else following, settings, container), None
        for setting, (value, config_map) in settings.items():
            if not _NOT_A_CALL.search(setting):
                port = settings.get(re.sub("HOST(NAME)?$", "PORT", setting), ("",))[0]
                yield from _in_value(setting, value, port, config_map)
    for name in _mounted(workload.spec):
        for key, text in data(name).items():
            for found in _IN_FILE.finditer(text[:_LONGEST_TEXT]):
                yield ConfiguredAddress(key, found["host"], int(found["port"] or 0) or None, config_map=name)


def _expanded(value: str, settings: Mapping[str, tuple[str, str | None]], container: Object) -> str:
    """Kubernetes fills in `$(NAME)` from the variables before it, and leaves any other as it is written."""

    def known(reference: re.Match[str]) -> str:
        name = reference[1]
        if name in settings:
            return settings[name][0][:_LONGEST_VALUE] if not _NOT_A_CALL.search(name) else _UNREAD
        # Secrets are not read, and the kubelet adds variables for each Service.
        return _UNREAD if container.get("envFrom") or _OF_A_SERVICE.search(name) else reference[0]

    return _REFERENCE.sub(known, value) if len(value) <= _LONGEST_VALUE else value


def _in_value(setting: str, value: str, own_port: str, config_map: str | None) -> Iterator[ConfiguredAddress]:
    is_named = bool(_NAMES_AN_ADDRESS.search(setting))
    if len(value) > _LONGEST_TEXT or not (is_named or ":" in value):
        return
    # A password may hold any character, so drop everything before the last @.
    scheme, marker, rest = value.strip().partition("://")
    value = f"{scheme}://{rest.rpartition('@')[2]}" if marker else scheme.rpartition("@")[2]
    for part in re.split(r"[,;]|(?<=\d)\s+", value):
        if not (found := _WHOLE.fullmatch(part.strip())):
            continue
        given = found["port"] or (own_port if own_port.isdecimal() and len(own_port) < 6 else 0)
        port = int(given) or _SCHEME_PORTS.get(found["scheme"])
        is_shaped = bool(port or found["scheme"])
        if is_named or is_shaped:
            is_explicit = is_named and (is_shaped or bool(_SURELY_A_HOST.search(setting)))
            host = found["host"] or found["literal"]
            yield ConfiguredAddress(setting, host, port, found["scheme"], is_explicit, config_map)


def is_outside(call: ConfiguredCall, inventory: ClusterInventory) -> bool:
    """Whether the host is a name on the internet or in a company's network."""
    host, place = call.address.host, call.address.in_cluster(call.caller.namespace)
    if call.service or "." not in host or "svc" in host.split("."):
        return False
    return place is None or not inventory.was_read("pods", place[0])


def callees(call: ConfiguredCall, inventory: ClusterInventory) -> list[str]:
    """The services at the other end."""
    if call.service:
        if (alias := alias_of(call.service)) and ".svc" not in alias.host:
            return [alias.host]
        if behind := inventory.backends(call.service):
            return [one.service for one in behind]
        meant = inventory.namesake(objects.namespace(call.service), objects.name(call.service))
        return [meant.service if meant else objects.name(call.service)]
    if member := member_of(call.address, call.caller.namespace, inventory):
        return [member.owner.service]
    # An IP address is left out, since it may be a node's or a pod's.
    if is_outside(call, inventory) and not call.address.is_ip:
        return [call.address.host]
    # Its Service is missing, or may not be listed.
    place = call.address.in_cluster(call.caller.namespace)
    meant = inventory.namesake(*place) if place else None
    return [meant.service] if meant else []
