"""Streamable HTTP behind a bearer token."""

import logging
import socket

import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from sre_bot.config.bearer import presents_token
from sre_bot.domain.base import UserError

log = logging.getLogger(__name__)


async def serve_http(server: MCPServer, host: str, port: int, token: str) -> None:
    with _listen(host, port) as listener:
        log.info(
            "Serving MCP at http://%s:%d/mcp", f"[{host}]" if ":" in host else host, listener.getsockname()[1]
        )
        await _http_server(server, token).serve([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UserError(
            f"cannot listen on {host}:{port} ({error.strerror}); change --host or --port"
        ) from None


def _http_server(server: MCPServer, token: str) -> uvicorn.Server:
    # The token already defeats DNS rebinding, and a Host check would refuse every reverse proxy.
    app = server.streamable_http_app(
        json_response=True,
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or presents_token(
            Headers(scope=scope).get("authorization", ""), token
        ):
            await app(scope, receive, send)
        else:
            advice = "Send the server's SRE_MCP_TOKEN in the header Authorization: Bearer <token>."
            await PlainTextResponse(advice, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    return uvicorn.Server(
        uvicorn.Config(guarded, ws="none", log_config=None, log_level="warning", timeout_graceful_shutdown=3)
    )
