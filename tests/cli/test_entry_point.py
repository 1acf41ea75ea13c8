"""What holds for every command."""

import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sre_bot.cli.main import app
from sre_bot.domain.base import UserError

SRE_BOT = [sys.executable, "-m", "sre_bot"]


def test_help_cuts_no_summary_short():
    printed = subprocess.run([*SRE_BOT, "--help"], env={}, capture_output=True, text=True).stdout
    summaries = re.findall(r"^  \w+  +(.*)", printed.partition("Commands:")[2], re.M)
    assert summaries and not [summary for summary in summaries if summary.endswith("...")]


def test_the_version_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert CliRunner().invoke(app, ["--version"]).stdout == f"sre-bot {project['version']}\n"


@pytest.mark.parametrize(
    "command",
    [
        *("history", "usage", "show 3fa9c1", "delete 3fa9c1", "export 3fa9c1", "postmortem"),
        *("handover", "investigate", "status", "triage", "sql from(history.investigations)", "sql select(1)"),
    ],
)
def test_in_another_folder_a_command_says_so_and_makes_nothing(command, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"GITHUB_TOKEN": "for-gh", "AWS_PROFILE": "dev", "NO_PROXY": "*"})

    done = CliRunner().invoke(app, command.split())

    error = done.exception if isinstance(done.exception, UserError) else ""
    assert f"found no settings in {tmp_path}" in f"{done.output} {error} {caplog.text}"
    assert (done.exit_code == 0, list(tmp_path.iterdir())) == (command == "sql select(1)", [])


@pytest.mark.parametrize("command", ["history", "usage", "show 3fa9c1", "sql 'FROM history.firings'"])
def test_a_command_that_only_reads_makes_no_database(command, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"SRE_LOG_LEVEL": "info"})

    done = CliRunner().invoke(app, command)

    assert f"stored nothing in {tmp_path}" in f"{done.output} {caplog.text}"
    assert (done.exit_code == 0, list(tmp_path.iterdir())) == ("show" not in command, [])


@pytest.mark.parametrize("made", ["sre-bot.yaml", ".env", ".sre-bot"])
def test_settings_or_data_of_any_kind_make_a_folder_the_bots(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    texts = {"sre-bot.yaml": "services: {}", ".env": "SRE_ALERT_CHANNELS=ops"}
    Path(made).write_text(texts[made]) if made in texts else Path(made).mkdir()

    assert CliRunner().invoke(app, ["history", "--format", "json"]).stdout == "[]\n"


@pytest.mark.parametrize("arguments", [["sources"], ["sql", "select 1"]])
def test_a_closed_pipe_ends_a_command_quietly(tmp_path, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = subprocess.run(
            [*SRE_BOT, *arguments], cwd=tmp_path, env={}, stdout=pipe, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 1 and "BrokenPipe" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "output", "message"),
    [
        (["sources"], "/dev/full", "No space left"),
        (["investigate", b"caf\xe9"], os.devnull, "not valid text"),
    ],
)
def test_a_mishap_is_one_line(tmp_path, arguments, output, message):
    with Path(output).open("w") as file:
        done = subprocess.run(
            [*SRE_BOT, *arguments], cwd=tmp_path, env={}, stdout=file, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode and "Traceback" not in done.stderr and message in done.stderr.splitlines()[-1]


def test_ctrl_c_ends_an_mcp_server_that_waits_for_input(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SRE_BOT, "mcp"], cwd=tmp_path, env={}, text=True, **pipes) as server:
        print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
        assert server.stdout.readline()
        server.send_signal(signal.SIGINT)
        server.wait(timeout=20)
        assert "Traceback" not in server.stderr.read()
