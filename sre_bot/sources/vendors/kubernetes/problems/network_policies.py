"""Calls that a NetworkPolicy drops. What cannot be decided from the objects counts as allowed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal, NamedTuple

from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.addresses import ConfiguredCall
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import ports
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, LIKELY, MAYBE_MEANT, SYMPTOM, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object
from sre_bot.text.figures import listed

_Direction = Literal["ingress", "egress"]
_NAMESPACE_NAME = "kubernetes.io/metadata.name"


class _Port(NamedTuple):
    number: int | None
    """None when it is not known."""
    protocol: str = "TCP"


_DNS_PORT = _Port(53, "UDP")


def policy_problems(inventory: ClusterInventory, calls: Sequence[ConfiguredCall]) -> Iterator[Problem]:
    @cache
    def index(namespace: str) -> dict[tuple[str, str] | None, list[Object]]:
        found: dict[tuple[str, str] | None, list[Object]] = {}
        for one in inventory.within("networkpolicies", namespace):
            wanted = (one["spec"].get("podSelector") or {}).get("matchLabels") or {}
            found.setdefault(max(wanted.items(), default=None), []).append(one)
        return found

    @cache
    def policies(workload: ClusterWorkload, direction: _Direction) -> list[Object]:
        labels = objects.labels(workload.sample)
        return [
            one
            for pair in (None, *labels.items())
            for one in index(workload.namespace).get(pair, ())
            if direction.title() in one["spec"].get("policyTypes", ["Ingress"])
            and objects.selects(one["spec"].get("podSelector") or {}, labels)
            and not workload.spec.get("hostNetwork")
        ]

    for call in calls:
        if not call.service or not call.address.is_explicit or not call.caller.pods:
            continue
        caller = call.caller
        for callee in (one for one in inventory.backends(call.service) if one is not caller):
            port = _pod_port(call, call.service, callee)
            if _drops(inbound := policies(callee, "ingress"), "ingress", caller, callee, port, inventory):
                yield _problem(
                    inventory, inbound, callee, f"drops calls to it from {caller.service}", LIKELY, caller
                )
            elif _drops(outbound := policies(caller, "egress"), "egress", callee, callee, port, inventory):
                yield _problem(inventory, outbound, caller, f"drops its calls to {callee.service}", LIKELY)
    callers = {call.caller for call in calls if call.address.is_explicit}
    for workload in (one for one in inventory.workloads if one.pods):
        inbound, outbound = policies(workload, "ingress"), policies(workload, "egress")
        if inbound and inventory.services_of(workload) and _admits_none(inbound, workload, inventory):
            found = _problem(inventory, inbound, workload, "drops all traffic to it", SYMPTOM)
            # Old rules may be for callers that come and go.
            yield (
                found
                if found.since or not _rules(inbound, "ingress")
                else replace(found, strength=MAYBE_MEANT)
            )
        allows_dns = any(_allows_dns(rule, workload) for rule in _rules(outbound, "egress"))
        if outbound and workload in callers and not allows_dns:
            yield _problem(
                inventory, outbound, workload, "drops its DNS queries, so no name resolves", LIKELY
            )
        elif outbound and not _rules(outbound, "egress") and _has_unread_settings(workload):
            found = _problem(inventory, outbound, workload, "drops every call that it makes", HINT)
            # A policy that is as old as the workload is presumably intended.
            if found.since and found.since - objects.created(workload.item) > pods.TIME_TO_START:
                yield found


def _has_unread_settings(workload: ClusterWorkload) -> bool:
    """Whether it takes variables from a Secret, which may hold addresses that it calls."""
    return any("secretRef" in one for one in objects.main_container(workload.sample).get("envFrom") or ())


def _admits_none(policies: list[Object], workload: ClusterWorkload, inventory: ClusterInventory) -> bool:
    """Whether no rule allows both a port that its Services use and a peer that could exist."""
    offered = [port for one in inventory.services_of(workload) for port in one["spec"].get("ports") or ()]
    served = [_target(port, workload) for port in offered] or [_Port(None)]

    def exists(peer: Object) -> bool:
        wanted = (peer.get("podSelector") or {}).get("matchLabels")
        return (
            peer.keys() != {"podSelector"}
            or not wanted
            or bool(inventory.labelled(workload.namespace, wanted))
        )

    return not any(
        any(_has_port(rule, port, workload) for port in served) and any(map(exists, rule.get("from") or [{}]))
        for rule in _rules(policies, "ingress")
    )


def _allows_dns(rule: Object, workload: ClusterWorkload) -> bool:
    """The cluster's DNS is in a system namespace, which a peer with only a pod selector does not reach."""
    leaves = not rule.get("to") or any(one.keys() - {"podSelector"} for one in rule["to"])
    return _has_port(rule, _DNS_PORT, workload) and (leaves or workload.namespace == "kube-system")


def _pod_port(call: ConfiguredCall, service: Object, callee: ClusterWorkload) -> _Port:
    called = [one for one in service["spec"].get("ports") or () if one["port"] == call.address.port]
    return _target(called[0], callee) if len(called) == 1 else _Port(None)


def _target(port: Object, callee: ClusterWorkload) -> _Port:
    number = ports.number_of(port.get("targetPort") or port["port"], callee.spec)
    return _Port(number, port.get("protocol", "TCP"))


def _rules(policies: list[Object], direction: _Direction) -> list[Object]:
    return [rule for one in policies for rule in one["spec"].get(direction) or ()]


def _drops(
    policies: list[Object],
    direction: _Direction,
    peer: ClusterWorkload,
    callee: ClusterWorkload,
    port: _Port,
    inventory: ClusterInventory,
) -> bool:
    side = "from" if direction == "ingress" else "to"
    return bool(policies) and not any(
        _has_port(rule, port, callee)
        and (
            not rule.get(side)
            or any(_is_peer(one, peer, objects.namespace(policies[0]), inventory) for one in rule[side])
        )
        for rule in _rules(policies, direction)
    )


def _has_port(rule: Object, port: _Port, callee: ClusterWorkload) -> bool:
    def covers(entry: Object) -> bool:
        if port.number is None:
            return True
        if entry.get("protocol", "TCP") != port.protocol:
            return False
        if (first := ports.number_of(entry["port"], callee.spec) if "port" in entry else None) is None:
            return "port" not in entry or port == _DNS_PORT
        return bool(first <= port.number <= entry.get("endPort", first))

    return not rule.get("ports") or any(map(covers, rule["ports"]))


def _is_peer(entry: Object, peer: ClusterWorkload, namespace: str, inventory: ClusterInventory) -> bool:
    if block := entry.get("ipBlock"):
        if not (own := [ip for pod in peer.pods for ip in pods.ips(pod)]):
            return True
        # Network plugins differ in whether they see a Service's address or its pod's.
        fronts = (one["spec"].get("clusterIP") for one in inventory.services_of(peer))
        ips = [ip_address(ip) for ip in (*own, *fronts) if ip and ip != "None"]
        return any(_holds([block["cidr"]], ip) and not _holds(block.get("except"), ip) for ip in ips)
    if (spaces := entry.get("namespaceSelector")) is None:
        is_there = peer.namespace == namespace
    else:
        # Of a namespace's labels, only its name is known.
        is_there = (spaces.get("matchLabels") or {}).get(_NAMESPACE_NAME) in (None, peer.namespace)
    return is_there and objects.selects(entry.get("podSelector") or {}, objects.labels(peer.sample))


def _holds(ranges: list[str] | None, ip: IPv4Address | IPv6Address) -> bool:
    return any(ip in ip_network(one, strict=False) for one in ranges or ())


def _problem(
    inventory: ClusterInventory,
    policies: list[Object],
    workload: ClusterWorkload,
    what: str,
    strength: float,
    *affected: ClusterWorkload,
) -> Problem:
    newest = max(policies, key=objects.last_written)
    return Problem(
        "network_policy",
        f"the NetworkPolicy `{objects.name(newest)}` {what}",
        f"{workload.reference} is selected by {listed(map(objects.name, policies))}, and no rule allows it",
        strength,
        since=objects.written_lately(newest, inventory.now),
        workload=workload,
        object=objects.reference(newest),
        affected=affected,
    )
