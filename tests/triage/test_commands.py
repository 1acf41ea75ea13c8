import json

import pytest
from typer.testing import CliRunner

from sre_bot.cli.main import app
from sre_bot.domain.base import UserError


def run(*arguments):
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False).stdout


def listing(command, *more):
    return json.loads(run(command, "--scenario", "pool-exhaustion", "--format", "json", *more))


def test_alerts_as_they_stood_earlier():
    assert [row["title"] for row in listing("alerts", "--at", "17m ago")] == [
        "api-gateway P99 latency is high"
    ]


def test_an_alert_that_two_sources_list_is_one_alert():
    rows = json.loads(run("alerts", "--scenario", "oom", "--format", "json"))
    assert [row["title"] for row in rows] == ["KubePodCrashLooping"]


def test_a_deploy_that_three_sources_report_is_listed_once():
    rows = listing("deploys", "--since", "2h")
    assert [(row["service"], row["version"]) for row in rows] == [
        ("api-gateway", "v1.8.3"),
        ("payment-service", "v2.14.0"),
    ]
    assert len(rows[0]["sources"]) > 1


def test_changes_are_by_risk_and_not_by_time():
    first, *rest = listing("changes")
    assert (first["ref"], first["risk"]) == ("v2.14.0", "high")
    shipped = [row for row in rest if row["reasons"] == ["went out in deploy `v2.14.0`"]]
    assert rest[: len(shipped)] == shipped
    assert shipped[-1]["title"].startswith("Replace SQLAlchemy")
    assert {row["risk"] for row in shipped} == {"high"}
    assert {row["risk"] for row in rest[len(shipped) :]} == {"low"}


def test_the_timeline_is_in_order():
    text = run("timeline", "--scenario", "bad-image", "--since", "1h")
    assert (
        text.index("Rollout `4.7.1-rc`") < text.index("ImagePullBackOff") < text.index("Alert: HighErrorRate")
    )


def test_triage_of_what_is_firing(tmp_path):
    chart = tmp_path / "chart.png"
    text = run("triage", "--demo", "--chart", str(chart))
    assert "greeting.upper()" in text and "█" in text
    assert chart.read_bytes().startswith(b"\x89PNG")


def test_cases_give_a_line_each(shared_data):
    names = ["case-001", "case-060"]
    lines = run("triage", "--case", *(str(shared_data / "incidents" / name) for name in names)).splitlines()
    briefs = [json.loads(line) for line in lines]
    assert [brief["case"] for brief in briefs] == names
    assert all(len({suspect["service"] for suspect in brief["suspects"]}) >= 5 for brief in briefs)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["cart"], "--service"), (["--case", "nowhere"], "not a folder"), (["--case", ".", "--demo"], "--case")],
)
def test_mistakes(arguments, message):
    with pytest.raises(UserError, match=message):
        run("triage", *arguments)
