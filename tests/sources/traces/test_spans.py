"""`sre.spans` and `sre.dependencies` give the same answers from every tracing backend."""

import json
from collections import Counter
from datetime import timedelta

import pytest
from aiohttp import web

from sre_bot.demo.vendors import datadog, grafana, jaeger, tempo
from sre_bot.demo.world import World
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.traces.rows import described
from tests.sources.querying import querying
from tests.sources.traces.traced_shop import NOW, Fault, shop_spans

SPANS = shop_spans(Fault(failing=("fraud",), share=0.1), Fault(work={"cart": 0.4}, share=0.1), every=0.5)
OLD = shop_spans(now=NOW - timedelta(days=2), seconds=2, seed=2)
WORLD = World(NOW, spans=[*OLD, *SPANS])
BACKENDS = {"jaeger": jaeger, "tempo": tempo, "grafana": grafana, "datadog": datadog}
MOST_CALLS = {"jaeger": 18, "tempo": 115, "grafana": 116, "datadog": 9}
SAMPLE = "FROM sre.spans WHERE through = 'web' AND sample IN ('any', 'failing', 'slow')"


def asking(backend, **options):
    return querying(BACKENDS[backend].build(WORLD), now=NOW, **options)


@pytest.mark.parametrize("backend", BACKENDS)
async def test_a_trace_of_any_age_is_read_by_its_id(backend):
    trace_id = str(OLD[0].trace_id) if backend == "datadog" else f"{OLD[0].trace_id:032X}"
    async with asking(backend) as sql:
        rows = await sql(
            "SELECT above.service, span.service, span.kind, span.peer, span.environment FROM sre.spans span"
            f" LEFT JOIN sre.spans above ON above.span_id = span.parent_id AND above.trace_id = '{trace_id}'"
            f" WHERE span.trace_id = '{trace_id}'"
        )
        ((seconds, tenant, url),) = await sql(
            "SELECT duration_ms / 1000, attributes->>'tenant', url FROM sre.spans"
            f" WHERE trace_id = '{trace_id}' AND parent_id IS NULL"
        )
        assert await sql("SELECT * FROM sre.spans WHERE trace_id IN ('123', '../no such')") == []
    assert Counter(rows) == Counter(
        (*row, "prod")
        for row in [
            (None, "web", "server", None),
            *(("web", "web", "client", callee) for callee in ("cart", "pay")),
            *(("web", callee, "server", None) for callee in ("cart", "pay")),
            ("cart", "cart", "client", "orders-db"),
            ("pay", "pay", "client", "fraud"),
            ("pay", "fraud", "server", None),
        ]
    )
    assert (seconds, tenant) == (pytest.approx(OLD[0].seconds, abs=1e-5), OLD[0].attributes["tenant"])
    assert url is None if backend == "tempo" else trace_id.lower().lstrip("0") in url.lower()


@pytest.mark.parametrize("backend", BACKENDS)
async def test_a_sample_has_whole_traces_of_each_kind_from_before_and_after_within_its_calls(backend):
    async with asking(backend) as sql:
        traces = await sql(
            "SELECT sample, count(*), min(time), bool_or(error), max(duration_ms), max(message)"
            f" {SAMPLE} GROUP BY sample, trace_id"
        )
        assert len(sql.calls) <= MOST_CALLS[backend]
    usual, failing, slow = (
        [row[1:] for row in traces if row[0] == kind] for kind in ("any", "failing", "slow")
    )
    assert {row[1] for row in traces} == {8}
    ages = [(NOW - began).total_seconds() for _, began, *_ in usual]
    assert sum(age > 120 for age in ages) >= 9 and sum(7 <= age < 120 for age in ages) >= 9
    assert len(failing) >= 3 and {(row[2], row[4]) for row in failing} == {(True, "HTTP 500")}
    assert len(slow) >= 3 and all(row[3] > 400 for row in slow)


@pytest.mark.parametrize("backend", BACKENDS)
async def test_a_plain_scan_says_when_it_has_only_some_of_the_spans(backend):
    async with asking(backend) as sql:
        report = await sql.report("SELECT count(*) FROM sre.spans WHERE service = 'cart'")
        failures = await sql("SELECT count(*) FROM sre.spans WHERE service = 'fraud' AND error = true")
        assert await sql("SELECT count(*) FROM sre.spans WHERE service = 'fraud' AND error") == failures
    assert report.outcome is Outcome.PARTIAL and "only 60 traces" in report.gaps[0].reason
    assert failures == [(sum(span.service == "fraud" and span.status_code == 500 for span in SPANS),)]


@pytest.mark.parametrize("backend", BACKENDS)
async def test_a_service_is_sampled_under_its_aliases_and_with_none_named(backend):
    async with asking(backend, config="services: {storefront: {aliases: [web]}}") as sql:
        for where in ("through = 'storefront'", "sample = 'any'"):
            names = await sql(f"SELECT DISTINCT service FROM sre.spans WHERE {where} ORDER BY 1")
            assert names == [("cart",), ("fraud",), ("pay",), ("storefront",)]
        assert await sql("""SELECT * FROM sre.spans WHERE through = 'a" || true} \\'""") == []


@pytest.mark.parametrize("backend", ["jaeger", "tempo", "grafana"])
async def test_traces_give_the_calls_between_services(backend):
    async with asking(backend) as sql:
        calls = set(await sql("SELECT caller, callee FROM sre.dependencies"))
    assert calls - {("cart", "orders-db")} == {("web", "cart"), ("web", "pay"), ("pay", "fraud")}


async def test_a_jaeger_without_a_graph_gives_the_calls_in_its_traces():
    async with asking("jaeger") as sql:
        empty = {"data": [], "errors": None}
        sql.stand_in.intercept = lambda asked: web.json_response(empty) if "depend" in asked.path else None
        calls = set(await sql("SELECT caller, callee FROM sre.dependencies"))
    assert calls == {("web", "cart"), ("web", "pay"), ("pay", "fraud"), ("cart", "orders-db")}


async def test_a_failed_search_makes_the_sample_incomplete_and_a_wrong_url_is_no_missing_trace():
    async with asking("tempo") as sql:
        sql.stand_in.intercept = lambda asked: web.Response(status=400) if "error" in asked.path_qs else None
        partial = await sql.report(f"SELECT * {SAMPLE}")
        sql.stand_in.intercept = lambda asked: web.Response(status=404)
        lost = await sql.report("SELECT * FROM sre.spans WHERE trace_id = 'abc'")
    assert partial.outcome is Outcome.PARTIAL and partial.row_count
    assert not lost.complete


async def test_datadogs_recorded_spans_are_read(shared_data):
    first = json.loads((shared_data / "reference/recorded/datadog/spans_search_pages.json").read_text())[0]
    async with asking("datadog") as sql:
        sql.stand_in.intercept = lambda asked: web.json_response({"data": first["body"]["data"]})
        rows = await sql(
            "SELECT parent_id, operation, kind, duration_ms, error, attributes->>'$.\"http.route\"'"
            " FROM sre.spans WHERE trace_id = '1376633447483012831'"
        )
    assert rows == [(None, "GET /", "server", 4.218725, False, "/")]


@pytest.mark.parametrize(
    ("attributes", "peer"),
    [
        ({"peer.service": "pay", "server.address": "10.0.0.1"}, "pay"),
        ({"net.peer.name": "pay.shop.svc"}, "pay"),
        ({"url.full": "https://user:secret@api.stripe.com/v1"}, "api.stripe.com"),
        ({"server.address": "127.0.0.1", "db.system": "redis"}, "redis"),
        ({"server.address": "10.0.0.1", "server.port": 8080}, "10.0.0.1:8080"),
        ({"http.url": "http://[bad"}, None),
    ],
)
def test_a_peer_has_its_most_telling_name(attributes, peer):
    assert described(attributes, "client", False, None)["peer"] == peer
