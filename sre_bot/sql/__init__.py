"""SQL over the sources, also served over MCP."""
