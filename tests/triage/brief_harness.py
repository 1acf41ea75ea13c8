"""Briefs of made-up incidents, read through the vendor stand-ins."""

import hashlib
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta

import yaml

from sre_bot.app.wiring import open_data
from sre_bot.config.file import Config
from sre_bot.config.settings import settings_from
from sre_bot.demo.builder import build_world
from sre_bot.demo.scenario import Scenario
from sre_bot.demo.script import Script
from sre_bot.demo.stack import serve_vendors
from sre_bot.demo.world import Commit, Deploy, Repository
from sre_bot.domain.alert import Alert
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.brief import make_brief
from sre_bot.triage.gather.reader import for_triage, providers_in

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
        providers, services = providers_in(self.data.catalog), self.data.services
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


def monorepo(now):
    """200 services in one repository that takes 300 commits a day; svc-000 has five neighbours.

    Its deploy an hour ago holds a hundred commits, and the one in its own folder broke it.
    """
    names = [f"svc-{number:03}" for number in range(200)]
    services = {
        name: {"calls": [names[(number + 1) % 194 + 6]] if number > 5 else [], "quiet": number > 5}
        for number, name in enumerate(names)
    }
    services["svc-000"]["calls"], services["svc-005"]["calls"] = names[1:5], names[:1]
    frame = {"path": "/app/handler.py", "line": 2, "function": "handle"}
    error = {"service": names[0], "type": "KeyError", "message": "'region'", "endpoint": "GET /", "users": 50}
    script = Script.model_validate(
        yaml.safe_load(SHOP)
        | {
            "services": services,
            "series": [{"service": names[0], "family": "errors", "levels": {"41m": 0.02, "40m": 5}}],
            "errors": [error | {"frames": [frame], "bursts": [{"count": 300, "since": "40m"}]}],
            "monitors": [
                {"title": "Errors", "service": names[0], "family": "errors", "threshold": 2, "fired": "30m"}
            ],
        }
    )
    world = build_world(script, now)

    def commit(minutes, service, body):
        sha = hashlib.sha1(f"{minutes} {service}".encode()).hexdigest()
        files = {f"services/{service}/handler.py": f"def handle(request):\n    return {body}\n"}
        return Commit(sha, now - timedelta(minutes=minutes), "dev-ada", f"Change {service}", files)

    old, culprit = commit(3000, names[0], "request"), commit(200, names[0], "request['region']")
    others = [commit(number * 4.8 + 1, names[number % 199 + 1], number) for number in range(600)]
    commits = sorted([old, culprit, *others], key=lambda one: one.time)
    for occurrence in world.errors[0].occurrences:
        occurrence.release = "v7.1.0"
    world.repositories = [Repository("platform", commits)]
    world.deploys = [
        Deploy(now - timedelta(minutes=minutes), service, version, "platform", others[index].sha, "dev-bo")
        for minutes, service, version, index in (
            (540, names[0], "v7.0.0", 115),
            (60, names[0], "v7.1.0", 15),
            (44, names[1], "v3.2.0", 12),
        )
    ]
    config = {"services": {name: {"repository": "platform", "paths": [f"services/{name}"]} for name in names}}
    return Scenario("monorepo", script.description, script.follow_up, script.vendors, config, world)
