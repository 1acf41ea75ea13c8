"""A first step is safe, names its target in full, and is only a check when the cause is unsure."""

from datetime import timedelta

import pytest

from sre_bot.reports.brief import render_brief
from tests.triage.brief_harness import alert_of, brief_of, serving, shop

BAD_ROLLOUT = """
vendors: [kubernetes, prometheus, alertmanager]
config: {services: {cart: {notes: Never roll back without the DBA.}}}
series: [{service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}]
workloads:
  cart:
    namespace: shop
    fault: ImagePullBackOff
    fault_since: 13m
    revisions: [{ago: 9d, image: "r.example/cart:1.0"}, {ago: 2d, image: "r.example/cart:1.1"}, {ago: 14m, image: "r.example/cart:1.2"}]
monitors: [{title: Failing, service: cart, family: errors, threshold: 2, fired: 5m, sender: alertmanager}]
"""  # noqa: E501
FAILING = "series: [{service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}]\n"


async def test_a_rollback_names_its_revision_and_never_another_environments_workload():
    scenario = shop(BAD_ROLLOUT)
    async with serving(scenario) as bench:
        brief = await bench.brief()
        staging = await bench.brief(alert_of(scenario.alerts[0], environment="staging"))
        cleared = await bench.brief(ruled_out=[brief.top.key])
    step = brief.top.steps[0]
    assert (step.text, step.command) == (
        "Roll cart back to the version before, `1.1`.",
        "kubectl -n shop rollout undo deployment/cart --to-revision=2",
    )
    assert "Never roll back without the DBA." in render_brief(brief)
    assert "kubectl" not in render_brief(staging)
    assert (cleared.top.kind, cleared.top.change) == ("image", None)


async def test_an_old_deploy_that_touched_the_failing_file_is_cleared_by_its_hours_of_service():
    story = """
errors:
  - {service: cart, type: KeyError, message: "'currency'", endpoint: POST /cart, users: 40,
     frames: [{path: /srv/cart/totals.py, line: 2, function: total}], bursts: [{count: 300, since: 12m}]}
commits:
  cart:
    - {ago: 9d, author: a, message: A, version: v1.0.0, deployed: 8d, files: {cart/totals.py: "x = 1\\nc['currency']"}}
    - {ago: 6h, author: b, message: B, version: v1.1.0, deployed: 5h, files: {cart/totals.py: "x = 2\\nc['currency']"}}
"""  # noqa: E501
    brief = await brief_of(shop(FAILING + story))
    assert (brief.top.change, brief.top.confidence) == (None, "medium")
    assert "Roll" not in render_brief(brief)
    assert (brief.changes[0].risk, brief.changes[0].reasons[0]) == (
        "low",
        "it ran for 5 h without this failure",
    )


async def flag_flipped(name):
    flip = f"changes: [{{service: cart, ago: 14m, kind: flag, title: '{name}: on', author: a}}]"
    return (await brief_of(shop(FAILING + flip))).top


async def test_a_flag_that_only_timing_points_to_is_checked_before_it_is_undone():
    top = await flag_flipped("split-baskets")
    assert top.confidence == "medium"
    assert [step.text.split()[0] for step in top.steps] == ["Check", "Undo"]


async def test_timing_alone_does_not_blame_a_flag_for_what_people_see():
    assert (await flag_flipped("delivery-banner")).change is None


async def test_a_size_that_healthy_lines_have_too_is_no_stuck_item():
    story = """
logs:
  - {service: cart, level: info, count: 400, since: 2h, message: "wrote batch=500 in {ms}ms"}
  - {service: cart, level: error, count: 200, since: 12m, message: "ValueError: could not write batch=500"}
"""
    assert (await brief_of(shop(FAILING + story))).top.kind == "code"
    assert (await brief_of(shop(FAILING + story.replace("wrote batch=500", "wrote")))).top.kind == "stuck"


async def test_an_unknown_error_is_put_down_to_the_store_that_warned_of_it():
    story = """
services: {cart: {calls: [cart-db]}, cart-db: {quiet: true}}
logs:
  - {service: cart, level: error, count: 200, since: 12m, message: "VaultError: segment ledger is frozen"}
  - {service: cart-db, level: warn, count: 1, since: 13m, until: 12m, message: "froze segment ledger: checksum mismatch"}
"""  # noqa: E501
    top = (await brief_of(shop(FAILING + story))).top
    assert (top.service, top.kind) == ("cart-db", "complaint")
    other = story.replace("froze segment ledger", "skipped one backup")
    assert (await brief_of(shop(FAILING + other))).top.service == "cart"


async def test_a_client_is_not_called_its_database():
    story = """
services: {cart: {}}
logs: [{service: cart, level: error, count: 200, since: 12m, message: "ERROR: deadlock detected"}]
"""
    top = (await brief_of(shop(FAILING + story))).top
    assert top.steps[0].text.startswith("Find the session that holds the lock on the database of cart")


async def test_below_medium_confidence_the_step_is_a_check():
    rivals = """
services: {web: {calls: [cart, search]}, cart: {}, search: {}}
series:
  - {service: web, family: latency, levels: {13m: 0.2, 12m: 2}}
  - {service: cart, family: cpu, levels: {13m: 0.3, 12m: 3}}
  - {service: search, family: cpu, levels: {13m: 0.3, 12m: 3}}
monitors: [{title: Web is slow, service: web, family: latency, threshold: 1, fired: 5m}]
"""
    top = (await brief_of(shop(rivals))).top
    assert (top.kind, top.confidence) == ("cpu", "low")
    assert [step.text.split()[0] for step in top.steps] == ["Profile"]
    assert "scale" not in top.steps[0].text


async def test_a_daily_peak_is_no_incident():
    def story(levels):
        series = f"series: [{{service: cart, family: latency, levels: {{{levels} 13m: 0.2, 12m: 2}}}}]\n"
        return shop(
            series + "monitors: [{title: Slow, service: cart, family: latency, threshold: 1, fired: 5m}]"
        )

    daily = await brief_of(story("1454m: 0.2, 1452m: 2, 1380m: 2, 1378m: 0.2,"))
    assert (daily.top, (await brief_of(story(""))).top.service) == (None, "cart")
    assert "at this time yesterday" in daily.symptom.text


async def test_questions_about_a_healthy_service_an_unknown_one_and_an_earlier_time():
    earlier = """
series: [{service: cart, family: errors, levels: {185m: 0.02, 184m: 5, 155m: 5, 154m: 0.02}}]
logs: [{service: cart, level: error, count: 200, since: 184m, until: 155m, message: no space left on device}]
monitors: [{title: Search is slow, service: search, family: latency, threshold: 9}]
"""
    scenario = shop(earlier)
    then = scenario.world.now - timedelta(hours=3)
    async with serving(scenario) as bench:
        now = await bench.brief(None, question="is cart ok?")
        typo = await bench.brief(
            alert_of(scenario.world.monitors[0], time=scenario.world.now, service="serch")
        )
        past = [
            await bench.brief(None, question=f"what went wrong with cart {when}?")
            for when in ("3 hours ago", f"at {then:%H:%M} UTC")
        ]
    assert (now.state, now.top, now.symptom.text) == (
        "healthy",
        None,
        "cart looks healthy: its errors and latency are steady",
    )
    assert "did you mean search?" in typo.not_checked[-1]
    assert [(brief.top.service, brief.top.kind, brief.state) for brief in past] == [
        ("cart", "disk", "over")
    ] * 2


@pytest.mark.parametrize("gap", [3, 15])
async def test_a_fault_that_ended_before_this_one_began_is_another_incident(gap):
    start, end = 8 + gap + 6, 8 + gap
    twice = f"""
series:
  - {{service: web, family: errors, levels: {{{start}m: 0.02, {start - 0.5}m: 30, {end + 0.5}m: 30, {end}m: 0.02, 8m: 0.02, 7.5m: 4}}}}
  - {{service: search, family: errors, levels: {{{start}m: 0.02, {start - 0.5}m: 30, {end + 0.5}m: 30, {end}m: 0.02}}}}
  - {{service: cart, family: errors, levels: {{8m: 0.02, 7.5m: 4}}}}
logs: [{{service: search, level: error, count: 900, since: {start}m, until: {end}m, message: no space left on device}}]
monitors: [{{title: Web is failing, service: web, family: errors, threshold: 2, fired: 4m}}]
"""  # noqa: E501
    brief = await brief_of(shop(twice))
    assert brief.top.service == "cart"
    assert "no space" not in render_brief(brief)
