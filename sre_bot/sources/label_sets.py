"""What Prometheus-style labels say about a series, a log stream or an alert, and how to match them."""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import datetime

from sre_bot.domain.labels import service_of, severity_of
from sre_bot.domain.services import environment_spellings
from sre_bot.sources.table import Row

Labels = Mapping[str, str]

ENVIRONMENT_LABELS = ("env", "environment", "deployment_environment_name", "deployment_environment")
_CLUSTER_EXPORTERS = ("kube-state-metrics", "kubelet", "cadvisor")


def any_of(values: Iterable[str]) -> str:
    """A regular expression, valid in RE2, for exactly these values."""
    return "|".join(re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", value) for value in values)


def matcher(label: str, operator: str, value: str) -> str:
    return f"{label}{operator}{json.dumps(value, ensure_ascii=False)}"


def service_in(labels: Labels) -> str | None:
    if labels.get("job") in _CLUSTER_EXPORTERS:
        labels = {name: value for name, value in labels.items() if name not in ("job", "service")}
    return service_of(labels) or labels.get("job", "").rpartition("/")[2] or None


def environment_in(labels: Labels, default: str | None) -> str | None:
    """A label says it, or else a namespace such as `staging` or `shop-prod`."""
    named = next(filter(None, map(labels.get, ENVIRONMENT_LABELS)), None)
    ending = labels.get("namespace", "").rpartition("-")[2]
    return named or (ending if len(environment_spellings(ending)) > 1 else default)


def series_name(labels: Labels) -> str | None:
    return ",".join(f"{name}={value}" for name, value in sorted(labels.items())) or None


def firing_alert(labels: Labels, since: datetime | None, environment: str | None) -> Row:
    """The columns of `sre.alerts` that labels decide."""
    return {
        "time": since,
        "service": service_in(labels),
        "environment": environment_in(labels, environment),
        "title": labels.get("alertname"),
        "status": "firing",
        "severity": severity_of(labels),
    }
