"""Sets up a recording's geometry, light and camera, and draws its frames."""

from copy import copy
from typing import NamedTuple, Self

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.spatial.transform import Rotation

from ...controller.arrays import UP, Array, unit
from . import raster
from .camera import FOCAL, follow
from .cutaway import box_corners, cutaway, wall_heights, wall_planes
from .lighting import BACKDROP, SUN, lamp_of
from .recording import Recording
from .shapes import Shape, joined, linear

_TEXEL, _MOST_TEXELS = 0.01, 2400  # of the shadow map [m], and along its side
_CROWDING_REACH, _CROWDING_HEIGHT = 0.13, 0.8  # how far furniture shades its surroundings, and how high [m]


class View(NamedTuple):
    eye: Array
    target: Array
    walls: Array  # the share of each wall's height that stands
    focal: float = FOCAL


def _axes(forward: Array) -> Array:
    """Right, down and forward. Looking straight down, north is up."""
    right = unit(np.cross(forward, UP)) if forward[:2].any() else np.array([1.0, 0, 0])
    return np.array([right, np.cross(forward, right), forward])


def perspective(view: View, width: int, height: int) -> Array:
    """From the world to (x w, y w, w, 1), for x and y in pixels and w in metres ahead."""
    scale = view.focal * min(width, height) / 2
    lens = np.array([[scale, 0, (width - 1) / 2], [0, scale, (height - 1) / 2], [0, 0, 1]])
    turn = lens @ _axes(unit(view.target - view.eye))
    return np.r_[np.c_[turn, -turn @ view.eye], [[0, 0, 0, 1]]]


def _geometry(parts: list[Shape]) -> raster.Geometry:
    counts = np.array([(len(part.vertices), len(part.faces)) for part in parts])
    return raster.Geometry(
        *joined(parts),
        owners=np.repeat(np.arange(len(parts), dtype=np.int32), counts[:, 1]),
        firsts=np.r_[[(0, 0)], counts.cumsum(0)],
        paints=np.c_[linear(np.array([part.colour for part in parts])), [part.role == "floor" for part in parts]],
        closed=np.array([part.normals.any() for part in parts]),
    )


class Film:
    def __init__(self, recording: Recording, size: tuple[int, int], scene: bool = True) -> None:
        parts = cutaway(recording, scene)
        self.recording, self.size, self.geometry = recording, size, _geometry(parts)
        self.shots, self.lamp = follow(recording, parts), lamp_of(recording, parts)
        self.planes, self._eyes = wall_planes(parts), self.shots.eye
        self.bodies, roles = np.array([part.body for part in parts]), np.array([part.role for part in parts])
        self.walls, self._moving = roles == "wall", np.isin(self.bodies, list(recording.tracks))
        self._tracks = np.stack(list(recording.tracks.values()), 1)
        self._poses = np.tile(np.eye(4), (recording.model.nbody, 1, 1))
        self._poses[:, :3] = np.dstack([recording.opening.xmat.reshape(-1, 3, 3), recording.opening.xpos])
        self._corners = np.dstack([[box_corners(part.vertices) for part in parts], np.ones((len(parts), 8))]).mT
        self.corners = (self._poses[self.bodies] @ self._corners).mT[..., :3]  # of each shape's box, at the opening
        self._projected = np.zeros((len(self.geometry.vertices), 4))
        self._nearness = np.empty((2 * size[1], 2 * size[0]), np.float32)
        self.seen = np.empty(self._nearness.shape, np.int32)  # the triangle at each sample of the last picture
        self._sun_view, self._shadows = self._from_afar(-SUN, ~self._moving & (roles == "thing"))
        grounded = self.corners[..., 2].min(1) < _CROWDING_HEIGHT
        self._plan_view, heights = self._from_afar(-UP, ~self._moving & (roles != "floor") & grounded)
        reach = _CROWDING_REACH * self._plan_view[0, 0]
        self._crowding = gaussian_filter(np.clip(heights, 0, _CROWDING_HEIGHT), reach, truncate=2.5)
        self._unread = np.empty(self._shadows.shape, np.int32)

    def twin(self) -> Self:
        """With buffers of its own, so that another thread can draw with it."""
        twin = copy(self)
        for name in ("_poses", "_projected", "_nearness", "seen", "_unread"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def _fill(self, chosen: Array, matrices: Array, nearness: Array, seen: Array) -> None:
        raster.project(self.geometry, chosen, matrices, self._projected)
        raster.fill(self.geometry, chosen, self._projected, nearness, seen)

    def _from_afar(self, forward: Array, drawn: Array) -> tuple[Array, Array]:
        """A parallel projection of the whole scene to (x, y, 1, nearness), and the nearness of these shapes in it."""
        axes = _axes(forward)
        plan = self.corners.reshape(-1, 3) @ axes[:2].T
        low, span = plan.min(0) - 1, np.ptp(plan, axis=0) + 2
        texel = max(_TEXEL, span.max() / _MOST_TEXELS)
        view = np.r_[np.c_[axes[:2], -low] / texel, [[0, 0, 0, 1], [*-forward, 0]]]
        nearness = np.full((span[::-1] / texel).astype(int), -1e6, np.float32)
        chosen = np.flatnonzero(drawn)
        self._fill(chosen, view @ self._poses[self.bodies[chosen]], nearness, np.empty(nearness.shape, np.int32))
        return view, nearness

    def following(self, frame: int) -> View:
        walls = wall_heights(self.planes, self.recording.qpos, self._eyes, frame, self.recording.fps)
        return View(self._eyes[frame], self.shots.target[frame], walls)

    def picture(self, frame: int, view: View | None = None, only: Array | None = None) -> Array:
        """Rows of RGB pixels. `only` picks the shapes to draw."""
        view, movers, tracks = view or self.following(frame), list(self.recording.tracks), self._tracks[frame]
        self._poses[movers, :3, :3] = Rotation.from_quat(tracks[:, 3:], scalar_first=True).as_matrix()
        self._poses[movers, :3, 3] = tracks[:, :3]
        poses, shadows = self._poses[self.bodies], self._shadows.copy()
        poses[self.walls, 2] *= view.walls[:, None]
        self._fill(np.flatnonzero(self._moving), self._sun_view @ poses[self._moving], shadows, self._unread)

        height, width = self.seen.shape
        lens = perspective(view, width, height)
        matrices = lens @ poses
        x, y, w, _ = (matrices @ self._corners).swapaxes(0, 1)
        outside = np.array([x < 0, x > width * w, y < 0, y > height * w, w < 0]).all(-1).any(0)
        chosen = np.flatnonzero(~outside if only is None else ~outside & only)
        self._nearness.fill(0)
        self.seen.fill(raster.NOTHING)
        self._fill(chosen, matrices[chosen], self._nearness, self.seen)

        lamp = (*self.lamp.at, float(self.lamp.lit(frame / self.recording.fps))) if self.lamp else (0.0, 0.0, 0.0, 0.0)
        backdrop = tuple(linear(BACKDROP).tolist())
        light = raster.Light(tuple(SUN), self._sun_view, shadows, self._plan_view, self._crowding, lamp, backdrop)
        picture, rays = np.empty((height // 2, width // 2, 3), np.uint8), np.linalg.inv(lens)
        raster.shade(self.geometry, poses, self._projected, self._nearness, self.seen, rays, light, picture)
        return picture
