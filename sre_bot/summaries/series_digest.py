"""Many points as statistics for each series, with the outliers first and named."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from sre_bot.summaries.cells import cell, clip, moment, number, one_line, size, take
from sre_bot.summaries.series import Floats, Series, find_shift, split_series

_MIN_POINTS = 6
_UNUSUAL = 4.0
"""A value this many times the usual variation away is an outlier."""
_FOOTER = 130
_MOST_STEPS = 24


@dataclass(frozen=True)
class _Summary:
    name: str
    series: Series
    oddness: float
    finding: str


def digest_series(table: pa.Table, room: int) -> list[str] | None:
    """None when the table does not hold time series."""
    time = next((field.name for field in table.schema if pa.types.is_temporal(field.type)), None)
    measures = [field.name for field in table.schema if is_measure(field)]
    keys = [name for name in table.column_names if name != time and name not in measures]
    if time is None or not measures or not _can_be_series(table.schema, time, keys):
        return None
    peers: dict[tuple[str, str], list[Series]] = defaultdict(list)
    for measure in measures:
        for series in split_series(table, keys, time, measure):
            peers[measure, cell(dict(zip(keys, series.key, strict=True)).get("metric"))].append(series)
    found = [series for group in peers.values() for series in group]
    if sum(len(np.unique(series.times)) for series in found) < _MIN_POINTS * max(len(found), 1):
        return None
    summaries = [
        summary
        for (measure, _), group in peers.items()
        for summary in _summarise(group, [measure] if len(measures) > 1 or not keys else [])
    ]
    summaries.sort(key=lambda summary: -summary.oddness)
    start, end = min(series.times[0] for series in found), max(series.times[-1] for series in found)
    heading = [
        f"Summarised as {len(found)} series of {', '.join(measures)}, {moment(start)}..{moment(end)},"
        " most unusual first:",
        f"{' '.join(keys) or 'series'}\tpoints\tmin\tmedian\tmax\tlast",
    ]
    return heading + _lines(summaries, room - size(heading))


def is_measure(field: pa.Field) -> bool:
    """Whether a column holds quantities rather than numbers that name something."""
    names_something = field.name.rpartition("_")[2] in ("id", "number", "line", "code", "status", "port")
    kinds = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    return not names_something and any(is_kind(field.type) for is_kind in kinds)


def _can_be_series(schema: pa.Schema, time: str, keys: list[str]) -> bool:
    is_moment = pa.types.is_timestamp(schema.field(time).type) or pa.types.is_date(schema.field(time).type)
    return is_moment and not any(
        pa.types.is_nested(kind) or pa.types.is_interval(kind) or pa.types.is_binary(kind)
        for kind in (schema.field(key).type for key in keys)
    )


def _summarise(group: list[Series], suffix: list[str]) -> list[_Summary]:
    medians = np.array([np.median(series.values) for series in group])
    typical = float(np.median(medians))
    spread = _variation(medians, typical, 0.75)
    summaries = []
    for series, median in zip(group, medians, strict=True):
        findings = [_spike(series, median)]
        if shift := find_shift(series.times, series.values):
            change = f"{number(shift.before)} to {number(shift.after)} from {moment(shift.onset)}"
            jitter = float(np.median(np.abs(np.diff(series.values))))
            oddness = abs(shift.after - shift.before) / max(shift.noise, 2 * jitter)
            # A lasting change also has a peak, but the change is the better description.
            if oddness >= _UNUSUAL / 2 and shift.samples > 2:
                findings = [(max(oddness, findings[0][0], _UNUSUAL), f"moved {change}")]
        if len(group) > 4:
            findings.append((abs(median - typical) / spread, f"the others' median is {number(typical)}"))
        name = clip(one_line(" ".join([*map(cell, series.key), *suffix])), 240)
        summaries.append(_Summary(name, series, *max(findings)))
    return summaries


def _spike(series: Series, median: float) -> tuple[float, str]:
    at = int(np.argmax(np.abs(series.values - median)))
    value = series.values[at]
    oddness = abs(value - median) / _variation(series.values, median, 0.75) / 2
    return oddness, f"{'peak' if value > median else 'dip'} {number(value)} at {moment(series.times[at])}"


def _variation(values: Floats, centre: float, share: float) -> float:
    distances = np.abs(values - centre)
    return float(max(np.quantile(distances, share), 0.02 * abs(centre)) or distances.mean() or 1)


def _lines(summaries: list[_Summary], room: int) -> list[str]:
    lines = take(map(_statistics, summaries), room - _FOOTER)
    left = summaries[len(lines) :]
    if left:
        values = np.concatenate([summary.series.values for summary in left])
        outliers = sum(summary.oddness >= _UNUSUAL for summary in left)
        extent = f"{number(values.min())} to {number(values.max())}"
        return [*lines, f"Not shown: {len(left)} series ({outliers} outliers), with values from {extent}."]
    return lines + take(map(_course, summaries), room - size(lines))


def _statistics(summary: _Summary) -> str:
    values = summary.series.values
    figures = map(number, (values.min(), np.median(values), values.max(), values[-1]))
    finding = [f"OUTLIER: {summary.finding}"] if summary.oddness >= _UNUSUAL else []
    return "\t".join([summary.name, str(len(values)), *figures, *finding])


def _course(summary: _Summary) -> str:
    values = summary.series.values
    steps = np.array_split(values, min(len(values), _MOST_STEPS))
    means = " ".join(number(step.mean()) for step in steps)
    return (
        f"{summary.name}: sum {number(values.sum(), 6)}; means of {len(steps)} equal runs of points: {means}"
    )
