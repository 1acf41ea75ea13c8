"""What a brief says beside its suspects is true of what was read."""

from datetime import UTC, datetime, timedelta

import pyarrow as pa

from sre_bot.demo.scenario import load_scenario
from sre_bot.domain.alert import Alert
from sre_bot.domain.evidence import Evidence, Gap, Outcome, Report, Result
from sre_bot.domain.services import ServiceMap
from sre_bot.reports.brief import render_brief
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.brief import make_brief
from sre_bot.triage.write.verdict import assessment_from
from tests.triage.brief_harness import brief_of

NOW = datetime(2026, 3, 10, 9, 30, tzinfo=UTC)


async def brief_from(signal, result, alert=None):
    async def ask(sql, purpose):
        return Evidence(1, sql, purpose, NOW, result)

    def providers(name):
        return {"any": "Any"} if name == signal else {}

    return await make_brief(alert, ask, providers, ServiceMap(), load_playbooks(), NOW)


async def test_chat_since_the_alert_and_replies_off_the_subject_are_not_quoted():
    said = {1: "is cart down for you too?", 30: "who is on call?", 40: "moving cart to the new nodes"}
    about = {"kind": "chat", "author": "cy", "title": "#ops", "search": "cart", "source": "any", "url": None}
    rows = [about | {"time": NOW - timedelta(minutes=ago), "text": text} for ago, text in said.items()]
    alert = Alert(title="Cart is failing", time=NOW - timedelta(minutes=5), service="cart")
    brief = await brief_from(
        "discussions", Result(pa.Table.from_pylist(rows), Report(outcome=Outcome.OK)), alert
    )
    assert [note.text for note in brief.notes] == ["cy, 08:50: `moving cart to the new nodes`"]


async def test_metrics_past_retention_are_not_called_calm():
    gap = Gap(
        source="Any", table="sre.metrics", outcome=Outcome.PARTIAL, reason="it holds nothing from that time"
    )
    brief = await brief_from("metrics", Result(pa.table({}), Report(outcome=Outcome.PARTIAL, gaps=(gap,))))
    text = render_brief(brief)
    assert "No metrics, logs or errors could be read" in text and "Look at your dashboards" in text
    assert brief.impact.services.text.startswith("Unknown")


async def test_a_providers_outage_is_timed_and_not_placed_in_its_caller():
    brief = await brief_of(load_scenario("upstream-outage"))
    (deploy,) = (change for change in brief.changes if change.ref == "v5.2.0")
    assert deploy.reasons[1:] == ("it changes only wording or logging", "nothing ties it to the symptoms")
    rows = assessment_from(brief).evidence[-1].table.rows
    assert {"checkout-api", "subscription-biller", "web-shop"} == {service for _, service, _ in rows}


async def test_a_change_is_not_cleared_because_another_service_was_asked_about():
    brief = await brief_of(load_scenario("bad-image"), None, question="how is catalog?")
    assert {change.service: change.risk for change in brief.changes} == {
        "checkout": "medium",
        "catalog": "low",
    }
