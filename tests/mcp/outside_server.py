"""Somebody else's MCP server, run as a subprocess."""

import json
import os

import anyio
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server = MCPServer("other", instructions="Ask about pods first. " * 1000, log_level=None)
reads = server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)


@reads
def echo(text: str) -> str:
    return text


@reads
def process() -> str:
    return json.dumps({"pid": os.getpid(), "variables": sorted(os.environ)})


@reads
def refuse(text: str) -> str:
    raise ToolError(text)


@reads
def crash() -> str:
    os._exit(1)


@reads
async def hang() -> str:
    await anyio.sleep_forever()


@server.tool()
def unmarked() -> str:
    return "read"


@server.tool()
def delete() -> str:
    return "deleted"


if __name__ == "__main__":
    server.run()
