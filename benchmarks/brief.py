"""The brief's speed, cost and size, through the vendor stand-ins.

The stand-ins run in another process, so that their own work does not count as the brief's.
"""

import asyncio
import multiprocessing
import statistics
import time

import psutil

from benchmarks.figures import report
from sre_bot.cli.wiring import open_data
from sre_bot.config.settings import settings_from
from sre_bot.demo.company import serve_company
from sre_bot.demo.scenario import load_scenario
from sre_bot.domain.base import utc_now
from sre_bot.reports.brief import brief_for_model, render_brief
from sre_bot.reports.chart import render_chart
from tests.triage.company import Bench, alert_of, monorepo

ROUND_TRIP = 0.1
RUNS = 5
SCENARIOS = ("hello-service", "pool-exhaustion", "oom", "bad-image", "monorepo")


def scenario_for(name, now):
    return monorepo(now) if name == "monorepo" else load_scenario(name, now)


def serve(name, now, pipe):
    async def run():
        async with serve_company(scenario_for(name, now), latency=ROUND_TRIP) as company:
            pipe.send(company.variables)
            while await asyncio.to_thread(pipe.recv):
                pipe.send(company.vendors.call_count + len(company.slack.stand_in.calls))

    asyncio.run(run())


async def measure(name):
    """Each run has new sources and an empty cache, as the first alert of a night does."""
    now = utc_now().replace(microsecond=0)
    scenario = scenario_for(name, now)
    ours, theirs = multiprocessing.Pipe()
    vendors = multiprocessing.get_context("spawn").Process(
        target=serve, args=(name, now, theirs), daemon=True
    )
    vendors.start()
    theirs.close()
    settings = settings_from(ours.recv())
    seconds, work = [], []
    for _ in range(RUNS):
        async with open_data(settings) as data:
            await data.query("SELECT 1")
            started, used = time.perf_counter(), time.process_time()
            brief = await Bench(scenario, None, data).brief(alert_of(scenario.alerts[0]))
            text = render_brief(brief)
            seconds.append(time.perf_counter() - started)
            work.append(time.process_time() - used)
    ours.send(True)
    calls = ours.recv() / RUNS
    ours.send(False)
    vendors.join()
    report(
        f"Brief, {name}: time, in round trips of 100 ms", statistics.median(seconds) / ROUND_TRIP, at_most=10
    )
    report(f"Brief, {name}: CPU time of the main process", statistics.median(work) * 1000, "ms")
    report(f"Brief, {name}: API calls", calls, at_most=40)
    report(f"Brief, {name}: size", max(len(text), len(brief_for_model(brief))) / 4, "tokens", at_most=2000)
    return brief


def measure_chart(brief):
    before = psutil.Process().memory_info().rss
    seconds = []
    for _ in range(50):
        started = time.perf_counter()
        render_chart(brief)
        seconds.append(time.perf_counter() - started)
    report("Chart: the first, with Matplotlib's import", seconds[0] * 1000, "ms")
    report("Chart: each after that", statistics.median(seconds) * 1000, "ms")
    report("Chart: memory added by 50", (psutil.Process().memory_info().rss - before) / 1e6, "MB")


def main():
    briefs = [asyncio.run(measure(name)) for name in SCENARIOS]
    measure_chart(max(briefs, key=lambda brief: len(brief.curves)))


if __name__ == "__main__":
    main()
