"""One request to an OpenAI-compatible endpoint: tried again if that may help, and explained in a line if not."""

import json
import os
import re
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import openai
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, HumanMessage, ToolCall
from langchain_core.messages.utils import count_tokens_approximately
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from langgraph.constants import TAG_NOSTREAM
from pydantic import SecretStr

from ..controller.errors import InputError, Unavailable
from .budget import Budget

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_NO_SUCH_MODEL = re.compile(r"(invalid|unknown) model|model\b.{0,80}(not found|not exist)|model_not_found", re.I)
_TOO_LONG = re.compile(r"context.(length|size|window)|too many tokens|prompt is too long", re.I)
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError)  # from reading a reply of the wrong shape
UNREADABLE = "unreadable"  # the key, in a reply's `response_metadata`, of the calls whose arguments were not JSON


class Faltered(Unavailable):
    """The endpoint is rightly set up, but gave no usable reply."""


class TooLong(Faltered):
    """The request is beyond the model's context."""


class _CutShort(Exception):
    pass


class _Chat(ChatOpenAI):
    def _create_chat_result(self, response: Any, *others: Any, **options: Any) -> ChatResult:
        """LangChain rejects a whole reply for arguments that are JSON but no object. Then the model can't be told."""
        for choice in getattr(response, "choices", None) or ():
            for call in choice.message.tool_calls or ():
                arguments = _arguments(call.function.arguments)
                call.function.arguments = "?" if arguments is None else json.dumps(arguments)
        return super()._create_chat_result(response, *others, **options)


def api_key(base_url: str | None) -> str:
    """OpenAI's key goes to no other company's server."""
    trusted = not base_url or urlsplit(base_url).hostname in (*_LOOPBACK, "api.openai.com")
    key = os.environ.get("PLAYACT_API_KEY") or (os.environ.get("OPENAI_API_KEY") if trusted else None)
    if not key and not base_url:
        raise InputError("A model needs a key in OPENAI_API_KEY, or a local server named with --base-url.")
    return (key or "none").strip()


def _host(base_url: str) -> str:
    """Without any user name and password."""
    try:
        parts = urlsplit(base_url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    except ValueError:
        pass
    raise InputError("The base URL must start with http:// or https://, as in http://localhost:11434/v1.")


class Endpoint:
    def __init__(self, model: str, base_url: str | None = None, budget: Budget | None = None) -> None:
        self.model, self.budget = model, budget or Budget()
        self.where = _host(url) if (url := base_url or os.environ.get("OPENAI_BASE_URL")) else "OpenAI"
        self._key, self._answered = api_key(base_url), False
        self._chat = _Chat(
            model=model,
            base_url=base_url,
            api_key=SecretStr(self._key),
            timeout=self.budget.timeout,
            max_retries=self.budget.retries,  # the client backs off, and minds Retry-After
            max_completion_tokens=self.budget.reply,
            stream_usage=True,
            use_responses_api=False if base_url else None,
        )

    def ask(
        self,
        messages: Sequence[BaseMessage],
        tools: Sequence[dict[str, Any]] = (),
        on_text: Callable[[str], None] | None = None,
    ) -> AIMessage:
        """With `on_text`, the reply is streamed to it. The reply always has its tokens, counted or estimated."""
        options: dict[str, Any] = {"tools": list(tools)} if tools else {}
        tries = 0
        while True:
            try:
                if on_text and not tries:  # a server that streams badly may well answer in one piece
                    reply = self._streamed(messages, options, on_text)
                else:
                    reply = self._chat.invoke(list(messages), {"tags": [TAG_NOSTREAM]}, stream=False, **options)
                self._answered = True
                return _tidied(reply, messages, tools)
            except (_CutShort, *_MALFORMED) as error:
                if (tries := tries + 1) > self.budget.retries:
                    raise Faltered(f"{self.where} gave no usable reply: {self._brief(error)}") from None
            except openai.OpenAIError as error:
                raise self._explained(error) from None

    def _streamed(
        self, messages: Sequence[BaseMessage], options: dict[str, Any], on_text: Callable[[str], None]
    ) -> AIMessage:
        chunks: list[AIMessageChunk] = []
        try:
            for chunk in self._chat.stream(list(messages), **options):
                chunks.append(chunk)
                if chunk.text:
                    on_text(chunk.text)
                if len(chunks) > 2 * self.budget.reply:  # not every server minds the limit
                    raise Faltered(f"{self.model} went on past the limit of {self.budget.reply} tokens in a reply.")
        except openai.APIError as error:
            if isinstance(error, openai.APIStatusError | openai.APIConnectionError) and not chunks:
                raise
            raise _CutShort("the stream broke off") from None
        if not any(chunk.response_metadata.get("finish_reason") for chunk in chunks):
            raise _CutShort("the stream broke off")
        return chunks[0] + chunks[1:]

    def _brief(self, error: Exception) -> str:
        body = getattr(error, "body", None)
        words = str(body.get("message") or body) if isinstance(body, dict) else str(error)
        return " ".join((words if self._key == "none" else words.replace(self._key, "***")).split())[:200]

    def _explained(self, error: openai.OpenAIError) -> Unavailable:
        status = error.status_code if isinstance(error, openai.APIStatusError) else 0
        if status in (401, 403):
            return Unavailable(f"{self.where} refused the key. Set PLAYACT_API_KEY, or OPENAI_API_KEY for OpenAI.")
        if status == 404 or (status in (400, 422) and _NO_SUCH_MODEL.search(str(error))):
            advice = "Check --model, and that --base-url ends in /v1."
            return Unavailable(f'{self.where} has no model "{self.model}". {advice}')
        if isinstance(error, openai.APITimeoutError):
            return Faltered(f"{self.where} took over {self.budget.timeout:g} s. Allow more with --budget timeout=600.")
        if isinstance(error, openai.APIConnectionError):
            advice = "Check --base-url, and that the server is running."
            return (Faltered if self._answered else Unavailable)(f"{self.where} did not answer. {advice}")
        kind = TooLong if status == 413 or _TOO_LONG.search(str(error)) else Faltered
        return kind(f"{self.where} gave no usable reply ({status or 'error'}): {self._brief(error)}")


def _arguments(given: Any) -> dict[str, Any] | None:
    """Some servers send the object itself, and some models encode it twice."""
    parsed = given
    try:
        while isinstance(parsed, str):
            parsed = json.loads(parsed, strict=False) if parsed.strip() else None
    except (ValueError, RecursionError):
        return None
    return {} if parsed is None else parsed if isinstance(parsed, dict) else None


def _tidied(reply: AIMessage, asked: Sequence[BaseMessage], tools: Sequence[dict[str, Any]]) -> AIMessage:
    """As it can be sent back: servers refuse calls that lack an id of their own, or whose arguments aren't JSON."""
    if isinstance(reply, AIMessageChunk):  # LangChain completes JSON that stops halfway, which would change the script
        given = [(call["id"], call["name"], _arguments(call["args"])) for call in reply.tool_call_chunks]
    else:
        given = [(call["id"], call["name"], call["args"]) for call in reply.tool_calls]
        given += [(call["id"], call["name"], None) for call in reply.invalid_tool_calls]
    calls, unreadable = [], []
    for call_id, name, arguments in given:
        if not call_id or call_id in (call["id"] for call in calls):
            call_id = f"call_{uuid4().hex[:12]}"
        calls.append(ToolCall(name=name or "unnamed", args=arguments or {}, id=call_id))
        unreadable += [call_id] * (arguments is None)
    text = re.sub(r"\A\s*<think>.*?(</think>|\Z)", "", reply.text, flags=re.S).strip()
    tidy = AIMessage(
        text.encode(errors="replace").decode(), tool_calls=calls, response_metadata={UNREADABLE: unreadable}
    )
    tidy.id = reply.id if isinstance(reply, AIMessageChunk) else None  # a server may give every reply the same
    usage = reply.usage_metadata
    if usage and usage["total_tokens"]:
        sent, received = usage["input_tokens"], usage["output_tokens"]
    else:
        sent, received = count_tokens_approximately(asked, tools=list(tools)), count_tokens_approximately([tidy])
    tidy.usage_metadata = {"input_tokens": sent, "output_tokens": received, "total_tokens": sent + received}
    return tidy


def complete(model: str, base_url: str | None, prompt: str) -> str:
    """The answer to one prompt."""
    return Endpoint(model, base_url).ask([HumanMessage(prompt)]).text
