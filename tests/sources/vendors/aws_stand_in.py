"""A stand-in for the AWS APIs that the CloudWatch source reads, with their page sizes and their silences."""

import json
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import web

from sre_bot.demo.stand_in import StandIn

_KEY = {"AWS_ACCESS_KEY_ID": "testing", "AWS_SECRET_ACCESS_KEY": "testing"}


@dataclass
class Metric:
    namespace: str
    name: str
    dimensions: dict
    at: object
    """A minute's sum, or its level: a number, or a function of the time. None is no point."""
    samples: int = 60

    def value(self, second, stat, period):
        value = self.at(datetime.fromtimestamp(second, UTC)) if callable(self.at) else self.at
        if value is None or stat not in ("Sum", "SampleCount"):
            return value
        return (value if stat == "Sum" else self.samples) * period / 60


@dataclass
class Account:
    metrics: list = field(default_factory=list)
    alarms: list = field(default_factory=list)
    groups: dict = field(default_factory=dict)
    """The events of each log group."""
    empty_pages: int = 0
    retention_days: int = 7
    deployments: dict = field(default_factory=dict)
    versions: dict = field(default_factory=dict)

    def stand_in(self):
        async def call(request):
            operation = re.sub("(?<=.)(?=[A-Z])", "_", request.headers["X-Amz-Target"].rpartition(".")[2])
            return web.json_response(getattr(self, operation.lower())(json.loads(await request.read())))

        async def versions(request):
            if (name := request.match_info["name"]) not in self.versions:
                return web.json_response(
                    {}, status=404, headers={"x-amzn-ErrorType": "ResourceNotFoundException"}
                )
            return web.json_response({"Versions": self.versions[name]})

        app = web.Application()
        app.add_routes([web.post("/", call), web.get("/2015-03-31/functions/{name}/versions", versions)])
        return StandIn(
            app, lambda url: _KEY | {"SRE_CLOUDWATCH_REGION": "eu-west-1", "AWS_ENDPOINT_URL": url}
        )

    def describe_alarms(self, asked):
        return {"MetricAlarms": self.alarms}

    def list_metrics(self, asked):
        found = [
            {"Namespace": one.namespace, "MetricName": one.name, "Dimensions": dimensions(one.dimensions)}
            for one in self.metrics
            if (asked.get("Namespace", one.namespace), asked.get("MetricName", one.name))
            == (one.namespace, one.name)
            and all(
                each["Name"] in one.dimensions and each.get("Value") in (None, one.dimensions[each["Name"]])
                for each in asked.get("Dimensions", ())
            )
        ]
        return _page(found, "Metrics", 500, asked, "NextToken")

    def get_metric_data(self, asked):
        queries, lines = asked["MetricDataQueries"], {}
        assert 0 < len(queries) <= 500
        for query in queries:
            if stat := query.get("MetricStat"):
                lines[query["Id"]] = self._points(stat, int(asked["StartTime"]), int(asked["EndTime"]))
            else:
                top, bottom = (lines[name] for name in query["Expression"].split(" / "))
                lines[query["Id"]] = {time: top[time] / bottom[time] for time in top}
        returned = {query["Id"]: lines[query["Id"]] for query in queries if query.get("ReturnData", True)}
        return {
            "MetricDataResults": [
                {
                    "Id": name,
                    "Timestamps": list(points),
                    "Values": list(points.values()),
                    "StatusCode": "Complete",
                }
                for name, points in returned.items()
            ]
        }

    def _points(self, stat, start, end):
        asked = stat["Metric"]
        wanted = (
            asked["Namespace"],
            asked["MetricName"],
            {one["Name"]: one["Value"] for one in asked["Dimensions"]},
        )
        return {
            second: value
            for one in self.metrics
            if (one.namespace, one.name, one.dimensions) == wanted
            for second in range(start // 60 * 60, end, stat["Period"])
            if (value := one.value(second, stat["Stat"], stat["Period"])) is not None
        }

    def describe_log_groups(self, asked):
        pattern, prefix = asked.get("logGroupNamePattern"), asked.get("logGroupNamePrefix", "")
        found = [
            {"logGroupName": name} | ({} if pattern else {"retentionInDays": self.retention_days})
            for name in sorted(self.groups)
            if (pattern or "") in name and name.startswith(prefix)
        ]
        return _page(found, "logGroups", 50, asked, "nextToken")

    def filter_log_events(self, asked):
        if (page := int(asked.get("nextToken", 0))) < self.empty_pages:
            return {"events": [], "nextToken": str(page + 1)}
        events = self.groups[asked["logGroupName"]]
        return {
            "events": [one for one in events if asked["startTime"] <= one["timestamp"] <= asked["endTime"]]
        }

    def describe_services(self, asked):
        assert len(asked["services"]) <= 10
        return {
            "services": [
                {"serviceName": name, "deployments": self.deployments.get(name, [])}
                for name in asked["services"]
            ]
        }


def dimensions(pairs):
    return [{"Name": name, "Value": value} for name, value in pairs.items()]


def _page(items, name, size, asked, token):
    start = int(asked.get(token, 0))
    return {name: items[start : start + size]} | ({token: str(start + size)} if items[start + size :] else {})
