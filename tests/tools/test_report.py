import numpy as np
import pytest
from playact.controller.acts.program import Success
from playact.controller.fsm import Outcome
from playact.controller.script import Keyframe
from playact.tools.report import Account, row
from playact.tools.tree import Node


def node(keyframe, call, success, abandoned=()):
    return Node(None, Outcome(keyframe, None, 1, success=success, abandoned=tuple(abandoned)), 60, 0, call)


def story(rng, named, drops):
    """A director answers each failure with a substitute, or by leaving it out. Also gives how many it left."""
    plan = [Keyframe(skill=str(rng.choice(["sit", "reach"])), object=str(rng.choice(["a", "b"]))) for _ in range(6)]
    nodes, call, dropped = [], 1, 0
    while plan:
        keyframe, *plan = plan
        if rng.random() < 0.6:
            nodes.append(node(keyframe, call, Success(keyframe.object, slice(0, 1))))
            continue
        nodes.append(node(keyframe, call, None, plan))
        call += 1
        if drops and rng.random() < 0.3:
            dropped += 1
            continue
        swap = {"object": f"other_{call}", "instead_of": (keyframe.instead_of or keyframe.object) if named else None}
        plan = [keyframe.but(**swap), *(k.but(**swap) if k.object == keyframe.object else k for k in plan)]
    return nodes, dropped


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("drops", [False, True])
def test_as_much_is_owed_as_was_left_out(named, drops):
    for seed in range(300):
        nodes, dropped = story(np.random.default_rng(seed), named, drops)
        account = Account.of(nodes)
        assert (len(account.owed), len(account.script)) == (dropped, 6), seed


def test_a_row_says_when_each_phase_began_and_whether_the_caption_was_followed():
    success = Success("sofa", slice(45, 60), followed=False, phases=(("act", 0), ("hold", 45)))
    facts = row(node(Keyframe(skill="sit", caption="juggling"), 1, success))
    assert (facts["caption_followed"], facts["phases"]) == (False, {"act": 2.0, "hold": 3.5})
