"""What the next person on call needs: what is open, what happened, what is left, and what is noise."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from statistics import median

from sre_bot.domain.assessment import Grid
from sre_bot.domain.firing import Firing
from sre_bot.reports.markdown import render_action, render_grid
from sre_bot.reports.outline import Outline
from sre_bot.text.figures import clock, counted, span
from sre_bot.text.safe import literal, shorten

_MOST_LISTED = 8
_MOST_RULES = 5
_STALE = timedelta(hours=24)
_WORTH_A_POSTMORTEM = timedelta(minutes=15)


@dataclass(frozen=True)
class NoisyRule:
    rule: str
    firings: int
    flaps: int
    self_recoveries: int
    median_seconds: float | None
    """The median length of the firings that recovered."""


@dataclass(frozen=True)
class OnCallShift:
    """Ranks a period's incidents from their firings alone, so that only those shown need be loaded."""

    since: datetime
    now: datetime
    firings: Sequence[Firing]
    """Oldest first, including firings that began before the period and lasted into it."""

    @cached_property
    def incidents(self) -> Mapping[str, Sequence[Firing]]:
        found = defaultdict(list)
        for firing in self.firings:
            if firing.resolved_at or firing.heard_at >= min(self.since, self.now - _STALE):
                found[firing.investigation_id].append(firing)
        return found

    @cached_property
    def open(self) -> list[str]:
        """Ids of the open incidents, most recently heard of first."""
        going = [each for each, own in self.incidents.items() if not all(one.resolved_at for one in own)]
        return sorted(going, key=self.heard_at, reverse=True)

    @cached_property
    def over(self) -> list[str]:
        """Ids of the recovered incidents: those that needed a fix first, then the longest."""

        def weight(incident: str) -> tuple[bool, timedelta]:
            return not all(each.self_recovered for each in self.incidents[incident]), self.length(incident)

        return sorted(self.incidents.keys() - set(self.open), key=lambda each: (weight(each), each))[::-1]

    @property
    def listed(self) -> list[str]:
        return [*self.open[:_MOST_LISTED], *self.over[:_MOST_LISTED]]

    @cached_property
    def noisy(self) -> list[NoisyRule]:
        by_rule = defaultdict(list)
        for firing in self.firings:
            if firing.time >= self.since:
                by_rule[firing.rule].append(firing)
        rules = [_noise(rule, own) for rule, own in by_rule.items() if len(own) > 1]
        return sorted(rules, key=lambda each: (-each.firings, -each.self_recoveries, each.rule))

    @property
    def unheard(self) -> int:
        """How many older alerts were never seen to recover."""
        return sum(
            not each.resolved_at and each.investigation_id not in self.incidents for each in self.firings
        )

    def heard_at(self, incident: str) -> datetime:
        return max(each.heard_at for each in self.incidents[incident])

    def length(self, incident: str) -> timedelta:
        return max((each.resolved_at or self.now) - each.time for each in self.incidents[incident])


@dataclass(frozen=True)
class Handover:
    shift: OnCallShift
    outlines: Mapping[str, Outline]
    """Outlines of the incidents that the shift lists, by id."""
    written_up: frozenset[str] = frozenset()
    """Ids of the incidents with a postmortem drafted in Slack."""
    muted_until: Mapping[str, datetime] | None = None

    def render(self) -> str:
        shift = self.shift
        fired = sum(each.time >= shift.since for each in shift.firings)
        counts = f"{counted(len(shift.incidents), 'incident')}, {counted(fired, 'firing')}"
        parts = [
            f"**Handover** for the last {span(shift.now - shift.since)}: {counts}, {len(shift.open)} open.",
            self.render_open(),
            _section(
                "What happened", [self._past(each) for each in self._shown(shift.over)], len(shift.over)
            ),
            _section("Loose ends", list(self._loose_ends())),
            self._noise(),
            "_Times are UTC. It covers the alerts that I was sent._",
        ]
        return "\n\n".join(filter(None, parts))

    def render_open(self) -> str:
        going = self.shift.open
        lines = [self._going(each) for each in self._shown(going)]
        return _section("Open", lines, len(going)) or "No alert that I know of is open."

    def _shown(self, incidents: Sequence[str]) -> list[Outline]:
        return [self.outlines[each] for each in incidents if each in self.outlines]

    def _going(self, outline: Outline) -> str:
        now, heard = self.shift.now, self.shift.heard_at(outline.id)
        facts = [outline.state_words(now), outline.cause_words(200)]
        if now - heard > _STALE:
            facts[0] += f", though I last heard of it {span(now - heard)} ago"
        if outline.fix:
            facts.append(f"Fix: {literal(outline.fix.text)}")
        elif (step := outline.next_step) and now - heard <= _STALE:
            facts.append(f"Next: {render_action(step.model_copy(update={'command': None}), numbered=False)}")
        if outline.standing.owner is None:
            facts.append("Nobody has taken it")
        return f"{outline.heading()}: {_sentences(facts)}"

    def _past(self, outline: Outline) -> str:
        own = self.shift.incidents[outline.id]
        flaps = sum(each.flap for each in own)
        lasted = span(self.shift.length(outline.id))
        when = f"{clock(own[0].time, self.shift.now)}, " + (
            f"flapped {counted(flaps, 'time')}, for up to {lasted}" if flaps else f"for {lasted}"
        )
        ending = "It recovered with no fix on record" if all(each.self_recovered for each in own) else ""
        fix = f"Fix: {literal(outline.fix.text)}" if outline.fix else ending
        return f"{outline.heading()}: {_sentences([when, outline.cause_words(200), fix])}"

    def _loose_ends(self) -> Iterator[str]:
        shift = self.shift
        for outline in self._shown(shift.listed):
            ends = list(self._ends_of(outline)) if outline.ended else []
            if until := (self.muted_until or {}).get(outline.id):
                ends.append(f"Muted until {clock(until, shift.now)}")
            if ends:
                yield f"{outline.heading()}: {_sentences(ends)}"
        if muted := (shift.incidents.keys() & (self.muted_until or {})) - self.outlines.keys():
            yield f"Muted, and not listed above: {counted(len(muted), 'incident')}."
        if shift.unheard:
            yield f"I never saw {counted(shift.unheard, 'older alert')} recover. Are recoveries being sent?"

    def _ends_of(self, outline: Outline) -> Iterator[str]:
        """The follow-up work left from a recovered incident. A short one that needed no fix has none."""
        is_long = self.shift.length(outline.id) >= _WORTH_A_POSTMORTEM
        if not (is_long or outline.fix):
            return
        if not outline.is_cause_confirmed:
            yield "Nobody has confirmed the cause" if outline.cause else "The cause was never found"
        elif step := outline.lasting_step:
            yield f"Lasting fix: {literal(shorten(step.text, 200))}"
        if outline.id not in self.written_up:
            yield "No postmortem was drafted in its thread"

    def _noise(self) -> str:
        rows = tuple(
            (
                shorten(each.rule, 60),
                *map(str, (each.firings, each.flaps, each.self_recoveries)),
                "" if each.median_seconds is None else span(timedelta(seconds=each.median_seconds)),
            )
            for each in self.shift.noisy[:_MOST_RULES]
        )
        columns = ("Rule", "Firings", "Flaps", "Self-recovered", "Usually lasts")
        return f"**Noisiest rules**\n\n{render_grid(Grid(columns=columns, rows=rows))}" if rows else ""


def _noise(rule: str, firings: Sequence[Firing]) -> NoisyRule:
    lengths = [(each.resolved_at - each.time).total_seconds() for each in firings if each.resolved_at]
    flaps, alone = sum(each.flap for each in firings), sum(each.self_recovered for each in firings)
    return NoisyRule(rule, len(firings), flaps, alone, median(lengths) if lengths else None)


def _section(heading: str, lines: Sequence[str], total: int = 0) -> str:
    more = [f"{total - len(lines)} more are in `history.firings`."] if total > len(lines) else []
    return "\n".join([f"**{heading}**", *(f"- {line}" for line in (*lines, *more))]) if lines else ""


def _sentences(parts: Sequence[str]) -> str:
    return " ".join(part if part.endswith((".", "…")) else f"{part}." for part in parts if part)
