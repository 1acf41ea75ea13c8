"""The brief's speed, cost and size, from the real bot over the stand-ins for Slack and the vendors.

The stand-ins run in another process, so that their own work does not count as the brief's.
"""

import asyncio
import multiprocessing
import re
import statistics
import time

import psutil

from benchmarks.figures import report
from sre_bot.app.bot import running_bot, tune_interpreter
from sre_bot.config.settings import settings_from
from sre_bot.demo.company import serve_company
from sre_bot.demo.scenario import load_scenario
from sre_bot.domain.base import utc_now
from sre_bot.investigation.agent.briefing import brief_for_model
from sre_bot.reports.brief import render_brief
from sre_bot.reports.chart import render_chart
from sre_bot.store.archive import Archive, Selection
from tests.triage.brief_harness import monorepo

ROUND_TRIP = 0.1
RUNS = 3
IDLE = 2.0
"""Seconds between the bot's start and the alert."""
WRITES = re.compile(r"chat\.|reactions\.|files\.|upload|assistant\.")
SCENARIOS = ("hello-service", "pool-exhaustion", "oom", "bad-image", "monorepo")


def scenario_for(name, now):
    return monorepo(now) if name == "monorepo" else load_scenario(name, now)


def serve(name, pipe):
    """For each run: serves the company, fires the alert when told, and times the brief's post."""

    async def run():
        scenario = scenario_for(name, utc_now().replace(microsecond=0))
        async with serve_company(scenario, latency=ROUND_TRIP) as company:
            slack = company.slack
            slack.stand_in.latency = ROUND_TRIP
            pipe.send(company.variables)
            await asyncio.to_thread(pipe.recv)
            before, started = reads(company), time.perf_counter()
            thread = slack.fire(scenario.world, scenario.alerts[0])
            await slack.until(lambda: "Top suspect" in slack.text(thread))
            first = time.perf_counter() - started
            await slack.until(lambda: "Do now" in slack.text(thread))
            pipe.send((first, time.perf_counter() - started, reads(company) - before))
            await slack.answered(thread)
            pipe.send("answered")
            await asyncio.to_thread(pipe.recv)

    for _ in range(RUNS):
        asyncio.run(run())


def reads(company):
    """Every call to a vendor, and those to Slack that do not write the thread."""
    calls = company.slack.stand_in.calls
    return company.vendors.call_count + sum(not WRITES.search(call.path) for call in calls)


async def measure(name):
    """From the alert's post to the brief's. Each run has a bot that has just started, with no model."""
    ours, theirs = multiprocessing.Pipe()
    company = multiprocessing.get_context("spawn").Process(target=serve, args=(name, theirs), daemon=True)
    company.start()
    theirs.close()
    runs = []
    for _ in range(RUNS):
        async with running_bot(settings_from(ours.recv()), drain_seconds=0) as bot:
            tune_interpreter()
            await asyncio.sleep(IDLE)
            used = time.process_time()
            ours.send("fire")
            runs.append((*await asyncio.to_thread(ours.recv), time.process_time() - used))
            await asyncio.to_thread(ours.recv)
            [summary] = await Archive(bot.store.database).summaries(Selection())
            [run] = await bot.store.runs(summary.id)
            brief = (await bot.store.state(run.id)).brief
        ours.send("stopped")
    company.join()
    first, seconds, calls, work = map(statistics.median, zip(*runs, strict=True))
    size = max(len(render_brief(brief)), len(brief_for_model(brief))) / 4
    report(f"Brief, {name}: a first suspect, in round trips of 100 ms", first / ROUND_TRIP, at_most=5)
    report(f"Brief, {name}: finished, in round trips of 100 ms", seconds / ROUND_TRIP, at_most=12)
    report(f"Brief, {name}: CPU time of the main process", work * 1000, "ms")
    report(f"Brief, {name}: API calls", calls, at_most=60)
    report(f"Brief, {name}: size", size, "tokens", at_most=3000)
    return brief


def measure_chart(brief):
    before = psutil.Process().memory_info().rss
    seconds = []
    for _ in range(50):
        started = time.perf_counter()
        render_chart(brief)
        seconds.append(time.perf_counter() - started)
    report("Chart: the first, with the renderer's import", seconds[0] * 1000, "ms")
    report("Chart: each after that", statistics.median(seconds) * 1000, "ms")
    report("Chart: memory added by 50", (psutil.Process().memory_info().rss - before) / 1e6, "MB")


def main():
    briefs = [asyncio.run(measure(name)) for name in SCENARIOS]
    measure_chart(max(briefs, key=lambda brief: len(brief.curves)))


if __name__ == "__main__":
    main()
