"""Compares a service's metrics in two windows, or two of its versions in one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sre_bot.domain.deploy_health import Comparison
from sre_bot.summaries.metric_names import metric_name
from sre_bot.summaries.series import Floats, quantile
from sre_bot.watches.gauges import WatchedMetric, Window, within

_MORE_ERRORS = 1.5
_LEAST_SHARE = 0.001
_SLOWER = 1.3
_LEAST_SECONDS = 0.02
_TRAFFIC_LEFT = 0.5
_NEARLY_FULL = 0.8
_LEAST_SAMPLES = 2


class ErrorComparison(Comparison):
    """A comparison of errors. A deploy is not called healthy without one."""


class FailureShare(ErrorComparison):
    """Failed requests, in per cent of all requests."""


@dataclass(frozen=True)
class Side:
    metrics: Sequence[WatchedMetric]
    window: Window

    @property
    def seconds(self) -> float:
        return (self.window[1] - self.window[0]).total_seconds()

    def values(self, metric: WatchedMetric | None) -> Floats:
        """This side's samples of the metric with the same name, merged across series."""
        own = [
            series for each in self.metrics if metric and each.name == metric.name for series in each.series
        ]
        if metric is None or not own:
            return np.zeros(0)
        how = np.add if metric.family in ("traffic", "errors", "restarts") else np.maximum
        return within(*WatchedMetric("", "", "", None, own).merged(how), self.window)

    def first(self, family: str) -> WatchedMetric | None:
        return next((each for each in self.metrics if each.family == family and self.values(each).size), None)

    @property
    def requests(self) -> float | None:
        rates = self.values(self.first("traffic"))
        return float(rates.mean()) * self.seconds if rates.size else None


def compare(old: Side, new: Side, against: Literal["before", "old version"]) -> list[Comparison]:
    found = [*_errors(old, new), *_levels(old, new)]
    if against == "before":
        found += [*_traffic(old, new), *_restarts(old, new)]
    return [each.model_copy(update={"against": against}) for each in found]


def is_excess(count: float, expected: float) -> bool:
    """Whether a count is well above the expected one, and by over three standard deviations."""
    return count > _MORE_ERRORS * expected and count - expected > 3 * expected**0.5 + 3


def _errors(old: Side, new: Side) -> Iterator[Comparison]:
    metric = new.first("errors") or old.first("errors")
    before, after = old.values(metric), new.values(metric)
    if metric is None or after.size < _LEAST_SAMPLES or not (before.size or old.requests):
        return
    before = before if before.size else np.zeros(1)
    usual, peak, rate = float(before.mean()), quantile(before, 0.9), float(after.mean())
    if metric.unit == "/s" and old.requests and new.requests:
        per_request = old.seconds / old.requests
        share, failed = usual * per_request, rate * new.seconds
        is_clear = failed / new.requests > max(share + _LEAST_SHARE, peak * per_request)
        worse = is_clear and is_excess(failed, share * new.requests)
        values = {"baseline": 100 * share, "value": 100 * failed / new.requests}
        yield FailureShare.model_validate({"what": "failing requests", "unit": "%", "worse": worse, **values})
    else:
        is_clear = metric.unit != "/s" or is_excess(rate * new.seconds, usual * new.seconds)
        worse = is_clear and rate > max(peak, _MORE_ERRORS * usual)
        yield ErrorComparison(what="error rate", unit=metric.unit, baseline=usual, value=rate, worse=worse)


def _levels(old: Side, new: Side) -> Iterator[Comparison]:
    for metric in {each.name: each for each in new.metrics}.values():
        before, after = old.values(metric), new.values(metric)
        if metric.family not in ("latency", "saturation") or min(before.size, after.size) < _LEAST_SAMPLES:
            continue
        usual, level = quantile(before, 0.5), float(np.median(after))
        worse = level > max(_SLOWER * usual, quantile(before, 0.9))
        if metric.family == "latency":
            worse &= level - usual > _LEAST_SECONDS * (1000 if metric.unit == "ms" else 1)
        else:
            # Saturation can be judged only as a share of a limit; an absolute level is skipped.
            share = level / 100 if metric.unit == "%" else level if after.max() <= 1 else 0
            if not (worse := worse and share >= _NEARLY_FULL):
                continue
        name = metric_name(metric.name, metric.family)
        yield Comparison(what=name, unit=metric.unit, baseline=usual, value=level, worse=worse)


def _traffic(old: Side, new: Side) -> Iterator[Comparison]:
    metric = old.first("traffic")
    before, after = old.values(metric), new.values(metric)
    if metric and after.size >= _LEAST_SAMPLES:
        usual, rate = float(before.mean()), float(after.mean())
        worse = rate < _TRAFFIC_LEFT * quantile(before, 0.1)
        yield Comparison(what="requests", unit=metric.unit, baseline=usual, value=rate, worse=worse)


def _restarts(old: Side, new: Side) -> Iterator[Comparison]:
    metric = new.first("restarts")
    before, after = (float(np.diff(side.values(metric)).clip(0).sum()) for side in (old, new))
    if after:
        worse = after > 2 * before * new.seconds / old.seconds
        yield Comparison(what="restarts", baseline=before, value=after, worse=worse)
