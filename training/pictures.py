"""Contact sheets of trials, and training curves. They need no GL library."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from ..controller import body, boxes
from ..controller.arrays import Array, turned
from ..controller.kinematics import FINGERS, HEELS, SKULL, TOES, locate

_COLUMNS = 9
_ELEVATION = 0.3  # of the view [rad]
_LIMBS = [
    ("#b8442f", [body.PELVIS, body.CHEST, body.HEAD, SKULL]),
    *(
        (colour, [body.HEAD, body.ARMS[s], body.FOREARMS[s], body.HANDS[s], FINGERS[s]])
        for s, colour in enumerate(("#3a6ea5", "#d98e32"))
    ),
    *(
        (colour, [body.PELVIS, body.THIGHS[s], body.SHINS[s], body.FEET[s], HEELS[s], TOES[s]])
        for s, colour in enumerate(("#3a6ea5", "#d98e32"))
    ),
]
_LID = np.array([(1, 1, 1), (1, -1, 1), (-1, -1, 1), (-1, 1, 1)])


def _seen(points: Array, centre: Array, yaw: float) -> Array:
    away, left, up = np.moveaxis(turned(-yaw, points - centre * [1, 1, 0]), -1, 0)
    return np.stack([-left, up * np.cos(_ELEVATION) + away * np.sin(_ELEVATION)], -1)


def _draw(axes: Axes, points: Array, solids: Array, yaw: float) -> None:
    corners = solids[:, None, boxes.CENTRE] + turned(solids[:, None, boxes.YAW], _LID * solids[:, None, boxes.HALF])
    for level, colour in ((corners - solids[:, None, boxes.HALF] * [0, 0, 2], "#dfe5df"), (corners, "#a9bba9")):
        axes.add_collection(
            PolyCollection(list(_seen(level, points[body.PELVIS], yaw)), color=colour, alpha=0.5, linewidth=0)
        )
    for colour, chain in _LIMBS:
        axes.plot(*_seen(points[chain], points[body.PELVIS], yaw).T, color=colour, linewidth=3, solid_capstyle="round")
    axes.set(xlim=(-1.05, 1.05), ylim=(-0.2, 1.9), aspect="equal")


def contact_sheet(rows: Sequence[tuple[str, Array, Array]], out: Path) -> None:
    """A row for each (title, the character's qpos, the solids around it)."""
    figure = Figure((1.5 * _COLUMNS, 1.75 * len(rows)), layout="constrained")
    for panel, (title, qpos, solids) in zip(figure.subfigures(len(rows), squeeze=False)[:, 0], rows):
        panel.suptitle(title, fontsize=8, x=0.01, ha="left", parse_math=False)
        frames = locate(qpos[np.linspace(0, len(qpos) - 1, _COLUMNS).astype(int)])[0]
        for axes, points in zip(panel.subplots(1, _COLUMNS), frames):
            _draw(axes, points, solids, np.pi / 3)
            axes.set_axis_off()
    figure.savefig(out, dpi=100)


def plot_curves(log: Path, out: Path) -> None:
    rows = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    samples, figure = [row["samples"] / 1e6 for row in rows], Figure((13, 4), layout="constrained")
    reward, errors, falls = figure.subplots(1, 3)
    reward.plot(samples, [row["reward"] for row in rows])
    for name in (name for name in ("pose", "root", "feet", "slip", "miss") if name in rows[-1]):
        errors.plot(samples, [row[name] for row in rows], label=name)
    for name in rows[-1]["seconds_between_falls"]:
        falls.semilogy(samples, [row["seconds_between_falls"].get(name, np.nan) for row in rows], label=name)
    for axes, title in (
        (reward, "reward"),
        (errors, "errors [m, or m/s]"),
        (falls, "seconds between falls, with noise and shoves"),
    ):
        axes.set(title=title, xlabel="million samples")
    errors.legend()
    falls.legend(fontsize=7, ncols=2)
    figure.savefig(out, dpi=100)
