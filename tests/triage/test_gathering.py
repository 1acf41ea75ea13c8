"""Alerts that say little, and sources that are slow, broken or loud."""

import asyncio
import re
from dataclasses import replace
from datetime import timedelta

import pytest
import yaml
from aiohttp import web

from sre_bot.demo.scenario import load_scenario
from sre_bot.domain.base import utc_now
from sre_bot.reports.brief import render_brief
from sre_bot.triage.storm import Storm, Storms
from tests.triage.brief_harness import SHOP, alert_of, brief_of, serving, shop

FULL_DISK = """
series:
  - {service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}
logs:
  - {service: cart, level: error, count: 100, since: 12m, message: "no space left on device"}
"""
BAD_FLAG = """
series:
  - {service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}
logs:
  - {service: cart, level: error, count: 100, since: 12m, message: "KeyError: 'gift_wrap'"}
changes:
  - {service: cart, kind: flag, ago: 13m, author: cy, title: gift_wrap turned on}
"""
LOUDER_IN_STAGING = """
series:
  - {service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}
  - {service: ledger, environment: staging, family: errors, levels: {13m: 0.02, 12m: 500}}
  - {service: ledger, environment: staging, family: memory, levels: {13m: 4e8, 12m: 9e9}}
logs:
  - {service: cart, level: error, count: 100, since: 12m, message: "no space left on device"}
  - {service: ledger, environment: staging, level: fatal, count: 600, since: 12m, message: out of memory}
errors:
  - service: ledger
    environment: staging
    type: MemoryError
    message: out of memory
    endpoint: POST /entries
    users: 9
    frames: [{path: app.py, line: 1, function: main}]
    bursts: [{count: 200, since: 12m}]
changes:
  - {service: cart, environment: staging, kind: flag, ago: 13m, author: cy, title: big-volume turned on}
"""


async def test_a_louder_fault_in_staging_is_left_out():
    scenario = shop(LOUDER_IN_STAGING)
    monitor = scenario.alerts[0]
    async with serving(scenario) as bench:
        spelt_out = await bench.brief(alert_of(monitor, environment="Production"))
        from_monitor = await bench.brief(alert_of(monitor, environment=None))
        unknown = await bench.brief(alert_of(monitor, title="Something is wrong", environment=None))
        staging = await bench.brief(alert_of(monitor, environment="stg"))
    for brief in (spelt_out, from_monitor, unknown):
        assert (brief.top.service, brief.top.kind, brief.changes) == ("cart", "disk", ())
        assert "memory" not in render_brief(brief)
    assert from_monitor.environment == "prod"
    assert "environment unknown, assuming prod" in render_brief(unknown)
    assert (staging.top.service, staging.top.kind) == ("ledger", "memory")


async def test_in_a_storm_a_brief_that_holds_others_up_reads_all_services_only_if_its_own_explain_nothing():
    idle = [f"idle-{number}" for number in range(12)]
    storm = yaml.safe_load(SHOP)
    storm["services"] |= {name: {"quiet": True} for name in idle}
    storm["monitors"] += [
        storm["monitors"][0] | {"title": f"{name} is failing", "service": name} for name in idle
    ]

    async def read_for(fault, is_crowded):
        async with serving(shop(yaml.safe_dump(storm) + fault)) as bench:
            brief = await bench.brief(storm=Storm(bench.scenario.world.now) if is_crowded else None)
        queries = [one.query for one in bench.evidence.values()]
        assert len(queries) == len(set(queries))
        purposes = [one.purpose for one in bench.evidence.values()]
        return brief.top and brief.top.service, "Metrics of all services" in purposes

    assert await read_for(BAD_FLAG, is_crowded=True) == ("cart", False)
    assert await read_for(BAD_FLAG, is_crowded=False) == ("cart", True)
    assert await read_for(FULL_DISK, is_crowded=True) == ("cart", True)


async def test_a_storms_briefs_ask_the_same_of_the_whole_system_whenever_their_alerts_came():
    async with serving(shop(FULL_DISK)) as bench:
        storm, asked = Storms(lambda: bench.scenario.world.now), []
        for ago in (timedelta(seconds=9), timedelta(seconds=4)):
            bench.evidence.clear()
            brief = await bench.brief(ago=ago, storm=storm.covering(bench.scenario.world.now - ago))
            asked.append({one.query for one in bench.evidence.values() if "all services" in one.purpose})
            assert (brief.top.service, brief.top.kind) == ("cart", "disk")
    shared = " ".join(asked[0] & asked[1])
    assert "sre.metrics" in shared and shared.count("sre.logs") == 2


def test_a_storms_time_moves_on_for_a_later_alert_and_when_it_is_stale():
    now = start = utc_now()
    storms = Storms(lambda: now)
    assert storms.covering(start - timedelta(minutes=1)).time == start
    now = start + timedelta(seconds=5)
    assert [storms.covering(start + timedelta(seconds=after)).time for after in (0, 1)] == [start, now]
    now += timedelta(minutes=1)
    assert storms.covering(start).time == now


def storm_of(message):
    names = [f"app-{letter}" for letter in "abcdefghijkl"]
    rise = {"family": "errors", "levels": {"13m": 0.02, "12m": 5}}
    alerting = {"family": "errors", "threshold": 2, "fired": "1m"}
    story = {
        "vendors": ["datadog"],
        "services": {name: {"quiet": True} for name in (*names, "ledger")},
        "series": [{"service": name, **rise} for name in names],
        "logs": [
            {"service": name, "level": "error", "count": 30, "since": "12m", "message": message}
            for name in names
        ],
        "monitors": [{"title": f"{name} is failing", "service": name, **alerting} for name in names],
    }
    return shop(yaml.safe_dump(story))


@pytest.mark.parametrize(
    ("message", "left_out"),
    [("too many open files", 3), ("call to ledger timed out", 0)],
    ids=["its own fault", "a callee"],
)
async def test_a_storm_stops_reading_all_services_for_own_faults_once_that_proves_futile(message, left_out):
    async with serving(storm_of(message)) as bench:
        storm, alerts = Storm(bench.scenario.world.now), [*map(alert_of, bench.scenario.alerts[:6])]
        briefs = await asyncio.gather(*(bench.brief(alert, storm=storm) for alert in alerts))
        alone = [await bench.brief(alert) for alert in alerts]

    assert sum("other services: left out" in " ".join(brief.not_checked) for brief in briefs) == left_out
    verdicts = [[(one.top.key, one.top.confidence) for one in group] for group in (briefs, alone)]
    assert verdicts[0] == verdicts[1]


@pytest.mark.parametrize("first", [True, ValueError()])
async def test_a_storm_goes_on_with_what_helped_one_brief_or_could_not_be_tried(first):
    storm, outcomes = Storm(utc_now()), iter([first, False, False, False])

    async def attempt():
        if isinstance(outcome := next(outcomes), Exception):
            raise outcome
        return outcome

    made = await asyncio.gather(
        *(storm.unless_futile("code", attempt) for _ in range(4)), return_exceptions=True
    )
    assert made[1:] == [True] * 3


async def test_in_a_storm_only_a_brief_that_is_in_doubt_spends_the_scarce_quotas():
    async def brief_and_calls(scenario, is_crowded):
        async with serving(scenario) as bench:
            brief = await bench.brief(storm=Storm(bench.scenario.world.now) if is_crowded else None)
        paths = [call.path for one in bench.stack.stand_ins.values() for call in one.calls]
        scarce = {name for name in ("/spans/events", "/search/issues") if any(name in path for path in paths)}
        assert any(gap.startswith("traces, issues") for gap in brief.not_checked) == (not scarce)
        return brief.top and (brief.top.key, brief.top.confidence, brief.top.steps[0].text), len(scarce)

    plain = load_scenario("hello-service")
    alone, calls = await brief_and_calls(plain, is_crowded=False)
    assert (alone[1], calls) == ("high", 2)
    assert await brief_and_calls(plain, is_crowded=True) == (alone, 0)
    assert (await brief_and_calls(load_scenario("false-alarm"), is_crowded=True))[1] == 2


async def test_metrics_are_asked_for_before_the_alerts_have_been_listed():
    async with serving(shop(FULL_DISK)) as bench:
        ask, metrics_asked = bench.data.ask, asyncio.Event()

        async def with_alerts_last(sql, caller, purpose):
            if "sre.metrics" in sql:
                metrics_asked.set()
            elif "sre.alerts" in sql:
                await asyncio.wait_for(metrics_asked.wait(), 30)
            return await ask(sql, caller, purpose)

        bench.data.ask = with_alerts_last
        assert (await bench.brief()).top.kind == "disk"
    purposes = [one.purpose for one in bench.evidence.values()]
    assert len(purposes) == len(set(purposes))


async def test_finding_the_service():
    scenario = shop(FULL_DISK + "config: {services: {cart: {aliases: [basket]}}}")
    bare = alert_of(scenario.alerts[0], service=None, title="Sales are down")
    async with serving(scenario) as bench:
        briefs = {
            "monitor": await bench.brief(alert_of(scenario.alerts[0], service=None)),
            "pod": await bench.brief(bare.model_copy(update={"text": "pod basket-7d9f8b-x2x is sad"})),
            "question": await bench.brief(None, question="is anything wrong with web?"),
            "firing": await bench.brief(None),
            "none": await bench.brief(bare),
            "stranger": await bench.brief(bare.model_copy(update={"service": "o'brien"})),
        }
    assert {way: brief.service for way, brief in briefs.items()} == {
        "monitor": "cart",
        "pod": "cart",
        "question": "web",
        "firing": "cart",
        "none": None,
        "stranger": "o'brien",
    }
    assert {(brief.top.service, brief.top.kind) for brief in briefs.values()} == {("cart", "disk")}
    assert "no source has data on it" in briefs["stranger"].not_checked[-1]


async def test_a_slow_source_is_left_behind_and_a_broken_one_is_named():
    async with serving(shop(FULL_DISK)) as bench:
        bench.stack.stand_ins["github"].latency = 60
        bench.stack.stand_ins["sentry"].intercept = lambda request: web.json_response({}, status=401)
        await bench.data.query("SELECT 1")
        brief = await bench.brief(patience=timedelta(seconds=2))
    assert brief.top.kind == "disk"
    gaps = "\n".join(brief.not_checked)
    assert "GitHub changes" in gaps and "no answer within 2 s" in gaps
    assert "Sentry" in gaps
    assert brief.other_changes.text == "Not known"


async def test_a_source_that_never_answers_is_waited_for_once():
    async with serving(shop(FULL_DISK)) as bench:
        bench.stack.stand_ins["datadog"].latency = 60
        await bench.data.query("SELECT 1")
        brief = await bench.brief(patience=timedelta(seconds=1))
    waited = [one.purpose for one in bench.evidence.values() if "Datadog" in str(one.result.report.gaps)]
    assert sorted(waited) == ["Alerts", "Known services", "Who calls whom"]
    assert "logs, metrics and 2 more: no answer within 1 s" in brief.not_checked[0]


async def test_with_no_source_readable_it_does_not_claim_that_all_is_well():
    async with serving(replace(shop(FULL_DISK), vendors=["datadog"])) as bench:
        bench.stack.stand_ins["datadog"].intercept = lambda request: web.json_response({}, status=403)
        text = render_brief(await bench.brief())
    assert "could be read" in text and "Nothing stands out" not in text


async def test_the_rare_line_before_the_onset_is_found_in_a_flood():
    flood = """
series:
  - {service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}
logs:
  - {service: cart, level: error, count: 3000, since: 12m, message: "no price for item {id}"}
  - {service: cart, level: error, count: 1500, since: 2h, message: "client hung up {id}"}
  - {service: cart, level: info, count: 1, since: 14m, until: 13m, message: "loaded 0 prices"}
"""
    brief = await brief_of(shop(flood))
    reasons = "\n".join(reason.text for reason in brief.top.reasons)
    assert "loaded 0 prices" in reasons
    assert "at least" in reasons and "no price for item" in reasons
    assert "client hung up" not in reasons
    assert "sampled" in brief.not_checked[-1]


async def test_lines_that_two_sources_both_have_count_once():
    scenario = load_scenario("bad-image")
    brief = await brief_of(scenario)
    storefront = next(suspect for suspect in brief.suspects if suspect.service == "storefront")
    assert storefront.victim_of == "checkout"
    (count,) = re.findall(r"(\d+) lines", "\n".join(reason.text for reason in storefront.reasons))
    assert 70 < int(count) <= 140


async def test_a_later_brief_sees_the_rollback_and_the_recovery():
    story = """
series:
  - {service: cart, family: errors, levels: {41m: 0.02, 40m: 5, 11m: 5, 10m: 0.02}}
errors:
  - service: cart
    type: KeyError
    message: currency
    endpoint: POST /cart
    users: 9
    frames: [{path: cart/totals.py, line: 1, function: total}]
    bursts: [{count: 200, since: 40m, until: 11m}]
commits:
  cart:
    - {ago: 9h, author: ada, message: Start, version: v1.0.0, deployed: 8h, files: {cart/totals.py: a}}
    - {ago: 2h, author: bo, message: Currency, version: v1.1.0, deployed: 41m, files: {cart/totals.py: b}}
monitors:
  - {title: Cart is failing, service: cart, family: errors, threshold: 2, fired: 35m, resolved: 8m}
"""
    scenario = shop(story)
    world = scenario.world
    world.deploys.append(
        replace(
            next(one for one in world.deploys if one.service == "cart"),
            time=world.now - timedelta(minutes=12),
        )
    )
    brief = await brief_of(scenario)
    assert "is back at" in brief.symptom.text
    assert brief.top.change.ref == "v1.1.0"
    assert brief.top.steps[0].text.startswith("It was rolled back at")
