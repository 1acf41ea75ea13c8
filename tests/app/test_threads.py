"""The whole bot, through its socket."""

import asyncio
from datetime import timedelta

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.vendors.datadog.monitors import alert_post
from sre_bot.domain.base import utc_now
from sre_bot.investigation.loop import Investigator
from sre_bot.store.archive import Archive, Selection
from tests.app.bot_harness import eventually, firing, open_office, opened_threads
from tests.models.script import say, thorough


class Held:
    """A model that answers nothing about the named thing until it is released."""

    def __init__(self, about):
        self.about = about
        self.release = asyncio.Event()

    async def __call__(self, request):
        if self.about in request.prompt:
            await self.release.wait()
        return thorough(turns=0)(request) if "High error rate" in request.prompt else say("Nothing is wrong.")


async def idle(bot, slack):
    async def done():
        return all(summary.status == "done" for summary in await investigations(bot))

    await slack.sockets.settled()
    await eventually(done)


async def investigations(bot):
    return await Archive(bot.store.database).summaries(Selection())


async def test_four_alerts_of_one_incident_at_their_real_spacing_get_one_investigation():
    scenario = load_scenario("pool-exhaustion", utc_now().replace(microsecond=0))
    now = scenario.alerts[0].fired_at - timedelta(seconds=1)
    async with open_office(scenario, clock=lambda: now) as office, office.bot() as bot:
        slack, posts, calls = office.slack, [], []
        for monitor in scenario.alerts:
            now = monitor.fired_at
            posts.append(slack.post(alert_post(scenario.world, monitor)))
            await slack.answered(posts[-1])
            await idle(bot, slack)
            calls.append(len(office.model.requests))
        [incident] = await investigations(bot)
        states = [await bot.store.state(run.id) for run in await bot.store.runs(incident.id)]

    tops = [(state.brief.top.service, state.brief.top.kind) for state in states if state.brief]
    assert len(tops) == 4
    assert tops[-1][0] == "payment-service"
    # The model is asked again exactly when the top suspect changes.
    assert [calls[n] > calls[n - 1] for n in (1, 2, 3)] == [tops[n] != tops[n - 1] for n in (1, 2, 3)]
    for post in posts[1:]:
        assert f"Part of the same incident as “{incident.title}”" in slack.text(post)
        assert posts[0].ts.replace(".", "") in slack.text(post)


async def test_a_repeat_links_back_and_a_recovery_is_noted_with_no_model_call():
    now = utc_now()
    async with open_office(clock=lambda: now) as office, office.bot() as bot:
        slack = office.slack
        first = slack.alert(firing("checkout"))
        await slack.answered(first)
        calls = len(office.model.requests)
        now += timedelta(minutes=25)
        repeat = await slack.answered(slack.alert(firing("checkout")))
        slack.edit(first, {"text": firing("checkout").replace("FIRING", "RESOLVED")})
        await slack.until(lambda: "**Recovered** after 25 min" in slack.text(first))
        [investigation] = await investigations(bot)

    assert f"({investigation.url})" in repeat
    assert len(office.model.requests) == calls


async def test_briefs_and_people_do_not_wait_for_a_model_slot_and_a_waiting_run_can_be_stopped():
    model = Held("High error rate")
    async with open_office(script=model, alerts={"model_slots": 1}) as office, office.bot():
        slack = office.slack
        posts = [slack.alert(firing("a"))]
        await slack.until(lambda: office.model.requests)
        posts += [slack.alert(firing(name)) for name in "bc"]

        assert "Nothing is wrong." in await slack.answered(slack.dm("who is on call?"))
        await slack.until(lambda: all("Not checked" in slack.text(post) for post in posts))
        slack.say("stop", thread=posts[2])
        await slack.until(lambda: "stopped on request" in slack.text(posts[2]))
        assert len(office.model.requests) == 2

        model.release.set()
        for post in posts[:2]:
            assert "A fault in the service itself" in await slack.answered(post)


async def test_follow_ups_are_answered_in_the_order_asked():
    model = Held("first question")
    async with open_office(script=model) as office, office.bot():
        slack = office.slack
        first = slack.mention("first question")
        await slack.until(lambda: office.model.requests)
        slack.mention("second question", thread=first)
        await slack.until(lambda: len(slack.replies(first)) == 2)
        await asyncio.sleep(0.3)
        assert len(office.model.requests) == 1

        model.release.set()

        await slack.until(lambda: slack.text(first).count("Nothing is wrong.") == 2)


async def test_shadow_mode_answers_in_its_own_channel_only():
    async with open_office(alerts={"shadow_channel": "#shadow"}) as office:
        slack = office.slack
        slack.workspace.channel("shadow")
        async with office.bot():
            post = slack.alert(firing("checkout"))
            [thread] = await slack.until(lambda: opened_threads(slack, "shadow"))

            assert "Likely cause" in await slack.answered(thread)
            assert slack.replies(post) == []


async def test_a_run_that_fails_says_so_without_the_secret(monkeypatch, tmp_path):
    async def explode(*_):
        raise RuntimeError("cannot reach postgres://app:hunter2@db/app")

    monkeypatch.setattr(Investigator, "answer", explode)
    async with open_office() as office, office.bot(drain_seconds=5, SRE_DATA_DIR=str(tmp_path)):
        text = await office.slack.answered(office.slack.alert(firing("checkout")))

    assert "I could not finish" in text
    assert "RuntimeError" in text
    assert "hunter2" not in text
    assert not any(b"hunter2" in path.read_bytes() for path in tmp_path.iterdir())
