import numpy as np
import pytest
from playact.agent import Agent
from playact.controller.own import Facts, header, skills_folder
from playact.tools import Stage
from safetensors.numpy import save_file

TAUGHT = [
    Facts(name="kick", caption="kicks high", like="walk", seconds=2),
    Facts(name="bow", caption="bends at the waist", like="walk", seconds=2),
    Facts(name="stand_on_one_leg", caption="balances", like="walk", seconds=4),
    Facts(name="sprawl", caption="sprawls about", like="sit", seconds=4),
    Facts(name="gulp", caption="gulps down a drink", like="carry", seconds=4),
    Facts(name="selfie", caption="poses for a phone", like="carry", seconds=4),
    Facts(name="walk", style="sneaky", caption="creeps along", like="walk", seconds=4, gait=True),
]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("kick, then sit on the sofa", ["kick", "sit sofa"]),
        ("do a bow", ["bow"]),
        ("stand on one leg by the table", ["stand_on_one_leg table"]),
        ("sprawl on the armchair", ["sprawl armchair"]),
        ("go to the sofa, then gulp", ["walk sofa", "gulp cup"]),
        ("do a selfie", ["selfie phone"]),
        ("walk sneakily to the bed", ["walk bed sneaky"]),
    ],
)
def test_the_offline_director_knows_what_the_user_has_taught(said, expected):
    skills_folder().mkdir(parents=True)
    for facts in TAUGHT:
        save_file({"clip": np.zeros(1)}, skills_folder() / f"{facts.id}.safetensors", header(facts))
    keyframes = [k for k in Agent(Stage("apartment")).plan(said).keyframes if not k.inserted]
    assert [f"{k} {k.style or ''}".removesuffix("neutral").strip() for k in keyframes] == expected
