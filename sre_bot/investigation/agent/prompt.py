"""What the model is told before its first turn."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from sre_bot.domain.alert import Alert
from sre_bot.domain.brief import Brief
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.run import ThreadMessage
from sre_bot.domain.services import ServiceMap
from sre_bot.investigation.agent.briefing import BRIEF_BYTES, brief_for_model
from sre_bot.investigation.run.context import PriorFindings, RunContext, describe_new_top_suspect
from sre_bot.sql.shaping import shape
from sre_bot.summaries.cells import clip, size, take
from sre_bot.text.safe import shorten
from sre_bot.verification.walk import claims_of

_THREAD_BYTES = 24_000
_LONGEST_MESSAGE = 6000
_RECENT_MESSAGES = 6
_OLDER_MESSAGE = 300
_MOST_ALERTS = 8
_MOST_LISTED = 30
_MOST_SERVICES = 15
_MOST_RULINGS = 10
_PASTED_TOKENS = 2400
_TAG = re.compile(
    r"<(?=/?(?:alert|services|team_notes|ruled_out|thread|earlier_assessment|brief|evidence|pasted|question)>)"
)


def first_message(
    context: RunContext,
    prior: PriorFindings,
    brief: Brief | None,
    transcript: Sequence[ThreadMessage],
    evidence: Mapping[int, Evidence],
    services: ServiceMap,
    now: datetime,
) -> str:
    shown = brief or prior.brief
    alerts = [*context.alerts[:1], *context.alerts[1:][1 - _MOST_ALERTS :]]
    parts = [
        *(_tagged("alert", alert_text(alert)) for alert in alerts),
        _tagged("services", "\n".join(service_notes(services, _relevant_services(context, shown, services)))),
        _tagged("team_notes", "\n".join(prior.team_notes)),
        _tagged("ruled_out", _ruled_out(prior)),
        _tagged(
            "brief",
            brief_for_model(shown, BRIEF_BYTES if brief or not prior.assessment else BRIEF_BYTES // 2)
            if shown
            else "",
        ),
        _tagged("evidence", "\n".join(map(_listing, list(evidence.values())[-_MOST_LISTED:]))),
        _tagged("earlier_assessment", _earlier(prior)),
        _tagged("thread", _thread([message for message in transcript if message.text != context.text])),
        _tagged("pasted", _pasted(prior)),
        f"It is now {moment(now)}.",
        _task(context, prior, brief),
    ]
    return "\n\n".join(filter(None, parts))


def condensed(context: RunContext, brief: Brief | None, found: Sequence[Evidence], room: int) -> str:
    """A first message of about `room` bytes, to replace a conversation that outgrew the model's context."""
    each = max(room // 2 // max(len(found), 1), 400)
    results = take((shape(item, each // 4, numbered=True) for item in reversed(found)), room // 2)
    parts = [
        _tagged("alert", clip(alert_text(context.alerts[0]), room // 8) if context.alerts else ""),
        _tagged("brief", brief_for_model(brief, room // 3) if brief else ""),
        _tagged("evidence", "\n\n".join(reversed(results))),
        "Assess this alert."
        if context.run.assesses_alert
        else _tagged("question", clip(context.text, room // 8)),
    ]
    return "\n\n".join(filter(None, parts))


def moment(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def alert_text(alert: Alert) -> str:
    fields = {"service": alert.service, "environment": alert.environment, "severity": alert.severity}
    fields |= {"query": alert.query} | {k: v for k, v in alert.labels.items() if v not in alert.text}
    known = ", ".join(f"{name}={value}" for name, value in fields.items() if value)
    lines = [
        f"{alert.title}: {alert.status} at {moment(alert.time)}",
        clip(known, 2000),
        clip(alert.text, 4000),
    ]
    return "\n".join(filter(None, lines))


def service_notes(services: ServiceMap, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        service = services.get(name)
        fields = {
            "also called": ", ".join(service.aliases),
            "repository": service.repository,
            "paths": ", ".join(service.paths),
            "calls": ", ".join(service.depends_on),
            "owner": service.owner,
            "notes": service.notes,
        }
        yield "; ".join([name, *(f"{label}: {value}" for label, value in fields.items() if value)])


def _relevant_services(context: RunContext, brief: Brief | None, services: ServiceMap) -> list[str]:
    """All services if there are few, or else those that the alerts, question and suspects name."""
    if len(services.listed) <= _MOST_SERVICES:
        return list(services.listed)
    names = [
        *(alert.service or "" for alert in context.alerts),
        *re.findall(r"[\w-]+", f"{context.trouble} {context.text}"),
        *(suspect.service for suspect in (brief.suspects if brief else ())),
    ]
    canonical = dict.fromkeys(map(services.canonical, names))
    return [name for name in canonical if name in services.listed][:_MOST_SERVICES]


def _listing(evidence: Evidence) -> str:
    report = evidence.result.report
    about = shorten(evidence.purpose or evidence.query, 100)
    return f"Q{evidence.number} {about} ({report.outcome}, {report.row_count} rows, {evidence.time:%H:%M})"


def _pasted(prior: PriorFindings) -> str:
    each = _PASTED_TOKENS // max(len(prior.pasted), 2)
    return "\n\n".join([*(shape(item, each, numbered=True) for item in prior.pasted), *prior.unread])


def _ruled_out(prior: PriorFindings) -> str:
    lines = [
        f"{ruling.label}: {'cleared by a person' if ruling.user else 'undoing it changed nothing'}"
        for ruling in prior.ruled_out[-_MOST_RULINGS:]
    ]
    return "\n".join(
        [*lines, "Blame one of these only on new evidence, and say what that is."] if lines else []
    )


def _earlier(prior: PriorFindings) -> str:
    if prior.assessment is None:
        return ""
    lines = [
        claim.text + (f" [{', '.join(f'Q{number}' for number in claim.cites)}]" if claim.cites else "")
        for claim in claims_of(prior.assessment.body)
        if not claim.unverified
    ]
    verdict = ["A person marked this assessment WRONG. Do not build on it."] if prior.marked_wrong else []
    return "\n".join([*verdict, *lines])


def _thread(messages: Sequence[ThreadMessage]) -> str:
    """The thread as text. Every call resends it, so older messages are clipped, the bot's first."""

    def line(message: ThreadMessage, room: int) -> str:
        author = "you (not evidence)" if message.own else message.author
        text = clip(message.text, room // 4 if message.own else room)
        return f"{message.time.astimezone(UTC):%d %b %H:%M} {author}: {text}"

    older, recent = messages[:-_RECENT_MESSAGES], messages[-_RECENT_MESSAGES:]
    for room in (_LONGEST_MESSAGE, _OLDER_MESSAGE):
        lines = [line(one, _OLDER_MESSAGE if one.own else room) for one in older]
        lines += [line(one, _LONGEST_MESSAGE) for one in recent]
        if size(lines) <= _THREAD_BYTES // 3:
            break
    if size(lines) <= _THREAD_BYTES:
        return "\n".join(lines)
    first = take(lines, _THREAD_BYTES // 4)
    last = take(reversed(lines), _THREAD_BYTES - size(first))[::-1]
    left_out = f"({len(lines) - len(first) - len(last)} messages left out; slack.thread_replies has them)"
    return "\n".join([*first, left_out, *last])


def _task(context: RunContext, prior: PriorFindings, brief: Brief | None) -> str:
    if not context.run.assesses_alert:
        request = "\nThis is a request to investigate." if context.wants_assessment else ""
        if (asking := context.run.asking) and asking.channel_name:
            request += (
                f"\nIt was asked in #{asking.channel_name}, whose latest messages are in the thread above."
            )
        if asking and asking.english:
            request += "\nAnswer in the language of the question."
        return _tagged("question", context.text) + request
    if change := context.run.kind == "update" and describe_new_top_suspect(brief, prior):
        return f"A later alert joined. {change} Call assess, and say in the summary what changed."
    why = "" if context.run.by_person else context.text
    return f"{why} Assess the alert.".strip()


def _tagged(name: str, text: str) -> str:
    """Wraps text in a tag. Our tags inside it are escaped, so it cannot pose as another part."""
    return f"<{name}>\n{_TAG.sub('&lt;', text)}\n</{name}>" if text else ""
