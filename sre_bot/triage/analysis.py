"""Runs triage: detects, explains, tests the leading explanations, and explains again."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial

from sre_bot.domain.assessment import Confidence
from sre_bot.domain.topology import Topology
from sre_bot.triage.computing import MANY_FINDINGS, computed
from sre_bot.triage.detect import COSTLY_TESTS, DETECTORS, SLOW_DETECTORS, TESTS, gathered
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.detect.traces.detector import survey
from sre_bot.triage.explain.confidence import WORTH_NAMING, Margins, confidence_in
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.scorer import explain
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import Finding, MetricShift
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import AlertMetric
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.snapshot import Snapshot
from sre_bot.triage.gather.spans import read_spans
from sre_bot.triage.storm import Storm

_LOGS_WAIT_SECONDS = 0.02
_MOST_TESTED = 3
_CONTENDER_MARGIN = 1.2
"""An explanation this far behind the leader could still overtake it, so it is tested too."""


@dataclass(frozen=True)
class Analysis:
    snapshot: Snapshot
    situation: Situation
    explanations: Sequence[Explanation]
    """Best first, with every change that was weighed."""
    own: AlertMetric | None
    metrics: Found
    workloads: Found
    logs_were_sampled: bool
    assumed_environment: str | None
    left_others_out: bool = False
    """Other services were not read, because that changed nothing for like alerts of the same storm."""

    @property
    def environment(self) -> str | None:
        return self.snapshot.subject.environment or self.assumed_environment

    @cached_property
    def contenders(self) -> list[Explanation]:
        """The best explanation for each origin. A change is included only if blaming it raises the score."""
        best: dict[str, Explanation] = {}
        for one in self.explanations:
            if one.trigger is None or (one.trigger.points > 0 and not one.has("ruled out")):
                best.setdefault(one.origin, one)
        return list(best.values())

    @property
    def top(self) -> Explanation | None:
        """The best explanation, or None if the service asked about is unknown, or healthy and unconnected to
        it."""
        subject = self.snapshot.subject
        if subject.service and not subject.alert_time and not self.situation.knows(subject.service):
            return None
        first = next((one for one in self.contenders[:1] if one.score >= WORTH_NAMING), None)
        return (
            None if first and first.has("unconnected") and first.has("alerting service is steady") else first
        )

    @property
    def onset(self) -> datetime | None:
        """The start of the climb that is blamed, if known; otherwise the start of the incident."""
        lead = self.top and self.top.lead
        is_traced = (
            isinstance(lead, MetricShift) and lead.gradual and lead.entity == self.snapshot.subject.service
        )
        # An alert on errors or latency is dated by those, even if an older leak caused them.
        watched = self.own.key.family if self.own and self.own.shift else None
        return (
            lead.onset
            if lead and is_traced and watched not in ("errors", "latency")
            else self.situation.onset
        )

    @property
    def ended(self) -> datetime | None:
        """When the alert's metric or, without one, every sign of trouble went back to normal."""
        if self.own and self.own.shift:
            return self.own.end
        ends = [sign.end for sign in self.situation.trouble.values()]
        return max(filter(None, ends)) if ends and all(ends) else None

    @cached_property
    def confidence(self) -> Confidence:
        return self.confidence_by(Margins())

    def confidence_by(self, margins: Margins) -> Confidence:
        return confidence_in(self.top, self.explanations, self.situation, margins) if self.top else "low"


async def analyse(
    snapshot: Snapshot,
    ruled_out: Collection[str] = (),
    on_progress: Callable[[Analysis], Awaitable[None]] | None = None,
    storm: Storm | None = None,
) -> Analysis:
    """`on_progress` gets an early analysis, made from the signals that take one round trip."""
    async with asyncio.TaskGroup() as tasks:
        slow = tasks.create_task(gathered(detect(snapshot) for detect in SLOW_DETECTORS))
        detecting = tasks.create_task(gathered(map(snapshot.shared, DETECTORS)))
        if on_progress:
            await on_progress(await _first_look(snapshot, detecting, ruled_out))
    findings = detecting.result()
    analysis = await _explained(snapshot, [*findings, *slow.result()], ruled_out)

    async def widen() -> bool:
        """Reads every service. False if that worked, and left the verdict as it was."""
        nonlocal snapshot, findings, analysis
        snapshot, before = snapshot.widened(), _verdict(analysis)
        findings = await gathered(map(snapshot.shared, DETECTORS))
        analysis = await _explained(snapshot, [*findings, *slow.result()], ruled_out)
        return _verdict(analysis) != before or not analysis.metrics.table.num_rows

    left_others_out = False
    if snapshot.scope.services and _may_lie_elsewhere(analysis):
        if storm and (own_fault := _own_fault(analysis)):
            left_others_out = not await storm.unless_futile(own_fault, widen)
        else:
            await widen()
    findings += slow.result()
    if leads := _leads(analysis):
        findings += await gathered(test(snapshot, leads) for test in TESTS)
    return replace(await _explained(snapshot, findings, ruled_out), left_others_out=left_others_out)


def _verdict(analysis: Analysis) -> Hashable:
    top = analysis.top
    return top and (
        top.origin,
        top.playbook.kind,
        top.trigger and top.trigger.release.name,
        analysis.confidence,
    )


def _own_fault(analysis: Analysis) -> Hashable:
    """The kind and confidence of a named fault in the alerting service itself. None for anything else."""
    top = analysis.top
    if top is None or top.origin != analysis.snapshot.subject.service or analysis.confidence == "low":
        return None
    is_named = not (top.is_vague or top.playbook.knock_on or top.playbook.outside)
    return (top.playbook.kind, analysis.confidence) if is_named else None


async def analyse_if_plain(snapshot: Snapshot, ruled_out: Collection[str] = ()) -> Analysis | None:
    """A cheap analysis for alert storms. None unless it blames a change with high confidence.

    Skipping the costly tests saves time and API quota for the alerts that need them. Without a change to
    undo, the advice may depend on those tests, for example on which caller sends the load.
    """
    lean = replace(snapshot, is_frugal=True)
    findings = await gathered(detect(lean) for detect in (*DETECTORS, *SLOW_DETECTORS))
    analysis = await _explained(lean, findings, ruled_out)
    if not (analysis.top and (leads := _leads(analysis))):
        return None
    findings += await gathered(test(lean, leads) for test in TESTS if test not in COSTLY_TESTS)
    analysis = await _explained(lean, findings, ruled_out)
    is_too_narrow = snapshot.scope.services and _may_lie_elsewhere(analysis)
    is_sure_of_change = analysis.top and analysis.top.trigger and analysis.confidence == "high"
    return analysis if is_sure_of_change and not is_too_narrow else None


def _may_lie_elsewhere(analysis: Analysis) -> bool:
    top = analysis.top
    if top is None or top.is_vague or analysis.confidence == "low":
        return True
    is_own_doing = top.trigger is not None and not (top.playbook.knock_on or top.playbook.outside)
    return analysis.snapshot.wants_all and not is_own_doing


async def _first_look(
    snapshot: Snapshot, detecting: asyncio.Task[list[Finding]], ruled_out: Collection[str]
) -> Analysis:
    """An early analysis. It leaves out logs and traces if they are slow and a suspect stands out without
    them."""
    quick = await state.quick_part(snapshot, {read_spans: Found()})
    reading = [asyncio.ensure_future(snapshot.shared(read)) for read in (state.logs, read_spans)]
    _, late = await asyncio.wait(reading, timeout=_LOGS_WAIT_SECONDS)
    if late:
        early = await _explained(quick, await gathered(map(quick.shared, DETECTORS)), ruled_out)
        if early.top:
            return early
    return await _explained(snapshot, await detecting, ruled_out)


async def _explained(snapshot: Snapshot, findings: Sequence[Finding], ruled_out: Collection[str]) -> Analysis:
    workloads = await snapshot.shared(state.workloads)
    topology = _with_nodes(snapshot.topology, workloads).extended((await snapshot.shared(survey)).calls)
    situation = Situation(
        snapshot.subject, snapshot.anchor, snapshot.now, topology, snapshot.playbooks, findings, ruled_out
    )
    own, assumed = await snapshot.shared(state.own_metric), await snapshot.shared(state.assumed_environment)
    metrics, logs = await snapshot.shared(state.metrics), await snapshot.shared(state.logs)
    explanations = await computed(partial(explain, situation), is_long=len(findings) > MANY_FINDINGS)
    return Analysis(snapshot, situation, explanations, own, metrics, workloads, logs.sampled, assumed)


def _with_nodes(topology: Topology, workloads: Found) -> Topology:
    placed = ((row["service"], row["node"]) for row in workloads.rows)
    return topology.extended(runs_on=[pair for pair in placed if all(pair)])


def _leads(analysis: Analysis) -> Leads | None:
    situation, top = analysis.situation, analysis.top
    leaders = [
        one
        for one in analysis.contenders[:_MOST_TESTED]
        if top and one.score >= top.score - _CONTENDER_MARGIN
    ]
    names = [name for one in leaders for name in (one.origin, one.seat, one.lead.entity)]
    entities = [name for name in dict.fromkeys((*names, situation.subject.service)) if name]
    if not entities:
        return None
    return Leads(
        onset=situation.onset or situation.anchor - state.USUAL_LEAD,
        topology=situation.topology,
        entities=sorted(entities, key=lambda name: name not in situation.named_entities),
        findings=[one.lead for one in leaders],
        known=situation.findings,
        is_open=top.is_open if top else bool(situation.stalls),
        in_the_flow=[name for flow in situation.stalls.values() for name in flow],
    )
