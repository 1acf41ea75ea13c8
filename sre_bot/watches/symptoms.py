"""Finds the series that an incident moved, and reads them again."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np

from sre_bot.domain.standing import Standing
from sre_bot.domain.watch import Gauge, Symptom, Watch
from sre_bot.summaries.metric_names import metric_name
from sre_bot.summaries.series import Floats, quantile
from sre_bot.watches.gauges import Gauges, WatchedMetric, Window, within
from sre_bot.watches.judging import smoothed

_BASELINE = timedelta(minutes=40)
_MARGIN = timedelta(minutes=2)
_USUAL_LEAD = timedelta(minutes=10)
_WORST_COUNTED = timedelta(minutes=15)
_SHORTEST_COUNT = timedelta(minutes=2)
_CHART_LEAD = timedelta(minutes=30)
_MOST_ALERTS = 4
_MOST_SYMPTOMS = 8
_MOST_SAMPLES = 400
_LEAST_ERRORS = 5
_TRAFFIC_LEFT = 0.2
"""Share of the usual traffic. Below it, errors may have stopped only because nothing is served."""
_FELT_BY_USERS = ("errors", "latency")
_SECOND_BEST = ("traffic", "saturation", "disk", "memory", "cpu")


@dataclass(frozen=True)
class SymptomReading:
    symptoms: tuple[Symptom, ...]
    usual_traffic: dict[str, float]
    is_serving: bool = True


class Symptoms:
    def __init__(self, gauges: Gauges, standing: Standing, watch: Watch, now: datetime) -> None:
        self._gauges = gauges
        self._standing = standing
        self._watch = watch
        self._now = now
        brief, alerts = standing.brief, standing.alerts
        fired = alerts[0].time if alerts else brief.time if brief else watch.started_at
        self._onset = min((brief and brief.onset) or fired - _USUAL_LEAD, fired)
        self._before = (self._onset - _BASELINE, self._onset - _MARGIN)
        named = (brief.service if brief else None, *(alert.service for alert in alerts))
        self._alerting = list(dict.fromkeys(filter(None, named)))[:_MOST_ALERTS]
        self._services = list(
            dict.fromkeys(filter(None, (*self._alerting, watch.blame.service if watch.blame else None)))
        )

    async def read(self) -> SymptomReading:
        watch = self._watch
        known = SymptomReading(watch.symptoms, watch.usual_traffic) if watch.symptoms else await self._find()
        start = (
            max(min(watch.fix.time if watch.fix else self._now, watch.started_at), self._onset) - _CHART_LEAD
        )
        window = (start, self._now)
        needs_metrics = any(each.gauge == "metric" for each in known.symptoms) or known.usual_traffic
        metrics = (
            await self._gauges.metrics(self._services, window) if needs_metrics and self._services else []
        )
        traffic = {each.service: self._lately(each) for each in metrics if each.family == "traffic"}
        symptoms = await asyncio.gather(
            *(self._sampled(each, metrics, window, traffic) for each in known.symptoms)
        )
        is_serving = all(
            traffic.get(key, 0) >= _TRAFFIC_LEFT * usual for key, usual in known.usual_traffic.items()
        )
        return SymptomReading(tuple(symptoms), known.usual_traffic, is_serving)

    async def _find(self) -> SymptomReading:
        """Picks the symptoms to watch: errors, latency and the alerts' series, or else whatever moved."""
        window = (self._before[0], self._now)
        metrics = await self._gauges.metrics(self._services, window) if self._services else []
        felt = [self._of_metric(each) for each in metrics if each.family in _FELT_BY_USERS]
        found = [each for each in felt if each]
        found += [each for each in await self._of_alerts(window) if not _has_twin(each, found)]
        if not found:
            others = (
                each for each in metrics if each.service in self._alerting and each.family in _SECOND_BEST
            )
            found = list(filter(None, map(self._of_metric, others)))
        traffic = {
            each.service: float(np.median(usual))
            for each in metrics
            if each.family == "traffic" and (usual := within(*each.merged(), self._before)).size
        }
        for service in self._services if not found else ():
            found += filter(None, [await self._of_logs(service, traffic) or await self._of_errors(service)])
        for service in self._services:
            if unhealthy := await self._unhealthy(service):
                found.append(_counted("workloads", service, "unhealthy pods", 0, unhealthy))
        return SymptomReading(tuple(found[:_MOST_SYMPTOMS]), traffic)

    async def _of_alerts(self, window: Window) -> list[Symptom]:
        alerts = list({alert.title: alert for alert in self._standing.alerts}.values())[:_MOST_ALERTS]
        is_lacking = self._alerting and any(alert.query is None for alert in alerts)
        rules = await self._gauges.alert_queries(self._alerting) if is_lacking else []
        found = []
        for alert in alerts:
            own = (row["query"] for row in rules if row["title"] and row["title"] in alert.title)
            query = alert.query or next(own, None)
            if metric := query and await self._gauges.alert_metric(query, alert.service, window):
                found.append(self._moved("alert", f"{alert.service or ''}\n{query}", alert.title, metric))
        return [each for each in found if each]

    def _of_metric(self, metric: WatchedMetric) -> Symptom | None:
        label = f"{metric.service} {metric_name(metric.name, metric.family)}"
        return self._moved("metric", f"{metric.service}\n{metric.name}", label, metric)

    def _moved(self, gauge: Gauge, key: str, label: str, metric: WatchedMetric) -> Symptom | None:
        """A symptom, if the metric moved. For an alert's own series a smaller move counts, up or down."""
        least = 0.1 if gauge == "alert" else 0.5
        may_fall = gauge == "alert" or metric.family == "traffic"
        for sign, how in ((1, np.maximum), (-1, np.minimum))[: 1 + may_fall]:
            times, values = metric.merged(how)
            level = smoothed(values) * sign
            before, during = (
                within(times, level, self._before),
                within(times, level, (self._onset, self._now)),
            )
            # A counter of errors may not exist until the first one.
            before = np.zeros(1) if not before.size and metric.family == "errors" else before
            if not before.size or not during.size:
                continue
            usual, worst = quantile(before, 0.5), float(during.max())
            noise, move = quantile(before, 0.9) - usual, worst - usual
            if move > max(4 * noise, least * abs(usual)):
                slack = max(2 * noise, min(0.25 * move, 0.5 * abs(usual)), 0.02 * move)
                levels = {"usual": usual * sign, "worst": worst * sign, "calm": (usual + slack) * sign}
                return Symptom.model_validate(
                    {"gauge": gauge, "key": key, "label": label, "unit": metric.unit, **levels}
                )
        return None

    async def _of_logs(self, service: str, traffic: dict[str, float]) -> Symptom | None:
        during = self._worst_window
        before, bad = await asyncio.gather(
            *(self._gauges.log_counts(service, w) for w in (self._before, during))
        )
        if before is None or bad is None or bad.errors < _LEAST_ERRORS:
            return None
        usual, worst = before.errors / _minutes(self._before), bad.errors / _minutes(during)
        if worst <= 3 * usual:
            return None
        if (lines := before.others / _minutes(self._before)) >= 1:
            traffic[f"{service} logs"] = lines
        return _counted("logs", service, "error lines a minute", usual, worst)

    async def _of_errors(self, service: str) -> Symptom | None:
        during = self._worst_window
        usual, worst = await asyncio.gather(*(self._error_rate(service, w) for w in (self._before, during)))
        if usual is None or worst is None or worst <= 3 * usual or worst * _minutes(during) < _LEAST_ERRORS:
            return None
        return _counted("errors", service, "exceptions a minute", usual, worst)

    @property
    def _worst_window(self) -> Window:
        fixed = self._watch.fix.time if self._watch.fix else self._now
        return self._onset, max(min(self._onset + _WORST_COUNTED, fixed), self._onset + _SHORTEST_COUNT)

    async def _sampled(
        self, symptom: Symptom, metrics: list[WatchedMetric], window: Window, traffic: dict[str, float]
    ) -> Symptom:
        """The symptom with its latest samples, or unchanged if there are none."""
        service, _, name = symptom.key.partition("\n")
        if symptom.gauge == "metric":
            metric = next((each for each in metrics if (each.service, each.name) == (service, name)), None)
        elif symptom.gauge == "alert":
            metric = await self._gauges.alert_metric(name, service or None, window)
        elif (value := await self._count(symptom, traffic)) is not None:
            times = np.array([*symptom.times, self._now.timestamp()])
            return _with_samples(symptom, times, np.array([*symptom.values, value]))
        else:
            return symptom
        how = np.maximum if symptom.worst > symptom.usual else np.minimum
        return _with_samples(symptom, *metric.merged(how)) if metric else symptom

    async def _count(self, symptom: Symptom, traffic: dict[str, float]) -> float | None:
        """The symptom's current count or rate. A rate covers all the time since the last sample."""
        service, latest = symptom.key, self._now - _SHORTEST_COUNT
        window = (
            min([latest, *(datetime.fromtimestamp(time, UTC) for time in symptom.times[-1:])]),
            self._now,
        )
        if symptom.gauge == "workloads":
            return await self._unhealthy(service)
        if symptom.gauge == "errors":
            return await self._error_rate(service, window)
        if (counts := await self._gauges.log_counts(service, window)) is None:
            return None
        traffic[f"{service} logs"] = counts.others / _minutes(window)
        return counts.errors / _minutes(window)

    async def _error_rate(self, service: str, window: Window) -> float | None:
        groups = await self._gauges.error_groups(service, window)
        return None if groups is None else sum(row["count"] or 0 for row in groups) / _minutes(window)

    async def _unhealthy(self, service: str) -> int | None:
        """The number of unhealthy pods. None if no pod is found, which must not count as healthy."""
        pods = await self._gauges.workloads(service)
        return sum(pod["status"] == "unhealthy" for pod in pods) if pods else None

    def _lately(self, metric: WatchedMetric) -> float:
        values = within(*metric.merged(), (self._now - 2 * _SHORTEST_COUNT, self._now))
        return float(np.median(values)) if values.size else 0.0


def _counted(gauge: Gauge, service: str, what: str, usual: float, worst: float) -> Symptom:
    calm = usual + max(min(usual, 0.25 * (worst - usual)), 0.02 * (worst - usual))
    return Symptom(gauge=gauge, key=service, label=f"{service} {what}", usual=usual, worst=worst, calm=calm)


def _has_twin(alerting: Symptom, found: list[Symptom]) -> bool:
    """Whether the alert's series duplicates a standard metric already found, which has a clearer name."""
    return any(
        np.allclose((each.usual, each.worst), (alerting.usual, alerting.worst), 0.15) for each in found
    )


def _with_samples(symptom: Symptom, times: Floats, values: Floats) -> Symptom:
    samples = {
        "times": tuple(map(int, times[-_MOST_SAMPLES:])),
        "values": tuple(float(f"{value:.5g}") for value in values[-_MOST_SAMPLES:]),
    }
    return symptom.model_copy(update=samples)


def _minutes(window: Window) -> float:
    return (window[1] - window[0]) / timedelta(minutes=1)
