"""Scenario files, as a team writes them."""

import json
import re
from datetime import timedelta
from pathlib import Path

import pytest
import yaml

from sre_bot.app.wiring import open_data
from sre_bot.config.settings import settings_from
from sre_bot.demo.company import serve_company
from sre_bot.demo.scenario import load_scenario
from sre_bot.domain.base import UserError
from sre_bot.domain.caller import Caller

ROOT = Path(__file__).parents[2]
BURST = {"service": "api", "count": 3, "since": "5m"}
SMALLEST = {
    "description": "Small.",
    "vendors": ["datadog"],
    "services": {"api": {}},
    "monitors": [{"title": "Errors", "service": "api", "family": "errors", "threshold": 1, "fired": "2m"}],
}


@pytest.fixture
def world_with(tmp_path):
    def load(**keys):
        (tmp_path / "mine.yaml").write_text(yaml.safe_dump(SMALLEST | keys))
        return load_scenario(tmp_path / "mine.yaml").world

    return load


def test_the_manuals_example_loads_by_its_path(tmp_path):
    example = re.search(r"```yaml\n(description:.*?)```", (ROOT / "docs/evaluation.md").read_text(), re.S)[1]
    (tmp_path / "bad-disk.yml").write_text(example)
    scenario = load_scenario(str(tmp_path / "bad-disk.yml"))
    lines = [json.loads(line.message) for line in scenario.world.logs if line.message.startswith("{")]
    assert (scenario.name, len({line["request"] for line in lines})) == ("bad-disk", 140)


@pytest.mark.parametrize(
    ("message", "written"),
    [
        ('{"a":{"who":"{who}"}}', '{"a":{"who":"bo"}}'),
        ('{{"who": "{who}"}}', '{"who": "bo"}'),
        ("GET /users/{user} {} {0} by {who} {", "GET /users/{user} {} {0} by bo {"),
        ("{who.name} {who[x]}", "{who.name} {who[x]}"),
    ],
)
def test_braces_that_are_no_placeholder_stay(world_with, message, written):
    lines = {"level": "fatal", "message": message, "values": {"who": ["bo"]}, "attributes": {"by": "{who}"}}
    found = [line for line in world_with(logs=[BURST | lines]).logs if line.level == "fatal"]
    assert [(line.message, line.attributes) for line in found] == [(written, {"by": "bo"})] * 3


def test_parts_share_a_services_levels_and_add_up_to_it(world_with):
    parts = [
        {"labels": {"instance": "a"}, "weight": 3},
        {"labels": {"instance": "b"}, "levels": {"errors": {"1m": 500}, "up": {"5m": 1, "4m": 0}}},
    ]
    world = world_with(services={"api": {"parts": parts}})
    whole = {one.family: one.at(world.now) for one in world.series}
    split = {one.family: [part.at(world.now) for part in one.parts] for one in world.series}
    assert split["traffic"] == pytest.approx([whole["traffic"] * 0.75, whole["traffic"] * 0.25])
    assert split["errors"][0] < 1 < 100 < split["errors"][1] < whole["errors"]
    assert (split["up"], split["latency"]) == ([1, 0], [whole["latency"]] * 2)


def test_an_endpoint_has_no_memory_of_its_own(world_with):
    world = world_with(services={"api": {"parts": [{"labels": {"endpoint": "GET /"}}]}})
    assert {one.family for one in world.series if one.parts} == {"traffic", "errors", "latency"}


def test_a_traces_children_run_in_turn_under_their_parent(world_with):
    child = {"resource": "SELECT", "seconds": 1, "repeat": 2, "attributes": {"db.system": "mysql"}}
    trace = BURST | {"count": 1, "resource": "GET /cart", "seconds": 3, "children": [child]}
    spans = world_with(spans=[trace]).spans
    [root] = [span for span in spans if span.resource == "GET /cart"]
    first, second = [span for span in spans if span.parent_id == root.span_id]
    assert (second.trace_id, second.service, second.attributes) == (root.trace_id, "api", child["attributes"])
    assert second.time == root.time + timedelta(seconds=first.seconds)


def test_durations_become_the_worlds_times(world_with):
    revision = {"ago": "1h", "image": "api:1", "command": "serve", "env": None}
    world = world_with(workloads={"api": {"namespace": "shop", "revisions": [revision], "fault_since": "5m"}})
    [workload], monitor = world.workloads, world.monitors[0]
    times = (monitor.fired_at, workload.fault_since, workload.revisions[0].time)
    assert [(world.now - time) / timedelta(minutes=1) for time in times] == [2, 5, 60]
    assert (monitor.resolved_at, workload.revisions[0].command, workload.revisions[0].env) == (
        None,
        ["serve"],
        {},
    )


def test_a_time_is_known_only_by_its_key_in_the_file(world_with):
    with pytest.raises(UserError, match="fired_at: unknown key; did you mean 'fired'"):
        world_with(monitors=[SMALLEST["monitors"][0] | {"fired_at": "2m"}])


def test_a_commit_deletes_a_file(world_with):
    commits = [
        {"ago": "9d", "author": "bo", "message": "Add", "files": {"a.py": "1", "b.py": "2"}},
        {"ago": "1d", "author": "bo", "message": "Drop", "files": {"a.py": None}},
    ]
    [repository] = world_with(commits={"api": commits}).repositories
    assert {"a.py", "b.py"} & set(repository.tree()) == {"b.py"}


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ({"vendors": ["datadgo"]}, "no stand-in for 'datadgo'; choose from .*datadog"),
        ({"vendors": ["strict_api"]}, "no stand-in for 'strict_api'"),
        ({"monitors": []}, "monitors: List should have at least 1"),
        ({"log": []}, "did you mean 'logs'"),
        ({"logs": [BURST | {"service": "apy", "level": "info", "message": "x"}]}, "logs.0.service is 'apy'"),
        ({"logs": [BURST | {"count": 10**9, "level": "info", "message": "x"}]}, "over the limit"),
        ({"series": [{"service": "api", "family": "cpu", "levels": {}}]}, "series.0.levels"),
        ({"series": [{"service": "api", "family": "cpu", "levels": {5: 1}}]}, "not a length of time"),
        ({"workloads": {"api": {"namespace": "x", "revisions": []}}}, "workloads.api.revisions"),
    ],
)
def test_a_mistake_names_its_place(world_with, keys, advice):
    with pytest.raises(UserError, match=f"mine.yaml: .*{advice}"):
        world_with(**keys)


async def test_a_mistake_in_the_config_names_the_scenario(tmp_path):
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(SMALLEST | {"config": {"servics": {}}}))
    with pytest.raises(UserError, match=r"^the config of mine: servics: unknown key"):
        async with serve_company(load_scenario(tmp_path / "mine.yaml")):
            pass


@pytest.mark.parametrize("vendor", ["datadog", "prometheus"])
@pytest.mark.parametrize("dimension", ["instance", "endpoint"])
async def test_a_vendor_serves_the_parts_and_their_sum(tmp_path, vendor, dimension):
    parts = [{"labels": {dimension: "a"}, "weight": 3}, {"labels": {dimension: "b"}}]
    script = SMALLEST | {"vendors": [vendor], "services": {"api": {"parts": parts}}}
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(script))
    select = (
        "SELECT series, avg(value) AS mean FROM sre.metrics WHERE service = 'api' AND metric = 'requests'"
    )
    means = {}
    async with (
        serve_company(load_scenario(tmp_path / "mine.yaml")) as company,
        open_data(settings_from(company.variables)) as data,
    ):
        for view in ("", f"AND view = 'dimensions' AND dimension = '{dimension}'"):
            result = await data.query(f"{select} {view} GROUP BY 1", Caller())
            means |= {row["series"]: row["mean"] for row in result.table.to_pylist()}
    assert means == pytest.approx({None: 40, "a": 30, "b": 10}, rel=0.1)
