"""A contact sheet of a skill in the making."""

from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from ..controller import body, boxes
from ..controller.arrays import Array, turned
from ..controller.motion import pose
from .pictures import contact_sheet
from .teaching import Lesson

_THREE_QUARTERS = 1.1 * np.pi  # the heading that the sheet's camera sees so [rad]


def _row(title: str, qpos: Array, solids: Array) -> tuple[str, Array, Array]:
    """Turned, so that all rows are seen from the same side."""
    qpos, solids = qpos[:, : body.NQ].copy(), solids.copy()
    pelvis = Rotation.from_quat(qpos[:, 3 : body.ROOT_QPOS], scalar_first=True)
    turn = _THREE_QUARTERS - pose.heading(pelvis)[len(qpos) // 2]
    qpos[:, :3], solids[:, boxes.CENTRE] = turned(turn, qpos[:, :3]), turned(turn, solids[:, boxes.CENTRE])
    qpos[:, 3 : body.ROOT_QPOS] = (pose.yawed(turn) * pelvis).as_quat(scalar_first=True)
    solids[:, boxes.YAW] += turn
    return title, qpos, solids


def picture(lesson: Lesson, path: Path) -> None:
    """Each clip as it was retargeted, and then a trial that passed and one that failed, if any did."""
    clips = zip(lesson.facts.sources, lesson.material.clips)
    rows = [_row(f"{source}, retargeted", pose.to_qpos(clip.captured), boxes.NO_BOXES) for source, clip in clips]
    for verdict in {bool(one.why_not): one for one in lesson.verdicts if len(one.shown)}.values():
        solids = np.concatenate([thing.solids for thing in verdict.trial.scene.things if not thing.mass])
        rows.append(_row(f"In physics: {verdict.why_not or 'passed'}", verdict.shown, solids))
    path.parent.mkdir(parents=True, exist_ok=True)
    contact_sheet(rows, path)
