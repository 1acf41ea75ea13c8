"""Alertmanager's and Grafana's posts, each of which stands for a group of label sets."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from urllib.parse import parse_qs

from sre_bot.alerts.parse.members import Member, members_in
from sre_bot.alerts.parse.post import AlertPost
from sre_bot.alerts.parse.status import Status
from sre_bot.domain.alert import Alert
from sre_bot.domain.labels import DEPLOYMENT_POD, environment_of, read_labels, severity_of
from sre_bot.domain.subjects import place_of, reports_on_others, service_of, subject_fields, workload_of

STOCK_TITLE = re.compile(r"\[(?:FIRING(?::(\d{1,6}))?|(RESOLVED))[^\]]*\]\s*(.*?)(?: \| https?://.*)?$")
MAX_MEMBERS = 200

ServicesIn = Callable[[str], set[str]]
"""Gives the known services that a text names."""

_RULE_NAME = re.compile(r"[A-Z]+[a-z0-9]+[A-Z]\w*|[A-Z]{2,}[a-z]\w*")


def stock_status(post: AlertPost) -> Status | None:
    """The status in the sender's default title. Custom templates usually leave that in the fallback text."""
    stock = _stock(post)
    return None if stock is None else "recovered" if stock[2] or stock[1] == "0" else "firing"


def rule_named(labels: Mapping[str, str]) -> str | None:
    """The rule's name. Grafana calls every no-data alert `DatasourceNoData`, and adds `rulename`."""
    return ": ".join(filter(None, map(labels.get, ("alertname", "rulename")))) or None


def label_group(values: Iterable[str], rule: str) -> str:
    """Identifies a group by its label values alone, since the default title gives no label names.

    The severity is left out so that an alert that gets worse stays the same alert.
    """
    words = {word for value in values for word in value.split()} - set(re.split(":? ", rule))
    return " ".join(sorted(word for word in words if not severity_of({}, [word])))


def expression_in(url: str) -> str | None:
    """The PromQL in a link to Prometheus's graph page."""
    return url_parameter(url, "g0.expr")


def url_parameter(url: str, name: str) -> str | None:
    return next(iter(parse_qs(url.partition("?")[2].partition("#")[0]).get(name, ())), None)


def read_group(post: AlertPost, title: str) -> dict[str, Any]:
    """The post as one alert, from what its members share."""
    query = next(filter(None, map(expression_in, post.links)), None)
    stock, rule = _stock(post), rule_named(post.labels)
    if stock is None:
        return {"query": query, "rule": rule, "title": rule}
    words = re.findall(r"[^\s()]+", stock[3])
    rule = rule or next(filter(_RULE_NAME.fullmatch, words), stock[3].partition(" (")[0])
    values = [word for word in words if word not in re.split(":? ", rule)]
    labels = with_pod(post.labels, f"{' '.join(values)} {post.body}")
    # A custom title may leave out what tells two of a rule's groups apart.
    labelled = filter(None, (service_of(labels), environment_of(post.labels)))
    return {
        "title": rule or None,
        "query": query,
        "rule": rule or None,
        "labels": labels,
        "group": label_group([*values, *labelled], rule),
        "environment": environment_of(post.labels, values) or _posters_environment(post),
        "severity": severity_of(post.labels, reversed(values)),
        "count": max(int(stock[1] or 1), 1),
        "ends_group": stock_status(post) == "recovered",
    }


def split_group(whole: Alert, post: AlertPost, services_in: ServicesIn) -> list[Alert]:
    """One alert for each rule and entity that the post lists, or the whole if it does not tell them apart."""
    stock = _stock(post)
    is_counted = stock is not None and stock[1] is not None
    members = members_in(post.body, whole.count if is_counted else 0)[:MAX_MEMBERS]
    shared = re.findall(r"[^\s()]+", stock[3]) if stock else []
    if not is_counted and not whole.service:
        whole = whole.model_copy(update={"count": max(sum(not each.is_resolved for each in members), 1)})
    environment = environment_of({}, re.findall(r"\[([\w-]+)\]", post.headline)) or _posters_environment(post)
    alike: dict[object, list[Alert]] = defaultdict(list)
    for member in members:
        alert = _member_alert(whole, member, shared, environment, services_in)
        alike[alert.rule, alert.service, *place_of(alert), alert.service or alert.group].append(alert)
    alerts = {key: _merged(some) for key, some in alike.items()}
    is_named = all(alert.service or "alertname" in alert.labels for alert in alerts.values())
    # A template may truncate its list of alerts.
    is_whole = len(members) >= min(whole.count, MAX_MEMBERS)
    if not alerts or not is_named:
        is_ambiguous = len(alerts) > 1 and whole.count > 1
        return [whole.model_copy(update={"service": None}) if is_ambiguous else whole]
    if len(alerts) == 1:
        service = whole.service or (next(iter(alerts.values())).service if is_whole else None)
        group = label_group([whole.group, service], whole.rule) if service and stock else whole.group
        return [whole.model_copy(update={"service": service, "group": group})]
    rest: dict[str, Any] = {"service": None, "group": label_group(shared, whole.rule), "labels": {}}
    return [*alerts.values(), *([] if is_whole else [whole.model_copy(update=rest)])]


def _merged(alike: list[Alert]) -> Alert:
    firing = [alert for alert in alike if alert.status == "firing"]
    worst = min(firing or alike, key=lambda alert: alert.priority)
    text = "\n".join(alert.text for alert in firing or alike)
    return worst.model_copy(update={"count": max(len(firing), 1), "text": text})


def _member_alert(
    whole: Alert, member: Member, shared: list[str], environment: str | None, services_in: ServicesIn
) -> Alert:
    labels = with_pod(read_labels(member.text), member.text)
    rule = rule_named(labels) or whole.rule
    about = subject_fields(labels)
    if not about["service"] and len(known := services_in(" ".join(shared)) or services_in(member.text)) == 1:
        about["service"] = known.pop()
    own = [about["service"]] if about["service"] else [labels.get("instance"), about["namespace"]]
    fields = {
        **about,
        "title": rule_named(labels) or whole.title,
        "rule": rule,
        "group": label_group([*shared, *filter(None, own)], rule),
        "status": "recovered" if member.is_resolved else whole.status,
        "severity": severity_of(labels) or whole.severity,
        "environment": environment_of(labels, shared) or environment,
        "labels": labels,
        "text": member.text,
        # The post's first link is to the first member's rule.
        "query": whole.query if rule == whole.rule else None,
    }
    return whole.model_copy(update=fields)


def with_pod(labels: dict[str, str], text: str) -> dict[str, str]:
    """Adds a `pod` label if all the pods named in the text belong to one workload."""
    pods = {workload_of(pod): pod for pod in DEPLOYMENT_POD.findall(text) if not reports_on_others(pod)}
    return {"pod": next(iter(pods.values()))} | labels if len(pods) == 1 else labels


def _posters_environment(post: AlertPost) -> str | None:
    """The environment in the sender's name or address, for teams with an Alertmanager in each."""
    host = re.match(r"https?://([^/:]+)\.[\w-]+\.\w+", post.link("/#/alerts") or "")
    return environment_of({}, [post.poster.replace(" ", "-"), host[1] if host else ""])


def _stock(post: AlertPost) -> re.Match[str] | None:
    return STOCK_TITLE.match(post.fallback) or STOCK_TITLE.match(post.headline)
