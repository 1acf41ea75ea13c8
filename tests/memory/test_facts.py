import pytest

from sre_bot.config.settings import settings_from
from sre_bot.domain.blame import Ruling
from sre_bot.domain.fact import TeamFact
from sre_bot.domain.run import Place
from sre_bot.store.intake import take_in
from sre_bot.store.store import open_store
from tests.intake.timeline import Timeline
from tests.investigation.investigator_harness import NOW, open_rig
from tests.models.script import say, thorough

PRIVATE = Place(channel="G1", ts="1.0", thread_ts="1.0", private=True)


@pytest.fixture
async def tell(tmp_path):
    async with open_store(settings_from({"SRE_DATA_DIR": str(tmp_path)})) as store:
        timeline = Timeline(store)

        async def reply_to(text, channel="C1"):
            await timeline.inbox.accept_question(text, timeline.place(channel=channel, user="U1"), "dana")
            return timeline.runs[-1].text

        yield reply_to


async def test_a_fact_is_kept_with_its_author_and_scope_then_listed_and_forgotten(tell):
    assert "as fact 1, for payments" in await tell("Remember that payment-service is slow at 02:00")
    assert "as fact 2, for the whole team" in await tell("remember that the key is s3cr3t-value <!here>")
    assert "already have that" in await tell("remember that payment-service is slow at 02:00")
    listing = await tell("what do you remember?")
    assert "**1** payment-service is slow at 02:00 _(dana, 3 Mar 2027; payments)_" in listing
    assert ("s3cr3t" in listing, "<!here>" in listing) == (False, False)
    assert "**2**" not in await tell("what do you remember about payments")

    assert (await tell("forget 2")).startswith("Forgotten: the key")
    assert (await tell("forget that payments is slow")).startswith("Forgotten: payment-service")
    assert "no such fact" in await tell("forget 2")
    assert "as fact 3" in await tell("remember that numbers are never used again")
    assert "have not kept that" in await tell("remember that " + "very " * 200)


async def test_a_list_that_is_cut_says_so(tell):
    for number in range(43):
        await tell(f"remember that report {number} is late")
    assert "3 older ones are left out" in await tell("what do you remember?")
    assert "Which one? 3 older ones are left out" in await tell("forget that report is late")


async def test_what_was_said_in_private_stays_there(tell):
    assert "only here" in await tell("remember that orders is being sold", channel="G1")
    for elsewhere in ("C1", "G2"):
        assert "remember nothing" in await tell("list facts", channel=elsewhere)
        assert "no such fact" in await tell("forget 1", channel=elsewhere)
    assert "being sold" in await tell("list facts", channel="G1")


async def test_facts_reach_the_brief_and_the_model_where_they_apply(tmp_path):
    facts = [
        ("Never restart it at noon", ("checkout",), "public"),
        ("Deploys are frozen on Fridays", (), "public"),
        ("Its index is rebuilt nightly", ("search",), "public"),
        ("The checkout team is leaving", ("checkout",), "G1"),
    ]
    async with open_rig(tmp_path, thorough(turns=0)) as rig:
        for text, services, scope in facts:
            fact = TeamFact(text=text, services=services, scope=scope, user="U1", author="dana", time=NOW)
            await take_in(rig.store.database, lambda intake, fact=fact: intake.facts.add(fact))
        brief = (await rig.play()).state.brief
        prompt = rig.model.requests[0].prompt
    assert [note.text for note in brief.notes if note.kind == "fact"] == [
        "Never restart it at noon (dana, 3 Mar)"
    ]
    assert [text in prompt for text, _, _ in facts] == [True, True, False, False]


@pytest.mark.parametrize("cleared_in_private", [False, True])
async def test_a_cleared_change_is_not_blamed_in_the_next_incident(tmp_path, cleared_in_private):
    async with open_rig(tmp_path, thorough(turns=0)) as rig:
        first = await (rig.accept(place=PRIVATE) if cleared_in_private else rig.accept())
        change = (await rig.play(first)).state.brief.top.change
        ruling = Ruling(time=NOW, label="the currencies deploy", key=change.key, is_change=True, user="U1")
        await take_in(
            rig.store.database, lambda intake: intake.incidents.add_ruling(first.investigation_id, ruling)
        )
        top = (await rig.play()).state.brief.top
        prompt = rig.model.requests[-1].prompt
    assert ("the currencies deploy: cleared by a person" in prompt) is not cleared_in_private
    assert (top.change is not None and top.change.key == change.key) is cleared_in_private


@pytest.mark.parametrize(
    ("promise", "truth"),
    [
        ("I have rolled back the deploy.", "I can only read, and have changed nothing."),
        ("I'll keep an eye on it and let you know.", "Say `watch this`"),
        ("I will continue to monitor the error rate.", "Say `watch this`"),
        ("Got it, I’ll remember that for next time.", "Say “Remember that…”"),
        ("The log says `I will watch the queue`.", "The log says"),
    ],
)
async def test_a_model_cannot_promise_what_nothing_will_do(tmp_path, promise, truth):
    async with open_rig(tmp_path, lambda request: say(f"Understood. {promise}")) as rig:
        view = await rig.play(await rig.accept("question", "hello there"))
    assert view.answer.body.text.startswith(f"Understood. {truth}")
