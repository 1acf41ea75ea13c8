"""Several bots on real PostgreSQL."""

import asyncio
import json
import signal

import psycopg
import pytest

from sre_bot.config.settings import settings_from
from sre_bot.domain.base import utc_now
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.store import open_store
from tests.app.bot_harness import firing, http, notification, open_office, opened_threads
from tests.intake.timeline import Timeline
from tests.models.script import thorough
from tests.store.schema import differences_after_migrating

pytestmark = pytest.mark.real


def runs_ended(bot):
    return [line["run"] for line in map(json.loads, bot.lines) if line["message"] == "run ended"]


async def test_three_replicas_share_one_grouping_and_finish_the_work_of_one_that_dies(postgres):
    release = asyncio.Event()

    async def script(request):
        if request.turn == 1:
            await release.wait()
        return thorough(turns=1)(request)

    async with open_office(script=script) as office:
        slack, model = office.slack, office.model
        # They start together on an empty database, so they also race to migrate it.
        bots = await asyncio.gather(*(office.start(SRE_DATABASE_URL=postgres) for _ in range(3)))
        sent = await asyncio.gather(*(http(bot.port, "/alerts", json=notification("web")) for bot in bots))
        posts = [slack.alert(firing(f"service-{number}")) for number in range(9)]
        await slack.until(lambda: len(model.requests) == 20, timeout=60)
        loads = [(await http(bot.port, "/metrics"))[1] for bot in bots]
        busy = [bot for bot, load in zip(bots, loads, strict=True) if "runs_active 0.0" not in load]

        await busy[0].end()
        release.set()
        threads = [*posts, *opened_threads(slack)]
        await asyncio.gather(*(slack.answered(thread, timeout=60) for thread in threads))
        for bot in bots:
            await bot.end(signal.SIGTERM)

    assert sorted(json.loads(text)["alerts"][0] for _, text in sent) == ["new", "repeat", "repeat"]
    assert len(busy) > 1
    assert len(threads) == 10
    assert not any(map(office.doubled, threads))
    assert sum(request.turn == 0 for request in model.requests) == 10
    assert len([run for bot in bots for run in runs_ended(bot)]) == 10
    async with open_store(settings_from({"SRE_DATABASE_URL": postgres})) as store:
        archive = Archive(store.database)
        summaries = await archive.summaries(Selection())
        assert [summary.status for summary in summaries] == ["done"] * 10
        assert (await store.spent()).tokens == sum(summary.tokens for summary in summaries) > 0
        assert len(await archive.daily_spend(min(summary.opened_at for summary in summaries))) >= 10
        await archive.drop_rows(utc_now())
        await archive.delete(summaries[0].id)
        assert await archive.count() == 9


async def test_three_replicas_share_a_storm_that_one_received(postgres):
    async with open_office(script=thorough(turns=0), delay=2.0, alerts={"model_slots": 2}) as office:
        slack = office.slack
        bots = await asyncio.gather(*(office.start(SRE_DATABASE_URL=postgres) for _ in range(3)))
        services = [f"service-{number}" for number in range(24)]

        assert (await http(bots[0].port, "/alerts", json=notification(*services)))[0] == 200
        await slack.until(lambda: sum(len(runs_ended(bot)) for bot in bots) == 24, timeout=120)

        threads = [thread for thread in opened_threads(slack) if slack.replies(thread)]
        assert [office.answers(thread) for thread in threads] == [1] * 24
        assert not any(map(office.doubled, threads))
        assert len(opened_threads(slack)) == 25, "a thread each, and one summary"
        assert sum(request.turn == 0 for request in office.model.requests) == 24
        assert min(len(runs_ended(bot)) for bot in bots) >= 4


async def test_a_replica_that_freezes_and_wakes_does_not_answer_twice(postgres):
    release = asyncio.Event()

    async def script(request):
        await release.wait()
        return thorough(turns=0)(request)

    async with open_office(script=script) as office:
        slack, frozen = office.slack, await office.start(SRE_DATABASE_URL=postgres)
        post = slack.alert(firing("checkout"))
        await slack.until(lambda: office.model.requests)
        await office.start(SRE_DATABASE_URL=postgres)

        frozen.process.send_signal(signal.SIGSTOP)
        await slack.until(lambda: len(office.model.requests) == 2, timeout=60)
        frozen.process.send_signal(signal.SIGCONT)
        await slack.until(lambda: any("silent for too long" in line for line in frozen.lines))
        release.set()
        await slack.answered(post)
        await frozen.end(signal.SIGTERM)

        assert not office.doubled(post)
        assert runs_ended(frozen) == []


async def test_a_run_outlasts_an_outage_of_the_database(postgres):
    release = asyncio.Event()

    async def script(request):
        await release.wait()
        return thorough(turns=1)(request)

    server, _, name = postgres.rpartition("/")
    async with (
        open_office(script=script) as office,
        await psycopg.AsyncConnection.connect(f"{server}/postgres", autocommit=True) as admin,
    ):
        slack, bot = office.slack, await office.start(SRE_DATABASE_URL=postgres)
        post = slack.alert(firing("checkout"))
        await slack.until(lambda: office.model.requests)

        await admin.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
        await admin.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        release.set()
        assert (await http(bot.port, "/alerts", json=notification("web")))[0] == 503
        await asyncio.sleep(3)
        await admin.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')

        assert "A fault in the service itself" in await slack.answered(post, timeout=60)
        assert not office.doubled(post)
        assert "Likely cause" in await slack.answered(slack.alert(firing("search")), timeout=60)


async def test_the_tables_match_and_take_any_text(postgres):
    async with open_store(settings_from({"SRE_DATABASE_URL": postgres})) as store:
        timeline = Timeline(store)

        assert await store.database.write(differences_after_migrating) == []
        assert await timeline.post("nul \0 and 🔥", service=None) == "new"
        assert await timeline.post("nul \0 and 🔥", service=None) == "repeat"
        assert (await timeline.say("why \0?")).kind == "question"
