"""Made-up names. Each case is the whole of `cart`, beside `payments`, a PostgreSQL and a Redis."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from sre_bot.demo.stand_in import serve
from sre_bot.demo.vendors import prometheus
from sre_bot.demo.world import World
from tests.sources.querying import querying
from tests.sources.scanning import reading
from tests.sources.vendors.metrics_shop import Shop

NOW = datetime(2027, 3, 4, 12, 0, tzinfo=UTC)
SERVED = 'http_requests_total{path="/a",code="200"} 8; http_requests_total{path="/a",code="500"} 2'
OWN = {"requests": 10, "errors": 2}
UNCLEAR = {"unclear_outcomes": 8}


def timed(name):
    return f"{name}_count 10; {name}_sum 500"


def ended(name, good="valid", bad="failed"):
    return f'{name}_total{{result="{good}"}} 8; {name}_total{{result="{bad}"}} 2'


CHECKS = f"{ended('cart_session_checks')}; {timed('cart_session_check_millis')}"
TIMED = {"requests": 10, "latency_avg": 0.05}

# Counters are given by their rates. A key such as `payments errors` is of calls to payments.
CASES = [
    ('hits_total{sc="2xx"} 8; hits_total{sc="5xx"} 2', OWN),
    (
        'checkouts_total{result="approved"} 7; checkouts_total{result="declined"} 1; '
        'checkouts_total{result="error"} 2',
        OWN | {"unclear_outcomes": 1},
    ),
    ('work_items_total{state="done"} 8; work_items_total{state="failed"} 2', OWN),
    ('app_request_count{http_status="200"} 8; app_request_count{http_status="502"} 2', OWN),
    ("api_calls_total 10; api_errors_total 2; email_errors_total 9", OWN),
    ('req_total{klass="ok"} 8; req_total{klass="server_error"} 2', OWN),
    ('http_requests_total{client="payments",path="/a",code="200"} 10', {"requests": 10, "errors": 0}),
    ('http_requests_total{host="shop.example.com",code="200"} 10', {"requests": 10, "errors": 0}),
    ('http_requests_total 10; reloads_total{result="ok"} 0.01', {"requests": 10}),
    ("requests_total 10; request_seconds_total 5", {"requests": 10, "latency_avg": 0.5}),
    ("handler_micros_count 10; handler_micros_sum 5000", {"requests": 10, "latency_avg": 0.0005}),
    ('response_time_count 10; response_time{quantile="0.99"} 0.3', {"requests": 10, "latency_p99": 0.3}),
    ('payments_requests_total{path="/a",code="200"} 10', {"requests": 10, "errors": 0}),
    (f"{SERVED}; payments_requests_total 3", OWN | {"payments requests": 3}),
    (
        f'{SERVED}; calls_total{{to="payments",result="timeout"}} 3',
        OWN | {"payments requests": 3, "payments errors": 3},
    ),
    (
        f'{SERVED}; fetch_total{{svc="http://payments:8080",ok="true"}} 3',
        OWN | {"payments requests": 3, "payments errors": 0},
    ),
    (
        f'{SERVED}; upstream_total{{name="payments",status="200"}} 3; '
        f'upstream_total{{name="payments",status="0"}} 1',
        OWN | {"payments requests": 4, "payments errors": 1},
    ),
    (
        f"{SERVED}; db_queries_total 5; db_errors_total 1",
        OWN | {"postgres requests": 5, "postgres errors": 1},
    ),
    (
        f'{SERVED}; redis_ops_total{{op="get",status="error"}} 1',
        OWN | {"redis requests": 1, "redis errors": 1},
    ),
    (
        f'{SERVED}; store_seconds_count{{backend="pg"}} 2; store_seconds_sum{{backend="pg"}} 1',
        OWN | {"postgres requests": 2, "postgres latency_avg": 0.5},
    ),
    (f'{SERVED}; dependency_up{{name="redis"}} 0', OWN | {"redis up": 0}),
    (f'{SERVED}; dependency_errors_total{{dependency="redis"}} 3', OWN | {"redis errors": 3}),
    (f'{SERVED}; pg_pool_clients{{state="busy"}} 3; pg_pool_max 4', OWN | {"pool_used": 75}),
    (
        'proxied_requests_total{route="/pay",service="payments",code="502"} 2',
        {"requests": 2, "errors": 2, "payments requests": 2, "payments errors": 2},
    ),
    ('orders_total{state="placed"} 8; orders_total{state="failed"} 2', OWN | UNCLEAR),
    ('lines_total{level="info"} 8; lines_total{level="error"} 2', {}),
    ('txn_wall_count{ret="200"} 8; txn_wall_count{ret="500"} 2; txn_wall_sum{ret="200"} 1', OWN),
    (timed("checkout_ms"), TIMED),
    (f"{SERVED}; {timed('checkout_ms')}", OWN | {"latency_avg": 0.05}),
    (
        f'{SERVED}; hops_total{{whom="payments"}} 3; hops_total{{whom="redis"}} 1',
        OWN | {"payments requests": 3, "redis requests": 1},
    ),
    (f'{SERVED}; hops_total{{caller="payments"}} 3; hops_total{{caller="redis"}} 1', OWN),
    ("cart_process_cpu_seconds_total 0.5; cart_process_cpu_user_seconds_total 0.4", {"cpu": 0.5}),
    ("cart_rss_bytes 7; cart_heap_used_bytes 5; cart_memory_limit_bytes 9", {"memory": 7}),
    ("process_resident_memory_bytes 3; cart_rss_bytes 7", {"memory": 3}),
    # Work that is both counted by outcome and timed stands for the requests, unless something else does.
    (CHECKS, OWN | TIMED | UNCLEAR),
    (f"{ended('thread_replies')}; {timed('thread_reply_duration_ms')}", OWN | TIMED | UNCLEAR),
    (f"{ended('quotes', 'priced', 'free')}; {timed('quote_ms')}", TIMED),
    (f"limit_checks_total 10; limit_check_errors_total 2; {timed('limit_check_ms')}", OWN | TIMED),
    (f"{CHECKS}; http_requests_total 3", {"requests": 3}),
    (f"{CHECKS}; jobs_processed_total 0.1", {"requests": 0.1}),
    (ended("sessions"), {}),
    (timed("session_duration_seconds"), {}),
    (f"{ended('log_writes')}; {timed('session_duration_seconds')}", {}),
    (f"{ended('cart_gc_pauses')}; {timed('cart_gc_pause_ms')}", {}),
    (f"{ended('config_reloads')}; {timed('config_reload_ms')}", {}),
    (f"{ended('dns_lookups')}; {timed('dns_lookup_ms')}", {}),
    (
        f"{ended('cache_gets', 'ok')}; {timed('cache_get_duration_ms')}",
        {f"redis {name}": value for name, value in (OWN | TIMED).items()},
    ),
    (
        "db_queries_total 5; db_new_connections_total 4; db_new_connection_errors_total 1",
        {"postgres requests": 5, "postgres errors": 1},
    ),
    ("http_requests_total 10; http_connection_errors_total 1", {"requests": 10}),
    (
        f"{ended('session_lookups', 'hit', 'miss')}; {timed('session_lookup_ms')}",
        {"cache_hit_ratio": 80},
    ),
    ('lookups_total{result="hit"} 8; lookups_total{result="error"} 0', {"cache_hit_ratio": 100}),
]


class _Bare(Shop):
    def __init__(self):
        self.now, self.metrics = NOW.timestamp(), {}
        self.target("payments")
        self.add("pg_up", 1, **self.target("postgres"))
        self.add("redis_up", 1, **self.target("redis"))

    def expose(self, text, target):
        for name, pairs, value in re.findall(r"(\w+)(?:\{(.*?)\})? ([\d.]+)(?:; |$)", text):
            add = self.count if name.endswith(("_total", "_count", "_sum")) else self.add
            add(name, float(value), **dict(re.findall(r'(\w+)="(.*?)"', pairs)) | target)

    async def read(self, service):
        async with (
            serve(prometheus.build(World(NOW), self.metrics)) as server,
            reading("prometheus", server.variables, now=NOW) as read,
        ):
            rows = await read("sre.metrics", last=timedelta(), service=service)
        found = {" ".join(filter(None, (row["peer"], row["metric"]))): row["value"] for row in rows}
        return {name: value for name, value in found.items() if name != "up"}


@pytest.mark.parametrize(("text", "expected"), CASES)
async def test_in_house_names(text, expected):
    shop = _Bare()
    shop.expose(text, shop.target("cart"))
    assert await shop.read("cart") == pytest.approx(expected)


@pytest.mark.parametrize(
    "name", ["backend", "client-portal", "cache-warmer", "error-pages", "event-log", "db-admin"]
)
async def test_a_services_own_name_says_nothing_about_its_metrics(name):
    shop = _Bare()
    shop.expose(SERVED.replace("http", name.replace("-", "_")), shop.target(name))
    assert await shop.read(name) == pytest.approx(OWN)


async def test_of_two_histograms_the_finer_gives_the_percentile():
    shop = _Bare()
    cart = shop.target("cart")
    shop.timed("http_request_duration_seconds", 10, 4, ("0.1", "0.5", "1.0", "+Inf"), handler="/a", **cart)
    fine = ("0.01", "0.1", "0.5", "1.0", "3.9", "4.0", "+Inf")
    shop.timed("http_request_duration_highr_seconds", 10, 4, fine, **cart)
    assert (await shop.read("cart"))["latency_p99"] == pytest.approx(4, rel=0.01)


@pytest.mark.parametrize("label", ["cluster", "k8s_namespace_name"])
async def test_a_cluster_or_a_namespace_keeps_stagings_errors_out_of_production(label):
    shop = _Bare()
    for place, failing in (("shop-prod", 0), ("shop-staging", 5)):
        shop.count("http_requests_total", failing, code="500", **shop.target("cart", **{label: place}))
    async with querying(prometheus.build(World(NOW), shop.metrics), now=NOW) as sql:
        errors = await sql(
            "SELECT environment, round(max(value)) FROM sre.metrics WHERE metric = 'errors' GROUP BY 1"
        )
    assert dict(errors) == {"prod": 0, "staging": 5}


async def test_services_that_share_a_job_and_name_themselves():
    shop = _Bare()
    for number, name in enumerate(("cart", "search", "login")):
        shop.expose(
            SERVED.replace("{", f'{{service="{name}",'), shop.target("shop", f"127.0.0.1:800{number}")
        )
        shop.add("process_resident_memory_bytes", number, job="shop", instance=f"127.0.0.1:800{number}")
    assert await shop.read("search") == pytest.approx(OWN | {"memory": 1})


@pytest.mark.parametrize(
    ("job", "label", "pattern"),
    [
        ("fleet", "unit_name", "{}"),
        ("apps", "component", "{}-1"),
        ("kubernetes-pods", "pod", "{}-7d9f8b6c5-x2k4p"),
    ],
)
async def test_services_that_share_a_job_under_a_label_of_the_teams_own(job, label, pattern):
    shop = _Bare()
    for number, name in enumerate(("cart", "search", "login")):
        labels = {
            "job": job,
            "instance": f"10.0.0.{number}:80",
            "team": "abc"[number],
            label: pattern.format(name),
        }
        shop.add("up", 1, **labels)
        shop.expose(f"http_requests_total {number}", labels)
    assert await shop.read("search") == pytest.approx({"requests": 1})


@pytest.mark.parametrize(
    ("hosts", "path", "expected"),
    [
        (("cart", "search"), "/{}", {"cart": {"requests": 5}, "web": {}}),
        (("zeus", "hera"), "/home", {"zeus": {}, "web": {"requests": 10}}),
    ],
)
async def test_the_hosts_of_a_job_are_replicas_unless_their_work_differs(hosts, path, expected):
    shop = _Bare()
    for host in hosts:
        shop.expose(
            f'http_requests_total{{path="{path.format(host)}"}} 5', shop.target("web", f"{host}:8080")
        )
    for service, measures in expected.items():
        assert await shop.read(service) == pytest.approx(measures)


@pytest.mark.parametrize(
    ("metric", "unseen"), [("cart_build_info", []), ("cart_nodejs_version_info", ["cart"])]
)
async def test_a_runtimes_version_shows_no_deploys_and_an_address_has_none_to_show(metric, unseen):
    shop = _Bare()
    shop.expose(
        f'{metric}{{version="1.2.3"}} 1; http_client_calls_total{{host="10.0.0.9:80"}} 1', shop.target("cart")
    )
    async with querying(prometheus.build(World(NOW), shop.metrics), now=NOW) as sql:
        report = await sql.report("SELECT title FROM sre.changes")
    assert sorted(name for gap in report.gaps for name in gap.services) == [*unseen, "payments"]


@pytest.mark.parametrize("scraped", [True, False])
async def test_a_workload_that_is_named_after_its_release(scraped):
    shop, pod = _Bare(), "shop-cart-7d9f8b6c5-x2k4p"
    if scraped:
        shop.target("cart", pod=pod)
    shop.add("container_memory_working_set_bytes", 5, job="kubelet", pod=pod, container="cart")
    assert await shop.read("cart") == {"memory": 5}


async def test_an_rpc_interface_stands_for_the_service_that_serves_it():
    shop, labels = _Bare(), '{grpc_service="shop.v1.Tills",grpc_method="Pay",grpc_code="OK"} 3'
    shop.expose(f"grpc_server_handled_total{labels}", shop.target("payments"))
    shop.expose(f"grpc_client_handled_total{labels}", shop.target("cart"))
    assert await shop.read("cart") == pytest.approx({"payments requests": 3, "payments errors": 0})
