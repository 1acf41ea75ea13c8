import asyncio
import json
from datetime import timedelta

import pytest
from aiohttp import ClientSession, web

from sre_bot.demo.slack.workspace import BOT_USER
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import PUBLIC
from sre_bot.slack.client import connection
from sre_bot.slack.inbound import missed
from tests.slack.app_harness import FIRING, Clock, history_reads, running

RESOLVED = "[RESOLVED] Checkout error rate is high"


async def kinds(rig):
    return [run.kind for run in await rig.accepted()]


async def test_an_apps_alert_counts_only_in_an_alert_channel(rig, slack):
    slack.alert(FIRING, channel="random")
    slack.say(FIRING)
    posted = slack.alert(FIRING)
    (run,) = await rig.accepted()
    assert (run.kind, run.place.thread_ts, run.place.user) == ("alert", posted.ts, None)


async def test_an_incoming_webhook_is_an_alert(rig, slack):
    async with ClientSession() as session:
        await session.post(slack.webhook_url(), json={"attachments": [{"title": FIRING, "color": "danger"}]})
    assert await kinds(rig) == ["alert"]


@pytest.mark.parametrize("how", ["edit", "reply"])
async def test_a_recovery_can_be_an_edit_or_a_thread_reply(rig, slack, how):
    posted = slack.alert(FIRING)
    await rig.accepted()
    slack.edit(posted, {"text": RESOLVED}) if how == "edit" else slack.alert(RESOLVED, thread=posted)
    _, notice = await rig.accepted()
    assert "Recovered" in notice.text
    assert notice.place.thread_ts == posted.ts


async def test_an_edit_of_an_old_alert_starts_nothing(rig, slack):
    posted = slack.alert(FIRING, at=utc_now() - timedelta(days=3))
    slack.edit(posted, {"text": f"{FIRING} (acknowledged)"})
    assert await kinds(rig) == []


async def test_a_mention_is_one_question_although_it_comes_twice_and_is_edited(rig, slack):
    posted = slack.mention("is 1 &lt; 2?", channel="random")
    await rig.accepted()
    slack.edit(posted, {"text": "<@U0SREBOT01> is 1 &lt; 3?"})
    (run,) = await rig.accepted()
    assert (run.text, run.place.scope) == ("is 1 < 2?", PUBLIC)


async def test_dms_and_private_channels_are_their_own_scope(rig, slack):
    slack.workspace.channel("security", "private")
    first = slack.dm("one")
    posts = [first, slack.dm("two", thread=first), slack.mention("three", channel="security")]
    places = {run.place.ts: run.place for run in await rig.accepted()}
    assert [(places[each.ts].scope, places[each.ts].thread_ts) for each in posts] == [
        (each.channel, each.thread_ts) for each in posts
    ]


async def test_bare_commands_count_only_in_the_bots_threads(rig, slack):
    ours, other = slack.alert(FIRING), slack.say("lunch?")
    await rig.accepted()
    slack.say("stop", thread=other)
    slack.say("we should stop deploying on Fridays", thread=ours)
    assert await kinds(rig) == ["alert"]
    slack.say("stop", thread=ours)
    await rig.accepted()
    assert await rig.store.stop_requested(rig.runs[0].id)
    slack.say("mute 2h", thread=ours)
    assert "Muted" in (await rig.accepted())[-1].text


async def test_the_bot_never_answers_itself(rig, slack):
    await rig.investigated()
    await rig.app.surface.open_thread(rig.runs[0].alert, "key")
    assert await kinds(rig) == ["alert"]


async def test_an_event_is_not_acknowledged_until_it_is_stored(rig, slack, monkeypatch):
    slack.sockets.ack_timeout = 0.3
    write, failures = rig.store.database.write, [OSError("the disk is full")]

    async def failing_once(*arguments):
        if failures:
            raise failures.pop()
        return await write(*arguments)

    monkeypatch.setattr(rig.store.database, "write", failing_once)
    slack.alert(FIRING)
    assert await kinds(rig) == ["alert"]
    assert slack.sockets.redeliveries >= 1


async def test_every_other_event_is_acknowledged(rig, slack):
    for event in (
        {"type": "app_home_opened", "tab": "messages"},
        {"type": "message", "subtype": "x", "channel": "C1"},
    ):
        assert await slack.sockets.send(
            "events_api", {"type": "event_callback", "team_id": "T1", "event": event}
        )


async def test_oversized_messages_are_refused(rig, slack):
    posted = slack.post({"bot_id": "B1", "attachments": [{"title": FIRING, "text": "x" * 300_000}]})
    assert "200,000 characters" in await slack.answered(posted)
    slack.dm("x " * 30_000)
    (notice,) = await rig.accepted()
    assert (notice.kind, "40,000 characters" in notice.text) == ("notice", True)


@pytest.mark.parametrize("question", ["What can you see?", "help", ""])
async def test_the_sources_are_listed_without_a_run(rig, slack, question):
    posted = slack.mention(question)
    assert "**Slack**: channels, messages, thread replies, users" in await slack.answered(posted)
    assert (await kinds(rig), len(slack.replies(posted))) == ([], 1)


@pytest.mark.parametrize("kind", ["guest", "stranger"])
async def test_guests_and_outsiders_are_refused(rig, slack, kind):
    slack.workspace.user("sam", kind)
    thread = slack.alert(FIRING)
    await rig.accepted()
    slack.say("stop", thread=thread, user="sam")
    for posted in (slack.mention("what can you see?", user="sam"), slack.dm("hello", user="sam")):
        assert "only help full members" in await slack.answered(posted)
    assert await kinds(rig) == ["alert"]
    assert not await rig.store.stop_requested(rig.runs[0].id)


async def test_somebody_that_slack_will_not_describe_is_refused(rig, slack):
    slack.api.scopes.remove("users:read")
    assert "will not tell me whether you are a full member" in await slack.answered(slack.dm("hello"))
    assert await kinds(rig) == []


async def test_a_question_waits_out_an_outage_of_the_access_check(rig, slack):
    slack.sockets.ack_timeout, slack.sockets.retry_delays = 1, (0,)
    slack.stand_in.intercept = lambda request: (
        None if slack.sockets.redeliveries else web.Response(status=503)
    )
    slack.dm("what changed?")
    assert await kinds(rig) == ["question"]


async def test_a_shared_channel_needs_configuring(slack, tmp_path):
    slack.workspace.channel("partners", shared=True)
    slack.workspace.channel("vendor", shared=True)
    async with running(slack, tmp_path, {"access": {"shared_channels": ["#vendor"]}}) as rig:
        assert "shared with another organisation" in await slack.answered(slack.mention("hi", "partners"))
        allowed = slack.mention("what changed?", "vendor")
        assert [run.place.channel for run in await rig.accepted()] == [allowed.channel]


async def test_an_alert_channel_that_becomes_shared_gets_no_findings(rig, slack):
    slack.workspace.channel("alerts").shared = True
    assert "shared with another organisation" in await slack.answered(slack.alert(FIRING))
    assert await kinds(rig) == []


async def test_the_list_of_askers_narrows(slack, tmp_path):
    async with running(slack, tmp_path, {"access": {"ask": [slack.workspace.user("dana").id]}}) as rig:
        assert "access.ask" in await slack.answered(slack.dm("hello", user="sam"))
        slack.dm("what changed?", user="dana")
        assert await kinds(rig) == ["question"]


async def test_a_first_start_digs_up_nothing_and_a_later_one_catches_up(slack, tmp_path, eager_catch_up):
    slack.sockets.deaf, clock = True, Clock()
    slack.alert("[FIRING] Before the bot was installed", at=utc_now() - timedelta(minutes=5))
    async with running(slack, tmp_path) as rig:
        await slack.until(lambda: history_reads(slack) > 1)
        assert rig.runs == []
    slack.alert("[FIRING] Too long ago", at=utc_now() + timedelta(minutes=10))
    slack.alert(FIRING, at=utc_now() + timedelta(minutes=100))
    clock.ahead = timedelta(hours=2)
    async with running(slack, tmp_path, clock=clock) as rig:
        await slack.until(lambda: rig.runs)
        assert [run.alert.title for run in rig.runs] == ["Checkout error rate is high"]


@pytest.mark.parametrize("how", ["edit", "reply"])
async def test_a_deaf_socket_loses_nothing(slack, tmp_path, eager_catch_up, how):
    slack.sockets.deaf, slack.api.reads.page_cap = True, 2
    async with running(slack, tmp_path) as rig:
        posted = slack.alert(FIRING)
        for number in range(5):
            slack.say(f"chatter {number}")
        await slack.until(lambda: rig.runs)
        slack.edit(posted, {"text": RESOLVED}) if how == "edit" else slack.alert(RESOLVED, thread=posted)
        await slack.until(lambda: len(rig.runs) == 2)
        slack.mention("is it over?", thread=posted)
        await slack.until(lambda: len(rig.runs) == 3)
        assert [run.kind for run in rig.runs] == ["alert", "notice", "question"]


async def test_two_sockets_share_the_events(slack, tmp_path):
    async with running(slack, tmp_path) as one, running(slack, tmp_path) as two:
        questions = [slack.mention(f"question {number}") for number in range(6)]
        refused = slack.mention("help")
        await slack.sockets.settled()
        assert sorted(run.place.ts for run in one.runs + two.runs) == [each.ts for each in questions]
        assert len(slack.replies(refused)) == 1


async def test_readiness_follows_the_socket(rig, slack, monkeypatch):
    async def becomes(ready):
        async with asyncio.timeout(15):
            while await rig.app.ready() != ready:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    assert await rig.app.ready()
    slack.stand_in.latency = 0.2
    await slack.sockets.drop()
    await becomes(ready=False)
    assert await rig.app.alive()
    monkeypatch.setattr(connection, "RESTART_AFTER_SECONDS", 0)
    assert not await rig.app.alive()
    await becomes(ready=True)
    slack.stand_in.latency = 0
    slack.dm("still there?")
    assert await kinds(rig) == ["question"]


async def test_a_socket_that_slack_retires_is_replaced(rig, slack):
    (old,) = slack.sockets.open
    await slack.sockets.disconnect()
    await slack.until(lambda: slack.sockets.open and old not in slack.sockets.open, timeout=10)
    slack.dm("still there?")
    assert await kinds(rig) == ["question"]


async def test_the_transcript_is_whole_named_and_redacted(rig, slack):
    slack.api.reads.page_cap = 3
    posted, player = await rig.investigated()
    for number in range(7):
        slack.say(f"note {number} password=hunter2secret", thread=posted)
    messages = await rig.app.surface.transcript(player.run.place)
    assert [message.own for message in messages] == [False, True, True] + [False] * 7
    assert (messages[-1].author, messages[-1].text[:6]) == ("dana", "note 6")
    assert "hunter2secret" not in json.dumps([message.text for message in messages])


async def test_questions_from_while_the_bot_was_down_are_answered_after_a_start(slack, tmp_path):
    slack.sockets.deaf = True
    slack.dm("from before the bot was installed")
    old = slack.say("checkout is slow", "engineering")
    async with running(slack, tmp_path) as rig:
        await until_stored(lambda: rig.store.mark("slack:heard"))
    slack.workspace.user("visitor", "guest")
    slack.say("not for the bot", "engineering")
    slack.mention("in a channel", "engineering")
    slack.mention("in a thread", thread=old)
    refused = slack.dm("from a guest", user="visitor")
    slack.dm("in a DM", user="sam")
    async with running(slack, tmp_path) as rig:
        await slack.until(lambda: len(rig.runs) == 3)
        assert "only help full members" in await slack.answered(refused)
        assert {run.text for run in rig.runs} == {"in a channel", "in a thread", "in a DM"}


async def test_a_question_from_a_gap_in_the_socket_is_answered(slack, tmp_path, monkeypatch):
    monkeypatch.setattr(missed, "INTERVAL_SECONDS", 0.02)
    slack.sockets.deaf = True
    async with running(slack, tmp_path) as rig:
        await until_stored(lambda: rig.store.mark("slack:heard"))
        slack.dm("anybody there?")
        monkeypatch.setattr(connection, "GAP_SECONDS", 0)
        await slack.until(lambda: rig.runs)
        assert [run.text for run in rig.runs] == ["anybody there?"]


async def until_stored(read):
    async with asyncio.timeout(10):
        while not await read():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_workflow_is_answered_once_it_is_listed_and_told_so_until_then(slack, tmp_path):
    def mention(channel, **sender):
        text = f"<@{BOT_USER}> check checkout"
        return slack.post({"subtype": "bot_message", "bot_id": "B0FLOW", "text": text, **sender}, channel)

    async with running(slack, tmp_path, {"access": {"apps": ["Wf0LISTED"]}}) as rig:
        other_bot = mention("engineering")
        assert "Wf0OTHER" in await slack.answered(mention("engineering", workflow_id="Wf0OTHER"))
        for channel in ("engineering", "alerts"):
            mention(channel, workflow_id="Wf0LISTED")
        assert [(run.kind, run.text) for run in await rig.accepted()] == [("question", "check checkout")] * 2
        assert slack.replies(other_bot) == []
