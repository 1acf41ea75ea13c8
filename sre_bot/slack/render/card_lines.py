"""What the status card says, line by line."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher

from sre_bot.domain.assessment import Action
from sre_bot.domain.blame import changes_of, label_of
from sre_bot.domain.events import RunState
from sre_bot.domain.services import ServiceMap
from sre_bot.domain.standing import Standing
from sre_bot.reports.brief import describe_impact, describe_place
from sre_bot.slack.render.feedback import APPROVAL_TERMS, EXPIRED, is_decidable
from sre_bot.slack.render.mrkdwn import anchor, code_block, local_time, mention
from sre_bot.text.figures import counted, span
from sre_bot.text.safe import clipped, shorten
from sre_bot.triage.write.verdict import first_step, nothing_found

_SAME_WORDS = 20
"""Two lines that share this many consecutive characters are taken to say the same thing."""
_UNVERIFIED = " ⚠️ *Unverified*"


@dataclass(frozen=True)
class CardLine:
    before: str = ""
    text: str = ""
    """Plain text, which may be shortened. `before` and `after` are markup."""
    after: str = ""
    rank: int = 0
    """Rank 0 is always shown. Higher ranks are dropped first when room is short."""
    small: bool = False


class CardLines:
    def __init__(self, standing: Standing, services: ServiceMap, now: datetime, own: RunState) -> None:
        self._standing = standing
        self._services = services
        self._now = now
        self._own = own
        self._brief = standing.brief
        self._blame = standing.blame
        self._watch = standing.fix_watch
        self._title = (standing.alerts and standing.title) or own.title or standing.title
        self._symptoms_gone = self._watch is not None and self._watch.outcome == "recovered"
        self._is_over = standing.recovered_at is not None or self._symptoms_gone

    @property
    def is_placeholder(self) -> bool:
        has_cause = self._blame or self._standing.given_cause
        return not has_cause and self._standing.look is None and not self._own.finished

    @property
    def notification(self) -> str:
        blame, given = self._blame, self._standing.given_cause
        over = "Recovered. " if self._standing.recovered_at else ""
        if given:
            return f"{over}Cause: {given.cause}"
        if blame:
            is_named = blame.service is None or blame.service in blame.cause.text[:80]
            doubt = "Unverified: " if blame.cause.unverified else ""
            cause = blame.cause.text if is_named else f"{blame.service}: {blame.cause.text}"
            return f"{over}{doubt}Top suspect: {cause}"
        if self.is_placeholder:
            return f"🔎 Investigating: {self._title}"
        return f"{over}No cause found: {self._title}"

    def lines(self) -> Iterator[CardLine]:
        if self._standing.look is None and self._standing.recovered_at is None:
            doing = "Stopped before I had found anything" if self._own.finished else "🔎 Investigating"
            yield CardLine(f"{doing}: ", shorten(self._title, 200))
        else:
            for part in (self._state, self._impact, self._cause, self._fix, self._next_step, self._owner):
                yield from part()
        yield from self._small_print()

    def _state(self) -> Iterator[CardLine]:
        standing, brief = self._standing, self._brief
        where = describe_place(brief) if brief else ""
        yield CardLine(
            f"{self._state_words()}\n", " · ".join(filter(None, (shorten(self._title, 120), where)))
        )
        if (total := len(standing.episodes)) > 1 and standing.firing_since:
            latest = max((each for each in standing.episodes if each.firing_since), key=lambda e: e.joined_at)
            count = f"{len(standing.firing_since)} of {counted(total, 'alert')} firing"
            yield CardLine(f"*{count}.* Latest: ", shorten(latest.alert.title, 60))

    def _state_words(self) -> str:
        standing, watch, brief = self._standing, self._watch, self._brief
        fired = min((episode.alert.time for episode in standing.episodes), default=None)
        began = min(filter(None, (brief.onset if brief else None, fired)), default=None)
        if ended := standing.recovered_at:
            lasted = f", {span(ended - began)} after it began" if began and ended > began else ""
            holding = ", and holding" if self._symptoms_gone else ""
            return f"✅ *Recovered{holding}.* Over at {self._at(ended)}{lasted}"
        if watch and watch.calm_since and watch.outcome in (None, "recovered"):
            alerts = "; the alert has not recovered yet" if standing.episodes else ""
            return f"🟡 *Back to normal* since {self._at(watch.calm_since)}{alerts}"
        since = f" since {self._at(began)}" if began else ""
        if watch and watch.fix and watch.due_at:
            return f"🟡 *Watching the fix.* Trouble{since}"
        if brief and brief.state in ("over", "healthy"):
            seen = "The trouble is over" if brief.state == "over" else "What I read looks healthy"
            alerts = "; the alert has not recovered" if standing.episodes else ""
            return f"🟡 *{seen}* as of {self._at(brief.time)}{alerts}"
        if standing.episodes:
            return f"🔴 *Firing.* Trouble{since}" if began != fired else f"🔴 *Firing*{since}"
        return f"🔴 *Trouble*{since}" if began else "🔎 *Looked into*"

    def _impact(self) -> Iterator[CardLine]:
        is_past = self._is_over or (self._watch is not None and self._watch.fix is not None)
        if (brief := self._brief) and (impact := describe_impact(brief, is_past)):
            yield CardLine(f"*Impact at {self._at(brief.time)}:* " if is_past else "*Impact:* ", impact)

    def _cause(self) -> Iterator[CardLine]:
        standing, blame = self._standing, self._blame
        if given := standing.given_cause:
            yield CardLine("*Cause:* ", given.cause, f" (says {mention(given.user)})")
        elif blame:
            verdict = standing.look and standing.look.feedback.verdict
            label, sure = "Top suspect", f"{blame.confidence} confidence"
            if verdict and verdict.right:
                label, sure = "Cause", f"confirmed by {mention(verdict.user)}"
            elif any(watch.was_right for watch in standing.tried):
                label, sure = "Cause", "confirmed by the fix"
            doubt = _UNVERIFIED if blame.cause.unverified else ""
            yield CardLine(f"*{label}:* ", blame.cause.text, f" ({sure}){doubt}")
            if blame.why and not self._is_over and not _overlaps(blame.why.text, blame.cause.text):
                yield CardLine("*Why:* ", clipped(blame.why.text, 170), rank=3)
        else:
            yield CardLine("*Cause:* ", self._why_no_cause())
            yield from self._open_change()
        yield from self._earlier_guess()
        for age, ruling in enumerate(reversed(standing.rulings[-2:])):
            by = f"by {mention(ruling.user)}" if ruling.user else "undoing it changed nothing"
            yield CardLine("*Ruled out:* ", clipped(ruling.label, 70), f" ({by})", rank=6 * age)

    def _open_change(self) -> Iterator[CardLine]:
        """Once the answer has been overturned, shows the riskiest change that is not yet ruled out."""
        out = {ruling.key for ruling in self._standing.rulings}
        left = [each for each in changes_of(self._brief) if each.risk != "low" and each.key not in out]
        for change in left[:1] if self._standing.is_overturned else ():
            yield CardLine(
                "*Not ruled out:* ", clipped(label_of(change), 90), f" at {self._at(change.time)}", rank=2
            )

    def _earlier_guess(self) -> Iterator[CardLine]:
        """Shows the brief's suspect if the model disagreed, since the reader may already be acting on it."""
        look, blame = self._standing.look, self._blame
        top = look.state.brief.top if look and look.by_model and look.state.brief else None
        if top is None or self._is_over or not self._standing.is_answer_standing:
            return
        if not (blame and (blame.key == top.key if top.change else blame.service == top.service)):
            yield CardLine("*My first guess was:* ", clipped(f"{top.service}: {top.title}", 130), rank=3)

    def _why_no_cause(self) -> str:
        look, brief = self._standing.look, self._brief
        if self._standing.is_overturned:
            return "Not known. I am looking again." if self._standing.is_looking_again else "Not known."
        if look and look.by_model and look.assessment:
            return f"Not settled. {look.assessment.summary.text}"
        return f"Not known. {nothing_found(brief)}." if brief and not brief.top else "Not known."

    def _fix(self) -> Iterator[CardLine]:
        if (watch := self._watch) and (fix := watch.fix):
            who = "" if fix.seen or not watch.user else f", says {mention(watch.user)}"
            effect = {"unchanged": ". Nothing improved", "unsettled": ". It did not settle it"}
            after = f" at {self._at(fix.time)}{who}{effect.get(watch.outcome or '', '')}"
            yield CardLine("*Fix:* ", clipped(fix.text, 90), after, rank=0 if watch.due_at else 2)

    def _next_step(self) -> Iterator[CardLine]:
        standing, blame, watch = self._standing, self._blame, self._watch
        look = standing.look
        decision = look.feedback.decision if look and standing.is_answer_standing else None
        if watch and watch.due_at and (standing.is_fix_in_hand or self._is_over):
            yield CardLine(
                "*Next:* ", "Wait. I am watching, and will say here whether it recovers and holds."
            )
        elif standing.recovered_at:
            lasting = blame.lasting_step if blame and not standing.given_cause else None
            is_safe = lasting and not (lasting.danger or lasting.unverified)
            yield CardLine("*Next:* ", lasting.text if lasting and is_safe else "Ask me for the postmortem.")
        elif self._symptoms_gone:
            yield CardLine("*Next:* ", "Check that the alert clears.")
        elif standing.given_cause and blame is None:
            yield CardLine("*Next:* ", "Fix that. Then tell me “I fixed it”, and I will watch the symptoms.")
        elif standing.tried:
            yield CardLine("*Next:* ", "What I advised has been done. Press Look again for a fresh look.")
        elif decision and not decision.approved:
            rejected = f"*Next:* {mention(decision.user)} rejected this fix at {self._at(decision.time)}"
            yield CardLine(f"{rejected}. ", "Tell me what you do instead, and I will watch the symptoms.")
        elif not self._own.early_brief and (step := self._step()):
            yield from self._advice(step)
            if decision:
                approved = f"✅ {mention(decision.user)} approved this fix at {self._at(decision.time)}. "
                watching = " I am watching for it." if watch and watch.due_at else ""
                yield CardLine(approved, after=f"Nothing was executed.{watching}", small=True)
        elif standing.is_overturned and not standing.is_looking_again:
            yield CardLine("*Next:* ", "Press Look again, or tell me the cause.")
        elif look and (standing.is_looking_again or not look.state.finished):
            yield CardLine("*Next:* ", "Wait a moment. I am still investigating.")
        else:
            yield CardLine(
                "*Next:* ", "I have no safe step to offer. Tell me the cause or a hint if you find one."
            )

    def _step(self) -> Action | None:
        """The next step. While the answer stands, this is its step, which Approve refers to."""
        look, brief = self._standing.look, self._brief
        if look and look.assessment and self._standing.is_answer_standing:
            steps = look.assessment.mitigation
            return steps.next_step if steps else None
        if self._blame:
            return self._blame.step
        return first_step(brief) if brief and not brief.top and not self._standing.is_overturned else None

    def _advice(self, step: Action) -> Iterator[CardLine]:
        yield CardLine("*Do now:* ", step.text, _UNVERIFIED if step.unverified else "")
        if step.danger:
            yield CardLine("🛑 *Destructive:* ", step.danger)
        if step.command and "```" not in step.command:
            yield CardLine(code_block(step.command), rank=1)
        if self._blame and self._blame.notes:
            yield CardLine("*Mind:* ", self._blame.notes)
        facts = [note for note in (self._brief.notes if self._brief else ()) if note.kind == "fact"]
        for place, fact in enumerate(facts[:2]):
            yield CardLine("*Mind:* ", clipped(fact.text, 160), rank=2 + 5 * place)

    def _owner(self) -> Iterator[CardLine]:
        standing, brief = self._standing, self._brief
        service = (self._blame and self._blame.service) or (brief and brief.service)
        on_call = [note.text for note in (brief.notes if brief else ()) if note.kind == "oncall"]
        team = self._services.get(service).owner if service else None
        if standing.owner:
            yield CardLine(f"*Owner:* {mention(standing.owner)}")
        elif on_call:
            yield CardLine("*On call:* ", shorten(on_call[0], 60))
        elif team:
            yield CardLine("*Owner:* ", shorten(f"{team}, for {service}", 60))
        elif not self._is_over:
            yield CardLine("*Owner:* nobody yet. Say “I'm on it”.")

    def _small_print(self) -> Iterator[CardLine]:
        standing, brief = self._standing, self._brief
        notes = [note for note in (brief.notes if brief else ()) if note.kind == "runbook"]
        pages = {
            "Runbook": [*(alert.runbook for alert in standing.alerts), *(note.url for note in notes)],
            "Dashboard": [alert.dashboard for alert in standing.alerts],
        }
        found = {label: url for label, urls in pages.items() if (url := next(filter(None, urls), None))}
        if found:
            yield CardLine(" · ".join(anchor(label, url) for label, url in found.items()), small=True)
        if brief and brief.not_checked and not self._is_over:
            more = len(brief.not_checked) - 1
            rest = f", and {more} more" if more else ""
            yield CardLine("Not checked: ", clipped(brief.not_checked[0], 90), rest, rank=5, small=True)
        if (look := standing.look) and is_decidable(standing, look) and not look.feedback.decision:
            yield CardLine(EXPIRED if look.feedback.expired(self._now) else APPROVAL_TERMS, small=True)

    def _at(self, time: datetime) -> str:
        return local_time(time, self._now)


def _overlaps(one: str, other: str) -> bool:
    return (
        SequenceMatcher(None, one[:400], other[:400], autojunk=False).find_longest_match().size >= _SAME_WORDS
    )
