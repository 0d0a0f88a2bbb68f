"""A LangChain agent directs the character: python with_langchain.py MODEL "what happens"."""

import sys

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from playact.tools import Toolbox, langchain_tools

model, theme = sys.argv[1:]
agent = create_agent(
    ChatOpenAI(model=model, use_responses_api=True),  # Chat Completions refuses snapshot's pictures from a tool
    langchain_tools(Toolbox("studio")),
    system_prompt="Act out the user's story with the tools, then save the take and say where it is.",
)
result = agent.invoke({"messages": [("user", theme)]}, {"recursion_limit": 40})
print(result["messages"][-1].text)
