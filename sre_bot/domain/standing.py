"""An incident's current state, derived from all that is stored about it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from sre_bot.domain.alert import Alert
from sre_bot.domain.assessment import Assessment, Links
from sre_bot.domain.blame import Blame, Ruling, services_of
from sre_bot.domain.brief import Brief
from sre_bot.domain.episode import Episode
from sre_bot.domain.events import RunState
from sre_bot.domain.run import Feedback, Run, Verdict
from sre_bot.domain.watch import Watch


@dataclass(frozen=True)
class Look:
    """A run that looked into the incident."""

    run: Run
    state: RunState
    feedback: Feedback

    @property
    def assessment(self) -> Assessment | None:
        """The run's assessment. A draft counts once it has a likely cause."""
        body = self.state.answer and self.state.answer.body
        return body if isinstance(body, Assessment) and (body.likely_cause or self.state.finished) else None

    @property
    def by_model(self) -> bool:
        usage = self.state.answer.usage if self.state.answer else None
        return self.assessment is not None and (usage is None or usage.model is not None)

    @property
    def is_about_incident(self) -> bool:
        """False for a casual question, whose brief must not replace the incident's cause."""
        return self.run.kind != "question" or self.assessment is not None


@dataclass(frozen=True)
class Standing:
    title: str
    alerts: tuple[Alert, ...] = ()
    episodes: tuple[Episode, ...] = ()
    looks: tuple[Look, ...] = ()
    """Oldest first, from the latest assessment on."""
    given_cause: Verdict | None = None
    """The latest verdict that gave a cause."""
    rulings: tuple[Ruling, ...] = ()
    watches: tuple[Watch, ...] = ()
    """Oldest first."""
    owner: str | None = None
    """The person who took it."""

    def showing(self, run: Run, state: RunState) -> "Standing":
        """A copy with a newer state for one run. An early brief counts as the brief until that is done."""
        if state.early_brief and not state.finished:
            state = state.model_copy(update={"brief": state.early_brief})
        looks = (replace(look, state=state) if look.run.id == run.id else look for look in self.looks)
        return replace(self, looks=tuple(looks))

    @cached_property
    def _latest_first(self) -> list[Look]:
        return [look for look in reversed(self.looks) if look.is_about_incident]

    @property
    def brief(self) -> Brief | None:
        return next((look.state.brief for look in self._latest_first if look.state.brief), None)

    @property
    def is_looking_again(self) -> bool:
        return any(look.run.kind == "second_look" and not look.state.finished for look in self.looks)

    @cached_property
    def look(self) -> Look | None:
        """The latest assessment, unless a run that is still going has already found another suspect."""
        assessed = next((look for look in self._latest_first if look.assessment), None)
        briefed = next((look for look in self._latest_first if look.assessment or look.state.brief), None)
        if assessed is None or briefed is None:
            return briefed
        top, before = _top_key(briefed), _top_key(assessed)
        return briefed if not briefed.state.finished and top and top != before else assessed

    @property
    def is_overturned(self) -> bool:
        look = self.look
        return look is not None and (
            look.feedback.withdrawn or any(ruling.run_id == look.run.id for ruling in self.rulings)
        )

    @cached_property
    def blame(self) -> Blame | None:
        """The cause that is blamed now. None if a person gave a cause that matches none of the bot's."""
        given = self.given_cause
        return next(
            (each for each in self._candidates() if not given or each.fits(given.cause, self.brief)), None
        )

    def _candidates(self) -> Iterator[Blame]:
        """The causes to blame, best first: the model's, or else the brief's that are not overturned."""
        if (look := self.look) is None:
            return
        brief = look.state.brief or self.brief
        if look.assessment and (look.by_model or brief is None) and not self.is_overturned:
            yield from filter(None, [Blame.of_assessment(look.run.id, look.assessment, brief)])
        elif brief:
            # Only later rulings apply. The brief knew the earlier ones, and overrides them only on new
            # evidence.
            out = {ruling.key for ruling in self.rulings if ruling.time >= look.run.created_at}
            for suspect in brief.suspects:
                is_spent = self.is_overturned and (suspect is brief.top or suspect.victim_of)
                if suspect.stands_out and suspect.key not in out and not is_spent:
                    yield Blame.of_suspect(look.run.id, suspect, brief)

    @property
    def is_answer_standing(self) -> bool:
        """Whether the latest answer's cause is still the one blamed, so that its advice holds."""
        look, blame = self.look, self.blame
        if look is None or self.is_overturned or (self.given_cause and blame is None):
            return False
        return look.by_model or _top_key(look) in (None, blame.key if blame else None)

    @property
    def services(self) -> set[str]:
        """The services that the incident's alerts and latest brief name."""
        return services_of(self.brief) | {alert.service for alert in self.alerts if alert.service}

    @property
    def environment(self) -> str | None:
        brief = self.brief
        read = brief.environment or brief.assumed_environment if brief else None
        return read or next((alert.environment for alert in self.alerts), None)

    @property
    def links(self) -> Links:
        parts = (part for look in self.looks for part in (look.state.brief, look.state.answer) if part)
        return Links(records={word: url for part in parts for word, url in part.links.records.items()})

    @property
    def watch(self) -> Watch | None:
        """The active watch or lookout on the incident."""
        return next((each for each in self.watches if each.kind != "deploy" and each.due_at), None)

    @property
    def fix_watch(self) -> Watch | None:
        """The latest watch on a fix, active or ended, unless an alert has fired since it ended."""
        watch = next((each for each in reversed(self.watches) if each.kind == "fix"), None)
        if watch is None or watch.ended_at is None:
            return watch
        return None if any(since > watch.ended_at for since in self.firing_since) else watch

    @property
    def is_fix_in_hand(self) -> bool:
        """Whether a fix is being watched or has worked, so that no step is advised.

        A change that nobody reported and that does not undo the suspect counts only once the symptoms ease.
        """
        if (watch := self.fix_watch) is None:
            return False
        is_meant = watch.fix is not None and (watch.fix.tests_blame or not watch.fix.seen)
        return watch.outcome == "recovered" or (
            watch.due_at is not None and (is_meant or bool(watch.calm_since))
        )

    @property
    def tried(self) -> list[Watch]:
        """The watches on fixes already tried for the current suspect. Its step is not advised again."""
        if (blame := self.blame) is None:
            return []
        return [
            watch
            for watch in self.watches
            if watch.fix and watch.fix.tests_blame and watch.blame and watch.blame.is_same(blame)
        ]

    @property
    def firing_since(self) -> list[datetime]:
        """A time for each alert that is still firing."""
        return [episode.firing_since for episode in self.episodes if episode.firing_since]

    @property
    def recovered_at(self) -> datetime | None:
        """When the last alert recovered, if all have. With no alerts, only a watch can tell."""
        if self.episodes:
            return None if self.firing_since else max(episode.seen_at for episode in self.episodes)
        watch = self.fix_watch
        return watch.calm_since if watch and watch.outcome == "recovered" else None


def _top_key(look: Look) -> str | None:
    brief = look.state.brief
    return brief.top.key if brief and brief.top else None
