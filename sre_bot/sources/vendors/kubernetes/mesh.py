"""What a service mesh adds to a pod, and what it hides."""

import json

from sre_bot.sources.vendors.kubernetes.resources import Object

PORTS = range(15000, 15091)
"""Istio's proxy answers here, for itself and for the probes that it rewrites."""
_PROXIES = ("istio-proxy", "linkerd-proxy")
_REWRITTEN_PROBES = "ISTIO_KUBE_APP_PROBERS"


def is_proxy(container: Object) -> bool:
    return container.get("name") in _PROXIES


def as_written(probe: Object, spec: Object) -> Object:
    """The probe as it was before Istio pointed it at the sidecar."""
    path = (probe.get("httpGet") or {}).get("path")
    for proxy in filter(is_proxy, (*spec.get("containers", ()), *spec.get("initContainers", ()))):
        for variable in (one for one in proxy.get("env") or () if one["name"] == _REWRITTEN_PROBES):
            try:
                return dict(json.loads(variable["value"])[path])
            except (ValueError, KeyError, TypeError):
                break
    return probe
