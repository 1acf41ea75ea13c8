"""Uses a running bot through Slack, the command line and MCP, and measures each use."""

import asyncio
import os
import re
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import psutil
from mcp import Client, StdioServerParameters, stdio_client

from benchmarks.commands import Shell
from benchmarks.figures import cpu_of
from sre_bot.demo.slack.server import buttons, is_complete, shown
from tests.app.bot_harness import open_office

ROUND_TRIP = 0.1
"""What each call to Slack or a vendor takes."""
_PATIENCE = 30
_QUIET = 0.25


@dataclass(frozen=True)
class Use:
    seconds: float
    cpu: float
    vendor_calls: int
    slack_calls: int
    answer: str
    lacks: list[str]
    """The patterns that a right answer would have matched."""


class User:
    """Each method takes the feature's name, what to do, and patterns that the answer must match."""

    def __init__(self, office, scenario, stack):
        self.office, self.slack, self.world = office, office.slack, scenario.world
        self.shell = Shell(office.variables)
        self.uses = {}
        self._stack = stack
        self._bot = self._client = self._server = None

    async def start(self):
        self._bot = await self.office.start()
        await self.rest()

    async def stop(self):
        await self._bot.end()

    async def rest(self):
        """Waits for what follows an answer, such as a chart or a redrawn card."""
        calls = None
        while calls != (calls := self._calls()):  # noqa: ASYNC110
            await asyncio.sleep(_QUIET)

    async def reply_to(self, posted):
        def replies():
            return [
                each for each in self.slack.replies(posted) if each["ts"] > posted.ts and "files" not in each
            ]

        await self.slack.until(lambda: is_complete(replies()), _PATIENCE)
        return "\n\n".join(map(shown, replies()))

    async def posting(self, feature, post, *wanted):
        """Returns what `post` posted."""
        posted = []

        async def act():
            posted.append(post())
            return await self.reply_to(posted[0])

        await self.in_slack(feature, act, *wanted)
        return posted[0]

    async def ask(self, feature, text, *wanted, **where):
        await self.posting(feature, lambda: self.slack.mention(text, **where), *wanted)

    async def press(self, feature, thread, wanted):
        """The feature is how the button's label begins."""
        labels = (each["text"]["text"] for reply in self.slack.replies(thread) for each in buttons(reply))
        label = next(each for each in labels if each.startswith(feature))

        async def act():
            await self.slack.press(thread, label)
            return await self.slack.until(lambda: _if_matching(wanted, self._on_screen(thread)), _PATIENCE)

        await self.in_slack(feature, act, wanted)

    async def in_slack(self, feature, act, *wanted):
        await self._measure(f"{feature}, Slack", act, lambda: cpu_of(self._bot.process.pid), wanted)

    async def command(self, feature, arguments, *wanted):
        async def act():
            return (await self.shell.run(*arguments))[0]

        return await self._measure(f"{feature}, CLI", act, lambda: sum(os.times()[2:4]), wanted)

    async def tool(self, feature, name, arguments, *wanted):
        client = self._client or await self._connect()

        async def act():
            return (await client.call_tool(name, arguments)).content[0].text

        await self._measure(f"{feature}, MCP", act, lambda: cpu_of(self._server), wanted)

    async def query(self, feature, sql, *wanted):
        await self.command(feature, ["sql", sql], *wanted)
        await self.tool(feature, "sql", {"query": sql}, *wanted)

    async def _connect(self):
        shell, others = self.shell, set(psutil.Process().children())
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "sre_bot", "mcp"], env=shell.variables, cwd=shell.folder
        )
        log = self._stack.enter_context((shell.folder / "mcp.log").open("w"))
        self._client = await self._stack.enter_async_context(Client(stdio_client(server, log)))
        [self._server] = (each.pid for each in set(psutil.Process().children()) - others)
        await self._client.list_tools()
        await self.rest()
        return self._client

    async def _measure(self, name, act, cpu, wanted):
        calls, used, began = self._calls(), cpu(), time.perf_counter()
        try:
            answer = await act()
            seconds = time.perf_counter() - began
            lacks = [pattern for pattern in wanted if not _if_matching(pattern, answer)]
        except (TimeoutError, AssertionError) as error:
            answer, seconds, lacks = repr(error), time.perf_counter() - began, list(wanted)
        if name.endswith("Slack"):
            await self.rest()
        made = (after - before for before, after in zip(calls, self._calls(), strict=True))
        self.uses[name] = Use(seconds, cpu() - used, *made, answer, lacks)
        return answer

    def _on_screen(self, thread):
        return "\n".join([self.slack.text(thread), *map(shown, self.slack.api.writes.modals[-1:])])

    def _calls(self):
        return self.office.vendors.call_count, len(self.slack.stand_in.calls)


def _if_matching(pattern, text):
    return text if re.search(pattern, text, re.DOTALL) else ""


@asynccontextmanager
async def open_user(scenario, model=None):
    async with open_office(scenario, model, latency=ROUND_TRIP) as office, AsyncExitStack() as stack:
        office.slack.stand_in.latency = ROUND_TRIP
        if model is None:
            office.variables["SRE_AGENT_MODEL"] = "none"
        yield User(office, scenario, stack)
