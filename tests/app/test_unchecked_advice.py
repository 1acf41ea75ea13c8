"""What reaches Slack from a model that ignores its repair."""

import json

import pytest

from tests.app.bot_harness import firing, open_office
from tests.models.script import assess, assessment, in_turn, query

EMPTY = "SELECT * FROM history.investigations WHERE title = 'no such incident'"


async def thread_for(sections):
    """The card with its buttons, and the text of the whole thread."""
    script = in_turn(query(EMPTY), lambda request: assess(sections(max(request.numbers))))
    async with open_office(script=script) as office, office.bot():
        post = office.slack.alert(firing("cart"))
        await office.slack.answered(post)
        await office.slack.until(lambda: "Wrong" in json.dumps(office.slack.replies(post)[0]))
        return json.dumps(office.slack.replies(post)[0]["blocks"]), office.slack.text(post)


@pytest.mark.parametrize("kind", [None, "delete"])
async def test_a_step_of_no_kind_is_marked_and_kept_off_the_card(kind):
    steps = {"immediate": [{"text": "Delete the database.", "kind": kind}], "durable": []}
    card, thread = await thread_for(lambda empty: assessment(empty, mitigation=steps))
    assert ("Delete the database" in card) is ("Approve" in card) is ("Destructive" in card) is bool(kind)
    assert ("Not checked for harm" in thread) is (kind is None)


async def test_a_find_in_an_empty_result_is_not_shown_as_verified():
    def sections(empty):
        found = f"The logs are full of kills [Q{empty}]."
        cause = {"hypotheses": [{"text": found, "confidence": "high"}], "disproof": found}
        return assessment(empty, summary=found, evidence=[found], likely_cause=cause)

    card, thread = await thread_for(sections)
    assert "(low confidence)" in card
    lines = [line for line in thread.splitlines() if "full of kills" in line]
    assert lines and all("Unverified" in line or "not verified" in line for line in lines)
