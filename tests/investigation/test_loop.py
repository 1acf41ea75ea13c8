from datetime import timedelta

import pytest

from sre_bot.domain.assessment import Assessment, Claim
from sre_bot.domain.events import Briefed, Finished, Query, Started
from sre_bot.domain.run import Place
from sre_bot.intake.questions import asks_to_investigate
from tests.investigation.investigator_harness import ALERT, ago, open_rig
from tests.models.script import assess, assessment, in_turn, say

HEADINGS = ("Summary", "Evidence", "Likely cause", "Blast radius", "What changed", "Mitigation", "Sources")


def break_payments(rig):
    """The blame moves: checkout is fine, and payments has a new error after its own deploy."""
    rig.now += timedelta(minutes=5)
    for name in ("errors", "changes", "logs"):
        rig.rows[name] = [row | {"service": "payments"} for row in rig.rows[name]]
    return ALERT.model_copy(update={"service": "payments", "title": "payments errors", "time": rig.now})


async def test_with_no_model_an_alert_gets_a_brief_and_a_full_assessment(tmp_path):
    async with open_rig(tmp_path) as rig:
        run = await rig.accept()
        view = await rig.play(run)
        assert not await rig.investigator.needs_model(run)
        assert await rig.store.state(run.id) == view.state
    kinds = [type(event) for event in view.events]
    assert kinds[0] is Started and set(kinds[1:-2]) == {Query} and kinds[-2:] == [Briefed, Finished]
    assert all(f"## {heading}" in view.text for heading in HEADINGS)
    assert "v2.14.0" in view.text and "Made without a model" in view.text and "No model is set" in view.text


async def test_with_no_model_a_follow_up_gets_a_fresh_brief_and_a_line(tmp_path):
    async with open_rig(tmp_path) as rig:
        first = await rig.accept()
        await rig.play(first)
        rig.now += timedelta(minutes=10)
        view = await rig.play(await rig.accept("question", "did the rollback work?", after=first))
    assert view.state.brief.time == rig.now and view.state.brief.service == "checkout"
    assert isinstance(view.answer.body, Claim) and "A model would" in view.text
    assert view.state.brief.top.reasons[0].text in view.answer.body.text


async def test_a_failed_source_is_named_once(tmp_path):
    async with open_rig(tmp_path) as rig:
        rig.denied.add("logs")
        view = await rig.play()
    assert ["revoked" in line for line in view.answer.not_checked].count(True) == 1


async def test_a_finished_run_is_delivered_again_without_any_work(tmp_path):
    async with open_rig(tmp_path) as rig:
        run = await rig.accept()
        first = await rig.play(run)
        rig.scans.clear()
        again = await rig.play(run, investigator=rig.restarted())
    assert again.events == first.of(Finished) and not rig.scans


async def test_a_notice_only_finishes(tmp_path):
    async with open_rig(tmp_path) as rig:
        view = await rig.play(await rig.accept("notice", "Recovered after 5 minutes."))
    assert view.events == [Finished()]


async def test_the_scope_comes_from_the_place(tmp_path):
    async with open_rig(tmp_path) as rig:
        private = Place(channel="G9", ts="1.0", thread_ts="1.0", private=True)
        await rig.play(await rig.accept("question", "why is checkout failing?", place=private))
    assert {scan.caller.scope for scan in rig.scans} == {"G9"}


async def test_a_later_alert_calls_the_model_only_when_the_top_suspect_changes(tmp_path):
    async with open_rig(tmp_path, in_turn(assess(assessment(1)))) as rig:
        first = await rig.accept()
        await rig.play(first)
        same = await rig.accept("update", after=first, alert=ALERT.model_copy(update={"time": ago(-1)}))
        view = await rig.play(same)
        assert view.state.brief and view.answer is None and len(rig.model.requests) == 1
        assert not await rig.investigator.needs_model(same)

        moved = await rig.accept("update", after=first, alert=break_payments(rig))
        view = await rig.play(moved)
        assert await rig.investigator.needs_model(moved)
    assert isinstance(view.answer.body, Assessment) and len(rig.model.requests) == 2
    assert view.answer.caveats[0].startswith("Revised. The top suspect is now payments")
    assert "say in the summary what changed" in rig.model.requests[1].prompt


async def test_a_casual_question_gets_no_brief(tmp_path):
    async with open_rig(tmp_path, in_turn(say("Hello. Ask me about an alert."))) as rig:
        view = await rig.play(await rig.accept("question", "hi there"))
    assert view.state.brief is None and not rig.scans
    assert view.answer.body == Claim(text="Hello. Ask me about an alert.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("why is checkout failing?", True),
        ("checkout is slow", True),
        ("can you look into the payment timeouts", True),
        ("what's going on with search?", True),
        ("what is causing the 502s?", True),
        ("how many errors did checkout have today?", False),
        ("who is on call for payments?", False),
        ("what can you see?", False),
        ("what is an OOM kill?", False),
        ("thanks, the errors stopped", False),
    ],
)
def test_which_questions_ask_for_an_investigation(text, expected):
    assert asks_to_investigate(text) is expected
