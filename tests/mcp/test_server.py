import json
import os
import re
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import httpx2
import pyarrow as pa
import pytest
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from sre_bot.config.sources import McpServerEntry
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Outcome, Report, Result
from sre_bot.mcp.server import build_server
from sre_bot.mcp.upstream.servers import OutsideServers
from sre_bot.sources.table import Column, Page, Source, Table
from sre_bot.sql.layer import DataLayer
from sre_bot.sql.ledger import MemoryLedger

TOKEN = "a-long-enough-t0ken"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
COMMAND = [sys.executable, "-m", "sre_bot", "mcp"]


async def text_of(client, query, **options):
    return (await client.call_tool("sql", {"query": query}, **options)).content[0].text


@contextmanager
def serving_http(folder, port=0):
    environment = {"PATH": os.environ["PATH"], "SRE_MCP_TOKEN": TOKEN}
    command = [*COMMAND, "--http", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/mcp", process.stderr.readline())[0]
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving_http(tmp_path_factory.mktemp("mcp")) as url:
        yield url


@asynccontextmanager
async def http_client(url, mode):
    async with (
        httpx2.AsyncClient(headers=BEARER) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        yield client


@pytest.mark.parametrize(("trusted", "scope"), [(True, "C123"), (False, "public")])
async def test_only_the_trusted_server_believes_the_caller(trusted, scope):
    async def fetch(scan):
        yield Page([{"scope": scan.caller.scope}])

    source = Source("who", "Who", None, [Table("asks", "", [Column("scope")], fetch)])
    async with DataLayer([source]) as data, Client(build_server(data, trusted)) as client:
        text = await text_of(client, "SELECT scope FROM who.asks", meta={"caller": {"scope": "C123"}})
    assert text.splitlines()[-1] == scope


async def test_stdio_serves_read_only_tools_with_instructions_and_logs_each_call(tmp_path):
    (tmp_path / "orders.csv").write_text("id,total\n1,20\n2,22\n")
    (tmp_path / "sre-bot.yaml").write_text("sources:\n  shop:\n    file: orders.csv\n")
    command = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], cwd=tmp_path)
    with (tmp_path / "log").open("w") as log:
        async with Client(stdio_client(command, log)) as client:
            tools = (await client.list_tools()).tools
            assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
                "sql": True,
                "describe": True,
                "brief": True,
            }
            assert "orders" in client.instructions
            assert "total" in (await client.call_tool("describe", {"table": "shop.orders"})).content[0].text
            assert "evidence.q1" in await text_of(client, "SELECT * FROM shop.orders")
            assert (await text_of(client, "SELECT sum(total) FROM evidence.q1")).endswith("\n42")
            assert (await client.call_tool("sql", {"query": "DROP TABLE shop.orders"})).is_error
    logged = [json.loads(line)["message"] for line in (tmp_path / "log").read_text().splitlines()]
    assert len([message for message in logged if message.startswith("MCP")]) == 4


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": TOKEN}])
def test_http_refuses_a_request_without_the_token(url, headers):
    assert httpx2.post(url, headers=headers, json={}).status_code == 401


def test_http_does_not_start_without_a_token(tmp_path):
    done = subprocess.run(
        [*COMMAND, "--http", "--port", "0"], cwd=tmp_path, env={}, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "set SRE_MCP_TOKEN" in done.stderr


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_http_clients_do_not_share_evidence(url, mode):
    async with http_client(url, mode) as first, http_client(url, mode) as second:
        name = re.search(r"evidence\.q\d+", await text_of(first, "SELECT 'mine' AS owner"))[0]
        assert (await text_of(first, f"SELECT * FROM {name}")).endswith("mine")
        missed = await text_of(second, "SELECT * FROM evidence.q1")
        assert "invalid" in missed
        assert name not in missed
        if mode == "legacy":
            assert "invalid" in await text_of(second, f"SELECT * FROM {name}")


async def test_old_evidence_is_forgotten_past_the_memory_limit():
    ledger = MemoryLedger(most_bytes=20_000)
    result = Result(pa.table({"n": range(1000)}), Report(outcome=Outcome.OK))
    for _ in range(5):
        await ledger.record(Caller(), "", "", result)
    assert [evidence.number for evidence in await ledger.all(None)] == [4, 5]


async def test_another_sre_bot_gives_every_row_and_is_found_again_after_a_restart(tmp_path):
    async def rows(outside):
        evidence = await outside.ask("far__sql", {"query": "SELECT * FROM range(5000)"}, Caller())
        return evidence.result.report.outcome, evidence.result.table.num_rows

    async with DataLayer([]) as data, AsyncExitStack() as stack:
        with serving_http(tmp_path) as url:
            entries = {"far": McpServerEntry(url=url, headers=BEARER), "stranger": McpServerEntry(url=url)}
            outside = await stack.enter_async_context(OutsideServers(entries, data))
            assert await rows(outside) == (Outcome.OK, 5000)
            assert "401" in outside.health()[1].problem
        assert await rows(outside) == (Outcome.FAILED, 0)
        with serving_http(tmp_path, httpx2.URL(url).port):
            assert await rows(outside) == (Outcome.OK, 5000)
