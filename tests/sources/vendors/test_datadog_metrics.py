from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from sre_bot.demo.vendors import datadog
from sre_bot.demo.vendors.datadog.account import DatadogAccount
from sre_bot.demo.vendors.datadog.stored import Stored, StoredMetric
from sre_bot.demo.world import World, WorldSeries, WorldService
from tests.sources.querying import querying

NOW = datetime(2027, 1, 2, 12, 0, 7, tzinfo=UTC)
LAST = (
    "SELECT service, metric, round(arg_max(value, time), 3) FROM sre.metrics"
    " WHERE {} GROUP BY ALL ORDER BY ALL"
)


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def level(value):
    return value if callable(value) else lambda time: value


def gauge(name, value, **tags):
    return Stored(StoredMetric("avg", name), {"env": "prod", **tags}, level(value))


def count(name, value, **tags):
    return Stored(StoredMetric("sum", name, is_count=True), {"env": "prod", **tags}, level(value))


def traced(service, traffic=10, errors=0, latency=0.2, **labels):
    levels = {"traffic": traffic, "errors": errors, "latency": latency}
    return [WorldSeries(service, family, level(value), labels=labels) for family, value in levels.items()]


def reading(series=(), stored=(), **account):
    world = World(
        NOW, services=[WorldService(name) for name in {one.service for one in series}], series=list(series)
    )
    return querying(datadog.build(world, account=DatadogAccount(series=stored, **account)), now=NOW)


@pytest.mark.parametrize("has_apm_metrics", [True, False])
async def test_any_operation_is_read_and_an_outgoing_call_is_not_traffic(has_apm_metrics):
    outgoing = {"service": "web", "span.kind": "client", "peer.hostname": "pay.shop.svc.cluster.local"}
    calls = [
        count("trace.http.request.hits", 70, **outgoing),
        count("trace.http.request.errors", 7, **outgoing),
    ]
    account = {"operations": {"web": "fastify.request"}, "has_apm_metrics": has_apm_metrics}
    async with reading([*traced("web"), *traced("pay", 3, 1)], calls, **account) as sql:
        assert await sql(LAST.format("peer IS NULL")) == [
            ("pay", "errors", 1),
            ("pay", "latency_p99", 0.2),
            ("pay", "requests", 3),
            ("web", "errors", 0),
            ("web", "latency_p99", 0.2),
            ("web", "requests", 10),
        ]
        of_calls = await sql(LAST.format("service = 'web' AND peer = 'pay'"))
        assert of_calls == [("web", "errors", 7), ("web", "requests", 70)] * has_apm_metrics
        assert len(sql.calls) == 1


async def test_the_present_is_fresh_and_fine_and_a_silent_service_has_no_traffic():
    series = [*traced("web"), *traced("dead", lambda time: 5 if time < ago(10) else 0)]
    async with reading(series) as sql:
        for what in (
            "metric = 'requests'",
            "query = 'sum:trace.http.request.hits{*} by {service}.as_count()'",
        ):
            where = f"WHERE service = 'web' AND {what} AND time > now() - INTERVAL 8 HOUR"
            [(oldest, newest, least, recent)] = await sql(
                f"SELECT min(time), max(time), min(value),"
                " count(*) FILTER (time > now() - INTERVAL 30 MINUTE)"
                f" FROM sre.metrics {where}"
            )
            assert (oldest < ago(475), newest > ago(0.7), least, recent > 85) == (True, True, 10, True)
        assert await sql(LAST.format("service = 'dead' AND family = 'traffic'")) == [("dead", "requests", 0)]


async def test_a_teams_own_request_metrics():
    timer = StoredMetric("avg", "http.server.request.duration", is_distribution=True)
    stored = [
        count("till.sales.handled", 9, service="till", result="ok", shop="a"),
        count("till.sales.handled", 1, service="till", result="failed", shop="b"),
        count("till.api.latency_ms.count", 10, service="till"),
        gauge("till.api.latency_ms.avg", 250, service="till"),
        count("till.outbound.calls", 4, service="till", dependency="bank", status="503"),
        Stored(timer, {"service": "otel", "http.response.status_code": "200"}, level(0.1), per_second=6),
        Stored(timer, {"service": "otel", "http.response.status_code": "500"}, level(0.5), per_second=2),
    ]
    async with reading(traced("web"), stored) as sql:
        where = "service IN ('web', 'till', 'otel') AND service != 'web' AND peer IS NULL"
        for asked in (where, "service != 'web' AND peer IS NULL"):
            assert await sql(LAST.format(asked)) == [
                ("otel", "errors", 2),
                ("otel", "latency_avg", 0.2),
                ("otel", "requests", 8),
                ("till", "errors", 1),
                ("till", "latency_avg", 0.25),
                ("till", "requests", 10),
            ]
        assert len(sql.calls) == 2
        assert await sql(LAST.format("peer = 'bank'")) == [("till", "errors", 4), ("till", "requests", 4)]
        split = "service = 'till' AND view = 'dimensions' AND dimension = 'shop' AND series = 'b'"
        assert await sql(LAST.format(split)) == [("till", "errors", 1), ("till", "requests", 1)]


async def test_work_with_no_word_for_requests_in_its_name():
    stored = [
        count("rides.booked", 8, service="rides", status="201"),
        count("rides.booked", 2, service="rides", status="503"),
        count("geo.lookups", 10, service="geo"),
        count("geo.lookups.errors", 2, service="geo"),
        count("geo.lookup.time_ms.count", 10, service="geo"),
        gauge("geo.lookup.time_ms.avg", 50, service="geo"),
        gauge("geo.tiles", 900, service="geo"),
    ]
    async with reading([], stored) as sql:
        assert await sql(LAST.format("true")) == [
            ("geo", "errors", 2),
            ("geo", "latency_avg", 0.05),
            ("geo", "requests", 10),
            ("rides", "errors", 2),
            ("rides", "requests", 10),
        ]


async def test_one_bad_query_costs_only_itself():
    bad = Stored(StoredMetric("avg", "web.basket.items", is_distribution=True), {"service": "web"}, level(3))
    async with reading(
        traced("web"), [bad, *(gauge(f"web.g{n}", n, service="web") for n in range(20))]
    ) as sql:
        result = await sql.result(LAST.format("service = 'web' AND view = 'other'"))
        assert (result.report.row_count, "avg:web.basket.items" in result.report.gaps[0].reason) == (20, True)


async def test_integrations_give_datastores_their_kind_and_meanings():
    stored = [
        gauge("postgresql.percent_usage_connections", 0.97, service="orders-db"),
        gauge("redis.net.clients", 12),
        gauge("redis.stats.keyspace_hits", lambda time: 3 * time.timestamp()),
        gauge("redis.stats.keyspace_misses", lambda time: time.timestamp()),
        gauge("rabbitmq.queue.messages", 800, rabbitmq_queue="mail"),
    ]
    async with reading(traced("web"), stored) as sql:
        assert await sql("SELECT service, kind FROM sre.services ORDER BY ALL") == [
            ("mail", "queue"),
            ("orders-db", "datastore"),
            ("redis", "cache"),
            ("web", None),
        ]
        assert await sql(LAST.format("service IN ('orders-db', 'redis', 'mail')")) == [
            ("mail", "queue_depth", 800),
            ("orders-db", "connections_used", 97),
            ("redis", "cache_hit_ratio", 75),
            ("redis", "connections", 12),
        ]


async def test_named_series_are_found_with_nothing_configured():
    named = [
        WorldSeries("web", "saturation", level(9), name=name)
        for name in ("kafka.consumer_lag", "db.pool.utilization")
    ]
    async with reading([*traced("web"), *named]) as sql:
        assert await sql(LAST.format("service = 'web' AND family = 'saturation'")) == [
            ("web", "consumer_lag", 9)
        ]
        assert await sql(LAST.format("service = 'web' AND view = 'other'")) == [
            ("web", "db.pool.utilization", 9)
        ]
        assert "filter on service" in (await sql.report("FROM sre.metrics WHERE view = 'other'")).error


async def test_dimensions():
    good = traced("web", instance="a", endpoint="/cart", tenant="x")
    bad = traced("web", errors=4, instance="b", endpoint="/cart", tenant="y")
    wholes = [
        WorldSeries("web", one.family, one.at, parts=[one, other])
        for one, other in zip(good, bad, strict=True)
    ]
    async with reading(wholes) as sql:
        where = "service = 'web' AND view = 'dimensions' AND metric = 'errors'"
        assert await sql(
            f"SELECT dimension, series, max(value) FROM sre.metrics WHERE {where} GROUP BY ALL ORDER BY ALL"
        ) == [
            ("endpoint", "/cart", 4),
            ("instance", "a", 0),
            ("instance", "b", 4),
            ("tenant", "x", 0),
            ("tenant", "y", 4),
        ]


async def test_a_vanished_pod_is_down_unless_it_was_replaced():
    def pod(service, name, since, until):
        ready = lambda time: 1 if ago(since) <= time <= ago(until) else None  # noqa: E731
        return gauge("kubernetes_state.container.ready", ready, kube_deployment=service, pod_name=name)

    pods = [
        pod("web", "old", 99, 20),
        pod("web", "new", 21, 0),
        pod("pay", "a", 99, 0),
        pod("pay", "b", 99, 20),
    ]
    async with reading(stored=pods) as sql:
        rows = await sql(
            "SELECT series, min(value) FROM sre.metrics WHERE family = 'up' GROUP BY ALL ORDER BY ALL"
        )
    assert rows == [("a", 1), ("b", 0), ("new", 1), ("old", 1)]


async def test_what_cannot_be_seen_is_a_gap():
    async with reading([*traced("web"), WorldSeries("dark", "cpu", level(1))]) as sql:
        report = await sql.report("FROM sre.metrics WHERE service IN ('web', 'dark', 'ghost')")
        assert [gap.services for gap in report.gaps] == [("dark", "ghost")]
        old = "time BETWEEN now() - INTERVAL 500 DAY AND now() - INTERVAL 499 DAY"
        assert "15 months" in (await sql.report(f"FROM sre.metrics WHERE {old}")).gaps[0].reason


async def test_requests_are_read_when_metrics_may_not_be_listed():
    async with reading(traced("web")) as sql:
        sql.stand_in.intercept = lambda request: (
            web.Response(status=403) if "/v2/metrics" in request.path else None
        )
        for view in ("true", "view = 'dimensions'"):
            result = await sql.result(LAST.format(f"service = 'web' AND {view}"))
            assert (result.report.row_count, "denied" in result.report.gaps[0].reason) == (3, True)
