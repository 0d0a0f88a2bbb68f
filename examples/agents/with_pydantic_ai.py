"""Pydantic AI directs the character over MCP: python with_pydantic_ai.py MODEL "what happens"."""

import os
import sys

from fastmcp.client.transports import StdioTransport
from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset

model, theme = sys.argv[1:]
playact = StdioTransport("playact", ["mcp", "--tools", "basic"], env=dict(os.environ), keep_alive=False)
director = Agent(
    f"openai:{model}",
    instructions="Load the studio, act out the user's story, then save the take and say where it is.",
    toolsets=[MCPToolset(playact, max_retries=5, init_timeout=60)],
)
print(director.run_sync(theme).output)
