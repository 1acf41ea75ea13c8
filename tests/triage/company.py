"""Briefs of made-up incidents, read through the vendor stand-ins."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import timedelta

import yaml

from sre_bot.cli.wiring import open_data
from sre_bot.config.file import Config
from sre_bot.config.settings import settings_from
from sre_bot.demo.builder import build_world
from sre_bot.demo.scenario import Scenario
from sre_bot.demo.script import Script
from sre_bot.demo.stack import serve_vendors
from sre_bot.domain.alert import Alert
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.triage.brief import make_brief
from sre_bot.triage.gathering import for_triage
from sre_bot.triage.playbooks import load_playbooks

SHOP = """
description: A shop.
follow_up: why?
vendors: [datadog, sentry, github]
services:
  web: {calls: [cart, search], endpoints: [GET /]}
  cart: {calls: [ledger], endpoints: [POST /cart]}
  search: {endpoints: [GET /search]}
  ledger: {endpoints: [POST /entries]}
monitors:
  - {title: Cart is failing, service: cart, family: errors, threshold: 2, fired: 1m}
"""


def shop(changes):
    """The shop, with the top-level keys that `changes` gives replaced."""
    script = Script.model_validate(yaml.safe_load(SHOP) | yaml.safe_load(changes))
    world = build_world(script, utc_now().replace(microsecond=0))
    return Scenario("shop", script.description, script.follow_up, script.vendors, script.config, world)


def with_vendors(scenario, *vendors):
    return replace(scenario, vendors=list(vendors))


def alert_of(monitor, **changes):
    fields = {"service": monitor.service, "environment": monitor.environment} | changes
    return Alert(**{"title": monitor.title, "time": monitor.fired_at} | fields)


@dataclass
class Bench:
    scenario: Scenario
    stack: object
    data: object

    def __post_init__(self):
        self.evidence = {}

    async def brief(self, alert="first", ago=timedelta(), playbooks=(), patience=None, **more):
        now = self.scenario.world.now - ago
        caller = for_triage(Caller(now=now))
        # A busy test machine must not pass for a slow vendor.
        caller = caller.model_copy(update={"patience": patience})

        async def ask(sql, purpose):
            evidence = await self.data.ask(sql, caller, purpose)
            self.evidence[evidence.number] = evidence
            return evidence

        alert = alert_of(self.scenario.alerts[0]) if alert == "first" else alert
        providers, services = self.data.catalog.providers, self.data.services
        return await make_brief(alert, ask, providers, services, load_playbooks(playbooks), now, **more)


@asynccontextmanager
async def serving(scenario, latency=0.0):
    async with serve_vendors(scenario.world, scenario.vendors, latency) as stack:
        config = Config.model_validate(scenario.config)
        settings = settings_from(stack.variables).model_copy(update={"config": config})
        async with open_data(settings) as data:
            yield Bench(scenario, stack, data)


async def brief_of(scenario, *arguments, **more):
    async with serving(scenario) as bench:
        return await bench.brief(*arguments, **more)
