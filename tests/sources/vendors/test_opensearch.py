"""tests/real runs the tests that take `cluster` again, against a real server."""

from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from sre_bot.demo.stand_in import serve
from sre_bot.summaries.log_events import read_event
from tests.sources.querying import querying
from tests.sources.vendors.opensearch_stand_in import Cluster
from tests.summaries.test_log_events import TRACE, TRACES

NOW = datetime(2027, 3, 4, 12, 0, tzinfo=UTC)
JAVA, _, ROOT_CAUSE, OWN_FRAME = TRACES["java"]


@pytest.fixture
async def cluster():
    stand_in = Cluster()
    async with serve(stand_in.stand_in) as served:
        stand_in.url = served.url
        yield stand_in


def ago(seconds):
    return (NOW - timedelta(seconds=seconds)).isoformat(timespec="milliseconds")


def reading(cluster, **variables):
    return querying(now=NOW, OPENSEARCH_URL=cluster.url, **variables)


def line(seconds, message="hello", service="cart", level="INFO"):
    return {"@timestamp": ago(seconds), "message": message, "service": service, "level": level}


def layouts(service, level):
    """The same entry, as each shipper stores it."""
    pod, stamp = f"{service}-1", {"@timestamp": ago(5)}
    cause = {"exception.type": "StoreException", "exception.stacktrace": JAVA}
    otel = {"service.name": service, "deployment.environment": "prod", "k8s.pod.name": pod}
    kubernetes = {"pod_name": pod, "namespace_name": "shop-prod", "container_name": "main"}
    return {
        "ecs": stamp
        | {"message": "failed", "log": {"level": level}, "trace": {"id": TRACE}, "host": {"name": pod}}
        | {
            "service": {"name": service, "environment": "prod"},
            "error": {"stack_trace": JAVA},
            "tenant": "a",
        },
        "ss4o": stamp
        | {"body": "failed", "severity": {"text": level.upper()}, "traceId": TRACE, "resource": otel}
        | {"attributes": cause | {"tenant": "a"}},
        "elastic-otel": stamp
        | {"body": {"text": "failed"}, "severity_text": level.title(), "trace_id": TRACE}
        | {"resource": {"attributes": otel}, "attributes": cause | {"tenant": "a"}},
        "data-prepper": {"time": ago(5), "body": "failed", "severityText": level, "traceId": TRACE}
        | {f"resource.attributes.{name.replace('.', '@')}": value for name, value in otel.items()}
        | {f"log.attributes.{name.replace('.', '@')}": value for name, value in cause.items()}
        | {"log.attributes.tenant": "a", "serviceName": service},
        "fluent-bit": stamp
        | {"log": f"{level.upper()} failed tenant=a trace_id={TRACE}\n{JAVA.partition(chr(10))[2]}\n"}
        | {"time": ago(5), "stream": "stdout", "kubernetes": kubernetes | {"labels": {"app": service}}},
        "pino": stamp
        | {"msg": "failed", "level": {"error": 50, "info": 30}[level], "app": service, "env": "prod"}
        | {"hostname": pod, "trace_id": TRACE, "tenant": "a", "err": {"stack": JAVA}},
    }


async def test_every_usual_layout_is_discovered_side_by_side(cluster):
    entries = layouts("cart", "error"), layouts("cart", "info"), layouts("cart-worker", "error")
    for name in entries[0]:
        keywords = ("service.name", "log.level") if name == "ecs" else ()
        cluster.add(f"{name}-2027.03.04", [each[name] for each in entries], keywords=keywords)
    cluster.add("metrics", [{"@timestamp": ago(5), "service": {"name": "cart"}, "cpu": 3}])
    cluster.add("chats", [{"@timestamp": ago(5), "message": "a customer's words"}])
    cluster.add("bookings", [{"time": "at noon", "message": "a table for two"}])
    async with reading(cluster) as sql:
        rows = await sql(
            "SELECT message, instance, trace_id FROM sre.logs "
            "WHERE service = 'cart' AND level = 'error' AND environment = 'prod'"
        )
        assert await sql("SELECT count(*) FROM sre.logs") == [(18,)]
        assert await sql("SELECT service FROM sre.services ORDER BY 1") == [("cart",), ("cart-worker",)]
    read = [(read_event(message), *rest) for message, *rest in rows]
    assert [(e.quote, e.frame, e.fields["tenant"], *rest) for e, *rest in read] == 6 * [
        (ROOT_CAUSE, OWN_FRAME, "a", "cart-1", TRACE)
    ]


async def test_a_message_template_is_filled_in(cluster):
    cluster.add("logs-cart", [{"@timestamp": ago(5), "@mt": "Failed {Id}", "Id": 7, "service": "cart"}])
    async with reading(cluster) as sql:
        [(message,)] = await sql("SELECT message FROM sre.logs")
    assert read_event(message).message == "Failed 7"


async def test_without_a_field_the_file_or_index_names_the_service(cluster):
    shipped = {"@timestamp": ago(5), "message": "ERROR a", "log": {"file": {"path": "/var/log/cart/app.log"}}}
    cluster.add("filebeat-8", [shipped])
    cluster.add("logs-pay-2027.03.04", [{"@timestamp": ago(5), "message": "b", "level": "warn", "unit": "x"}])
    async with reading(cluster) as sql:
        rows = await sql("SELECT service, level FROM sre.logs WHERE service IN ('cart', 'pay') ORDER BY 1")
        assert rows == [("cart", "error"), ("pay", "warn")]
    async with reading(cluster, OPENSEARCH_INDEX="logs-*, absent", OPENSEARCH_SERVICE_FIELD="unit") as sql:
        assert await sql("SELECT service FROM sre.logs") == [("x",)]


@pytest.mark.parametrize("order", ["ASC", "DESC"])
async def test_paging_has_no_gaps_or_repeats_under_a_small_result_window(cluster, order):
    lines = [line(seconds, f"{seconds}-{copy}") for seconds in range(0, 3601, 100) for copy in range(7)]
    cluster.add("logs", [line(-0.001), *lines, line(3600.001)], window=20)
    cluster.add("more-logs", [line(50, "50-0")])
    async with reading(cluster) as sql:
        rows = await sql(f"SELECT message FROM sre.logs ORDER BY time {order}")
    assert sorted(message for (message,) in rows) == sorted(["50-0", *(each["message"] for each in lines)])


async def test_a_trace_stored_line_by_line_is_one_row(cluster):
    pod = {"kubernetes": {"pod_name": "cart-1", "container_name": "cart"}}
    cluster.add(
        "fluent-bit", [{"@timestamp": ago(5), "log": f"{text}\n", **pod} for text in JAVA.split("\n")]
    )
    async with reading(cluster) as sql:
        assert await sql("SELECT message FROM sre.logs WHERE level = 'error'") == [(JAVA,)]


async def test_documents_are_searched_and_counted_by_the_server(cluster):
    cluster.add("logs", [line(10, "card declined"), line(20, "card declined"), line(700, "card accepted")])
    async with reading(cluster) as sql:
        assert await sql("SELECT count(*) FROM opensearch.logs WHERE query = 'card declined'") == [(2,)]
        by_time = "SELECT time_bucket(INTERVAL 10 MINUTE, time), count(*) FROM opensearch.logs GROUP BY 1"
        assert [count for _, count in sorted(await sql(by_time))] == [1, 2]
        assert await sql("SELECT document->>'level' FROM opensearch.logs WHERE query = 'accepted'") == [
            ("INFO",)
        ]
        assert "Failed to parse query" in (await sql.report("FROM opensearch.logs WHERE query = 'a:('")).error


async def test_what_cannot_be_seen_is_said(cluster):
    async with reading(cluster) as sql:
        assert "set OPENSEARCH_INDEX" in (await sql.report("FROM sre.logs")).error
        cluster.add("logs", [line(hours * 3600) for hours in range(48)])
        assert len(await sql("FROM sre.logs WHERE time > now() - INTERVAL 40 HOUR")) == 40
        report = await sql.report("FROM sre.logs WHERE time > now() - INTERVAL 9 DAY")
        assert "past its retention" in report.gaps[0].reason


@pytest.mark.parametrize(
    ("flaw", "said"),
    [
        ({"timed_out": True}, "timed out"),
        ({"_shards": {"total": 3, "successful": 2}}, "1 of 3 shards"),
        ({"_shards": {"failures": [{"index": "logs", "reason": {"reason": "no disk"}}]}}, "no disk"),
    ],
)
async def test_a_partial_answer_is_incomplete(cluster, flaw, said):
    cluster.add("logs", [line(5)])
    answer = {"hits": {"hits": []}} | flaw
    cluster.stand_in.intercept = lambda request: (
        web.json_response(answer) if request.method == "POST" else None
    )
    async with reading(cluster) as sql:
        assert said in (await sql.report("FROM sre.logs")).gaps[0].reason


async def test_elasticsearch_takes_an_api_key(cluster):
    cluster.add("logs", [line(5)])
    cluster.stand_in.intercept = lambda request: (
        None if request.headers.get("Authorization") == "ApiKey a2V5" else web.Response(status=403)
    )
    async with querying(now=NOW, ELASTICSEARCH_URL=cluster.url, ELASTICSEARCH_API_KEY="a2V5") as sql:
        assert await sql("SELECT source FROM sre.logs") == [("elasticsearch",)]
    async with querying(now=NOW, ELASTICSEARCH_URL=cluster.url) as sql:
        assert "set ELASTICSEARCH_INDEX" in (await sql.report("FROM sre.logs")).error
