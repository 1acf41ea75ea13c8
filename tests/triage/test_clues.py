"""What is quoted beside a fault has a bearing on it."""

import pytest

from tests.triage.brief_harness import brief_of, shop

CART_IS_SLOW = """
vendors: [datadog, slack]
series:
  - {service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}
  - {service: cart, family: latency, levels: {13m: 0.2, 12m: 4}}
"""


@pytest.mark.parametrize(
    ("text", "is_a_clue"),
    [
        ("Starting the price backfill on cart now.", True),
        ("I have switched the cart read cache off. Any objections?", True),
        ("The cart retro is in room 4 today.", False),
        ("Nice work on the new cart dashboard, everyone.", False),
        ("Did anyone restart cart?", False),
        ("We will upgrade cart next week.", False),
        ("Restarting cart in staging.", False),
    ],
)
async def test_a_remark_must_announce_work_and_not_just_name_the_service(text, is_a_clue):
    story = f'notes: [{{kind: chat, ago: 15m, author: ada, text: "{text}"}}]'
    top = (await brief_of(shop(CART_IS_SLOW + story))).top

    shown = (top.title, " ".join(each.text for each in top.reasons), top.steps[0].text)
    assert ["ada" in part for part in shown] == [is_a_clue] * 3


@pytest.mark.parametrize(
    ("earlier", "is_a_clue"),
    [
        ('{service: search, message: "index segments merged"', True),
        ('{service: cart, message: "large body buffered for GET /cart/items"', False),
        ('{service: search, message: "large body buffered for GET /search"', False),
    ],
)
async def test_a_line_whose_like_was_logged_before_is_routine(earlier, is_a_clue):
    story = f"""
logs:
  - {{service: cart, level: warn, count: 1, since: 14m, until: 13m, message: large body buffered for POST /cart}}
  - {earlier}, level: warn, count: 2, since: 50m, until: 30m}}
"""  # noqa: E501
    brief = await brief_of(shop(CART_IS_SLOW + story))
    assert ("large body" in brief.top.model_dump_json()) is is_a_clue
