"""Drafts for customers and for leadership.

They are made of fixed words, times and figures alone. No text from an alert, a source, a model or the
thread is copied in, so no internal name can reach them.
"""

from collections.abc import Iterator
from datetime import UTC, datetime

from sre_bot.domain.services import ServiceMap
from sre_bot.reports.outline import Outline
from sre_bot.text.figures import clock, counted, percent, sentence, span
from sre_bot.text.safe import literal

_CHANGES = {
    **dict.fromkeys(("deploy", "rollout", "commit"), "a recent software release"),
    "flag": "a feature that was recently switched",
    "config": "a recent configuration change",
}
_FAULTS = {
    "memory": "a system running out of memory",
    "pool": "a system running out of connections",
    "disk": "a system running out of storage",
    "certificate": "a security certificate that was not accepted",
    "image": "a release that could not start",
    "traffic": "a surge in demand",
    "cpu": "a system running out of processing capacity",
}


def customer_update(outline: Outline, services: ServiceMap, now: datetime) -> str:
    name, began, ended = _public_name(outline, services), outline.began, outline.ended
    effect = _effect(outline)
    if ended:
        period = f"Between {_at(began)} and {_at(ended, began)}" if began else f"Until {_at(ended)}"
        status, text = "Resolved", f"{period}, some customers may have seen {effect} with {name}. "
        text += "Service is back to normal. We are sorry for the disruption."
    else:
        since = f"Since {_at(began)}, some" if began else "Some"
        status, doing = "Investigating", "We are looking into it"
        if outline.fix:
            status, doing = "Monitoring", "We have applied a fix and are watching the results"
        elif outline.is_cause_confirmed:
            status, doing = "Identified", "We have found the cause and are working on a fix"
        text = f"{since} customers may have seen {effect} with {name}. {doing}, and will post an update here."
    return _draft("customers", f"**{status}**\n\n{text}", outline, now)


def leadership_summary(outline: Outline, services: ServiceMap, now: datetime) -> str:
    name, began, ended = _public_name(outline, services), outline.began, outline.ended
    headline = sentence(f"{_effect(outline)} with {name}")
    if ended:
        status = f"Resolved at {_at(ended)}" + (f", after {span(ended - began)}." if began else ".")
    else:
        status = f"Ongoing for {span(now - began)}, since {_at(began)}." if began else "Ongoing."
    lines = {
        "Status": status,
        "Impact": " ".join(_figures(outline)) or "Not measured yet.",
        "Cause": _cause(outline),
        "Response": _response(outline),
    }
    body = "\n".join(f"- **{label}:** {text}" for label, text in lines.items())
    return _draft("leadership", f"**{headline}**\n\n{body}", outline, now)


def _draft(reader: str, body: str, outline: Outline, now: datetime) -> str:
    brief = outline.standing.brief
    is_felt = brief is not None and bool(brief.failing_share or brief.users)
    doubt = "" if is_felt else " I have no figure that shows customers were affected, so check that first."
    return f"_A draft for {reader}, as of {_at(now)}. I have sent nothing.{doubt}_\n\n{body}"


def _public_name(outline: Outline, services: ServiceMap) -> str:
    return literal(services.get(outline.service or "").public_name or "part of our service")


def _effect(outline: Outline) -> str:
    brief = outline.standing.brief
    is_slow = brief is not None and any(each.alerting and each.unit in ("s", "ms") for each in brief.curves)
    is_failing = brief is not None and bool(brief.failing_share or brief.users)
    effects = ["errors"] * is_failing + ["slow responses"] * is_slow
    return " and ".join(effects) or "problems"


def _figures(outline: Outline) -> Iterator[str]:
    if (brief := outline.standing.brief) is None:
        return
    if brief.failing_share:
        yield sentence(f"{percent(brief.failing_share)} of its requests were failing at {_at(brief.time)}.")
    if brief.users:
        yield f"At least {counted(brief.users, 'user')} had met an error by {_at(brief.time)}."


def _cause(outline: Outline) -> str:
    blame, brief = outline.standing.blame, outline.standing.brief
    if outline.cause is None or outline.cause.unverified:
        return "Not known yet."
    kind = next(
        (each.kind for each in (brief.suspects if brief else ()) if blame and each.key == blame.key), ""
    )
    words = _CHANGES.get(blame.change.kind) if blame and blame.change else _FAULTS.get(kind)
    if outline.is_cause_confirmed:
        return f"{sentence(words)}." if words else "Found by the team. \\[Describe it in a sentence.\\]"
    return f"Probably {words}; not confirmed." if words else "There is a lead, which is not confirmed."


def _response(outline: Outline) -> str:
    if outline.fix:
        after = "and the service recovered" if outline.ended else "and its effect is being watched"
        return f"A fix was applied at {_at(outline.fix.time)}, {after}."
    if outline.ended:
        return "It has recovered. No fix is on record."
    return "An engineer is working on it." if outline.standing.owner else "No owner is on record yet."


def _at(time: datetime, after: datetime | None = None) -> str:
    """A time with its date, since drafts are read later. The date is left out if `after` has the same."""
    time = time.astimezone(UTC)
    is_given = after is not None and after.astimezone(UTC).date() == time.date()
    return f"{clock(time, time)} UTC" + ("" if is_given else f" on {time.day} {time:%B}")
