from datetime import UTC, datetime

from sre_bot.domain.assessment import Answer, Assessment, Claim, EvidenceItem, Links, SourceLink, Usage
from sre_bot.domain.brief import Brief, Moment
from sre_bot.reports.condensed import condensed
from sre_bot.reports.markdown import render_answer
from sre_bot.triage.write.verdict import assessment_from
from tests.watches.rig import suspects

NOW = datetime(2027, 3, 3, 3, tzinfo=UTC)
ERROR = "PoolTimeout: couldn't get a connection after 5.00 sec"


def test_each_fact_is_said_once_and_a_new_quotation_is_never_the_one_left_out():
    texts = [f"New error: `{ERROR}`", f"Logged `POST /pay: {ERROR}`", *(f"Metric {n} rose" for n in range(5))]
    reasons = [Claim(text=text, cites=(1,)) for text in (*texts, "Logged `the pool has a size of five`")]
    top = suspects(NOW)[0].model_copy(update={"title": f"pool exhausted: `{ERROR}`", "reasons": reasons})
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


def test_the_blamed_change_and_the_error_are_each_told_in_one_place():
    texts = [f"New error: `{ERROR}`", "Deploy `v2` by bo at 02:53. It changed `size: 50` to `size: 5`"]
    reasons = [Claim(text=text) for text in (*texts, "gateway: It logs 503s", "CPU rose")]
    title = f"pool exhausted: `{ERROR}`, after deploy `v2`, which changed `size: 50` to `size: 5`"
    top = suspects(NOW)[0].model_copy(update={"title": title, "reasons": reasons})
    brief = Brief(title="Pay fails", time=NOW, suspects=[top], changes=[top.change])

    body = condensed(assessment_from(brief), brief)

    assert [each.text for each in (*body.evidence, *body.likely_cause.hypotheses, *body.what_changed)] == [
        f"payments: New error: `{ERROR}`",
        "gateway: It logs 503s",
        "payments: CPU rose",
        "payments: pool exhausted, after deploy `v2`. It changed `size: 50` to `size: 5`",
        "02:53 payments deploy `v2`",
    ]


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


def test_a_name_that_a_phrase_needs_and_the_inside_of_a_quotation_are_left_alone():
    title = "a lock is held: `longest_transaction` has climbed, after it logged `saved: 4 pages, 0 left`"
    reasons = [
        Claim(text="`longest_transaction` has climbed"),
        Claim(text="It logged `saved: 4 pages, 0 left`"),
    ]
    top = suspects(NOW)[0].model_copy(update={"title": title, "reasons": reasons, "change": None})
    brief = Brief(title="Pay fails", time=NOW, suspects=[top])

    assert condensed(assessment_from(brief), brief).likely_cause.hypotheses[0].text == f"payments: {title}"
