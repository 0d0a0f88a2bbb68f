"""From retargeted clips to what a skill keeps: the part that its template can use, with feet that hold still."""

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from ..controller import body
from ..controller.arrays import UP, Array, bearing, seen_from, wrap
from ..controller.body import FPS
from ..controller.errors import InputError
from ..controller.kinematics import FINGERS
from ..controller.motion import pose
from ..controller.motion.footsteps import LAND, LIFT
from ..controller.motion.model import Traits
from ..controller.motion.own_clips import OwnClip
from ..controller.motion.own_gait import Stride, airborne, stride_phase, waves
from ..controller.motion.pose import Motion
from ..controller.motion.replaying import moved
from ..controller.motion.walking import Sketch
from ..controller.own import Like
from .examples import find_footsteps

SHORTEST, LONGEST = 0.5, 120  # of a clip [s]
_XY = np.r_[pose.PLACE[None, :2], pose.FOOT_PLACE[:, :2]]
_LOOPED, _STUDIED = 5.0, 15.0  # a cycle is repeated to last this long: as a clip, and to find its stride [s]
_SEAM, _MOVING = 0.015, 0.1  # a cycle ends as it begins [m], and on the move [m / s]
_TREADMILL = 0.25  # the least speed at which the floor is taken to slide by [m / s]
_RANGES = ((pose.CHEST, 1.15), (pose.HEAD, 1.3), *((c, 1.1) for c in pose.WRIST), *((c, 2.3) for c in pose.SHOULDER))
_CLEARANCE, _TOUCHING, _FLAT = 0.035, 0.04, 0.2  # of a foot in mid-swing, and of one that bears weight [m]; [rad]
_TRIMMED = 1.0  # the most that is cut from an end, so as to begin and finish on both feet [s]
_ON_THE_FLOOR, _SEATED, _BEHIND_FEET = 0.3, 0.75, 0.12  # of the pelvis [m]
_KNEELING, _UPSIDE_DOWN = 0.08, -0.8  # a knee's height [m], and the cosine of the chest from upright
_WALKING, _STEADY, _LEAST_WALKED = 0.2, 0.8, 0.35  # a gait's speed [m / s], constancy of direction, and share of time
_STILL, _SITTING_UP, _FACE_DOWN = 0.15, 0.4, -0.6  # of the pelvis: its speed [m / s], and the rise of its axes
_HIGHEST_BOX = 1.3  # above that, two hands hold a camera or a book [m]
_LEVEL_HANDS, _BOXED = 0.15, 1 / 3  # hands on a box are this far apart, and no further askew [m]; for this share
_GAIT_RANGES = {  # within which footsteps can be planned
    "seconds": (0.42, 1.3),
    "step_length": (0.22, 0.65),
    "step_width": (0.14, 0.34),
    "toe_out": (0.0, 0.45),
    "swing": (0.55, 0.82),
}


def _relative(poses: Array) -> Array:
    """The body's points, from the pelvis and its heading."""
    points = pose.skeleton(poses)[0]
    return seen_from(
        np.c_[points[:, 0, :2], poses[:, pose.YAW]][:, None], points + [0, 0, 1] * poses[:, None, [pose.YAW]]
    )


def _off_the_treadmill(poses: Array) -> Array:
    """Games keep a walk on the spot, and slide the floor under it."""
    velocity, poses = np.gradient(poses[:, _XY], axis=0) * FPS, poses.copy()
    floor = np.median(velocity[np.arange(len(poses)), 1 + poses[:, pose.FOOT_LIFT].argmin(1)], 0)
    if np.linalg.norm(floor) > _TREADMILL > np.linalg.norm(velocity[:, 0].mean(0)):
        poses[:, _XY] -= np.arange(len(poses))[:, None, None] / FPS * floor
    return poses


def _repeated(poses: Array, seconds: float = _LOOPED) -> Array:
    points = _relative(poses)
    steps = np.linalg.norm(np.diff(points, axis=0), axis=-1).mean(1)
    seam, turn = np.linalg.norm(points[-1] - points[0], axis=-1).mean(), (poses[-1] - poses[0])[pose.YAW]
    cycles = seam < _SEAM + 1.5 * steps[-1] and min(steps[0], steps[-1]) > min(_MOVING / FPS, np.median(steps) / 2)
    if not cycles or abs(turn) > _FLAT or len(poses) > seconds * FPS / 2:
        return poses
    shift = np.zeros(pose.WIDTH)
    poses = poses[:-1] if seam < steps[-1] / 2 else poses  # the last frame is the first again
    shift[_XY] = (2 * poses[-1] - poses[-2] - poses[0])[_XY[0]]
    return np.concatenate([poses + cycle * shift for cycle in range(int(np.ceil(seconds * FPS / len(poses))))])


def _within_range(poses: Array) -> Array:
    poses = poses.copy()
    for columns, most in _RANGES:
        poses[:, columns] *= most / np.maximum(np.linalg.norm(poses[:, columns], axis=1, keepdims=True), most)
    return poses


def _locked(captured: Array) -> Motion:
    """Each footprint is one place on the floor, and what that shifts is made up in the air."""
    poses, frames = gaussian_filter1d(_within_range(captured), 0.7, axis=0, mode="nearest"), np.arange(len(captured))
    planted = np.zeros((len(poses), 2), bool)
    for side, prints in enumerate(find_footsteps(captured).prints):
        wanted = poses[:, pose.FOOT[side]].copy()
        for footprint in prints:
            planted[stay := slice(int(footprint[LAND]), int(footprint[LIFT]) + 1), side] = True
            wanted[stay, :-1] = np.r_[footprint[:LAND], 0, 0]
        wanted[:, -1] *= np.minimum(np.abs(wanted[:, -1]) / _FLAT, 1) ** 2  # nearly flat is flat
        if (down := planted[:, side]).any():
            for column, change in zip(pose.FOOT[side], (wanted - poses[:, pose.FOOT[side]]).T):
                poses[:, column] += np.interp(frames, frames[down], change[down])
    lifts = np.maximum(poses[:, pose.FOOT_LIFT], 0)
    pivoting = ~planted.any(1, keepdims=True) & (lifts == lifts.min(1, keepdims=True)) & (lifts < _TOUCHING)
    planted |= pivoting
    clear = gaussian_filter1d(_CLEARANCE * ~planted, 1.5, axis=0, mode="nearest") * 2 - _CLEARANCE
    poses[:, pose.FOOT_LIFT] = np.maximum(lifts, clear) * ~planted
    return Motion(poses, planted)


def on_the_feet(poses: Array, start: float = 0) -> OwnClip:
    """`start` is the time of the first pose in its file [s]."""
    upside_down = pose.chest_frame(poses)[1].apply(UP)[:, 2] < _UPSIDE_DOWN
    kneeling = median_filter(pose.skeleton(poses)[0][:, body.SHINS, 2].min(1), FPS // 3, mode="nearest") < _KNEELING
    if (down := (poses[:, pose.HEIGHT] < _ON_THE_FLOOR) | kneeling | upside_down).any():
        raise InputError(
            f"at {start + down.argmax() / FPS:.1f} s the performer is on the floor or upside down, and the character "
            "can only be on its feet, a seat or a bed. Choose a part with --start and --end, or --template hsi"
        )
    captured = _repeated(_off_the_treadmill(poses))
    motion, most = _locked(captured), round(_TRIMMED * FPS)
    support = motion.planted.sum(1)
    most = min(most, len(support) // 4 + 1)
    kept = slice(support[:most].argmax(), len(support) - support[::-1][:most].argmax())
    return OwnClip(Motion(motion.poses[kept], motion.planted[kept]), captured[kept])


def _longest(frames: Array) -> slice:
    runs = np.flatnonzero(np.diff(np.r_[0, median_filter(frames, 9, mode="nearest"), 0])).reshape(-1, 2)
    return slice(*max(runs.tolist(), key=lambda run: run[1] - run[0], default=(0, 0)))


def at_rest(poses: Array) -> tuple[OwnClip, Like]:
    """The longest time for which a clip lies or, failing that, sits."""
    ahead, _, up = np.moveaxis(pose.pelvis_rotation(poses).as_matrix()[:, 2], 1, 0)
    height, behind = poses[:, pose.HEIGHT], seen_from(poses[:, pose.PLACE], pose.stance(poses))[:, 0]
    speed = np.linalg.norm(np.gradient(gaussian_filter1d(poses[:, pose.POSITION], 2, axis=0), axis=0), axis=1) * FPS
    low = _longest(height < _ON_THE_FLOOR)
    flat = low.start + np.flatnonzero(up[low] < _SITTING_UP)  # getting down and up are left to the built-in skills
    lying = slice(flat[0], flat[-1] + 1) if len(flat) else slice(0, 0)
    seated = _longest((speed < _STILL) & (height < _SEATED) & (behind > _BEHIND_FEET) & (up > _SITTING_UP))
    like: Like = "lie" if lying.stop - lying.start >= SHORTEST * FPS else "sit"
    if len(kept := poses[lying if like == "lie" else seated]) < SHORTEST * FPS:
        raise InputError("the performer never sits or lies. For a clip on the feet, use --template loco")
    if like == "lie" and np.median(ahead[lying]) < _FACE_DOWN:
        raise InputError("the performer lies face down, and the character can only lie on its back or side")
    captured = _repeated(moved(kept, np.median(kept[:, pose.PLACE], 0), np.zeros(3)))
    return OwnClip(Motion.on_both_feet(_within_range(captured)), captured), like


def holds_a_box(clips: list[OwnClip]) -> bool:
    """Whether both hands are mostly side by side, before the body."""
    left, right = np.moveaxis(np.concatenate([_relative(clip.captured)[:, FINGERS] for clip in clips]), 1, 0)
    ahead, across, up = np.abs(left - right).T
    before = (np.minimum(left, right)[:, 0] > 2 * body.PELVIS_RADIUS) & (left[:, 2] < _HIGHEST_BOX)
    return bool((before & (np.maximum(ahead, up) < _LEVEL_HANDS) & (across > _LEVEL_HANDS)).mean() > _BOXED)


def stride_of(clips: list[Array]) -> Stride | None:
    """The mean stride, if these poses mostly walk, and hold a whole one."""
    rows, walking = [], []
    for poses in (_within_range(_repeated(_off_the_treadmill(clip), _STUDIED)) for clip in clips):
        velocity = gaussian_filter1d(np.gradient(poses[:, _XY[0]], axis=0) * FPS, 8, axis=0)
        walking.append((speed := np.linalg.norm(velocity, axis=1)) > _WALKING)
        if min(map(len, (steps := find_footsteps(poses)).prints)) < 2:
            continue
        sketch = Sketch.of(steps)
        phase, feet = stride_phase(airborne(sketch.features())), seen_from(sketch.centre[:, None], sketch.feet)
        # Before each foot's first print and after its last, the sketch knows nothing.
        known = slice(int(max(p[0, LIFT] for p in steps.prints)), int(min(p[-1, LAND] for p in steps.prints)))
        poses[:, pose.PLACE] = seen_from(sketch.centre, poses[:, pose.PLACE])
        poses[:, pose.FOOT_PLACE] = seen_from(sketch.feet, poses[:, pose.FOOT_PLACE])
        travel = wrap(sketch.centre[:, 2] - bearing(velocity))
        rate, swinging = np.gradient(phase) * FPS, (sketch.swing > 0).sum(1)
        columns = phase, rate, speed, travel, swinging, feet[:, 0] - feet[:, 1], poses
        rows.append([column[known][walking[-1][known]] for column in columns])
    if not rows:
        return None
    phase, rate, speed, travel, swinging, apart, poses = map(np.concatenate, zip(*rows))
    if rate.sum() / FPS < 1 or np.concatenate(walking).mean() < _LEAST_WALKED:
        return None
    if abs(way := np.exp(1j * travel).mean()) < _STEADY:
        return None
    period, (_, width, splay) = 0.5 / np.median(rate), np.median(apart, 0)
    found = period, np.median(speed) * period, width, splay / 2, swinging.mean()
    traits = Traits(plainness=0, **{k: float(np.clip(v, *ends)) for v, (k, ends) in zip(found, _GAIT_RANGES.items())})
    series = np.linalg.lstsq(waves(phase), poses, rcond=0.05)[0]
    return Stride(series, traits, float(np.round(np.angle(way) / (np.pi / 2)) * np.pi / 2))
