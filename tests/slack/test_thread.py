import asyncio
import json
import re

import pytest
from aiohttp import web

from sre_bot.demo.slack.server import buttons, is_complete, shown
from sre_bot.domain.alert import Alert
from sre_bot.domain.assessment import Answer, Claim
from sre_bot.domain.base import utc_now
from sre_bot.domain.brief import Curve
from sre_bot.domain.events import Briefed, Drafted, Finished, RunState, Started
from sre_bot.domain.run import Undeliverable
from sre_bot.slack.client import directory
from sre_bot.slack.client.api import SlackUnavailable
from tests.slack.app_harness import FIRING, answer, brief, query, running

LONG = [f"Finding {number} " + "detail " * 60 for number in range(60)]


def labels(slack, posted):
    return [button["text"]["text"] for message in slack.replies(posted) for button in buttons(message)]


def calls(slack, method):
    return [arguments for name, arguments in slack.api.accepted if name == method]


async def shows(slack, posted, text):
    await slack.until(lambda: text in slack.text(posted), timeout=10)


async def test_an_alerts_thread_from_first_reply_to_assessment(rig, slack):
    posted = slack.alert(FIRING)
    player = await rig.begin(posted)
    assert "Investigating: Checkout error rate is high" in slack.text(posted)
    await player.show(query(done=False))
    await shows(slack, posted, "running `SELECT count(*) FROM sre.logs`")
    await player.show(query())
    await shows(slack, posted, "Q1 Count the errors · 3 rows")
    await player.show(Briefed(brief=brief()))
    await shows(slack, posted, "the morning deploy")
    await player.show(Drafted(attempt=1, answer=answer(done=False)))
    await shows(slack, posted, "## Evidence")
    assert labels(slack, posted) == ["Stop"]
    await player.finish()

    first, second = slack.replies(posted)
    assert first["text"] == "Top suspect: checkout: the morning deploy"
    assert second["text"] == "The deploy broke checkout"
    assert "SELECT" not in slack.text(posted)
    assert labels(slack, posted) == ["Approve", "Reject", "Right", "Wrong", "Queries (1)"]
    assert (slack.api.refused, calls(slack, "chat.startStream")) == ([], [])


@pytest.mark.parametrize("how", ["dm", "mention"])
async def test_a_question_is_streamed_with_task_cards_into_one_message(rig, slack, how):
    posted = getattr(slack, how)("why is checkout failing?")
    player = await rig.begin(posted)
    await player.show(query(), Drafted(attempt=1, answer=answer(done=False)))
    await shows(slack, posted, "## Evidence")
    (message,) = slack.replies(posted)
    (plan,) = [block for block in message["blocks"] if block["type"] == "plan"]
    assert [(task["details"], task["output"]) for task in plan["tasks"]] == [(query().sql, "3 rows")]
    assert slack.api.writes.is_streaming(message["ts"])
    await player.finish()
    assert is_complete(slack.replies(posted))
    assert (len(slack.replies(posted)), slack.text(posted).count("## Summary")) == (1, 1)
    assert slack.api.refused == []


@pytest.mark.parametrize("trouble", ["expired", "rewritten", "too many queries", "too long"])
async def test_a_stream_that_cannot_go_on_becomes_an_edited_message(rig, slack, trouble):
    posted = slack.dm("why?")
    player = await rig.begin(posted)
    await player.show(Drafted(attempt=1, answer=answer("First thought", findings=("One",), done=False)))
    await shows(slack, posted, "First thought")
    slack.api.writes.stream_lifetime = 0 if trouble == "expired" else 300
    await player.show(*(query(number) for number in range(1, 61) if trouble == "too many queries"))
    summary = "Second thought" if trouble == "rewritten" else "First thought"
    findings = ("One", *(LONG if trouble == "too long" else ()), "The last finding")
    await player.show(Drafted(attempt=2, answer=answer(summary, findings, done=False)))
    await shows(slack, posted, "The last finding")
    assert slack.text(posted).count(" thought") == 1
    await player.finish(answer(summary, findings))
    assert is_complete(slack.replies(posted))
    assert all(finding.strip() in slack.text(posted) for finding in findings)
    assert {error for _, error in slack.api.refused} <= {"message_not_in_streaming_state"}


@pytest.mark.parametrize("assessed", [False, True])
async def test_a_questions_brief_gives_way_only_to_a_card_and_a_full_assessment(rig, slack, assessed):
    posted = slack.dm("why?")
    player = await rig.begin(posted)
    await player.show(Briefed(brief=brief()))
    await player.finish(answer() if assessed else Answer(body=Claim(text="No model is set.")))
    assert ("**Top suspect:**" in slack.text(posted), "*Owner:*" in slack.text(posted)) == (
        not assessed,
        assessed,
    )


async def test_a_refused_stream_falls_back_to_a_post(rig, slack):
    refusal = {"ok": False, "error": "channel_type_not_supported"}
    slack.stand_in.intercept = lambda request: (
        web.json_response(refusal) if "Stream" in request.path else None
    )
    posted = slack.dm("why?")
    await (await rig.begin(posted)).finish()
    assert (len(slack.replies(posted)), "## Summary" in slack.text(posted)) == (1, True)


async def test_a_shorter_later_attempt_removes_the_surplus_messages(rig, slack):
    posted = slack.alert(FIRING)
    player = await rig.begin(posted)
    await player.show(Briefed(brief=brief()), Drafted(attempt=1, answer=answer(findings=LONG, done=False)))
    await shows(slack, posted, "Finding 59")
    await player.finish()
    assert (len(slack.replies(posted)), "Finding" in slack.text(posted)) == (2, False)


async def test_a_long_document_is_posted_whole(rig, slack):
    posted = slack.dm("stop")
    (run,) = await rig.accepted()
    document = "\n\n".join(f"## Part {number}\n\n{'word ' * 100}end" for number in range(100))
    await rig.app.surface.view(run.model_copy(update={"text": document})).show(
        Finished(), RunState(finished=True)
    )
    assert (slack.text(posted), slack.api.refused) == (document, [])


async def test_markdown_that_slack_rejects_is_sent_as_plain_text(rig, slack):
    def refuse_markdown(request):
        is_markdown = b'"markdown"' in slack.stand_in.calls[-1].body
        return web.json_response({"ok": False, "error": "invalid_blocks"}) if is_markdown else None

    slack.stand_in.intercept = refuse_markdown
    posted, _ = await rig.investigated()
    assert "The deploy broke checkout" in slack.text(posted)


async def test_others_text_is_inert_in_every_field(rig, slack):
    hostile = "<!channel> <@U000000001> @here <https://evil.example/x|docs> [a](https://evil.example/y)"
    alert, question = slack.alert(FIRING), slack.dm("why?")
    for posted in (alert, question):
        player = await rig.begin(posted)
        await player.show(Started(title=hostile), query(sql=hostile, purpose=hostile))
        await shows(slack, posted, "3 rows")
        await player.show(Briefed(brief=brief(hostile)))
        await player.finish(answer(hostile, [hostile]))
    await rig.app.surface.open_thread(Alert(title=hostile, text=hostile, time=utc_now()), "key")
    sent = json.dumps([arguments for _, arguments in slack.api.accepted], ensure_ascii=False)
    outside_code = re.sub("`[^`]*`", "", sent)
    assert not re.search(r"<(?!!date\^\d+\^)[!@]|@here|<https", sent)
    assert "https://evil" not in outside_code
    assert all(
        post["unfurl_links"] is post["unfurl_media"] is False for post in calls(slack, "chat.postMessage")
    )


async def test_an_update_refreshes_the_card_and_posts_nothing(rig, slack):
    posted, look = await rig.investigated()
    update = look.run.model_copy(update={"id": "update", "kind": "update", "points_to": look.run.id})
    await rig.store.add_run(update)
    del look
    await rig.player(update).show(Started(title="CPU"), Briefed(brief=brief("the pool", users=7)), Finished())
    await shows(slack, posted, "at least 7 users")
    _, second = slack.replies(posted)
    assert "The deploy broke checkout" in shown(second)


async def test_the_chart_is_posted_once_for_an_incident(rig, slack):
    now = int(utc_now().timestamp())
    times = tuple(range(now - 600, now, 60))
    curve = Curve(service="checkout", metric="errors", times=times, values=tuple(range(10)), alerting=True)
    posted = slack.alert(FIRING)
    player = await rig.begin(posted)
    for suspect in ("one", "two"):
        await player.show(Briefed(brief=brief(suspect, curves=(curve,))))
        await shows(slack, posted, f"checkout: {suspect}")
    await player.finish()
    await slack.until(lambda: any("files" in message for message in slack.replies(posted)))
    (upload,) = slack.api.writes.files.values()
    assert upload["content"].startswith(b"\x89PNG")


async def test_a_storms_charts_wait_for_its_last_answer_and_all_arrive(rig, slack):
    now = int(utc_now().timestamp())
    times = tuple(range(now - 600, now, 60))
    curve = Curve(service="checkout", metric="errors", times=times, values=tuple(range(10)), alerting=True)
    posts = [slack.alert(f"[FIRING] Trouble {name}\nservice: {name}-api") for name in "abcde"]
    players = [await rig.begin(posted) for posted in posts]
    for posted, player in zip(posts, players, strict=True):
        await player.show(Briefed(brief=brief("one", curves=(curve,))))
        await shows(slack, posted, "checkout: one")
    for player in players[:-1]:
        await player.finish()
    await asyncio.sleep(1.5)
    assert not slack.api.writes.files

    await players[-1].finish()
    await slack.until(lambda: len(slack.api.writes.files) == len(posts))


async def test_a_post_whose_reply_was_lost_is_found_instead_of_repeated(rig, slack):
    slack.api.after_call = lambda method, _: (
        web.Response(status=502) if method == "chat.postMessage" else None
    )
    posted, _ = await rig.investigated()
    assert len(calls(slack, "chat.postMessage")) == 2
    assert is_complete(slack.replies(posted))


@pytest.mark.parametrize("how", ["alert", "dm"])
@pytest.mark.parametrize("writes", range(1, 6))
async def test_a_crash_after_any_write_leaves_one_finished_answer(slack, tmp_path, how, writes):
    crashed, count = asyncio.Event(), iter(range(writes - 1, -100, -1))

    def crash(method, _):
        if method.startswith("chat.") and next(count) <= 0:
            crashed.set()
            slack.stand_in.intercept = lambda request: web.Response(status=503)
            return web.Response(status=503)
        return None

    async def play(player):
        for event in (
            Started(title="x"),
            Briefed(brief=brief()),
            Drafted(attempt=1, answer=answer(done=False)),
        ):
            await player.show(event)
            await asyncio.sleep(0.03)
        await player.finish(answer(findings=LONG, model="m"))

    async with running(slack, tmp_path) as rig:
        posted = getattr(slack, how)(FIRING)
        (run,) = await rig.accepted()
        slack.api.after_call = crash
        playing = asyncio.create_task(play(rig.player(run)))
        await asyncio.wait_for(crashed.wait(), 10)
        playing.cancel()
    slack.api.after_call = slack.stand_in.intercept = None
    before = [message["ts"] for message in slack.replies(posted)]
    async with running(slack, tmp_path) as rig:
        await rig.player(run).finish(answer(findings=LONG, model="m"))
    after = slack.replies(posted)
    assert [message["ts"] for message in after][: len(before)] == before
    assert is_complete(after)
    assert (slack.text(posted).count("Finding 59"), "Stop" in labels(slack, posted)) == (1, False)


async def test_a_deleted_message_does_not_swallow_the_answer(rig, slack):
    posted = slack.alert(FIRING)
    player = await rig.begin(posted)
    slack.workspace.delete(slack.workspace.channel("alerts"), slack.replies(posted)[0]["ts"])
    await player.finish()
    assert "The deploy broke checkout" in slack.text(posted)


async def test_a_channel_that_is_shared_during_a_run_gets_no_findings(slack, tmp_path, monkeypatch):
    monkeypatch.setattr(directory, "REMEMBER_SECONDS", 0)
    async with running(slack, tmp_path) as rig:
        posted = slack.alert(FIRING)
        player = await rig.begin(posted)
        slack.workspace.channel("alerts").shared = True
        await player.show(Briefed(brief=brief()))
        await player.finish()
    assert slack.text(posted) == directory.SHARED_REFUSAL


async def test_an_archived_channel_does_not_hold_a_run_for_ever(rig, slack):
    player = await rig.begin(slack.alert(FIRING))
    slack.workspace.channel("alerts").archived = True
    with pytest.raises(Undeliverable, match="is_archived"):
        await asyncio.wait_for(player.finish(), 5)
    assert slack.api.refused == [("chat.postMessage", "is_archived")]


async def test_under_real_limits_a_storm_is_all_answered_and_a_person_goes_first(rig, slack):
    alerts = [slack.alert(f"[FIRING] Rule{number} fired") for number in range(50)]
    question = slack.mention("what is going on?")
    runs = sorted(await rig.accepted(), key=lambda run: run.by_person)
    slack.api.rate_limits.enabled, slack.api.rate_limits.speed = True, 60
    ended = []

    async def play(run):
        player = rig.player(run)
        await player.show(Started(title="x"), query(), Briefed(brief=brief()))
        await asyncio.sleep(0.3)
        await player.show(Drafted(attempt=1, answer=answer(done=False)))
        await player.finish()
        ended.append(run.kind)

    await asyncio.gather(*map(play, runs))
    assert all(
        is_complete(slack.replies(each)) and "## Summary" in slack.text(each) for each in [*alerts, question]
    )
    assert {error for _, error in slack.api.refused} == {"ratelimited"}
    assert ended.index("question") < 15


async def test_a_webhooks_thread_is_opened_once_in_the_shadow_channel(slack, tmp_path):
    shadow, alert = slack.workspace.channel("shadow", "private"), Alert(title="Disk full", time=utc_now())
    async with running(slack, tmp_path, {"alerts": {"shadow_channel": "#shadow"}}) as rig:
        slack.api.after_call = lambda method, _: web.Response(status=502) if "post" in method else None
        with pytest.raises(SlackUnavailable, match="502"):
            await rig.app.surface.open_thread(alert, "key")
        places = await asyncio.gather(*(rig.app.surface.open_thread(alert, "key") for _ in range(2)))
        assert {(place.channel, place.ts) for place in places} == {(shadow.id, ts) for ts in shadow.messages}
        assert (len(shadow.messages), await rig.app.surface.home_scope()) == (1, shadow.id)
