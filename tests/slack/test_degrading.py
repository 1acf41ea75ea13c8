"""What is optional may fail without costing the answer, and what guards access fails closed."""

import pytest

from sre_bot.domain.events import Briefed
from tests.slack.app_harness import FIRING, brief, lacking, query, running

SUMMARY = "The deploy broke checkout"


@pytest.mark.parametrize(
    ("methods", "status"),
    [
        ("users.conversations conversations.info", 200),
        ("conversations.list conversations.info", 404),
        ("conversations.list users.conversations", 200),
        ("chat.startStream chat.delete conversations.replies", 404),
        ("chat.appendStream chat.stopStream", 200),
        ("chat.update", 200),
    ],
)
async def test_the_answer_arrives_once_without_these_methods(slack, tmp_path, methods, status):
    lacking(slack, *methods.split(), status=status)
    async with running(slack, tmp_path, catches_up=False) as rig:
        for posted in (slack.alert(FIRING), slack.mention("why is checkout down?")):
            player = await rig.begin(posted)
            await player.show(query(), Briefed(brief=brief()))
            await player.finish()
            (final,) = [each for each in slack.replies(posted) if each["text"] == SUMMARY]
            assert "Roll back checkout" in str(final["blocks"])


async def test_a_channel_that_slack_will_not_describe_gets_no_findings(rig, slack):
    lacking(slack, "conversations.info", "conversations.list", "users.conversations")
    assert "who can read this channel" in await slack.answered(slack.mention("why?", "elsewhere"))
    assert await rig.accepted() == []


async def test_a_thread_that_cannot_be_read_is_said_to_be_so(rig, slack):
    slack.mention("and now?", thread=slack.say("checkout is down"))
    (run,) = await rig.accepted()
    lacking(slack, "conversations.replies")
    assert "could not be read" in (await rig.app.surface.transcript(run.place))[0].text
