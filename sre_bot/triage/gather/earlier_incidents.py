"""Cuts earlier incidents out of the data, so that they are mistaken neither for this one nor for normal."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np
import pyarrow as pa

from sre_bot.summaries.episodes import Spell, calm_level, spells_above, strays
from sre_bot.summaries.groups import encode, group_rows
from sre_bot.summaries.series import Series, epoch_seconds
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import SeriesKey, all_series
from sre_bot.triage.gather.log_coverage import LogCoverage, ReadSpans
from sre_bot.triage.gather.logs import LogSample
from sre_bot.triage.gather.snapshot import LOG_HISTORY, Snapshot

_CLEARLY_WORSE = 3.0
_FAILING_SHARE = 0.01
_LEAST_LENGTH = 15.0
_RATE_LAG_SECONDS = 40.0
"""Seconds by which a rate metric lags the logs."""
_USUAL_WAIT = timedelta(minutes=2)


@dataclass(frozen=True)
class EarlierIncidents:
    spells: tuple[Spell, ...] = ()
    onset: float = 0.0
    """When the current incident began."""

    def cut_from_metrics(self, table: pa.Table) -> pa.Table:
        """Cuts only values that returned to normal, so that a lasting change keeps its true onset."""
        if not self.spells or not table.num_rows:
            return table
        table = table.filter(table["value"].is_valid())
        times, values = epoch_seconds(table["time"]), table["value"].to_numpy()
        kept = np.ones(table.num_rows, np.bool_)
        for rows in group_rows([encode(table[key])[1] for key in SeriesKey._fields], times):
            series = Series((), times[rows], values[rows])
            kept[rows] = ~strays(series, self.spells[0][0] - _RATE_LAG_SECONDS, self.onset)
        return table.filter(kept)

    def cut_from_logs(
        self, logs: LogSample, start: float, end: float
    ) -> tuple[pa.Table | None, Mapping[str, LogCoverage]]:
        """The lines, and the time that they cover, as if the earlier incidents had not been read."""
        table = logs.table
        if not self.spells or table is None:
            return table, logs.coverage
        calm = self._calm(min(start, self.spells[0][0]), end)
        whole = LogCoverage(ReadSpans(((start, end),)), ReadSpans(((start, end),)))
        first = float(epoch_seconds(table["time"]).min())
        coverage = {}
        for name in table["service"].unique().drop_null().to_pylist():
            read = logs.coverage.get(name, whole)
            problems, ordinary = (
                _common(spans.clipped(first, end), calm) for spans in (read.problems, read.ordinary)
            )
            coverage[name] = replace(read, problems=problems, ordinary=ordinary)
        return table.filter(calm.holds(epoch_seconds(table["time"]))), coverage

    def _calm(self, start: float, end: float) -> ReadSpans:
        spans = ReadSpans()
        for low, high in self.spells:
            if low - _RATE_LAG_SECONDS > start:
                spans = spans.plus(start, low - _RATE_LAG_SECONDS)
            start = max(start, high)
        return spans.plus(min(start, self.onset - _RATE_LAG_SECONDS / 2), end)


def _common(one: ReadSpans, other: ReadSpans) -> ReadSpans:
    return ReadSpans(tuple(span for low, high in other.spans for span in one.clipped(low, high).spans))


async def earlier_incidents(snapshot: Snapshot) -> EarlierIncidents:
    """Finds past incidents in the alert's series, its service's errors and latency, and resolved alerts."""
    own, metrics = await snapshot.shared(state.own_metric), await snapshot.shared(state.metrics)
    service, anchor = snapshot.subject.service, snapshot.anchor.timestamp()
    series = {key: one for key, one in (all_series(metrics, service) if service else ()) if not key.peer}
    requests = max(
        (calm_level(one.values) for key, one in series.items() if key.family == "traffic"), default=0
    )
    spells, onsets = list(own.earlier if own else ()), []
    for key, one in series.items():
        if key.family == "errors" or (key.family == "latency" and "p99" not in key.metric):
            floor = _FAILING_SHARE * requests if key.family == "errors" else 0
            until = int(np.searchsorted(one.times, anchor, "right"))
            past = Series(key, one.times[:until], one.values[:until])
            ended, lasting = spells_above(past, max(_CLEARLY_WORSE * calm_level(one.values), floor))
            spells += ended
            onsets += [lasting] if lasting else []
    onset = own.shift.onset if own and own.shift else max(onsets, default=None)
    if onset is None or (own and own.is_slow_climb):
        return EarlierIncidents()
    for row in snapshot.alerts:
        if row["time"] and row["resolved_at"]:
            spells.append(((row["time"] - _USUAL_WAIT / 2).timestamp(), row["resolved_at"].timestamp()))
    since = onset - LOG_HISTORY.total_seconds()
    earlier = [(low, high) for low, high in spells if since < high < onset and high - low >= _LEAST_LENGTH]
    return EarlierIncidents(tuple(sorted(earlier)), onset)
