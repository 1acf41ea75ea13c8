"""The card as it is drawn from the store, through each thing that can happen to an incident."""

import re
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from sre_bot.config.settings import settings_from
from sre_bot.demo.slack.limits import check_blocks, shown_text
from sre_bot.domain.assessment import Action, Answer, Assessment, Cause, Claim, Hypothesis, Mitigation, Usage
from sre_bot.domain.base import utc_now
from sre_bot.domain.brief import Note, Reason
from sre_bot.domain.events import Glimpsed
from sre_bot.domain.services import ServiceMap
from sre_bot.slack.render import mrkdwn
from sre_bot.slack.render.card import draw_card
from sre_bot.sources.slack_text import plain
from sre_bot.store.store import open_store
from tests.slack.app_harness import FIRING, brief, running
from tests.watches.watcher_harness import Incident, suspects


@pytest.fixture
async def incident(tmp_path):
    async with open_store(settings_from({"SRE_DATA_DIR": str(tmp_path)})) as store:
        yield await Incident(store).open(failing_share=0.124, users=412)


async def drawn(incident):
    state = await incident.store.state(incident.look.id)
    card = draw_card(incident.look, state, await incident.standing(), ServiceMap(), incident.now)
    check_blocks(card.blocks)
    return card


async def card_text(incident):
    return plain("\n".join(shown_text((await drawn(incident)).blocks))).replace("*", "")


async def model_says(incident, cause, step, finished=True):
    likely = Cause(hypotheses=(Hypothesis(text=cause, confidence="high"),))
    steps = Mitigation(immediate=(step,)) if step else None
    body = Assessment(summary=Claim(text="It broke."), likely_cause=likely, mitigation=steps)
    answer = Answer(body=body, usage=Usage(model="m") if finished else None)
    state = await incident.store.state(incident.look.id)
    await incident.store.save_state(
        incident.look.id, state.model_copy(update={"answer": answer, "finished": finished})
    )


async def test_the_first_card(incident):
    assert (await card_text(incident)).splitlines() == [
        "🔴 Firing. Trouble since 02:55 UTC",
        "Payments fail · payments · environment unknown",
        "Impact: 12% of requests fail; at least 412 users hit",
        "Top suspect: payments: errors after deploy `v2` (medium confidence)",
        "Why: It came just before",
        "Do now: Roll back.",
        "Owner: nobody yet. Say “I'm on it”.",
        "Approve executes nothing. It starts a watch.",
        *("Approve", "Reject", "Right", "Wrong"),
    ]
    card = await drawn(incident)
    assert card.notification == "Top suspect: payments: errors after deploy `v2`"
    assert f"<!date^{int(incident.start.timestamp()) - 300}^{{time}}|" in str(card.blocks)


async def test_an_early_brief_names_a_suspect_but_advises_nothing_yet(rig, slack):
    posted = slack.alert(FIRING)
    early = brief().model_copy(update={"suspects": suspects(utc_now())})
    await (await rig.begin(posted)).show(Glimpsed(brief=early))
    await slack.until(lambda: "Top suspect" in slack.text(posted), timeout=5)
    assert ("Roll back" in slack.text(posted), "still investigating" in slack.text(posted)) == (False, True)


async def test_the_models_verdict_takes_the_briefs_advice_off_as_soon_as_it_has_a_cause(incident):
    await model_says(incident, "The bank is refusing connections from payments.", None, finished=False)
    assert "Roll back" not in await card_text(incident)
    await model_says(
        incident, "The bank is refusing connections from payments.", Action(text="Do not roll back.")
    )
    text = await card_text(incident)
    assert "Top suspect: The bank is refusing" in text
    assert "My first guess was: payments: errors after deploy `v2`" in text
    assert "Do now: Do not roll back." in text


@pytest.mark.parametrize("words", [None, "It's not the deploy", "v2 is innocent", "that's wrong"])
async def test_a_correction_brings_up_the_next_suspect_at_once(incident, words):
    await (incident.tell(words) if words else incident.inbox.judge(incident.look.id, False, "U1"))
    text = await card_text(incident)
    assert "Ruled out: payments deploy `v2` (by @U1)" in text
    assert ("Do now: Turn the flag off." in text, "Roll back" in text, "Approve" in text) == (
        True,
        False,
        False,
    )
    assert len(incident.of_kind("second_look")) == bool(words)


@pytest.mark.parametrize(
    "words", ["it's not only the deploy", "it's not recovering", "it's not the gateway deploy"]
)
async def test_words_that_clear_nothing_here_are_a_question(incident, words):
    await incident.tell(words)
    assert "Do now: Roll back." in await card_text(incident)
    assert [run.text for run in incident.of_kind("question")] == [words]


async def test_clearing_something_else_leaves_the_advice_standing(incident):
    await incident.tell("it's not the flag")
    text = await card_text(incident)
    assert "Ruled out: payments flag `fast-pay`" in text
    assert "Do now: Roll back." in text


async def test_what_people_say_to_each_other_changes_the_card_and_gets_no_reply(incident):
    await incident.tell("@sam I rolled back", addressed=False)
    await incident.tell("remember that we have a freeze", addressed=False)
    await incident.tell("on it", addressed=False)
    await incident.tell("The root cause was an expired certificate.", addressed=False)
    text = await card_text(incident)
    assert "Cause: an expired certificate (says @U1)" in text
    assert ("Do now" in text, "Owner: @U1" in text, incident.runs) == (False, True, [incident.look])


async def test_a_cause_that_agrees_confirms_and_one_that_was_cleared_can_come_back(incident):
    await incident.tell("the cause was the deploy")
    assert (await incident.store.feedback(incident.look.id)).verdict.right
    await incident.tell("it's not the deploy")
    assert "Cause: the deploy" not in await card_text(incident)
    await incident.answer(incident.runs[-1], suspects=suspects(incident.start)[::-1])
    await incident.tell("it was the deploy after all")
    text = await card_text(incident)
    assert ("Ruled out: payments deploy" in text, "Do now: Roll back." in text) == (False, True)


async def test_a_cause_that_comes_back_rules_nothing_out_and_is_looked_into_again(incident):
    await incident.tell("it's not the deploy")
    second = incident.runs[-1]
    await incident.answer(second, suspects=suspects(incident.start)[1:])
    await incident.tell("it was the deploy after all")
    assert "Ruled out" not in await card_text(incident)
    assert (await incident.store.feedback(incident.look.id)).verdict.right
    assert (await incident.store.feedback(second.id)).verdict is None

    await incident.answer(incident.of_kind("second_look")[1], suspects=suspects(incident.start))
    assert "Do now: Roll back." in await card_text(incident)


async def test_two_people_who_object_to_one_answer_rule_out_one_cause(incident):
    for _ in range(2):
        await incident.tell("that's wrong")
    text = await card_text(incident)
    assert (text.count("Ruled out"), "Do now: Turn the flag off." in text) == (1, True)


async def test_a_word_from_a_rejected_answer_does_not_make_it_right(incident):
    await model_says(incident, "A traffic spike is exhausting the database.", None)
    await incident.tell("that's wrong")
    await incident.tell("the root cause was the database")
    assert not (await incident.store.feedback(incident.look.id)).verdict.right


async def test_what_is_ruled_out_twice_is_listed_once(incident):
    await incident.inbox.judge(incident.look.id, False, "U1")
    await incident.tell("it's not the deploy")
    assert (await card_text(incident)).count("Ruled out") == 1


async def test_a_cleared_cause_can_come_back_before_the_second_look(incident):
    await incident.tell("it's not the deploy")
    await incident.tell("it was the deploy after all")
    assert (await incident.store.feedback(incident.look.id)).verdict.right
    assert "Ruled out: payments deploy" not in await card_text(incident)


async def test_a_fix_takes_the_advice_off_for_good(incident):
    await incident.tell("I rolled back")
    text = await card_text(incident)
    assert ("Watching the fix" in text, "Do now" in text, "Approve" in text) == (True, False, False)
    await incident.tell("stop watching")
    assert "What I advised has been done" in await card_text(incident)


async def test_a_fix_in_another_environment_leaves_the_advice_standing(incident):
    await incident.tell("we rolled back in staging, prod is next", addressed=False)
    assert "Do now: Roll back." in await card_text(incident)
    await incident.tell("we rolled back staging and prod", addressed=False)
    assert "Watching the fix" in await card_text(incident)


async def test_a_reminder_is_not_promised(incident):
    await incident.tell("remember to ping me in an hour")
    assert incident.said.startswith("I cannot set reminders")


async def test_it_is_recovered_only_when_every_alert_is(incident):
    await incident.post("Gateway fails", "gateway")
    await incident.post("Payments fail", status="recovered")
    text = await card_text(incident)
    assert ("🔴" in text, "1 of 2 alerts firing. Latest: Gateway fails" in text) == (True, True)
    incident.wait("15m")
    await incident.post("Gateway fails", "gateway", status="recovered")
    text = await card_text(incident)
    assert text.startswith("✅ Recovered. Over at 03:15 UTC, 20 min after it began")
    assert ("Roll back" in text, "Approve" in text) == (False, False)
    await incident.tell("mute 2h")
    await incident.post("Gateway fails", "gateway")
    assert "Recovered" not in await card_text(incident)


async def test_it_never_has_over_800_characters_and_keeps_what_must_show(incident):
    random = Random(3)

    def words():
        pieces = ["word", "`code span`", "<!here>", "14:05", "&", "*", "https://x.example/a", "支付"]
        return " ".join(random.choices(pieces, k=random.choice([2, 20, 300])))

    await incident.post("Gateway " + "fails " * 30, "gateway")
    await incident.tell("it's not the flag")
    await incident.inbox.decide(incident.look.id, True, "U012AB3CDEF")
    for _ in range(40):
        step = Action(text=words(), command=words(), danger=words(), unverified=("x",))
        texts = {"title": words(), "notes": words(), "reasons": (Reason(text=words()),), "steps": (step,)}
        notes = [
            Note(kind=kind, text=words(), url="https://x.example") for kind in ("fact", "oncall", "runbook")
        ]
        top = suspects(incident.start)[0].model_copy(update=texts)
        await incident.answer(
            incident.look, suspects=[top], symptom=Claim(text=words()), notes=notes, not_checked=[words()]
        )
        text, markup = await card_text(incident), str((await drawn(incident)).blocks)
        assert len(text.replace("\u200b", "")) <= 800
        assert all(part in text for part in ("Do now:", "Destructive:", "Mind:", "Unverified", "Owner:"))
        assert not re.search(r"<(?!!date\^\d|@U|https://x.example\|Runbook>)", markup)


@pytest.mark.parametrize(
    ("text", "minutes_ago"),
    [("since 23:50 UTC", 20), ("at 1 Mar 23:50", 24 * 60 + 20), ("`23:50`", None), ("at 23:50:01", None)],
)
def test_a_time_in_a_finding_shows_in_the_readers_zone_but_a_quoted_one_stays(text, minutes_ago):
    now = datetime(2027, 3, 3, 0, 10, tzinfo=UTC)
    expected = [str(int((now - timedelta(minutes=minutes_ago)).timestamp()))] if minutes_ago else []
    assert re.findall(r"<!date\^(\d+)", mrkdwn.inline(text, {}, now)) == expected


async def test_a_change_that_a_crash_kept_off_the_card_is_drawn_after_it_and_no_other_edit_is_made(
    slack, tmp_path
):
    async with running(slack, tmp_path) as rig:
        text = f"{FIRING}\nRunbook: <https://wiki.example/checkout> <https://graphs.example/1|Dashboard>"
        posted, _ = await rig.investigated(text)
        assert "<https://wiki.example/checkout|Runbook> · <https://graphs.example/1|Dashboard>" in slack.text(
            posted
        )
        assert not re.search(r"\bQ\d", slack.text(posted))
        await rig.app.surface.close()
        slack.edit(posted, {"text": text.replace("FIRING", "RESOLVED")})
        await rig.accepted()
    before = len(slack.api.accepted)
    async with running(slack, tmp_path):
        await slack.until(lambda: "✅ *Recovered" in slack.text(posted), timeout=5)
    assert [method for method, _ in slack.api.accepted[before:] if method.startswith("chat.")] == [
        "chat.update"
    ]


async def test_with_its_only_suspect_ruled_out_it_names_the_riskiest_change_left(incident):
    await incident.answer(incident.look, suspects=suspects(incident.start)[:1])
    await incident.inbox.judge(incident.look.id, False, "U1")
    assert "Not ruled out: payments flag `fast-pay` at 02:51 UTC" in await card_text(incident)
