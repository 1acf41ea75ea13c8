"""Alert storms against `sre-bot run` in a process of its own. A model call takes 1 s; a look takes four."""

import argparse
import asyncio
import statistics
import time
from contextlib import suppress
from dataclasses import replace

import psutil

from benchmarks.figures import cpu_of, report
from sre_bot.config.settings import settings_from
from sre_bot.demo.builder import build_world
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.script import Script
from sre_bot.demo.slack.server import is_complete
from sre_bot.demo.vendors.datadog.monitors import alert_post
from sre_bot.domain.base import utc_now
from sre_bot.store.archive import Archive
from sre_bot.store.store import open_store
from tests.app.bot_harness import eventually, http, open_office
from tests.models.script import in_turn, say, thorough

QUESTION = "how many alerts are firing?"
REPLY = "Many are."
SYMPTOMS = ("error rate", "latency", "CPU", "memory", "traffic")
FAMILIES = ("errors", "latency", "cpu", "memory", "traffic")


def company(services, alerts_each, deployed=1):
    """Every service fails, in its metrics, logs and errors. A share, `deployed`, has a deploy to blame."""
    names = [f"service-{number}" for number in range(services)]
    frames = [{"path": "/app/app.py", "line": 2, "function": "handle"}]
    fault = {"type": "KeyError", "message": "'total'", "endpoint": "GET /cart", "frames": frames, "users": 40}
    commit = {"ago": "30m", "author": "dev", "message": "Read totals", "version": "v2", "deployed": "20m"}
    files = {"app.py": "def handle(cart):\n    return cart['total']\n"}
    script = {
        "description": "A storm",
        "follow_up": QUESTION,
        "vendors": [],
        "services": {name: {"endpoints": ["GET /cart"]} for name in names},
        "series": [
            {"service": name, "family": "errors", "levels": {"19m": 0.05, "15m": 9}} for name in names
        ],
        "logs": [
            {"service": name, "level": "error", "count": 100, "since": "18m", "message": "KeyError in {id}"}
            for name in names
        ],
        "errors": [{"service": name, **fault, "bursts": [{"count": 100, "since": "18m"}]} for name in names],
        "commits": {name: [{**commit, "files": files}] for name in names[:: round(1 / deployed)]},
        "monitors": [
            {"service": name, "fired": "1m", "threshold": 1, **rule(name, number)}
            for number in range(alerts_each)
            for name in names
        ],
    }
    world = build_world(Script.model_validate(script), utc_now().replace(microsecond=0))
    return replace(load_scenario("pool-exhaustion"), world=world, config={})


def rule(service, number):
    window, kind = divmod(number, len(FAMILIES))
    return {"title": f"Unusual {SYMPTOMS[kind]} on {service} ({'ab'[window]})", "family": FAMILIES[kind]}


def model(request):
    """The question takes three tool turns too."""
    look = thorough(turns=3)
    return (in_turn(look, look, look, say(REPLY)) if QUESTION in request.prompt else look)(request)


def megabytes(bot, kind="pss"):
    """By default summed PSS, which counts memory that the processes share once."""
    root, total = psutil.Process(bot.process.pid), 0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.Error):
            total += getattr(process.memory_full_info(), kind)
    return total / 1e6


def cpu_seconds(bot):
    return cpu_of(bot.process.pid)


def vendor_calls(office):
    return sum(len(stand_in.calls) for stand_in in office.vendors.stand_ins.values())


async def at_rest(bot):
    async def idle():
        return "sre_bot_runs_active 0.0" in (await http(bot.port, "/metrics"))[1]

    for _ in range(2):
        await asyncio.sleep(1)
        await eventually(idle, timeout=600)


def begin_storm(slack, scenario, limited):
    """Posts every alert and then a mention, and returns those posts."""
    slack.api.rate_limits.enabled = limited
    alerts = [slack.post(alert_post(scenario.world, monitor)) for monitor in scenario.alerts]
    return alerts, slack.mention(QUESTION)


def assessed(slack, alerts):
    return sum("A fault in the service itself" in slack.text(post) for post in alerts)


async def watch(slack, posts, bot, timeout):
    """Seconds to each post's first reply and full answer, and the peak of memory."""
    began, first, last, peak, sampled = time.monotonic(), {}, {}, 0.0, 0.0
    while len(last) < len(posts) and (elapsed := time.monotonic() - began) < timeout:
        for post in posts:
            if post not in last and (replies := slack.replies(post)):
                first.setdefault(post, elapsed)
                if is_complete(replies):
                    last[post] = elapsed
        if elapsed - sampled > 0.5:
            peak, sampled = max(peak, await asyncio.to_thread(megabytes, bot)), elapsed
        await asyncio.sleep(0.05)
    return first, last, peak


async def seconds_until(slack, condition):
    began = time.monotonic()
    await slack.until(condition, timeout=600)
    return time.monotonic() - began


async def cpu_for_charts(office, bot, count):
    used = cpu_seconds(bot)
    with suppress(TimeoutError):
        await office.slack.until(lambda: len(office.slack.api.writes.files) >= count, timeout=60)
    return cpu_seconds(bot) - used


async def unrelated(count, limited):
    scenario = company(count, 1)
    async with open_office(scenario, model, delay=1.0) as office:
        slack, bot = office.slack, await office.start()
        await asyncio.sleep(2)
        idle, used = megabytes(bot), cpu_seconds(bot)
        alerts, mention = begin_storm(slack, scenario, limited)
        readable = asyncio.create_task(seconds_until(slack, lambda: REPLY in slack.text(mention)))
        first, last, peak = await watch(slack, [*alerts, mention], bot, timeout=600)
        used = cpu_seconds(bot) - used
        answered = assessed(slack, alerts)
        charts = await cpu_for_charts(office, bot, count) if not limited else 0
        thin = sum("rate limit" in slack.text(post) for post in alerts)

    name = f"{count} alerts and a mention, {'with' if limited else 'no'} Slack limits"
    targets = (None, None, None) if limited else (2, 12, 7)
    report(f"{name}: answered", answered + (mention in last), at_least=count + 1)
    report(f"{name}: answers that lack a rate-limited source", thin)
    report(f"{name}: median first reply", statistics.median(first.values()), "s", at_most=targets[0])
    report(f"{name}: last answer", max(last.values()), "s", at_most=targets[1])
    report(f"{name}: mention's text readable", await readable, "s")
    report(f"{name}: mention answered", last.get(mention, float("inf")), "s", at_most=targets[2])
    if not limited:
        report("CPU for each alert", used / count, "s", at_most=0.25)
        report("CPU for each chart, drawn after the last answer", charts / count, "s")
        report("Memory, idle (summed PSS)", idle, "MB", at_most=280)
        report("Memory, peak in the storm (summed PSS)", peak, "MB", at_most=700)


async def mixed(count):
    """Four in five alerts have no deploy to blame, so their briefs go on to read the whole system."""
    scenario = company(count, 1, deployed=0.2)
    async with open_office(scenario, model, delay=1.0) as office:
        slack, bot = office.slack, await office.start()
        await asyncio.sleep(2)
        used, calls = cpu_seconds(bot), vendor_calls(office)
        alerts, mention = begin_storm(slack, scenario, limited=False)
        _, last, peak = await watch(slack, [*alerts, mention], bot, timeout=600)
        used, calls = cpu_seconds(bot) - used, vendor_calls(office) - calls
        answered = assessed(slack, alerts)

    name = f"{count} alerts, most with no deploy to blame"
    report(f"{name}: answered", answered, at_least=count)
    report(f"{name}: last answer", max(last.values()), "s", at_most=12)
    report(f"{name}: mention answered", last.get(mention, float("inf")), "s", at_most=7)
    report(f"{name}: CPU for each", used / count, "s", at_most=0.25)
    report(f"{name}: API calls for each", calls / count, at_most=60)
    report(f"{name}: peak of memory (summed PSS)", peak, "MB")


async def incidents():
    scenario = company(5, 10)
    async with open_office(scenario, model, delay=1.0) as office:
        slack, bot = office.slack, await office.start()
        posts = [slack.post(alert_post(scenario.world, monitor)) for monitor in scenario.alerts]
        _, last, _ = await watch(slack, posts, bot, timeout=300)
        await at_rest(bot)
        async with open_store(settings_from(office.variables)) as store:
            opened = await Archive(store.database).count()

    report("50 alerts from 5 incidents: posts with a reply", len(last), at_least=50)
    report("50 alerts from 5 incidents: investigations", opened, at_most=5)
    report("50 alerts from 5 incidents: model calls", len(office.model.requests), at_most=30)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alerts", type=int, default=50)
    parser.add_argument("--only", choices=["unrelated", "mixed", "incidents", "limited"])
    options = parser.parse_args()
    if options.only in (None, "unrelated"):
        await unrelated(options.alerts, limited=False)
    if options.only in (None, "mixed"):
        await mixed(options.alerts)
    if options.only in (None, "incidents"):
        await incidents()
    if options.only in (None, "limited"):
        await unrelated(options.alerts, limited=True)


if __name__ == "__main__":
    asyncio.run(main())
