import json
import lzma
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from playact.controller import body
from playact.controller.arrays import unit
from playact.controller.errors import InputError
from playact.controller.kinematics import SKULL, locate
from playact.controller.motion import pose
from playact.tools import Stage
from playact.tools.exports import export
from playact.training.corpus import Clip, mapping_of
from playact.training.examples import find_footsteps, gait_traits, looped
from playact.training.mapping import Mapping
from playact.training.retarget import retarget

TRUNK = {"Hips": "pelvis", "Spine": "spine_01", "Spine1": "spine_02", "Neck": "neck_01", "Head": "head"}
LIMBS = ("Shoulder", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot", "ToeBase")
RIGS = {
    "unreal": ("{bone}_{s}", "clavicle upperarm lowerarm hand thigh calf foot ball"),
    "rigify": ("DEF-{bone}.{S}", "shoulder upper_arm forearm hand thigh shin foot toe"),
    "biped": ("Bip01 {S} {bone}", "Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0"),
    "daz": ("{s}{bone}", "Collar Shldr ForeArm Hand Thigh Shin Foot Toe"),
    "smpl": ("{side}_{bone}", "collar shoulder elbow wrist hip knee ankle foot"),
    "acclaim": ("{s}{bone}", "clavicle humerus radius wrist femur tibia foot toes"),
}
CONVERT = """import bpy, numpy, os
from io_anim_bvh import import_bvh
numpy.bool, import_bvh.open = bool, lambda path, _: open(path)  # Debian's Blender is older than its Python
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_anim.bvh(filepath="wave.bvh", update_scene_fps=True, update_scene_duration=True)
bpy.ops.export_scene.fbx(filepath="y.fbx")
bpy.ops.export_scene.fbx(filepath="z.fbx", axis_up="Z", axis_forward="Y", global_scale=0.01)
bpy.ops.export_scene.gltf(filepath="one.glb")
bpy.ops.export_scene.gltf(filepath=os.path.abspath("apart.gltf"), export_format="GLTF_SEPARATE")
"""


def named_as(rig):
    def rename(joint):
        if joint in TRUNK:
            return TRUNK[joint]
        (pattern, bones), (side, limb) = RIGS[rig], re.fullmatch("(Left|Right)(.*)", joint).groups()
        return pattern.format(bone=bones.split()[LIMBS.index(limb)], side=side.lower(), s=side[0].lower(), S=side[0])

    return rename


def shape(poses):
    """The body's points, from the floor under the pelvis and along its heading."""
    points = pose.skeleton(poses)[0]
    return (points - points[:, :1] * [1, 1, 0]) @ pose.yawed(poses[:, pose.YAW]).as_matrix()


def test_the_character_does_what_the_performer_did(waving):
    poses, findings, joints = retarget(waving())
    points = shape(poses)
    left, right = (unit(points[:, body.FOREARMS[side]] - points[:, body.ARMS[side]]) for side in (0, 1))
    assert len(poses) == 91 and (findings["units"], findings["up"]) == ("centimetres", "+Y")
    np.testing.assert_allclose(right[45], [0, -1, 0], atol=0.01)
    np.testing.assert_allclose([left[45, 2], right[0, 2]], -np.sin(np.radians(75)), atol=0.01)
    assert points[45, body.HANDS[1], 0] > 0.2 and points[:, SKULL, 2].min() > 1.5
    assert np.abs(poses[:, pose.FOOT_LIFT]).max() < 0.005 and joints["left_hip"] == "LeftUpLeg"


@pytest.mark.parametrize(
    "written",
    [
        *({"rename": named_as(rig)} for rig in RIGS),
        {"rename": "mixamorig:{}".format},
        {"rename": str.upper},
        *({"scale": scale} for scale in (0.01, 10, 1 / 2.54, 0.177)),
        *({"axes": axes} for axes in ((90, 0, 0), (0, 0, 90), (180, 0, 0), (0, 135, 0))),
        {"orders": ("XYZ", "ZYX", "YZX", "XZY")},
        {"t_pose": True},
        {"fps": 120},
    ],
)
def test_names_units_axes_and_rates_make_no_difference(waving, written):
    plain, other = (shape(retarget(waving(**how)).poses) for how in ({}, written))
    np.testing.assert_allclose(other[:88], plain[:88], atol=0.005)


@pytest.mark.parametrize("axes", [(0, 0, 0), (90, 0, 0)])
def test_someone_who_lies_throughout_is_not_stood_up(waving, axes):
    assert shape(retarget(waving(posture="lying", axes=axes), seated=True).poses)[:, SKULL, 2].max() < 0.3


@pytest.mark.parametrize("newline", [" \r\n", "\r"])
def test_a_file_from_another_system_reads_the_same(waving, tmp_path, newline):
    text = waving().read_text().replace("\n", newline).replace("OFFSET ", "\tOffset\t")
    (tmp_path / "WAVE.BVH.xz").write_bytes(lzma.compress((text + "\r\n\r\n").encode("utf-8-sig")))
    np.testing.assert_array_equal(retarget(tmp_path / "WAVE.BVH.xz").poses, retarget(waving()).poses)


def test_a_mapping_names_joints_that_say_nothing(waving, tmp_path):
    numbers = {}
    path = waving("numbered.bvh", rename=lambda joint: numbers.setdefault(joint, f"bone{len(numbers)}"))
    with pytest.raises(InputError, match=r"left_wrist.*--mapping.*bone0, bone1"):
        retarget(path)
    ends = {f"{side} {end}": numbers[side + end] for side in ("Left", "Right") for end in ("Hand", "Foot")}
    (tmp_path / "rig.json").write_text(
        json.dumps({"Joints": ends | {"head": numbers["Head"], "chest": None}, "up": "y", "fps": 15})
    )
    halved = retarget(path, Mapping.load(tmp_path / "rig.json")).poses
    np.testing.assert_allclose(shape(halved[::2]), shape(retarget(waving()).poses)[:90], atol=0.005)


@pytest.mark.parametrize(
    ("joints", "cause"),
    [
        ({"left_wrist": "RightHand"}, "RightArm would be both the left_shoulder and the right_shoulder"),
        ({"head": "LeftFoot"}, "both the head and the left_ankle"),
        ({"left_wrist": "RightHand", "right_wrist": "LeftHand"}, "left arm is on the side of its right leg"),
    ],
)
def test_a_mapping_that_makes_no_body_is_refused(waving, joints, cause):
    with pytest.raises(InputError, match=cause):
        retarget(waving(), Mapping(joints=joints))


@pytest.mark.parametrize("kind", ["bvh", "fbx", "glb", "gltf"])
def test_a_file_of_another_kind_is_called_so(tmp_path, kind):
    (path := tmp_path / f"pointer.{kind}").write_text("oid sha256:4d7a2146\nsize 12345\n")
    with pytest.raises(InputError, match=r"it is not (BVH|FBX|glTF)"):
        retarget(path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "rows of 66 numbers"),
        (lambda text: "\n".join(text.splitlines()[:-20]), "cut short"),
        (lambda text: text.replace("}", "", 1), "not closed"),
        (lambda text: text.replace("97.700000", "nan"), "not finite"),
        (lambda text: text.replace("Frames: 91", "Frames: 99999999"), "limit"),
        (lambda text: "", "not BVH"),
    ],
)
def test_a_spoilt_file_is_refused_with_the_cause(waving, spoil, cause):
    path = waving()
    path.write_text(spoil(path.read_text()))
    with pytest.raises(InputError, match=f"wave.bvh: .*{cause}"):
        retarget(path)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder, stage = tmp_path_factory.mktemp("exported"), Stage("studio")
    stage.perform([{"skill": "walk", "style": "happy"}])
    stage.save_take(folder / "take", preview=False)
    return stage.take().qpos, {to: export(folder / "take", to) for to in ("bvh", "glb")}


@pytest.mark.parametrize("to", ["bvh", "glb"])
def test_an_exported_take_comes_back(exported, to):
    imported = shape(retarget(exported[1][to]).poses)
    performed = locate(exported[0][: len(imported), : body.NQ])[0]
    np.testing.assert_allclose(imported[..., 2], performed[..., 2], atol=0.04)
    assert np.abs(imported - shape(pose.from_qpos(exported[0][: len(imported), : body.NQ]))).mean() < 0.005


@pytest.mark.parametrize("to", ["bvh", "glb"])
def test_random_damage_never_escapes_as_a_fault(exported, tmp_path, to):
    rng, whole, refused = np.random.default_rng(0), exported[1][to].read_bytes(), 0
    for _ in range(25):
        at = rng.integers(min(len(whole), 6000))
        (path := tmp_path / f"damaged.{to}").write_bytes(whole[:at] + whole[at + rng.integers(1, 200) :])
        try:
            assert np.isfinite(retarget(path).poses).all()
        except InputError:
            refused += 1
    assert refused > 10


def test_fbx_as_text_with_pre_rotations(waving, tmp_path):
    """Its root is turned by a pre-rotation, from a Z-up rig into a Y-up file."""
    text = waving(axes=(90, 0, 0), orders=("ZYX",)).read_text()
    frames, objects, links, stack = np.loadtxt(text.splitlines()[-91:]), [], [], [0]
    ticks = ",".join(str(frame * 46186158000 // 30) for frame in range(91))
    entries = re.findall(r"(?:ROOT|JOINT) (\w+)\n\{\nOFFSET (.*)|End Site[^}]*\}|(\})", text)
    for name, offset, closing in (entry for entry in entries if any(entry)):
        if closing:
            stack.pop()
            continue
        joint, root = 100 * (len(objects) + 1), not objects
        place = "0,97.7,0" if root else offset.replace(" ", ",")
        record = f'Model: {joint}, "Model::{name}", "LimbNode" {{\nProperties70: {{\n'
        record += f'P: "Lcl Translation", "", "", "A",{place}\nP: "PreRotation", "", "", "",{-90 * root},0,0\n}}\n}}\n'
        record += f'AnimationCurveNode: {joint + 9}, "AnimCurveNode::R", "" {{\n}}\n'
        links += [f'"OO",{joint},{stack[-1]}', f'"OO",{joint + 9},2', f'"OP",{joint + 9},{joint}, "Lcl Rotation"']
        for curve, axis in enumerate("ZYX", 1):
            values = ",".join(map(str, frames[:, 3 * len(objects) + 2 + curve]))
            record += f'AnimationCurve: {joint + curve}, "AnimCurve::", "" {{\nKeyTime: *91 {{\na: {ticks}\n}}\n'
            record += f"KeyValueFloat: *91 {{\na: {values}\n}}\n}}\n"
            links.append(f'"OP",{joint + curve},{joint + 9}, "d|{axis}"')
        objects.append(record)
        stack.append(joint)
    objects += ['AnimationStack: 1, "AnimStack::Wave", "" {\n}\n', 'AnimationLayer: 2, "AnimLayer::Base", "" {\n}\n']
    connections = "".join(f"C: {link}\n" for link in [*links, '"OO",2,1'])
    (tmp_path / "wave.fbx").write_text(f"Objects: {{\n{''.join(objects)}}}\nConnections: {{\n{connections}}}\n")
    np.testing.assert_allclose(
        shape(retarget(tmp_path / "wave.fbx").poses), shape(retarget(waving()).poses), atol=0.005
    )


@pytest.mark.skipif(not shutil.which("blender"), reason="needs Blender")
def test_what_blender_writes_reads_the_same(waving, tmp_path):
    plain = shape(retarget(waving()).poses)
    own_python = os.environ | {"PATH": os.path.dirname(shutil.which("blender"))}
    subprocess.run(["blender", "-b", "--python-expr", CONVERT], cwd=tmp_path, env=own_python, check=True)
    for name in ("y.fbx", "z.fbx", "one.glb", "apart.gltf"):
        np.testing.assert_allclose(shape(retarget(tmp_path / name).poses)[:88], plain[:88], atol=0.02, err_msg=name)


def test_one_clip_as_fbx_and_as_bvh(data_folder):
    fbx, bvh = (retarget(data_folder("motions") / f"cmu/07_01.{kind}.xz").poses for kind in ("fbx", "bvh"))
    assert np.abs(shape(fbx)[:70] - shape(bvh)[1:71]).mean() < 0.005


def test_an_animation_is_chosen_by_name(data_folder):
    path = data_folder("motions") / "mesh2motion/human-addon-animations.glb.xz"
    with pytest.raises(InputError, match=r"--take.*Sleeping"):
        retarget(path)
    assert shape(retarget(path, take="flying forward").poses)[:, SKULL, 0].min() > 0.5


@pytest.mark.parametrize(
    ("name", "fps"),
    [("rocketbox/m_walk_neutral_01.fbx.xz", 30), ("accad/Male1_B3_Walk.bvh.xz", 30), ("cmu/91_29.fbx.xz", 24)],
)
def test_captured_walks_are_retargeted_upright_with_human_steps(data_folder, name, fps):
    (source, _, stem), data = name.partition("/"), data_folder("motions")
    mapping = mapping_of(data, {"file": name, "dataset": source, "fps": fps})
    poses = looped(Clip(stem.split(".")[0], source, "walk", "neutral", retarget(data / name, mapping).poses))
    assert 0.82 < np.median(poses[:, pose.HEIGHT]) < 0.9 and abs(np.median(poses[:, pose.FOOT_LIFT].min(1))) < 0.01
    assert 0.45 < gait_traits(find_footsteps(poses)).step_length < 0.75
