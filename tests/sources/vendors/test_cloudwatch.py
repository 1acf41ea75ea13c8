from datetime import timedelta
from random import Random

import pytest

from sre_bot.domain.base import utc_now
from sre_bot.sources.vendors.cloudwatch.queries import MetricMath, StatisticQuery, parse
from tests.sources.querying import querying
from tests.sources.vendors.aws_stand_in import Account, Metric, dimensions

NOW = utc_now().replace(second=0, microsecond=0)
ALB = "AWS/ApplicationELB"
EDGE = {"LoadBalancer": "app/edge/1"}
LAST = (
    "SELECT service, metric, round(arg_max(value, time), 3) FROM sre.metrics"
    " WHERE time BETWEEN now() - INTERVAL 1 HOUR AND now() - INTERVAL 5 MINUTE"
    " AND {} GROUP BY ALL ORDER BY ALL"
)


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def changing(before, after):
    return lambda time: before if time < ago(20) else after


def group(name, requests=600, healthy=2, **more):
    place = EDGE | {"TargetGroup": f"targetgroup/{name}/2"} | more
    return [Metric(ALB, "RequestCount", place, requests), Metric(ALB, "HealthyHostCount", place, healthy)]


def reading(**account):
    return querying(Account(**account).stand_in(), now=NOW)


async def test_a_target_group_with_no_healthy_target_is_down_and_failing():
    metrics = [
        *group("cart", changing(600, None), changing(2, None)),
        *group("pay"),
        Metric(ALB, "RequestCount", EDGE, changing(1200, 600)),
        *(Metric(ALB, f"HTTPCode_ELB_{code}_Count", EDGE, changing(None, 540)) for code in ("5XX", "503")),
    ]
    async with reading(metrics=metrics) as sql:
        assert await sql(LAST.format("peer IS NULL")) == [
            ("cart", "errors", 9),
            ("cart", "requests", 9),
            ("cart", "up", 0),
            ("edge", "errors", 9),
            ("edge", "requests", 19),
            ("pay", "errors", 0),
            ("pay", "requests", 10),
            ("pay", "up", 1),
        ]
        assert len(sql.calls) == 2
        assert await sql(LAST.format("service = 'edge' AND peer = 'pay'")) == [
            ("edge", "errors", 0),
            ("edge", "requests", 10),
        ]
        assert await sql("SELECT caller, callee FROM sre.dependencies ORDER BY ALL") == [
            ("edge", "cart"),
            ("edge", "pay"),
        ]


@pytest.mark.parametrize("clutter", [0, 4000])
async def test_products_and_custom_namespaces_are_found_in_an_account_of_any_size(clutter):
    till = {"Service": "till"}
    metrics = [
        *(Metric("AWS/EBS", "VolumeReadOps", {"VolumeId": str(n)}, 1) for n in range(clutter)),
        Metric("AWS/RDS", "CPUUtilization", {"DBInstanceIdentifier": "db"}, 80),
        Metric("AWS/RDS", "SwapUsage", {"DBInstanceIdentifier": "db"}, 5),
        Metric("AWS/ElastiCache", "CPUUtilization", {"CacheClusterId": "hot"}, 7),
        Metric("AWS/SQS", "ApproximateNumberOfMessagesVisible", {"QueueName": "mail"}, 900),
        Metric("AWS/ApiGateway", "Count", {"ApiName": "api"}, 120),
        Metric(
            "AWS/ApiGateway", "Count", {"ApiName": "api", "Stage": "a", "Method": "GET", "Resource": "/x"}, 60
        ),
        Metric("Acme", "HandlerTimeMs", till, 200, samples=240),
        Metric("Acme", "HandlerTimeMs", till | {"Result": "Ok", "Operation": "Buy"}, 100, samples=180),
        Metric("Acme", "HandlerTimeMs", till | {"Result": "Failed", "Operation": "Sell"}, 500, samples=60),
        Metric("Acme", "BasketBacklog", till, 4),
    ]
    async with reading(metrics=metrics) as sql:
        kinds = {"api": "proxy", "db": "datastore", "hot": "cache", "mail": "queue", "till": "service"}
        assert dict(await sql("SELECT service, kind FROM sre.services")) == kinds
        assert len(sql.calls) <= (12 if clutter else 1)
        assert await sql(LAST.format("value > 0")) == [
            ("api", "requests", 2),
            ("db", "cpu_used", 80),
            ("hot", "cpu_used", 7),
            ("mail", "queue_depth", 900),
            ("till", "errors", 1),
            ("till", "latency_avg", 0.2),
            ("till", "requests", 4),
        ]
        assert len(sql.calls) == 1
        other = await sql(LAST.format("service IN ('db', 'till') AND view = 'other'"))
        assert other == [("db", "SwapUsage", 5), ("till", "BasketBacklog", 4)]
        where = "service IN ('api', 'till') AND view = 'dimensions' AND metric = 'requests'"
        assert await sql(
            f"SELECT dimension, series, max(value) FROM sre.metrics WHERE {where} GROUP BY ALL ORDER BY ALL"
        ) == [
            ("endpoint", "Buy", 3),
            ("endpoint", "GET /x", 1),
            ("endpoint", "Sell", 1),
        ]
        report = await sql.report("FROM sre.metrics WHERE service IN ('db', 'till', 'ghost')")
        assert [gap.services for gap in report.gaps] == [("ghost",)]


async def test_work_that_is_counted_with_its_failures_needs_no_word_for_requests():
    own = {"Checkouts": 240, "CheckoutFailures": 60, "Coupons": 9000}
    async with reading(metrics=[Metric("Acme", name, {"Service": "till"}, own[name]) for name in own]) as sql:
        assert await sql(LAST.format("value > 0")) == [("till", "errors", 1), ("till", "requests", 4)]


async def test_the_last_half_hour_of_a_long_range_comes_by_the_minute():
    async with reading(metrics=group("cart")) as sql:
        assert await sql(
            "SELECT min(value), max(value), max(time), count(*) FILTER (time >= now() - INTERVAL 30 MINUTE)"
            " FROM sre.metrics WHERE metric = 'requests' AND service = 'cart'"
            " AND time > now() - INTERVAL 2 DAY"
        ) == [(10, 10, ago(1), 30)]


async def test_a_metric_math_alarm_leads_to_its_service_and_its_result():
    function = {"FunctionName": "pay"}

    def part(name):
        metric = {"Namespace": "AWS/Lambda", "MetricName": name, "Dimensions": dimensions(function)}
        return {
            "Id": name.lower(),
            "MetricStat": {"Metric": metric, "Stat": "Sum", "Period": 60},
            "ReturnData": False,
        }

    share = {"Id": "share", "Expression": "errors / invocations", "ReturnData": True}
    alarm = {
        "AlarmName": "failing",
        "StateValue": "ALARM",
        "Metrics": [share, part("Errors"), part("Invocations")],
    }
    metrics = [Metric("AWS/Lambda", "Errors", function, 6), Metric("AWS/Lambda", "Invocations", function, 60)]
    async with reading(alarms=[alarm], metrics=metrics) as sql:
        assert await sql(
            "SELECT DISTINCT a.service, m.family, m.value"
            " FROM sre.alerts a JOIN sre.metrics m ON m.query = a.query"
        ) == [("pay", "errors", 0.1)]


def test_a_query_survives_being_written_and_read():
    random = Random(1)

    def text():
        return "X" + "".join(random.choices("ab '\"=:/*", k=5))

    for _ in range(200):
        query = StatisticQuery(text(), text(), "p99", {"Name": text()})
        math = MetricMath({"m1": query, "e1": text()})
        assert (parse(str(query)), parse(str(math))) == (query, math)


async def test_logs_among_two_thousand_groups_and_behind_empty_pages():
    event = {"timestamp": int(ago(2).timestamp() * 1000), "logStreamName": "task/1"}
    groups = {f"/aws/lambda/a{n}": [] for n in range(2000)}
    groups["/ecs/cart"] = [event | {"message": '{"level": "error", "msg": "no", "trace_id": "abc12345"}'}]
    async with reading(groups=groups, empty_pages=3) as sql:
        cart = "SELECT level, instance, trace_id FROM sre.logs WHERE service = 'cart'"
        assert (await sql(cart), len(sql.calls)) == ([("error", "task/1", "abc12345")], 6)
        assert "7 day" in (await sql.report(f"{cart} AND time > now() - INTERVAL 9 DAY")).gaps[0].reason
        assert (await sql.report("FROM sre.logs WHERE service = 'ghost'")).gaps[0].services == ("ghost",)
    async with reading(groups={"/ecs/cart": []}, empty_pages=99) as sql:
        assert "did not finish" in (await sql.report(cart)).gaps[0].reason


async def test_deploys_of_ecs_and_lambda():
    def deployment(minutes, revision, state):
        return {
            "createdAt": ago(minutes).timestamp(),
            "taskDefinition": f"arn/cart:{revision}",
            "rolloutState": state,
        }

    def version(minutes, name, code, secret="one"):
        time = ago(minutes).strftime("%Y-%m-%dT%H:%M:%S.000+0000")
        return {
            "LastModified": time,
            "Version": name,
            "CodeSha256": code,
            "Environment": {"Variables": {"A": secret}},
        }

    account = {
        "metrics": [
            *(
                Metric("AWS/ECS", "CPUUtilization", {"ClusterName": "c", "ServiceName": name}, 1)
                for name in ("cart", "web")
            ),
            *(Metric("AWS/Lambda", "Invocations", {"FunctionName": name}, 1) for name in ("pay", "deleted")),
        ],
        "deployments": {"cart": [deployment(9, 8, "FAILED"), deployment(9000, 7, "COMPLETED")]},
        "versions": {
            "pay": [version(5, "$LATEST", "b", "two"), version(9000, "1", "a"), version(30, "2", "b")]
        },
    }
    async with reading(**account) as sql:
        assert await sql(
            "SELECT service, kind, ref, previous_ref, failed, detail FROM sre.changes ORDER BY time"
        ) == [
            ("pay", "deploy", "2", "1", None, None),
            ("cart", "deploy", "cart:8", "cart:7", True, None),
            ("pay", "config", "$LATEST", "2", None, "changed: Environment"),
        ]
        assert len(sql.calls) == 4
        previous = await sql("SELECT previous_version FROM sre.changes ORDER BY time")
        assert previous == [("1",), ("cart:7",), ("2",)]
