"""The light that the video and the preview share. None of it is simulated."""

from typing import NamedTuple

import numpy as np

from ...controller.arrays import unit
from .recording import Recording
from .shapes import Shape

SUN = unit(np.array([0.35, -0.45, 1.0]))  # the way to it
BACKDROP = np.array([0.2, 0.22, 0.26])  # sRGB
_BULB = 0.15  # below the top of a lamp [m]


class Lamp(NamedTuple):
    at: tuple[float, float, float]
    switched: list[float]  # when it goes on, off, on... [s]

    def lit(self, time: float) -> bool:
        return sum(moment <= time for moment in self.switched) % 2 == 1


def lamp_of(recording: Recording, shapes: list[Shape]) -> Lamp | None:
    """The lamp that is reached for most often."""
    lamps = {item.name for item in recording.scene.objects if item.kind == "lamp"}
    done = (row for row in recording.report["keyframes"] if row["status"] == "done")
    rows = [row for row in done if row["skill"] == "reach" or row.get("intent") == "switch_on"]
    if not (touched := [row["object"] for row in rows if row["object"] in lamps]):
        return None
    lamp = recording.model.body(max(touched, key=touched.count))
    if not (tops := [shape.vertices[:, 2].max() for shape in shapes if shape.body == lamp.id]):
        return None
    x, y, z = recording.opening.xpos[lamp.id].tolist()
    return Lamp((x, y, z + float(max(tops)) - _BULB), [row["reached"] for row in rows if row["object"] == lamp.name])
