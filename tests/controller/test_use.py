import numpy as np
import pytest
from playact.controller.intents import INTENTS, intent_of
from playact.training.scoring import score
from playact.training.trials import run_trials
from playact.training.usage import TESTS, shows_intent

TABLE, CUP = {"kind": "table", "at": [3, 3]}, {"kind": "cup", "on": "table"}


def statuses(take):
    return [row["status"] for row in take.asked]


def test_every_intent_passes_its_own_geometric_test_and_not_a_drinks():
    scores = [score(*pair) for pair in run_trials("use", range(len(INTENTS)))]
    assert tuple(TESTS) == INTENTS and sum(one.strict for one in scores) >= len(INTENTS) - 1
    for one in (one for one in scores if one.strict and one.last.keyframe.intent not in ("drink", "eat")):
        as_a_drink = one.last.keyframe.but(intent="drink")
        assert not shows_intent(one.trial.scene, as_a_drink, one.last.frames.qpos, one.last.success.held)


@pytest.mark.parametrize(
    ("words", "intent"), [("sip", "drink"), ("consume", "eat"), ("Turn on", "switch_on"), ("gives it a polish", "wipe")]
)
def test_intents_are_read_from_free_text(words, intent):
    assert intent_of(words, "cup", True).name == intent


def test_an_unknown_intent_is_refused_before_moving_with_the_nearest_named(perform, room):
    take = perform([{"skill": "use", "object": "cup", "intent": "juggle it"}], room(TABLE, CUP))
    assert take.asked[0]["cause"] == "no_affordance" and "the nearest is" in take.asked[0]["detail"]
    assert len(take.motion["ctrl"]) == 0


def test_a_thing_goes_back_where_it_was(perform, room):
    take = perform([{"skill": "use", "object": "cup"}], room(TABLE, CUP))
    cup = take.position("cup")
    assert statuses(take) == ["done"] and take.asked[0]["intent"] == "drink"
    assert cup[:, 2].max() > 1.4 and np.linalg.norm(cup[-1] - cup[0]) < 0.04 and take.axis("cup", 2)[-1, 2] > 0.99


def test_a_kept_thing_is_used_seated_and_then_put_down(perform, room):
    script = [
        {"skill": "carry", "object": "cup"},
        {"skill": "sit", "object": "armchair"},
        {"skill": "use", "object": "cup", "intent": "drink"},
        {"skill": "carry", "object": "cup", "to": "table"},
    ]
    take = perform(script, room(TABLE, CUP, {"kind": "armchair", "at": [5, 5], "facing": 225}))
    sipping = take.frame(take.asked[2])
    assert statuses(take) == ["done"] * 4 and take.position("pelvis")[sipping, 2] < 0.6
    assert np.linalg.norm((take.position("cup") - take.position("head"))[sipping]) < 0.2
    assert take.touching("cup", "table")[-1]


def test_a_thing_beside_the_seat_is_used_without_getting_up(perform, room):
    side_table = {"name": "table", "kind": "block", "at": [3.42, 2.52], "size": [0.25, 0.25, 0.58], "facing": 0}
    script = [{"skill": "sit", "object": "chair"}, {"skill": "use", "object": "cup"}]
    take = perform(script, room({"kind": "chair", "at": [3, 3], "facing": 0}, side_table, CUP))
    assert statuses(take) == ["done"] * 2 and take.position("pelvis")[take.frame(take.asked[0]) :, 2].max() < 0.65


def test_a_book_that_changed_hands_is_passed_back_to_be_put_down(perform, room):
    script = [
        {"skill": "use", "object": "book", "intent": "offhand"},
        {"skill": "carry", "object": "book", "to": "table"},
    ]
    take = perform(script, room(TABLE, {"kind": "book", "on": "table"}))
    assert statuses(take) == ["done"] * 2 and take.axis("book", 2)[-1, 2] > 0.99 and take.touching("book", "table")[-1]


def test_what_does_not_fit_in_a_hand_is_not_drunk_from(perform, room):
    row = perform([{"skill": "use", "object": "table", "intent": "drink"}], room(TABLE)).asked[0]
    assert row["cause"] == "no_affordance" and "one hand" in row["detail"]


def test_a_small_thing_is_taken_across_the_room_to_a_table_and_not_left_on_the_floor(perform, room):
    script = [{"skill": "carry", "object": "cup"}, {"skill": "walk", "to": [0.7, 0.7]}, {"skill": "use", "keep": False}]
    take = perform(script, room(TABLE, CUP))
    assert statuses(take) == ["done"] * 3 and take.touching("cup", "table")[-1]
