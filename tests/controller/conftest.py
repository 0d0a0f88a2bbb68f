import numpy as np
import pytest
import trimesh
from playact.controller.scene import cache
from playact.controller.scene.furniture import KINDS, build
from trimesh.transformations import rotation_matrix


@pytest.fixture(autouse=True)
def scene_cache(tmp_path_factory, monkeypatch):
    """Empty for each test."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(cache, "cache_folder", lambda: folder)
    return folder


@pytest.fixture
def furniture_mesh():
    """A built-in piece as triangles: in metres, Z up, at a place and facing some degrees from +X."""

    def make(kind, at=(0, 0), facing=0, elevation=0, size=None):
        parts = [part.box for part in build(kind, size or KINDS[kind].size, None, (0, 0, 0)) if part.solid]
        mesh = trimesh.util.concatenate([trimesh.creation.box(bounds=[b[:3] - b[3:6], b[:3] + b[3:6]]) for b in parts])
        return mesh.apply_transform(rotation_matrix(np.radians(facing), [0, 0, 1])).apply_translation([*at, elevation])

    return make


@pytest.fixture
def y_up():
    """The same mesh as a model library stores it: Y up, and what faced +X facing +Z."""
    return lambda mesh: trimesh.Trimesh(np.array(mesh.vertices)[:, [1, 2, 0]], mesh.faces, process=False)
