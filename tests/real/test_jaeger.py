import json
import urllib.request
from collections import Counter
from datetime import timedelta

import pytest
from tenacity import Retrying, retry_if_result, stop_after_delay, wait_fixed

from lab.processes import free_port, jaeger_server, local
from sre_bot.demo.vendors import jaeger
from sre_bot.demo.vendors.traces import attributes_of, has_failed, resource_of
from sre_bot.demo.world import World
from sre_bot.domain.base import utc_now
from sre_bot.sources.times import nanoseconds
from sre_bot.triage.detect.traces.survey import survey_traces
from tests.real.servers import program
from tests.sources.querying import querying
from tests.sources.traces.traced_shop import Fault, shop_spans

pytestmark = pytest.mark.real

NOW = utc_now().replace(microsecond=0)
FAULTS = Fault(share=0.1, failing=("fraud",)), Fault(share=0.3, wire={"cart": 0.4})
SPANS = shop_spans(*FAULTS, now=NOW, every=0.5)
SAMPLE = "FROM sre.spans WHERE through = 'web' AND sample IN ('any', 'failing', 'slow')"


def as_zipkin(span):
    tags = {**resource_of(span), **attributes_of(span), **({"error": "true"} if has_failed(span) else {})}
    return {
        "traceId": f"{span.trace_id:016x}",
        "id": f"{span.span_id:016x}",
        **({"parentId": f"{span.parent_id:016x}"} if span.parent_id else {}),
        "name": span.resource,
        "kind": span.kind.upper(),
        "timestamp": nanoseconds(span.time) // 1000,
        "duration": round(span.seconds * 1e6),
        "localEndpoint": {"serviceName": span.service},
        "tags": {name: str(value) for name, value in tags.items()},
    }


@pytest.fixture
async def url(tmp_path):
    program("jaeger-all-in-one")
    port, zipkin_port = free_port(), free_port()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def stored():
        with direct.open(f"{local(port)}/api/dependencies") as answer:
            return sum(link["callCount"] for link in json.load(answer)["data"])

    async with jaeger_server(tmp_path, port, zipkin_port):
        body, headers = json.dumps(list(map(as_zipkin, SPANS))).encode(), {"Content-Type": "application/json"}
        direct.open(urllib.request.Request(f"{local(zipkin_port)}/api/v2/spans", body, headers)).close()
        calls = sum(bool(span.parent_id) and span.kind == "server" for span in SPANS)
        wait = Retrying(retry=retry_if_result(calls.__gt__), wait=wait_fixed(0.1), stop=stop_after_delay(30))
        wait(stored)
        yield local(port)


async def test_the_real_server_answers_as_the_stand_in_does(url):
    columns = "time, service, span_id, parent_id, operation, kind, duration_ms, error, peer, environment"
    queries = [
        f"SELECT {columns} FROM sre.spans WHERE trace_id IN ('{SPANS[0].trace_id:032x}', 'abc')",
        "SELECT * FROM sre.spans WHERE trace_id = 'abc'",
        "SELECT * FROM sre.spans WHERE through = 'nobody'",
        f"SELECT {columns}, message FROM sre.spans WHERE service = 'fraud' AND error = true",
        f"SELECT DISTINCT sample, trace_id {SAMPLE}",
        "SELECT DISTINCT service FROM sre.spans WHERE sample = 'any'",
        "SELECT caller, callee FROM sre.dependencies",
        "SELECT service FROM sre.services",
    ]
    async with (
        querying(now=NOW, JAEGER_URL=url) as real,
        querying(jaeger.build(World(NOW, spans=SPANS)), now=NOW) as stand_in,
    ):
        for query in queries:
            assert Counter(await real(query)) == Counter(await stand_in(query)), query


async def test_a_sample_shows_both_faults(url):
    async with querying(now=NOW, JAEGER_URL=url) as sql:
        spans = (await sql.result(f"SELECT * {SAMPLE}")).table
    found = [one for one in survey_traces(spans).findings if one.strength > 0.3]
    assert {(type(one).__name__, one.entity) for one in found} == {
        ("ErrorOrigin", "fraud"),
        ("TimeAdded", "cart"),
    }
    assert all(one.url == f"{url}/trace/{one.trace_id}" for one in found)
    onsets = [one.onset for one in found if one.onset]
    assert onsets
    assert all(timedelta() <= NOW - onset <= timedelta(seconds=120) for onset in onsets)
