import json
from datetime import timedelta

import pyarrow as pa
import pytest
from typer.testing import CliRunner

from sre_bot.cli.main import app
from sre_bot.domain.assessment import Answer, Assessment, Cause, Claim, Hypothesis
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.events import RunState
from sre_bot.domain.evidence import Outcome, Report, Result
from sre_bot.domain.run import Spend
from sre_bot.sources.history import history_source
from sre_bot.sources.table import Scan
from sre_bot.store.archive import Archive


async def investigate(timeline, service, channel="C1"):
    """An alert, with what the agent would have stored for it."""
    await timeline.post(service=service, place=timeline.place(channel=channel))
    run, store = timeline.runs[-1], timeline.store
    result = Result(pa.table({"line": ["a raw row"]}), Report(outcome=Outcome.OK, row_count=1))
    caller = Caller(investigation_id=run.investigation_id, call_id="1")
    await store.ledger.record(caller, "SELECT 'it''s' AS line", "read logs", result)
    cause = Cause(hypotheses=(Hypothesis(text=f"{service} deploy", confidence="low", cites=(1,)),))
    answer = Answer(body=Assessment(summary=Claim(text="It broke."), likely_cause=cause))
    await store.save_state(run.id, RunState(answer=answer, finished=True))
    await store.save_messages(run.id, b"a raw row")
    await store.add_spend(
        run, "1", "model", Spend(input_tokens=900, output_tokens=100, cost=0.25), timeline.now
    )
    await store.finish(run.id, "done", timeline.now)
    timeline.wait("1m")
    return run


@pytest.fixture
async def past(timeline):
    timeline.now = utc_now() - timedelta(days=1)
    runs = {name: await investigate(timeline, name) for name in ("plain", "right", "wrong", "corrected")}
    runs["private"] = await investigate(timeline, "private", "G1")
    await timeline.inbox.judge(runs["right"].id, True, "U1")
    await timeline.inbox.judge(runs["wrong"].id, False, "U1", hint="try DNS")
    await timeline.inbox.judge(runs["corrected"].id, False, "U1", cause="an expired certificate")
    await timeline.inbox.decide(runs["right"].id, True, "U2")
    return runs


@pytest.fixture
def sre_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SRE_DATA_DIR", str(tmp_path))
    return lambda *arguments, **options: (
        CliRunner().invoke(app, arguments, catch_exceptions=False, **options).stdout
    )


async def offered(store, **caller):
    table, _ = history_source(store).tables
    pages = [page async for page in table.fetch(Scan(caller=Caller(**caller)))]
    return {row["service"]: (row["cause"], row["confirmed"]) for page in pages for row in page.rows}


async def test_history_prefers_a_person_s_cause_and_never_offers_a_wrong_one(store, past):
    assert await offered(store) == {
        "plain": ("plain deploy", False),
        "right": ("right deploy", True),
        "corrected": ("an expired certificate", True),
    }


async def test_history_keeps_to_the_caller_s_scope_and_leaves_out_the_caller(store, past):
    assert "private" in await offered(store, scope="G1")
    assert "private" not in await offered(store, scope="G2")
    assert "plain" not in await offered(store, investigation_id=past["plain"].investigation_id)


async def test_old_rows_go_and_say_so_while_the_rest_stays(store, past):
    run, archive = past["plain"], Archive(store.database)
    await archive.drop_rows(utc_now() - timedelta(days=30))
    assert (await store.ledger.get(run.investigation_id, 1)).result.report.complete

    await archive.drop_rows(utc_now())

    assert "no longer kept" in (await store.ledger.get(run.investigation_id, 1)).result.report.error
    assert await store.messages(run.id) is None
    assert (await store.state(run.id)).answer
    assert (await archive.queries(run.investigation_id))[0].report.row_count == 1


def test_history_lists_newest_first_in_every_format(past, sre_bot):
    listed = json.loads(sre_bot("history", "--format", "json"))

    assert [(each["service"], each["status"]) for each in listed] == [
        (name, "done") for name in reversed(past)
    ]
    assert [json.loads(line) for line in sre_bot("history", "--format", "jsonl").splitlines()] == listed
    text = sre_bot("history", "--service", "right")
    assert [each["service"] for each in listed if each["id"] in text] == ["right"]


def test_show_gives_the_answer_the_decision_and_a_command_for_each_query(past, sre_bot):
    prefix = past["right"].investigation_id[:6]

    text = sre_bot("show", prefix)
    lines = [json.loads(line) for line in sre_bot("show", prefix, "--format", "jsonl").splitlines()]

    for part in ("It broke.", "**Approved** by U2", "**Marked right** by U1", "$0.25", "sre-bot sql --"):
        assert part in text
    assert [line["type"] for line in lines] == ["investigation", "alert", "run", "query", "watch"]
    with pytest.raises(UserError, match="no investigation '%'"):
        sre_bot("show", "%")


def test_usage_adds_up_by_week_service_and_rule(past, sre_bot):
    report = json.loads(sre_bot("usage", "--format", "json"))

    assert report["total"] == {
        "investigations": 5,
        "tokens": 5000,
        "cost": 1.25,
        "right": 1,
        "wrong": 2,
        "known": 3,
        "right_first": 1,
        "recovered": 0,
    }
    assert report["by_rule"] == {"High latency": report["total"]}
    assert report["by_service"]["wrong"]["wrong"] == 1
    assert sum(week["cost"] for week in report["by_week"].values()) == 1.25
    assert "$1.25" in sre_bot("usage")


def test_delete_asks_first_and_keeps_only_the_spend(past, sre_bot):
    doomed = past["plain"].investigation_id
    with pytest.raises(UserError, match="nothing was deleted"):
        sre_bot("delete", doomed, input="n\n")

    sre_bot("delete", doomed, "--yes")

    assert doomed not in sre_bot("history")
    assert json.loads(sre_bot("usage", "--format", "json"))["by_service"]["(deleted)"]["cost"] == 0.25


async def test_a_deleted_alert_is_not_investigated_again_and_a_running_one_is_not_deleted(timeline, store):
    archive, run = Archive(store.database), await investigate(timeline, "web")
    await archive.delete(run.investigation_id)

    assert await timeline.post(service="web", place=run.place) == "redelivered"
    await timeline.post()
    with pytest.raises(UserError, match="still running"):
        await archive.delete(timeline.runs[-1].investigation_id)
