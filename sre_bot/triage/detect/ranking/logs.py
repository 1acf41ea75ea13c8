"""Log patterns that are new, surging or gone, and the rare lines before an onset."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa

from sre_bot.summaries.groups import Ids, encode, group_rows
from sre_bot.summaries.log_events import read_event
from sre_bot.summaries.log_events.levels import severity
from sre_bot.summaries.patterns import find_patterns
from sre_bot.summaries.series import Floats, epoch_seconds
from sre_bot.triage.detect.ranking.log_changes import LogChange, RareLine
from sre_bot.triage.gather.log_coverage import LogCoverage, ReadSpans

_CHANCE = 3.0
"""The log-likelihood ratio that some pattern reaches by chance alone."""
_CLEAR = 6.0
"""A ratio this far above `_CHANCE` gives a strength of 0.5."""
_BY_SEVERITY = (0.25, 0.5, 1.0, 1.0)
_ANY_NEW_BURST = 0.7
"""The weight of a pattern that was never seen before, whatever its level."""
_CLUMP = 4
"""Info lines come in clumps, following user activity, so this many events count as one observation."""
_ESTABLISHED = 8
_OPENING = 80
_BURST = 5.0
"""Seconds within which lines of one pattern count as one event."""
_STEADY = 20
"""From this many events, a pattern's events are also weighted by how many lines each has."""
_MISSED = 10
"""A burst has ended once this many expected events have not come."""
_LEAST_SILENCE = 60.0
_MOST_COMPARED = 200
_WORD = re.compile(r"(?<![<\w])[^\W\d]{2,}")
_REQUEST = re.compile(r"\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) /\S*")
_FLURRY = 20
_FLURRY_LENGTH = 300.0
_RARE_LINES = 3
_RARE_LEAD = 600.0
_RARE_LAG = 60.0
_WARNED_LATE = 600.0


@dataclass(frozen=True)
class _Pattern:
    template: str
    level: str
    rows: Ids
    times: Floats

    @cached_property
    def seconds(self) -> Floats:
        """The distinct seconds in which the pattern was logged."""
        return np.unique(self.times // 1)

    @cached_property
    def wording(self) -> tuple[str, ...]:
        """Identifies the log statement, which paths or status-like ids can split into several patterns."""
        return self.level, *_WORD.findall(_REQUEST.sub("", self.template))


def is_flurry(times: Floats, end: float) -> bool:
    """Whether the lines came in one short burst that is over, as from a start-up or a node drain."""
    return bool(times[-1] - times[0] <= min(_FLURRY_LENGTH, end - times[-1]))


class GroupedLogs:
    """The lines of each service, grouped by level and pattern, commonest first."""

    def __init__(
        self,
        table: pa.Table,
        coverage: Mapping[str, LogCoverage],
        watched_since: Mapping[str, float] | None = None,
    ) -> None:
        """`coverage` has the services whose lines are only a sample.

        Time before the table's first line counts as error-free only for services in `watched_since`.
        """
        self._messages, self._coverage, self._watched_since = table["message"], coverage, watched_since or {}
        self._patterns: dict[str, list[_Pattern]] = defaultdict(list)
        self._first_seen: dict[tuple[str, ...], float] = {}
        times = epoch_seconds(table["time"])
        services, service = encode(table["service"])
        levels, level = encode(table["level"])
        found = find_patterns(self._messages)
        self._variants = found.variants
        service_names, level_names = services.to_pylist(), levels.to_pylist()
        for rows in sorted(group_rows([service, level, found.ids], times), key=len, reverse=True):
            row = rows[0]
            pattern = _Pattern(
                found.templates[found.ids[row]], level_names[level[row]].lower(), rows, times[rows]
            )
            self._patterns[service_names[service[row]]].append(pattern)
            earlier = self._first_seen.get(pattern.wording, np.inf)
            self._first_seen[pattern.wording] = min(earlier, pattern.times[0])
        self.times = {service_names[service[rows[0]]]: times[rows] for rows in group_rows([service], times)}
        """When each service logged, within the time in which all of its lines were read."""
        for name in self.times.keys() & coverage.keys():
            self.times[name] = self.times[name][coverage[name].ordinary.holds(self.times[name])]
        # Look for vanished lines only in complete logs. In a sample they seem to stop at each page's edge.
        whole = self._patterns.keys() - coverage.keys()
        self._statements = {name: _statements(self._patterns[name]) for name in whole}
        self._start, self._end = (float(times.min()), float(times.max())) if len(times) else (0.0, 0.0)

    def changes(self, service: str, callers: Iterable[str], earliest: float) -> list[LogChange]:
        patterns = self._patterns.get(service, [])
        nearby = [pattern for name in (service, *callers) for pattern in self._statements.get(name, [])]
        companions = sorted(nearby, key=lambda pattern: -len(pattern.rows))[:_MOST_COMPARED]
        found = [self._surge(service, pattern, earliest) for pattern in patterns if len(pattern.rows) > 1]
        found += [
            self._silence(pattern, companions, earliest) for pattern in self._statements.get(service, [])
        ]
        return list(filter(None, found))

    def rare_lines(self, service: str, onset: float) -> tuple[RareLine, ...]:
        """Rare lines near the onset, unless some service logged them earlier or history is too short."""
        patterns = self._patterns.get(service, ())
        least_past = _FLURRY_LENGTH if service in self._coverage else -np.inf
        usual = {one.wording for one in patterns if not self._is_rare(one)}
        near = [
            pattern
            for pattern in patterns
            if self._is_rare(pattern)
            and pattern.wording not in usual
            and onset - _RARE_LEAD <= self._first_seen[pattern.wording]
            and self._read(service, pattern.level).elapsed(pattern.times[:1])[0] >= least_past
            and pattern.times[0] <= onset + (_WARNED_LATE if severity(pattern.level) else _RARE_LAG)
        ]
        near.sort(key=lambda pattern: (pattern.times[0] > onset, abs(onset - pattern.times[0])))
        texts = ((pattern, self._message(pattern.rows[0])) for pattern in near[:_RARE_LINES])
        return tuple(
            RareLine(_moment(one.times[0]), one.level, text, read_event(text)) for one, text in texts
        )

    def _is_rare(self, pattern: _Pattern) -> bool:
        return len(pattern.rows) <= (_FLURRY if is_flurry(pattern.times, self._end) else _ESTABLISHED - 1)

    def _read(self, service: str, level: str) -> ReadSpans:
        if not (coverage := self._coverage.get(service)):
            watched = self._watched_since.get(service, self._start) if severity(level) else self._start
            return ReadSpans(((min(watched, self._start), self._end),))
        return coverage.problems if severity(level) else coverage.ordinary

    def _surge(self, service: str, pattern: _Pattern, earliest: float) -> LogChange | None:
        """Finds the change point after which a higher rate best fits the pattern, within the time that was
        read."""
        read, is_sample = self._read(service, pattern.level), service in self._coverage
        if not (span := read.length):
            return None
        clock = read.elapsed(pattern.times)
        burst = min(_BURST, span / 100) if is_sample else _BURST
        events = np.flatnonzero(np.append(True, np.diff(pattern.times // burst) > 0))
        sizes = np.diff(events, append=len(clock))
        weights = 1 + np.log(sizes) if len(events) >= _STEADY else np.ones(len(events))
        possible = (pattern.times[events] >= earliest) & (clock[events] >= span / (50 if is_sample else 10))
        if not possible.any():
            return None
        total, before = weights.sum(), (np.cumsum(weights) - weights)[possible]
        share = np.clip(1 - clock[events][possible] / span, 0.02, 0.98)
        ratio = (total - before) * np.log((total - before) / total / share)
        ratio += before * np.log(np.maximum(before, 1) / total / (1 - share))
        ratio[(total - before) / total <= share] = 0
        best = int(np.argmax(ratio))
        split = int(events[possible][best])
        growth = 1 - (split / (1 - share[best])) / ((len(clock) - split) / share[best])
        if (strength := _strength(ratio[best]) * growth) <= 0:
            return None
        change = self._change("surging" if split else "new", pattern, split, strength)
        first, since = pattern.times[split], events[events >= split]
        pause = (clock[-1] - clock[split]) / max(len(since) - 1, 1)
        as_burst = 0.0 if split else _ANY_NEW_BURST * _strength(ratio[best] / _CLUMP)
        return replace(
            change,
            strength=float(max(strength * _BY_SEVERITY[severity(change.level)], as_burst)),
            has_ended=bool(span - clock[-1] > max(_MISSED * pause, _LEAST_SILENCE)),
            began_unseen=not read.is_unbroken(first - min(3 * pause, clock[split]), first),
            is_sampled=not read.is_unbroken(first, self._end),
        )

    def _silence(self, pattern: _Pattern, companions: list[_Pattern], earliest: float) -> LogChange | None:
        """Finds a line that stopped while one that used to accompany it goes on: requests now end early."""
        last = pattern.seconds[-1]
        missed = (self._end - last) * len(pattern.seconds) / (last - pattern.seconds[0])
        if last < earliest or severity(pattern.level) or missed < _CHANCE:
            return None
        ratio = max((_absence(pattern.seconds, companion.seconds) for companion in companions), default=0.0)
        if (strength := _strength(ratio)) <= 0:
            return None
        change = self._change("vanished", pattern, len(pattern.rows) - 1, strength)
        return replace(change, count=0, rows=change.rows[:0])

    def _change(
        self, kind: Literal["new", "surging", "vanished"], pattern: _Pattern, at: int, strength: float
    ) -> LogChange:
        rows = pattern.rows[at:]
        example = self._message(self._typical(rows, pattern.rows[:at]))
        event = read_event(example)
        # Log stores label unparsed lines as info, so prefer a level found in the line itself.
        level = event.level if event.level and not severity(pattern.level) else pattern.level
        first, last = _moment(pattern.times[at]), _moment(pattern.times[-1])
        return LogChange(
            kind, pattern.template, example, event, level, len(rows), first, last, strength, rows
        )

    def _typical(self, rows: Ids, earlier: Ids) -> int:
        """The best example row: one with the host or user whose share of the pattern grew most."""
        variants, firsts, counts = np.unique(self._variants[rows], return_index=True, return_counts=True)
        before = np.bincount(self._variants[earlier], minlength=variants.max() + 1)[variants]
        return int(rows[firsts[np.argmax(counts / len(rows) - before / max(len(earlier), 1) / 2)]])

    def _message(self, row: int) -> str:
        return self._messages[row].as_py() or ""


def _statements(patterns: list[_Pattern]) -> list[_Pattern]:
    """The frequent log statements. Patterns that start with the same text count as one."""
    alike: dict[str, list[_Pattern]] = defaultdict(list)
    for pattern in patterns:
        alike[pattern.template[:_OPENING]].append(pattern)
    statements = []
    for group in alike.values():
        if sum(len(pattern.rows) for pattern in group) >= _ESTABLISHED:
            times = np.concatenate([pattern.times for pattern in group])
            order = np.argsort(times)
            rows = np.concatenate([pattern.rows for pattern in group])[order]
            statements.append(_Pattern(group[0].template, group[0].level, rows, times[order]))
    return [statement for statement in statements if len(statement.seconds) >= _ESTABLISHED][:_MOST_COMPARED]


def _absence(seconds: Floats, companion: Floats) -> float:
    """The log-likelihood ratio that a line has stopped, given how often its companion now appears alone."""
    earlier = int(np.searchsorted(companion, seconds[-1] + 1, "right"))
    later = len(companion) - earlier
    if earlier < _ESTABLISHED or not later:
        return 0.0
    following = seconds[np.searchsorted(seconds, companion[:earlier] - 1)]
    together = int(np.count_nonzero(following <= companion[:earlier] + 1))
    if together < 0.8 * earlier:
        return 0.0
    return _fit(together, earlier) - _fit(together, earlier + later)


def _fit(hits: int, trials: int) -> float:
    return float(sum(count * np.log(count / trials) for count in (hits, trials - hits) if count))


def _strength(ratio: float) -> float:
    excess = max(ratio - _CHANCE, 0.0)
    return excess / (excess + _CLEAR)


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
