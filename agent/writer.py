"""A language model writes short scripts (SIMS 3.1). Only those that are valid, new and performable are kept."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from math import ceil
from typing import Any, NamedTuple

from ..controller.errors import InputError
from ..controller.script import Script
from ..controller.skills import SKILLS
from ..prompts import render
from ..tools.keys import Label, script_keys
from ..tools.library import default_library
from ..tools.proving import prove
from ..tools.shelves import file_for, script_id, shelve, short_script, user_folder
from ..tools.stage import Stage

_BATCH = 5  # scripts asked for at once
_PATIENCE = 3  # requests for each batch that is wanted
_SHOWN = 15  # existing summaries in the prompt
_MOST_KEYFRAMES, _LONGEST_HOLD = 10, 30.0  # [s]
_DUPLICATE = 0.72  # similarity: rewordings measure about 0.85, and the most alike of the shipped scripts 0.62
_LONGEST_REPLY = 100_000  # characters


class Draft(NamedTuple):
    id: str
    summary: str
    fault: str | None  # why it was dropped; None if it was kept


def _objects_in(reply: str) -> Iterator[dict[str, Any]]:
    """Every whole JSON object that has keyframes, whatever prose, fences or wrapping is around them."""
    reply, end = reply[:_LONGEST_REPLY], 0
    for brace in re.finditer(r'\{\s*"', reply):
        with suppress(ValueError, RecursionError):
            if (
                brace.start() >= end
                and "keyframes" in (found := json.JSONDecoder().raw_decode(reply, brace.start()))[0]
            ):
                end = found[1]
                yield found[0]


class Writer:
    """`ask` sends a prompt to a model, and returns its reply. Each script is saved as soon as it is proven."""

    def __init__(self, ask: Callable[[str], str], stage: Stage, about: str | None = None) -> None:
        self.ask, self.stage, self.about = ask, stage, about
        self.labels = list(default_library().labels)

    def write(self, style: str, wanted: int) -> Iterator[Draft]:
        """Stops short of the number wanted if the model keeps failing."""
        drafts: list[Draft] = []
        for _ in range(_PATIENCE * ceil(wanted / _BATCH)):
            given = list(_objects_in(self.ask(self._prompt(style, min(wanted, _BATCH), drafts))))
            for draft in (self._judged(one, style) for one in given) if given else [Draft("", "", "no script in JSON")]:
                drafts.append(draft)
                yield draft
                if not (wanted := wanted - (not draft.fault)):
                    return

    def _prompt(self, style: str, number: int, drafts: list[Draft]) -> str:
        kinds: dict[str, dict[str, None]] = {}
        for thing in self.stage.describe_scene()["objects"]:
            kinds.setdefault(thing["kind"], {}).update(dict.fromkeys(thing["skills"]))
        existing = [match.script.summary for match in default_library().search(self.about or style, style, _SHOWN)]
        existing += [draft.summary for draft in drafts if not draft.fault][-_SHOWN:]
        faults = [f"- {draft.summary or 'A reply'}: {draft.fault}" for draft in drafts if draft.fault][-_BATCH:]
        return render(
            "writer",
            count=str(number),
            style=style,
            about=self.about or "anything from daily life",
            skills=", ".join(SKILLS),
            objects="\n".join(f"- {kind}: {', '.join(skills)}" for kind, skills in kinds.items() if skills),
            existing="\n".join(f"- {summary}" for summary in dict.fromkeys(existing)),
            rejected="\n".join(["These were rejected:", *faults]) if faults else "",
        )

    def _judged(self, given: dict[str, Any], style: str) -> Draft:
        summary = str(given.get("summary") or "")
        stem, taken = script_id(given.get("id") or " ".join(summary.split()[:4])), {label.id for label in self.labels}
        names = (script_id(f"{stem[:50]} {number}") if number > 1 else stem for number in count(1))
        name = next(name for name in names if name not in taken and not (user_folder() / f"{name}.yaml").exists())
        try:
            script = short_script({"summary": summary, "style": style, "keyframes": given["keyframes"]}, name)
        except InputError as error:
            return Draft(name, summary, str(error))
        label = Label(name, script.summary or name, style)
        if not (fault := self._fault(script, label)):
            shelve(name, script, file_for(name, {}))
            self.labels.append(label)
        return Draft(name, summary, fault)

    def _fault(self, script: Script, label: Label) -> str | None:
        if len(script.keyframes) > _MOST_KEYFRAMES or max(k.hold for k in script.keyframes) > _LONGEST_HOLD:
            return f"too long: the most is {_MOST_KEYFRAMES} keyframes, of {_LONGEST_HOLD:g} seconds each"
        keys = script_keys([*self.labels, label])
        if (likeness := keys[:-1] @ keys[-1]).max() > _DUPLICATE:
            return f'too like "{self.labels[likeness.argmax()].summary}"'
        return prove(script, self.stage.scene).trouble
