"""The postmortem as Markdown."""

from collections.abc import Iterable, Iterator, Sized
from datetime import UTC, datetime

from sre_bot.domain.assessment import Claim
from sre_bot.reports.markdown import render_claim, render_code, report_outcome
from sre_bot.reports.postmortem import thread
from sre_bot.reports.postmortem.blameless import Blameless
from sre_bot.reports.postmortem.incident import Incident, PastAssessment
from sre_bot.reports.postmortem.thread import ThreadRemark
from sre_bot.reports.postmortem.timeline import timeline
from sre_bot.text.figures import clock, counted, listed, sentence, span
from sre_bot.text.safe import cell, code, link, literal, shorten

_MOST_FINDINGS = 6
_MOST_REMARKS = 10


def render_postmortem(incident: Incident, authors: Iterable[str] = ()) -> str:
    """`authors` are the people whom the evidence names."""
    return _Draft(incident, Blameless({*incident.people, *authors}, incident.services)).render()


def _gap(question: str) -> str:
    return f"**[Gap: {question}]**"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in dict.fromkeys(items))


def _left_out(remarks: Sized) -> str:
    more = len(remarks) - _MOST_REMARKS
    return _gap(f"the thread has {counted(more, 'earlier remark')} of this kind") if more > 0 else ""


class _Draft:
    def __init__(self, incident: Incident, blameless: Blameless) -> None:
        self._incident = incident
        self._blameless = blameless
        self._cited: set[int] = set()
        self._day = (incident.detected or incident.dossier.summary.opened_at).astimezone(UTC)

    def render(self) -> str:
        sections = {
            "Summary": self._summary(),
            "Impact": self._impact(),
            "Timeline": self._timeline(),
            "Cause": self._cause(),
            "Detection": self._detection(),
            "Actions": self._actions(),
            "Evidence": self._evidence(),
        }
        parts = list(self._heading())
        for heading, paragraphs in sections.items():
            if written := list(filter(None, paragraphs)):
                parts += [f"## {heading}", *written]
        return "\n\n".join(parts)

    @property
    def _title(self) -> str:
        """The alert's title, or else the brief's, since a question like "what is firing?" is a poor one."""
        incident = self._incident
        found = not incident.fired and incident.briefs
        return incident.briefs[0].title if found else incident.dossier.summary.title

    def _heading(self) -> Iterator[str]:
        summary = self._incident.dossier.summary
        facts = [f"{self._day:%Y-%m-%d}", *map(literal, filter(None, (summary.service, summary.environment)))]
        yield f"# Postmortem: {self._text(self._title, 150)}"
        yield " · ".join([*facts, *([link("Slack thread", summary.url)] if summary.url else [])])
        yield "_A blameless draft by sre-bot. Times are UTC. What it could not know is marked as a gap._"
        if self._incident.thread is None:
            yield _gap("the Slack thread could not be read, so most of what people said there is missing")

    def _summary(self) -> Iterator[str]:
        incident = self._incident
        onset, detected, ended = incident.onset, incident.detected, incident.ended
        first = incident.briefs[0] if incident.briefs else None
        service = incident.dossier.summary.service or (first and first.service)
        where = f" in {literal(service)}" if service else ""
        story = [f"Trouble{where} began at {self._at(onset)}." if onset else _gap("when did it begin?")]
        if sign := incident.early_sign:
            story.append(f"There were signs from {self._at(sign.time)}.")
        if detected:
            story.append(f"The first alert fired at {self._at(detected)}.")
        if ended:
            story.append(f"The last alert recovered at {self._at(ended)}.")
        yield " ".join(story if ended else [*story, _gap("when did it end?")])
        reading = incident.reading
        if incident.given_causes:
            yield f"**Cause, as a responder gave it:** {self._quote(incident.given_causes[0])}"
        elif reading and reading.cause:
            label = "Cause" if reading.confirmed else "Likely cause, not confirmed"
            yield f"**{label}:** {self._claim(reading.cause)}"
        else:
            yield "The cause is not known."

    def _impact(self) -> Iterator[str]:
        incident, reading = self._incident, self._incident.reading
        radius = next((brief.impact for brief in reversed(incident.briefs) if brief.impact), None)
        # A later alert's brief has seen more of the incident than the first assessment had.
        if reading and (radius is None or reading.record.state.brief in (None, incident.briefs[-1])):
            radius = reading.assessment.blast_radius or radius
        lines = []
        for part in ("services", "endpoints", "users"):
            claim: Claim | None = getattr(radius, part, None)
            # A part that is unknown has no evidence to cite.
            found = self._claim(claim) if claim and claim.cites else _gap(f"which {part} were affected?")
            lines.append(f"**{part.title()}:** {found}")
        start, ended = incident.onset or incident.detected, incident.ended
        since = "start of the trouble" if incident.onset else "first alert"
        lasted = f"{span(ended - start)}, from the {since} to the last recovery" if start and ended else None
        lines.append(f"**Duration:** {lasted or _gap('not every alert has been seen to recover')}")
        lines.append(f"**Business:** {_gap('what did it cost customers, and the error budget?')}")
        yield _bullets(lines)
        if incident.briefs:
            yield f"The figures run up to {self._at(incident.briefs[-1].time)}, so the totals may be higher."

    def _timeline(self) -> Iterator[str]:
        cells = (
            (self._at(entry.time), literal(entry.service or ""), self._claim(entry.what))
            for entry in timeline(self._incident)
        )
        rows = [f"| {' | '.join(map(cell, row))} |" for row in cells]
        table = ["| UTC | Service | What |", "| --- | --- | --- |", *dict.fromkeys(rows)]
        yield "\n".join(table) if rows else _gap("what happened, and when?")

    def _cause(self) -> Iterator[str]:
        incident, reading = self._incident, self._incident.reading
        given = incident.given_causes
        if given:
            yield f"A responder gave the cause at {self._at(given[0].time)}: {self._quote(given[0])}"
            others = [each for each in given[1:] if each.text != given[0].text]
            kept = others[:_MOST_REMARKS]
            yield _bullets(f"Also said at {self._at(each.time)}: {self._quote(each)}" for each in kept)
            yield _left_out(others)
        if incident.rejected:
            yield "An assessment by sre-bot was marked wrong, so its cause and its advice are left out."
        if reading and reading.cause:
            yield from self._explanation(reading, reading.cause, is_second=bool(given))
        elif not given:
            yield _gap("what was the cause?")
            cause = reading.assessment.likely_cause if reading else None
            yield _bullets(
                f"A lead, not settled: {self._claim(each)}" for each in (cause.hypotheses if cause else ())
            )
        yield _gap("what let this reach production, and what made it worse?")

    def _explanation(self, reading: PastAssessment, cause: Claim, is_second: bool) -> Iterator[str]:
        assessment = reading.assessment
        confirmer = "the fix" if reading.borne_out else "a responder"
        standing = f"which {confirmer} confirmed" if reading.confirmed else "which nobody has confirmed"
        yield f"{'For comparison, sre-bot' if is_second else 'This is sre-bot'}'s reading, {standing}: " + (
            self._claim(cause)
        )
        # Symptoms are left out here, since the timeline lists them.
        symptoms = {brief.symptom.text for brief in self._incident.briefs if brief.symptom}
        findings = [
            each for each in assessment.evidence or () if not each.table and each.text not in symptoms
        ]
        yield _bullets(map(self._claim, findings[:_MOST_FINDINGS]))
        likely = assessment.likely_cause
        if likely and likely.code:
            self._cited.update(likely.code.cites)
            yield render_code(likely.code, self._incident.links)
        if likely and likely.disproof:
            yield f"Tried to disprove it: {self._claim(likely.disproof)}"
        if not reading.confirmed and not is_second:
            yield _gap("confirm or correct this cause")

    def _detection(self) -> Iterator[str]:
        incident = self._incident
        onset, detected, fired = incident.onset, incident.detected, incident.fired
        if detected is None:
            yield _gap("no alert is on record; how was it noticed, and should one have fired?")
            return
        name = ""
        if fired:
            title = self._blameless(shorten(fired[0].title, 150))
            name = f", {link(title, fired[0].url) if fired[0].url else literal(title)},"
        delay = f", {span(detected - onset)} after the trouble began" if onset and onset < detected else ""
        lines = [f"The first alert{name} fired at {self._at(detected)}{delay}."]
        if sign := incident.early_sign:
            earlier = f"{span(detected - sign.time)} before the alert"
            lines.append(
                f"There was a sign in {literal(sign.service or 'the data')} {earlier}: {self._claim(sign)}"
            )
        if later := list(dict.fromkeys(each.title for each in fired[1:] if each.title != fired[0].title)):
            lines.append(f"{counted(len(later), 'other alert')} followed: {self._text(listed(later), 400)}.")
        replies = [each.time for each in thread.from_people(incident.said) if each.time >= detected]
        if replies and incident.thread:
            lines.append(f"A person first replied {span(replies[0] - detected)} after the first alert.")
        yield _bullets(lines)
        yield _gap("could it have been caught sooner?")

    def _actions(self) -> Iterator[str]:
        incident, reading = self._incident, self._incident.reading
        told = thread.besides(incident.dossier.watches, thread.actions(incident.said))
        done = [(each.time, f"in the thread: {self._quote(each)}") for each in told[-_MOST_REMARKS:]]
        done += [(fix.time, f"the fix: {self._text(fix.text, 300)}") for fix in incident.fixes]
        yield "**During the incident**"
        yield _bullets(f"{self._at(time)}, {what}" for time, what in sorted(done))
        yield _left_out(told)
        # The bot's advice is dropped when a person has given a different cause.
        advice = (
            reading.assessment.mitigation
            if reading and (reading.confirmed or not incident.given_causes)
            else None
        )
        if reading and advice and advice.fix:
            decision = reading.record.feedback.decision
            fate = "Proposed" if decision is None else "Approved" if decision.approved else "Rejected"
            danger = advice.fix.danger
            warning = f" **Destructive:** {literal(danger)}" if danger else ""
            yield f"{fate} fix (sre-bot executes nothing): {self._claim(advice.fix)}{warning}"
        if not done:
            yield _gap("what was done to stop it, and when?")
        plans = thread.follow_ups(
            incident.said, [*incident.services, *(each.title for each in incident.fired)]
        )
        steps = [f"{sentence(self._text(each.text, 300))} (from the thread)" for each in plans]
        lasting = advice.durable if advice else ()
        steps += [self._claim(step) for step in lasting if not (step.danger or step.unchecked)]
        yield "**To keep it from happening again**"
        yield _bullets(steps)
        yield _gap("an owner and a date for each" if steps else "what should change, and by when?")

    def _evidence(self) -> Iterator[str]:
        dossier = self._incident.dossier
        lines = []
        for asked in dossier.queries:
            if asked.number in self._cited:
                outcome = report_outcome(asked.report)
                origins = listed(origin.label for origin in asked.report.origins)
                facts = "; ".join(filter(None, (origins, outcome)))
                lines.append(f"**Q{asked.number}** {self._text(f'{asked.purpose} ({facts})', 300)}")
        yield _bullets(lines)
        if gaps := [gap for brief in self._incident.briefs[-1:] for gap in brief.not_checked]:
            yield f"Not checked: {self._text('; '.join(gaps), 1000)}"
        if lines:
            yield f"{code(f'sre-bot show {dossier.summary.id}')} has each query and how to rerun it."

    def _claim(self, claim: Claim) -> str:
        self._cited.update(claim.cites)
        unverified = tuple(map(self._blameless, claim.unverified))
        plain = Claim(
            text=self._blameless(claim.text), cites=claim.cites, unverified=unverified, partial=claim.partial
        )
        return render_claim(plain, self._incident.links)

    def _quote(self, remark: ThreadRemark) -> str:
        return f"“{self._text(remark.text, 3000)}”"

    def _text(self, text: str, limit: int) -> str:
        return literal(shorten(self._blameless(text), limit))

    def _at(self, time: datetime) -> str:
        """A time of day, with its date if that differs from the postmortem's."""
        same_day = time.astimezone(UTC).date() == self._day.date()
        return clock(time, time if same_day else datetime.min.replace(tzinfo=UTC))
