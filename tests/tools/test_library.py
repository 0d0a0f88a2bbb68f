from collections import Counter

import numpy as np
import pytest
from playact.controller import STYLES
from playact.controller.text import embed
from playact.tools import Stage
from playact.tools.library import shipped_library


def test_every_style_has_scripts_that_fit_the_apartment():
    scripts, stage = shipped_library().scripts.values(), Stage("apartment")
    counts = Counter(script.style for script in scripts)
    assert set(counts) == set(STYLES) and min(counts.values()) >= 5
    assert stage.check_script(keyframe for script in scripts for keyframe in script.keyframes) == []


@pytest.mark.parametrize(
    ("query", "style", "best"),
    [
        ("she can't find her keys", "hurried", "lost_keys"),
        ("time for bed", "tired", "lights_out"),
        ("anxiously expecting a phone call", None, "waiting_for_a_call"),
    ],
)
def test_search_finds_the_apt_script_within_a_style(query, style, best):
    matches = shipped_library().search(query, style, 3)
    assert len(matches) == 3 and matches[0].id == best
    assert not style or all(match.script.style == style for match in matches)


def test_an_embedding_does_not_depend_on_its_batch(tmp_path, monkeypatch):
    vectors = []
    for folder, texts in (("a", ["a nap"]), ("b", ["a nap", "a much longer sentence " * 40])):
        monkeypatch.setenv("PLAYACT_CACHE", str(tmp_path / folder))
        vectors.append(embed(texts)[0])
    assert np.linalg.norm(vectors[0]) == pytest.approx(1) and vectors[0] @ vectors[1] > 0.9999


def test_composing_fits_scripts_to_the_furniture(room):
    stage = Stage(room({"name": "pew", "kind": "bench", "at": [4, 4]}))
    plan = stage.compose_script(["film_night", {"skill": "idle", "seconds": 1}])  # it has a television and a sofa
    assert [str(keyframe) for keyframe in plan.keyframes] == ["walk pew", "sit pew", "idle"]
