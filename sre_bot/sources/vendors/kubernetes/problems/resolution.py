"""Settings that take a workload's calls past the cluster's Services: a proxy, other DNS, a host alias."""

import re
from collections.abc import Iterator, Sequence

from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.addresses import ConfiguredCall
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import ports
from sre_bot.sources.vendors.kubernetes.problems.problem import (
    CERTAIN,
    LIKELY,
    MAYBE_MEANT,
    Problem,
)
from sre_bot.sources.vendors.kubernetes.resources import Object

_PROXY_HOST = re.compile(r"(?<![\w.-])([\w.-]{1,253})(?::\d+)?/?$")


def proxy_problems(inventory: ClusterInventory, calls: Sequence[ConfiguredCall]) -> Iterator[Problem]:
    """Most clients send every call through the proxy that these variables name, but not all do."""
    for caller, call in {one.caller: one for one in calls if one.service and one.caller.pods}.items():
        env = {
            one["name"].upper(): one.get("value")
            for one in objects.main_container(caller.sample).get("env") or ()
        }
        setting = next((name for name in ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY") if env.get(name)), None)
        if not setting or not (proxy := _PROXY_HOST.search(env[setting])):
            continue
        # A value that comes from a ConfigMap or a Secret may exempt any host.
        exempt = (env["NO_PROXY"] or "*").replace(" ", "").split(",") if "NO_PROXY" in env else []
        if not any(one and call.address.host.endswith(one.lstrip("*.")) for one in exempt):
            summary = (
                f"`{setting}` sends its calls to `{call.address.host}` through a proxy; `NO_PROXY` lacks it"
            )
            yield Problem(
                "address", summary, call.quote, MAYBE_MEANT, workload=caller, facts={"host": proxy[1]}
            )


def dns_problems(
    inventory: ClusterInventory, calls: Sequence[ConfiguredCall], unhealthy: set[ClusterWorkload]
) -> Iterator[Problem]:
    """DNS settings that bypass the cluster's.

    They count only if the workload calls a Service or is failing.
    """
    needs = {call.caller: call for call in calls if call.service}
    for workload in inventory.workloads:
        if not workload.pods:
            continue
        call = needs.get(workload)
        if (call or workload in unhealthy) and (why := _foreign_dns(workload.spec, inventory)):
            strength = CERTAIN if call and workload in unhealthy else LIKELY
            summary = "its name resolution bypasses the cluster's DNS, so it cannot find Services"
            yield Problem("cluster_dns", summary, why, strength, workload=workload)
    for call in calls:
        if ip := _aliased_elsewhere(call):
            summary = f"a host alias overrides the name resolution of `{call.address.host}`"
            yield Problem("cluster_dns", summary, f"hostAliases: {ip}", LIKELY, workload=call.caller)


def _aliased_elsewhere(call: ConfiguredCall) -> str | None:
    """The IP address that the caller's hosts file gives the Service, if that is not the Service's own."""
    if not call.service:
        return None
    aliases = call.caller.spec.get("hostAliases") or ()
    ips = (one["ip"] for one in aliases if call.address.host in one.get("hostnames", ()))
    return next((ip for ip in ips if ip != call.service["spec"].get("clusterIP")), None)


def _foreign_dns(spec: Object, inventory: ClusterInventory) -> str | None:
    policy, config = spec.get("dnsPolicy", "ClusterFirst"), spec.get("dnsConfig") or {}
    if policy == "Default" or (policy == "ClusterFirst" and spec.get("hostNetwork")):
        return "dnsPolicy: Default" if policy == "Default" else "dnsPolicy: ClusterFirst, with hostNetwork"
    if policy != "None":
        return None
    servers = config.get("nameservers") or []
    resolvers = [
        one["spec"].get("clusterIP")
        for one in inventory.within("services", "kube-system")
        if 53 in ports.offered(one)
    ]
    # A node's own cache listens on a link-local address.
    is_clusters = not resolvers or any(one in resolvers or one.startswith("169.254.") for one in servers)
    if is_clusters and any("svc." in one for one in config.get("searches") or ()):
        return None
    return f"dnsPolicy: None, nameservers: {', '.join(servers)}"
