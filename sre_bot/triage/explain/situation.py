"""All findings about one incident, and the questions that mechanisms and the scorer ask of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from functools import cache, cached_property
from typing import Any, TypeVar

from sre_bot.domain.topology import STORES, EntityKind, Topology
from sre_bot.triage.advise.playbooks import Playbook, playbook_for
from sre_bot.triage.detect.ranking.log_changes import A_HABIT
from sre_bot.triage.explain.likely_calls import LikelyCalls
from sre_bot.triage.explain.onset import (
    KNOCK_ON,
    SAME_MOMENT,
    is_of_a_rollout,
    latest_of_each,
    leader_of,
    onset_of,
)
from sre_bot.triage.explain.signs import TELLING, is_a_hang_up, is_slight, is_trouble
from sre_bot.triage.findings import (
    Attribution,
    BlindSpot,
    BrokenObject,
    BuildUp,
    Down,
    FailingRoute,
    Finding,
    LogShift,
    MetricShift,
    NewError,
    Recurring,
    Steady,
)
from sre_bot.triage.gather.failures import recognise
from sre_bot.triage.gather.subject import Subject

F = TypeVar("F", bound=Finding)

_BEST_PRECISION = timedelta(minutes=1)
_EARLY_TOLERANCE = 3
_UNDATED = 0.7
_FORERUNNER = 0.6
_HARMLESS = 0.25
_SURGE = 1.7
_FLOOD = 5
_BUFFERED = timedelta(minutes=30)
_SLOW_FLOOD = timedelta(hours=2)
_MOST_PROMINENT = 2.5
_RANKED_FIRST = 0.15
_DEAD = 1.3
_UNRANKED_SIGN = 0.6
_LONGEST_FLOW = 4
_LONG_STANDING = timedelta(hours=3)


class Situation:
    def __init__(
        self,
        subject: Subject,
        anchor: datetime,
        now: datetime,
        topology: Topology,
        playbooks: Sequence[Playbook],
        findings: Iterable[Finding],
        ruled_out: Collection[str] = (),
    ) -> None:
        self.subject, self.anchor, self.now = subject, anchor, now
        self.playbooks, self.ruled_out = playbooks, ruled_out
        self._by_kind: dict[type, list[Any]] = {}
        self._forces: dict[Finding, float] = {}
        everything = latest_of_each(findings)
        # If the alert's metric never moved, trouble that ended before the alert did not cause it.
        is_unmoved = subject.alert_time and any(
            isinstance(one, Steady) and one.aspect == "alert" for one in everything
        )
        over = [one for one in everything if is_unmoved and one.end and one.end < anchor]
        everything = [one for one in everything if one not in over]
        self._leader = leader_of(everything)
        """The entity that leads the statistical ranking, if any stands out."""
        self.onset = onset_of(everything, subject.service, self._leader, anchor)
        """When the incident began. None when nothing moved."""
        # Findings that ended before the onset belong to another incident.
        began = self.onset or anchor
        too_early = began - min(KNOCK_ON, (anchor - began) / 4)
        is_watched = any(isinstance(one, MetricShift) and one.is_alert for one in everything)
        self.precision = max(_BEST_PRECISION if is_watched else SAME_MOMENT, (anchor - began) / 2)
        """Onsets this close together count as simultaneous. The sooner the alert fired, the smaller it is."""
        everything = [one for one in everything if not is_of_a_rollout(one, everything)]
        self.findings = [one for one in everything if not (one.end and one.end < too_early)]
        self.earlier = [*over, *(one for one in everything if one.end and one.end < too_early)]
        self._by_entity: dict[str, list[Finding]] = defaultdict(list)
        for finding in sorted(self.findings, key=lambda one: -one.strength):
            self._by_entity[finding.entity].append(finding)
        self.named_entities = {*topology.names, *self._by_entity}
        """Known entities, without the bare addresses that error messages add to the topology."""
        calls = list(self._calls_revealed())
        strangers: dict[str, EntityKind] = {
            callee: "outside" for _, callee in calls if callee not in self.named_entities
        }
        self.topology = topology.extended(calls, kinds=strangers)

    def every(self, kind: type[F]) -> list[F]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [one for one in self.findings if isinstance(one, kind)]
        return list(self._by_kind[kind])

    def at(self, entity: str | None, kind: type[F]) -> list[F]:
        """The entity's findings of this type, strongest first."""
        return [one for one in self._by_entity.get(entity or "", ()) if isinstance(one, kind)]

    def knows(self, entity: str) -> bool:
        has_data = any(not isinstance(one, BlindSpot) for one in self.at(entity, Finding))
        return has_data or entity in self.topology.names

    def playbook(self, kind: str, service: str) -> Playbook:
        return playbook_for(kind, service, self.playbooks)

    def prominence(self, entity: str) -> float:
        """How much the entity stands out: by its statistical score, or by signs that it omits, such as an
        outage."""
        ranked = max((min(one.score, _MOST_PROMINENT) for one in self.at(entity, Attribution)), default=0.0)
        unranked = (
            self.force(one) * (_DEAD if isinstance(one, Down | BrokenObject) else _UNRANKED_SIGN)
            for one in self.at(entity, Finding)
            if isinstance(one, Down | BrokenObject)
            or (isinstance(one, NewError) and not one.example)
            or (
                isinstance(one, MetricShift)
                and (one.is_alert or one.family == "restarts" or (one.gradual and is_trouble(one)))
            )
        )
        return max([ranked + _RANKED_FIRST * (entity == self._leader), *unranked])

    def is_well(self, entity: str) -> bool:
        """Whether the entity was measured and looks normal. Missing data does not count as healthy."""
        watched = [one for one in self.at(entity, MetricShift) if one.is_alert]
        sign = self.trouble.get(entity)
        if self.is_steady(entity, "alert") or any(one in self.recurring for one in watched):
            errors = self.at(entity, NewError)
            return sign is None or (sign in errors and all(one.trend != "new" for one in errors))
        if watched:
            others = (one for one in self.at(entity, Finding) if is_trouble(one) and one not in watched)
            return all(map(is_slight, watched)) and all(self.force(one) < TELLING for one in others)
        return self.is_steady(entity, "errors", "latency") and sign is None

    def is_steady(self, entity: str | None, *aspects: str) -> bool:
        return set(aspects) <= {one.aspect for one in self.at(entity, Steady)}

    def in_step(self, finding: Finding) -> float:
        """How well the finding's timing fits the incident: 1 if it began with it or built up to it, else
        towards 0."""
        if isinstance(finding, BuildUp) or (isinstance(finding, MetricShift) and finding.gradual):
            return 1.0
        if isinstance(finding, NewError):
            # A crashing container keeps only its last run's log, so date its errors by the crashes.
            crashes = (one for one in self.at(finding.entity, BrokenObject) if one.fault == "crash")
            finding = next(crashes, finding)
        if finding.onset is None or self.onset is None:
            return _UNDATED if self.onset else 1.0
        apart = (finding.onset - self.onset) / self.precision
        closeness = 1 / (1 + (apart / _EARLY_TOLERANCE if apart < 0 else apart) ** 2)
        # A callee can suffer before its callers do, and load can grow for a while before it hurts.
        can_wait = (
            finding.entity in self._blamed_by_callers
            or self._is_growing_load(finding)
            or self._is_recent_dependency_fault(finding)
        )
        is_forerunner = apart < 0 and finding.end is None and can_wait
        return max(closeness, _FORERUNNER) if is_forerunner else closeness

    def _is_recent_dependency_fault(self, finding: Finding) -> bool:
        """Whether this is a recent fault in a dependency, which buffers or retries may have hidden for a
        while."""
        kind = finding.failure.playbook if isinstance(finding, NewError) and finding.trend == "new" else None
        if not (kind and not kind.knock_on and finding.onset and self.onset and self.subject.service):
            return False
        is_below = finding.entity in self.topology.downstream(self.subject.service)
        return is_below and self.onset - finding.onset <= _BUFFERED

    def _is_growing_load(self, finding: Finding) -> bool:
        if not (isinstance(finding, MetricShift) and finding.family == "traffic" and finding.onset):
            return False
        return finding.ratio >= _FLOOD and self.anchor - finding.onset <= _SLOW_FLOOD

    @cached_property
    def _blamed_by_callers(self) -> set[str | None]:
        errors = (one for one in self.every(NewError) if one.is_of_a_call and one.strength >= TELLING)
        return {
            one.peer
            for one in errors
            if one.onset and self.onset and abs(one.onset - self.onset) <= self.precision
        }

    def force(self, finding: Finding) -> float:
        """The finding's strength, reduced if it is badly timed, harmless, or happens every day."""
        if finding not in self._forces:
            part = 0 if finding in self.recurring else _HARMLESS if self._is_harmless(finding) else 1
            self._forces[finding] = finding.strength * self.in_step(finding) * part
        return self._forces[finding]

    def is_news(self, lines: NewError | LogShift) -> bool:
        """Whether the lines are worth quoting. Even harmless ones are, if they are new and began with the
        trouble."""
        is_fresh = lines.trend == "new" and lines.count >= A_HABIT and self.in_step(lines) > 2 * TELLING
        return is_fresh or (lines.trend != "vanished" and self.force(lines) >= TELLING)

    def _is_harmless(self, finding: Finding) -> bool:
        """Whether the error is a client disconnect, or an unrecognised one in another, healthy service."""
        if not isinstance(finding, NewError):
            return False
        is_bystander = finding.entity != self.subject.service and self.is_steady(
            finding.entity, "errors", "latency", "traffic"
        )
        return is_a_hang_up(finding) if finding.failure.playbook else is_bystander

    @cached_property
    def recurring(self) -> dict[Finding, Recurring]:
        """Shifts that also happened on earlier days. The alert's counts if one of its family did."""
        return {
            shift: one
            for one in self.every(Recurring)
            for shift in self.at(one.entity, MetricShift)
            if shift is one.shift or (shift.is_alert and shift.family == one.shift.family)
        }

    @cached_property
    def trouble(self) -> dict[str, Finding]:
        """Each entity that is doing badly, with the clearest sign of it."""
        signs = sorted(filter(is_trouble, self.findings), key=self.force)
        return {one.entity: one for one in signs if self.force(one) >= TELLING}

    @cached_property
    def stalls(self) -> dict[str, list[str]]:
        """Services with a backlog or no work, but no failures, each with the rest of its pipeline."""
        stalled = (one.entity for one in self.every(MetricShift) if self._is_stall(one))
        others = sorted(self.trouble)
        return {
            name: self.topology.within(name, _LONGEST_FLOW) or [one for one in others if one != name]
            for name in stalled
        }

    def _is_stall(self, shift: MetricShift) -> bool:
        is_queue = self.topology.kind(shift.entity) == "queue"
        if not (shift.is_alert or (is_queue and shift.rose)) or self.force(shift) < TELLING / 2:
            return False
        # A queue that has been growing for hours did not stall just now.
        if (
            shift.gradual
            and not shift.is_alert
            and shift.onset
            and self.anchor - shift.onset > _LONG_STANDING
        ):
            return False
        own = (one for one in self.at(shift.entity, MetricShift) if not one.peer and one.rose)
        if any(one.family in ("errors", "latency") and self.force(one) >= TELLING for one in own):
            return False
        if shift.family == "saturation":
            named, _ = recognise([f"metric {shift.metric}"], self.playbooks)
            return is_queue or bool(named and named.piles_up)
        return shift.family == "other" or (shift.family == "traffic" and not shift.rose)

    def surge(self, entity: str) -> MetricShift | None:
        """A significant rise in the entity's incoming requests."""
        shifts = (one for one in self.at(entity, MetricShift) if one.family == "traffic" and not one.peer)
        return next((one for one in shifts if one.ratio >= _SURGE and self.in_step(one) >= TELLING), None)

    @cached_property
    def guesses(self) -> LikelyCalls:
        def telling(entity: str) -> list[Finding]:
            return [one for one in self.at(entity, Finding) if self.force(one) >= TELLING]

        service = self.subject.service
        return LikelyCalls(
            self.topology,
            service,
            self.trouble,
            self.named_entities,
            cache(telling),
            self.is_steady(service, "traffic"),
        )

    @cached_property
    def likely(self) -> Topology:
        """The topology, plus the calls that are guessed in `likely_calls`."""
        signs = (one for one in self.findings if not isinstance(one, Steady | Attribution | BlindSpot))
        ranked = (
            (one.entity, one.explained_by)
            for one in self.every(Attribution)
            if one.explained_by and one.explained_by not in self.topology.downstream(one.entity)
        )
        return self.guesses.added(sorted({one.entity for one in signs})).extended(ranked)

    def peer_of(self, error: NewError) -> str | None:
        """The peer that the error names or, if it names none, the only callee that looks abnormal."""
        playbook = error.failure.playbook
        if error.peer or not (playbook and playbook.at == "peer"):
            return error.peer
        callees = self.topology.callees(error.entity)
        ailing = [one for one in callees if one in self.trouble] or [
            one for one in callees if self.slump(one, 1 / _FLOOD)
        ]
        return ailing[0] if len(ailing) == 1 else None

    def slump(self, entity: str, share: float) -> MetricShift | None:
        """A fall in the entity's incoming requests to under `share` of their earlier level."""
        falls = (one for one in self.at(entity, MetricShift) if one.family == "traffic" and not one.peer)
        return next((one for one in falls if one.ratio < share and self.force(one) >= TELLING), None)

    def only_unwatched_callee(self, entity: str) -> str | None:
        """The only non-store callee without error metrics, and so the likely source of an HTTP error."""
        callees = (one for one in self.topology.callees(entity) if self.topology.kind(one) not in STORES)
        unwatched = [one for one in callees if not self.is_steady(one, "errors") and one not in self.trouble]
        return unwatched[0] if len(unwatched) == 1 else None

    def callees_in_trouble(self, entity: str) -> list[Finding]:
        """Signs of trouble in the entity's known and likely dependencies, strongest first."""
        # Guessed calls can form a cycle. Leave out what is both upstream and downstream.
        below = {*self.likely.downstream(entity)} - {*self.likely.upstream(entity)}
        below |= {*self.topology.downstream(entity), *self.likely.callees(entity)}
        signs = [sign for name, sign in self.trouble.items() if name in below]
        # A queue with a backlog does not make its clients fail.
        harmful = (one for one in signs if not (isinstance(one, MetricShift) and self._is_stall(one)))
        return sorted(harmful, key=self.force, reverse=True)

    def _calls_revealed(self) -> Iterable[tuple[str, str]]:
        for one in self.findings:
            if (isinstance(one, MetricShift | FailingRoute) and one.peer) or (
                isinstance(one, NewError) and one.peer and one.is_of_a_call
            ):
                yield one.entity, one.peer
