"""What holds for every command."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SRE_BOT = [sys.executable, "-m", "sre_bot"]


def test_help_cuts_no_summary_short():
    printed = subprocess.run([*SRE_BOT, "--help"], env={}, capture_output=True, text=True).stdout
    summaries = re.findall(r"^  \w+  +(.*)", printed.partition("Commands:")[2], re.M)
    assert summaries and not [summary for summary in summaries if summary.endswith("...")]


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
