import json
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

import pytest
from aiohttp import web

from sre_bot.alerts.parse.reading import read_post
from sre_bot.demo.vendors import datadog
from sre_bot.demo.vendors.datadog.account import DatadogAccount, SearchQuota
from sre_bot.demo.vendors.datadog.records import StreamEvent
from sre_bot.demo.world import Deploy, LogLine, Monitor, Span, World, WorldChange, WorldSeries, WorldService
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.context import SourceContext
from sre_bot.sources.registry import build_bundled
from sre_bot.sources.table import Denied
from sre_bot.sources.vendors.datadog.monitor_query import metric_expression
from sre_bot.summaries.log_events import read_event
from tests.sources.querying import querying
from tests.sources.vendors.contract import Contract
from tests.sources.vendors.recordings import replay

NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)
ODD = 'a" OR service:* (\\'
SERVICES = ["cart", "Cart", "pay", ODD]
CONFIG = """
services:
  cart:
    metrics:
      queue: {source: datadog, query: "avg:cart.queue{service:cart}", family: saturation}
"""


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def company():
    random = Random(1)
    logs = [
        LogLine(
            ago(n / 2),
            random.choice(SERVICES),
            random.choice(["info", "error", "fatal"]),
            f"line {n}",
            random.choice(["prod", "stg", ""]),
        )
        for n in range(400, 0, -1)
    ]
    return World(
        NOW,
        services=[WorldService("cart", ["pay"], team="shop"), WorldService("pay")],
        logs=logs,
        spans=[Span(ago(1), "cart", "GET /", 0.25, 500, 2**63 + 5, 7)],
        series=[
            WorldSeries("cart", "traffic", lambda time: 10),
            WorldSeries("cart", "errors", lambda time: 2 if time >= ago(10) else 0),
            WorldSeries("cart", "cpu", lambda time: 0.5),
            WorldSeries("pay", "latency", lambda time: 0.3, "stg"),
            WorldSeries("cart", "saturation", lambda time: 7, name="cart.queue"),
        ],
        deploys=[Deploy(ago(30), "cart", "v2", "cart", "a" * 40, "ada")],
        changes=[WorldChange(ago(20), "pay", "flag", "new-pricing turned on", "bo")],
        monitors=[
            Monitor(1, "cart errors", "cart", "errors", 1, fired_at=ago(5)),
            Monitor(2, "pay slow", "pay", "latency", 1, fired_at=ago(50), resolved_at=ago(40)),
            Monitor(3, "never fired", "pay", "cpu", 1),
        ],
    )


@pytest.fixture
async def sql():
    async with querying(datadog.build(company(), page_size=37), CONFIG, NOW) as sql:
        yield sql


async def test_rows_and_counts_equal_the_whole_data(sql):
    filters = {
        "service = 'cart'": lambda line: line.service == "cart",
        f"service IN ('{ODD}', 'pay')": lambda line: line.service in (ODD, "pay"),
        "(environment = 'prod' OR environment IS NULL)": lambda line: line.environment != "stg",
        "level IN ('fatal', 'warn')": lambda line: line.level == "fatal",
    }
    ranges = {
        "time >= now() - INTERVAL 150 MINUTE": lambda line: line.time >= ago(150),
        "time > now() - INTERVAL 70 MINUTE AND time < now() - INTERVAL 5 MINUTE": lambda line: (
            ago(70) < line.time < ago(5)
        ),
    }
    for (condition, passes), (period, within) in product(filters.items(), ranges.items()):
        lines = [line for line in company().logs if passes(line) and within(line)]
        where = f"FROM sre.logs WHERE {condition} AND {period}"
        counted = await sql(f"SELECT date_trunc('hour', time), environment, count(*) {where} GROUP BY ALL")
        assert [call.path for call in sql.calls] == ["/api/v2/logs/analytics/aggregate"]
        expected = Counter(
            (line.time.replace(minute=0, second=0), line.environment or None) for line in lines
        )
        assert {row[:2]: row[2] for row in counted} == expected
        assert await sql(f"SELECT message {where} ORDER BY time") == [(line.message,) for line in lines]


async def test_more_groups_than_datadog_keeps_are_counted_here():
    world = World(NOW, logs=[LogLine(ago(1), f"s{n}", "info", "x") for n in range(130)])
    async with querying(datadog.build(world), now=NOW) as sql:
        assert len(await sql("SELECT service, host, count(*) FROM datadog.logs GROUP BY ALL")) == 130


async def test_the_newest_lines_take_one_call(sql):
    assert await sql("SELECT message FROM datadog.logs ORDER BY time DESC LIMIT 2") == [
        ("line 1",),
        ("line 2",),
    ]
    assert len(sql.calls) == 1


async def test_standard_and_own_metrics_of_all_services_take_two_calls_once_warm(sql):
    await sql("FROM sre.services")
    rows = await sql(
        "SELECT service, environment, metric, unit, min(value), max(value) FROM sre.metrics"
        " WHERE service IN ('cart', 'pay') GROUP BY ALL ORDER BY service, metric"
    )
    assert rows == [
        ("cart", "prod", "cpu", "cores", 0.5, 0.5),
        ("cart", "prod", "errors", "/s", 0, 2),
        ("cart", None, "queue", None, 7, 7),
        ("cart", "prod", "requests", "/s", 10, 10),
        ("pay", "stg", "latency_p99", "s", 0.3, 0.3),
    ]
    assert len(sql.calls) == 2
    [(url,)] = await sql("SELECT DISTINCT url FROM sre.metrics WHERE service = 'cart' AND family = 'cpu'")
    assert "exp_metric=kubernetes.cpu.usage.total&exp_scope=service%3Acart&" in url


async def test_a_monitor_leads_to_its_own_metric(sql):
    alerts = await sql("SELECT id, service, environment, status, time, query FROM sre.alerts ORDER BY id")
    assert [row[:5] for row in alerts] == [
        ("1", "cart", "prod", "firing", ago(5)),
        ("2", "pay", "prod", "resolved", ago(50)),
    ]
    where = f"WHERE query = '{alerts[0][5]}'"
    measured = f"SELECT service, family, unit, max(value) FROM sre.metrics {where} GROUP BY ALL"
    assert await sql(measured) == [("cart", "errors", "/s", 2)]


async def test_a_log_monitor_is_measured_by_counting(sql):
    query = 'logs("service:pay status:error").index("*").rollup("count").last("5m") > 5'
    [(service, total)] = await sql(
        f"SELECT service, sum(value) * 60 FROM sre.metrics WHERE query = '{query}' GROUP BY 1"
    )
    lines = [
        line
        for line in company().logs
        if (line.service, line.level) == ("pay", "error") and line.time >= ago(60)
    ]
    assert (service, total) == ("pay", pytest.approx(len(lines)))


@pytest.mark.parametrize(
    ("query", "expression"),
    [
        ("avg(last_5m):p99:trace.x{env:prod} by {host} >= 4.5e3", "p99:trace.x{env:prod} by {host}"),
        ("pct_change(avg(last_5m),last_1h):avg:a.b{*} < -20", "avg:a.b{*}"),
        ("avg(last_4h):anomalies(avg:a.b{x:y,z:w}, 'agile', 2, direction='both') >= 1", "avg:a.b{x:y,z:w}"),
        ('job:errors:rate5m{job="cart"} > 1', None),
        ("sum(rate(http_requests_total{}[5m])) > 1", None),
        ('"http.can_connect".over("*").last(2).count_by_status()', None),
    ],
)
def test_what_a_monitor_measures(query, expression):
    assert metric_expression(query) == expression


async def test_changes_and_dependencies(sql):
    assert await sql("SELECT service, kind, author, ref FROM sre.changes ORDER BY time") == [
        ("cart", "deploy", "ada", "a" * 40),
        ("pay", "flag", "bo", None),
    ]
    edges = "SELECT caller, callee FROM sre.dependencies WHERE environment = 'prod' OR environment IS NULL"
    assert await sql(edges) == [("cart", "pay")]


async def test_services_are_listed_when_their_definitions_may_not_be_read(sql):
    sql.stand_in.intercept = lambda request: (
        web.Response(status=403) if "definitions" in request.path else None
    )
    result = await sql.result("SELECT service, owner FROM datadog.services")
    assert result.report.outcome is Outcome.PARTIAL
    assert {"service": "cart", "owner": None} in result.records()


async def test_failures_that_come_with_200(sql):
    assert "unable to parse" in (await sql.report("FROM datadog.metrics WHERE query = 'avg:{'")).error
    line = {"id": "1", "attributes": {"timestamp": ago(1).isoformat()}}
    sql.stand_in.intercept = lambda request: web.json_response(
        {"data": [line], "meta": {"status": "timeout"}}
    )
    report = await sql.report("SELECT count(*) FROM datadog.logs")
    assert (report.outcome, "timed out" in " ".join(report.notes)) == (Outcome.PARTIAL, True)


@pytest.mark.parametrize("body", [b"", b"{}", b'{"errors": ["internal error"]}'])
async def test_a_200_without_data_is_a_failure_and_no_count_of_zero(sql, body):
    sql.stand_in.intercept = lambda request: web.Response(body=body, content_type="application/json")
    reads = ["count(*) FROM sre.logs", "* FROM sre.logs", "* FROM sre.metrics", "* FROM sre.changes"]
    for read in [*reads, "* FROM datadog.metrics WHERE query = 'avg:a.b{*}'", "* FROM datadog.services"]:
        report = await sql.report(f"SELECT {read}")
        assert re.search("empty body|internal error", report.error or ""), (read, report)


async def test_a_query_waits_out_the_window_of_log_searches_unless_it_is_in_a_hurry():
    account = DatadogAccount(log_searches=SearchQuota(3, seconds=2))
    async with querying(datadog.build(company(), account=account), "sql: {time: 2s}", NOW) as sql:
        sql.stand_in.latency = 0.01
        newest = "FROM sre.logs WHERE level = '{}' ORDER BY time DESC LIMIT 1".format
        hurried = sql.caller.model_copy(update={"patience": timedelta(seconds=0.7)})
        await sql("SELECT 1")  # Starting the engine is no part of the hurry.
        outcomes = [
            (await sql.data.query(newest(level), hurried)).report.outcome
            for level in ("error", "info", "warn")
        ]
        assert outcomes == [Outcome.OK, Outcome.OK, Outcome.RATE_LIMITED]
        assert len(await sql(newest("fatal"))) == 1


async def test_logs_past_retention_are_a_gap():
    async with querying(
        datadog.build(company(), account=DatadogAccount(log_retention_days=7)), now=NOW
    ) as sql:
        for what in ("count(*)", "message"):
            read = f"SELECT {what} FROM sre.logs WHERE time > now() - INTERVAL {{}} DAY".format
            assert await sql(read(6))
            assert "7 days" in (await sql.report(read(8))).gaps[0].reason


async def test_a_line_has_its_instance_trace_and_attributes():
    attributes = {"dd": {"trace_id": 77}, "tenant": "acme", "error": {"kind": "KeyError", "message": "'x'"}}
    world = World(NOW, logs=[LogLine(ago(1), "cart", "error", "failed", attributes=attributes)])
    async with querying(datadog.build(world), now=NOW) as sql:
        [(instance, trace, message)] = await sql("SELECT instance, trace_id, message FROM sre.logs")
        assert await sql("SELECT message FROM datadog.logs") == [("failed",)]
    event = read_event(message)
    assert (instance, trace, event.message, event.fields["tenant"]) == ("cart-1", "77", "failed", "acme")
    assert event.quote == "KeyError: 'x'"


async def test_a_trace_id_is_read_from_a_line_that_no_pipeline_parsed():
    trace = "4bf92f3577b34da6a3ce929d0e0e4736"
    world = World(NOW, logs=[LogLine(ago(1), "cart", "error", f"failed [trace_id={trace}]")])
    async with querying(datadog.build(world), now=NOW) as sql:
        assert await sql("SELECT trace_id FROM sre.logs") == [(trace,)]


async def test_a_workload_that_was_only_scaled_was_not_deployed():
    def update(minutes, version, **attributes):
        tags = ["source:change_tracking", f"version:{version}"]
        return StreamEvent(ago(minutes), "cart", "prod", "Deployment cart deployed", tags, attributes)

    def spec(replicas, image):
        return {"spec": {"replicas": replicas, "template": {"image": image}}}

    events = [
        update(50, "v1"),
        update(40, "v1"),
        update(30, "v2"),
        update(20, "v2", prev_value=spec(2, "a"), new_value=spec(5, "a")),
        update(10, "v2", prev_value=spec(2, "a"), new_value=spec(2, "b")),
    ]
    async with querying(datadog.build(World(NOW), account=DatadogAccount(events=events)), now=NOW) as sql:
        assert await sql("SELECT time FROM sre.changes ORDER BY time") == [(ago(30),), (ago(10),)]


async def test_the_check_notices_a_dead_application_key():
    async with querying(datadog.build(company()), DD_APPLICATION_KEY="revoked") as sql:
        with pytest.raises(Denied, match="DD_APPLICATION_KEY"):
            await sql.data.sources[0].check()


@pytest.mark.parametrize(
    ("site", "web"),
    [
        ("datadoghq.eu", "https://app.datadoghq.eu"),
        ("https://app.datadoghq.eu/logs", "https://app.datadoghq.eu"),
        ("us3.datadoghq.com", "https://us3.datadoghq.com"),
    ],
)
async def test_links_and_requests_follow_the_site(site, web):
    async with querying(datadog.build(company()), now=NOW, DD_SITE=site) as sql:
        assert await sql("SELECT url FROM datadog.monitors WHERE id = 1") == [(f"{web}/monitors/1",)]
    source = build_bundled("datadog", SourceContext("datadog", {"DD_SITE": site}))
    assert str(source.close.__self__.base) == web.replace("//app.", "//").replace("//", "//api.")


def test_the_demo_alert_is_read_as_one():
    world = company()
    alert = read_post(datadog.alert_post(world, world.monitors[0]) | {"ts": "1798790400.000100"})
    assert (alert.title, alert.service) == ("cart errors", "cart")


async def test_every_table_keeps_to_the_openapi_description(shared_data):
    contract = Contract(shared_data / "reference/openapi/datadog.json", ["/api/v1/service_dependencies"])
    async with querying(contract.watch(datadog.build(company(), page_size=50)), CONFIG, NOW) as sql:
        for table in sql.data.sources[0].tables:
            where = "WHERE query = 'avg:cart.queue{*}'" * (table.name == "metrics")
            result = await sql.result(f"FROM datadog.{table.name} {where}")
            assert result.report.complete and len(result.table), table.name
            assert table.name == "metric_names" or result.table["url"].null_count == 0
        # The description is older than the `apm_metrics` data source.
        await sql("FROM sre.metrics WHERE family = 'cpu'")
        await sql("FROM sre.metrics WHERE service = 'cart' AND view = 'other'")
        await sql("SELECT service, date_trunc('hour', time), count(*) FROM datadog.logs GROUP BY ALL")
    assert (contract.problems, len(contract.checked)) == ([], 14)


async def test_recorded_responses(sql, shared_data):
    async def rows(name, query):
        bodies = replay(sql.stand_in, shared_data / f"reference/recorded/datadog/{name}.json")
        result = await sql.result(query)
        assert all("keeps" in gap.reason for gap in result.report.gaps) and not result.report.error
        return [tuple(row.values()) for row in result.records()], [
            item for body in bodies for item in (body.get("data", ()) if isinstance(body, dict) else body)
        ]

    ever = "WHERE time > '2020-01-01'"
    found, sent = await rows("logs_search_pages", f"SELECT id, environment, time FROM datadog.logs {ever}")
    assert [row[0] for row in found] == [item["id"] for item in sent]
    assert found[0][1:] == ("integrations-lab", datetime(2022, 4, 11, 16, 29, 47, tzinfo=UTC))
    found, sent = await rows(
        "spans_search_pages", f"SELECT span_id, duration_ns, status_code FROM datadog.spans {ever}"
    )
    assert (len(found), found[0]) == (len(sent), ("12174885344805365765", 4218725, 200))
    found, sent = await rows(
        "events_search_pages", f"SELECT title, service, source FROM datadog.events {ever}"
    )
    assert (len(found), found[0]) == (len(sent), ("[Synthetics] EVMGT pipeline test", None, "my_apps"))
    found, _ = await rows("monitors_pages", "SELECT id, status, muted FROM datadog.monitors")
    assert found[0] == (34822915, "No Data", False)
    found, _ = await rows("incidents_pages", "SELECT id, state, resolved_at FROM datadog.incidents")
    assert found[0] == (62105, "active", None)
    found, _ = await rows(
        "metrics_query", f"SELECT count(*), min(time), min(unit) FROM datadog.metrics {ever} AND query = 'x'"
    )
    assert found == [(288, datetime(2022, 1, 5, 0, 55, tzinfo=UTC), "percent")]
    found, _ = await rows("logs_aggregate_empty", "SELECT count(*) FROM datadog.logs")
    assert (found, json.loads(sql.calls[0].body)["compute"][0]["aggregation"]) == ([(0,)], "count")
    replay(sql.stand_in, shared_data / "reference/recorded/datadog/spans_search_422.json")
    assert "should be anterior" in (await sql.report("FROM datadog.spans")).error
