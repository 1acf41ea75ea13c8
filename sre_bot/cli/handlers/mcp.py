"""Serves the sources to MCP clients, over standard input and output or over HTTP."""

from sre_bot.app.client_tools import brief_tool
from sre_bot.app.telemetry import log_to_stderr
from sre_bot.app.wiring import existing_store, open_data, settings_for
from sre_bot.config.settings import load_settings
from sre_bot.domain.base import UserError
from sre_bot.mcp.http import serve_http
from sre_bot.mcp.server import build_server
from sre_bot.sql.ledger import MemoryLedger


def http_address(host: str | None, port: int | None) -> tuple[str, int, str]:
    """The host, port and token. They are the operator's own even when the data is a demo's."""
    settings = load_settings()
    if not settings.mcp_token:
        raise UserError(
            "--http needs a bearer token; set SRE_MCP_TOKEN, for example from `openssl rand -hex 32`"
        )
    return host or settings.http_host, settings.http_port if port is None else port, settings.mcp_token


async def serve(address: tuple[str, int, str] | None, demo: bool, scenario: str | None) -> None:
    ledger = MemoryLedger(many_clients=address is not None, most_results=1000, most_bytes=256 * 2**20)
    async with (
        settings_for(demo, scenario) as settings,
        existing_store(settings) as store,
        open_data(settings, ledger, store, expects_sql=True) as data,
    ):
        log_to_stderr(settings, data.redactor)
        server = build_server(data)
        async with brief_tool(server, settings, data, store):
            await (serve_http(server, *address) if address else server.run_stdio_async())
