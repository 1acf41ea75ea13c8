"""An incident in a few facts, for the reports that tell it to somebody who was not there."""

from dataclasses import dataclass
from datetime import datetime

from sre_bot.domain.assessment import Action, Claim
from sre_bot.domain.standing import Standing
from sre_bot.domain.watch import Fix
from sre_bot.reports.brief import describe_impact
from sre_bot.text.figures import clock, span
from sre_bot.text.safe import clipped, link, literal, shorten


@dataclass(frozen=True)
class Outline:
    id: str
    standing: Standing
    url: str | None = None
    """The URL of the incident's Slack thread."""

    @property
    def is_incident(self) -> bool:
        return bool(self.standing.episodes) or self.standing.look is not None

    @property
    def service(self) -> str | None:
        """The service that shows the symptoms, which may not be the cause."""
        brief = self.standing.brief
        alerted = next((each.alert.service for each in self.standing.episodes if each.alert.service), None)
        return (brief.service if brief else None) or alerted

    @property
    def began(self) -> datetime | None:
        brief = self.standing.brief
        fired = (episode.alert.time for episode in self.standing.episodes)
        return min(filter(None, (brief.onset if brief else None, *fired)), default=None)

    @property
    def ended(self) -> datetime | None:
        return self.standing.recovered_at

    @property
    def cause(self) -> Claim | None:
        given, blame = self.standing.given_cause, self.standing.blame
        return Claim(text=given.cause) if given else blame.cause if blame else None

    @property
    def is_cause_confirmed(self) -> bool:
        standing = self.standing
        verdict = standing.look.feedback.verdict if standing.look and standing.blame else None
        is_proven = any(watch.was_right for watch in standing.tried)
        return bool(standing.given_cause or (verdict and verdict.right) or is_proven)

    @property
    def fix(self) -> Fix | None:
        """The latest fix, unless its watch ended without a recovery or an alert has fired since."""
        watch = self.standing.fix_watch
        return watch.fix if watch and watch.outcome not in ("unchanged", "unsettled") else None

    @property
    def impact(self) -> str:
        brief = self.standing.brief
        return describe_impact(brief, is_past=bool(self.ended or self.fix)) if brief else ""

    @property
    def next_step(self) -> Action | None:
        """The advised next step. None once it is done, rejected or not needed."""
        standing = self.standing
        decision = standing.look.feedback.decision if standing.look else None
        if self.ended or standing.tried or standing.is_fix_in_hand or (decision and not decision.approved):
            return None
        return standing.blame.step if standing.blame else None

    @property
    def lasting_step(self) -> Action | None:
        step = self.standing.blame.lasting_step if self.standing.blame else None
        return step if step and not (step.danger or step.unverified) else None

    def heading(self) -> str:
        """The linked title and the service, as Markdown."""
        title = shorten(self.standing.title, 80)
        where = f" ({literal(self.service)})" if self.service and self.service not in title else ""
        return (link(title, self.url) if self.url else literal(title)) + where

    def state_words(self, now: datetime) -> str:
        began, watch = self.began, self.standing.fix_watch
        since = f" since {clock(began, now)}" if began else ""
        if ended := self.ended:
            lasted = f", after {span(ended - began)}" if began and ended > began else ""
            return f"Recovered at {clock(ended, now)}{lasted}"
        if watch and watch.calm_since and watch.outcome in (None, "recovered"):
            return f"Back to normal since {clock(watch.calm_since, now)}, but an alert has not recovered"
        if watch and watch.fix and watch.due_at:
            return f"Trouble{since}; I am watching a fix"
        return f"Firing{since}" if self.standing.episodes else f"Trouble{since}" if began else "Looked into"

    def cause_words(self, limit: int = 300) -> str:
        if (cause := self.cause) is None:
            return "Cause not known"
        label = "Cause" if self.is_cause_confirmed else "Suspected"
        doubt = " (unverified)" if cause.unverified else ""
        return (
            f"{label}: {literal(clipped(cause.text, limit).rstrip('.'), self.standing.links.records)}{doubt}"
        )
