"""Reads an alert out of a Slack message, or out of what someone typed."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from sre_bot.alerts.cues import Status, read_status, split_headline, without_status
from sre_bot.alerts.post import Post, post_from
from sre_bot.alerts.senders import details, identify
from sre_bot.domain.alert import Alert, Severity
from sre_bot.domain.labels import environment_of, service_of, severity_of

MAX_TITLE = 200

_POSTED = (None, "bot_message", "thread_broadcast", "file_share")
_COLOUR_SEVERITY: dict[str | None, Severity] = {"red": "critical", "amber": "warning"}
_MEASUREMENT = re.compile(
    r"(?<![\w.-])\d+(?:\.\d+\b|(?=\s?(?:%|(?:ms|s|m|h|[kmg]i?b|min\w*|sec\w*|days?)\b)))", re.I
)


def read_post(event: Mapping[str, Any]) -> Alert | None:
    """None for what people write, and for an app's post that is neither an alert nor a recovery.

    An edit is read as the message that it leaves, at the time of the edit.
    """
    message = event.get("message") or {} if event.get("subtype") == "message_changed" else event
    from_app = message.get("bot_id") or message.get("subtype") == "bot_message"
    if not from_app or message.get("subtype") not in _POSTED:
        return None
    post = post_from(message)
    status = read_status(post)
    return None if status is None else _alert(post, status, datetime.fromtimestamp(float(event["ts"]), UTC))


def read_text(text: str, time: datetime) -> Alert:
    return _alert(post_from({"text": text}), "firing", time)


def _alert(post: Post, status: Status, time: datetime) -> Alert:
    words, _ = split_headline(post.headline)
    titles = (split_headline(line)[1] for line in post.lines)
    title = post.labels.get("alertname") or next(filter(None, titles), post.headline)
    sender = identify(post)
    tags = re.findall(r"\[([\w-]+)\]", post.headline)
    fields: dict[str, Any] = {
        "title": title,
        "service": service_of(post.labels),
        "environment": environment_of(post.labels, tags),
        "severity": severity_of(post.labels, " ".join(words).split()) or _COLOUR_SEVERITY.get(post.colour),
        "url": next(iter(post.links), None),
    }
    fields |= {name: value for name, value in details(sender, post, title).items() if value is not None}
    fields["title"] = fields["title"][:MAX_TITLE]
    fields.setdefault("rule", _MEASUREMENT.sub("#", without_status(fields["title"])).casefold().strip(" .!"))
    where = (fields["service"], fields["environment"], post.labels.get("host"), post.labels.get("instance"))
    fields.setdefault("group", " ".join(filter(None, where)))
    return Alert(
        time=time,
        status=status,
        sender=sender,
        labels=post.labels,
        text=post.text,
        links=tuple(post.links),
        **fields,
    )
