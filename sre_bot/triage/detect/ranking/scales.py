"""Which direction is worse for a metric, and how small a value is negligible."""

from collections.abc import Sequence

import numpy as np

from sre_bot.summaries.metric_names import higher_is_better, is_activity, words_of
from sre_bot.summaries.series import Floats, quantile

NEGLIGIBLE_SECONDS = 0.01
_BY_UNIT = {"ms": 1000 * NEGLIGIBLE_SECONDS, "%": 5.0, "cores": 0.02}
_SECONDS = {"latency": NEGLIGIBLE_SECONDS, "cpu": 0.1}
"""For CPU the unit is seconds per second. Other durations, such as a lag, are negligible under a second."""
_FAILING_PERCENT = 0.1
_FAILURES_A_SECOND = 0.02
_DISK_BYTES, _DISK_OPERATIONS = 500_000.0, 20.0
_COUNTS = {"restarts": 0.25, "saturation": 2.0}
_INDIRECT_WEIGHT = 0.3
_INDIRECT_WORDS = {"node", "host", "client", "outbound", "egress"}
"""Metrics with these words describe a shared machine or a callee more than the service itself."""
_TAIL = 0.7
"""Discount for p99 and max, which rest on a few requests."""


def is_success_share(metric: str, family: str) -> bool:
    """For a success rate the remainder matters: from 99% to 90%, failures or cache misses rise tenfold."""
    words = set(words_of(metric))
    return (family == "errors" and higher_is_better(metric)) or {"hit", "ratio"} <= words


def harm(values: Floats, metric: str, family: str) -> Floats:
    """Converts the values so that higher is worse: 99.5% available becomes 0.5% failing."""
    if family == "restarts":
        return np.maximum(values - float(values[0]), 0)
    if not (higher_is_better(metric) or is_success_share(metric, family)):
        return np.maximum(values, 0)
    if family == "errors":
        return 100 * (1 - np.clip(values / max(float(values.max()), 1e-9), 0, 1))
    if is_success_share(metric, family):
        return 100 * (1 - np.clip(values / (1 if values.max() <= 1 else 100), 0, 1))
    share: Floats = np.clip(values / max(values.max(), 1e-9), 0.01, 1)
    return 1 / share


def negligible(fleet: Sequence[Floats], metric: str, family: str, unit: str | None) -> float:
    """An amount too small to matter. It is added to every value, so that doubling a tiny one counts little.

    `fleet` has the same metric for every service, which gives a scale when the unit does not.
    """
    if family == "errors" and (unit == "%" or higher_is_better(metric)):
        return _FAILING_PERCENT
    if family == "errors" and unit == "/s":
        return _FAILURES_A_SECOND
    if is_success_share(metric, family):
        return _BY_UNIT["%"]
    if unit in ("s", *_BY_UNIT) and not higher_is_better(metric):
        return _BY_UNIT.get(unit or "") or _SECONDS.get(family, 1.0)
    typical = float(np.median([quantile(values, 0.5) for values in fleet]))
    scale = typical / 2 or max(float(values.max()) for values in fleet) / 20 or 1.0
    if family == "disk" and (is_activity(metric) or unit == "/s"):
        in_bytes = not {"bytes", "diskio", "blkio"}.isdisjoint(words_of(metric))
        return max(scale, _DISK_BYTES if in_bytes else _DISK_OPERATIONS)
    is_count = family in _COUNTS and all(np.array_equal(values[:1], values[:1].round()) for values in fleet)
    return max(scale, _COUNTS[family]) if is_count else scale


def trust(metric: str, has_siblings: bool) -> float:
    """A metric's weight, up to 1. With `has_siblings`, a real move would show in related metrics too."""
    words = set(words_of(metric))
    is_tail = has_siblings and bool(words & {"p99", "99", "max"})
    return (_INDIRECT_WEIGHT if words & _INDIRECT_WORDS else 1.0) * (_TAIL if is_tail else 1.0)
