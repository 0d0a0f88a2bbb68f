from collections import Counter
from itertools import product

import pytest
from playact.agent.jobs import Jobs, Splits
from playact.tools import InputError


@pytest.fixture
def load(tmp_path):
    def read(text):
        (tmp_path / "jobs.yaml").write_bytes(text.encode())
        return Jobs.load(tmp_path / "jobs.yaml")

    return read


@pytest.mark.parametrize(("themes", "scenes"), list(product((1, 2, 4, 6), (1, 3, 4))))
def test_every_theme_meets_every_scene_before_any_pair_repeats(themes, scenes):
    jobs = Jobs.parse({"themes": [*"abcdef"[:themes]], "scenes": [*"wxyz"[:scenes]], "seed": 7}, "jobs")
    made = [jobs.job(number) for number in range(len(jobs))]
    assert len({(job.theme, job.scene) for job in made}) == len(made) == themes * scenes
    assert [job.seed for job in made] == list(range(7, 7 + len(made)))
    assert [job.scene for job in made[:scenes]] == jobs.scenes


@pytest.mark.parametrize(("scenes", "counts"), [(1, (1, 0, 0)), (2, (1, 0, 1)), (3, (1, 1, 1)), (50, (40, 5, 5))])
def test_scenes_are_split_by_their_shares(scenes, counts):
    splits, given = Splits(train=80, validation=10, test=10), []
    for _ in range(scenes):
        given.append(splits.next_after(given))
    assert Counter(given) == +Counter(dict(zip(("train", "validation", "test"), counts)))


def test_a_file_as_people_type_it_means_the_same(load, tmp_path):
    (tmp_path / "homes").mkdir()
    for name in ("b.yaml", "a.yaml"):
        (tmp_path / "homes" / name).touch()
    (tmp_path / "moods.txt").write_bytes("\ufeffsad\r\n\r\n# not this\r\n happy \r\n".encode())
    clean = "themes: [sad, happy]\nscenes: [studio, homes/a.yaml, homes/b.yaml]\nexports: [npz, bvh]\ncount: 1000\n"
    typed = (
        "\ufeffTheme: moods.txt\r\nSCENES:\r\n- Studio\r\n-\r\n- homes\\*.yaml\r\nexport: NPZ, .bvh\r\ncount: 1,000\r\n"
    )
    assert load(typed) == load(clean)
    assert load("themes: a\nsplits: {train: 90%, val: 10%}").splits == Splits(train=90, validation=10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("scenes: [studio]", "`themes` is missing"),
        ("themes:\n- she says: no", "theme 1: should be text. Put quotes"),
        ("themes: a\nexports: [fbx]", 'unknown format "fbx"'),
        ("themes: a\nexports: [{to: gif, fps: 100}]", "from 1 to 50"),
        ("themes: a\nexports: [npz, npz]", "npz twice"),
        ("themes: a\ncount: 0", "count: should be greater"),
        ("themes: a\ncount: 1.000", "count: should be a whole number"),
        ("themes: a\ncount: yes", "count: should be"),
        ("themes: a\ncount: 2000000", "count: should be less"),
        ("themes: a\ncuont: 2", 'Did you mean "count"'),
        ("themes: none.txt", "none.txt: No such file"),
    ],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)
