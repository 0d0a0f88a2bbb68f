"""The OpenAI SDK directs the character: python with_openai.py MODEL "what happens"."""

import sys

from openai import OpenAI
from playact.tools import OpenAIFunctions, Toolbox

model, theme = sys.argv[1:]
client, functions = OpenAI(), OpenAIFunctions(Toolbox("studio"))
messages = [
    {"role": "system", "content": "Act out the user's story with the tools, then save the take and say where it is."},
    {"role": "user", "content": theme},
]
for _ in range(20):
    completion = client.chat.completions.create(model=model, messages=messages, tools=functions.chat)
    if not (replies := functions.answer(completion)):
        break
    messages += [completion.choices[0].message, *replies]
print(completion.choices[0].message.content)
