"""Which of a file's named nodes make up each object."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ..furniture import KINDS
from ..meshes import Mesh
from ..vocabulary import ARCHITECTURE, BEDDING, PORTABLE, kind_in, may_seat
from .segments import touching

Names = tuple[str, ...]
_ASSEMBLED = ("sofa", "armchair", "chair", "bed", "table", "desk")  # whose parts often have their name too
_CONTACT = 0.03  # [m]
_WHOLE, _SEVERAL = 0.45, 2.5  # of its kind's usual size: less is a part, and more may be many


def owner(names: Names) -> Names:
    """The nodes down to the one that is a part's object. A wardrobe's door is wardrobe, and the lamp on it isn't."""
    found, outer = (), None
    for depth, kind in enumerate(map(kind_in, names), 1):
        separate = kind in ("lamp", "tv", "plant") or (kind in PORTABLE and kind not in BEDDING)
        if kind and (outer in (None, *ARCHITECTURE) or separate or (may_seat(kind) and outer in ("table", "desk"))):
            found, outer = names[:depth], kind
    return found


@dataclass
class _Assembly:
    name: str
    bounds: Array
    meshes: list[Mesh]

    def meets(self, mesh: Mesh) -> bool:
        return bool(
            (np.maximum(self.bounds[0], mesh.bounds[0]) < np.minimum(self.bounds[1], mesh.bounds[1]) + _CONTACT).all()
        )

    def take(self, mesh: Mesh) -> None:
        self.bounds = np.array([np.minimum(self.bounds[0], mesh.bounds[0]), np.maximum(self.bounds[1], mesh.bounds[1])])
        self.meshes.append(mesh)


def _whole(mesh: Mesh, kind: str) -> bool:
    """It stands on the floor, and is large enough to be all of one."""
    *plan, height = KINDS[kind].size
    large = (np.sort(mesh.extent[:2]) > _WHOLE * np.sort(plan)).all() and mesh.extent[2] > _WHOLE * height
    return bool(large and mesh.bounds[0, 2] < 3 * _CONTACT)


def united(nodes: list[tuple[str, Mesh]]) -> Iterator[tuple[str, Mesh]]:
    """One seat may be spread over nodes such as Sofa.001 and Sofa_leg, and one node may hold several chairs."""
    yield from (node for node in nodes if kind_in(node[0]) not in _ASSEMBLED)
    for kind in _ASSEMBLED:
        assemblies: list[_Assembly] = []
        for name, mesh in sorted((n for n in nodes if kind_in(n[0]) == kind), key=lambda node: -node[1].extent.prod()):
            if not _whole(mesh, kind) and (host := next((a for a in assemblies if a.meets(mesh)), None)):
                host.take(mesh)
            else:
                assemblies.append(_Assembly(name, mesh.bounds, [mesh]))
        for assembly in sorted(assemblies, key=lambda assembly: assembly.name):
            mesh = Mesh.joined(assembly.meshes)
            several = mesh.extent[:2].max() > _SEVERAL * max(KINDS[kind].size[:2])
            parts = [mesh.only(faces) for faces in touching(mesh, _CONTACT)] if several else [mesh]
            yield from ((assembly.name, part) for part in parts)
