"""Applies a person's feedback on an answer: records the verdict, rules causes out, and looks again."""

from dataclasses import dataclass
from datetime import datetime

from sre_bot.domain.blame import Blame, Ruling, changes_of, label_of
from sre_bot.domain.naming import content_words, refers_to
from sre_bot.domain.run import Feedback, Place, Run, Verdict
from sre_bot.domain.standing import Standing
from sre_bot.intake.commands import Correction
from sre_bot.intake.ids import run_id_for
from sre_bot.store.intake import Intake
from sre_bot.text.figures import listed
from sre_bot.text.safe import shorten


@dataclass(frozen=True)
class Corrected:
    ruled_out: list[Ruling]
    reopens: bool
    """True when the person lifted a ruling that had kept their cause out of the latest answer."""


@dataclass
class Corrections:
    intake: Intake
    investigation_id: str
    now: datetime

    def judge(self, run_id: str, verdict: Verdict) -> Feedback:
        """Records a verdict. Wrong rules out the blamed cause; a repeated press keeps the earlier notes."""
        feedback, standing = self.intake.feedback(run_id), self._standing()
        if feedback.verdict and feedback.verdict.right == verdict.right and not verdict.cause + verdict.hint:
            return feedback
        blame = standing.blame
        if not verdict.right and blame and blame.run_id == run_id and not standing.is_overturned:
            self._rule(Ruling.against(blame, self.now, verdict.user))
        return self.intake.save_feedback(run_id, verdict=verdict)

    def apply(self, correction: Correction, user: str) -> Corrected | None:
        """Applies a typed correction. None if it refers to nothing in this incident."""
        standing = self._standing()
        if (look := standing.look) is None:
            return None
        blame, cause = standing.blame, correction.cause
        rulings = [found for words in correction.cleared if (found := self._cleared(words, standing, user))]
        if not (rulings or correction.wrong or cause):
            return None
        is_wrong = correction.wrong or any(ruling.run_id for ruling in rulings)
        lifted = self._reinstate(cause, standing) if cause else []
        # Going back to an overturned answer is no objection to the answers that followed it.
        upheld = {ruling.run_id for ruling in lifted if ruling.run_id}
        disagrees = bool(cause) and not upheld and not (blame and blame.fits(cause, standing.brief))
        # A second "wrong" is about the same answer, not about the suspect that has taken its place.
        objects = disagrees or (is_wrong and not standing.is_overturned)
        if blame and objects and not any(ruling.run_id for ruling in rulings):
            # A change stays ruled out in later incidents only if the person rejected it explicitly.
            ruling = Ruling.against(blame, self.now, user)
            is_rejected = is_wrong and not standing.is_overturned
            rulings.append(ruling if is_rejected else ruling.model_copy(update={"is_change": False}))
        for ruling in rulings:
            self._rule(ruling)
        right = dict.fromkeys(upheld, True)
        if is_wrong or (cause and not upheld):
            right[look.run.id] = not (is_wrong or disagrees or standing.is_overturned)
        for run_id, is_right in right.items():
            verdict = Verdict(right=is_right, user=user, time=self.now, cause=cause)
            self.intake.save_feedback(run_id, verdict=verdict)
        return Corrected(rulings, reopens=bool(lifted) and look.run.id not in upheld)

    def look_again(self, key: str, place: Place, why: str) -> None:
        """Queues a second look, at most once for each key."""
        run_id = run_id_for(f"{key}:second look")
        if self.intake.run(run_id) is None:
            whose = {"id": run_id, "investigation_id": self.investigation_id}
            self.intake.add_run(Run(**whose, kind="second_look", created_at=self.now, place=place, text=why))

    def _standing(self) -> Standing:
        return self.intake.incidents.standing(self.investigation_id)

    def _rule(self, ruling: Ruling) -> None:
        if not any(ruling.repeats(earlier) for earlier in self._standing().rulings):
            self.intake.incidents.add_ruling(self.investigation_id, ruling)

    def _cleared(self, words: str, standing: Standing, user: str) -> Ruling | None:
        """A ruling against what the words name: the blamed cause first, else one clear change or suspect."""
        blame, brief = standing.blame, standing.brief
        if blame and refers_to(words, f"{blame.service} {blame.cause.text}", blame.change):
            return Ruling.against(blame, self.now, user)
        about = [
            *(
                Ruling(time=self.now, label=label_of(change), key=change.key, is_change=True, user=user)
                for change in changes_of(brief)
                if refers_to(words, "", change)
            ),
            *(
                Ruling(time=self.now, label=f"{each.service}: {each.title}", key=each.key, user=user)
                for each in (brief.suspects if brief else ())
                if each.stands_out and not each.change and refers_to(words, f"{each.service} {each.title}")
            ),
        ]
        return about[0] if len(about) == 1 else None

    def _reinstate(self, cause: str, standing: Standing) -> list[Ruling]:
        """Lifts the rulings against what a person now gives as the cause, and returns them."""
        changes = {change.key: change for change in changes_of(standing.brief)}
        lifted = [
            one
            for one in standing.rulings
            if refers_to(cause, one.label, changes.get(one.key or ""))
            # A model's sentence names many things, and "the database" is not all that it claimed.
            if one.key or 2 * len(content_words(cause)) > len(content_words(one.label))
        ]
        for ruling in lifted:
            self.intake.incidents.lift_rulings(self.investigation_id, ruling.key)
        return lifted


def why_after_words(rulings: list[Ruling], said: str) -> str:
    what = f"Ruled out: {listed(ruling.label for ruling in rulings)}. " if rulings else ""
    return f"{what}A person said: “{shorten(said, 2000)}”"


def why_after_button(verdict: Verdict | None) -> str:
    if verdict is None or verdict.right:
        return "A person asked for a fresh look."
    parts = (
        "The last answer was marked wrong.",
        verdict.cause and f"A person says that the real cause is: {verdict.cause}",
        verdict.hint and f"A person's hint: {verdict.hint}",
    )
    return "\n".join(filter(None, parts))


def why_after_watch(blame: Blame) -> str:
    return f"Ruled out: {blame.label}. The fix went live and nothing improved."
