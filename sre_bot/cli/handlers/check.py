"""Checks a deploy for a pipeline."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta

from sre_bot.app.wiring import open_data, settings_for
from sre_bot.cli.commands.options import Format
from sre_bot.cli.terminal import print_markdown, print_progress
from sre_bot.config.durations import parse_duration
from sre_bot.config.times import parse_time
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.caller import Caller
from sre_bot.reports.deploy_health import render_deploy_health
from sre_bot.watches.deploys import WatchedDeploy, check_deploy, find_deploy, no_deploy
from sre_bot.watches.gauges import Gauges

# A pipeline may roll back on "worse", so its code differs from our own errors' (1 and 2).
_EXIT_CODES = {"healthy": 0, "unknown": 1, "worse": 3, "too early": 4}


@dataclass(frozen=True)
class CheckRequest:
    service: str
    environment: str | None
    since: str | None
    wait: str | None
    at: str | None
    output: Format
    demo: bool
    scenario: str | None


async def run_check(request: CheckRequest) -> int:
    """Returns the exit code."""
    wait = _wait(request)
    async with settings_for(request.demo, request.scenario) as settings, open_data(settings) as data:
        if not data.sources:
            raise UserError("no source is connected; `sre-bot sources` lists the settings, or try --demo")
        config, service = settings.config.watch, data.services.canonical(request.service)
        now = parse_time(request.at, utc_now()) if request.at else utc_now()
        deadline, gauges = now + wait, Gauges(data, Caller(now=now), request.environment)
        given = WatchedDeploy(service, parse_time(request.since, now)) if request.since else None
        if (deploy := given or await find_deploy(gauges, service, now)) is None:
            health = no_deploy(gauges, service, now)
            print_progress("If no source records your deploys, say when it went out with --since.")
        while deploy:
            gauges = Gauges(data, Caller(now=now), request.environment)
            health = await check_deploy(gauges, deploy, config.patience, now)
            if health.verdict != "too early" or now >= deadline:
                break
            print_progress(f"Too early. {health.reason}")
            await asyncio.sleep(min(config.every, deadline - now).total_seconds())
            now = utc_now()
    if request.output is Format.JSON:
        print(health.model_dump_json())
    else:
        print_markdown(render_deploy_health(health))
    return _EXIT_CODES[health.verdict]


def _wait(request: CheckRequest) -> timedelta:
    if request.wait and request.at:
        raise UserError("--wait looks at the present, so it cannot go with --at")
    try:
        return parse_duration(request.wait or "0s")
    except ValueError as error:
        raise UserError(f"--wait: {error}") from None
