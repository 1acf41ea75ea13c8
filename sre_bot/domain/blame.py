"""What the bot holds to be an incident's cause, and what has been ruled out."""

from datetime import datetime

from sre_bot.domain.assessment import Action, Assessment, Claim, Confidence, leading_hypothesis
from sre_bot.domain.base import Frozen
from sre_bot.domain.brief import Brief, Change, Suspect
from sre_bot.domain.naming import content_words, names, names_change, words_for


class Blame(Frozen):
    """The leading explanation, whether the brief or a model gave it."""

    run_id: str
    cause: Claim
    confidence: Confidence
    service: str | None = None
    key: str | None = None
    """The `key` of the brief's suspect or change. None for a cause that only the model proposed."""
    change: Change | None = None
    why: Claim | None = None
    step: Action | None = None
    lasting_step: Action | None = None
    notes: str | None = None

    @classmethod
    def of_suspect(cls, run_id: str, suspect: Suspect, brief: Brief) -> "Blame":
        return cls(
            run_id=run_id,
            cause=Claim(text=f"{suspect.service}: {suspect.title}"),
            confidence=suspect.confidence,
            service=suspect.service,
            key=suspect.key,
            change=suspect.change,
            why=next((reason for reason in suspect.reasons if not brief.repeats_symptom(reason)), None),
            step=next(iter((*suspect.steps, *suspect.checks)), None),
            lasting_step=next(iter(suspect.durable), None),
            notes=suspect.notes,
        )

    @classmethod
    def of_assessment(cls, run_id: str, assessment: Assessment, brief: Brief | None) -> "Blame | None":
        """Links the model's cause to the brief's changes and suspects by the names in its text."""
        first, steps = leading_hypothesis(assessment), assessment.mitigation
        if first is None:
            return None
        change = next((each for each in changes_of(brief) if names_change(first.text, each)), None)
        named = [each for each in (brief.suspects if brief else ()) if names(first.text, each.service)]
        suspect = next((each for each in named if not change or each.service == change.service), None)
        return cls(
            run_id=run_id,
            cause=Claim(**dict(first)),
            confidence=first.confidence,
            service=change.service if change else suspect.service if suspect else None,
            key=change.key if change else None,
            change=change,
            step=steps.next_step if steps else None,
            lasting_step=steps.lasting_step if steps else None,
            notes=suspect.notes if suspect else None,
        )

    def fits(self, cause: str, brief: Brief | None) -> bool:
        """Whether a cause that a person typed describes this one."""
        if named := [change.key for change in changes_of(brief) if names_change(cause, change)]:
            return self.key in named
        services = services_of(brief)
        if (others := {name for name in services if names(cause, name)}) and self.service not in others:
            return False
        said = content_words(cause) - content_words(self.service or "")
        return not said or bool(said & (content_words(self.cause.text) | words_for(self.change)))

    def is_same(self, other: "Blame") -> bool:
        return self.key == other.key and (self.key is not None or self.run_id == other.run_id)

    @property
    def label(self) -> str:
        return label_of(self.change) if self.change else self.cause.text


class Ruling(Frozen):
    """A cause that is ruled out, by a person or because fixing it changed nothing."""

    time: datetime
    label: str
    key: str | None = None
    is_change: bool = False
    """A change stays cleared in later incidents too."""
    run_id: str | None = None
    """The run whose answer this overturned."""
    user: str | None = None
    """None when a watch refuted it."""

    @classmethod
    def against(cls, blame: Blame, time: datetime, user: str | None = None) -> "Ruling":
        about = {"label": blame.label, "key": blame.key, "is_change": blame.change is not None}
        return cls.model_validate({**about, "time": time, "run_id": blame.run_id, "user": user})

    def repeats(self, earlier: "Ruling") -> bool:
        """Whether it rules out nothing, and overturns no answer, that the earlier one did not."""
        is_same = (self.key, self.label) == (earlier.key, earlier.label)
        return is_same and self.run_id in (None, earlier.run_id) and self.is_change <= earlier.is_change


def label_of(change: Change) -> str:
    return f"{change.service} {change.name}"


def services_of(brief: Brief | None) -> set[str]:
    if brief is None:
        return set()
    suspected, changed = {each.service for each in brief.suspects}, {each.service for each in brief.changes}
    return suspected | changed | ({brief.service} if brief.service else set())


def changes_of(brief: Brief | None) -> list[Change]:
    """The brief's changes, those that a suspect blames first."""
    if brief is None:
        return []
    blamed = [suspect.change for suspect in brief.suspects if suspect.change]
    return list({change.key: change for change in (*blamed, *brief.changes)}.values())
