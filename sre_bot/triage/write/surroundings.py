"""What the reader wants beside the suspects: other alerts, people, documents and the past."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal

from sre_bot.domain.brief import Moment, Note
from sre_bot.domain.naming import names
from sre_bot.sources.table import Row
from sre_bot.text.figures import clock, quoted, sentence
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.confidence import WORTH_NAMING
from sre_bot.triage.findings import BrokenObject, Down, Finding, LogShift, MetricShift, NewError, words_of
from sre_bot.triage.gather.releases import Release
from sre_bot.triage.gather.snapshot import METRIC_HISTORY, Snapshot
from sre_bot.triage.gather.subject import same_environment
from sre_bot.triage.write.findings import detail, headline
from sre_bot.triage.write.suspects import evidence_for

_WORD = re.compile(r"[^\W\d_]{4,}")
_RECENT_TALK = timedelta(hours=3)
_TOGETHER = timedelta(minutes=30)
_MOST_ALERTS = 4


def notes(analysis: Analysis) -> tuple[Note, ...]:
    return (
        *_history(analysis),
        *_other_alerts(analysis),
        *_recoveries(analysis),
        *_oncall(analysis),
        *_documents(analysis),
    )


def related_alerts(analysis: Analysis) -> list[Row]:
    """Alerts on the alerting service, its callers and callees, and any service in trouble; oldest first."""
    snapshot, topology = analysis.snapshot, analysis.situation.topology
    service = snapshot.subject.service
    near = (
        {service, *topology.upstream(service), *topology.downstream(service), *analysis.situation.trouble}
        if service
        else set()
    )
    rows = [
        row
        for row in snapshot.alerts
        if (not near or row["service"] in near or row is snapshot.subject.monitor)
        and same_environment(row["environment"], analysis.environment)
    ]
    return sorted(rows, key=lambda row: row["time"] or snapshot.now)


def _other_alerts(analysis: Analysis) -> Iterator[Note]:
    snapshot = analysis.snapshot
    own = snapshot.subject.monitor
    # An alert that began with this one may be part of it, whatever the call graph says.
    together = [
        row
        for row in snapshot.alerts
        if row["time"]
        and row["time"] > snapshot.anchor - _TOGETHER
        and same_environment(row["environment"], analysis.environment)
    ]
    firing = {
        _alert_name(row): row
        for row in (*together, *related_alerts(analysis))
        if row["status"] == "firing" and not (own and _alert_name(row) == _alert_name(own))
    }
    for name, row in list(firing.items())[-_MOST_ALERTS:]:
        since = f", since {clock(row['time'], snapshot.now)}" if row["time"] else ""
        yield Note(kind="alert", text=name + since, cites=row["cites"], url=row["url"])


def _recoveries(analysis: Analysis) -> Iterator[Note]:
    now = analysis.snapshot.now
    rows = [row for row in related_alerts(analysis) if row["resolved_at"]]
    for row in [row for row in rows if row["resolved_at"] > now - METRIC_HISTORY][-2:]:
        text = f"{_alert_name(row)}, at {clock(row['resolved_at'], now)}"
        yield Note(kind="recovered", text=text, cites=row["cites"], url=row["url"])


def _alert_name(row: Row) -> str:
    title = (row["title"] or "untitled")[:100]
    return title if (row["service"] or "") in title else f"{title} ({row['service']})"


def _oncall(analysis: Analysis) -> Iterator[Note]:
    first: dict[str, Row] = {}
    alerting = analysis.snapshot.subject.service
    # List the suspect's on-call first: the reader already knows who was paged for the alerting service.
    for row in sorted(
        analysis.snapshot.reader.rows_of("oncall"),
        key=lambda row: (row["service"] == alerting, row["level"] or 1),
    ):
        first.setdefault(row["service"], row)
    for service, row in first.items():
        yield Note(kind="oncall", text=f"{row['person']} for {service}", cites=row["cites"], url=row["url"])


def _fault_words(analysis: Analysis) -> set[str]:
    top, snapshot = analysis.top, analysis.snapshot
    said = [snapshot.subject.title]
    if top:
        lead = top.lead
        said += [top.playbook.kind, lead.summary if isinstance(lead, BrokenObject) else words_of(lead)]
        said += [lead.metric, lead.family] if isinstance(lead, MetricShift) else []
    return _words(" ".join(said)) - _words(" ".join(snapshot.topology.names))


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _documents(analysis: Analysis) -> Iterator[Note]:
    wanted, snapshot = _fault_words(analysis), analysis.snapshot

    def shared(row: Row) -> int:
        return len(wanted & _words(f"{row['title']} {row['text']}"))

    rows = [
        row
        for row in {(row["url"], row["text"]): row for row in snapshot.reader.rows_of("discussions")}.values()
        if row["kind"] == "runbook" or (row["time"] or snapshot.now) <= snapshot.now
    ]
    rows.sort(key=lambda row: (shared(row), row["time"] or snapshot.now), reverse=True)
    runbooks = [row for row in rows if row["kind"] == "runbook"]
    for row in [row for row in runbooks if shared(row)][:2] or runbooks[:1]:
        yield Note(
            kind="runbook", text=(row["title"] or "untitled")[:100], cites=row["cites"], url=row["url"]
        )
    talk = [
        row
        for row in rows
        if row["kind"] != "runbook" and row["time"] and _is_relevant_discussion(row, shared(row), snapshot)
    ]
    for row in talk[:2]:
        said = quoted((row["text"] if row["kind"] == "chat" else row["title"]) or row["text"] or "", 100)
        text = f"{row['author'] or sentence(row['kind'])}, {clock(row['time'], snapshot.now)}: {said}"
        yield Note(kind="discussion", text=text, cites=row["cites"], url=row["url"])


def _is_relevant_discussion(row: Row, shared_words: int, snapshot: Snapshot) -> bool:
    if row["kind"] == "chat":
        # Skip chat since the alert, which is the responders' own, and off-topic replies in a matching thread.
        is_on_topic = shared_words or names(row["text"] or "", row["search"])
        if row["time"] >= (snapshot.subject.alert_time or snapshot.now) or not is_on_topic:
            return False
    return shared_words >= 2 or bool(row["time"] > snapshot.anchor - _RECENT_TALK)


def _history(analysis: Analysis) -> Iterator[Note]:
    wanted, title = _fault_words(analysis), analysis.snapshot.subject.title
    rows = [
        row
        for row in analysis.snapshot.reader.rows_of("history")
        if same_environment(row["environment"], analysis.environment)
        and (row["title"] == title or len(wanted & _words(row["cause"])) >= 2)
    ]
    for row in sorted(rows, key=lambda row: not row["confirmed"])[:2]:
        label = "confirmed cause" if row["confirmed"] else "unconfirmed cause"
        text = f"Seen on {row['time'].day} {row['time']:%B}; {label}: {row['cause'][:200]}"
        yield Note(kind="history", text=text, cites=row["cites"], url=row["url"])


def timeline(analysis: Analysis, releases: Sequence[Release], alerts_since: datetime) -> list[Moment]:
    moments = [
        *map(_change_moment, releases),
        *_symptom_moments(analysis),
        *_alert_moments(analysis, alerts_since),
    ]
    return sorted(dict.fromkeys(moments), key=lambda moment: moment.time)


def _change_moment(release: Release) -> Moment:
    title = f": {release.title[:80]}" if release.head or release.kind == "commit" else ""
    text = sentence(release.name) + title
    return Moment(time=release.time, kind="change", service=release.service, text=text, cites=release.cites)


def _symptom_moments(analysis: Analysis) -> Iterator[Moment]:
    now = analysis.snapshot.now
    leaders = [one for one in analysis.contenders[:5] if analysis.top and one.score >= WORTH_NAMING]
    for finding in dict.fromkeys(one for leader in leaders for one in evidence_for(leader, analysis)[:6]):
        time = finding.first_ever if isinstance(finding, NewError) and not finding.onset else finding.onset
        if time and (kind := _moment_kind(finding)):
            text = sentence(
                detail(finding, now) if isinstance(finding, BrokenObject) else headline(finding, now)
            )
            yield Moment(time=time, kind=kind, service=finding.entity, text=text, cites=finding.cites)


def _moment_kind(finding: Finding) -> Literal["metric", "log", "error", "workload"] | None:
    if isinstance(finding, NewError):
        return "log" if finding.example else "error"
    if isinstance(finding, Down | BrokenObject):
        return "workload"
    return "metric" if isinstance(finding, MetricShift) else "log" if isinstance(finding, LogShift) else None


def _alert_moments(analysis: Analysis, start: datetime) -> Iterator[Moment]:
    subject = analysis.snapshot.subject
    if subject.alert_time and not subject.monitor:
        yield Moment(
            time=subject.alert_time, kind="alert", service=subject.service, text=f"Alert: {subject.title}"
        )
    for row in related_alerts(analysis):
        for label, time in (("Alert", row["time"]), ("Recovered", row["resolved_at"])):
            if time and time >= start:
                text = f"{label}: {row['title']}"
                yield Moment(time=time, kind="alert", service=row["service"], text=text, cites=row["cites"])
