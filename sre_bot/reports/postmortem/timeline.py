"""The briefs' timelines, continued with alerts, recoveries and what people did."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sre_bot.alerts.grouping import Reason
from sre_bot.domain.assessment import Claim
from sre_bot.reports.postmortem import thread
from sre_bot.reports.postmortem.incident import Incident, PastAssessment
from sre_bot.text.safe import shorten

_ALERT_WORDS = {
    **dict.fromkeys((Reason.NEW, Reason.RELATED, Reason.SIBLING, Reason.QUEUE_FULL), "Alert"),
    Reason.FLAP: "Firing again",
    Reason.WORSE: "Got worse",
    Reason.RECOVERED: "Recovered",
}
_MOST_OF_A_KIND = 20


@dataclass(frozen=True)
class TimelineEntry:
    time: datetime
    service: str | None
    what: Claim


def timeline(incident: Incident) -> list[TimelineEntry]:
    parts = (
        _from_briefs(incident),
        _alerts(incident),
        _response(incident),
        _watched(incident),
        _remarks(incident),
    )
    return sorted((entry for part in parts for entry in _thinned(list(part))), key=lambda entry: entry.time)


def _thinned(entries: list[TimelineEntry]) -> list[TimelineEntry]:
    """Keeps the first and last entries of a long list, such as a flapping alert's."""
    if len(entries) <= _MOST_OF_A_KIND + 1:
        return entries
    ordered, half = sorted(entries, key=lambda entry: entry.time), _MOST_OF_A_KIND // 2
    left_out = Claim(text=f"{len(ordered) - 2 * half} similar entries from here on are left out")
    return [*ordered[:half], TimelineEntry(ordered[half].time, None, left_out), *ordered[-half:]]


def _from_briefs(incident: Incident) -> Iterator[TimelineEntry]:
    """The briefs' timeline entries, without those that a later brief repeats with new figures."""
    received = {f"Alert: {each.alert.title}" for each in incident.dossier.alerts}
    seen: set[tuple[object, ...]] = set()
    seen_fixes = {fix.time for fix in incident.fixes if fix.seen}
    for moments in (*(brief.timeline for brief in incident.briefs), *zip(incident.later_changes)):
        found = set()
        for moment in (each for each in moments if each.kind != "change" or each.time not in seen_fixes):
            gist = moment.time if moment.kind == "change" else re.sub(r" from .*|[\d.,]+", "", moment.text)
            found.add(key := (moment.kind, moment.service, gist))
            if key not in seen and moment.text not in received:
                yield TimelineEntry(moment.time, moment.service, moment)
        seen |= found


def _alerts(incident: Incident) -> Iterator[TimelineEntry]:
    for each in incident.dossier.alerts:
        if word := _ALERT_WORDS.get(Reason(each.reason)):
            time = each.time if each.reason == Reason.WORSE else each.alert.time
            yield TimelineEntry(time, each.alert.service, Claim(text=f"{word}: {each.alert.title}"))


def _response(incident: Incident) -> Iterator[TimelineEntry]:
    for position, reading in enumerate(incident.readings):
        run, feedback = reading.record.run, reading.record.feedback
        what = "sre-bot looked again" if position else "sre-bot gave its assessment"
        yield TimelineEntry(feedback.answered_at or run.created_at, None, Claim(text=what))
        if decision := feedback.decision:
            text = f"The proposed fix was {'approved' if decision.approved else 'rejected'}{_fix(reading)}"
            yield TimelineEntry(decision.time, None, Claim(text=text))
        if verdict := feedback.verdict:
            text = f"The assessment was marked {'right' if verdict.right else 'wrong'}"
            yield TimelineEntry(verdict.time, None, Claim(text=text))


def _watched(incident: Incident) -> Iterator[TimelineEntry]:
    for watch in incident.dossier.watches:
        if watch.fix:
            yield TimelineEntry(watch.fix.time, None, Claim(text=f"Fix: {watch.fix.text}"))
        if watch.outcome == "recovered" and watch.calm_since:
            yield TimelineEntry(
                watch.calm_since, None, Claim(text="The symptoms were back to normal, and stayed so")
            )
        elif watch.outcome == "unchanged" and watch.ended_at:
            yield TimelineEntry(watch.ended_at, None, Claim(text="The fix had changed nothing"))


def _fix(reading: PastAssessment) -> str:
    mitigation = reading.assessment.mitigation
    return f": {mitigation.fix.text}" if mitigation and mitigation.fix else ""


def _remarks(incident: Incident) -> Iterator[TimelineEntry]:
    for remark in thread.besides(incident.dossier.watches, thread.actions(incident.said)):
        yield TimelineEntry(remark.time, None, Claim(text=f"In the thread: “{shorten(remark.text, 200)}”"))
    for remark in thread.causes(incident.said):
        yield TimelineEntry(remark.time, None, Claim(text="A cause was given in the thread"))
