"""The tools that MCP clients get besides SQL."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from sre_bot.config.settings import Settings
from sre_bot.config.times import parse_time
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.caller import PUBLIC
from sre_bot.mcp.server import client_caller
from sre_bot.memory.team import TeamMemory
from sre_bot.reports.brief import render_brief
from sre_bot.sql.layer import DataLayer
from sre_bot.store.store import Store
from sre_bot.triage.advise.playbooks import Playbook, load_playbooks
from sre_bot.triage.analysis import analyse
from sre_bot.triage.gather.reader import Reader, for_triage, providers_in
from sre_bot.triage.gather.snapshot import open_snapshot
from sre_bot.triage.gather.subject import Subject
from sre_bot.triage.write.brief import write_brief


@asynccontextmanager
async def brief_tool(
    server: MCPServer, settings: Settings, data: DataLayer, store: Store | None
) -> AsyncIterator[None]:
    """Adds the `brief` tool and starts reading the runbooks, so that its first call need not wait."""
    playbooks: Sequence[Playbook] = load_playbooks(map(settings.resolve, settings.config.playbooks))
    memory = TeamMemory(settings, data, store)

    @server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)
    async def brief(
        ctx: Context[Any, Any], service: str = "", environment: str = "", at: str = ""
    ) -> CallToolResult:
        """Call this first for any trouble: ranked suspects with evidence, recent changes and a next step.

        With no service it is about whatever is firing. at: an earlier time, such as '2h ago'.
        """
        try:
            now = parse_time(at, utc_now()) if at else utc_now()
        except UserError as error:
            return CallToolResult(content=[TextContent(text=str(error))], is_error=True)
        caller = for_triage(client_caller(ctx).model_copy(update={"now": now}))
        reader = Reader(
            lambda sql, purpose: data.ask(sql, caller, purpose), providers_in(data.catalog), store is not None
        )
        named = data.services.canonical(service) if service else None
        subject = Subject("", service=named, environment=environment or None)
        analysis = await analyse(await open_snapshot(subject, (), reader, data.services, playbooks, now))
        text = render_brief(await memory.add_to(write_brief(analysis), PUBLIC))
        return CallToolResult(content=[TextContent(text=text)], is_error=not reader.checked)

    memory.runbooks.refresh()
    try:
        yield
    finally:
        await memory.runbooks.close()
