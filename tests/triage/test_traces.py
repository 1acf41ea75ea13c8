"""Briefs of incidents that only traces show."""

from datetime import timedelta

import pytest

from sre_bot.demo.scenario import Scenario
from sre_bot.demo.world import World
from sre_bot.domain.alert import Alert
from tests.sources.traces.traced_shop import NOW, Fault, shop_spans
from tests.triage.brief_harness import serving

ALERT = Alert(title="Web is unwell", service="web", time=NOW - timedelta(seconds=10))


async def brief_and_calls(*faults, vendor="jaeger", alert=ALERT):
    world = World(NOW, spans=shop_spans(*faults, every=0.5))
    async with serving(Scenario("traced", "", "", [vendor], {}, world)) as bench:
        return await bench.brief(alert), bench.stack.stand_ins[vendor].calls


def said(brief):
    return " ".join([brief.suspects[0].title, *(reason.text for reason in brief.suspects[0].reasons)])


@pytest.mark.parametrize("vendor", ["jaeger", "tempo", "grafana", "datadog"])
async def test_a_slow_network_is_found_in_every_backend(vendor):
    brief, calls = await brief_and_calls(Fault(wire={"fraud": 0.4}), vendor=vendor)
    assert [(one.service, one.kind) for one in brief.suspects if one.stands_out] == [("fraud", "network")]
    assert "on the network from pay" in said(brief)
    assert sum(trace_id in said(brief) for trace_id in brief.links.records) == (vendor != "tempo")
    assert sum("/spans/" in call.path for call in calls) <= 9


@pytest.mark.parametrize(
    ("fault", "service", "words"),
    [
        (Fault(work={"pay": 0.5}), "pay", "in its own work"),
        (Fault(wire={"orders-db": 0.5}), "orders-db", "cart's calls to it"),
        (Fault(share=0.3, failing=("cart",)), "cart", "the error starts here"),
        (Fault(down=("fraud",)), "fraud", "pay's calls to it"),
        (Fault(repeats={"orders-db": 40}), "cart", "from 1 to 40"),
        (Fault(repeats={"orders-db": 0}), "cart", "end early"),
        (Fault(tenant="acme", failing=("fraud",)), "fraud", "acme"),
        (Fault(tenant="acme", work={"cart": 1.0}), "cart", "acme"),
    ],
)
async def test_the_brief_says_where_it_began_and_how(fault, service, words):
    brief, _ = await brief_and_calls(fault)
    assert [one.service for one in brief.suspects if one.stands_out] == [service]
    assert words in said(brief)


async def test_a_busy_service_is_not_taken_for_a_slow_network():
    brief, _ = await brief_and_calls(Fault(work={"fraud": 0.3}, wire={"fraud": 0.4}))
    assert (brief.top.service, brief.top.kind) == ("fraud", "slow")


async def test_an_alert_about_a_database_is_traced_through_its_caller():
    alert = ALERT.model_copy(update={"service": "orders-db"})
    brief, _ = await brief_and_calls(Fault(repeats={"orders-db": 40}), vendor="tempo", alert=alert)
    assert (brief.suspects[0].service, brief.suspects[0].stands_out) == ("cart", True)


async def test_chronic_failures_are_no_suspect():
    brief, _ = await brief_and_calls(Fault(600, 0.1, failing=("fraud",)))
    assert "spans" in brief.checked and not any(one.stands_out for one in brief.suspects)
