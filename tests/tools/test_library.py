import json
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from playact.agent.writer import Writer
from playact.cli.main import app
from playact.controller import STYLES, load_scene
from playact.controller.sentences import embed_sentences
from playact.controller.text import embed
from playact.tools import InputError, Library, Stage, Unavailable, keys
from playact.tools.library import default_library, shipped_library
from playact.tools.proving import prove
from playact.tools.shelves import user_folder
from qdrant_client import QdrantClient, models
from typer.testing import CliRunner

BEES = "summary: A beekeeper admires the first jar of honey.\nstyle: happy\nkeyframes: [{skill: reach, object: lamp}]\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYACT_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("QDRANT_URL", raising=False)


def library(*arguments):
    return CliRunner().invoke(app, ["library", *map(str, arguments)], catch_exceptions=False)


def test_every_style_has_forty_scripts_and_no_two_are_alike():
    labels = shipped_library().labels
    counts = Counter(label.style for label in labels)
    assert set(counts) == set(STYLES) and min(counts.values()) >= 40
    vectors = keys.script_keys(labels)
    assert (vectors @ vectors.T - np.eye(len(labels))).max() < 0.7
    assert len({tuple(script.styled()) for script in shipped_library().scripts.values()}) == len(labels)


def test_the_shipped_keys_are_those_of_the_shipped_scripts(monkeypatch):
    """If not, run `python benchmarks/search.py --ship-keys`."""
    labels = shipped_library().labels
    fresh = keys._embedded(labels[:2], keys._shipped()["centre"])
    monkeypatch.setattr(keys, "_embedded", None)
    monkeypatch.setenv("PLAYACT_CACHE", str(user_folder()))
    assert keys.script_keys(labels)[:2] == pytest.approx(np.array([*fresh.values()]), abs=1e-3)


def test_a_script_of_each_style_is_performed_as_it_is_written():
    scene, scripts = load_scene("apartment"), shipped_library().scripts
    assert [prove(script, scene).trouble for script in list(scripts.values())[7 :: len(scripts) // len(STYLES)]] == [
        None
    ] * len(STYLES)


@pytest.mark.parametrize(
    ("query", "style", "best"),
    [
        ("she can't find her keys", "hurried", "lost_keys"),
        ("a pounding head after last night's beer", None, "hangover"),
        ("anxiously expecting a phone call", None, "waiting_for_a_call"),
    ],
)
def test_search_finds_the_apt_script_within_a_style(query, style, best):
    matches = shipped_library().search(query, style, 3)
    assert len(matches) == 3 and matches[0].id == best
    assert not style or all(match.script.style == style for match in matches)


@pytest.mark.parametrize("encode", [embed, embed_sentences])
def test_an_embedding_does_not_depend_on_its_batch(tmp_path, monkeypatch, encode):
    vectors = []
    for folder, texts in (("a", ["a nap"]), ("b", ["a nap", "a much longer sentence " * 200])):
        monkeypatch.setenv("PLAYACT_CACHE", str(tmp_path / folder))
        vectors.append(encode(texts)[0])
    assert np.linalg.norm(vectors[0]) == pytest.approx(1) and vectors[0] @ vectors[1] > 0.9999


def test_composing_fits_scripts_to_the_furniture(room):
    stage = Stage(room({"name": "pew", "kind": "bench", "at": [4, 4]}))
    plan = stage.compose_script(["film_night", {"skill": "idle", "seconds": 1}])  # it has a television and a sofa
    assert [str(keyframe) for keyframe in plan.keyframes] == ["walk pew", "sit pew", "idle"]


def test_nothing_is_left_on_a_bed_that_is_lain_on_later():
    def places(*parts):
        return [keyframe.to for keyframe in Stage().compose_script(parts).keyframes if keyframe.to]

    assert places("laundry_day") == ["bed"] and places("laundry_day", "lights_out") == ["table"]


def test_a_script_that_is_added_is_listed_found_and_composed(tmp_path):
    (tmp_path / "First Honey.yaml").write_text(BEES)
    assert library("add", tmp_path / "First Honey.yaml").exit_code == 0
    assert [row["id"] for row in json.loads(library("list", "--mine", "--json").stdout)] == ["first_honey"]
    assert json.loads(library("search", "keeping bees", "--json").stdout)[0]["id"] == "first_honey"
    assert str(Stage("studio").compose_script(["first_honey"]).keyframes[-1]) == "reach lamp"
    assert library("prove", "first_honey").stdout.startswith("1 of 1 were performed")


def test_adding_loses_nothing_and_keeps_out_what_fails(tmp_path):
    (tmp_path / "bees.yaml").write_text(BEES)
    library("add", tmp_path / "bees.yaml")
    (tmp_path / "bees.yaml").write_text(BEES.replace("happy", "sad"))
    with pytest.raises(InputError, match=r"already in .*--replace"):
        library("add", tmp_path / "bees.yaml")
    assert default_library()["bees"].style == "happy"
    library("add", tmp_path / "bees.yaml", "--replace")
    assert default_library()["bees"].style == "sad"
    many = {"../../up": {"summary": "Waiting.", "keyframes": [{"skill": "idle"}]}}
    many["perch"] = {"summary": "Sitting on a lamp.", "keyframes": [{"skill": "sit", "object": "lamp"}]}
    (tmp_path / "many.json").write_text(json.dumps(many))
    assert library("add", tmp_path / "many.json").exit_code == 1
    assert sorted(path.name for path in user_folder().iterdir()) == ["bees.yaml", "up.yaml"]


def test_a_bad_file_in_the_users_folder_is_named():
    user_folder().mkdir(parents=True)
    (user_folder() / "mine.yaml").write_text("keyframes: [{skill: idle}]")
    with pytest.raises(InputError, match=r"mine.yaml: `summary` is missing"):
        default_library()


def test_of_what_a_model_writes_only_the_valid_new_and_performable_is_kept():
    def script(summary, skill, thing):
        return json.dumps({"id": "long_day", "summary": summary, "keyframes": [{"skill": skill, "object": thing}]})

    replies = [
        "Sorry, I can't.",
        f"Here:\n```json\n[{script('Coming home exhausted, and sinking into the couch.', 'sit', 'sofa')},"
        f"{script('Too weak to juggle.', 'juggle', 'cup')}, {script('Perching like a parrot.', 'sit', 'lamp')},"
        f'{script("A blacksmith rests after shoeing horses.", "sit", "chair")}, {{"summary": "cut sho',
        f'{{"scripts": [{script("A blacksmith is resting after shoeing the horses.", "sit", "sofa")}]}}',
    ]
    prompts = []
    drafts = list(Writer(lambda prompt: prompts.append(prompt) or replies.pop(0), Stage("studio")).write("tired", 2))
    faults = [draft.fault for draft in drafts]
    assert [fault and fault.split()[0] for fault in faults] == ["no", "too", "long_day_2,", "sit", None, "too"]
    assert faults[3] in prompts[2] and "- armchair: walk, sit" in prompts[0]
    assert [path.name for path in user_folder().iterdir()] == ["long_day_2.yaml"]
    assert default_library()["long_day_2"].style == "tired"


@pytest.fixture
def qdrant(monkeypatch):
    """Qdrant's REST interface on loopback, over its own in-memory engine. Lists the ids that were uploaded."""
    engine, uploaded = QdrantClient(":memory:"), []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            _, _, name, *rest = self.path.partition("?")[0].split("/")
            if self.headers.get("api-key") == "wrong":
                return self.send_error(401)
            if rest == ["exists"]:
                result = {"exists": engine.collection_exists(name)}
            elif not rest:
                result = engine.create_collection(name, models.CreateCollection(**body).vectors)
            elif self.command == "PUT":
                uploaded.extend(body["batch"]["ids"])
                result = engine.upsert(name, models.PointsBatch(**body).batch).model_dump()
            elif rest == ["points"]:
                result = [point.model_dump() for point in engine.retrieve(name, body["ids"])]
            else:
                only = models.QueryRequest(**body).filter
                result = engine.query_points(
                    name, body["query"]["nearest"], query_filter=only, limit=body["limit"]
                ).model_dump()
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"result": result}).encode())

        do_GET = do_PUT = do_POST = answer

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("QDRANT_URL", f"http://127.0.0.1:{server.server_port}")
        yield uploaded
        server.shutdown()


@pytest.mark.filterwarnings("ignore:Api key is used with an insecure connection")
def test_a_server_holds_each_key_once_and_shows_each_user_only_their_own(qdrant, monkeypatch):
    scripts = {name: shipped_library()[name] for name in ("hangover", "karaoke", "lost_keys")}
    assert Library(scripts).search("a sore head after drinking")[0].id == "hangover"
    del scripts["hangover"]
    assert {match.id for match in Library(scripts).search("a sore head after drinking")} == {*scripts}
    assert len(qdrant) == 3
    monkeypatch.setenv("QDRANT_API_KEY", "wrong")
    with pytest.raises(Unavailable, match="refused the key"):
        Library(scripts).search("a sore head after drinking")
