"""The brief alone names the cause of each demo scenario."""

from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from sre_bot.demo.scenario import load_scenario
from sre_bot.domain.base import utc_now
from sre_bot.domain.brief import Brief
from sre_bot.investigation.agent.briefing import brief_for_model, findings_of
from sre_bot.reports.brief import render_brief
from sre_bot.reports.chart import render_chart
from sre_bot.reports.sparkline import sparklines
from sre_bot.triage.write.verdict import assessment_from
from sre_bot.verification.knowledge import Knowledge
from sre_bot.verification.mentions import read_mentions
from tests.triage.brief_harness import alert_of, brief_of, monorepo, serving

OPENINGS = {
    "hello-service": ["hello-service", "AttributeError", "hello/main.py:21", "v1.4.0"],
    "pool-exhaustion": ["payment-service", "pool exhausted", "v2.14.0", "Roll payment-service back"],
    "oom": ["memhog", "out of memory", "64Mi", "kubectl -n shop rollout undo deployment/memhog"],
    "bad-image": ["checkout:4.7.1-rc", "cannot be pulled", "`4.7.0`"],
}


def _names(text):
    """A changed setting is quoted as `key: value`, which a row may hold apart."""
    return [part for name in read_mentions(text)[0] for part in name.split(": ", 1)]


@pytest.mark.parametrize("name", OPENINGS)
async def test_the_opening_names_the_cause_and_the_rest_holds_up(name):
    async with serving(load_scenario(name)) as bench:
        brief = await bench.brief()
    text = render_brief(brief)
    opening = text.split("\n\n")[0]
    assert [words for words in OPENINGS[name] if words not in opening] == []
    assert brief.top.confidence == "high"
    assert [change.service for change in brief.changes if change.risk == "high"] == [brief.top.service]
    assert max(len(text), len(brief_for_model(brief))) < 8000
    assert Brief.model_validate_json(brief.model_dump_json()) == brief

    # Figures are medians and counts over many rows; names and quotations must be in a cited row.
    known = Knowledge(bench.evidence, brief.time)
    facts = [*findings_of(brief), *(step for one in brief.suspects for step in one.steps if step.cites)]
    names = [(name, fact.cites) for fact in facts if fact.cites for name in _names(fact.text)]
    assert len(names) > 3
    assert [name for name, cites in names if not any(one.holding(name) for one in known.results(cites))] == []
    assert all(reason.cites for reason in brief.top.reasons)

    assessment = assessment_from(brief)
    assert None not in dict(assessment).values()
    assert not assessment.likely_cause.inconclusive
    assert Image.open(BytesIO(render_chart(brief))).width > 700
    assert len(sparklines(brief).splitlines()) == len(brief.curves) + 1


async def test_every_alert_of_an_incident_has_the_same_top_suspect_when_it_fires():
    scenario = load_scenario("pool-exhaustion")
    async with serving(scenario) as bench:
        for monitor in scenario.alerts:
            brief = await bench.brief(alert_of(monitor), ago=scenario.world.now - monitor.fired_at)
            assert (brief.top.service, brief.top.kind, brief.top.change.ref) == (
                "payment-service",
                "pool",
                "v2.14.0",
            )
            assert all(moment.time <= brief.time for moment in brief.timeline)
            assert "`pool_size: 50` to `pool_size: 5`" in brief.top.reasons[1].text
    assert ("api-gateway", "payment-service") in brief.edges


async def test_a_monorepo_of_200_services():
    scenario = monorepo(utc_now().replace(microsecond=0))
    async with serving(scenario) as bench:
        brief = await bench.brief()
    top = brief.top
    assert (top.service, top.change.ref, top.code.path) == (
        "svc-000",
        "v7.1.0",
        "services/svc-000/handler.py",
    )
    assert abs(brief.onset - (scenario.world.now - timedelta(minutes=40))) < timedelta(minutes=3)
    for_traces = sum("/spans/" in call.path for call in bench.stack.stand_ins["datadog"].calls)
    assert bench.stack.call_count - for_traces <= 40 and for_traces <= 9
    assert "svc-1" not in render_brief(brief)


async def test_gitlab_in_place_of_github():
    scenario = load_scenario("pool-exhaustion")
    scenario.vendors[scenario.vendors.index("github")] = "gitlab"
    top = (await brief_of(scenario)).top
    assert (top.change.ref, top.code.path) == ("v2.14.0", "payments/db.py")
    assert "`pool_size: 50` to `pool_size: 5`" in top.reasons[1].text
