"""Reads an alert out of a Slack message, or out of what someone typed."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from sre_bot.alerts.parse.headline import rule_of, split_headline
from sre_bot.alerts.parse.label_groups import ServicesIn, read_group, split_group, with_pod
from sre_bot.alerts.parse.pages import named_links, pages_among
from sre_bot.alerts.parse.post import AlertPost, post_from
from sre_bot.alerts.parse.senders import Sender, identify
from sre_bot.alerts.parse.status import Ignored, Status, read_status
from sre_bot.domain.alert import Alert, Severity
from sre_bot.domain.labels import environment_of, first_label, read_labels, severity_of, status_label
from sre_bot.domain.subjects import subject_fields

MAX_TITLE = 200

_POSTED = (None, "bot_message", "thread_broadcast", "file_share")
_COLOUR_SEVERITY: dict[str | None, Severity] = {"red": "critical", "amber": "warning"}
_BANNER = re.compile(r"(?:\w+ ){1,2}(?:alert|alarm|notification)s?(?: \w+ed| from [\w ]{1,20})?[:!]?", re.I)
_INCIDENT_NUMBER = re.compile(r"incident #\S+(?: \w+){0,2}", re.IGNORECASE)
_ONE_WORD = re.compile(r"[A-Z]?[a-z]+")
_RULE = ("check", "check_name", "monitor", "monitor_name", "rule", "rule_name", "alert_name")
_WHERE = (
    *("host", "hostname", "instance", "pod", "pod_name", "node", "server", "device", "entity", "resource"),
    *("queue", "topic", "database", "dag", "task", "job", "pipeline", "function", "bucket", "site"),
    *("account", "project", "workspace"),
)


def read_alerts(
    event: Mapping[str, Any], services_in: ServicesIn = lambda text: set()
) -> list[Alert] | Ignored:
    """One alert for each rule and entity in an app's post; none for what people write.

    An edit is read as the message that it leaves, at the time of the edit.
    """
    message = event.get("message") or {} if event.get("subtype") == "message_changed" else event
    if not (message.get("bot_id") or message.get("subtype") == "bot_message"):
        return []
    if message.get("subtype") not in _POSTED:
        return Ignored.NOTICE
    post = post_from(message)
    sender = identify(post)
    status = (sender.status(post) if post.lines or post.fallback else None) or read_status(post)
    if isinstance(status, Ignored):
        return status
    if status == "unclear" and message is not event:
        status = "recovered"
    whole = _alert(post, sender, status, datetime.fromtimestamp(float(event["ts"]), UTC))
    whole = whole.model_copy(update=pages_among(named_links(message)))
    alerts = split_group(whole, post, services_in) if sender.details is read_group else [whole]
    return [alert.model_copy(update={"title": alert.title[:MAX_TITLE]}) for alert in alerts]


def read_post(event: Mapping[str, Any]) -> Alert | None:
    """The first alert of a post, if it has any."""
    alerts = read_alerts(event)
    return None if isinstance(alerts, Ignored) else next(iter(alerts), None)


def read_text(text: str, time: datetime) -> Alert:
    post = post_from({"text": text})
    return _alert(post, identify(post), "firing", time)


def _alert(post: AlertPost, sender: Sender, status: Status, time: datetime) -> Alert:
    words, _ = split_headline(post.headline)
    title = _title(post)
    details = {name: value for name, value in sender.details(post, title).items() if value is not None}
    labels = details.get("labels") or with_pod(post.labels, title)
    tags = re.findall(r"\[([\w-]+)\]", post.headline)
    fields: dict[str, Any] = {
        **subject_fields(labels),
        "title": title,
        "labels": labels,
        "environment": environment_of(labels, tags),
        "severity": severity_of(labels, " ".join(words).split()) or _COLOUR_SEVERITY.get(post.colour),
        "url": next(iter(post.links), None),
        **details,
    }
    fields["title"] = fields["title"][:MAX_TITLE]
    fields.setdefault("rule", rule_of(fields["title"]))
    where = (fields["service"], fields["environment"], *map(labels.get, _WHERE))
    fields.setdefault("group", " ".join(filter(None, where)))
    return Alert(
        time=time,
        status="recovered" if status == "recovered" else "firing",
        may_be_recovery=status == "unclear",
        sender=sender.name,
        text=post.text,
        links=tuple(post.links),
        **fields,
    )


def _title(post: AlertPost) -> str:
    if named := post.labels.get("alertname") or post.labels.get("alarm_name"):
        return named
    if _INCIDENT_NUMBER.fullmatch(post.headline) and "policy" in post.labels:
        return post.labels["policy"]
    titles = filter(None, (split_headline(line)[1] for line in post.lines))
    title = next(titles, post.headline)
    # "Production alert" or the sender's name heads every post, so it cannot tell two alerts apart.
    is_banner = _BANNER.fullmatch(title) or (_ONE_WORD.fullmatch(title) and title == post.headline)
    if is_banner and (named := first_label(post.labels, _RULE)):
        return named
    if is_banner and (detail := next(titles, "")) and not status_label(read_labels(detail)):
        title = f"{title.rstrip(':!')}: {detail}"
    is_subject = post.author and " " not in post.author and post.author.lower() != post.poster.lower()
    return f"{post.author}: {title}" if is_subject and post.author not in title else title
