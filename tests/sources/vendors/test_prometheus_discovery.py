"""The same shop, read from the stand-in, a real Prometheus and a real VictoriaMetrics."""

from contextlib import AsyncExitStack
from datetime import timedelta

import pytest
from yarl import URL

from sre_bot.demo.stand_in import serve
from sre_bot.demo.vendors import prometheus as stand_in
from sre_bot.demo.world import World
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.sources.table import Scan
from tests.real.servers import start_prometheus, start_victoria_metrics
from tests.sources.scanning import reading
from tests.sources.vendors.metrics_shop import Shop

NOW = utc_now().replace(second=0, microsecond=0) - timedelta(minutes=2)
SHOP = Shop(NOW)
LATELY = timedelta(minutes=2)

WITH_P99 = [
    *(
        "django-prometheus",
        "express-prom-bundle",
        "fastapi-instrumentator",
        "fastify-metrics",
        "flask-exporter",
    ),
    *("otelnew", "otelold", "promster", "py-grpc-prometheus", "starlette-exporter", "tickets", "mailer"),
    *(
        "golang",
        "spans",
        "meshed",
        "ambient",
        "reviews",
        "search",
        "linked",
        "basket",
        "alpha",
        "bravo",
        "pushed",
    ),
]
WAYS = {
    **dict.fromkeys(WITH_P99, ("latency_avg", "latency_p99")),
    **dict.fromkeys(("spring", "ledger", "haproxy", "web"), ("latency_avg",)),
    "aioprometheus": (),
}


@pytest.fixture(
    scope="module",
    params=["stand-in", *(pytest.param(one, marks=pytest.mark.real) for one in ("prometheus", "victoria"))],
)
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "prometheus":
        with start_prometheus(folder, "".join(SHOP.lines()) + "# EOF\n") as url:
            yield url
    elif request.param == "victoria":
        with start_victoria_metrics(folder, "".join(SHOP.lines(1000))) as url:
            yield url
    else:
        yield None


@pytest.fixture
async def read(server):
    async with AsyncExitStack() as stack:
        url = server or (await stack.enter_async_context(serve(stand_in.build(World(NOW), SHOP.metrics)))).url
        yield await stack.enter_async_context(reading("prometheus", {"PROMETHEUS_URL": url}, now=NOW))


def latest(rows, service, peer=None, **more):
    return {row["metric"]: row["value"] for row in rows.where(service=service, peer=peer, time=NOW, **more)}


def pick(values, *names):
    return [values.get(name) for name in names]


@pytest.mark.parametrize("asked", [{}, {"service": [*WAYS, 'odd"\\name(']}])
async def test_requests_errors_and_latency_are_found_however_a_service_is_instrumented(read, asked):
    rows = await read("sre.metrics", last=LATELY, **asked)
    wrong = {}
    for service, latencies in WAYS.items():
        found = latest(rows, service)
        timings = {name: value for name, value in found.items() if name.startswith("latency")}
        is_counted = pick(found, "requests", "errors") == pytest.approx([1, 0.2], rel=0.02)
        if (
            not is_counted
            or timings.keys() != {*latencies}
            or not all(0.001 < one < 0.4 for one in timings.values())
        ):
            wrong[service] = found
    assert (wrong, rows.cut) == ({}, None)


async def test_a_filter_changes_no_figure(read):
    everything, one = [
        await read("sre.metrics", last=LATELY, **asked) for asked in ({}, {"service": "golang"})
    ]
    filtered, swept = (
        {(row["peer"], row["metric"], row["time"]): row["value"] for row in rows.where(service="golang")}
        for rows in (one, everything)
    )
    assert filtered == pytest.approx(swept) and len(swept) > 50


async def test_calls_are_resolved_to_the_entities_that_answer_them(read):
    calls = {(row["caller"], row["callee"]) for row in await read("sre.dependencies")}
    # With both a PostgreSQL and a MySQL, `db_query_seconds` does not say which it means.
    assert calls == {
        *(("tickets", one) for one in ("fastapi-instrumentator", "redis", "database", "api.stripe.com")),
        *(("golang", one) for one in ("meshed", "ambient", "search")),
        *[("otelold", "stock"), ("otelnew", "prices"), ("spring", "golang"), ("spans", "golang")],
        *[("haproxy", "web"), ("traefik", "reviews"), ("edge", "search"), ("envoy", "basket")],
        *[("ledger", "redis"), ("mailer", "kafka")],
    }
    kinds = {row["service"]: row["kind"] for row in await read("sre.services")}
    named = ("postgres", "redis", "kafka", "edge", "api.stripe.com", "node", "cart", "postgres-exporter")
    assert pick(kinds, *named) == ["datastore", "cache", "queue", "proxy", "outside", "node", "service", None]
    rows = await read("sre.metrics", last=LATELY, service=["tickets", "golang"])
    assert pick(latest(rows, "tickets", "fastapi-instrumentator"), "requests", "errors") == pytest.approx(
        [1, 0.2]
    )
    assert pick(latest(rows, "golang", "search"), "requests", "errors") == pytest.approx([4, 1])


async def test_exporters_and_gauges_have_plain_meanings(read):
    rows = await read("sre.metrics", last=LATELY)
    assert pick(latest(rows, "postgres"), "up", "connections_used", "cpu") == [1, 2, None]
    assert pick(latest(rows, "mysqld"), "connections_used", "memory") == [75, None]
    assert [latest(rows, one)["consumer_lag"] for one in ("kafka", "mailer")] == [75, 70]
    assert (latest(rows, "rabbitmq")["queue_depth"], latest(rows, "nginx")["up"]) == (12, 0)
    assert pick(latest(rows, "ledger"), "queue_depth", "cache_hit_ratio") == pytest.approx([4, 75])
    assert latest(rows, "tickets")["pool_used"] == 30
    assert latest(rows, "db") == pytest.approx(
        {"cpu": 1, "memory": 100, "cpu_throttled": 30, "disk_used": 90}
    )
    assert [latest(rows, one).get("memory") for one in ("small", "large", "kubernetes-pods")] == [1, 9, None]
    assert [latest(rows, "twice", environment=one)["errors"] for one in ("prod", "staging")] == pytest.approx(
        [0, 5]
    )
    for url in set(rows.column("url")):
        assert await read("query", query=URL(url).query["g0.expr"]), url


async def test_a_young_fault_a_restart_a_deploy_and_a_vanished_instance_show(read):
    rows = await read("sre.metrics", service=["cart", "rolled"])
    errors = rows.where(metric="errors").column("value")
    assert max(errors[:-2]) == 0 < 3 < errors[-1]
    assert rows.where(metric="restarts").column("value")[:: len(errors) - 1] == [0, 1]
    up = {row["series"]: row["value"] for row in rows.where(metric="up", time=NOW)}
    assert up == {"cart-1": 1, "cart-2": 1, "cart-3": 0, "new": 1}
    (deploy,) = await read("sre.changes", last=timedelta(hours=24))
    assert pick(deploy, "service", "version", "ref", "previous_ref") == ["cart", "2", "bbb", "aaa"]
    assert deploy["previous_version"] == "1"
    assert timedelta() <= deploy["time"] - (NOW - timedelta(minutes=50)) <= timedelta(seconds=30)


async def test_the_closer_views(read):
    rows = await read("sre.metrics", last=LATELY, service="cart", view="dimensions")
    failing = {(row["dimension"], row["series"]) for row in rows.where(metric="errors") if row["value"]}
    assert failing == {("instance", "cart-2"), ("version", "2"), ("endpoint", "/add"), ("tenant", "a")}
    assert latest(rows, "cart", dimension="version", series="1") == pytest.approx(
        {"requests": 20, "errors": 0}
    )
    others = await read("sre.metrics", last=LATELY, service="cart", view="other")
    assert latest(others, "cart") == pytest.approx({"cart_coupons_total": 4})


async def test_what_cannot_be_seen_is_said(read):
    rows = await read("sre.metrics", last=LATELY, service=["stock", "ghost", "postgres", "cart"])
    assert (rows.unseen, rows.cut) == (["ghost", "stock"], None)
    week = timedelta(days=7)
    assert "holds nothing before" in (await read("sre.metrics", last=week, service="cart")).cut
    assert "holds nothing before" in (await read("query_range", last=week, query="count(up)")).cut
    assert (await read("sre.changes", service=["cart", "stock"])).unseen == ["stock"]
    assert "holds nothing before" in (await read("sre.changes", last=week, service="cart")).cut
    assert (await read("sre.changes", last=LATELY, service="cart")).cut is None


@pytest.mark.parametrize("signal", ["metrics", "changes"])
@pytest.mark.parametrize("asked", [{}, {"service": ("cart",)}])
@pytest.mark.parametrize("looks_back", [timedelta(), timedelta(days=7)])
async def test_a_range_before_the_data_begins_is_a_gap(read, signal, asked, looks_back):
    (table,) = (one for one in read.source.signals if one.name == signal)
    end = NOW - timedelta(days=7)
    then = Scan(asked, end - LATELY, end, caller=Caller(now=NOW - looks_back))
    (page,) = [page async for page in table.fetch(then)]
    assert (len(page.rows), "nothing from that time" in page.cut) == (0, True)


async def test_an_earlier_time_has_its_own_figures_and_alerts(read):
    (alert,) = await read("sre.alerts")
    assert (alert["title"], alert["status"]) == ("Slow", "resolved")
    read.now = NOW - timedelta(minutes=35)
    (alert,) = await read("sre.alerts")
    assert (alert["status"], alert["time"]) == ("firing", NOW - timedelta(minutes=40))
    rows = await read("sre.metrics", last=LATELY, service="cart")
    assert rows.where(metric="requests", time=read.now).column("value") == pytest.approx([60])
