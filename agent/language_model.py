"""A director that is a language model behind any OpenAI-compatible endpoint."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

import openai
from langchain_core.messages import AIMessage, BaseMessage, SystemMessage
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from ..controller.skills import SKILLS, STYLES, UNLEARNED
from ..prompts import render
from ..tools import InputError, Stage, Tool, Unavailable, call_tool

_TIMEOUT, _RETRIES = 120, 2
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def api_key(base_url: str | None) -> str:
    """OpenAI's key goes to no other company's server."""
    trusted = not base_url or urlsplit(base_url).hostname in (*_LOOPBACK, "api.openai.com")
    key = os.environ.get("PLAYACT_API_KEY") or (os.environ.get("OPENAI_API_KEY") if trusted else None)
    if not key and not base_url:
        raise InputError("A model needs a key in OPENAI_API_KEY, or a local server named with --base-url.")
    return key or "none"


class ModelDirector:
    def __init__(self, name: str, base_url: str | None, stage: Stage, tools: Mapping[str, Tool[Any]]) -> None:
        if base_url and not base_url.startswith(("http://", "https://")):
            raise InputError(
                f'The base URL "{base_url}" must start with http:// or https://, as in http://localhost:11434/v1.'
            )
        self.name, self.where = name, base_url or "OpenAI"
        chat = ChatOpenAI(
            model=name, base_url=base_url, api_key=SecretStr(api_key(base_url)), timeout=_TIMEOUT, max_retries=_RETRIES
        )
        self._chat = chat.bind_tools([tool.schema() for tool in tools.values()])
        self._prompt = render(
            "director",
            skills=", ".join(skill for skill in SKILLS if skill not in UNLEARNED),
            styles=", ".join(STYLES),
            scene="\n".join(
                json.dumps(thing, ensure_ascii=False) for thing in call_tool(stage, "describe_scene", {})["objects"]
            ),
            ending=render("perform" if "perform" in tools else "plan"),
        )

    def __call__(self, messages: Sequence[BaseMessage]) -> AIMessage:
        try:
            return self._chat.invoke([SystemMessage(self._prompt), *messages])
        except (openai.AuthenticationError, openai.PermissionDeniedError):
            raise Unavailable(
                f"{self.where} refused the key. Set PLAYACT_API_KEY, or OPENAI_API_KEY for OpenAI."
            ) from None
        except openai.NotFoundError:
            raise Unavailable(
                f'{self.where} has no model "{self.name}". Check --model, and that --base-url ends in /v1.'
            ) from None
        except openai.APIConnectionError:
            raise Unavailable(
                f"{self.where} did not answer. Check --base-url, and that the server is running."
            ) from None
        except (
            openai.OpenAIError,
            ValueError,
            TypeError,
            LookupError,
            AttributeError,
        ) as error:  # or a reply of the wrong shape
            raise Unavailable(f"{self.where} gave no usable reply: {' '.join(str(error).split())[:200]}") from None
