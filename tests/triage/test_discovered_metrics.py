"""Briefs from a Prometheus alone, where the trouble is hard to see or cannot be seen."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest

from sre_bot.demo.vendors import prometheus
from sre_bot.demo.world import World
from sre_bot.domain.alert import Alert
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.brief import make_brief
from sre_bot.triage.gather.reader import Reader, Scope, providers_in
from sre_bot.triage.listings import list_alerts
from tests.sources.querying import querying
from tests.sources.vendors.metrics_shop import HISTORY, Shop

NOW = datetime(2027, 3, 4, 12, 0, tzinfo=UTC)
DAY = 86400


class Cart(Shop):
    def __init__(self):
        self.now, self.metrics = NOW.timestamp(), {}
        self.own = self.target("cart")
        self.count("process_cpu_seconds_total", 0.1, **self.own)

    def shifted(self, name, before, after, **labels):
        """A counter whose rate changed four minutes ago."""
        self.add(name, lambda s: s * before + (s - HISTORY + 240).clip(0) * (after - before), **labels)

    @asynccontextmanager
    async def served(self):
        async with querying(prometheus.build(World(NOW), self.metrics), now=NOW) as sql:
            yield sql, lambda query, purpose: sql.data.ask(query, sql.caller, purpose)

    async def brief(self):
        async with self.served() as (sql, ask):
            providers, alert = providers_in(sql.data.catalog), Alert(title="Cart", service="cart", time=NOW)
            return await make_brief(alert, ask, providers, sql.data.services, load_playbooks(()), NOW)


@pytest.mark.parametrize("silent_for", [0, 900])
async def test_request_metrics_that_have_stopped_are_a_blind_spot(silent_for):
    cart = Cart()
    cart.timed("http_request_duration_seconds", 10, code="200", until=silent_for, **cart.own)
    brief = await cart.brief()
    said = "the traffic, errors and latency of cart: no data since 11:45 UTC"
    assert (brief.state == "healthy", said in brief.not_checked) == (not silent_for, bool(silent_for))


@pytest.mark.parametrize(("before", "state"), [(0, "ongoing"), (6, "healthy")])
async def test_a_new_outcome_is_trouble_even_in_an_unknown_word(before, state):
    cart = Cart()
    cart.shifted("cart_requests_total", 10 - before, 4, result="ok", **cart.own)
    cart.shifted("cart_requests_total", before, 6, result="bounced", **cart.own)
    cart.timed("cart_request_seconds", 10, **cart.own)
    brief = await cart.brief()
    assert (brief.state, "result=bounced" in brief.symptom.text) == (state, not before)


async def test_a_new_outcome_is_found_under_an_unknown_label():
    cart = Cart()
    cart.shifted("cart_requests_total", 10, 4, rv="fine", **cart.own)
    cart.shifted("cart_requests_total", 0, 6, rv="boom", **cart.own)
    cart.add("process_start_time_seconds", lambda s: cart.now - 245 - DAY * (s < HISTORY - 240), **cart.own)
    brief = await cart.brief()
    assert (brief.top.service, "rv=boom" in brief.symptom.text) == ("cart", True)


async def test_a_proxy_that_alone_counts_errors_names_the_bad_instance():
    cart = Cart()
    backend = cart.target("haproxy") | {"proxy": "cart"}
    for code, usual, change in (("2xx", 10, -9), ("5xx", 0, 9)):
        cart.shifted(
            "haproxy_backend_http_responses_total", 3 * usual, 3 * usual + change, code=code, **backend
        )
        for server in ("a", "b", "c"):
            after = usual + change * (server == "b")
            cart.shifted(
                "haproxy_server_http_responses_total", usual, after, code=code, server=server, **backend
            )
    top = (await cart.brief()).top
    assert (top.service, "only instance `b` is bad" in top.title) == ("cart", True)


async def test_alerts_of_earlier_days_are_read_or_said_to_be_out_of_reach():
    cart = Cart()
    cart.add("up", 1, since=9 * DAY, job="old", instance="a")
    for ago in (3600, 5 * DAY):
        cart.add("ALERTS", 1, since=ago, until=ago - 600, alertname="Slow", alertstate="firing", job="cart")
    count = "SELECT count(*) FROM sre.alerts WHERE time > now() - INTERVAL {} DAY".format
    async with cart.served() as (sql, ask):
        assert [await sql(count(days)) for days in (1, 7)] == [[(1,)], [(2,)]]
        assert "holds nothing before" in (await sql.report(count(20))).gaps[0].reason
        assert "was not asked" in (await sql.report(count(90))).gaps[0].reason
        reader = Reader(ask, providers_in(sql.data.catalog))
        listed = await list_alerts(reader, Scope(), NOW - timedelta(days=7), NOW)
    assert [(NOW - row["resolved_at"]).days for row in listed] == [0, 4]
