"""Every change with its risk, and the reasons that the scorer had for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta

from sre_bot.domain.brief import Change, Risk
from sre_bot.text.figures import cites_of, span
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.confidence import NEAR_MISS
from sre_bot.triage.explain.explanation import Explanation, Trigger
from sre_bot.triage.findings import Changed
from sre_bot.triage.gather.releases import Release
from sre_bot.triage.write.features import trigger_reasons

_RISKS: tuple[Risk, ...] = ("low", "medium", "high")
_JUST_BEFORE = timedelta(minutes=12)


@dataclass(frozen=True)
class ChangeRisk:
    release: Release
    risk: Risk
    reasons: tuple[str, ...]
    points: float = -10.0

    @property
    def is_idle_commit(self) -> bool:
        return self.release.kind == "commit" and self.risk == "low"

    @property
    def change(self) -> Change:
        release = self.release
        return Change(
            time=release.time,
            service=release.service,
            kind=release.kind,
            name=release.name,
            title=release.title,
            author=release.get("author"),
            ref=release.version,
            url=release.get("url"),
            risk=self.risk,
            reasons=self.reasons,
            cites=cites_of([release, release.diff]),
        )


def by_risk(analysis: Analysis, releases: Iterable[Release] | None = None) -> list[ChangeRisk]:
    """Riskiest first. Without `releases`, those that the analysis read."""
    weighed: dict[tuple[object, ...], Explanation] = {}
    top = analysis.top
    for one in analysis.explanations:
        if one.trigger and top and one.lead is top.lead:
            weighed.setdefault(_identity(one.trigger.release), one)
    if releases is None:
        releases = (one.release for one in analysis.situation.every(Changed))
    risks = [_risk(release, weighed.get(_identity(release)), analysis) for release in releases]
    return sorted(risks, key=lambda one: (_RISKS.index(one.risk), one.points, one.release.time), reverse=True)


def risk_of(trigger: Trigger, analysis: Analysis, risk: Risk) -> ChangeRisk:
    situation = analysis.situation
    # Leave out ties for a low-risk change, since they would read as reasons to blame it.
    weighed = replace(trigger, ties=()) if risk == "low" else trigger
    reasons = trigger_reasons(weighed, situation.onset or situation.anchor)
    return ChangeRisk(trigger.release, risk, tuple(reasons), trigger.points)


def _identity(release: Release) -> tuple[object, ...]:
    return release.service, release.kind == "commit", release.time, release.get("ref")


def _risk(release: Release, blaming: Explanation | None, analysis: Analysis) -> ChangeRisk:
    if release.shipped_in:
        verb = "went out in" if release.shipped_in.head else "may have gone out in"
        return ChangeRisk(release, "low", (f"{verb} {release.shipped_in.name}",))
    if blaming and (trigger := blaming.trigger):
        if blaming.has("ruled out"):
            return ChangeRisk(release, "low", ("it has been ruled out",))
        is_near = trigger.points > NEAR_MISS and not trigger.has("served traffic")
        risk: Risk = "high" if blaming is analysis.top else "medium" if is_near else "low"
        return replace(risk_of(trigger, analysis, risk), release=release)
    if release.kind == "commit":
        return ChangeRisk(release, "low", ("merged; no deploy seen",))
    ago = f"{span(analysis.snapshot.now - release.time)} ago"
    sign = analysis.situation.trouble.get(release.service)
    if sign and sign.onset and timedelta() <= (waited := sign.onset - release.time) <= _JUST_BEFORE:
        return ChangeRisk(
            release, "medium", (ago, f"trouble began in {release.service} {span(waited)} later")
        )
    if analysis.situation.is_well(release.service):
        return ChangeRisk(release, "low", (ago, f"the errors and latency of {release.service} are steady"))
    return ChangeRisk(release, "low", (ago, "no trouble that was seen points to it"))
