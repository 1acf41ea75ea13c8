"""A stand-in that accepts anything would prove nothing."""

import pytest
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient


def markdown(*texts):
    return {"text": "x", "blocks": [{"type": "markdown", "text": text} for text in texts]}


@pytest.fixture
def refused(slack):
    client = AsyncWebClient(slack.variables["SLACK_BOT_TOKEN"], slack.variables["SLACK_API_URL"])
    client.proxy = None

    async def call(method, **arguments):
        try:
            await client.api_call(method, json={"channel": slack.workspace.channel("alerts").id, **arguments})
        except SlackApiError as error:
            return error.response["error"]
        return None

    return call


async def test_message_limits(refused):
    assert await refused("chat.postMessage", **markdown("x" * 12_000)) is None
    assert await refused("chat.postMessage", **markdown("x" * 6_000, "x" * 6_001)) == "msg_blocks_too_long"
    assert await refused("chat.postMessage", **markdown("# a\nb\n" * 25)) is None
    assert await refused("chat.postMessage", **markdown("# a\nb\n" * 26)) == "invalid_blocks"
    assert await refused("chat.postMessage", **markdown("|a|\n|-|\n" + "|1|\n" * 100)) == "invalid_blocks"


async def test_stream_rules(slack, refused):
    posted = slack.say("hello")
    start = {"thread_ts": posted.ts, "chunks": [{"type": "markdown_text", "text": "x"}]}
    assert await refused("chat.startStream", **start) == "missing_recipient_user_id"
    await refused(
        "chat.startStream", **start, recipient_user_id=slack.workspace.user("dana").id, recipient_team_id="T1"
    )
    ts = slack.replies(posted)[0]["ts"]
    assert await refused("chat.appendStream", ts=ts, markdown_text="x") == "streaming_mode_mismatch"
    assert await refused("chat.update", ts=ts, text="x") == "streaming_state_conflict"
    slack.api.writes.stream_lifetime = 0
    assert await refused("chat.stopStream", ts=ts) == "message_not_in_streaming_state"
    assert await refused("chat.update", ts=ts, text="x" * 4001) == "msg_too_long"


async def test_rate_limits(slack, refused):
    slack.api.rate_limits.enabled, slack.api.rate_limits.speed = True, 0.01
    assert [await refused("chat.postMessage", text="x") for _ in range(2)] == [None, "ratelimited"]
