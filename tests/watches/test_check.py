"""`sre-bot check`, through the vendors' stand-ins."""

import json
from datetime import timedelta

import numpy as np
import pytest
from typer.testing import CliRunner

from sre_bot.cli.main import app
from sre_bot.domain.base import UserError, utc_now
from sre_bot.summaries.series import Series
from sre_bot.watches.deploys import WatchedDeploy, check_deploy
from sre_bot.watches.gauges import Gauges, LogCounts, WatchedMetric

SCENARIO = """
description: A release of cart.
vendors: [prometheus, github]
services:
  cart: {endpoints: [POST /cart], usual: {traffic: 200, errors: 0.1}, parts: PARTS}
series: SERIES
commits:
  cart:
    - {ago: 9d, author: dev-ada, message: First, version: v1, deployed: 9d, files: {a.py: "1"}}
    - {ago: 2h, author: dev-ada, message: Second, version: v2, deployed: DEPLOYED, files: {a.py: "2"}}
monitors: [{title: Cart is failing, service: cart, family: errors, threshold: 20}]
"""
CANARY = """[{labels: {version: v1}, weight: 99},
    {labels: {version: v2}, levels: {errors: {20m: 0.001, 19m: 0.06}}}]"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*options, deployed="20m", series="[]", parts="[]"):
        text = SCENARIO.replace("DEPLOYED", deployed).replace("SERIES", series).replace("PARTS", parts)
        (tmp_path / "cart.yaml").write_text(text)
        arguments = ["check", "--service", "cart", "--scenario", "cart.yaml", "--format", "json", *options]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        health = json.loads(result.stdout)
        worse = [(each["what"], each["against"]) for each in health["comparisons"] if each["worse"]]
        return result.exit_code, health["verdict"], worse

    return run


@pytest.mark.parametrize(
    ("world", "expected"),
    [
        ({}, (0, "healthy", [])),
        ({"deployed": "4m"}, (4, "too early", [])),
        ({"deployed": "5d"}, (1, "unknown", [])),
        (
            {"deployed": "6m", "series": "[{service: cart, family: errors, levels: {6m: 0.1, 5m: 9}}]"},
            (3, "worse", [("failing requests", "before")]),
        ),
        ({"parts": CANARY}, (3, "worse", [("failing requests", "old version")])),
    ],
    ids=["healthy", "too early", "no deploy", "worse at once", "a canary that the total hides"],
)
def test_the_verdict_and_its_exit_code(check, world, expected):
    assert check(**world) == expected


def test_a_deploy_that_no_source_records_is_given_by_its_time(check):
    slower = "[{service: cart, family: latency, levels: {15m: 0.2, 14m: 1.5}}]"
    assert check("--since", "15m", deployed="5d", series=slower)[:2] == (3, "worse")


@pytest.mark.parametrize("options", [("--wait", "soon"), ("--wait", "5m", "--at", "1h ago")])
def test_a_wrong_wait_is_named(check, options):
    with pytest.raises(UserError, match="--wait"):
        check(*options)


def test_a_service_that_was_already_failing_is_healthy_with_a_warning(tmp_path):
    (scenario := tmp_path / "cart.yaml").write_text(
        SCENARIO.replace("DEPLOYED", "20m")
        .replace("SERIES", "[]")
        .replace("PARTS", "[]")
        .replace("errors: 0.1", "errors: 19")
    )
    result = CliRunner().invoke(app, ["check", "--service", "cart", "--scenario", str(scenario)])
    assert "Healthy" in result.stdout and "It was failing before the deploy too" in result.stdout


class SteadyGauges(Gauges):
    """One metric that never moves, and perhaps logs."""

    def __init__(self, name, family, logs):
        self.gaps, self._metric, self._logs = [], (name, family), logs

    async def metrics(self, services, window):
        times = np.arange(window[0].timestamp(), window[1].timestamp(), 60)
        return [WatchedMetric("cart", *self._metric, "%", [Series((), times, np.full(times.size, 9.0))])]

    async def log_counts(self, service, window):
        return self._logs

    async def nothing(self, *_):
        return []

    by_version = workloads = error_groups = nothing


@pytest.mark.parametrize(
    ("name", "family", "logs", "verdict"),
    [
        ("failing requests", "latency", None, "unknown"),
        ("error rate", "latency", None, "unknown"),
        ("declined", "errors", None, "healthy"),
        ("failing requests", "latency", LogCounts(errors=0, others=100), "healthy"),
    ],
)
async def test_what_was_measured_decides_the_verdict_and_not_its_label(name, family, logs, verdict):
    now = utc_now()
    deploy = WatchedDeploy("cart", now - timedelta(minutes=20))
    health = await check_deploy(SteadyGauges(name, family, logs), deploy, timedelta(minutes=10), now)
    assert health.verdict == verdict
    assert "failing before" not in health.reason
