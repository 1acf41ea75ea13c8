import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web
from yarl import URL

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.stand_in import serve
from sre_bot.demo.vendors import grafana as grafana_stand_in
from sre_bot.demo.world import Deploy, World, WorldChange, WorldService
from sre_bot.sources.table import Rejected
from tests.sources.scanning import reading, reading_world
from tests.sources.vendors.contract import Contract

NOW = datetime(2027, 3, 4, 12, 0, tzinfo=UTC)
WORLD = load_scenario("bad-image", NOW).world


@pytest.mark.parametrize(("kind", "signal"), [("prometheus", "sre.metrics"), ("loki", "sre.logs")])
async def test_the_proxy_gives_what_the_server_gives_with_links_to_explore(kind, signal):
    async with reading_world("grafana", WORLD) as grafana, reading_world(kind, WORLD) as direct:
        proxied, expected = [await read(signal, service="checkout") for read in (grafana, direct)]
    assert [row | {"url": None} for row in proxied] == [row | {"url": None} for row in expected] != []
    pane = json.loads(URL(proxied[0]["url"]).query["left"])
    assert "checkout" in pane["queries"][0]["expr"]
    assert pane["range"]["to"] == str(int(NOW.timestamp() * 1000))


async def test_a_server_that_is_read_directly_is_not_read_twice():
    async with reading_world("grafana", WORLD, LOKI_URL="http://127.0.0.1:1") as read:
        assert {signal.name for signal in read.source.signals} == {
            "alerts",
            "changes",
            "metrics",
            "dependencies",
            "spans",
            "services",
        }


async def test_only_prometheus_and_loki_queries_pass_the_proxy():
    async with reading_world("grafana", WORLD) as read:
        assert await read("promql", query="up", datasource="Prometheus")
        for wrong in ("billing", "logs", "missing"):
            with pytest.raises(Rejected, match="no such prometheus data source"):
                await read("promql", query="up", datasource=wrong)
        with pytest.raises(Rejected):
            await read("log_labels", name="../other")
    proxied = [call.path for call in read.stand_in.calls if "/proxy/" in call.path]
    assert proxied == ["/api/datasources/proxy/uid/metrics/api/v1/query_range"]


async def test_annotations_that_mark_a_change_become_changes():
    then = NOW - timedelta(minutes=5)
    world = World(NOW, deploys=[Deploy(then, "cart", "v2", "cart", "abc123", "ada", "staging")])
    world.changes = [
        WorldChange(then, "cart", "flag", "New basket on", "bo"),
        WorldChange(then, "cart", "note", "Hm", "cy"),
    ]
    async with reading_world("grafana", world) as read:
        assert len(await read("annotations")) == 3
        rows = await read("sre.changes", service="cart")
    assert [(row["kind"], row["service"], row["environment"], row["ref"]) for row in rows] == [
        ("deploy", "cart", "staging", "abc123"),
        ("flag", "cart", "prod", None),
    ]


async def test_a_full_page_of_annotations_is_a_cut():
    async with reading_world(
        "grafana", World(NOW, changes=[WorldChange(NOW, "a", "flag", "on", "bo")] * 2001)
    ) as read:
        assert "newest 2,000" in (await read("annotations")).cut


async def test_dashboards_are_paged_and_their_panels_show_their_queries():
    crowded = World(NOW, services=[WorldService(f"s{n}") for n in range(1001)])
    async with reading_world("grafana", crowded, GRAFANA_PUBLIC_URL="https://example.com/grafana/") as read:
        boards = await read("dashboards")
    assert (len(boards), boards[-1]["url"]) == (1001, "https://example.com/grafana/d/s1000")
    async with reading_world("grafana", WORLD) as read:
        (panel,) = (await read("panels", dashboard="checkout")).where(title="HighErrorRate")
    assert "http_server_request_duration_seconds_count" in panel["query"]


async def test_requests_and_responses_follow_grafanas_description(shared_data):
    # The description has neither alert state nor the parameters and POSTs of the servers behind the proxy.
    undocumented = ["/api/prometheus/.*", "/api/datasources/proxy/uid/.*"]
    contract = Contract(shared_data / "reference/openapi/grafana.json", undocumented)
    world = replace(WORLD, changes=[WorldChange(NOW, "checkout", "flag", "New basket on", "bo")])
    stand_in = contract.watch(grafana_stand_in.build(world))
    async with serve(stand_in), reading("grafana", stand_in.variables, now=NOW) as read:
        await read.source.check()
        for table in ("dashboards", "datasources", "annotations"):
            assert await read(table)
        assert await read("panels", dashboard="checkout")
    # It calls all free-form JSON an object, but a dashboard's panels are a list.
    assert [one for one in contract.problems if "$.dashboard.panels:" not in one] == []
    assert len(contract.checked) == 5


async def test_alerts_in_every_state_that_notifies_and_with_several_queries():
    states = ["Normal", "Pending", "Normal (NoData)", "Alerting", "Recovering", "NoData", "Error"]
    alerts = [{"state": one, "labels": {"service": one}, "activeAt": NOW.isoformat()} for one in states]
    rule = {"type": "alerting", "name": "Slow", "query": 'sum(a{b=~"c | d"}) | sum(e)', "alerts": alerts}
    async with reading_world("grafana", WORLD) as read:
        read.stand_in.intercept = lambda request: web.json_response({"data": {"groups": [{"rules": [rule]}]}})
        rows = await read("sre.alerts")
    assert rows.column("service") == states[3:]
    assert set(rows.column("query")) == {'sum(a{b=~"c | d"})'}


@pytest.mark.parametrize(
    ("kind", "unseen"),
    [
        ("grafana-amazonprometheus-datasource", []),
        ("grafana-azureprometheus-datasource", []),
        ("graphite", ["checkout"]),
    ],
)
async def test_a_managed_prometheus_is_one_and_having_none_is_a_blind_spot(kind, unseen):
    listed = [{"uid": "metrics", "name": "Metrics", "type": kind}]
    async with reading_world("grafana", WORLD) as read:
        read.stand_in.intercept = lambda request: (
            web.json_response(listed) if request.path == "/api/datasources" else None
        )
        rows = await read("sre.metrics", service="checkout")
    assert (rows.unseen, bool(rows)) == (unseen, not unseen)
