import json
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from mcp import Client

from sre_bot.config.sources import McpServerEntry
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Outcome
from sre_bot.mcp.server import build_server
from sre_bot.mcp.upstream.servers import OutsideServers
from sre_bot.redact import Redactor
from sre_bot.sql.layer import DataLayer

SECRET = "our-own-s3cret-value"
CALLER = Caller(investigation_id="one")
OTHER = McpServerEntry(
    command=sys.executable,
    args=(str(Path(__file__).with_name("outside_server.py")),),
    env={"GIVEN": "yes"},
    allow=("unmarked",),
)


@asynccontextmanager
async def plugged_in(timeout=30, **entries):
    async with DataLayer([], Redactor([SECRET])) as data, OutsideServers(entries, data, timeout) as outside:
        yield data, outside


async def test_read_only_tools_are_offered_and_their_results_are_redacted_evidence(monkeypatch):
    monkeypatch.setenv("DD_API_KEY", SECRET)
    async with (
        plugged_in(other=OTHER) as (data, outside),
        Client(build_server(data, True, outside)) as client,
    ):

        async def call(tool, call_id, **arguments):
            caller = CALLER.model_copy(update={"call_id": call_id}).model_dump(mode="json")
            return await client.call_tool(tool, arguments, meta={"caller": caller})

        offered = {tool.name for tool in (await client.list_tools()).tools}
        assert {"sql", "other__echo", "other__unmarked"} <= offered
        assert "other__delete" not in offered
        assert (await call("other__delete", "a")).is_error
        assert "Ask about pods first." in outside.instructions()
        assert len(outside.instructions()) < 4200

        pods = json.dumps([{"pod": "a", "restarts": 2, "note": SECRET}, {"pod": "b", "restarts": 3}])
        first, replayed = [await call("other__echo", "b", text=pods) for _ in range(2)]
        assert first.meta["evidence"] == replayed.meta["evidence"] == 1
        total = await call("sql", "c", query="SELECT sum(restarts) AS total FROM evidence.q1")
        assert total.content[0].text.endswith("total\n5")

        assert "failed" in (await call("other__refuse", "d", text=f"no {SECRET}")).content[0].text
        assert (
            "denied"
            in (await call("other__echo", "e", text="data:\n  a: Yg==\nkind: Secret")).content[0].text
        )
        variables = (await call("other__process", "f")).content[0].text
        assert "GIVEN" in variables
        assert "DD_API_KEY" not in variables
        kept = await data.ledger.all("one")
        assert SECRET not in repr([(item.query, item.result.report, item.result.records()) for item in kept])


async def test_a_server_that_dies_is_reported_and_started_again():
    async with plugged_in(other=OTHER) as (_, outside):

        async def pid():
            return (await outside.ask("other__process", {}, CALLER)).result.records()[0]["pid"]

        first = await pid()
        os.kill(first, signal.SIGKILL)
        assert await pid() != first
        report = (await outside.ask("other__crash", {}, CALLER)).result.report
        assert (report.outcome, report.gaps[0].source) == (Outcome.FAILED, "other")
        last = await pid()
    with pytest.raises(ProcessLookupError):
        os.kill(last, 0)


async def test_a_call_that_hangs_ends_at_the_deadline():
    async with plugged_in(timeout=4, other=OTHER) as (_, outside):
        assert "no answer in time" in (await outside.ask("other__hang", {}, CALLER)).result.report.error
        assert (await outside.ask("other__echo", {"text": "hi"}, CALLER)).result.report.complete


async def test_servers_that_are_down_are_named_with_the_cause(tmp_path):
    missing = McpServerEntry(command=str(tmp_path / "absent"))
    broken = McpServerEntry(command=sys.executable, args=("-c", f"raise SystemExit('bad token {SECRET}')"))
    async with plugged_in(missing=missing, broken=broken) as (_, outside):
        problems = {server.name: server.problem for server in outside.health()}
        assert "No such file" in problems["missing"]
        assert "bad token" in problems["broken"]
        assert SECRET not in problems["broken"]
        assert outside.tools() == []
        assert "The MCP server broken is down" in outside.instructions()
