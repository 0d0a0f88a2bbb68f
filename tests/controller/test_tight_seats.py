import numpy as np
import pytest
from playact.tools import Stage

TABLE = {"kind": "table", "at": [3.4, 3], "facing": 180, "size": [1.6, 0.8, 0.75]}  # its edge is at x = 3


def chair(under, facing=0):
    return {"kind": "chair", "at": [2.75 + under, 3], "facing": facing, "size": [0.45, 0.5, 0.88]}


@pytest.mark.parametrize(("under", "facing"), [(0.0, 0), (0.09, 14), (0.09, -14)])
def test_sits_sideways_on_a_chair_that_leaves_no_room_to_turn(perform, room, under, facing):
    take = perform(
        [{"skill": "sit", "object": "chair"}, {"skill": "walk", "to": [1, 1]}], room(chair(under, facing), TABLE)
    )
    assert [row["status"] for row in take.asked] == ["done", "done"]
    seated = take.frame(take.asked[0]) + 30
    assert take.touching("pelvis", "chair")[seated] and take.position("pelvis")[seated, 2] < 0.62
    assert abs(take.axis("pelvis", 1)[seated, 0]) > 0.8  # the hips point at the table


def test_keeps_upright_on_a_sideways_seat(perform, room):
    sit = {"skill": "sit", "object": "chair", "caption": "head in hands", "seconds": 4}
    take = perform([sit, {"skill": "getup"}], room(chair(0.09, 14), TABLE))
    assert [(row["status"], row["tries"]) for row in take.asked] == [("done", 1)] * 2
    assert take.position("head")[take.frame(take.asked[0]) + 90, 2] > 1.1


def test_does_not_squeeze_onto_a_chair_with_a_full_hand(room):
    stage = Stage(room(chair(0.09, 14), TABLE, {"kind": "table", "at": [1, 4]}, {"kind": "book", "on": "table_2"}))
    result = stage.perform([{"skill": "carry", "object": "book"}, {"skill": "sit", "object": "chair"}])
    assert result["failure"]["cause"] == "blocked" and stage.situation.held and not stage.situation.rest


def test_a_chair_that_is_pushed_in_is_blocked_by_its_table(room):
    scene = room(chair(0.25), TABLE, {"kind": "vase", "on": "table", "at": [3.1, 3]})
    assert Stage(scene).describe_scene()["objects"][0]["unusable"]["sit"] == "chair is blocked by table"


@pytest.mark.parametrize("y", [2.7, 3.0, 3.3])
def test_sits_clear_of_what_lies_on_a_sofa(perform, room, y):
    sofa = {"kind": "sofa", "at": [4, 3], "facing": 180, "size": [2.2, 0.9, 0.85]}
    take = perform([{"skill": "sit", "object": "sofa"}], room(sofa, {"kind": "book", "on": "sofa", "at": [3.8, y]}))
    assert take.asked[0]["status"] == "done"
    assert np.ptp(take.position("book"), axis=0).max() < 0.005
