"""Puts the brief together from an analysis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from sre_bot.domain.assessment import Claim
from sre_bot.domain.brief import Brief, Observation
from sre_bot.text.figures import cites_of, clock, counted, listed, sentence
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.findings import (
    BlindSpot,
    FailingLine,
    Finding,
    LogShift,
    MetricShift,
    NewError,
    Steady,
)
from sre_bot.triage.gather.snapshot import METRIC_HISTORY
from sre_bot.triage.write.changes import ChangeRisk, by_risk
from sre_bot.triage.write.curves import curves
from sre_bot.triage.write.features import edit_words
from sre_bot.triage.write.findings import claim_of
from sre_bot.triage.write.impact import failing_share, impact, users_affected
from sre_bot.triage.write.links import links_of
from sre_bot.triage.write.surroundings import notes, timeline
from sre_bot.triage.write.suspects import evidence_for, write_suspects
from sre_bot.triage.write.symptom import symptom_of, unknown_service

_MOST_CHANGES = 8
_MOST_FINDINGS = 20
_MOST_DIFFS = 3
_MOST_EDITS = 4


def write_brief(analysis: Analysis, is_early: bool = False) -> Brief:
    """An early brief has a first suspect, but no confidence in it and no fix."""
    snapshot = analysis.snapshot
    subject, reader = snapshot.subject, snapshot.reader
    risks = by_risk(analysis)
    changes = [one for one in risks if not one.is_idle_commit][:_MOST_CHANGES]
    live = [one.release for one in changes if one.release.kind != "commit" or one.risk == "high"]
    leaders = [one.origin for one in analysis.contenders[:2] if analysis.top]
    # Skip third-party providers: a missing repository or project for them is not a gap.
    ours = [name for name in leaders if analysis.situation.at(name, Finding)]
    concerned, state = [name for name in (subject.service, *ours) if name], _state(analysis)
    looked_at = set(snapshot.scope.services or snapshot.topology.names)
    symptom = symptom_of(analysis)
    is_in_trouble = analysis.top or not (state == "healthy" or unknown_service(analysis))
    return Brief(
        title=subject.title or f"State of {subject.service or 'all services'}",
        time=snapshot.now,
        alert_time=subject.alert_time,
        service=subject.service,
        environment=subject.environment,
        assumed_environment=analysis.assumed_environment,
        onset=analysis.onset if is_in_trouble else None,
        symptom=symptom.claim,
        symptom_family=symptom.family,
        state=state,
        failing_share=failing_share(analysis),
        users=users_affected(analysis),
        suspects=write_suspects(analysis, changes, symptom, is_early),
        findings=tuple(
            Observation(id=f"F{number}", service=service, text=claim.text, cites=claim.cites)
            for number, (service, claim) in enumerate(_observations(analysis, changes), 1)
        ),
        changes=tuple(one.change for one in changes),
        other_changes=None if is_early else _other_changes(analysis, risks),
        timeline=tuple(timeline(analysis, live, snapshot.window(METRIC_HISTORY)[0])),
        impact=impact(analysis),
        notes=notes(analysis),
        curves=curves(analysis),
        edges=tuple(sorted(edge for edge in snapshot.topology.calls if looked_at.issuperset(edge))),
        links=links_of(analysis, changes),
        checked=_checked(analysis),
        not_checked=(*reader.not_checked(concerned or None), *_blind_spots(analysis)),
    )


def _state(analysis: Analysis) -> Literal["ongoing", "over", "healthy", "unknown"]:
    situation, service = analysis.situation, analysis.situation.subject.service
    if analysis.ended:
        return "over"
    if service and situation.is_well(service):
        return "healthy"
    return "ongoing" if analysis.top or situation.onset else "unknown"


def _checked(analysis: Analysis) -> tuple[str, ...]:
    """The signals to list as checked. With no suspect, only those that had data on the service."""
    situation, service = analysis.situation, analysis.situation.subject.service
    own = situation.at(service, Finding)
    aspects = {one.aspect for one in own if isinstance(one, Steady)}
    has = {
        "metrics": bool(aspects - {"logs", "workloads", "traces"})
        or any(isinstance(one, MetricShift) for one in own),
        "logs": "logs" in aspects or any(isinstance(one, NewError | LogShift) for one in own),
        **dict.fromkeys(("workloads", "errors"), situation.knows(service or "")),
    }
    return tuple(
        name
        for name in analysis.snapshot.reader.checked
        if not service or analysis.top or has.get(name, True)
    )


def _other_changes(analysis: Analysis, risks: Sequence[ChangeRisk]) -> Claim | None:
    idle = [one.release for one in risks if one.is_idle_commit and not one.release.shipped_in]
    if idle:
        text = f"{counted(len({commit.sha for commit in idle}), 'commit')} merged, with no deploy seen"
        return Claim(text=text, cites=cites_of(idle))
    if risks:
        return None
    reader = analysis.snapshot.reader
    if not reader.read_in_full("changes"):
        return Claim(text="Not known")
    return Claim(text=f"None seen in {listed(reader.sources_of('changes'))} in the day before")


def _observations(analysis: Analysis, changes: Sequence[ChangeRisk]) -> Iterator[tuple[str, Claim]]:
    """Facts that save the model its first queries: what moved, what did not, and what changes did."""
    situation = analysis.situation
    leading = [one for each in analysis.contenders[:3] for one in evidence_for(each, analysis)[:7]]
    moved = [one for one in situation.every(MetricShift) if situation.force(one) >= TELLING]
    for finding in list(dict.fromkeys((*leading, *situation.trouble.values(), *moved)))[:_MOST_FINDINGS]:
        yield finding.entity, claim_of(finding, situation.now)
    for release in [one.release for one in changes if one.release.content.edits][:_MOST_DIFFS]:
        edits = sorted(release.content.edits, key=lambda edit: edit.is_cosmetic)
        more = f"; {len(edits) - _MOST_EDITS} more" if len(edits) > _MOST_EDITS else ""
        did = "; ".join(edit_words(edit, 90) for edit in edits[:_MOST_EDITS])
        text = f"{sentence(release.name)} {did}{more}"
        yield release.service, Claim(text=text, cites=cites_of([release, release.diff]))
    steady: dict[str, list[Steady]] = defaultdict(list)
    for one in situation.every(Steady):
        steady[one.entity].append(one)
    near = (*(one.seat for one in analysis.contenders[:2]), *analysis.snapshot.near.services)
    for name in (name for name in dict.fromkeys(near) if name in steady):
        text = f"Steady: {', '.join(sorted(one.aspect for one in steady[name]))}"
        yield name, Claim(text=text, cites=cites_of(steady[name]))


def _blind_spots(analysis: Analysis) -> Iterator[str]:
    snapshot, situation = analysis.snapshot, analysis.situation
    service = snapshot.subject.service
    if analysis.logs_were_sampled:
        yield "some log lines (there were too many, so they were sampled)"
    for line in situation.every(FailingLine):
        if not line.is_exact:
            yield f"the deployed revision of {line.path}: the line shown is from the default branch"
    blind = [one for one in situation.at(service, BlindSpot) if one.aspect != "logs"]
    if stopped := {one.aspect: one.last_seen for one in blind if one.last_seen}:
        since = clock(max(stopped.values()), situation.now)
        yield f"the {listed(stopped)} of {service}: no data since {since} UTC"
    if unknown := unknown_service(analysis):
        yield unknown
    elif unseen := [one.aspect for one in blind if not one.last_seen]:
        yield f"the {listed(unseen)} of {service}: no such metric was found (see `sre-bot status`)"
    unread = (one for one in situation.at(service, BlindSpot) if one.aspect == "logs")
    yield from (f"the logs of {service}: {one.reason}" for one in unread)
    downstream = snapshot.topology.downstream(service) if service and snapshot.scope.services else []
    if left_out := [name for name in downstream if name not in snapshot.scope.services]:
        yield f"{counted(len(left_out), 'service')} further down the call chain: {listed(left_out, 3)}"
