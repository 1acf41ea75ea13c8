"""The well-known senders, each with its own way to read the status and the details."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from sre_bot.alerts.parse.label_groups import STOCK_TITLE, read_group, stock_status, url_parameter
from sre_bot.alerts.parse.post import AlertPost
from sre_bot.alerts.parse.status import Ignored, Status, alert_status
from sre_bot.domain.labels import read_labels, severity_of, status_label
from sre_bot.domain.subjects import subject_fields

Details = dict[str, Any]
"""Fields that override those of the generic parser. A None overrides nothing."""

_DATADOG_STATE = re.compile(
    r"(?:\[P\d\] )?\[?((?:re-)?(?:triggered|warn|no data|recovered))(?::| on \{.*?\}\]|\])\s*(.*)",
    re.IGNORECASE,
)
_DATADOG_GROUP = re.compile(r" on ((?:[\w.-]+:[^\s,]+,? ?)+)$")
_DATADOG_QUERY = re.compile(r"`(\w+\((?:\"|(?=[^`\n]*?last_\w)(?=[^`\n]*?\):))[^`\n]+)`")
_SENTRY_ISSUE = re.compile(r"\[([\w.-]+)\] (.+)")
_PAGERDUTY_EVENT = re.compile(r"(\w+) #\d+:")
_OPSGENIE_EVENT = re.compile(r"(?!#\d)(.*?) (?:the )?alert #\d+:? \"?(.+?)\"?$")
_NETDATA_ALARM = re.compile(
    r"(\S+) (needs attention|is critical|recovered)[,:] (?:(\w+\.\S+)(?: \(.*?\))? ?, )?(.+?)(?: = | \(|$)"
)
_CHECKMK_OLD = re.compile(r"(?:Service|Host) (?P<type>[A-Z]+)(?: \(\w+\))? notification")
_CHECKMK_NEW = re.compile(
    r"(?P<type>[A-Z][\w ]+?)(?: \((?P<state>\w+)\))?: (?:Service (?P<check>.+) on|Host) (?P<host>\S+)"
)
_FLUX_OBJECT = re.compile(r"([a-z]+)/([a-z0-9.-]+)\.([a-z0-9-]+)")
_FLUX_KINDS = r"(?:helm(?:release|chart|repository)|kustomization|(?:git|oci|image)repository|bucket)/.+\..+"


@dataclass(frozen=True)
class Sender:
    name: str
    poster: str
    """A pattern for the app's name."""
    link: str
    """A pattern for the first link of its posts."""
    status: Callable[[AlertPost], Status | Ignored | None]
    """None when the post is not in the sender's layout for alerts."""
    details: Callable[[AlertPost, str], Details] = lambda post, title: {}
    """Its second argument is the title that the generic parser found."""


def identify(post: AlertPost) -> Sender:
    """The poster's name counts first, since one sender's post often links to another."""
    # Checkmk posts under its webhook's name, and may link to any product.
    if "Check_MK notification: " in post.text or _CHECKMK_OLD.fullmatch(post.headline):
        return _CHECKMK
    first_link = next(iter(post.links), "")
    named = (sender for sender in _SENDERS if re.search(sender.poster, post.poster, re.IGNORECASE))
    linked = (sender for sender in _SENDERS if re.search(sender.link, first_link))
    if sender := next(named, None) or next(linked, None):
        return sender
    if STOCK_TITLE.match(post.fallback) or STOCK_TITLE.match(post.headline):
        return _GRAFANA if "grafana" in post.text.lower() else _ALERTMANAGER
    if re.fullmatch(_FLUX_KINDS, post.author):
        return _FLUX
    return _CLOUDWATCH if "CloudWatch Alarm" in post.text else _UNKNOWN


def _datadog_status(post: AlertPost) -> Status | None:
    state = _DATADOG_STATE.match(post.headline)
    return None if state is None else "recovered" if state[1].lower() == "recovered" else "firing"


def _datadog(post: AlertPost, title: str) -> Details:
    url = post.link(r"/monitors[/#]\d+") or ""
    title = state[2] if (state := _DATADOG_STATE.match(post.headline)) and state[2] else title
    title = re.sub(r"^\[P\d\] ", "", title)
    suffix = _DATADOG_GROUP.search(title)
    group = url_parameter(url, "group") or (suffix[1] if suffix else "")
    monitor = re.search(r"/monitors[/#](\d+)", url)
    query = _DATADOG_QUERY.search(post.text)
    return {
        "title": title[: suffix.start()] if suffix else title,
        "labels": post.labels | read_labels(group),
        **subject_fields(read_labels(group), is_reported=True),
        "url": url or None,
        "query": query[1] if query else None,
        "rule": f"datadog:{monitor[1]}" if monitor else None,
        "group": " ".join(sorted(re.findall(r"[^\s,]+", group))),
    }


def _prometheus_status(post: AlertPost) -> Status | Ignored:
    """Alertmanager and Grafana post only alerts, so no post of theirs is a notice."""
    return stock_status(post) or alert_status(post)


def _sentry_status(post: AlertPost) -> Status | Ignored | None:
    """An issue's title can be any text, so the status comes from the link and the footer."""
    url = post.link(r"/issues/\d+")
    if url is None:
        return alert_status(post) if post.link(r"/details/\d+") else None
    if activity := re.search(r"referrer=(\w+?)_activity", url):
        is_resolved = activity[1].startswith("resolved")
        return (
            "firing"
            if activity[1] in ("regression", "escalating")
            else "recovered"
            if is_resolved
            else Ignored.HANDLED
        )
    footer = "\n".join(post.lines[1:])
    is_resolved = bool(re.search(r"^Issue resolved by |\bState: Resolved\b", footer, re.MULTILINE))
    return "recovered" if is_resolved else "firing"


def _sentry(post: AlertPost, title: str) -> Details:
    issue = _SENTRY_ISSUE.match(post.headline) or _SENTRY_ISSUE.match(post.fallback)
    url = post.link(r"/issues/\d+") or post.link(r"/details/\d+") or ""
    record = re.search(r"(issues|details)/(\d+)", url)
    return {
        "title": issue[2] if issue else title,
        "service": post.labels.get("project") or (issue[1] if issue else None),
        "environment": url_parameter(url, "environment"),
        "url": url or None,
        "rule": f"sentry:{record[1]}:{record[2]}" if record else None,
        "group": "" if record else None,
    }


def _pagerduty_status(post: AlertPost) -> Status | Ignored | None:
    if event := _PAGERDUTY_EVENT.match(post.headline):
        states: dict[str, Status] = {"Triggered": "firing", "Escalated": "firing", "Resolved": "recovered"}
        return states.get(event[1]) or alert_status(post)
    if not post.link("/incidents/"):
        return None
    # The app's own card has a coloured circle before the title, and is edited as the incident goes on.
    return "firing" if post.emoji in ("red", "amber") else alert_status(post)


def _opsgenie_status(post: AlertPost) -> Status | Ignored | None:
    if event := _OPSGENIE_EVENT.match(post.headline):
        if re.search(r"\b(?:created|new)$", event[1], re.IGNORECASE):
            return "firing"
        return "recovered" if event[1].endswith("closed") else Ignored.HANDLED
    return alert_status(post) if re.match(r"#\d+:", post.headline) else None


def _opsgenie(post: AlertPost, title: str) -> Details:
    # "Ada closed alert #2307 "Certificate expires"" must name the same rule as the alert did.
    event = _OPSGENIE_EVENT.match(title)
    return {"title": event[2] if event else title}


def _cloudwatch_status(post: AlertPost) -> Status | Ignored | None:
    states: dict[str, Status] = {"ALARM": "firing", "INSUFFICIENT_DATA": "firing", "OK": "recovered"}
    is_alarm = "CloudWatch Alarm" in post.text
    return states.get(status_label(post.labels)) or (alert_status(post) if is_alarm else None)


def _cloudwatch(post: AlertPost, title: str) -> Details:
    parts = title.split(" | ")
    linked = re.search(r"alarm/([^?&]+)", post.link("alarm/") or "")
    quoted = re.search(r'"(.+)" in ', title)
    name = parts[1] if len(parts) > 2 else unquote(linked[1]) if linked else quoted[1] if quoted else title
    return {"title": name, "rule": f"cloudwatch:{name}", "group": " ".join(parts[2:]) or None}


def _flux(post: AlertPost, title: str) -> Details:
    """Flux names the object in the author line."""
    subject = _FLUX_OBJECT.fullmatch(post.author)
    labels = {"workload": subject[2], "namespace": subject[3]} if subject else {}
    return {"labels": post.labels | labels, "rule": f"flux:{post.author}", "group": ""}


def _argo_status(post: AlertPost) -> Status | Ignored | None:
    """Argo CD's standard notifications say "Application NAME". Degraded, failed and unknown mean trouble."""
    if not re.search(r"\b[Aa]pp(?:lication)? [\w.-]+", post.headline):
        return None
    is_unhealthy = post.colour in ("red", "amber") or re.search(
        r"\b(?:degraded|failed|unknown)\b", post.headline, re.I
    )
    return "firing" if is_unhealthy else Ignored.NOTICE


def _netdata(post: AlertPost, title: str) -> Details:
    """Leaves out the value, because Netdata's recovery has a duration in its place."""
    if not (alarm := _NETDATA_ALARM.match(post.headline)):
        return {}
    host, state, chart, name = alarm.groups()
    return {
        "title": f"{name} on {host}",
        "rule": f"netdata:{name}",
        "group": " ".join(filter(None, (host, chart))),
        "labels": post.labels | {"host": host},
        "severity": {"is critical": "critical", "needs attention": "warning"}.get(state),
    }


def _checkmk_event(post: AlertPost) -> dict[str, str]:
    """The older layout has the host, the check and the state on lines of their own."""
    if new := _CHECKMK_NEW.fullmatch(post.headline):
        return new.groupdict("")
    if not (old := _CHECKMK_OLD.fullmatch(post.headline)):
        return {}
    fields = dict(line.partition(": ")[::2] for line in reversed(post.lines[1:4]))
    host, check = fields.get("Host", "").partition(" (IP")[0], fields.get("Service", "")
    return {"type": old["type"], "state": fields.get("State", ""), "check": check, "host": host}


def _checkmk_status(post: AlertPost) -> Status | Ignored | None:
    if not (event := _checkmk_event(post)):
        return None
    kind = event["type"].upper().replace(" ", "")
    if kind in ("ACKNOWLEDGEMENT", "DOWNTIMESTART"):
        return Ignored.HANDLED
    return "recovered" if post.colour == "green" and kind not in ("PROBLEM", "FLAPPINGSTART") else "firing"


def _checkmk(post: AlertPost, title: str) -> Details:
    """Drops the `service` label, because a Checkmk service is a check, such as Memory."""
    if not (event := _checkmk_event(post)):
        return {}
    host, check = event["host"], event["check"]
    labels = {name: value for name, value in post.labels.items() if name != "service"} | {"host": host}
    return {
        "title": f"{check} on {host}" if check else f"Host {host}",
        "rule": f"checkmk:{check}",
        "group": host,
        "labels": labels,
        "severity": severity_of({}, [event["state"].lower()]),
    }


_NEVER = r"(?!)"
_UNKNOWN = Sender("other", _NEVER, _NEVER, lambda post: None)
_FLUX = Sender("other", _NEVER, _NEVER, lambda post: "firing" if post.bar == "red" else "recovered", _flux)
_CHECKMK = Sender("other", _NEVER, _NEVER, _checkmk_status, _checkmk)
_GRAFANA = Sender("grafana", "grafana", r"/alerting/|grafana", _prometheus_status, read_group)
_ALERTMANAGER = Sender(
    "alertmanager", "alert ?manager|prometheus", r"/#/alerts|g0\.expr=", _prometheus_status, read_group
)
_CLOUDWATCH = Sender(
    "cloudwatch",
    "cloudwatch|aws chatbot|amazon q",
    r"aws\.amazon\.com/cloudwatch",
    _cloudwatch_status,
    _cloudwatch,
)
_SENDERS = (
    Sender("datadog", "datadog", r"datadoghq\.|ddog-gov\.", _datadog_status, _datadog),
    _GRAFANA,
    _ALERTMANAGER,
    Sender("sentry", "sentry", r"sentry\.|/organizations/[^/]+/issues/", _sentry_status, _sentry),
    Sender("pagerduty", "pagerduty", r"pagerduty\.com", _pagerduty_status),
    Sender("opsgenie", "opsgenie", r"opsgenie\.com|opsg\.in", _opsgenie_status, _opsgenie),
    _CLOUDWATCH,
    Sender("other", "netdata", r"netdata\.(?:io|cloud)", alert_status, _netdata),
    Sender("other", "argo ?-?cd", _NEVER, _argo_status),
)
