"""Turns scenarios into replay cases. Their stand-ins run on loopback, so any query has an answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from sre_bot.alerts.parse.reading import read_post
from sre_bot.config.settings import settings_from
from sre_bot.demo.company import serve_company
from sre_bot.demo.history import remember
from sre_bot.demo.scenario import Scenario, load_scenario
from sre_bot.demo.vendors import post_of
from sre_bot.demo.world import Monitor, World
from sre_bot.domain.alert import Alert
from sre_bot.domain.base import utc_now
from sre_bot.evaluation.recording.incident import RecordedIncident
from sre_bot.evaluation.replay import ReplayCase
from sre_bot.sources.history import history_source
from sre_bot.sources.registry import load_sources
from sre_bot.store.store import Store


def bundled_case(name: str | Path) -> ReplayCase:
    # Vendors align samples to the clock, so starting on the hour gives every replay the same points.
    scenario = load_scenario(name, utc_now().replace(minute=0, second=0, microsecond=0))
    return ReplayCase(scenario.name, scenario.expected, partial(_stage, scenario))


@asynccontextmanager
async def _stage(scenario: Scenario, store: Store) -> AsyncIterator[RecordedIncident]:
    await remember(scenario, store)
    async with serve_company(scenario) as company:
        theirs = settings_from(company.variables)
        yield RecordedIncident(
            scenario.name,
            scenario.world.now,
            [_alert(scenario.world, monitor) for monitor in _of_last_incident(scenario.alerts)],
            [*load_sources(theirs), history_source(store)],
            scenario.expected,
            own_config={name: value for name, value in theirs.config if name not in ("budgets", "sql")},
        )


def _of_last_incident(fired: list[Monitor]) -> list[Monitor]:
    """The last incident's alerts: all but those that had recovered before the last one fired."""
    last = fired[-1].fired_at if fired else None
    return [one for one in fired if not (last and one.resolved_at and one.resolved_at < last)]


def _alert(world: World, monitor: Monitor) -> Alert:
    post = post_of(world, monitor)
    alert = read_post({**post, "ts": f"{(monitor.fired_at or world.now).timestamp():.6f}"})
    assert alert
    return alert
