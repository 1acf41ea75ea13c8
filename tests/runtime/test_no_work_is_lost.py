"""Storms, outages and refusals, through the whole bot."""

import asyncio
import logging
import re
from datetime import timedelta

import sqlalchemy as sa
from aiohttp import web

from sre_bot.store.tables import runs
from tests.app.bot_harness import eventually, firing, http, notification, open_office, opened_threads
from tests.models.script import say, thorough


async def statuses(bot):
    query = sa.select(runs.c.status).order_by(runs.c.position)
    return await bot.store.database.read(lambda db: db.scalars(query).all())


async def metric(bot, series):
    found = re.search(rf"^{re.escape(series)} (\S+)", (await http(bot.port, "/metrics"))[1], re.MULTILINE)
    return float(found[1]) if found else 0


def failing(slack, methods, error, status=200):
    slack.stand_in.intercept = lambda request: (
        web.json_response({"ok": False, "error": error}, status=status)
        if re.fullmatch(methods, request.match_info.get("method", ""))
        else None
    )


async def test_a_storm_is_answered_most_severe_first_with_one_summary(monkeypatch):
    monkeypatch.setattr("sre_bot.runtime.dispatch.SUMMARY_EVERY", timedelta(seconds=0.5))
    monkeypatch.setattr("sre_bot.runtime.dispatch._FIRST_SUMMARY", timedelta(seconds=0.5))
    release = asyncio.Event()

    async def script(request):
        await release.wait()
        return thorough(turns=0)(request)

    severities = {
        "first": "warning",
        "idle": "info",
        "gone": "critical",
        "slow": "warning",
        "down": "critical",
    }
    severities |= {f"more-{number}": "info" for number in range(12)}
    async with open_office(script=script, alerts={"model_slots": 1}) as office, office.bot() as bot:
        slack, posts = office.slack, {}
        for name, severity in severities.items():
            posts[name] = slack.alert(f"{firing(f'svc-{name}')}\nseverity: {severity}")
            await slack.until(lambda: office.model.requests)
        await slack.until(lambda: all("Not checked" in slack.text(post) for post in posts.values()))
        slack.alert(firing("svc-gone").replace("FIRING", "RESOLVED"))
        await slack.until(lambda: "Recovered" in slack.text(posts["gone"]))
        [summary] = await slack.until(lambda: opened_threads(slack))
        shown = slack.workspace.channel("alerts").messages
        await slack.until(lambda: "2 critical, 2 warning, 13 info" in str(shown[summary.ts]))

        release.set()
        await slack.until(lambda: "is over" in str(shown[summary.ts]), timeout=60)

        openings = [request for request in office.model.requests if request.turn == 0]
        asked = [re.search(r"svc-([\w-]+)", request.prompt)[1] for request in openings]
        assert asked[:3] == ["first", "down", "slow"]
        assert sorted(asked) == sorted(set(severities) - {"gone"})
        assert "recovered while it waited" in slack.text(posts["gone"])
        assert set(await statuses(bot)) == {"done"}
        assert opened_threads(slack) == [summary]
        assert not any(map(office.doubled, posts.values()))


async def test_what_comes_while_the_web_api_is_down_is_acknowledged_and_outlasts_a_restart():
    async with open_office(script=lambda request: say("Nothing is wrong.")) as office:
        slack = office.slack
        async with office.bot() as bot:
            await slack.until(lambda: slack.sockets.open)
            failing(slack, ".*", "service_unavailable", 503)
            asked = [slack.dm("who is on call?"), slack.mention("who owns cart?")]
            alert = slack.alert(firing("cart"))
            async with asyncio.timeout(3):
                await slack.sockets.settled()
            assert len(await statuses(bot)) == 1
        slack.stand_in.intercept = None

        async with office.bot():
            for post in [*asked, alert]:
                assert (await slack.answered(post)).count("Nothing is wrong.") == 1


async def test_a_refused_answer_ends_at_once_with_its_own_status():
    series = 'sre_bot_runs_total{kind="alert",status="undelivered"}'
    async with open_office() as office, office.bot() as bot:
        before = await metric(bot, series)
        failing(office.slack, "chat.postMessage", "is_archived")
        office.slack.alert(firing("cart"))
        await http(bot.port, "/alerts", json=notification("web"))

        async def both_counted():
            return await metric(bot, series) == before + 2

        await eventually(both_counted)
        assert await statuses(bot) == ["undelivered"] * 2


async def test_ignored_posts_are_counted_and_logged_and_a_deleted_database_is_not_ready(caplog):
    caplog.set_level(logging.INFO)
    series = [f'sre_bot_posts_ignored_total{{reason="{reason}"}}' for reason in ("notice", "too_old")]
    async with open_office(alerts={"catch_up": "1m"}) as office, office.bot() as bot:
        slack, before = office.slack, [await metric(bot, each) for each in series]
        await slack.until(lambda: slack.sockets.open)
        slack.alert("Deployed cart v2")
        content = {"subtype": "bot_message", "bot_id": "B9", "text": firing("cart")}
        slack.workspace.add(slack.workspace.channel("alerts"), content, office.clock() - timedelta(minutes=5))
        await slack.sockets.settled()

        assert [await metric(bot, each) - 1 for each in series] == before
        logged = {record.reason for record in caplog.records if record.message == "post ignored"}
        assert logged == {"notice", "too_old"}

        assert (await http(bot.port, "/readyz"))[0] == 200
        bot.store.database.file.unlink()
        assert await http(bot.port, "/readyz") == (503, '{"slack": true, "database": false}')


async def test_the_same_post_in_stagings_channel_does_not_hide_productions():
    async with open_office() as office:
        slack, channels = office.slack, ("alerts-staging", "alerts")
        slack.workspace.channel(channels[0])
        async with office.bot(SRE_ALERT_CHANNELS=",".join(channels)):
            for channel in channels:
                post = slack.alert("[FIRING] High error rate\nservice: cart", channel=channel)
                await slack.answered(post)
            assert sum(request.turn == 0 for request in office.model.requests) == 2
