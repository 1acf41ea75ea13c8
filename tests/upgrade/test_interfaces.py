"""What the first release's manual describes, and what it exported, works with this build."""

import json
import os
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from sre_bot.config.settings import Settings, known_names
from sre_bot.demo.scenario import load_scenario
from tests.app.bot_harness import open_office
from tests.manual import check_options, command_line, load_examples, run_commands
from tests.releases import FIRST_RELEASE

SCENARIOS = ("hello-service", "expired-certificate", "oom", "flag-flip")
COMMANDS = [
    ("sql", "SELECT 1"),
    *([name] for name in ("investigate", "history", "usage", "status")),
    *([name] for name in ("triage", "alerts", "deploys", "changes", "timeline")),
    ("eval", "hello-service", "--model", "none"),
]


@pytest.fixture
async def sre_bot(release, tmp_path, monkeypatch):
    async with command_line(release, tmp_path, monkeypatch) as run:
        yield run


def keys(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys(item, f"{path}[]")}
    if isinstance(value, dict):
        # Others, such as commits' ids, are data.
        fields = [name for name in value if re.fullmatch("[a-z_]+", name)]
        return {key for name in fields for key in (f"{path}.{name}", *keys(value[name], f"{path}.{name}"))}
    return set()


async def test_its_cases_replay_and_its_tables_and_json_keys_stay(release, sre_bot, tmp_path):
    script = Path(__file__).with_name("run_by_the_release.py")
    command = [FIRST_RELEASE.python, script, json.dumps(COMMANDS), *SCENARIOS]
    subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": str(release)}, check=True)  # noqa: ASYNC221

    replayed = json.loads(await sre_bot("eval", "cases", "--model", "none", "--format", "json"))
    assert {case["case"]: case["result"] for case in replayed["cases"]} == dict.fromkeys(SCENARIOS, "found")

    then = json.loads((tmp_path / "printed.json").read_text())
    now = [json.loads(await sre_bot(*command, "--format", "json")) for command in COMMANDS]
    gone = {name: keys(old) - keys(new) for (name, *_), old, new in zip(COMMANDS, then, now, strict=True)}
    assert {name: lacking for name, lacking in gone.items() if lacking} == {}

    catalog = json.loads((tmp_path / "catalog.json").read_text())
    async with open_office(replace(load_scenario(), vendors=catalog["vendors"])) as office:
        os.environ.update(office.variables)
        columns = json.loads(await sre_bot("sql", catalog["query"], "--format", "json"))["rows"]
    assert len(catalog["rows"]) > 400
    assert [row for row in catalog["rows"] if row not in columns] == []


async def test_its_manual_still_works(release, sre_bot, tmp_path):
    for page in [release / "README.md", *sorted(release.glob("docs/*.md"))]:
        check_options(page)
        load_examples(page, tmp_path)
        await run_commands(page, sre_bot)


def test_its_variables_are_still_settings(release):
    names = set(re.findall(r"^(?:# )?([A-Z_]+)=", (release / ".env.example").read_text(), re.M))
    assert (len(names) > 50, names - known_names(Settings())) == (True, set())


def test_its_scenario_files_load(release):
    files = sorted(release.glob("sre_bot/demo/scenarios/*.yaml"))
    assert [load_scenario(file).name for file in files] == [file.stem for file in files] != []
