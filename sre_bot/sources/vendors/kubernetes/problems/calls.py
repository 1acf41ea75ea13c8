"""Addresses that name no Service, or the wrong port."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches

from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import mesh, objects, pods
from sre_bot.sources.vendors.kubernetes.addresses import ConfiguredCall, is_outside
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import ports
from sre_bot.sources.vendors.kubernetes.problems.members import member_problem
from sre_bot.sources.vendors.kubernetes.problems.problem import (
    HINT,
    LIKELY,
    MAYBE_MEANT,
    SYMPTOM,
    Problem,
)
from sre_bot.sources.vendors.kubernetes.problems.quotas import with_full_quota
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.text.figures import listed

_COMMON_PORTS = (80, 443, 8000, 8080, 8443, 3000, 5000, 9090)
_DEFAULT_DOMAIN = "cluster.local"
_MOST_SPELLINGS = 200
"""Comparing a name with every Service's is slow, so only those that begin or end alike are compared."""


def _letters(name: str) -> str:
    """Alike for CART_SERVICE and cart-service."""
    return re.sub("[-_]", "", name).lower()


class _Addresses:
    def __init__(self, inventory: ClusterInventory, calls: Sequence[ConfiguredCall]) -> None:
        self._inventory = inventory
        self._to: dict[int, list[ConfiguredCall]] = defaultdict(list)
        self._by_setting: dict[tuple[str, str], dict[str, Object]] = defaultdict(dict)
        self._settings_for: dict[int, set[str]] = defaultdict(set)
        self._reached: dict[ClusterWorkload, set[int]] = defaultdict(set)
        self._alike: dict[tuple[str, int | str], list[Object]] = defaultdict(list)
        self._by_letters: dict[tuple[str, str], Object] = {}
        self._listed = Counter((call.caller, call.address.setting) for call in calls)
        domains = Counter(call.address.cluster_domain for call in calls if call.address.cluster_domain)
        self._usual_domain = max(
            domains, key=lambda one: (domains[one], one == _DEFAULT_DOMAIN), default=None
        )
        for call in calls:
            if call.service:
                self._to[id(call.service)].append(call)
                self._settings_for[id(call.service)].add(call.address.setting)
                self._reached[call.caller].add(id(call.service))
                self._by_setting[call.caller.namespace, call.address.setting][objects.name(call.service)] = (
                    call.service
                )
        for service in inventory.all("services"):
            namespace, name = objects.namespace(service), objects.name(service)
            for key in set[int | str]((*ports.offered(service), name[:3], name[-3:])):
                self._alike[namespace, key].append(service)
            self._alike["", name].append(service)
            self._by_letters[namespace, _letters(name)] = service

    def problem(self, call: ConfiguredCall) -> Problem | None:
        if found := member_problem(
            call, self._listed[call.caller, call.address.setting] > 1, self._inventory
        ):
            return found
        if call.service:
            return (
                self._wrong_port(call, call.service)
                or self._crossed(call, call.service)
                or self._domain(call)
            )
        if call.address.is_loopback:
            return self._wrong_host(call, call.caller.namespace, call.address.host)
        if call.address.is_ip:
            return _of_caller(call, "is a fixed IP address, which no Service that was read has", MAYBE_MEANT)
        if call.address.host.startswith("$("):
            return _of_caller(call, "does not resolve: no variable of that name is set before it", LIKELY)
        place = call.address.in_cluster(call.caller.namespace)
        if not place or is_outside(call, self._inventory):
            return None
        if not self._inventory.was_read("services", place[0]):
            return self._bypassed(call, place[1])
        if any(place[1] in one.get("hostnames", ()) for one in call.caller.spec.get("hostAliases") or ()):
            return None
        if meant := self._inventory.namesake(*place):
            return self._missing_service(call, meant, place[1])
        return self._wrong_host(call, *place)

    def _wrong_port(self, call: ConfiguredCall, service: Object) -> Problem | None:
        address, offered, spec = call.address, ports.offered(service), service["spec"]
        if not offered or spec.get("externalName"):
            return None
        name, in_words = objects.name(service), listed(map(str, offered))
        if not address.port:
            is_whole = not address.scheme and "ADDR" in address.setting.upper()
            what = f"has no port, and `{name}` takes connections on {in_words}"
            return _of_caller(call, what, MAYBE_MEANT) if is_whole and 80 not in offered else None
        if spec.get("clusterIP") == "None":
            return self._not_mapped(call, service)
        if address.port in offered:
            port = spec["ports"][offered.index(address.port)]
            if address.scheme != "https" or port.get("appProtocol", port.get("name")) != "http":
                return None
            return _of_caller(call, f"uses https, but port {address.port} of `{name}` is plain http", HINT)
        behind = self._inventory.backends(service)
        callers = {one.caller for one in self._to[id(service)]}
        is_alone = any(one.address.port in offered for one in self._to[id(service)])
        is_pods_port = any(one.get("targetPort") == address.port for one in spec["ports"])
        edited = objects.written_lately(service, self._inventory.now)
        has_moved = edited and edited > max(objects.created(service), _set_at(call, self._inventory))
        if behind and not is_alone and (len(callers) > 1 or is_pods_port or has_moved):
            summary = f"Service `{name}` offers port {in_words}, but its callers use {address.port}"
            return _of_service(call, summary, behind[0], objects.reference(service))
        return _of_caller(call, f"has the wrong port: `{name}` takes connections on {in_words}", LIKELY)

    def _domain(self, call: ConfiguredCall) -> Problem | None:
        """An address in an unusual cluster domain. It is only a doubt, since it may be another cluster's."""
        if call.address.cluster_domain in (None, self._usual_domain):
            return None
        return _of_caller(call, f"is not in the domain that others use, `{self._usual_domain}`", MAYBE_MEANT)

    def _crossed(self, call: ConfiguredCall, service: Object) -> Problem | None:
        """An address that may be the wrong Service's, going by the setting's name or its use elsewhere."""
        meant = self._by_letters.get(
            (call.caller.namespace, _letters(call.address.setting.rpartition("_")[0]))
        )
        if meant is service:
            return None
        if meant:
            what = f"may be another service's: the setting is named after `{objects.name(meant)}`"
            return replace(_of_caller(call, what, MAYBE_MEANT), fault="wrong_callee", decisive=False)
        named = self._by_setting[call.caller.namespace, call.address.setting]
        if len(named) != 2:
            return None
        name, other = next((name, one) for name, one in named.items() if one is not service)
        # When two workloads disagree, how many settings name each Service tells which is likelier to be
        # wrong.
        settings = len(self._settings_for[id(service)]), len(self._settings_for[id(other)])
        if settings != ((1, 2) if id(other) in self._reached[call.caller] else (2, 1)):
            return None
        found = _of_caller(
            call, f"may be another service's: elsewhere that setting names `{name}`", MAYBE_MEANT
        )
        return replace(found, fault="wrong_callee", decisive=False)

    def _not_mapped(self, call: ConfiguredCall, service: Object) -> Problem | None:
        """A wrong port on a headless Service, which resolves to its pods and so maps no ports."""
        port, behind = call.address.port or 0, self._inventory.backends(service)
        if not behind or not (served := ports.instead_of(port, behind[0].spec)):
            return None
        if port not in ports.offered(service):
            return _of_caller(call, f"has the wrong port: the pods behind it listen on {served}", SYMPTOM)
        summary = (
            f"Service `{objects.name(service)}` is headless, so port {port} is not mapped to another, "
            f"and the pods listen on {served}"
        )
        return _of_service(call, summary, behind[0], objects.reference(service))

    def _bypassed(self, call: ConfiguredCall, name: str) -> Problem | None:
        """A call to another namespace, although the caller's own has an unused Service of that name."""
        own = self._inventory.get("services", call.caller.namespace, name)
        behind = self._inventory.backends(own) if own and not self._to[id(own)] else []
        if call.caller in behind or not any(one.pods for one in behind):
            return None
        what = f"is in another namespace, though its own has a Service `{name}` that nothing calls"
        return replace(_of_caller(call, what, HINT), decisive=False)

    def _missing_service(self, call: ConfiguredCall, meant: ClusterWorkload, name: str) -> Problem | None:
        others = self._inventory.services_of(meant)
        # A headless Service, or one for outside traffic, usually stands beside the one that callers use.
        rivals = [
            one
            for one in others
            if self._to[id(one)]
            or (
                one["spec"].get("clusterIP") != "None"
                and one["spec"].get("type", "ClusterIP") == "ClusterIP"
                and call.address.port in (None, *ports.offered(one))
                and objects.created(one) <= objects.created(call.caller.pods[-1])
            )
        ]
        if rivals:
            what = f"does not resolve: the Service is named `{objects.name(rivals[0])}`"
            is_sure = bool(self._to[id(rivals[0])])
            return _of_caller(call, what, LIKELY if is_sure else SYMPTOM)
        summary = f"its Service `{name}` does not exist, so the name does not resolve"
        summary += f"; it has {listed(f'`{objects.name(one)}`' for one in others)}" * bool(others)
        found = replace(_of_service(call, summary, meant, f"service/{name}"), fault="missing_service")
        return with_full_quota(found, "Service", meant.namespace, self._inventory)

    def _wrong_host(self, call: ConfiguredCall, namespace: str, name: str) -> Problem | None:
        """An address with no Service.

        That may be an optional part, so it counts most if a likely target exists.
        """
        port, reached = call.address.port, self._reached[call.caller]
        own = {id(one) for one in self._inventory.services_of(call.caller)}

        def unused(services: Collection[Object]) -> list[Object]:
            return [one for one in services if id(one) not in reached and id(one) not in own]

        by_port = unused(self._alike[namespace, port]) if port and port not in _COMMON_PORTS else []
        by_setting = unused(self._by_setting[call.caller.namespace, call.address.setting].values())
        by_setting = [one for one in by_setting if port in (None, *ports.offered(one))]
        if call.address.is_loopback:
            # A second container, such as a database's proxy, may listen on any port.
            has_helper = sum(not mesh.is_proxy(one) for one in ports.lasting(call.caller.spec)) > 1
            is_own = not port or not ports.instead_of(port, call.caller.spec) or has_helper
            if is_own or len(meant := by_setting or by_port) != 1:
                return None
            return _of_caller(call, f"connects to its own pod, not to `{objects.name(meant[0])}`", SYMPTOM)
        similar = unused(
            [*self._alike[namespace, name[:3]], *self._alike[namespace, name[-3:]]][:_MOST_SPELLINGS]
        )
        spelt = get_close_matches(name, {objects.name(one) for one in similar}, 1, 0.88)
        spelt += [objects.name(group[0]) for group in (by_setting, by_port) if len(group) == 1]
        if elsewhere := self._alike["", name]:
            spelt.append(f"{name}.{objects.namespace(elsewhere[0])}")
        if spelt:
            return _of_caller(
                call, f"does not resolve: there is no such Service, but there is `{spelt[0]}`", LIKELY
            )
        return replace(
            _of_caller(call, "does not resolve: there is no such Service", MAYBE_MEANT), decisive=False
        )


def _set_at(call: ConfiguredCall, inventory: ClusterInventory) -> datetime:
    """When the address was last written, at the latest."""
    holder = inventory.get("configmaps", call.caller.namespace, call.address.config_map or "")
    return objects.last_written(holder or call.caller.item)


def _is_unread(call: ConfiguredCall, inventory: ClusterInventory) -> bool:
    """Whether the pods started before their ConfigMap was edited, and so still have the old variables."""
    holder = inventory.get("configmaps", call.caller.namespace, call.address.config_map or "")
    if not holder or not all(map(pods.is_ready, call.caller.pods)):
        return False
    starts = [timestamp(next(pods.containers(pod)).details.get("startedAt")) for pod in call.caller.pods]
    edited = objects.written_lately(holder, inventory.now)
    return edited is not None and all(start and start < edited for start in starts)


def _of_caller(call: ConfiguredCall, what: str, strength: float) -> Problem:
    address = call.address
    holder = f"configmap/{address.config_map}" if address.config_map else ""
    summary = f"the address `{address}` in `{address.setting}` {what}"
    facts = {"host": address.host}
    return Problem("address", summary, call.quote, strength, workload=call.caller, object=holder, facts=facts)


def _of_service(call: ConfiguredCall, summary: str, behind: ClusterWorkload, service: str) -> Problem:
    return Problem(
        "service_routing",
        summary,
        call.quote,
        LIKELY,
        workload=behind,
        object=service,
        affected=(call.caller,),
    )


def address_problems(inventory: ClusterInventory, calls: Sequence[ConfiguredCall]) -> Iterator[Problem]:
    addresses = _Addresses(inventory, calls)
    for call in calls:
        if call.address.is_explicit and call.caller.pods and (found := addresses.problem(call)):
            if found.workload is call.caller and _is_unread(call, inventory):
                summary = f"{found.summary}; its pods started before that was edited, so may not use it yet"
                found = replace(found, summary=summary, strength=min(found.strength, HINT), decisive=False)
            yield found
