"""Labels in an alert's text, and what they say about its service, environment and severity."""

import re
from collections.abc import Iterable, Mapping

from sre_bot.domain.alert import Severity
from sre_bot.domain.services import environment_spellings

_SERVICE = (
    *("service", "service_name", "impacted_service", "affected_service", "svc", "app", "application"),
    *("sf_service", "app_kubernetes_io_name"),
    *("servicio", "serviço", "servizio", "dienst", "usługa", "сервис", "サービス", "服务", "서비스"),
)
_WORKLOAD = ("deployment", "kube_deployment", "statefulset", "daemonset", "workload")
_GENERATED = "[bcdfghjklmnpqrstvwxz2456789]"
POD_SUFFIX = f"-(?:{_GENERATED}{{6,10}}-{_GENERATED}{{5}}|{_GENERATED}{{5}}|[0-9]+)"
"""What a deployment, a daemon set or a stateful set adds to its own name to name a pod."""
_ENVIRONMENT = (
    *("env", "environment", "deployment_environment", "deployment_environment_name", "stage"),
    "sf_environment",
    *("umgebung", "entorno", "environnement", "ambiente", "omgeving", "окружение", "環境", "环境", "환경"),
)
_SEVERITY = (
    *("severity", "priority", "urgency", "level", "schweregrad", "priorität", "severidad", "prioridad"),
    *("sévérité", "gravité", "severidade", "重要度", "级别"),
)
_STATUS = (
    *("status", "state", "alarm_state", "new_state", "current_state", "alert_status", "monitor_condition"),
    *("zustand", "estado", "statut", "état", "stato", "статус", "状態", "状态", "상태"),
)
# Prometheus labels a cluster's alerts with the service that was scraped, not the one that is ill.
_EXPORTER = re.compile(r"kube-state-metrics|kubelet|cadvisor|-exporter$")
_SEVERITIES: dict[Severity, str] = {
    "critical": "crit|cr[ií]ti(?:cal|c[oa]|que)|kritisch|fatal|disaster|page|high|error|(?:p|sev-?)[012]",
    "warning": "warning|warn|medium|moderate|average|minor|p3|sev-?3|warnung|advertencia|avertissement|aviso",
    "info": "info|informational|low|notice|p[45]|sev-?[45]",
}

_NAME = r"[^\W\d][\w./-]{0,40}"
_OWN_LINE = re.compile(rf"^[\s•·>*-]*({_NAME}(?: [^\W\d]+)?)\** ?(?:[:：]\**|=)\s*(\S.*)$")
_NAME_THEN_VALUE = re.compile(rf"^\*({_NAME}(?: [^\W\d]+)?):?\*:?\n(?!\*)(.+)$", re.MULTILINE)
_TAG = re.compile(rf"(?<![\w/.-])({_NAME})(?::(?!/)|=)[\"'`]?(\w(?:[\w./@:-]*\w)?)")
_OPENTELEMETRY = re.compile(r"\b(service\.name|deployment\.environment): (\w[\w.-]*)")
_COLUMNS = re.compile(r"\s{2,}| [|·•] |, (?=[\w-]+: )")


def read_labels(text: str) -> dict[str, str]:
    """`name: value` lines and fields, and `name:value` or `name=value` tags. The first of a name wins."""
    pairs = _NAME_THEN_VALUE.findall(text)
    for line in text.splitlines():
        for part in _COLUMNS.split(line):
            tags = _TAG.findall(part)
            own = _OWN_LINE.findall(part)
            pairs += tags + own if len(tags) > 1 or _TAG.match(part) else own + tags
    pairs += _OPENTELEMETRY.findall(text)
    labels: dict[str, str] = {}
    for name, value in pairs:
        if cleaned := value.strip("*_`\"' "):
            labels.setdefault(re.sub(r"[ ./-]", "_", name.lower()), cleaned)
    return labels


def service_of(labels: Mapping[str, str]) -> str | None:
    service = _first(labels, _SERVICE)
    if service is None or _EXPORTER.search(service):
        workloads = filter(None, (*map(labels.get, _WORKLOAD), _container_or_pod(labels)))
        return next((name for name in workloads if " " not in name and not _EXPORTER.search(name)), service)
    return service


def _container_or_pod(labels: Mapping[str, str]) -> str | None:
    """A container such as `main` or `istio-proxy` does not say whose it is, but its pod does."""
    container, pod = labels.get("container"), re.fullmatch(f"(.+?){POD_SUFFIX}", labels.get("pod", ""))
    if not pod or _EXPORTER.search(pod[1]) or f"-{container}-" in f"-{pod[1]}-":
        return container
    return pod[1]


def environment_of(labels: Mapping[str, str], words: Iterable[str] = ()) -> str | None:
    """`words` are label values whose names the sender left out."""
    usual = (word for word in words if len(environment_spellings(word.lower())) > 1)
    return _first(labels, _ENVIRONMENT) or next(usual, None)


def severity_of(labels: Mapping[str, str], words: Iterable[str] = ()) -> Severity | None:
    labelled = re.findall(r"[\w-]+", _first(labels, _SEVERITY) or "")
    for word in (*labelled, *words):
        for severity, spellings in _SEVERITIES.items():
            if re.fullmatch(spellings, word, re.IGNORECASE):
                return severity
    return None


def status_label(labels: Mapping[str, str]) -> str:
    return _first(labels, _STATUS) or ""


def _first(labels: Mapping[str, str], names: Iterable[str]) -> str | None:
    return next((labels[name] for name in names if labels.get(name)), None)
