"""The tools as OpenAI functions, for Chat Completions and for Responses."""

from base64 import b64encode
from typing import Any

from .arguments import Row, strict_schema
from .toolbox import Reply, Toolbox


def _picture(reply: Reply) -> str:
    return f"data:image/png;base64,{b64encode(reply.png or b'').decode()}"


class OpenAIFunctions:
    """Turn `strict` off for a local server that ignores it: its model then need not fill in every argument."""

    def __init__(self, toolbox: Toolbox | None = None, strict: bool = True) -> None:
        self.toolbox, self.strict = toolbox or Toolbox(), strict

    def _function(self, name: str) -> Row:
        schema, description = self.toolbox.parameters(name), self.toolbox.tools[name].description
        schema = strict_schema(schema) if self.strict else schema
        return {"name": name, "description": description, "parameters": schema, "strict": self.strict}

    @property
    def chat(self) -> list[Any]:
        return [{"type": "function", "function": self._function(name)} for name in self.toolbox.tools]

    @property
    def responses(self) -> list[Any]:
        return [{"type": "function", **self._function(name)} for name in self.toolbox.tools]

    def answer(self, response: Any) -> list[Any]:
        """Makes the calls in a completion or a response, in order, and returns what to send next: nothing, if none."""
        response = response if isinstance(response, dict) else response.model_dump(warnings=False)
        return self._messages(response) if "choices" in response else self._items(response)

    def _call(self, response: Row, index: int, call_id: str, function: Row) -> Reply:
        return self.toolbox.call(function["name"], function["arguments"], f"{response.get('id')}/{index}/{call_id}")

    def _messages(self, completion: Row) -> list[Row]:
        """A tool's message can't hold a picture, so pictures follow in one from the user."""
        calls = [call for call in completion["choices"][0]["message"].get("tool_calls") or [] if call.get("function")]
        replies = [self._call(completion, index, call["id"], call["function"]) for index, call in enumerate(calls)]
        messages = [{"role": "tool", "tool_call_id": c["id"], "content": r.text} for c, r in zip(calls, replies)]
        pictures = [{"type": "image_url", "image_url": {"url": _picture(reply)}} for reply in replies if reply.png]
        return [*messages, {"role": "user", "content": pictures}] if pictures else messages

    def _items(self, response: Row) -> list[Row]:
        items = []
        for index, call in enumerate(item for item in response["output"] if item["type"] == "function_call"):
            reply = self._call(response, index, call["call_id"], call)
            both = [{"type": "input_text", "text": reply.text}, {"type": "input_image", "image_url": _picture(reply)}]
            output = both if reply.png else reply.text
            items.append({"type": "function_call_output", "call_id": call["call_id"], "output": output})
        return items
