"""Log patterns that are new, surging or gone, and the rare lines before an onset."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import numpy as np
import pyarrow as pa

from sre_bot.summaries.groups import Ids, encode
from sre_bot.summaries.patterns import find_patterns, severity
from sre_bot.summaries.series import Floats, epoch_seconds
from sre_bot.triage.ranking_types import LogChange, RareLine

_SPLITS = 48
_CLEAR = 10.0
"""The log-likelihood ratio at which a change has half the full strength."""
_WORTH_SHOWING = 0.2
_RARE_COUNT = 2
_RARE_LINES = 3
_RARE_LEAD = 600.0
_RARE_LAG = 60.0


@dataclass(frozen=True)
class _Pattern:
    template: str
    level: str
    rows: Ids
    times: Floats


class Logs:
    """The lines of each service, grouped by level and pattern."""

    def __init__(self, table: pa.Table) -> None:
        self._messages = table["message"]
        self._patterns: dict[str, list[_Pattern]] = defaultdict(list)
        times = epoch_seconds(table["time"])
        services, service = encode(table["service"])
        levels, level = encode(table["level"])
        found = find_patterns(self._messages)
        group = (found.ids * len(levels) + level) * len(services) + service
        order = np.lexsort((times, group))
        service_names, level_names = services.to_pylist(), levels.to_pylist()
        for rows in np.split(order, np.flatnonzero(np.diff(group[order])) + 1) if len(order) else ():
            row = rows[0]
            pattern = _Pattern(
                found.templates[found.ids[row]], level_names[level[row]].lower(), rows, times[rows]
            )
            self._patterns[service_names[service[row]]].append(pattern)
        self._start, self._end = (times.min(), times.max()) if len(times) else (0.0, 0.0)

    @property
    def services(self) -> list[str]:
        return list(self._patterns)

    def changes(self, service: str, earliest: float) -> list[LogChange]:
        found = (self._change(pattern, earliest) for pattern in self._patterns.get(service, ()))
        return sorted(filter(None, found), key=lambda change: -change.strength)

    def rare_lines(self, service: str, onset: float) -> tuple[RareLine, ...]:
        near = [
            pattern
            for pattern in self._patterns.get(service, ())
            if len(pattern.rows) <= _RARE_COUNT and -_RARE_LAG <= onset - pattern.times[0] <= _RARE_LEAD
        ]
        near.sort(key=lambda pattern: (pattern.times[0] > onset, abs(onset - pattern.times[0])))
        return tuple(
            RareLine(_moment(pattern.times[0]), pattern.level, self._message(pattern.rows[0]))
            for pattern in near[:_RARE_LINES]
        )

    def _change(self, pattern: _Pattern, earliest: float) -> LogChange | None:
        times = pattern.times
        span = self._end - self._start
        splits = np.flatnonzero(times >= max(earliest, self._start + span / 10))
        if not len(splits) or span <= 0:
            return None
        share = np.clip((self._end - times[splits]) / span, 0.02, 0.98)
        after = len(times) - splits
        ratio = after * np.log(after / len(times) / share) + splits * np.log(
            np.maximum(splits, 1) / len(times) / (1 - share)
        )
        ratio[after / len(times) <= share] = 0
        best = int(np.argmax(ratio))
        split = int(splits[best])
        growth = 1 - split / (1 - share[best]) / (after[best] / share[best])
        strength = ratio[best] / (ratio[best] + _CLEAR) * growth * (1 if severity(pattern.level) > 1 else 0.3)
        if strength < _WORTH_SHOWING:
            return None
        kind: Literal["new", "surging"] = "surging" if split else "new"
        example = self._message(pattern.rows[split])
        return LogChange(
            kind,
            pattern.template,
            example,
            pattern.level,
            int(after[best]),
            split,
            _moment(times[split]),
            float(strength),
        )

    def _message(self, row: int) -> str:
        return self._messages[row].as_py() or ""


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
