"""A connection to one outside MCP server, which is reopened whenever it is lost."""

import asyncio
import logging
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TextIO, cast

import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CONNECTION_CLOSED, CallToolResult, RequestParamsMeta, Tool

from sre_bot.config.sources import McpServerEntry
from sre_bot.mcp.upstream.results import WHOLE_RESULT
from sre_bot.redact import Redactor
from sre_bot.summaries.cells import clip, one_line

log = logging.getLogger(__name__)

_CHECK_EVERY = 30.0


class Unreachable(Exception):
    """The server is down; the message says why."""


class McpConnection:
    def __init__(self, name: str, entry: McpServerEntry, redactor: Redactor, timeout: float) -> None:
        self.name = name
        self.tools: list[Tool] = []
        """The read-only and allow-listed tools, as last seen."""
        self.instructions = ""
        self.problem: str | None = "it has not answered yet"
        self.tried = asyncio.Event()
        """Set whenever an attempt to connect, or a check of the connection, has ended."""
        self._entry = entry
        self._redactor = redactor
        self._timeout = timeout
        self._client: Client | None = None
        self._wake = asyncio.Event()

    async def keep_open(self) -> None:
        """Runs until cancelled. The client lives in this task, so its failures reach no other."""
        while True:
            with tempfile.TemporaryFile("a+", errors="replace") as stderr:
                try:
                    await self._serve(stderr)
                except Exception as error:
                    self._report(error, stderr)
            self.tried.set()
            await self._pause()

    async def call(self, tool: str, arguments: dict[str, Any]) -> CallToolResult:
        """Calls a tool, and retries once if the connection was lost."""
        meta = cast(RequestParamsMeta, {WHOLE_RESULT: True})
        async with asyncio.timeout(self._timeout):
            if client := self._client:
                try:
                    return await client.call_tool(tool, arguments, meta=meta)
                except MCPError as error:
                    await self._check_now()
                    if self._client is client and error.code != CONNECTION_CLOSED:
                        raise
            if not self._client:
                await self._check_now()
            if not self._client:
                raise Unreachable(self.problem)
            return await self._client.call_tool(tool, arguments, meta=meta)

    async def _check_now(self) -> None:
        self.tried.clear()
        self._wake.set()
        await self.tried.wait()

    async def _pause(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wake.wait(), _CHECK_EVERY)
        self._wake.clear()

    async def _serve(self, stderr: TextIO) -> None:
        async with self._open(stderr) as client:
            self.instructions = client.instructions or ""
            try:
                while True:
                    async with asyncio.timeout(self._timeout):
                        self.tools = await self._offered_tools(client)
                    self._client, self.problem = client, None
                    stderr.truncate(0)
                    self.tried.set()
                    await self._pause()
            finally:
                self._client = None

    @asynccontextmanager
    async def _open(self, stderr: TextIO) -> AsyncIterator[Client]:
        entry = self._entry
        async with AsyncExitStack() as stack:
            if entry.command is not None:
                command = StdioServerParameters(command=entry.command, args=list(entry.args), env=entry.env)
                transport = stdio_client(command, stderr)
            else:
                http = httpx2.AsyncClient(
                    headers=entry.headers,
                    event_hooks={"response": [_raise_if_refused]},
                    timeout=httpx2.Timeout(self._timeout, read=None),
                )
                transport = streamable_http_client(
                    entry.url or "", http_client=await stack.enter_async_context(http)
                )
            async with asyncio.timeout(self._timeout):
                client = await stack.enter_async_context(
                    Client(transport, cache=None, validate_tool_results=False)
                )
            yield client

    async def _offered_tools(self, client: Client) -> list[Tool]:
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        return [
            tool
            for tool in tools
            if tool.name in self._entry.allow or (tool.annotations and tool.annotations.read_only_hint)
        ]

    def _report(self, error: BaseException, stderr: TextIO) -> None:
        stderr.seek(0)
        last_words = self._redactor.text(stderr.read()).strip().rpartition("\n")[2]
        cause = self._redactor.text(explain(error))
        problem = clip(one_line(f"{cause} (it said: {last_words})" if last_words else cause), 400)
        if problem != self.problem:
            log.warning("MCP server %s is down: %r", self.name, problem)
        self.problem = problem


async def _raise_if_refused(response: httpx2.Response) -> None:
    """Raises on 401 and 403, which the MCP client would report without their status."""
    if response.status_code in (401, 403):
        raise Unreachable(
            f"it refused us with HTTP {response.status_code}; check the headers in its mcpServers entry"
        )


def explain(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return "no answer in time" if isinstance(error, TimeoutError) else str(error) or type(error).__name__
