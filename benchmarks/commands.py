"""Times each command and MCP tool as a user calls it, against a small company and a large one."""

import asyncio
import json
import os
import statistics
import sys
import time
from itertools import count
from pathlib import Path

from mcp import Client, StdioServerParameters, stdio_client

from benchmarks.figures import report
from benchmarks.storm import company, watch
from sre_bot.demo.vendors.datadog.monitors import alert_post
from tests.app.bot_harness import open_office

RUNS = 3
WORSE = 3
"""How `check` exits after a bad deploy."""
LOGS = "SELECT time, level, message FROM sre.logs WHERE time > now() - INTERVAL {} MINUTE"


class Shell:
    def __init__(self, variables):
        self.variables = {"PATH": os.environ["PATH"], **variables}
        self.folder = Path(variables["SRE_CONFIG"]).parent
        self._numbers = count()

    def new_folder(self):
        folder = self.folder / f"folder-{next(self._numbers)}"
        folder.mkdir()
        return folder

    async def run(self, *arguments):
        """The output, and the seconds to its first line and to the end."""
        began = time.perf_counter()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "sre_bot", *arguments),
            env=self.variables,
            cwd=self.new_folder(),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            limit=2**26,
        )
        errors = asyncio.create_task(process.stderr.read())
        first_line = await process.stdout.readline()
        first = time.perf_counter() - began
        output = first_line + await process.stdout.read()
        assert await process.wait() in (0, WORSE), (arguments, output[-500:], (await errors)[-500:])
        return output.decode(), first, time.perf_counter() - began

    async def time(self, name, *arguments, at_most=None):
        runs = [await self.run(*arguments) for _ in range(RUNS)]
        report(name, statistics.median(whole for _, _, whole in runs), "s", at_most=at_most)
        return statistics.median(first for _, first, _ in runs)


async def time_tools(size, shell):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "sre_bot", "mcp"], env=shell.variables, cwd=shell.folder
    )
    began = time.perf_counter()
    with (shell.folder / "mcp.log").open("w") as log:
        async with Client(stdio_client(server, log)) as client:
            await client.list_tools()
            report(f"{size}: mcp, start to tool list", time.perf_counter() - began, "s")
            # Each query has a window of its own, so that none comes from the cache.
            calls = {
                "describe": [{"table": "sre.logs"}] * RUNS,
                "sql": [{"query": LOGS.format(60 + run)} for run in range(RUNS)],
                "brief": [{"service": "service-0"}] * RUNS,
            }
            for tool, inputs in calls.items():
                seconds = []
                for arguments in inputs:
                    began = time.perf_counter()
                    assert not (await client.call_tool(tool, arguments)).is_error
                    seconds.append(time.perf_counter() - began)
                report(f"{size}: mcp tool {tool}", 1000 * statistics.median(seconds), "ms")


async def time_commands(services):
    """Each service has an alert, and an investigation of it in the history."""
    size, scenario = f"{services} service{'s' * (services > 1)}", company(services, 1)
    async with open_office(scenario) as office:
        bot = await office.start()
        posts = [office.slack.post(alert_post(scenario.world, monitor)) for monitor in scenario.alerts]
        await watch(office.slack, posts, bot, timeout=300)
        await bot.end()

        shell = Shell(office.variables)
        latest = json.loads((await shell.run("history", "--format", "json"))[0])[0]["id"]
        case = shell.folder / "case"
        await shell.run("export", latest, "--to", str(case))
        await shell.time(f"{size}: --help", "--help", at_most=0.3)
        await shell.time(f"{size}: sql 'select 1'", "sql", "select 1", at_most=1)
        await shell.time(f"{size}: sql, an hour of logs", "sql", LOGS.format(60), "--format", "json")
        for command in ("triage", "alerts", "deploys", "changes", "timeline", "sources", "status", "init"):
            await shell.time(f"{size}: {command}", command)
        for command in ("history", "usage", "handover"):
            await shell.time(f"{size}: {command}", command)
        await shell.time(f"{size}: check", "check", "--service", "service-0")
        for command in ("show", "postmortem", "export"):
            await shell.time(f"{size}: {command}", command, latest)
        await shell.time(f"{size}: eval of that export, no model", "eval", str(case), "--model", "none")
        brief = await shell.time(f"{size}: investigate, with an instant model", "investigate", at_most=3)
        report(f"{size}: investigate, to the brief", brief, "s")
        await time_tools(size, shell)
        report(f"{size}: delete", (await shell.run("delete", latest, "--yes"))[2], "s")


async def time_demo():
    async with open_office() as office:
        shell = Shell(office.variables | {"SRE_AGENT_MODEL": "none"})
        await shell.time("demo", "demo")
        await shell.time("demo pool-exhaustion", "demo", "pool-exhaustion")


async def main():
    for services in (1, 50):
        await time_commands(services)
    await time_demo()


if __name__ == "__main__":
    asyncio.run(main())
