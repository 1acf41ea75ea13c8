"""The SQL layer's speed, through the vendor stand-ins with 100 ms added to each call.

The stand-ins run in another process, so that their own work does not count as ours.
"""

import asyncio
import multiprocessing
import statistics
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import count

import psutil

from benchmarks.figures import report
from sre_bot.config.limits import SqlLimits
from sre_bot.config.settings import settings_from
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.stack import serve_vendors
from sre_bot.demo.world import Commit, LogLine, Repository
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.sources.registry import load_sources
from sre_bot.sql.layer import DataLayer
from sre_bot.sql.literals import sql_literal
from tests.sql.shop import NOW, Shop

ROUND_TRIP = 0.1
SIZES = (10_000, 100_000)
SCOPES = count()


def serve(now, pipe):
    world = load_scenario("pool-exhaustion", now).world
    world.logs += [
        LogLine(
            now - timedelta(milliseconds=30 * n), f"bulk{size}", "info", f"GET /orders/{n} took {n % 97} ms"
        )
        for size in SIZES
        for n in range(size)
    ]
    world.logs.sort(key=lambda line: line.time)
    commits = [
        Commit(
            f"{n + 1:040x}", now - timedelta(minutes=60 - n), "dev", f"Change {n}", {f"f{n}.py": "x = 1\n"}
        )
        for n in range(20)
    ]
    world.repositories.append(Repository("busy", commits))

    async def run():
        async with serve_vendors(world, ["datadog", "github", "sentry"], ROUND_TRIP) as stack:
            pipe.send(stack.variables)
            await asyncio.to_thread(pipe.recv)

    asyncio.run(run())


@asynccontextmanager
async def warm(sources, limits=None):
    async with DataLayer(sources, limits=limits) as data:
        await data.query("SELECT 1")
        yield data


async def timed(data, sql, now=None, scope=None):
    """A new scope finds nothing in the cache."""
    started = time.perf_counter()
    result = await data.query(sql, Caller(now=now, scope=scope or str(next(SCOPES))))
    seconds = time.perf_counter() - started
    assert result.report.complete and len(result.table), (sql, result.report)
    return seconds, result


async def median(data, sql, runs=7, **caller):
    return statistics.median([(await timed(data, sql, **caller))[0] for _ in range(runs)])


async def three_sources(data):
    scans = [
        "SELECT service, name FROM datadog.monitors",
        "SELECT project AS service, title FROM sentry.issues",
        "SELECT repo AS service, sha FROM github.commits WHERE repo = 'payment-service'",
    ]
    slowest = max([await median(data, scan) for scan in scans])
    join = "FROM ({}) a JOIN ({}) b USING (service) JOIN ({}) c USING (service)".format(*scans)
    report(
        "Three-source join, against its slowest scan", await median(data, join) / slowest, "x", at_most=1.3
    )


async def dependent_join(data):
    commits = "SELECT sha FROM github.commits WHERE repo = 'busy'"
    in_turn, listed = await timed(data, commits)
    for sha in listed.table["sha"].to_pylist():
        in_turn += (
            await timed(data, f"SELECT path FROM github.commit_files WHERE repo = 'busy' AND sha = '{sha}'")
        )[0]
    join = f"SELECT f.path FROM ({commits}) c JOIN github.commit_files f ON f.sha = c.sha AND f.repo = 'busy'"
    seconds, joined = await timed(data, join)
    assert len(joined.table) == len(listed.table) == 20
    report("20-key dependent join, against the same calls in turn", in_turn / seconds, "x", at_least=5)


async def overhead(data):
    sql = "SELECT name, status FROM datadog.monitors WHERE name <> '{}' ORDER BY name LIMIT 5"
    runs = [await timed(data, sql.format(n)) for n in range(15)]
    beyond = statistics.median(seconds - ROUND_TRIP * result.report.api_calls for seconds, result in runs)
    report("Small query: time beyond its API call", 1000 * beyond, "ms", at_most=25)
    report("Small query, cached", 1000 * await median(data, sql, 15, scope="same"), "ms", at_most=25)


def ours():
    process = psutil.Process()
    return [process, *(child for child in process.children() if "-I" in child.cmdline())]


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def measured(work):
    """Its result, our processes' CPU seconds, and how far their memory rose, in MB."""
    processes = ours()
    cpu, task, sizes = cpu_seconds(processes), asyncio.ensure_future(work), []
    while not task.done():
        sizes.append(sum(process.memory_info().rss for process in processes) / 2**20)
        await asyncio.wait([task], timeout=0.02)
    sizes.append(sum(process.memory_info().rss for process in processes) / 2**20)
    return task.result(), cpu_seconds(processes) - cpu, max(sizes) - sizes[0]


async def growth(settings, now):
    figures = []
    for size in SIZES:
        # A hundred pages, one after another, outlast the default time limit on latency alone.
        async with warm(load_sources(settings), SqlLimits(time=timedelta(minutes=2))) as data:
            sql = f"SELECT time, status, message FROM datadog.logs WHERE service = 'bulk{size}'"
            await timed(data, f"{sql} LIMIT 1000", now)
            (seconds, result), cpu, memory = await measured(timed(data, sql, now))
        assert len(result.table) == size
        report(f"{size:,} log lines: time, with {result.report.api_calls} calls in turn", seconds, "s")
        report(f"{size:,} log lines: our CPU", cpu, "s")
        report(f"{size:,} log lines: our memory growth", memory, "MB")
        figures.append((seconds, cpu, memory))
    for name, small, large in zip(("time", "CPU", "memory"), *figures, strict=True):
        report(
            f"Ten times the rows: {name} (linear is 10; a tenth is allowed for noise)",
            large / small,
            "x",
            at_most=11,
        )


async def burst():
    """As many small queries as 50 briefs make, on sources that cost nothing."""
    shop = Shop()
    shop.logs.page = shop.other.page = 100
    queries = [
        "SELECT time, service, level, message FROM sre.logs WHERE service IN ('api', 'web') "
        "AND (environment IN ('prod', 'production') OR environment IS NULL) "
        f"AND time BETWEEN {sql_literal(NOW - timedelta(hours=1, seconds=n))} AND {sql_literal(NOW)}"
        for n in range(800)
    ]
    async with warm(shop.sources()) as data:
        runs, cpu, _ = await measured(asyncio.gather(*(timed(data, sql, NOW) for sql in queries)))
    report("800 queries of three scans at once: the last answer", max(seconds for seconds, _ in runs), "s")
    report("800 queries of three scans at once: CPU for each", 1000 * cpu / len(runs), "ms")


def command():
    seconds = []
    for _ in range(5):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "sre_bot", "sql", "select 1"], check=True, capture_output=True)
        seconds.append(time.perf_counter() - started)
    report('sre-bot sql "select 1"', statistics.median(seconds), "s", at_most=1)


async def through_stand_ins():
    now = utc_now().replace(microsecond=0)
    pipe, theirs = multiprocessing.Pipe()
    vendors = multiprocessing.get_context("spawn").Process(target=serve, args=(now, theirs), daemon=True)
    vendors.start()
    theirs.close()
    settings = settings_from(pipe.recv())
    await growth(settings, now)
    async with warm(load_sources(settings)) as data:
        for benchmark in (three_sources, dependent_join, overhead):
            await benchmark(data)
    pipe.send(None)
    vendors.join()


if __name__ == "__main__":
    asyncio.run(through_stand_ins())
    asyncio.run(burst())
    command()
