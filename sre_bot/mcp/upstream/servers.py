"""Other MCP servers, offered through our layer so that their results are redacted, numbered evidence."""

from __future__ import annotations

import asyncio
import json
import re
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from mcp.types import Tool, ToolAnnotations

from sre_bot.config.sources import McpServerEntry
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence, Outcome, Result
from sre_bot.mcp.upstream.connection import McpConnection, explain
from sre_bot.mcp.upstream.results import failure, read_result
from sre_bot.summaries.cells import clip

if TYPE_CHECKING:
    from sre_bot.sql.layer import DataLayer

_START_WAIT = 10.0
_LONGEST_INSTRUCTIONS = 4000
_LONGEST_DESCRIPTION = 1000
_LONGEST_NAME = 64
"""The model providers' limit on a tool's name."""


@dataclass(frozen=True)
class Health:
    name: str
    tools: tuple[str, ...]
    problem: str | None
    """Why the server is down, or None when it is up."""


class OutsideServers:
    """Entering waits briefly for the servers; one that is slow or down joins when it answers."""

    def __init__(self, entries: Mapping[str, McpServerEntry], data: DataLayer, timeout: float = 30.0) -> None:
        self._data = data
        self._connections = [
            McpConnection(name, entry, data.redactor, timeout) for name, entry in entries.items()
        ]
        self._tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        self._tasks = [asyncio.create_task(connection.keep_open()) for connection in self._connections]
        with suppress(TimeoutError):
            async with asyncio.timeout(_START_WAIT):
                for connection in self._connections:
                    await connection.tried.wait()
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def health(self) -> list[Health]:
        return [
            Health(connection.name, tuple(tool.name for tool in connection.tools), connection.problem)
            for connection in self._connections
        ]

    def instructions(self) -> str:
        """Prompt text with each server's own instructions, or a note that it is down."""
        paragraphs = []
        for connection in self._connections:
            if connection.problem:
                paragraphs.append(f"The MCP server {connection.name} is down: {connection.problem}")
            elif connection.tools and connection.instructions:
                advice = clip(self._data.redactor.text(connection.instructions), _LONGEST_INSTRUCTIONS)
                paragraphs.append(
                    f"The tools named {_name(connection, '')}* come with this advice:\n{advice}"
                )
        return "\n\n".join(paragraphs)

    def tools(self) -> list[Tool]:
        redactor = self._data.redactor
        return [
            Tool(
                name=name,
                description=clip(redactor.text(tool.description or ""), _LONGEST_DESCRIPTION),
                input_schema=tool.input_schema,
                annotations=ToolAnnotations(read_only_hint=True),
            )
            for name, (_, tool) in self._by_name().items()
        ]

    def offers(self, name: str) -> bool:
        return name in self._by_name()

    async def ask(self, name: str, arguments: dict[str, Any], caller: Caller) -> Evidence:
        """Calls an offered tool. A failure is evidence too, never an exception."""
        connection, tool = self._by_name()[name]
        ledger, redactor = self._data.ledger, self._data.redactor
        if evidence := await ledger.replay(caller):
            return evidence
        started = time.perf_counter()
        result = await self._call(connection, tool.name, arguments)
        report = result.report.model_copy(update={"api_calls": 1, "seconds": time.perf_counter() - started})
        label = f"{connection.name}.{tool.name}"
        query = f"{label}({json.dumps(redactor.value(arguments), ensure_ascii=False)})"
        return await ledger.record(caller, query, label, replace(result, report=report))

    async def _call(self, connection: McpConnection, tool: str, arguments: dict[str, Any]) -> Result:
        redactor = self._data.redactor
        try:
            reply = await connection.call(tool, arguments)
            return await asyncio.to_thread(read_result, connection.name, tool, reply, redactor)
        except Exception as error:
            reason = clip(redactor.text(f"The MCP server {connection.name} failed: {explain(error)}"), 1000)
            return failure(connection.name, tool, Outcome.FAILED, reason)

    def _by_name(self) -> dict[str, tuple[McpConnection, Tool]]:
        return {
            _name(connection, tool.name): (connection, tool)
            for connection in self._connections
            for tool in connection.tools
        }


def _name(connection: McpConnection, tool: str) -> str:
    """The tool's name for the model. If it had to be altered, a checksum keeps it unique."""
    name = f"{connection.name}__{tool}"
    safe = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    if not tool or (safe == name and len(name) <= _LONGEST_NAME):
        return safe
    return f"{safe[: _LONGEST_NAME - 9]}_{zlib.crc32(name.encode()):08x}"
