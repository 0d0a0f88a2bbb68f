from dataclasses import replace

import numpy as np
import pytest
from playact.controller import STYLES, Keyframe, Situation, Worlds, body, load_scene
from playact.controller.motion import pose
from playact.training.quality import jerk, skating


def statuses(take):
    return [row["status"] for row in take.asked]


@pytest.mark.parametrize("style", STYLES)
def test_walks_to_a_point_and_faces_the_way_asked(perform, room, style):
    take = perform([{"skill": "walk", "to": [4.5, 4], "via": [[4.5, 1.5]], "facing": 180, "style": style}], room())
    pelvis = take.position("pelvis")
    assert np.linalg.norm(pelvis[-1, :2] - [4.5, 4]) < 0.15
    assert np.linalg.norm(pelvis[:, :2] - [4.5, 1.5], axis=1).min() < 0.35
    assert take.axis("pelvis", 0)[-1, 0] < -0.85
    assert pelvis[:, 2].min() > 0.75


def test_walking_neither_skates_nor_shakes(perform, room):
    stops = [[5, 1], [5, 5], [1, 5], [4, 2], [1, 1]] * 4
    walks = [{"skill": "walk", "to": stop, "style": style} for stop, style in zip(stops, STYLES * 2)]
    qpos = perform(walks, room()).motion["qpos"]
    assert skating(qpos).mean() < 0.02
    assert jerk(qpos).mean() < 2 * 76  # that of clean captured walks


@pytest.mark.parametrize(("caption", "axis", "along"), [("walking backwards", 0, -1), ("side-stepping", 1, -1)])
def test_walks_without_facing_the_way(perform, room, caption, axis, along):
    take = perform([{"skill": "walk", "to": [3.5, 1], "caption": caption}], room())
    halfway = np.abs(take.position("pelvis")[:, 0] - 2.3).argmin()
    assert statuses(take) == ["done"] and along * take.axis("pelvis", axis)[halfway, 0] > 0.85


def test_walks_through_a_narrow_door_and_over_its_threshold(perform, room):
    sill = {"name": "sill", "kind": "block", "at": [3, 3], "facing": 0, "size": [0.7, 0.12, 0.025]}
    rug = {"kind": "rug", "at": [4.6, 3.5], "facing": 0, "size": [2, 1.5, 0.015]}
    scene = room(sill, rug, walls=[{"from": [3, 0], "to": [3, 6]}], doors=[{"at": [3, 3], "width": 0.7}])
    take = perform([{"skill": "walk", "to": [4.6, 3.6]}], scene)
    assert np.linalg.norm(take.position("pelvis")[-1, :2] - [4.6, 3.6]) < 0.15


def test_idles_in_place_or_pacing(perform, room):
    take = perform([{"skill": "idle", "seconds": 4}, {"skill": "idle", "caption": "pace around nervously"}], room())
    strayed = np.linalg.norm(take.position("pelvis")[:, :2] - [1, 1], axis=1)
    assert take.asked[0]["end"] == pytest.approx(4, abs=0.1)
    assert strayed[:120].max() < 0.15 and strayed[120:].max() > 0.9 and strayed[-1] < 0.2


@pytest.mark.parametrize(
    ("kind", "height"), [("armchair", 0.33), ("sofa", 0.42), ("chair", 0.47), ("bed", 0.55), ("stool", 0.76)]
)
def test_sits_and_gets_up(perform, room, kind, height):
    seat = {"kind": kind, "at": [4, 4], "facing": 200, "seat_height": height}
    take = perform([{"skill": "sit", "object": kind, "seconds": 2}, {"skill": "getup"}], room(seat))
    pelvis, hold = take.position("pelvis"), slice(*(take.frame(take.asked[0], moment) for moment in ("reached", "end")))
    assert hold.stop - hold.start >= 60
    np.testing.assert_allclose(pelvis[hold, 2], height + 0.1, atol=0.03)
    assert (take.touching("pelvis", kind) | take.touching("thigh", kind))[hold].all()
    assert pelvis[-30:, 2].min() > 0.82 and not take.touching("pelvis", kind)[-30:].any()


def test_sits_sideways_into_a_chair_at_a_table_and_reaches_from_it(perform, room):
    table = {"kind": "table", "at": [3.82, 3], "facing": 180, "size": [1.8, 0.8, 0.74]}
    scene = room(
        {"kind": "chair", "at": [3, 3], "facing": 0}, table, {"kind": "cup", "on": "table", "at": [3.56, 2.84]}
    )
    take = perform(
        [{"skill": "sit", "object": "chair"}, {"skill": "reach", "object": "cup"}, {"skill": "getup"}], scene
    )
    assert [row["skill"] for row in take.report["keyframes"]] == ["walk", "sit", "reach", "getup"]
    assert statuses(take) == ["done"] * 3
    touch = take.frame(take.asked[1]) + 5
    assert take.axis("pelvis", 1)[touch, 1] > 0.9 and take.position("pelvis")[touch, 2] < 0.6
    assert take.touching("hand", "cup")[touch]


@pytest.mark.parametrize(("hand", "elevation"), [("left", 0.3), ("right", 1.1), ("left", 1.82)])
def test_reaches_with_either_hand_at_any_height(perform, room, hand, elevation):
    switch = {"name": "switch", "kind": "block", "at": [5.95, 3], "size": [0.2, 0.1, 0.14], "elevation": elevation}
    take = perform([{"skill": "reach", "object": "switch", "hand": hand, "seconds": 1}], room(switch))
    reached = take.frame(take.asked[0])
    assert take.touching(f"{hand}_hand", "switch")[reached + 1 : reached + 30].all()
    assert take.position(f"{hand}_hand")[reached + 15, 2] == pytest.approx(elevation + 0.07, abs=0.12)


@pytest.mark.parametrize(
    ("kind", "caption", "left_up"),
    [("bed", None, 0), ("bed", "on her left side", -1), ("sofa", None, 0), ("sofa", "on his right side", 1)],
)
def test_lies_down_and_gets_up(perform, room, kind, caption, left_up):
    lie = {"skill": "lie", "object": kind, "caption": caption}
    take = perform([lie, {"skill": "getup"}], room({"kind": kind, "at": [3.5, 3.5], "facing": 270}))
    assert statuses(take) == ["done", "done"]
    lying = take.frame(take.asked[0], "end")
    head, feet = (take.position(name)[lying] for name in ("head", "left_foot"))
    assert 0.42 < feet[2] < 0.75 and 0.42 < head[2] < 0.8
    assert take.axis("pelvis", 1)[lying, 2] == pytest.approx(left_up, abs=0.3)
    assert kind == "sofa" or head[1] > feet[1] + 1.1  # the pillows are to the north
    assert take.position("pelvis")[-1, 2] > 0.82


@pytest.mark.parametrize(
    "piece",
    [
        {"kind": "bed", "size": [1.5, 2.05, 1.05], "seat_height": 0.65},  # the feet hang
        {"kind": "sofa", "size": [1.95, 0.9, 0.85]},  # the knees stay bent
    ],
)
def test_lies_on_a_high_bed_and_a_short_sofa(perform, room, piece):
    take = perform([{"skill": "lie", "object": piece["kind"]}, {"skill": "getup"}], room(piece | {"at": [3.5, 3.5]}))
    assert statuses(take) == ["done", "done"]
    lying = take.frame(take.asked[0], "end")
    assert take.axis("pelvis", 0)[lying, 2] > 0.8 and take.touching("pelvis", piece["kind"])[lying]


def test_goes_from_sitting_to_lying_and_back_without_standing(perform, room):
    take = perform(
        [{"skill": skill, "object": "bed"} for skill in ("sit", "lie", "sit")], room({"kind": "bed", "at": [4, 4]})
    )
    assert statuses(take) == ["done"] * 3
    assert take.position("pelvis")[take.frame(take.asked[0]) :, 2].max() < 0.7
    assert take.position("head")[-1, 2] > 0.95


def test_carries_a_box_from_the_floor_through_a_door_by_friction_alone(perform):
    take = perform([{"skill": "carry", "object": "box", "to": "table"}], "apartment")
    box = take.position("box")
    assert "eq_active" not in take.motion
    assert box[0, 2] < 0.15 and box[-1, 2] == pytest.approx(0.74 + 0.12, abs=0.01) and box[-1, 0] > 7
    assert take.touching("box", "table")[-10:].all() and not take.touching("hand", "box")[-10:].any()


def test_a_small_thing_stays_in_one_hand_until_both_are_needed(perform):
    take = perform(
        [
            {"skill": "carry", "object": "cup", "hand": "left"},
            {"skill": "sit", "object": "armchair"},
            {"skill": "carry", "object": "box"},
        ]
    )
    assert statuses(take) == ["done"] * 3
    cup, gripped = take.position("cup"), take.motion["eq_active"].any(1)
    seated = take.frame(take.asked[1])
    assert gripped[seated] and np.linalg.norm(cup - take.position("left_hand"), axis=1)[seated] < 0.15
    assert take.touching("left_hand", "cup")[gripped.argmax()]
    assert [row["object"] for row in take.report["keyframes"] if row["skill"] == "carry" and row["inserted"]] == ["cup"]
    assert not gripped[-1] and take.axis("cup", 2)[-1, 2] > 0.99 and take.position("box")[-1, 2] > 0.8


@pytest.mark.parametrize(
    ("objects", "keyframe", "cause", "detail"),
    [
        ([{"kind": "box", "at": [4, 4], "mass": 40}], {"skill": "carry", "object": "box"}, "too_heavy", "40 kg"),
        (
            [{"kind": "shelf", "at": [5.8, 4], "height": 0.3, "elevation": 2.6}],
            {"skill": "reach", "object": "shelf"},
            "out_of_reach",
            "m up",
        ),
        ([{"kind": "lamp", "at": [4, 4]}], {"skill": "sit", "object": "lamp"}, "no_affordance", "no seat"),
        ([{"kind": "sofa", "at": [4, 4], "facing": 0}], {"skill": "walk", "to": [4.4, 4]}, "no_path", "for sofa"),
        ([{"kind": "lamp", "at": [4, 4]}], {"skill": "walk", "to": [9, 9]}, "no_path", "no way"),
        (
            [{"kind": "cup", "at": [4, 4]}],
            {"skill": "use", "object": "cup", "intent": "levitate"},
            "no_affordance",
            "no intent known",
        ),
        (
            [{"kind": "box", "at": [4, 4]}, {"kind": "wardrobe", "at": [5.6, 2]}],
            {"skill": "carry", "object": "box", "to": "wardrobe"},
            "out_of_reach",
            "wardrobe",
        ),
        (
            [{"kind": "armchair", "at": [4, 4], "facing": 270}, {"kind": "counter", "at": [4, 3.2], "facing": 90}],
            {"skill": "sit", "object": "armchair"},
            "blocked",
            "blocked by counter",
        ),
    ],
)
def test_what_cannot_be_done_is_refused_before_moving(perform, room, objects, keyframe, cause, detail):
    take = perform([keyframe], room(*objects))
    (row,) = take.report["keyframes"]
    assert (row["skill"], row["status"], row["cause"]) == (keyframe["skill"], "failed", cause) and detail in row[
        "detail"
    ]
    assert len(take.motion["ctrl"]) == 0 and take.report["status"] == "failed"


@pytest.mark.parametrize(("retries", "status", "tries"), [(3, "done", 2), (0, "failed", 1)])
def test_a_hidden_obstacle_costs_a_try_that_the_take_leaves_out(perform, room, retries, status, tries):
    scene = room({"name": "crate", "kind": "block", "at": [3, 3], "hidden": True})
    take = perform([{"skill": "walk", "to": [5, 5]}], scene, retries=retries)
    assert (take.asked[0]["status"], take.asked[0]["tries"]) == (status, tries)
    assert not take.touching("", "crate").any()


def test_a_batch_of_worlds_does_what_each_does_alone():
    scenes, script = (
        [load_scene("studio"), load_scene("apartment")],
        [Keyframe(skill="sit", object="armchair", seconds=0.5)],
    )

    def ends(scenes):
        worlds = Worlds(scenes)
        results = worlds.run([worlds.perform(i, Situation.opening(scene), script, 0) for i, scene in enumerate(scenes)])
        return [outcomes[-1].frames.qpos[-1, :3] for outcomes in results]

    np.testing.assert_allclose(ends(scenes), [*ends(scenes[:1]), *ends(scenes[1:])], atol=0.03)


def test_feet_that_have_crept_apart_step_back_into_a_stance(room):
    start = Situation.opening(room())
    splayed = start.pose.copy()
    splayed[pose.FOOT_PLACE[:, 2]] += [0.4, -0.4]
    worlds = Worlds([start.scene])
    worlds.physics.restore(0, start.state)
    worlds.physics.qpos(0)[: body.NQ] = pose.to_qpos(splayed[None])[0]
    start = replace(start, pose=splayed, state=worlds.physics.save(0))
    ((outcome,),) = worlds.run([worlds.perform(0, start, [Keyframe(skill="idle", seconds=1)], 0)])
    assert abs(np.subtract(*pose.from_qpos(outcome.frames.qpos[-1:])[0, pose.FOOT_PLACE[:, 2]])) < 0.45


@pytest.mark.parametrize("width", [0.8, 0.95, 1.1])
def test_nobody_rolls_off_a_narrow_bed(perform, room, width):
    bed = {"kind": "bed", "at": [3.5, 3.5], "facing": 270, "size": [width, 2.05, 0.9], "seat_height": 0.42}
    take = perform([{"skill": "lie", "object": "bed", "caption": "on one side"}], room(bed), retries=0)
    assert statuses(take) == ["done"] and abs(take.position("head")[-1, 0] - 3.5) < width / 2
    assert width < 0.9 or abs(take.axis("pelvis", 1)[-1, 2]) > 0.8


def test_a_reach_is_not_made_with_an_elbow_against_a_wall(perform):
    take = perform([{"skill": "reach", "object": "shelf", "style": "angry", "seconds": 2}], "apartment", retries=0)
    assert take.asked[0]["status"] == "done"


@pytest.mark.parametrize(
    "deed",
    [{"skill": "reach", "object": "lamp"}, {"skill": "use", "object": "cup"}, {"skill": "carry", "object": "cup"}],
)
def test_a_hand_is_steered_only_once_a_posture_has_been_left(perform, deed):
    there = {"skill": "use", "object": "cup"} if deed["object"] == "cup" else deed
    take = perform([there, {"skill": "idle", "caption": "arms crossed", "seconds": 2}, deed])
    assert take.report["status"] == "completed" and take.asked[1]["caption_followed"]
    assert take.touching("hand", deed["object"])[take.frame(take.asked[2], "start") :].any()


@pytest.mark.parametrize(("caption", "facing"), [("arms spread", 90), ("arms raised", 180)])
def test_an_arm_is_not_pushed_through_a_wall(perform, room, caption, facing):
    take = perform([{"skill": "idle", "caption": caption}], room(start={"at": [0.4, 2], "facing": facing}), retries=0)
    assert statuses(take) == ["done"]
    assert min(take.position(hand)[:, 0].min() for hand in ("left_hand", "right_hand")) > 0


@pytest.mark.parametrize("seed", range(2))
def test_an_elbow_does_not_lever_someone_over_on_a_sofa(perform, room, seed):
    keyframe = {"skill": "lie", "object": "sofa", "caption": "hands on the belly", "seed": seed}
    take = perform([keyframe], room({"kind": "sofa", "at": [3.5, 3.5]}), retries=0)
    assert statuses(take) == ["done"] and take.axis("actor_chest", 0)[-1, 2] > 0.9


def test_steps_back_from_a_table_to_gesture_and_not_merely_to_wait(perform, room):
    scene = room({"kind": "table", "at": [3, 3], "facing": 0}, {"kind": "cup", "on": "table"})
    for caption, moves in (("stretching", True), (None, False)):
        take = perform([{"skill": "reach", "object": "cup"}, {"skill": "idle", "caption": caption}], scene, retries=0)
        gaps = np.linalg.norm(take.position("pelvis")[[take.frame(take.asked[0], "end"), -1], :2] - 3, axis=1)
        assert statuses(take) == ["done", "done"] and (gaps[1] - gaps[0] > 0.12) == moves
