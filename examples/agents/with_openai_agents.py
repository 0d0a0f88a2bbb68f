"""The OpenAI Agents SDK directs the character over MCP: python with_openai_agents.py MODEL "what happens"."""

import asyncio
import os
import sys

from agents import Agent, RunConfig, Runner
from agents.mcp import MCPServerStdio

INSTRUCTIONS = "Load the studio, act out the user's story, then save the take and say where it is."


async def main(model: str, theme: str) -> None:
    launch = {"command": "playact", "args": ["mcp"], "env": dict(os.environ)}
    # The SDK's default of 5 s is too short for a long story, or for a first run's compiling and downloads.
    async with MCPServerStdio(launch, client_session_timeout_seconds=600) as playact:
        director = Agent(name="director", instructions=INSTRUCTIONS, model=model, mcp_servers=[playact])
        result = await Runner.run(director, theme, max_turns=20, run_config=RunConfig(tracing_disabled=True))
    print(result.final_output)


asyncio.run(main(*sys.argv[1:]))
