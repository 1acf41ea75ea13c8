"""The stored facts of an incident: when it began and ended, and which cause is accepted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from sre_bot.alerts.grouping import Reason
from sre_bot.domain.alert import Alert
from sre_bot.domain.assessment import Assessment, Hypothesis, Links, leading_hypothesis
from sre_bot.domain.brief import Brief, Moment
from sre_bot.domain.run import ThreadMessage
from sre_bot.domain.watch import Fix
from sre_bot.reports.audit import Dossier, RunRecord
from sre_bot.reports.postmortem import thread
from sre_bot.reports.postmortem.thread import ThreadRemark
from sre_bot.triage.write.verdict import assessment_from

_WELL_BEFORE = timedelta(minutes=5)
_ASKED = ("question", "postmortem")
_OPENS = (Reason.NEW, Reason.RELATED, Reason.SIBLING, Reason.FLAP, Reason.QUEUE_FULL)


@dataclass(frozen=True)
class PastAssessment:
    """An assessment that the bot gave during the incident, with its run."""

    record: RunRecord
    assessment: Assessment
    borne_out: bool = False
    """True if undoing the blamed change ended the incident."""

    @property
    def confirmed(self) -> bool:
        verdict = self.record.feedback.verdict
        return self.borne_out or (verdict is not None and verdict.right)

    @property
    def cause(self) -> Hypothesis | None:
        return leading_hypothesis(self.assessment)

    def repeats(self, other: "PastAssessment") -> bool:
        return self.cause is not None and other.cause is not None and self.cause.text == other.cause.text


@dataclass(frozen=True)
class Incident:
    dossier: Dossier
    thread: Sequence[ThreadMessage] | None
    """None when the Slack thread exists but could not be read."""

    @property
    def is_known(self) -> bool:
        """False for a conversation that is about no incident."""
        return bool(
            self.fired or self.readings or self.given_causes or any(brief.top for brief in self.briefs)
        )

    @property
    def was_handled(self) -> bool:
        """Whether an alert fired or people acted, as opposed to a question that only found a suspect."""
        answered = (each.feedback.verdict or each.feedback.decision for each in self.dossier.runs)
        return bool(self.fired or self.fixes or (self.readings and any(answered)))

    @property
    def fixes(self) -> list[Fix]:
        return [watch.fix for watch in self.dossier.watches if watch.fix]

    @property
    def later_changes(self) -> list[Moment]:
        """Changes during the incident that only a later question's brief saw, such as a rollback."""
        start, end = self.detected or self.onset, self.ended
        briefs = (each.state.brief for each in self.dossier.runs if each.state.brief)
        moments = (moment for brief in briefs if brief not in self.briefs for moment in brief.timeline)
        return [
            each
            for each in moments
            if each.kind == "change" and start and start < each.time <= (end or each.time)
        ]

    @cached_property
    def said(self) -> Sequence[ThreadMessage]:
        """The thread's messages or, if it could not be read, the stored questions to the bot."""
        if self.thread is not None:
            return self.thread
        runs = (record.run for record in self.dossier.runs if record.run.kind in _ASKED and record.run.place)
        return [ThreadMessage(time=run.created_at, author="", text=run.text) for run in runs]

    @cached_property
    def briefs(self) -> list[Brief]:
        """The briefs, oldest first, without those of later questions, which may postdate the recovery."""
        briefed = [(each.run, each.state.brief) for each in self.dossier.runs if each.state.brief]
        return [brief for run, brief in briefed if run.kind != "question"] or [
            brief for _, brief in briefed[:1]
        ]

    @cached_property
    def fired(self) -> list[Alert]:
        received = [each.alert for each in self.dossier.alerts if each.reason in _OPENS]
        pasted = [each.run.alert for each in self.dossier.runs if each.run.alert]
        return sorted(received or pasted[:1], key=lambda alert: alert.time)

    @property
    def onset(self) -> datetime | None:
        return min((brief.onset for brief in self.briefs if brief.onset), default=None)

    @property
    def early_sign(self) -> Moment | None:
        """The first symptom, if it came well before the trouble that was alerted on."""
        moments = (moment for brief in self.briefs for moment in brief.timeline)
        symptoms = (moment for moment in moments if moment.kind not in ("change", "alert"))
        first, start = (
            min(symptoms, key=lambda moment: moment.time, default=None),
            self.onset or self.detected,
        )
        return first if first and start and first.time < start - _WELL_BEFORE else None

    @property
    def detected(self) -> datetime | None:
        """When the first alert fired, whether the bot was sent it or found it firing."""
        seen = [moment.time for brief in self.briefs for moment in brief.timeline if moment.kind == "alert"]
        known = [brief.alert_time for brief in self.briefs if brief.alert_time]
        return min([alert.time for alert in self.fired] or [*seen, *known], default=None)

    @property
    def ended(self) -> datetime | None:
        """When the last alert recovered, if all of them have."""
        alerts = [each for each in self.dossier.alerts if each.reason != Reason.NOTHING_FIRING]
        recoveries = [each.alert.time for each in alerts if each.reason == Reason.RECOVERED]
        is_over = recoveries and len(recoveries) >= len(self.fired) and alerts[-1].reason == Reason.RECOVERED
        return max(recoveries) if is_over else None

    @cached_property
    def given_causes(self) -> list[ThreadRemark]:
        """Causes that people gave, best first: those from the Wrong dialog, then from chat, newest first."""
        verdicts = (each.feedback.verdict for each in self.dossier.runs)
        typed = [
            ThreadRemark(verdict.time, verdict.cause) for verdict in verdicts if verdict and verdict.cause
        ]
        return [*sorted(typed, key=lambda remark: remark.time, reverse=True), *thread.causes(self.said)[::-1]]

    @cached_property
    def readings(self) -> list[PastAssessment]:
        proven = {each.blame.run_id for each in self.dossier.watches if each.blame and each.was_right}
        return [
            PastAssessment(
                record, record.state.answer.body, record.run.id in proven and not record.feedback.withdrawn
            )
            for record in self.dossier.runs
            if record.state.answer and isinstance(record.state.answer.body, Assessment)
        ]

    @cached_property
    def rejected(self) -> list[PastAssessment]:
        refuted = {
            each.blame.run_id for each in self.dossier.watches if each.blame and each.was_right is False
        }
        return [
            each for each in self.readings if each.record.feedback.withdrawn or each.record.run.id in refuted
        ]

    @cached_property
    def reading(self) -> PastAssessment | None:
        """The assessment to report: the latest confirmed one, else the latest, of those not rejected."""
        if not self.readings:
            briefed = [each for each in self.dossier.runs if each.state.brief in self.briefs]
            return PastAssessment(briefed[-1], assessment_from(self.briefs[-1])) if briefed else None
        since = self.readings.index(self.rejected[-1]) + 1 if self.rejected else 0
        standing = [
            reading
            for position, reading in enumerate(self.readings)
            if (position >= since or reading.confirmed) and not self._is_refuted(reading)
        ]
        return max(reversed(standing), key=lambda reading: reading.confirmed, default=None)

    def _is_refuted(self, reading: PastAssessment) -> bool:
        mine = reading.record.feedback.verdict
        verdicts = (wrong.record.feedback.verdict for wrong in self.rejected if reading.repeats(wrong))
        return any(verdict and not (mine and mine.time > verdict.time) for verdict in verdicts)

    @cached_property
    def links(self) -> Links:
        answers = (each.state.answer for each in self.dossier.runs if each.state.answer)
        every = [*(brief.links for brief in self.briefs), *(answer.links for answer in answers)]
        return Links(records={word: url for links in every for word, url in links.records.items()})

    @property
    def people(self) -> set[str]:
        briefs = [each.state.brief for each in self.dossier.runs if each.state.brief]
        changes = [change for brief in briefs for change in brief.changes]
        changes += [each.change for brief in briefs for each in brief.suspects if each.change]
        speakers = {message.author for message in thread.from_people(self.said)}
        return speakers | {change.author for change in changes if change.author}

    @property
    def services(self) -> set[str]:
        return {suspect.service for brief in self.briefs for suspect in brief.suspects}
