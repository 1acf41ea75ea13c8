from datetime import timedelta

from sre_bot.demo.slack.limits import shown_text
from sre_bot.demo.slack.server import buttons
from tests.slack.app_harness import FIRING, Clock, query, running


async def offers(slack, posted, *expected):
    def labels():
        return tuple(each["text"]["text"] for message in slack.replies(posted) for each in buttons(message))

    await slack.until(lambda: labels() == expected, timeout=5)


async def test_stop_asks_the_run_to_end(rig, slack):
    for posted in (slack.alert(FIRING), slack.dm("why?")):
        player = await rig.begin(posted)
        await slack.press(posted, "Stop")
        assert await rig.store.stop_requested(player.run.id)


async def test_queries_opens_every_query_in_full(rig, slack):
    posted = slack.alert(FIRING)
    player = await rig.begin(posted)
    await player.show(*(query(number, sql=f"SELECT {number} <> 0") for number in range(1, 121)))
    await player.finish()
    await slack.press(posted, "Queries (120)")
    texts = list(shown_text(slack.api.writes.modals[-1]["blocks"]))
    assert texts[:2] == ["✓ Q1 Count the errors · 3 rows", "SELECT 1 <> 0"]
    assert "99 of 120" in texts[-1]


async def test_the_first_decision_wins_after_a_restart_and_names_who_made_it(slack, tmp_path):
    async with running(slack, tmp_path) as rig:
        posted, player = await rig.investigated()
        assert "executes nothing" in slack.text(posted)
    async with running(slack, tmp_path) as rig:
        slack.stand_in.latency = 0.05
        await slack.press(posted, "Approve")
        await slack.press(posted, "Reject", user="sam")
        await offers(slack, posted, "Right", "Wrong", "Queries (1)")
        assert (await rig.store.feedback(player.run.id)).decision.approved
    assert f"✅ <@{slack.workspace.user('dana').id}> approved this fix" in slack.text(posted)
    assert "the first decision stands" in slack.api.writes.ephemerals[0]["text"]


async def test_a_proposal_expires(slack, tmp_path):
    clock = Clock()
    async with running(slack, tmp_path, clock=clock) as rig:
        posted, player = await rig.investigated()
        clock.ahead = timedelta(hours=4, minutes=1)
        await slack.press(posted, "Approve")
        await offers(slack, posted, "Right", "Wrong", "Queries (1)")
        assert (await rig.store.feedback(player.run.id)).decision is None
        assert "expired after 4 hours" in slack.text(posted)


async def test_buttons_obey_the_access_rules(slack, tmp_path):
    slack.workspace.user("guest", "guest")
    async with running(slack, tmp_path, {"access": {"approve": [slack.workspace.user("lead").id]}}) as rig:
        posted, player = await rig.investigated()
        await slack.press(posted, "Approve")
        for label in ("Wrong", "Queries (1)"):
            await slack.press(posted, label, user="guest")
        feedback = await rig.store.feedback(player.run.id)
        assert (feedback.decision, feedback.verdict, slack.api.writes.modals) == (None, None, [])
        assert len(slack.api.writes.ephemerals) == 3
        await slack.press(posted, "Approve", user="lead")
        assert (await rig.store.feedback(player.run.id)).decision.approved


async def test_wrong_marks_the_answer_withdraws_the_fix_and_offers_another_look(rig, slack):
    posted, _ = await rig.investigated()
    await slack.press(posted, "Right")
    await offers(slack, posted, "Approve", "Reject", "Wrong", "Queries (1)")
    await slack.press(posted, "Wrong")
    await offers(slack, posted, "Look again", "Give the cause or a hint", "Queries (1)")
    await slack.submit({"cause": {"value": "An expired certificate <!here>"}})
    await slack.until(lambda: "Real cause: An expired certificate" in slack.text(posted))
    text = slack.text(posted)
    assert text.index("marked this answer wrong") < text.index("## Summary")
    assert "<!here>" not in text
    await slack.press(posted, "Look again")
    assert "An expired certificate" in rig.runs[-1].text
