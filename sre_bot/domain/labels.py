"""Labels in an alert's text, and what they say about its place and severity."""

import re
from collections.abc import Iterable, Mapping

from sre_bot.domain.alert import Severity
from sre_bot.domain.services import environment_spellings

_GENERATED = "[bcdfghjklmnpqrstvwxz2456789]"
DEPLOYMENT_POD = re.compile(
    rf"(?<![\w-])[a-z][a-z0-9-]{{0,60}}-{_GENERATED}{{8,10}}-{_GENERATED}{{5}}(?![\w-])"
)
"""A deployment's pod, such as `cart-5c8d7f9b64-kq2zx`: the only pod name that is certain in free text."""
POD_SUFFIX = f"-(?:{_GENERATED}{{6,10}}-{_GENERATED}{{5}}|{_GENERATED}{{5}}|[0-9]+)"
"""What a deployment, a daemon set or a stateful set adds to its own name to name a pod."""
ENVIRONMENT_LABELS = ("env", "environment", "deployment_environment_name", "deployment_environment")
"""The labels that give the environment in metrics and logs. Alerts also use those below."""
_ENVIRONMENT = (
    *ENVIRONMENT_LABELS,
    *("stage", "sf_environment"),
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
_NAMESPACE = (
    *(
        "exported_namespace",
        "destination_workload_namespace",
        "dest_namespace",
        "namespace",
        "kube_namespace",
    ),
    *("k8s_namespace_name", "kubernetes_namespace", "namespace_name"),
)
_CLUSTER = ("cluster", "cluster_name", "kube_cluster_name", "k8s_cluster_name", "k8s_cluster")
_OTHER_ENVIRONMENTS = ("preprod", "nonprod", "qa", "uat", "sandbox")
_ORDINARY_WORDS = ("dev", "development", "stage", "sandbox")
"""These are not environments at the start of a name: `dev-portal` may well be production."""
_REGION = re.compile(r"[-_.](?:eu|us|ap|uk|asia|europe|cluster|k8s|eks|gke|aks)\d*\b")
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
_OBJECT = re.compile(
    r"\b(pod|deployment|statefulset|daemonset|job|cronjob|hpa|pdb) `?([a-z0-9-]+)/([a-z0-9](?:[a-z0-9-]*))",
    re.I,
)
"""An object as kubernetes-mixin's descriptions name it: `Pod shop/cart-0`."""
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
    for kind, namespace, name in _OBJECT.findall(text):
        pairs += [("job_name" if kind.lower() == "job" else kind, name), ("namespace", namespace)]
    labels: dict[str, str] = {}
    for name, value in pairs:
        if cleaned := value.strip("*_`\"' "):
            labels.setdefault(re.sub(r"[ ./-]", "_", name.lower()), cleaned)
    return labels


def namespace_of(labels: Mapping[str, str]) -> str | None:
    """The Kubernetes namespace. CloudWatch's `namespace`, such as `AWS/SQS`, is ignored."""
    namespace = first_label(labels, _NAMESPACE)
    return namespace if namespace and re.fullmatch(r"[a-z0-9-]+", namespace) else None


def cluster_of(labels: Mapping[str, str]) -> str | None:
    return first_label(labels, _CLUSTER)


def environment_of(labels: Mapping[str, str], values: Iterable[str] = ()) -> str | None:
    """A label says it, or else a namespace or cluster such as `shop-staging` or `gke-prod-eu`.

    `values` are label values whose names the sender left out.
    """
    places = [namespace_of(labels), cluster_of(labels), *sorted(values, key=len)]
    hinted = filter(None, (environment_in_name(place) for place in places if place))
    return first_label(labels, _ENVIRONMENT) or next(hinted, None)


def environment_in_name(name: str) -> str | None:
    if not re.fullmatch(r"[\w.-]+", name):
        return None
    words = re.findall("[a-z]+", re.sub(r"(pre|non)[-_]prod(?:uction)?", r"\1prod", name.lower()))
    if len(words) > 1 and words[0] in _ORDINARY_WORDS and not _REGION.search(name):
        del words[0]
    known = (word for word in words if word in _OTHER_ENVIRONMENTS or len(environment_spellings(word)) > 1)
    return next(known, None)


def severity_of(labels: Mapping[str, str], words: Iterable[str] = ()) -> Severity | None:
    labelled = re.findall(r"[\w-]+", first_label(labels, _SEVERITY) or "")
    for word in (*labelled, *words):
        for severity, spellings in _SEVERITIES.items():
            if re.fullmatch(spellings, word, re.IGNORECASE):
                return severity
    return None


def status_label(labels: Mapping[str, str]) -> str:
    return first_label(labels, _STATUS) or ""


def first_label(labels: Mapping[str, str], names: Iterable[str]) -> str | None:
    return next((labels[name] for name in names if labels.get(name)), None)
