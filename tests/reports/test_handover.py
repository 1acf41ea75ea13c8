import json
from datetime import timedelta

import pytest
from mcp import Client

from sre_bot.app.client_tools import brief_tool
from sre_bot.app.wiring import open_data, settings_for
from sre_bot.cli.commands.options import Format
from sre_bot.cli.handlers import handover as command
from sre_bot.config.file import Config
from sre_bot.config.settings import settings_from
from sre_bot.domain.base import UserError, utc_now
from sre_bot.investigation.run.reports import write_report
from sre_bot.mcp.server import build_server
from sre_bot.sql.ledger import MemoryLedger
from sre_bot.store.archive import Archive
from sre_bot.store.store import open_store
from tests.intake.timeline import Timeline


@pytest.fixture
def settings(tmp_path):
    return settings_from({"SRE_DATA_DIR": str(tmp_path)})


@pytest.fixture
async def week(settings):
    """A rule that flaps, an incident that a person fixed, one still open and muted, and a private one."""
    async with open_store(settings) as store:
        timeline = Timeline(store)
        timeline.now = utc_now() - timedelta(days=3)
        for _ in range(3):
            await timeline.post("Disk <!channel> *high*", "archive")
            timeline.wait("1m")
            await timeline.post("Disk <!channel> *high*", "archive")
            timeline.wait("1m")
            await timeline.post("Disk <!channel> *high*", "archive", status="recovered")
            timeline.wait("5m")
        timeline.wait("1d")
        await timeline.post("Errors", "payments")
        timeline.fixed = timeline.last
        timeline.wait("20m")
        await timeline.say("I restarted the pods", timeline.fixed)
        timeline.wait("5m")
        await timeline.post("Errors", "payments", status="recovered")
        timeline.wait("46h")
        await timeline.post("Slow", "search")
        await timeline.say("mute 1d", timeline.last)
        await timeline.post("Secret project down", "skunk", timeline.place(channel="G1"))
        timeline.wait("10m")
        yield timeline


async def asked(week, settings, text, thread=None, channel="C1"):
    return await write_report(await week.say(text, thread, channel), week.store, settings, (), week.now)


async def test_a_handover_says_what_is_open_what_happened_what_is_left_and_what_is_noise(week, settings):
    text = await asked(week, settings, "handover")
    head, going, past, loose, _, noise, _ = text.split("\n\n")

    assert "3 incidents, 5 firings, 1 open" in head
    assert ("Slow (search): Firing since" in going, "Nobody has taken it" in going) == (True, True)
    fixed, blip = past.splitlines()[1:]
    assert ("for 25 min" in fixed, "I restarted the pods" in fixed) == (True, True)
    assert ("flapped 2 times" in blip, "no fix on record" in blip) == (True, True)
    assert ("Muted until" in loose, "The cause was never found" in loose, "Disk" in loose) == (
        True,
        True,
        False,
    )
    assert noise.endswith("| 3 | 2 | 3 | 2 min |")
    assert ("<!channel>" in text, "Secret" in text) == (False, False)
    assert "Secret" in await asked(week, settings, "handover", channel="G1")


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ("for the last 12h", "last 12 h: 1 incident"),
        ("since 2 days ago", "last 2 days: 2 incidents"),
        ("for the past week", "last 7 days: 3 incidents"),
        ("since yesterday 09:00", "1 open"),
        ("since monday", "1 open"),
        ("since the dawn of time", "I cannot read"),
    ],
)
async def test_a_handover_goes_back_as_far_as_it_is_asked_to(week, settings, period, expected):
    assert expected in await asked(week, settings, f"handover {period}")


async def test_the_command_shows_everything_and_makes_no_database(
    week, settings, monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(command, "load_settings", lambda: settings)
    await command.print_handover("4d", Format.JSON)
    printed = json.loads(capsys.readouterr().out)
    assert (len(printed["open"]), len(printed["firings"]), printed["noisy_rules"][0]["flaps"]) == (2, 6, 2)

    monkeypatch.setattr(
        command, "load_settings", lambda: settings_from({"SRE_DATA_DIR": str(tmp_path / "no")})
    )
    with pytest.raises(UserError, match="has stored nothing"):
        await command.print_handover(None, Format.TEXT)


async def test_mcp_clients_read_each_public_firing_until_its_incident_is_deleted(week, settings):
    sql = "SELECT count(*) AS n, count_if(flap) AS f, count_if(self_recovered) AS s FROM history.firings"
    async with open_data(settings, MemoryLedger(), week.store) as data, Client(build_server(data)) as client:
        assert (await client.call_tool("sql", {"query": sql})).content[0].text.endswith("5\t2\t3")
        first = week.runs[0].investigation_id
        for run in await week.store.runs(first):
            await week.store.finish(run.id, "done", week.now)
        await Archive(week.store.database).delete(first)
        left = await client.call_tool("sql", {"query": f"{sql} WHERE time > now() - INTERVAL 9 DAY"})
        assert left.content[0].text.endswith("2\t0\t0")


async def test_mcp_clients_get_the_brief_and_can_read_what_it_cites():
    async with settings_for(demo=True) as settings, open_data(settings, MemoryLedger()) as data:
        server = build_server(data)
        async with brief_tool(server, settings, data, None), Client(server) as client:
            brief = await client.call_tool("brief", {})
            cited = await client.call_tool("sql", {"query": "SELECT count(*) FROM evidence.q1"})
            refused = await client.call_tool("brief", {"at": "whenever"})

    assert "Top suspect" in brief.content[0].text
    assert (brief.is_error, cited.is_error, refused.is_error) == (False, False, True)


async def test_a_ticket_link_is_filled_in_for_each_tracker(week, tmp_path):
    jira = {"url": "https://acme.atlassian.net/", "project_id": 10001, "issue_type_id": 10002}
    config = Config.model_validate({"tickets": {"jira": jira, "linear_team": "ENG"}})
    hosts = {"GITHUB_ORG": "acme", "GITHUB_API_URL": "https://git.acme.io/api/v3", "GITLAB_GROUP": "acme/be"}
    await week.say("I restarted @everyone & #1 " + "ü" * 200, week.fixed)
    text = await asked(
        week, settings_from(hosts).model_copy(update={"config": config}), "file a ticket", week.fixed
    )

    for form in (
        "https://acme.atlassian.net/secure/CreateIssueDetails!init.jspa?pid=10001&issuetype=10002&summary=Follow%20up",
        "https://linear.app/team/ENG/new?title=Follow%20up%3A%20Errors&description=Began",
        "https://git.acme.io/acme/payments/issues/new?title=Follow%20up%3A%20Errors&body=Began",
        "https://gitlab.com/acme/be/payments/-/issues/new?issue%5Btitle%5D=Follow%20up",
    ):
        assert f"]({form}" in text
    assert "no tracker" in await asked(week, settings_from({}), "file a ticket", week.fixed)


async def test_a_draft_says_resolved_only_after_recovery_and_uses_the_public_name(week):
    config = Config.model_validate({"services": {"payments": {"public_name": "Card payments"}}})
    settings = settings_from({}).model_copy(update={"config": config})
    resolved = await asked(week, settings, "customer update", week.fixed)
    going = next(run.place for run in week.runs if getattr(run, "alert", None) and run.alert.title == "Slow")

    assert ("**Resolved**" in resolved, "with Card payments" in resolved) == (True, True)
    assert "check that first" in resolved
    assert "**Investigating**" in await asked(week, settings, "customer update", going)
    assert "after 25 min" in await asked(week, settings, "exec summary", week.fixed)


async def test_a_mute_is_a_loose_end_even_when_its_incident_is_not_listed(week, settings):
    for number in range(8):
        await week.post(f"Queue {number} is long", f"worker-{number}")
    assert "Muted, and not listed above: 1 incident." in await asked(week, settings, "handover")
