"""The tools of an MCP server in this process, for Pydantic AI.

Pydantic AI's MCPToolset needs FastMCP, whose dependencies cost 30 MB on disk and 20 MB of memory.
"""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from mcp import Client
from mcp.server.mcpserver import MCPServer
from mcp.types import RequestParamsMeta, TextContent
from pydantic_ai import AbstractToolset, RunContext, ToolDefinition, ToolFailed, ToolsetTool
from pydantic_core import SchemaValidator, core_schema

from sre_bot.investigation.agent.state import AgentState

Arguments = dict[str, Any]
Handler = Callable[[RunContext[AgentState], str, Arguments], Awaitable[str]]

_ANY_OBJECT = SchemaValidator(core_schema.dict_schema())


async def call_server(server: MCPServer, name: str, arguments: Arguments, **meta: Any) -> str:
    """A session with a server in this process takes a millisecond, so each call has its own."""
    async with Client(server, cache=None, validate_tool_results=False) as client:
        result = await client.call_tool(name, arguments, meta=cast(RequestParamsMeta, meta))
    text = "\n".join(part.text for part in result.content if isinstance(part, TextContent))
    if result.is_error:
        raise ToolFailed(text)
    return text


class ServerToolset(AbstractToolset[AgentState]):
    """The tools are listed at each turn, since an outside server's appear when it comes up."""

    def __init__(self, server: MCPServer, handle: Handler) -> None:
        self._server = server
        self._handle = handle

    @property
    def id(self) -> str:
        return "data"

    async def get_tools(self, ctx: RunContext[AgentState]) -> dict[str, ToolsetTool[AgentState]]:
        definitions = (
            ToolDefinition(
                name=tool.name, description=tool.description, parameters_json_schema=tool.input_schema
            )
            for tool in await self._server.list_tools()
        )
        return {
            one.name: ToolsetTool(
                toolset=self, tool_def=one, max_retries=ctx.max_retries, args_validator=_ANY_OBJECT
            )
            for one in definitions
        }

    async def call_tool(
        self, name: str, tool_args: Arguments, ctx: RunContext[AgentState], tool: ToolsetTool[AgentState]
    ) -> str:
        return await self._handle(ctx, name, tool_args)
