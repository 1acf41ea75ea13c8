"""Reads the pages of a manual, and tries their commands and YAML."""

import asyncio
import gc
import json
import os
import re
import shlex
import signal
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import cache
from itertools import takewhile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import yaml
from aiohttp import web
from markdown_it import MarkdownIt
from typer.main import get_command
from typer.testing import CliRunner

from sre_bot.cli.main import app
from sre_bot.config.file import Config, load_config
from sre_bot.config.yaml_file import load_yaml
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.stand_in import StandIn, serve
from sre_bot.domain.base import Section, utc_now
from sre_bot.domain.expected import Expected
from sre_bot.sources.manifest.spec import Manifest, TableSpec
from sre_bot.triage.advise.playbooks import load_playbooks
from tests.app.bot_harness import open_office

COMMANDS = get_command(app).commands
EXAMPLE_ID = "3fa9c1"


@cache
def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page, language):
    return [token.content for token in parsed(page) if token.type == "fence" and token.info == language]


def inline(page, kind):
    return [child for token in parsed(page) for child in token.children or () if child.type == kind]


def shell_lines(page):
    return "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()


def invocations(page):
    """The arguments of each call, be it direct, in a container or by an MCP client."""
    starts = r"(?:^|^docker run .* |^claude mcp add .* -- )sre-bot (?=[a-z])"
    calls = [parts[1] for line in shell_lines(page) if len(parts := re.split(starts, line)) > 1]
    return [list(takewhile(lambda word: word != ">", shlex.split(call, comments=True))) for call in calls]


def is_parsed_only(arguments):
    """Servers never end, and tests/evaluation replays every bundled case already."""
    return arguments[0] in ("run", "mcp") or arguments == ["eval", "--model", "none"]


def tracker():
    deploy = {"id": 7, "finished_at": (utc_now() - timedelta(hours=1)).isoformat(), "app": "checkout"}
    return StandIn(
        web.Application(),
        lambda url: {"TRACKER_URL": url, "TRACKER_TOKEN": "t0"},
        intercept=lambda request: web.json_response({"items": [deploy]}),
    )


def write_incident(folder):
    folder.mkdir(parents=True)
    now = utc_now()
    (folder / "case.json").write_text(json.dumps({"alert_time": now.isoformat()}))
    rows = [
        {"time": now - timedelta(minutes=age), "service": "db", "metric": "cpu_pct", "value": 90.0 - age}
        for age in range(60)
    ]
    pq.write_table(pa.Table.from_pylist(rows), folder / "metrics.parquet")


@asynccontextmanager
async def command_line(root, tmp_path, monkeypatch):
    """Runs a command in a folder that holds what the examples of the manual under `root` speak of."""
    monkeypatch.chdir(tmp_path)
    # A command tunes its process, which here is that of the other tests too.
    for module, name in ((signal, "signal"), (gc, "freeze"), (gc, "set_threshold")):
        monkeypatch.setattr(module, name, lambda *_: None)
    Path("tracker.yaml").write_text(blocks(root / "docs/writing-a-source.md", "yaml")[1])
    Path("sre-bot.yaml").write_text("sources: {tracker: {manifest: tracker.yaml}}")
    Path("shorter.md").write_text("Find the cause, and cite results as [Q3].")
    for name in ("case-001", "case-002"):
        write_incident(Path("incidents", name))

    async def run(*arguments):
        done = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
        assert done.exit_code == 0 and done.stdout, (arguments, done.output)
        return done.stdout

    async with open_office(load_scenario()) as office, serve(tracker()) as own:
        variables = office.variables | own.variables | {"SRE_CONFIG": str(tmp_path / "sre-bot.yaml")}
        monkeypatch.setattr(os, "environ", variables)
        yield run


async def run_commands(page, sre_bot):
    calls = [arguments for arguments in invocations(page) if not is_parsed_only(arguments)]
    past = EXAMPLE_ID
    if any(arguments[0] in ("export", "postmortem") for arguments in calls):
        past = json.loads(await sre_bot("investigate", "--format", "json"))["id"]
    for arguments in calls:
        if arguments[0] == "sql":
            result = json.loads(await sre_bot(*arguments, "--format", "json"))
            assert result["complete"] and result["rows"], arguments
        else:
            await sre_bot(*(past if word == EXAMPLE_ID else word for word in arguments))


def check_options(page):
    for name, *arguments in invocations(page):
        COMMANDS[name].make_context(name, arguments)
    spans = [span.content for span in inline(page, "code_inline")]
    for name, rest in re.findall(r"^sre-bot (\w+)(.*)", "\n".join(spans), re.M):
        options = {option for parameter in COMMANDS[name].params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= options, name


class Label(Section):
    expected: Expected


def load_examples(page, tmp_path):
    path = tmp_path / "example.yaml"
    for text in blocks(page, "yaml"):
        path.write_text(text, encoding="utf-8")
        match yaml.safe_load(text):
            case {"receivers": _}:
                pass  # Alertmanager's own file.
            case {"playbooks": [{}, *_]}:
                load_playbooks([path])
            case {"tables": _}:
                load_yaml(path, Manifest)
            case {"oncalls": table}:
                TableSpec.model_validate(table)
            case {"monitors": _}:
                load_scenario(path)
            case {"expected": _}:
                load_yaml(path, Label)
            case _:
                config = load_config(path, dict.fromkeys(re.findall(r"\$\{(\w+)", text), "value"))
                if "these are the defaults" in text:
                    assert config == Config()
