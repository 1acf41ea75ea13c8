from datetime import timedelta

import pytest
from aiohttp import web

from sre_bot.config.settings import settings_from
from sre_bot.demo.slack.server import serve_slack
from sre_bot.demo.slack.workspace import BOT_ID, BOT_USER
from sre_bot.demo.world import World, Writing
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import PUBLIC, Caller
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.registry import load_sources
from sre_bot.sql.layer import DataLayer
from tests.slack.app_harness import lacking


@pytest.fixture
async def slack():
    now = utc_now()
    note = Writing("chat", now - timedelta(days=2), "priya", "checkout ran out of connections")
    async with serve_slack(World(now, notes=[note])) as slack:
        slack.workspace.channel("security", "private")
        slack.workspace.channel("finance", joined=False)
        for channel in ("security", "finance"):
            slack.say(f"checkout in {channel}", channel)
        slack.dm("checkout in a DM")
        slack.post({"user": BOT_USER, "bot_id": BOT_ID, "text": "checkout, says the bot"})
        yield slack


@pytest.fixture
async def ask(slack):
    async with DataLayer(load_sources(settings_from(slack.variables))) as data:
        yield lambda sql, scope=PUBLIC, **limits: data.query(sql, Caller(scope=scope, **limits))


def column(result, name):
    assert result.report.complete, result.report
    return sorted(row[name] for row in result.records())


async def test_a_private_channel_is_seen_only_from_within_and_dms_never(slack, ask):
    private, dm = slack.workspace.channel("security").id, slack.workspace.channel("dm-dana").id
    public = ["checkout ran out of connections"]
    for sql in (
        "SELECT text FROM slack.messages",
        "SELECT text FROM sre.discussions WHERE search = 'Checkout'",
    ):
        assert column(await ask(sql, private), "text") == ["checkout in security", *public]
        assert column(await ask(sql), "text") == column(await ask(sql, dm), "text") == public
    for name, scope in (("security", PUBLIC), (private, PUBLIC), (dm, dm), ("finance", PUBLIC)):
        for table in ("messages WHERE", "thread_replies WHERE thread_ts = '1.0' AND"):
            result = await ask(f"SELECT text FROM slack.{table} channel = '{name}'", scope)
            assert (result.report.outcome, result.records()) == (Outcome.DENIED, [])


async def test_what_cannot_be_read_is_stated(ask):
    channels = await ask("SELECT name, readable FROM slack.channels")
    assert {row["name"]: row["readable"] for row in channels.records()} == {
        "alerts": True,
        "engineering": True,
        "finance": False,
    }
    notes = (await ask("SELECT count(*) FROM slack.messages")).report.notes
    assert any("only where the bot has joined: #alerts, #engineering" in note for note in notes)


async def test_messages_threads_and_users_across_pages(slack, ask):
    slack.api.reads.page_cap = 2
    alert = slack.post(
        {"bot_id": "B1", "username": "Grafana", "attachments": [{"title": "Disk", "text": "full"}]}
    )
    replies = [slack.say(f"reply {number}", thread=alert, user=f"person{number}") for number in range(5)]
    for name in ("alerts", "#alerts", alert.channel):
        found = await ask(f"SELECT user, text, reply_count FROM slack.messages WHERE channel = '{name}'")
        assert found.records() == [{"user": "Grafana", "text": "Disk\nfull", "reply_count": 5}]
    thread = await ask(
        f"SELECT * FROM slack.thread_replies WHERE channel = 'alerts' AND thread_ts = '{alert.ts}'"
    )
    assert column(thread, "user") == ["Grafana", *(f"person{number}" for number in range(5))]
    link = slack.api.reads.permalink({"channel": alert.channel, "message_ts": replies[0].ts})["permalink"]
    assert link in column(thread, "url")
    assert "person4" in column(await ask("SELECT name FROM slack.users WHERE NOT is_bot"), "name")


async def test_discussions_finds_replies_to_an_alert_in_few_calls_and_says_what_it_skipped(slack, ask):
    alert = slack.alert("[FIRING] payment-service is slow")
    slack.say("it was the pool again", thread=alert)
    slack.mention("why is payment-service slow?")
    for number in range(30):
        slack.workspace.channel(f"team-{number}")
    sql = "SELECT author, title, text FROM sre.discussions WHERE search = '{}'"
    result = await ask(sql.format("payment-service"), max_pages=1)
    assert result.records() == [{"author": "dana", "title": "#alerts", "text": "it was the pool again"}]
    assert result.report.api_calls <= 9
    assert (result.report.outcome, "27 more channels" in str(result.report)) == (Outcome.PARTIAL, True)


async def test_a_question_searches_more_channels_than_a_brief_and_survives_one_that_fails(slack, ask):
    for number in range(20):
        slack.say(f"the ledger, part {number}", f"team-{number}")
    sql = "SELECT text FROM sre.discussions WHERE search = '{}'"
    broken = slack.workspace.channel("team-3").id
    slack.stand_in.intercept = lambda request: (
        web.json_response({"ok": False, "error": "not_in_channel"}) if broken in request.path_qs else None
    )
    result = await ask(sql.format("ledger"))
    assert (len(result.records()), result.report.outcome) == (19, Outcome.PARTIAL)
    assert "not_in_channel" in str(result.report)


async def test_messages_are_read_without_the_methods_that_only_save_calls(slack, ask):
    lacking(slack, "users.conversations", "users.list")
    found = await ask("SELECT user, text FROM slack.messages")
    assert found.records() == [{"user": "priya", "text": "checkout ran out of connections"}]


async def test_a_missing_scope_is_named(slack, ask):
    slack.api.scopes.remove("channels:history")
    assert "add the scope channels:history" in str((await ask("SELECT text FROM slack.messages")).report)
