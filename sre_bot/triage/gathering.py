"""The second wave of queries: the state of the services around the alert."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sre_bot.domain.caller import Caller
from sre_bot.sources.table import Row
from sre_bot.triage.curves import AlertMetric, alert_metric, with_twin
from sre_bot.triage.errors import read_errors
from sre_bot.triage.logs import LogSample, read_logs
from sre_bot.triage.reader import Found, Reader, Scope
from sre_bot.triage.setting import LOG_HISTORY, METRIC_HISTORY, Setting
from sre_bot.triage.subject import is_production, same_environment

PATIENCE = timedelta(seconds=4)
_USUAL_LEAD = timedelta(minutes=10)


def for_triage(caller: Caller) -> Caller:
    """Leaves a slow source behind, and reads only the newest page of a flood of logs."""
    return caller.model_copy(update={"patience": PATIENCE, "max_pages": 1})


@dataclass(frozen=True)
class State:
    own: AlertMetric | None
    metrics: Found
    logs: LogSample
    errors: Sequence[Row]
    workloads: Found
    assumed_environment: str | None = None

    @property
    def parts(self) -> tuple[Found, ...]:
        return (self.metrics, *self.logs.parts, self.workloads)

    @property
    def empty(self) -> bool:
        return not self.errors and not any(part.table.num_rows for part in self.parts)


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
        errors = tasks.create_task(read_errors(reader, setting.near, setting))
        metrics = tasks.create_task(reader.metrics(scope, setting.window(METRIC_HISTORY)))
        workloads = tasks.create_task(reader.workloads(scope))
    state = State(own.result(), metrics.result(), logs.result(), errors.result(), workloads.result())
    if not subject.environment:
        state = _in_one_environment(state)
        # An error tracker may merge environments unless it is asked for one.
        if state.assumed_environment and not all(row["environment"] for row in state.errors):
            near = Scope(setting.near.services, state.assumed_environment)
            state = replace(state, errors=await read_errors(reader, near, setting))
    if state.own and subject.service:
        state = replace(state, own=with_twin(state.own, state.metrics, subject.service))
    return state


def _in_one_environment(state: State) -> State:
    """With no environment to go by, a fault in staging must not pass for the cause of one in production."""
    seen = {name for part in state.parts for name in part.values("environment")}
    seen.update(row["environment"] for row in state.errors if row["environment"])
    production = next(filter(is_production, sorted(seen)), None)
    return replace(
        state,
        metrics=state.metrics.within(production),
        logs=state.logs.within(production),
        errors=[row for row in state.errors if same_environment(row["environment"], production)],
        workloads=state.workloads.within(production),
        assumed_environment=production,
    )
