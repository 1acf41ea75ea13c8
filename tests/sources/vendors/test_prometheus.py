from datetime import UTC, datetime, timedelta

import promql_parser
import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st
from yarl import URL

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.stand_in import serve
from sre_bot.demo.vendors import prometheus
from sre_bot.demo.vendors.alertmanager import alert_post
from sre_bot.demo.world import World, WorldSeries
from sre_bot.domain.services import MetricQuery, Service
from sre_bot.sources.label_sets import environment_in, service_in
from sre_bot.sources.table import Denied, Rejected, SourceError
from sre_bot.sources.vendors.prometheus.addresses import PeerAddress
from sre_bot.sources.vendors.prometheus.peers import Peers
from sre_bot.sources.vendors.prometheus.signing import region_of
from sre_bot.sources.vendors.prometheus.thresholds import without_threshold
from sre_bot.summaries.outcomes import failed
from tests.sources.scanning import reading, reading_world
from tests.sources.vendors.metrics_shop import Shop

NOW = datetime(2027, 3, 4, 12, 0, tzinfo=UTC)
WORLD = load_scenario("bad-image", NOW).world


def answering(result, kind="vector", **extra):
    body = {"status": "success", "data": {"resultType": kind, "result": result}, **extra}
    return lambda request: web.json_response(body)


def body_of(request, stand_in):
    return next(call.body for call in stand_in.calls[::-1] if len(call.body) == (request.content_length or 0))


async def test_standard_metrics_of_several_services_take_one_call_for_each_step():
    async with reading_world("prometheus", WORLD) as read:
        await read("sre.services")
        read.stand_in.calls.clear()
        rows = await read("sre.metrics", service=["checkout", "catalog"])
    assert len(read.stand_in.calls) == 2
    assert set(rows.column("service")) == {"checkout", "catalog"}
    assert set(rows.column("family")) == {"traffic", "errors", "latency", "cpu", "memory", "restarts", "up"}
    errors = rows.where(service="checkout", family="errors", environment="prod", peer=None).column("value")
    assert errors[0] < 0.1 < 2 < errors[-1]


async def test_environments_stay_apart():
    series = [WorldSeries("api", "cpu", lambda _: 1), WorldSeries("api", "cpu", lambda _: 9, "staging")]
    async with reading_world("prometheus", World(NOW, series=series)) as read:
        rows = await read("sre.metrics", service="api")
    assert {(row["environment"], row["value"]) for row in rows.where(family="cpu")} == {
        ("prod", 1),
        ("staging", 9),
    }


async def test_own_queries_add_to_and_replace_the_standard_ones_and_a_wrong_one_is_named():
    metrics = {
        "errors": MetricQuery(source="prometheus", query="vector(7)", family="errors"),
        "typo": MetricQuery(source="prometheus", query="sum("),
        "elsewhere": MetricQuery(source="datadog", query="avg:x{*}"),
    }
    async with reading_world("prometheus", WORLD, {"checkout": Service(metrics=metrics)}) as read:
        rows = await read("sre.metrics", service="checkout")
    assert set(rows.where(metric="errors", peer=None).column("value")) == {7}
    assert rows.where(family="latency")
    assert "services.checkout.metrics.typo" in rows.cut


@pytest.mark.parametrize("kind", ["prometheus", "alertmanager", "grafana"])
async def test_a_firing_alert_has_its_service_and_expression(kind):
    async with reading_world(kind, load_scenario("oom", NOW).world) as read:
        (alert,) = await read("sre.alerts")
    assert (alert["title"], alert["service"], alert["severity"]) == (
        "KubePodCrashLooping",
        "memhog",
        "warning",
    )
    assert alert["time"] == NOW - timedelta(minutes=1)
    assert alert["query"].endswith("> 3")
    assert alert["url"].startswith(read.stand_in.url)


async def test_a_rules_series_shows_before_it_crossed_the_threshold():
    async with reading_world("prometheus", WORLD) as read:
        (alert,) = await read("sre.alerts")
        rows = await read("sre.metrics", query=alert["query"])
        foreign = await read("sre.metrics", query="avg(last_5m):sum:errors{service:a} > 4")
    assert set(rows.column("service")) == {"checkout"}
    assert min(rows.column("value")) < 0.1
    assert foreign == []
    assert "not PromQL" in foreign.note


async def test_dependencies_come_from_the_service_graph():
    async with reading_world("prometheus", WORLD) as read:
        rows = await read("sre.dependencies")
    assert sorted(rows.where(caller="storefront").column("callee")) == ["catalog", "checkout"]


async def test_a_store_that_did_not_answer_is_a_cut_and_advice_is_a_note():
    point = {"metric": {}, "value": [NOW.timestamp(), "NaN"]}
    async with reading_world("prometheus", WORLD) as read:
        read.stand_in.intercept = answering([point], warnings=["store eu-1 is down"])
        partial = await read("query", query="up")
        read.stand_in.intercept = answering([point], warnings=["PromQL warning: bad quantile"])
        advised = await read("query", query="up")
        read.stand_in.intercept = answering([{"metric": {}, "histogram": [1, {}]}])
        native = await read("query", query="up")
    assert partial.column("value") == [None]
    assert "eu-1" in partial.cut
    assert (advised.cut, advised.note) == (None, "PromQL warning: bad quantile")
    assert "histogram_quantile" in native.cut


async def test_bad_input_and_a_wrong_server_are_explained():
    async with reading_world("prometheus", WORLD) as read:
        with pytest.raises(Rejected, match="parse error"):
            await read("query_range", query="sum(")
        with pytest.raises(Rejected, match="step"):
            await read("query_range", query="up", step=0)
        read.stand_in.intercept = lambda request: web.json_response({"hello": "world"})
        with pytest.raises(SourceError, match="check its URL"):
            await read.source.check()


async def test_links_use_the_public_root_and_hold_no_password():
    public = "https://me:hunter2@metrics.example.com/prom/"
    async with reading_world("prometheus", WORLD, PROMETHEUS_PUBLIC_URL=public) as read:
        url = URL((await read("query", query="up"))[0]["url"])
    assert str(url.with_query(None)) == "https://metrics.example.com/prom/graph"
    assert url.query["g0.expr"] == "up"


async def test_a_rules_series_is_read_though_names_cannot_be_listed():
    async with reading_world("prometheus", WORLD) as read:
        read.stand_in.intercept = lambda request: (
            web.Response(status=403) if request.method == "GET" else None
        )
        assert await read("sre.metrics", query="up == 0")
        with pytest.raises(Denied, match="label/__name__/values"):
            await read("sre.metrics")


async def test_a_metric_that_the_server_refuses_costs_no_other():
    async with reading_world("prometheus", WORLD) as read:
        await read("sre.services")

        def refuse(request):
            is_heavy = b"container_memory" in body_of(request, read.stand_in)
            return web.json_response({"error": "too many samples"}, status=422) if is_heavy else None

        read.stand_in.intercept = refuse
        rows = await read("sre.metrics", last=timedelta(minutes=5), service="checkout")
    assert "too many samples" in rows.cut
    assert {"traffic", "latency"} <= set(rows.column("family")) and not rows.where(family="memory")


async def test_a_sweep_of_very_many_histograms_gives_averages(monkeypatch):
    monkeypatch.setattr("sre_bot.sources.vendors.prometheus.metrics._MOST_HISTOGRAMS", 30)
    async with (
        serve(prometheus.build(World(NOW), Shop(NOW).metrics)) as server,
        reading("prometheus", server.variables, now=NOW) as read,
    ):
        swept = await read("sre.metrics", last=timedelta(minutes=1))
        few = await read("sre.metrics", last=timedelta(minutes=1), service=["mailer", "promster"])
    assert set(swept.where(service="mailer", family="latency").column("metric")) == {"latency_avg"}
    assert "ask for fewer" in swept.note
    assert few.where(service="mailer", metric="latency_p99")


async def test_the_newest_point_is_the_present_and_the_last_half_hour_is_fine():
    async with reading_world("prometheus", WORLD) as read:
        read.now = NOW - timedelta(seconds=7)
        rows = await read("sre.metrics", last=timedelta(hours=5), service="catalog")
        raw = await read("query_range", last=timedelta(hours=5), query="count(up)")
    times = rows.where(metric="requests", environment="prod", peer=None).column("time")
    assert times[-1] == raw[-1]["time"] == read.now
    assert times[-61] == read.now - timedelta(minutes=30)
    assert "every 30 s in the last 30 min" in rows.note


async def test_requests_to_amazon_are_signed_as_they_are_sent():
    auth, awsrequest, credentials = (
        pytest.importorskip(f"botocore.{name}") for name in ("auth", "awsrequest", "credentials")
    )
    key = {"AWS_ACCESS_KEY_ID": "AKIDEXAMPLE", "AWS_SECRET_ACCESS_KEY": "not-a-secret"}
    verdicts = []

    def verify(request):
        stamp, body = request.headers["X-Amz-Date"], body_of(request, read.stand_in)
        sent = awsrequest.AWSRequest(request.method, str(request.url), {"X-Amz-Date": stamp}, body)
        sent.context["timestamp"] = stamp
        signer = auth.SigV4Auth(credentials.Credentials(*key.values()), "aps", "eu-west-1")
        signature = signer.signature(signer.string_to_sign(sent, signer.canonical_request(sent)), sent)
        verdicts.append(request.headers["Authorization"].endswith(f"Signature={signature}"))

    async with reading_world("prometheus", WORLD, PROMETHEUS_AWS_REGION="eu-west-1", **key) as read:
        read.stand_in.intercept = verify
        assert await read("metric_names") and await read("sre.alerts")
        await read("query", query='up{job=~"é +~*"}')
    assert set(verdicts) == {True}
    workspace = "https://aps-workspaces.us-east-2.amazonaws.com/workspaces/ws-1"
    assert [region_of({"PROMETHEUS_URL": url}) for url in (workspace, f"http://prometheus/{workspace}")] == [
        "us-east-2",
        None,
    ]


def shop_peers():
    peers = Peers()
    for name, address in (("cart", "10.0.0.1:9464"), ("order-history", "localhost:8002"), ("api", "api:80")):
        peers.add(name, "service")
        peers.add_address(name, PeerAddress.parse(address))
    peers.add("orders-db", "datastore", "postgres")
    return peers


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("http://user:pw@cart.shop.svc.cluster.local:8080/a?b", "cart"),
        ("10.0.0.1:8080", "cart"),
        ("shop.v1.CartService", "cart"),
        ("carts_backend", "cart"),
        ("default-order-history-80@kubernetes", "order-history"),
        ("http://127.0.0.1:8002", "order-history"),
        ("127.0.0.1:8003", "localhost:8003"),
        ("jdbc:postgresql://10.0.0.9:5432/shop", "orders-db"),
        ("db", "orders-db"),
        ("localhost:6379", "redis"),
        ("api.stripe.com:443", "api.stripe.com"),
        ("billing.shop.svc:80", "billing"),
        ("unknown", None),
    ],
)
def test_peers_are_resolved(text, name):
    assert shop_peers().resolve(text) == name


@given(st.text(max_size=30) | st.text("ab.:/@|[]-_1", max_size=12))
def test_any_label_value_can_be_a_peer_or_an_outcome(text):
    assert shop_peers().resolve(text) != ""
    assert failed("status", text) in (True, False, None)


def test_the_alertmanager_post_names_the_alert():
    monitor = next(one for one in WORLD.monitors if one.fired_at)
    (attachment,) = alert_post(WORLD, monitor)["attachments"]
    assert attachment["title"] == "[FIRING:1] HighErrorRate"
    assert "*service:* `checkout`" in attachment["text"]


@pytest.mark.parametrize(
    ("rule", "watched"),
    [
        ("up == 0", "up"),
        ("0.5 * 1e3 < a / b", "a / b"),
        ("(a > bool 1)", "a"),
        ("a > on (job) group_left (x) b", "a"),
        ('(a{x="> 1 or #"} > 1) and on (job) b > 0 # or this', 'a{x="> 1 or #"}'),
        ("a > 1 or on () (b < 2 unless c)", "a or on () b"),
        ("(a) / (b) >= (14.4 * 0.01)", "(a) / (b)"),
        ("count(up == 0)", "count(up == 0)"),
        ("job:or:rate5m > 1", "job:or:rate5m"),
        ("sum(errors) / sum(total) or vector(0)", "sum(errors) / sum(total) or vector(0)"),
    ],
)
def test_thresholds(rule, watched):
    assert without_threshold(rule) == watched


expressions = st.recursive(
    st.sampled_from(["a", r'b{x=~"\\.\"\\)>",y!="or"}', "rate(c[5m] offset 1h)", "count(d > 0)"]),
    lambda inner: st.builds("{} / {}".format, inner, inner) | st.builds("sum by (x) ({})".format, inner),
    max_leaves=5,
)


@given(expressions, expressions, st.sampled_from([">", "<=", "==", "!="]), st.integers(0, 3))
def test_the_watched_expression_comes_back_as_written(watched, other, sign, form):
    forms = ["{0} {2} 0.5", "-1e3 {2} {0}", "({0} {2} {1}) and {1} > 1", "(\n{0}\n) {2} bool 5"]
    rule = forms[form].format(watched, other, sign)
    promql_parser.parse(rule)
    assert without_threshold(rule) == watched


@pytest.mark.parametrize(
    ("labels", "service", "environment"),
    [
        ({"job": "kube-state-metrics", "container": "main", "pod": "cart-7d9f8b6c5-x2k4p"}, "cart", None),
        ({"container": "cart", "pod": "shop-cart-7d9f8b6c5-x2k4p"}, "cart", None),
        ({"job": "kubernetes-pods", "app_kubernetes_io_name": "cart"}, "cart", None),
        ({"service": "cart", "job": "x", "env": "live"}, "cart", "live"),
        ({"job": "shop/cart", "namespace": "shop-staging"}, "cart", "staging"),
        ({"job": "kube-state-metrics", "pod": "cart-api-7d9f8b6c5-x2k4p"}, "cart-api", None),
        ({"job": "kubelet", "service": "stack-kubelet", "pod": "db-0", "namespace": "dev-tools"}, "db", None),
        ({"instance": "host:9100"}, None, None),
    ],
)
def test_labels_name_the_service_and_environment(labels, service, environment):
    assert (service_in(labels), environment_in(labels, None)) == (service, environment)
