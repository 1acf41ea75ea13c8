import json
import urllib.parse
import urllib.request
from datetime import timedelta

import numpy as np
import pytest
from tenacity import AsyncRetrying, retry_if_not_result, stop_after_delay, wait_fixed

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.vendors import prometheus_series
from sre_bot.domain.base import utc_now
from sre_bot.sources.table import Rejected
from tests.real.servers import start_alertmanager, start_prometheus
from tests.sources.scanning import reading, reading_world

pytestmark = pytest.mark.real

NOW = utc_now().replace(second=0, microsecond=0) - timedelta(minutes=1)
WORLD = load_scenario("bad-image", NOW).world
SCRAPES = np.arange(NOW.timestamp() - 5400, NOW.timestamp() + 1, 30)
RULE = {
    "alert": "Up",
    "expr": 'up{job="prometheus"} > 0',
    "for": "1s",
    "labels": {"severity": "page", "env": "prod"},
}

REQUESTS = {
    "otel": ("http_server_request_duration_seconds", None, {"job": "shop/otel"}, "http_response_status_code"),
    "old.otel": ("http_server_duration_milliseconds", None, {"service_name": "old.otel"}, "http_status_code"),
    "classic": ("http_request_duration_seconds", "http_requests_total", {"app": "classic"}, "code"),
    "helm": (
        "http_server_requests_seconds",
        None,
        {"app_kubernetes_io_name": "helm", "job": "kubernetes-pods"},
        "status",
    ),
    "spring": ("http_server_requests_seconds", None, {"application": "spring", "job": "spring"}, "status"),
    "grpc": ("rpc_server_duration_milliseconds", None, {"service_name": "grpc"}, "rpc_grpc_status_code"),
    "spans": (
        "traces_span_metrics_duration_milliseconds",
        "traces_span_metrics_calls_total",
        {"service_name": "spans", "span_kind": "SPAN_KIND_SERVER"},
        "status_code",
    ),
    "mesh": (
        "istio_request_duration_milliseconds",
        "istio_requests_total",
        {
            "destination_canonical_service": "mesh",
            "source_canonical_service": "edge",
            "reporter": "destination",
        },
        "response_code",
    ),
}
STATUSES = {"grpc": ("5", "14"), "spans": ("STATUS_CODE_UNSET", "STATUS_CODE_ERROR")}


def counter(rate):
    return (SCRAPES - SCRAPES[0]) * rate


def gauge(value):
    return np.full(len(SCRAPES), value)


def conventions():
    """Every service takes 10 requests a second, fails 2, and has a p99 of 0.99 s."""
    for service, (histogram, total, labels, status) in REQUESTS.items():
        for code, rate in zip(STATUSES.get(service, ("404", "503")), (8, 2), strict=True):
            yield total or f"{histogram}_count", labels | {status: code}, counter(rate)
        for bound in ("1000" if histogram.endswith("milliseconds") else "1", "+Inf"):
            yield f"{histogram}_bucket", labels | {"le": bound}, counter(10)
    yield "http_requests_total", {"job": "statusless"}, counter(1)
    for app, size in (("small", 1), ("large", 9)):
        yield "process_resident_memory_bytes", {"job": "kubernetes-pods", "app": app}, gauge(size)
    for pod, container in (
        ("db-0", "main"),
        ("db-1", "main"),
        ("db-1", ""),
        ("db-proxy-7d9f8b6c5-x2k4p", "main"),
    ):
        labels = {"namespace": "shop-prod", "pod": pod, "container": container}
        yield "container_cpu_usage_seconds_total", labels, counter(0.5)
        yield "container_memory_working_set_bytes", labels, gauge(100 if container else 999)
        yield "container_cpu_cfs_periods_total", labels, counter(10)
        yield "container_cpu_cfs_throttled_periods_total", labels, counter(3)
    claim = {"namespace": "shop-prod", "persistentvolumeclaim": "data-db-0"}
    yield "kubelet_volume_stats_used_bytes", claim, gauge(45)
    yield "kubelet_volume_stats_capacity_bytes", claim, gauge(50)


def history():
    series = list(conventions())
    for name, metrics in prometheus_series.metrics(WORLD).items():
        series += [(name, one.labels, one.sample(SCRAPES)) for one in metrics]
    for name, labels, values in series:
        pairs = ",".join(f'{key}="{value}"' for key, value in labels.items() if value and key != "__name__")
        yield from (
            f"{name}{{{pairs}}} {value} {time:.0f}\n" for time, value in zip(SCRAPES, values, strict=True)
        )
    yield "# EOF\n"


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    with start_prometheus(tmp_path_factory.mktemp("prometheus"), "".join(history()), [RULE]) as url:
        yield {"PROMETHEUS_URL": url}


def latest(rows, service):
    return {row["family"]: row["value"] for row in rows.where(service=service)}


async def test_pods_that_share_a_job_are_told_apart(prometheus):
    async with reading("prometheus", prometheus, now=NOW) as read:
        rows = await read("sre.metrics")
    assert [latest(rows, name) for name in ("small", "large", "kubernetes-pods")] == [
        {"memory": 1},
        {"memory": 9},
        {},
    ]


@pytest.mark.parametrize("asked", [{"service": [*REQUESTS, "db", "statusless", 'odd"\\name(']}, {}])
async def test_standard_metrics_are_found_under_each_convention(prometheus, asked):
    async with reading("prometheus", prometheus, now=NOW) as read:
        rows = await read("sre.metrics", last=timedelta(minutes=10), **asked)
    for service in REQUESTS:
        assert latest(rows, service) == pytest.approx({"traffic": 10, "errors": 2, "latency": 0.99}), service
    assert latest(rows, "statusless") == pytest.approx({"traffic": 1})
    assert latest(rows, "db") == pytest.approx({"cpu": 1, "memory": 100, "saturation": 30, "disk": 90})
    assert set(rows.where(service="db").column("environment")) == {"prod"}
    assert set(rows.column("series")) == {None}


async def test_every_link_holds_a_query_that_finds_the_series(prometheus):
    async with reading("prometheus", prometheus, now=NOW) as read:
        rows = await read("sre.metrics", service=[*REQUESTS, "db", "checkout"])
        for url in set(rows.column("url")):
            query = urllib.parse.parse_qs(url.partition("?")[2])["g0.expr"][0]
            assert await read("query", query=query), query


async def test_the_stand_in_agrees_with_the_real_server(prometheus):
    async with reading("prometheus", prometheus, now=NOW) as real, reading_world("prometheus", WORLD) as fake:
        answers = [await read("sre.metrics", service=["checkout", "catalog"]) for read in (real, fake)]
    expected, got = ({(r["service"], r["metric"], r["time"]): r["value"] for r in rows} for rows in answers)
    assert len(expected) > 2000
    # Prometheus 2 counts a sample at the very start of a range, and Prometheus 3 and the stand-in do not.
    assert got.keys() == expected.keys()
    assert np.median([abs(got[key] / value - 1) for key, value in expected.items() if value]) < 0.02


async def test_tables_and_alerts(prometheus):
    async with reading("prometheus", prometheus) as read:
        until_firing = AsyncRetrying(
            retry=retry_if_not_result(bool), wait=wait_fixed(0.3), stop=stop_after_delay(60)
        )
        (alert,) = await until_firing(read.__call__, "sre.alerts")
        assert (alert["service"], alert["severity"], alert["query"]) == (
            "prometheus",
            "critical",
            RULE["expr"],
        )
        assert (await read("rules")).column("state") == ["firing"]
        assert (await read("targets")).column("health") == ["up"]
        assert "istio_requests_total" in (await read("metric_names")).column("name")
        assert "connected" in await read.source.check()


async def test_every_kind_of_answer(prometheus):
    async with reading("prometheus", prometheus, now=NOW) as read:
        assert (await read("query", query="0 / 0")).column("value") == [None]
        assert (await read("query", query="vector(1) / 0")).column("value") == [None]
        assert len(await read("query", query='up{service_name="catalog"}[100s]')) == 4
        assert len(await read("query_range", query="vector(1)", step=600, last=timedelta(minutes=59.99))) == 6
        assert len(await read("query_range", query="vector(1)", last=timedelta())) == 1
        edges = await read("sre.dependencies")
        assert {"caller": "edge", "callee": "mesh", "environment": None} in edges
        assert edges.where(caller="storefront", callee="checkout")
        assert "not PromQL" in (await read("sre.metrics", query="avg(last_5m):avg:cpu{host:a} > 1")).note
        for query, message in (('"text"', "not string"), ("sum(", "parse error")):
            with pytest.raises(Rejected, match=message):
                await read("query", query=query)


def post(url, body):
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    urllib.request.urlopen(request).close()


async def test_alertmanager(tmp_path):
    labels = {"alertname": "KubePodCrashLooping", "job": "kube-state-metrics", "pod": "cart-7d9f8b6c5-x2k4p"}
    silence = {
        "matchers": [{"name": "pod", "value": labels["pod"], "isRegex": False}],
        "startsAt": NOW.isoformat(),
        "endsAt": (NOW + timedelta(hours=1)).isoformat(),
        "createdBy": "ada",
        "comment": "known",
    }
    with start_alertmanager(
        tmp_path, {"route": {"receiver": "none"}, "receivers": [{"name": "none"}]}
    ) as url:
        post(f"{url}/api/v2/silences", silence)
        link = "http://prometheus/graph?g0.expr=restarts+%3E+3&g0.tab=1"
        post(f"{url}/api/v2/alerts", [{"labels": labels, "startsAt": NOW.isoformat(), "generatorURL": link}])
        async with reading("alertmanager", {"ALERTMANAGER_URL": url}) as read:
            (alert,), (listed,), (silenced,) = [
                await read(one) for one in ("sre.alerts", "alerts", "silences")
            ]
            assert await read.source.check() == "connected: 1 alerts"
    assert (alert["service"], alert["time"], alert["query"]) == ("cart", NOW, "restarts > 3")
    assert (listed["state"], listed["silenced_by"]) == ("suppressed", [silenced["id"]])
    assert (silenced["author"], silenced["url"]) == ("ada", f"{url}/#/silences/{silenced['id']}")
