import asyncio
import json
import random
import string
import threading
from io import BytesIO

import jsonschema
import numpy as np
import pytest
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from openai.lib._pydantic import _ensure_strict_json_schema
from PIL import Image
from playact.tools import TOOLS, OpenAIFunctions, Stage, Toolbox, briefs, call_tool, langchain_tools

WAIT = {"keyframes": [{"skill": "idle", "seconds": 0.5}]}


@pytest.fixture
def toolbox(tmp_path):
    (tmp_path / "work").mkdir()
    return Toolbox("studio", workspace=tmp_path / "work")


@pytest.fixture(scope="module")
def count():
    """Tokens, as a small model reads them."""
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json"))
    except OSError:
        pytest.skip("needs SmolLM2's tokenizer, from Hugging Face")
    compiled = tokenizer.compile()
    return lambda text: len(compiled.encode(text).ids)


def parts(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])):
        yield from parts(inner)


def test_the_eleven_tools_have_flat_schemas_that_strict_mode_accepts(toolbox):
    assert sorted(TOOLS) == [
        *("act", "check_script", "compose_script", "describe_scene", "get_state", "load_scene", "perform", "rewind"),
        *("save_take", "search_scripts", "snapshot"),
    ]
    strict, plain = OpenAIFunctions(toolbox), OpenAIFunctions(toolbox, strict=False)
    assert [{"type": "function", **tool["function"]} for tool in strict.chat] == strict.responses
    for tool in (*strict.responses, *plain.responses):
        jsonschema.Draft202012Validator.check_schema(schema := tool["parameters"])
        assert ("stage" in schema["properties"]) == (tool["name"] != "load_scene")
        for part in parts(schema):
            assert isinstance(part["type"], str) and not {"anyOf", "oneOf", "allOf", "$ref"} & set(part)
    for schema in (tool["parameters"] for tool in strict.responses):
        copy = json.loads(json.dumps(schema))
        assert _ensure_strict_json_schema(copy, path=(), root=copy) == schema  # the SDK finds nothing to mend


def test_a_strict_model_can_leave_every_option_unset(toolbox):
    def filled(schema, given):
        if schema["type"] == "object":
            return {name: filled(part, given.get(name)) for name, part in schema["properties"].items()}
        if schema["type"] == "array":
            return [filled(schema["items"], item) for item in given or []]
        return "-" if given is None else given

    functions = OpenAIFunctions(toolbox)
    schemas = {tool["name"]: tool["parameters"] for tool in functions.responses}
    calls = [("compose_script", {"parts": [{"skill": "idle", "seconds": "1"}]}), ("perform", {}), ("snapshot", {})]
    output = []
    for name, given in [*calls, ("save_take", {})]:
        jsonschema.validate(arguments := filled(schemas[name], given), schemas[name])
        output.append({"type": "function_call", "call_id": name, "name": name, "arguments": json.dumps(arguments)})
    _, performed, seen, saved = functions.answer(response := {"id": "one", "output": output})
    assert json.loads(performed["output"])["done"] == ["idle"] and json.loads(saved["output"])["status"] == "completed"
    assert seen["output"][1]["image_url"].startswith("data:image/png") and seen["call_id"] == "snapshot"
    functions.answer(response)  # sent again, as after a crash
    assert len(toolbox.stage().nodes()) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        '{"keyframes": [{"skill": "sit", "object": "sofa"}]}',
        json.dumps(json.dumps({"keyframes": [{"skill": "sit", "object": "sofa"}]})),
        {"keyframes": '[{"skill": "sit", "object": "sofa"}]', "stage": None},
        {"keyframes": ['{"skill": "sit", "object": "sofa"}'], "stage": "null"},
        {"keyframes": {"skill": "Sit", "object": "Sofa", "seconds": "2", "hand": None}},
        {"keyframes": '{"keyframes": [{"skill": "sit", "object": "sofa"}]}'},
        {"keyframes": ["sit sofa"]},
    ],
)
def test_arguments_are_read_as_small_models_send_them(toolbox, arguments):
    assert toolbox.call("check_script", arguments).result == {"problems": []}
    lying = json.loads(json.dumps(arguments).lower().replace("sit", "lie").replace("sofa", "lamp"))
    assert toolbox.call("check_script", lying).result["problems"][0]["cause"] == "no_affordance"


def test_any_nonsense_is_answered_and_blamed_on_the_caller(toolbox, caplog):
    rng = random.Random(0)
    junk = [
        None,
        -1,
        1e999,
        10**30,
        "",
        "[",
        "[" * 5000,
        "\0",
        "\ud800",
        True,
        {},
        [],
        [[]],
        [3],
        {"skill": 3},
        "é" * 9000,
    ]
    for name in sorted(set(TOOLS) - {"search_scripts", "snapshot"}):
        keys = [*toolbox.parameters(name)["properties"], "stray"]
        for arguments in [*junk[:9], *({key: rng.choice(junk) for key in rng.sample(keys, 2)} for _ in range(25))]:
            assert toolbox.call(name, arguments).text.encode()
    assert not caplog.records and not toolbox.stage().nodes()
    assert 'Did you mean "perform"' in toolbox.call("preform").result["error"]


def test_a_failure_gives_its_cause_and_alternatives(toolbox):
    reply = toolbox.call("perform", {"keyframes": ["lie armchair", "reach lamp"]})
    failure = reply.result["failure"]
    assert not reply.is_error and failure["cause"] == "no_affordance" and "sofa" in failure["alternatives"]
    assert failure["remaining"] == [{"skill": "reach", "object": "lamp"}]


def test_a_call_that_breaks_midway_leaves_the_stage_as_it_was(toolbox):
    def listener(event, keyframe):
        if keyframe["skill"] == "walk":
            raise ZeroDivisionError

    toolbox.call("perform", WAIT)
    before, toolbox.stage().listener = toolbox.stage().mark(), listener
    assert toolbox.call("perform", {"keyframes": [*WAIT["keyframes"], "sit sofa"]}).is_error
    assert toolbox.call("load_scene", {"scene": "nowhere"}).is_error
    assert toolbox.stage().mark() == before


def test_act_performs_a_sentence_and_says_what_it_cannot(toolbox):
    result = toolbox.call("act", {"text": "touch the lamp, do a backflip, then sit on the sofa"}).result
    assert result["done"][0].startswith("reach lamp") and result["state"]["on"] == "sofa"
    assert "backflip" in result["unperformable"][0]
    for text in ("do a backflip", "zzz", ""):
        assert toolbox.call("act", {"text": text}).is_error
    assert toolbox.call("get_state").result["seconds"] == result["state"]["seconds"]
    assert toolbox.call("act", {"text": "lie down on it"}).result["done"][0].startswith("lie sofa")


def test_paths_stay_inside_the_workspace_and_nothing_is_replaced(toolbox, tmp_path):
    work, room = tmp_path / "work", "room: [4, 4]\nobjects: [{kind: chair, at: [2, 2]}]"
    (tmp_path / "outside.yaml").write_text(room)
    (work / "inside.yaml").write_text(room)
    (work / "link").symlink_to(tmp_path)
    (work / "mesh.yaml").write_text("objects: [{kind: chair, at: [2, 2], mesh: ../chair.obj}]")
    (work / "alias.yaml").symlink_to(tmp_path / "outside.yaml")
    for name in (
        "mesh.yaml",
        "alias.yaml#1",
        "../outside.yaml",
        "..\\outside.yaml",
        str(tmp_path / "outside.yaml"),
        "link/outside.yaml",
    ):
        assert "outside the workspace" in toolbox.call("load_scene", {"scene": name}).text
    assert "chair" in toolbox.call("load_scene", {"scene": "inside.yaml"}).text
    assert "nothing to save" in toolbox.call("save_take").text
    toolbox.call("perform", WAIT)
    for name in ("../take", str(tmp_path / "take"), "link/take", "a/../../take"):
        assert "outside the workspace" in toolbox.call("save_take", {"folder": name}).text
    (work / "mine.bvh").symlink_to(tmp_path / "stolen.bvh")
    saved = [toolbox.call("save_take", {"folder": name, "export": ["bvh"]}).result for name in ("mine", "mine", ".")]
    assert [result["folder"] for result in saved] == [str(work / name) for name in ("mine", "mine-2", "take")]
    assert all((work / "mine" / result["exports"][0]).is_file() for result in saved)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["outside.yaml", "work"]


def test_results_and_the_basic_list_fit_a_small_model(toolbox, count, tmp_path):
    rng = random.Random(0)
    names = [f"chair_{rng.getrandbits(32):08x}" for _ in range(60)]
    objects = [{"name": n, "kind": "chair", "at": [1.5 + i % 8 * 1.5, 1.5 + i // 8 * 1.5]} for i, n in enumerate(names)]
    (tmp_path / "work" / "hall.json").write_text(json.dumps({"room": [14, 14], "objects": objects}))
    noise = [
        "".join(rng.choices(letters, k=900)) for letters in (string.ascii_letters, string.printable, "椅子に座る🙂")
    ]
    calls = [
        ("load_scene", {"scene": "hall.json"}),
        ("search_scripts", {"query": "a long evening", "k": 20}),
        ("compose_script", {"parts": [f"sit {name}" for name in names]}),
        ("check_script", {"keyframes": [f"lie {name}" for name in names]}),
        ("perform", {"keyframes": [{"skill": "lie", "object": name, "caption": noise[0]} for name in names]}),
        ("describe_scene", {"only": "sit"}),
        *(("perform", {"keyframes": [{"skill": "sit", "object": text}] * 5}) for text in noise),
    ]
    for name, arguments in calls:
        assert count(toolbox.call(name, arguments).text) < 400, name
    listed = []
    while len(listed) < len(names):
        reply = toolbox.call("describe_scene", {"skip": len(listed)})
        listed += reply.result["objects"]["room"]
        assert count(reply.text) < 400 and (f"skip={len(listed)}" in reply.text) == (len(listed) < len(names))
    assert sorted(listed) == sorted(names)
    basic = OpenAIFunctions(Toolbox(tools="basic"), strict=False).chat
    assert len(basic) == 5 and count(json.dumps(basic)) <= 800


def test_whatever_is_cut_from_a_result_is_marked():
    result = briefs.fitted({"status": "done", "done": [f"sit chair_{i}" for i in range(500)], "note": "word " * 900})
    assert result["done"][-1] == f"… {501 - len(result['done'])} more" and result["note"].endswith("…")


def test_snapshots_show_the_character_where_it_is(toolbox):
    def shirt(view):
        pixels = np.asarray(Image.open(BytesIO(toolbox.call("snapshot", {"view": view}).png)), float)
        return np.argwhere((pixels[..., 0] > 140) & (pixels[..., 1] < 0.52 * pixels[..., 0]))

    assert len(near := shirt("character")) > 2000 and abs(np.median(near[:, 1]) - 320) < 30
    x, y = toolbox.call("get_state").result["at"]
    before = np.median(shirt("plan"), 0)
    toolbox.call("perform", {"keyframes": [f"walk [{x + 1}, {y + 0.5}]"]})
    down, right = np.median(shirt("plan"), 0) - before
    assert right > 40 and down < -20


def test_calls_made_at_once_keep_their_order(toolbox):
    lengths = [0.2, 0.9, 0.4, 0.7]
    answers = [toolbox.queued("perform", {"keyframes": [{"skill": "idle", "seconds": s}]}) for s in lengths]
    threads = [threading.Thread(target=answer) for answer in answers[::-1]]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert [node.outcome.keyframe.seconds for node in toolbox.stage().nodes()] == lengths


def test_in_a_graph_each_thread_has_its_own_stage(toolbox):
    builder = StateGraph(MessagesState).add_node("tools", ToolNode(langchain_tools(toolbox))).add_edge(START, "tools")
    graph = builder.compile(InMemorySaver())

    def asking(name, arguments, thread):
        request = AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": "call_0"}])
        return {"messages": [request]}, {"configurable": {"thread_id": thread}}

    graph.invoke(*asking("perform", WAIT, "a"))
    asyncio.run(graph.ainvoke(*asking("perform", WAIT, "a")))  # a server that repeats its ids means a new call
    mistake = graph.invoke(*asking("perform", {"keyframes": ["sit sofaa"], "config": 1}, "b"))["messages"][-1]
    assert mistake.status == "error" and "config" in mistake.text
    assert [len(toolbox.stage(thread=thread).nodes()) for thread in "ab"] == [2, 0]


def test_a_director_gets_whole_results_from_a_stage_of_its_own():
    stage = Stage("studio")
    assert all("at" in thing for thing in call_tool(stage, "describe_scene", {})["objects"])
    assert "unknown tool" in call_tool(stage, "load_scene", {"scene": "apartment"})["error"]
    assert [call_tool(stage, "perform", WAIT, "once")["status"] for _ in range(2)] == ["done"] * 2
    assert len(call_tool(stage, "get_state", {"detail": True})["recent"]) == 1
