"""Imports files into Blender with its default settings, and writes down where things are.

blender --background --factory-startup --python in_blender.py -- OUT.json FPS FRAME,FRAME,... FILE...
"""

import json
import sys

import bpy
import numpy as np
from io_anim_bvh import import_bvh

# Debian 12 runs Blender 3.4 on a newer NumPy and Python than its importers know. Unmended, they open no file.
np.bool = bool
import_bvh.open = lambda path, _: open(path)  # noqa: SIM115


def seen(path, fps, frames):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = fps
    if path.endswith(".bvh"):
        bpy.ops.import_anim.bvh(filepath=path)
    else:
        bpy.ops.import_scene.gltf(filepath=path)
    rigs = [thing for thing in scene.objects if thing.type == "ARMATURE"]
    found = {
        "rest": {b.name: list(rig.matrix_world @ b.head_local) for rig in rigs for b in rig.data.bones},
        "frames": [],
    }
    for frame in frames:
        scene.frame_set(frame + path.endswith(".bvh"))  # its BVH importer starts at 1
        bounds = {}
        for thing in (thing for thing in scene.objects if thing.type == "MESH"):
            posed = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
            vertices, matrix = np.empty((len(posed.data.vertices), 3)), np.array(posed.matrix_world)
            posed.data.vertices.foreach_get("co", vertices.ravel())
            vertices = vertices @ matrix[:3, :3].T + matrix[:3, 3]
            bounds[thing.name] = [vertices.min(0).tolist(), vertices.max(0).tolist()]
        joints = {bone.name: list(rig.matrix_world @ bone.head) for rig in rigs for bone in rig.pose.bones}
        origins = {thing.name: list(thing.matrix_world.translation) for thing in scene.objects}
        found["frames"].append({"joints": joints, "bounds": bounds, "origins": origins})
    return found


out, fps, frames, *paths = sys.argv[sys.argv.index("--") + 1 :]
with open(out, "w") as file:
    json.dump([seen(path, int(fps), [int(frame) for frame in frames.split(",")]) for path in paths], file)
