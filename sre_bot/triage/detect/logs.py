"""Finds log patterns that are new, surging or gone, and reads each for the failure that it reports."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from statistics import median, median_low

import pyarrow.compute as pc

from sre_bot.sources.table import Row
from sre_bot.summaries.log_events import LogEvent, read_event
from sre_bot.summaries.log_events.levels import PROBLEM_LEVELS
from sre_bot.summaries.series import epoch_seconds
from sre_bot.triage.detect.ranking.log_changes import LogChange, RareLine
from sre_bot.triage.detect.ranking.results import RankedService
from sre_bot.triage.detect.statistics import ranking
from sre_bot.triage.findings import BlindSpot, Finding, LogShift, NewError, Steady, is_rare_line
from sre_bot.triage.gather import state
from sre_bot.triage.gather.failures import peer_of, read_failure
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.logs import LogSample
from sre_bot.triage.gather.snapshot import Snapshot

_MOST_PATTERNS = 5
_MOST_SERVICES = 15
_RECOGNISED = 0.6
"""The minimum strength of a burst that matches a playbook, whatever its log level."""
_ONE_LINE = 0.3
_NO_PAST = timedelta(minutes=1)
_MANY_EXCEPTIONS = 10
_LAST_LINES = 40
_DYING_LINES = 5
_SAME_MESSAGE_GAP = timedelta(seconds=1)
_FEW_WORDS = 3
_SILENCE = timedelta(minutes=5)
_FIRST_REQUEST_SECONDS = 30
_START_UP_SECONDS = 120
_SEVERAL = 3


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    ranked, logs = await snapshot.shared(ranking), await snapshot.shared(state.logs)
    lines = _Lines(snapshot, logs, await snapshot.shared(state.addresses))
    found = [one for suspect in ranked.suspects[:_MOST_SERVICES] for one in lines.findings(suspect)]
    ill = (await snapshot.shared(state.workloads)).where("status", ["unhealthy"])
    unhealthy, dying = ill.values("service"), defaultdict(list)
    for row in (row for row in ill.rows if row["restarts"]):
        dying[row["service"]].append(row["name"])
    watched, onset = await state.watched_since(snapshot), await state.likely_onset(snapshot)
    is_new = bool(watched) and median(watched.values()) > (onset - _NO_PAST).timestamp()
    if is_new:
        found = [one for one in found if _counts_in_a_new_system(one) and one.entity not in dying]
    found = [one for one in found if not _is_start_up_note(one, watched)]
    woken = lines.woken(found)
    found = [one for one in found if not (isinstance(one, LogShift) and one.entity in woken)]
    # Every line of a crash-looping process looks rare. Only its last lines matter, and they are read below.
    found = [one for one in found if not (one.entity in dying and is_rare_line(one))]
    failing = {one.entity for one in found if isinstance(one, NewError) and one.failure.playbook}
    without_past = [name for name, read in logs.coverage.items() if not read.has_past]
    # Logs that start only with the incident have no baseline either.
    service, coming_up = snapshot.subject.service, []
    if logs.table and service and pc.min(logs.table["time"]).as_py() > onset - _NO_PAST:
        coming_up = [service, *(snapshot.topology.downstream(service) if is_new else ())]
    for name in list(dict.fromkeys([*unhealthy, *coming_up[:1], *without_past, *coming_up]))[:_MOST_SERVICES]:
        told = {one.peer for one in found if isinstance(one, NewError) and one.entity == name}
        is_well = is_new and name in coming_up and name not in unhealthy
        last = list(lines.last_words(name, dying.get(name, ()), lines.halfway(name) if is_well else None))
        # Keep failures to other peers too: they distinguish a network fault from a fault in one callee.
        further = (one for one in last if isinstance(one, NewError) and one.peer and one.peer not in told)
        found += further if name in failing else last
    noisy = {one.entity for one in found if isinstance(one, NewError)}
    for name in dict.fromkeys(name for part in logs.parts for name in part.values("service")):
        if name in without_past:
            reason = "only its newest lines could be read, with none from before to compare them to"
            found.append(BlindSpot(entity=name, aspect="logs", reason=reason))
        elif name not in noisy:
            found.append(Steady(entity=name, aspect="logs", cites=logs.cites))
    return found


def _counts_in_a_new_system(finding: Finding) -> bool:
    """When most pods have just started, every line is new, so only recognised faults and exceptions count."""
    if not isinstance(finding, NewError):
        return False
    if playbook := finding.failure.playbook:
        # Ignore calls that failed only until their callee had started.
        return not (playbook.knock_on and finding.end)
    return bool(finding.failure.type and finding.count >= _MANY_EXCEPTIONS)


def _is_start_up_note(finding: Finding, started: Mapping[str, float]) -> bool:
    """Whether it is a one-off info line from just after the service started."""
    if not (isinstance(finding, LogShift) and is_rare_line(finding)) or finding.is_warning:
        return False
    return bool(finding.onset and is_of_start_up(finding.onset.timestamp(), started.get(finding.entity)))


def is_of_start_up(time: float, started: float | None) -> bool:
    return started is not None and 0 <= time - started < _START_UP_SECONDS


def _newest(parts: Iterable[Found], count: int) -> list[Row]:
    return sorted((row for part in parts for row in part.rows), key=lambda row: row["time"])[::-1][:count]


def _exit_message(newest: list[Row]) -> list[str]:
    """The first of the last few errors, and the line before it, which often says what is wrong.

    The very last lines may come from a launcher such as npm, not from the program.
    """
    telling = (at for at, row in enumerate(newest) if len((row["message"] or "").split()) >= _FEW_WORDS)
    errors = [at for at in telling if newest[at]["level"] in ("error", "fatal")] or [0]
    first = max(at for at in errors if at < errors[0] + _DYING_LINES)
    said = (
        row for row in newest[first : first + 2] if newest[first]["time"] - row["time"] < _SAME_MESSAGE_GAP
    )
    return list(dict.fromkeys(row["message"] or "" for row in said))


@dataclass(frozen=True)
class _Lines:
    snapshot: Snapshot
    logs: LogSample
    addresses: Mapping[str, str]

    def findings(self, suspect: RankedService) -> Iterator[Finding]:
        yield from (self._pattern(suspect.service, one) for one in suspect.patterns[:_MOST_PATTERNS])
        shown = {pattern.example for pattern in suspect.patterns}
        yield from (
            self._rare(suspect.service, line) for line in suspect.rare_lines if line.message not in shown
        )

    def woken(self, found: Iterable[Finding]) -> set[str]:
        """Silent services that all began to log together. That is their first traffic, not a fault."""
        began: dict[str, datetime] = {}
        for one in found:
            if isinstance(one, LogShift) and one.trend == "new" and one.onset:
                began[one.entity] = min(one.onset, began.get(one.entity, one.onset))
        woken = {name: time for name, time in began.items() if self._was_silent(name, time)}
        middle = median_low(woken.values()) if woken else self.snapshot.now
        together = {name for name, time in woken.items() if abs(time - middle) < _SILENCE}
        return together if len(together) >= _SEVERAL else set()

    def _was_silent(self, service: str, until: datetime) -> bool:
        """Whether the service logged nothing in the minutes before `until`, bar the last seconds."""
        tables = (part.where("service", [service]).table for part in self.logs.parts)
        ages = (until.timestamp() - epoch_seconds(table["time"]) for table in tables if table.num_rows)
        return not any(
            ((age > _FIRST_REQUEST_SECONDS) & (age < _SILENCE.total_seconds())).any() for age in ages
        )

    def halfway(self, service: str) -> datetime | None:
        """The midpoint of the logs' time range. Earlier errors may only be from the system starting up."""
        names = [service, self.snapshot.subject.service or service]
        own = (part.where("service", names).table for part in self.logs.parts)
        times = [
            time for table in own if table.num_rows for time in pc.min_max(table["time"]).as_py().values()
        ]
        return min(times) + (max(times) - min(times)) / 2 if times else None

    def last_words(self, service: str, dying: Collection[str], since: datetime | None) -> Iterator[Finding]:
        """Errors among a service's newest lines, for when there is no baseline, as in a crash at start-up."""
        parts, is_dying = [part.where("service", [service]) for part in self.logs.parts], bool(dying)
        # Prefer the crashing instances' lines, which the healthy ones would drown out.
        own = [part.where("instance", dying) for part in parts]
        parts = own if any(part.table.num_rows for part in own) else parts
        problems = _newest((part.where("level", PROBLEM_LEVELS) for part in parts), _LAST_LINES)
        problems = [row for row in problems if not since or row["time"] >= since]
        # A process's exit message often has no log level.
        final = _newest(parts, _DYING_LINES) if is_dying else []
        lines = dict.fromkeys(row["message"] or "" for row in (*final, *problems))
        errors = {line: self._error(service, line, read_event(line)) for line in lines}
        told: dict[tuple[str, str | None], NewError] = {}
        for error in errors.values():
            if error.failure.playbook:
                told.setdefault((error.failure.playbook.kind, error.peer), error)
        if is_dying and not told:
            # The reason for stopping may be followed by many shutdown lines, so look further back.
            earlier = (row["message"] or "" for row in _newest(parts, _LAST_LINES))
            for error in (self._error(service, line, read_event(line)) for line in earlier):
                playbook = error.failure.playbook
                if playbook and playbook.at == "service" and not playbook.knock_on:
                    told.setdefault((playbook.kind, error.peer), error)
        if is_dying:
            # Keep one error for a crashing process, and several for one that is still running.
            kept = [*told.values(), *(one for one in errors.values() if one.failure.type)][:1]
        else:
            kept = list(told.values())[:_MOST_PATTERNS]
        yield from (replace(error, strength=_RECOGNISED) for error in kept)
        if final and not kept:
            for line in _exit_message(_newest(parts, _LAST_LINES)):
                last = self._error(service, line, read_event(line))
                yield LogShift(entity=service, cites=last.cites, trend="rare", quote=last.quote)

    def _pattern(self, service: str, pattern: LogChange) -> Finding:
        error = self._error(service, pattern.example, pattern.event)
        failure = error.failure
        began = None if pattern.began_unseen else pattern.first_seen
        ended = pattern.last_seen if pattern.has_ended else None
        if pattern.kind != "vanished" and (
            pattern.level in PROBLEM_LEVELS or failure.playbook or failure.type
        ):
            least = min(3 * pattern.strength, _RECOGNISED) if failure.playbook else 0
            return replace(
                error,
                onset=began,
                end=ended,
                strength=max(pattern.strength, least),
                trend=pattern.kind,
                count=pattern.count,
                is_sampled=pattern.is_sampled,
            )
        return LogShift(
            entity=service,
            onset=began,
            end=ended,
            strength=pattern.strength,
            cites=error.cites,
            trend=pattern.kind,
            quote=failure.quote,
            count=pattern.count,
            is_sampled=pattern.is_sampled,
        )

    def _rare(self, service: str, line: RareLine) -> Finding:
        error = self._error(service, line.message, line.event)
        playbook = error.failure.playbook
        is_crash = line.level == "fatal" and error.failure.type
        if is_crash or (playbook and (line.level in PROBLEM_LEVELS or playbook.is_at_store)):
            # One failed call is over at once, where a crash or a full disk lasts.
            end = line.time if playbook and playbook.knock_on and not is_crash else None
            return replace(error, trend="new", onset=line.time, end=end, strength=_ONE_LINE)
        return LogShift(
            entity=service,
            onset=line.time,
            cites=error.cites,
            trend="rare",
            quote=error.quote,
            is_warning=line.level in PROBLEM_LEVELS,
        )

    def _error(self, service: str, line: str, event: LogEvent) -> NewError:
        """Reads one line as an error. The caller fills in its trend and count, if it knows them."""
        failure = read_failure(event, line, service, self.snapshot.playbooks)
        return NewError(
            entity=service,
            cites=self.logs.holding(service, line),
            failure=failure,
            trend="ongoing",
            count=1,
            is_sampled=service in self.logs.coverage,
            peer=peer_of(failure, service, self.snapshot.topology, self.addresses),
            example=line,
            file=event.frame.path if event.frame else None,
            line=event.frame.line if event.frame else None,
        )
