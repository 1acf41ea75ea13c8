"""The first two waves of queries: what the alert is about, then the state of the services around it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sre_bot.domain.caller import Caller
from sre_bot.domain.services import ServiceMap
from sre_bot.sources.table import Row
from sre_bot.triage.curves import AlertMetric, alert_metric, with_twin
from sre_bot.triage.logs import LogSample, read_logs
from sre_bot.triage.reader import Found, Reader, Scope, Window
from sre_bot.triage.subject import Graph, Subject, alerts_at, is_production, same_environment

PATIENCE = timedelta(seconds=4)
METRIC_HISTORY = timedelta(hours=6)
LOG_HISTORY = timedelta(hours=1)
CHANGE_HISTORY = timedelta(hours=24)
_USUAL_LEAD = timedelta(minutes=10)
_MOST_SERVICES = 60
# Errors and changes cost calls for each service, where metrics and logs cost the same for many.
_MOST_NEAR = 6


def for_triage(caller: Caller) -> Caller:
    """Leaves a slow source behind, and reads only the newest page of a flood of logs."""
    return caller.model_copy(update={"patience": PATIENCE, "max_pages": 1})


@dataclass(frozen=True)
class Setting:
    subject: Subject
    now: datetime
    graph: Graph
    alerts: Sequence[Row]
    scope: Scope
    near: Scope
    """The nearest of them, whose errors and changes are read before anything is known about them."""
    left_out: tuple[str, ...] = ()

    @property
    def anchor(self) -> datetime:
        return min(self.subject.alert_time or self.now, self.now)

    def window(self, history: timedelta) -> Window:
        """From before the alert until now. The start moves up for an alert that is days old."""
        return max(self.anchor, self.now - CHANGE_HISTORY) - history, self.now


@dataclass(frozen=True)
class State:
    own: AlertMetric | None
    metrics: Found
    logs: LogSample
    errors: Found
    workloads: Found
    assumed_environment: str | None = None

    @property
    def parts(self) -> tuple[Found, ...]:
        return (self.metrics, *self.logs.parts, self.errors, self.workloads)

    @property
    def empty(self) -> bool:
        return not any(part.table.num_rows for part in self.parts)


async def find_setting(
    subject: Subject, also: Sequence[str], reader: Reader, services: ServiceMap, now: datetime
) -> Setting:
    """`also` names the services of the incident's other alerts."""

    async def known_names() -> list[str]:
        return [] if subject.service or not subject.text else (await reader.services()).values("service")

    dependencies, found, names = await asyncio.gather(
        reader.dependencies(subject.environment),
        reader.alerts(Scope(environment=subject.environment)),
        known_names(),
    )
    alerts = alerts_at(found.rows, now)
    names += [*dependencies.values("caller"), *dependencies.values("callee"), *found.values("service")]
    subject = subject.completed(alerts, names, services)
    declared = [
        (name, services.canonical(callee))
        for name, service in services.listed.items()
        for callee in service.depends_on
    ]
    seen = [(row["caller"], row["callee"]) for row in dependencies.within(subject.environment).rows]
    graph = Graph([*seen, *declared])
    around = graph.around([subject.service, *also]) if subject.service else []
    scope = Scope(tuple(around[:_MOST_SERVICES]), subject.environment)
    alerts = [row for row in alerts if same_environment(row["environment"], subject.environment)]
    near = scope.only(around[:_MOST_NEAR])
    return Setting(subject, now, graph, alerts, scope, near, tuple(around[_MOST_SERVICES:]))


async def read_state(setting: Setting, reader: Reader) -> State:
    subject, scope = setting.subject, setting.scope

    async def read_own() -> AlertMetric | None:
        if not subject.query:
            return None
        found = await reader.alert_metric(subject.query, setting.window(METRIC_HISTORY))
        return alert_metric(found.within(subject.environment), subject.service, setting.anchor)

    async def onset() -> datetime:
        metric = await own
        return (metric and metric.onset) or setting.anchor - _USUAL_LEAD

    async with asyncio.TaskGroup() as tasks:
        own = tasks.create_task(read_own())
        logs = tasks.create_task(read_logs(reader, scope, setting.window(LOG_HISTORY), onset))
        errors = tasks.create_task(reader.errors(setting.near, setting.window(LOG_HISTORY)))
        metrics = tasks.create_task(reader.metrics(scope, setting.window(METRIC_HISTORY)))
        workloads = tasks.create_task(reader.workloads(scope))
    state = State(own.result(), metrics.result(), logs.result(), errors.result(), workloads.result())
    if not subject.environment:
        state = _in_one_environment(state)
    if state.own and subject.service:
        state = replace(state, own=with_twin(state.own, state.metrics, subject.service))
    return state


def _in_one_environment(state: State) -> State:
    """With no environment to go by, a fault in staging must not pass for the cause of one in production."""
    seen = sorted({name for part in state.parts for name in part.values("environment")})
    production = next(filter(is_production, seen), None)
    return replace(
        state,
        metrics=state.metrics.within(production),
        logs=state.logs.within(production),
        errors=state.errors.within(production),
        workloads=state.workloads.within(production),
        assumed_environment=production,
    )
