"""Performs a plan to its end: what fails is done on another object, or left out and said to be."""

from collections.abc import Collection, Iterator, Sequence
from math import dist

from ..controller.skills import ON_SURFACES
from ..tools.lexicon import RESTS, SURFACES
from ..tools.referents import Thing
from .calls import Plan, Result, call

MOST_REPLANS = 25
_MOST_PLACES = 6  # that are considered for setting something down
_SOFT = ("bed", "sofa")  # where things are put when no table has room
_MISHAPS = ("fell", "dropped", "timeout")  # causes that another try, in another manner, may avoid
_BUMPS = ("knocked over", "stumbled")  # how such a failure's detail begins, when its cause is `blocked`


class Replanner:
    """`insisted` are the things that the user named, for which only something like them will do."""

    def __init__(self, things: Sequence[Thing], insisted: Collection[str], avoid: Collection[str]) -> None:
        self.things, self.insisted, self.avoid = {thing["name"]: thing for thing in things}, {*insisted}, avoid
        self.tried: set[tuple[str, str | None, str]] = set()

    def perform(self) -> Plan[list[Result]]:
        """The results of the composed script, and of each new plan."""
        results = [(yield from call("perform"))]
        while (failure := results[-1].get("failure")) and len(results) <= MOST_REPLANS:
            stuck = failure["detail"].startswith(("stumbled", "lost balance")) and results[-1]["done"]
            keyframes = (yield from self._retaken(results[-1])) if stuck else []
            if not (keyframes := keyframes or (yield from self._replanned(failure, results[-1]["state"]))):
                break
            results.append((yield from call("perform", keyframes=keyframes)))
        return results

    def _retaken(self, result: Result) -> Plan[list[Result]]:
        """Falling at every try means that the keyframe before left a limb caught, so that one is done afresh."""
        failure = result["failure"]
        if (mark := ("retake", None, str(len(failure["remaining"])))) in self.tried:
            return []
        self.tried.add(mark)
        before = (yield from call("get_state", detail=True))["recent"][-2]["keyframe"]
        yield from call("rewind", keyframes=2)
        result["done"].pop()
        return [before | {"seed": len(self.tried), "style": "neutral"}, failure["keyframe"], *failure["remaining"]]

    def _replanned(self, failure: Result, state: Result) -> Plan[list[Result]]:
        failed, remaining, lost = failure["keyframe"], failure["remaining"], failure["object"]
        self.tried.add(_signature(failed))
        holding = lost and state.get("holding") == lost
        options = [] if holding else list(self._on_others(failure, state))
        if failed["skill"] == "carry" and isinstance(failed.get("to"), str):
            elsewhere = self._elsewhere(failed)
            if not (holding or options or lost in self.insisted):  # both the thing and its place may be cut off
                elsewhere += [
                    other | {"object": name, "instead_of": lost}
                    for name in self._loose(state, lost)
                    for other in elsewhere
                ]
            problems = (yield from call("check_script", keyframes=[failed, *elsewhere])).get("problems", [])
            refused = {_signature(problem) for problem in problems}
            if holding or _signature(failed) in refused:
                options = [option for option in elsewhere if _signature(option) not in refused] + options
        elif not options and failed["skill"] == "walk" and lost and lost not in self.insisted:
            options = [failed | {"object": None, "to": None}]  # a walk that only fills out a story may go anywhere
        options = [option for option in options if _signature(option) not in self.tried]
        if options:
            swap = (
                {key: options[0].get(key) for key in ("object", "instead_of")}
                if options[0]["object"] not in (lost, None)
                else {}
            )
            self.insisted |= {options[0]["object"]} if lost in self.insisted else set()
            rest = (k | swap if lost and k.get("object") == lost else k for k in remaining)
            return [self._suited(keyframe, lost) for keyframe in (options[0], *rest)]
        if (failure["cause"] in _MISHAPS or failure["detail"].startswith(_BUMPS)) and failed.get("seed") != len(
            remaining
        ):
            again = failed | {"seed": len(remaining)}
            if failed["skill"] == "idle" and not (lost or state["on"]):  # a gesture needs room
                return [{"skill": "walk", "style": failed.get("style")}, again, *remaining]
            return [again | {"style": "neutral", "caption": None}, *remaining]
        unreachable = failure["cause"] in ("no_path", "no_such_object") or failed["skill"] in ("walk", "carry")
        return [keyframe for keyframe in remaining if not (lost and unreachable and keyframe.get("object") == lost)]

    def _suited(self, keyframe: Result, lost: str | None) -> Result:
        """A book that stands in for a cup is not drunk from: it gets what is usually done with it."""
        swapped = keyframe["skill"] == "use" and keyframe.get("instead_of") and keyframe.get("object") != lost
        unlike = swapped and self._family(keyframe["object"]) != self._family(keyframe["instead_of"])
        return keyframe | {"intent": None} if unlike and keyframe.get("intent") not in ON_SURFACES else keyframe

    def _on_others(self, failure: Result, state: Result) -> Iterator[Result]:
        failed, lost = failure["keyframe"], failure["object"]
        purpose = next(
            (k for k in failure["remaining"][:1] if failed["skill"] == "walk" and k.get("object") == lost), failed
        )
        any_will_do = purpose["skill"] in ("sit", "lie") or lost not in self.insisted
        names = list(failure["alternatives"])
        if failed["skill"] == "walk":  # those are only the nearest few things, of any kind
            here = (n for n, t in self.things.items() if t.get("room") == state.get("room") and "walk" in t["skills"])
            names += [name for name in here if name != lost and self._family(name) == self._family(lost)]
        uses = (k for k in failure["remaining"] if k["skill"] == "use" and k.get("object") == lost)
        if any(use.get("intent") not in ON_SURFACES or failed["skill"] == "carry" for use in uses):
            names = [name for name in names if "use" in self.things.get(name, {}).get("skills", ())]
        for name in names:
            if name not in self.avoid and (any_will_do or self._family(name) == self._family(lost)):
                caption = failed.get("caption") if failed["skill"] != "reach" else None
                yield failed | {"object": name, "instead_of": failed.get("instead_of") or lost, "caption": caption}

    def _elsewhere(self, failed: Result) -> list[Result]:
        """On the surfaces nearest to the one that was meant, and those of its kind first."""
        if not (meant := self.things.get(failed["to"])):
            return []
        others = [
            t
            for t in self.things.values()
            if "walk" in t["skills"] and t["kind"] in (*SURFACES, *_SOFT, meant["kind"]) and t["name"] not in self.avoid
        ]
        others.sort(
            key=lambda thing: (thing["kind"] != meant["kind"], thing["kind"] in _SOFT, dist(thing["at"], meant["at"]))
        )
        return [failed | {"to": thing["name"]} for thing in others if thing is not meant][:_MOST_PLACES]

    def _loose(self, state: Result, but: str) -> list[str]:
        """The nearest two things that can be carried."""
        able = [t for name, t in self.things.items() if "carry" in t["skills"] and name not in (but, *self.avoid)]
        return [thing["name"] for thing in sorted(able, key=lambda thing: dist(thing["at"], state["at"]))[:2]]

    def _family(self, name: str) -> object:
        kind = self.things[name]["kind"] if name in self.things else name
        return next((family for family in (RESTS[:-1], SURFACES) if kind in family), kind)


def _signature(keyframe: Result) -> tuple[str, str | None, str]:
    return keyframe["skill"], keyframe.get("object"), str(keyframe.get("to"))
