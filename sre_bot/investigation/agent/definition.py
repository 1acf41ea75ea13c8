"""The Pydantic AI agent. Importing this takes seconds, so it is loaded in a thread, and built once."""

import json
from collections.abc import Mapping
from typing import Any, cast

import pydantic_ai
from mcp.server.mcpserver import MCPServer
from pydantic_ai import Agent, ModelRetry, StructuredDict, ToolOutput
from pydantic_ai.capabilities import Caching
from pydantic_ai.messages import ModelResponse
from pydantic_ai.settings import ModelSettings

from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence
from sre_bot.investigation.agent.answer_schema import SCHEMA, MalformedDraft
from sre_bot.investigation.agent.state import AgentState
from sre_bot.investigation.agent.toolset import ServerToolset, call_server
from sre_bot.mcp.server import build_server
from sre_bot.mcp.upstream.servers import OutsideServers
from sre_bot.sql.layer import DataLayer

ASSESS = "assess"
_RETRIES = 3
_MOST_AT_ONCE = 12

# The banner starts a version check over the network.
pydantic_ai.BANNER_ENABLED = False


def build_agent(prompt: str, data: DataLayer, outside: OutsideServers | None) -> Agent[AgentState, Any]:
    server = build_server(data, trusted=True, outside=outside)

    async def call_tool(ctx: pydantic_ai.RunContext[AgentState], name: str, args: dict[str, Any]) -> str:
        # Refuse the call: removing the tools would invalidate the prompt cache and Anthropic's thinking.
        if reason := ctx.deps.progress.cut_short:
            return f"Not run: {reason}. Answer from what you found."
        if _position(ctx) >= _MOST_AT_ONCE:
            return f"Not run: a turn may make at most {_MOST_AT_ONCE} calls."
        return await _call_tool(ctx.deps, data, server, name, args)

    assess = ToolOutput(StructuredDict(SCHEMA), name=ASSESS, description="Give the assessment.", strict=False)
    agent: Agent[AgentState, Any] = Agent(
        name="sre-bot",
        deps_type=AgentState,
        # With plain text allowed, no tool choice is ever forced, which many models refuse.
        output_type=[assess, str],
        instructions=f"{prompt.strip()}\n\n# Tables\n\n{data.catalog.compact()}",
        toolsets=[ServerToolset(server, call_tool)],
        capabilities=[Caching()],
        # Anthropic otherwise holds back each field of a tool call until all of it is written.
        model_settings=cast(ModelSettings, {"anthropic_eager_input_streaming": True}),
        retries=_RETRIES,
        end_strategy="early",
    )
    if outside and outside.health():
        agent.instructions(outside.instructions)
    agent.output_validator(_submit)
    return agent


def _position(ctx: pydantic_ai.RunContext[AgentState]) -> int:
    response = next(message for message in reversed(ctx.messages) if isinstance(message, ModelResponse))
    return [call.tool_call_id for call in response.tool_calls].index(ctx.tool_call_id or "")


async def _submit(ctx: pydantic_ai.RunContext[AgentState], output: Any) -> Any:
    if ctx.partial_output:
        return output
    try:
        repair = await ctx.deps.submit(output)
    except MalformedDraft as error:
        repair = f"That is not a whole assessment: {error}. Call {ASSESS} again."
    if repair:
        raise ModelRetry(repair)
    return output


async def _call_tool(
    state: AgentState, data: DataLayer, server: MCPServer, name: str, args: Mapping[str, Any]
) -> str:
    if name == "describe":
        reply = await call_server(server, name, dict(args))
        state.note_result(reply)
        return reply
    if name == "sql":
        sql, purpose = args.get("query"), str(args.get("purpose") or "")
        if not isinstance(sql, str):
            return "sql needs a `query` argument that holds one SELECT."
        args = {"query": sql, "purpose": purpose}
    else:
        purpose = name.replace("__", ".", 1)
        sql = f"{purpose}({json.dumps(data.redactor.value(args), ensure_ascii=False)})"
    replies: list[str] = []

    async def fetch(caller: Caller) -> Evidence:
        replies.append(await call_server(server, name, dict(args), caller=caller.model_dump(mode="json")))
        evidence = await data.ledger.replay(caller)
        assert evidence is not None, "the server records every call"
        return evidence

    await state.query(sql, purpose, fetch)
    return replies[0]
