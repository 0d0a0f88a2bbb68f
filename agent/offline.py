"""A director that needs no language model, and makes the same tool calls as one."""

from collections.abc import Sequence

import numpy as np
from langchain_core.messages import AIMessage, BaseMessage

from ..controller.script import MAX_KEYFRAMES
from ..tools.clauses import tidied
from ..tools.phrases import Reading, read_theme
from ..tools.referents import Referents, with_held
from . import followups
from .answers import ABILITIES, Answerer
from .calls import Plan, Result, Turn, call, turns_of
from .casting import Cast, Caster, is_script, steps
from .narration import left_out, listed, narrate, story, the
from .replanning import Replanner


class OfflineDirector:
    """Keeps no state: each reply comes from playing the plan again over the results since the user last spoke."""

    name = "offline"

    def __init__(self, seed: int, performing: bool) -> None:
        self.seed, self.performing = seed, performing

    def __call__(self, messages: Sequence[BaseMessage]) -> AIMessage:
        *earlier, turn = turns_of(messages)
        results = iter(result for _, _, result in turn.exchanges)
        plan = _Direction(earlier, self.seed, self.performing).direct(turn.said)
        try:
            calls = next(plan)
            while answers := [answer for _, answer in zip(calls, results)]:
                refusal = next(
                    (a["error"] for (name, _), a in zip(calls, answers) if "error" in a and name != "perform"), None
                )
                if refusal:
                    return AIMessage(f"Nothing more was performed. {refusal}")
                calls = plan.send(answers)
        except StopIteration as end:
            return AIMessage(end.value)
        requests = [
            {"name": name, "args": args, "id": f"offline-{len(messages)}-{i}"} for i, (name, args) in enumerate(calls)
        ]
        return AIMessage("", tool_calls=requests)


class _Direction:
    """One turn of the conversation."""

    def __init__(self, earlier: Sequence[Turn], seed: int, performing: bool) -> None:
        self.earlier, self.seed, self.performing = earlier, seed, performing
        self.scene: Result = {}
        self.state: Result = {}

    def _look(self) -> Plan[None]:
        self.scene, self.state = yield [("describe_scene", {"detail": True}), ("get_state", {"detail": True})]

    @property
    def things(self) -> list[Result]:
        return self.scene["objects"]

    @property
    def used(self) -> list[str]:
        return [row["object"] for row in self.state["recent"] if row["object"]]

    def direct(self, said: str) -> Plan[str]:
        yield from self._look()
        last, plain = followups.last_turn(self.earlier, self.state["recent"]), followups.bare(said)
        referents = Referents(with_held(self.things, self.state), self.state["at"], self.used)
        if followups.RESTART.fullmatch(plain) or followups.UNDO.fullmatch(plain):
            return (yield from self._undo(len(last), everything=bool(followups.RESTART.fullmatch(plain))))
        if followups.GO_ON.fullmatch(plain):
            return (yield from self._go_on())
        failures = [
            got["failure"] for turn in self.earlier[-1:] for _, got in turn.calls_to("perform") if got.get("failure")
        ]
        if answer := Answerer(said, referents, self.state, last, failures).answer():
            return answer
        meant = followups.CORRECTION.sub("", tidied(said))
        correcting = meant != tidied(said) and bool(last) and self.performing
        if (change := followups.change_in(meant, referents, correcting)) and (
            last or not (change.style or change.things)
        ):
            return (yield from self._repeat(last, change, correcting)) if last else "Nothing has been performed yet."
        reading = self._read(meant if correcting else said, last)
        if not (correcting and reading.command and reading.keyframes):
            return (yield from self._act(reading))
        undone = yield from self._undo(len(last))
        return f"{undone} {(yield from self._act(self._read(meant, [], [row['object'] for row in last])))}"

    def _read(self, said: str, last: Sequence[Result], used: Sequence[str] = ()) -> Reading:
        state = self.state | {"start": self.scene["start"]["at"], "from": last[0]["from"] if last else None}
        return read_theme(said, self.things, state, [*self.used, *used], self._ruled_out())

    def _ruled_out(self) -> list[str]:
        """A turn that only forbids, such as "don't use the bed", holds for the rest of the conversation."""
        talk = (turn.said for turn in self.earlier if not any(turn.calls_to("compose_script")))
        readings = (read_theme(said, self.things) for said in talk if not said.rstrip().endswith("?"))
        return [word for reading in readings if _only_forbids(reading) for word in reading.avoid]

    def _undo(self, count: int, everything: bool = False) -> Plan[str]:
        if not count or not self.performing:
            return "There is nothing to take back."
        yield from call("rewind", keyframes=MAX_KEYFRAMES**2 if everything else count)
        yield from self._look()
        return "Everything was taken back." if everything else "The last turn was taken back."

    def _go_on(self) -> Plan[str]:
        """With other scripts, on the theme last searched for."""
        queries = [given["query"] for turn in self.earlier for given, _ in turn.calls_to("search_scripts")]
        reading = self._read(queries[-1] if queries else "an ordinary day at home", [])
        return (yield from self._act(Reading(styles=reading.styles, avoid=reading.avoid, theme=reading.theme)))

    def _repeat(self, last: Sequence[Result], change: followups.Change, correcting: bool) -> Plan[str]:
        count, undone = len(last), ""
        last = [row for row in last if row["keyframe"].get("caption") != followups.LEAD_IN] or last
        keyframes = followups.repeated(last, change, self.things)
        if correcting:
            undone = (yield from self._undo(count)) + " "
        else:
            keyframes = followups.led_up_to(keyframes, last, self.state, self.state["recent"]) * change.times
        reading = Reading(keyframes, command=True, seconds=change.seconds, theme=story(keyframes))
        if change.speed and all(
            k["style"] == row["keyframe"].get("style") for k, row in zip(keyframes[::-1], last[::-1])
        ):
            reading.notes.append(f"That is as {'fast' if change.speed > 0 else 'slowly'} as the character moves.")
        return undone + (yield from self._act(reading))

    def _act(self, reading: Reading) -> Plan[str]:
        if not (cast := (yield from self._cast(reading))):
            return " ".join([*reading.notes, self._why_nothing(reading)])
        composed = yield from call(
            "compose_script",
            parts=[{"script": part["id"]} if is_script(part) else part for part in cast.parts],
            summary=reading.theme,
            avoid=cast.avoid,
            unperformable=reading.unperformable,
            **({"seconds": reading.seconds} if reading.seconds else {}),
        )
        if not self.performing:
            planned = [{"skill": skill, "object": word} for skill, word in steps({"id": "plan", **composed})]
            told = story(cast.parts if reading.command else planned, cast.parts)
            doubts = [f"This may fail: {problem['detail']}." for problem in composed["problems"]]
            return " ".join(filter(None, [*reading.notes, told, *doubts, left_out(reading.unperformable)]))
        insisted = [keyframe["object"] for keyframe in reading.keyframes if keyframe.get("object")]
        results = yield from Replanner(self.things, insisted, reading.avoid).perform()
        return " ".join([*reading.notes, narrate(results, reading.unperformable, cast.parts)])

    def _cast(self, reading: Reading) -> Plan[Cast | None]:
        if reading.command:
            return Cast(reading.keyframes) if reading.keyframes else None
        if _only_forbids(reading):
            return None
        composed = (given for turn in self.earlier for given, _ in turn.calls_to("compose_script"))
        seen = {str(part.get("script")) for given in composed for part in given["parts"] if isinstance(part, dict)}
        reading.theme = reading.theme or "an ordinary day at home"
        cast = yield from Caster(reading, self.things, seen, np.random.default_rng(self.seed)).cast()
        if cast and not cast.parts:  # no script is as short as was asked, or fits this scene
            cast.parts = [{"skill": "idle", "style": cast.style}]
        return cast

    def _why_nothing(self, reading: Reading) -> str:
        if reading.unperformable:
            asked = "; ".join(reading.unperformable)
            return f"Nothing was performed, as the character can't do this: {asked}. {ABILITIES}."
        if _only_forbids(reading):
            names = {thing["name"] for thing in self.things}
            words = [f"use {the(word)}" if word in names else word for word in reading.avoid]
            return f"From now on the character won't {listed(words, 'or')}, unless told to. Nothing was performed."
        if reading.command:
            return "Nothing was performed."
        return (
            f'Nothing was performed: that was not understood. Try an order, such as "sit down", or a mood. {ABILITIES}.'
        )


def _only_forbids(reading: Reading) -> bool:
    asks = reading.keyframes or reading.styles or reading.background or reading.seconds or reading.unperformable
    return bool(reading.avoid) and not asks
