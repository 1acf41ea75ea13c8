import asyncio
from datetime import timedelta

import pytest

from sre_bot.domain.events import Drafted
from sre_bot.domain.run import Spend
from tests.investigation.investigator_harness import ERRORS, Recorder, open_rig
from tests.models.script import Refusal, assess, assessment, in_turn, query, say

FROM_THE_BRIEF = "Made without a model"


def tireless(request):
    return query(f"SELECT {request.turn} AS step", input_tokens=10_000)


def obedient(request):
    return assess(assessment(1)) if "Run no more queries" in request.last else tireless(request)


@pytest.mark.parametrize(
    ("budgets", "reason", "most_calls"),
    [
        ({"turns": 3}, "limit of 3 model calls", 3),
        ({"tokens": 45_000}, "investigation's budget of 45,000 tokens", 4),
        ({"cost": 0.2}, "investigation's budget of $0.20", 5),
        ({"daily_cost": 0.25}, "budget for alerts of $0.20", 5),
    ],
)
async def test_a_limit_leads_to_a_final_answer_marked_partial(tmp_path, budgets, reason, most_calls):
    async with open_rig(tmp_path, obedient, budgets=budgets) as rig:
        view = await rig.play()
    [caveat] = view.answer.caveats
    assert caveat.startswith("Partial") and reason in caveat
    assert len(rig.model.requests) <= most_calls and view.answer.usage.cost < budgets.get("cost", 1)


async def test_a_model_that_never_stops_leaves_the_briefs_assessment(tmp_path):
    async with open_rig(tmp_path, tireless, budgets={"turns": 4}) as rig:
        view = await rig.play()
    assert len(rig.model.requests) == 4 and FROM_THE_BRIEF in view.text and "Partial" in view.text


@pytest.mark.parametrize("wire", ["anthropic", "chat"])
async def test_near_a_limit_the_tools_stay_and_their_calls_are_refused(tmp_path, wire):
    def stubborn(request):
        return (
            assess(assessment(1))
            if "Not run" in request.last
            else query(f"{ERRORS} LIMIT {request.turn + 1}")
        )

    async with open_rig(tmp_path, stubborn, wire) as rig:
        view = await rig.play()
    first, *_, last = (request.body for request in rig.model.requests)
    assert last["tools"] == first["tools"] and last["tool_choice"] in ("auto", {"type": "auto"})
    assert view.answer.body.summary.text == "The service is failing some requests."
    assert sum(one.purpose == "Look closer" for one in view.state.queries) == 3


async def test_a_turn_runs_at_most_twelve_queries(tmp_path):
    script = in_turn(query(*(f"SELECT {number}" for number in range(14))), say("Done."))
    async with open_rig(tmp_path, script) as rig:
        view = await rig.play(await rig.accept("question", "hi"))
    assert len(view.state.queries) == 12 and rig.model.requests[1].last.count("Not run") == 2


async def test_two_rounds_with_nothing_new_end_the_search(tmp_path):
    def circling(request):
        return (
            obedient(request) if "Stop here" in request.last else query(f"{ERRORS} LIMIT {request.turn + 1}")
        )

    async with open_rig(tmp_path, circling) as rig:
        view = await rig.play()
    assert len(rig.model.requests) == 4 and "no new evidence" in view.text


async def test_a_model_with_no_known_price_is_held_to_the_tokens(tmp_path):
    model = {"SRE_AGENT_MODEL": "openai-chat:home-made"}
    async with open_rig(tmp_path, obedient, variables=model, budgets={"tokens": 25_000}) as rig:
        view = await rig.play()
    assert len(rig.model.requests) == 2 and "cost unknown" in view.text


async def test_alerts_cannot_spend_the_share_kept_for_people_and_a_new_day_starts_afresh(tmp_path):
    def script(request):
        return say("Hello.") if "<question>" in request.prompt else assess(assessment(1))

    async with open_rig(tmp_path, script) as rig:
        await rig.store.add_spend(await rig.accept(), "1", "another replica's", Spend(cost=40.0), rig.now)
        alert = await rig.play()
        assert (
            not rig.model.requests and FROM_THE_BRIEF in alert.text and "for alerts of $40.00" in alert.text
        )
        assert (await rig.play(await rig.accept("question", "hi"))).answer.body.text == "Hello."
        rig.now += timedelta(days=1)
        assert not (await rig.play()).answer.caveats


async def test_the_time_limit_ends_a_call_that_hangs(tmp_path):
    async def silent(request):
        await asyncio.sleep(60)

    async with open_rig(tmp_path, silent, budgets={"time": "0.5s"}) as rig:
        view = await rig.play()
    assert FROM_THE_BRIEF in view.text and "time limit of 0.5 s" in view.text


async def test_an_overflow_is_answered_from_a_condensed_account(tmp_path):
    def script(request):
        if request.turn:
            return Refusal(400, "prompt is too long: 210000 tokens > 200000 maximum")
        return obedient(request) if "Stop here" in request.last else query(ERRORS)

    async with open_rig(tmp_path, script) as rig:
        view = await rig.play()
    assert "SHOP-4F\t" in rig.model.requests[-1].prompt
    assert view.answer.caveats == ("Partial: the conversation outgrew the model's context.",)


async def test_a_condensed_account_that_still_overflows_is_cut_again(tmp_path):
    def script(request):
        match len(rig.model.requests):
            case 1:
                return query("SELECT range AS n, md5(range::TEXT) AS hash FROM range(100)")
            case 2 | 3:
                return Refusal(400, "prompt is too long: 210000 tokens > 200000 maximum")
        return assess(assessment(1))

    async with open_rig(tmp_path, script) as rig:
        view = await rig.play()
    _, _, first_cut, second_cut = rig.model.requests
    assert len(second_cut.prompt) <= 3000 < len(first_cut.prompt)
    assert view.answer.caveats == ("Partial: the conversation outgrew the model's context.",)


async def test_a_stop_ends_a_run_in_the_middle_of_a_reply_with_what_was_found(tmp_path):
    drafted, view = asyncio.Event(), Recorder()
    view.on_event = lambda event: isinstance(event, Drafted) and drafted.set()

    async def hang(data):
        if "Unknown" in data:
            await asyncio.sleep(60)

    async with open_rig(tmp_path, in_turn(assess(assessment(1), before_event=hang))) as rig:
        run = await rig.accept()
        playing = asyncio.create_task(rig.play(run, view=view))
        await drafted.wait()
        await rig.stop(run)
        await playing
    assert view.answer.body.mitigation and "did not finish were made from the brief" in view.text
    assert view.status == "stopped" and not rig.model.finished and view.answer.usage.input_tokens
    assert (
        view.answer.body.summary.text.startswith("The service is failing")
        and "stopped on request" in view.text
    )
