"""A short script is proven by performing it, just as it is written."""

from typing import NamedTuple

from ..controller.errors import InputError
from ..controller.scene.scene import Scene
from ..controller.script import Script
from .stage import Stage


class Proof(NamedTuple):
    trouble: str | None  # None if every keyframe was done
    seconds: float = 0.0  # of motion
    retries: int = 0


def prove(script: Script, scene: Scene, seed: int = 0) -> Proof:
    try:
        result = Stage(scene, seed).perform(script.styled())
    except InputError as error:
        return Proof(str(error))
    failure = result["failure"]
    trouble = f"{failure['skill']} {failure['object'] or ''} fails: {failure['detail']}" if failure else None
    return Proof(trouble, result["state"]["seconds"], sum(max(row["tries"] - 1, 0) for row in result["keyframes"]))
