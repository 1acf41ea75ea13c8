from datetime import UTC, datetime

from sre_bot.demo.scenario import load_scenario
from sre_bot.domain.assessment import Answer, Assessment, Claim, EvidenceItem, Links, SourceLink, Usage
from sre_bot.domain.brief import Brief, Moment, Reason
from sre_bot.reports.condensed import condensed
from sre_bot.reports.markdown import render_answer
from sre_bot.triage.write.verdict import assessment_from
from tests.triage.brief_harness import brief_of, shop
from tests.watches.watcher_harness import suspects

NOW = datetime(2027, 3, 3, 3, tzinfo=UTC)
ERROR = "PoolTimeout: couldn't get a connection after 5.00 sec"


def test_each_fact_is_said_once_and_a_new_quotation_is_never_the_one_left_out():
    def logged(line):
        return Reason(text=f"Logged `{line}`", quote=line, cites=(1,))

    metrics = (Reason(text=f"Metric {n} rose", cites=(1,)) for n in range(5))
    reasons = [logged(ERROR), logged(f"POST /pay: {ERROR}"), *metrics, logged("the pool has a size of five")]
    top = suspects(NOW)[0].model_copy(
        update={"title": f"pool exhausted: `{ERROR}`", "mechanism": "pool exhausted", "reasons": reasons}
    )
    timeline = [Moment(time=NOW, kind="log", text=ERROR)] * 2
    brief = Brief(title="Pay fails", time=NOW, suspects=[top], changes=[top.change], timeline=timeline)

    text = render_answer(Answer(body=condensed(assessment_from(brief), brief)), numbered=False)

    assert [text.count(part) for part in (ERROR, "pool exhausted", "size of five", "Metric", "Q1")] == [
        1,
        1,
        1,
        2,
        0,
    ]


async def test_the_blamed_change_and_the_error_are_each_told_in_one_place():
    brief = await brief_of(load_scenario("pool-exhaustion"))

    body = condensed(assessment_from(brief), brief)

    said = [each.text for each in (*body.evidence, *body.likely_cause.hypotheses, *body.what_changed)]
    assert [sum(part in text for text in said) for part in ("`pool_size: 50`", "PoolTimeout")] == [1, 1]
    assert body.likely_cause.hypotheses[0].text.startswith(
        "payment-service: connection pool exhausted, after deploy `v2.14.0`. It changed `pool_size: 50` to"
    )


def test_two_quotations_that_begin_alike_are_never_cut_to_the_same():
    change = " to ".join(f"`command: stress --vm 1 --vm-bytes {size} --vm-hang 1`" for size in ("32M", "2G"))
    body = Assessment(
        summary=Claim(text=f"It changed {change}"), evidence=(EvidenceItem(text=f"From {change}"),)
    )
    assert render_answer(Answer(body=body)).count("2G") == 2


def test_sources_leave_out_what_the_answer_never_names():
    pages = {name: f"https://code.example/{name}" for name in ("v1", "v2")}
    sources = [SourceLink(source="Git", title=f"release {name}", url=url) for name, url in pages.items()]
    body = Assessment(summary=Claim(text="`v2` broke it"))
    text = render_answer(Answer(body=body, links=Links(records=pages, sources=sources), usage=Usage()))
    assert ("release v2" in text, "release v1" in text) == (True, False)


async def test_the_cause_keeps_whole_figures_and_quotations_and_repeats_no_lead():
    story = """
services: {cart: {}}
series:
  - {service: cart, family: traffic, levels: {13m: 300, 12m: 4500}}
  - {service: cart, family: errors, levels: {13m: 0.02, 12m: 50}}
logs: [{service: cart, level: warn, count: 1, since: 14m, until: 13m, message: "sale opened: 4 pages, 0 left"}]
"""  # noqa: E501
    brief = await brief_of(shop(story))
    body = condensed(assessment_from(brief), brief)
    assert body.likely_cause.hypotheses[0].text == (
        "cart: overloaded by a surge in traffic, after it logged `sale opened: 4 pages, 0 left`"
    )
    assert any("raffic rose from" in each.text for each in body.evidence)
