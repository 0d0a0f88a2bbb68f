"""Files of short scripts: those that ship, and the user's. A file holds one script, or many by id."""

import json
import re
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..controller.documents import MAX_BYTES, normal, read_document, to_yaml
from ..controller.errors import InputError
from ..controller.folders import cache_folder, data_folder, write_whole
from ..controller.own import Facts, repertoire
from ..controller.script import Script
from ..controller.skills import skill_names, style_names

SHIPPED = Path(__file__).with_name("scripts")
_SUFFIXES = (".yaml", ".yml", ".json")
_LONGEST_ID = 60

Plain = dict[str, Any]  # a script that has been checked, as `Script.plain` gives it


def user_folder() -> Path:
    return data_folder() / "scripts"


def script_id(name: object) -> str:
    """Safe as the name of a file."""
    return normal(re.sub(r"\W", " ", str(name)))[:_LONGEST_ID] or "script"


def short_script(given: Any, source: str) -> Script:
    """With a summary to be found by, and a style: failing one of its own, its keyframes' commonest."""
    script = Script.parse({"keyframes": given} if isinstance(given, list) else given, source)
    if not script.summary:
        raise InputError(f"{source}: `summary` is missing. A script is found by this sentence.")
    commonest = Counter(keyframe.style for keyframe in script.styled()).most_common(1)[0][0]
    asked = [keyframe for keyframe in script.keyframes if not keyframe.inserted] or script.keyframes
    if not script.style:  # those that had none were neutral, and stay so
        asked = [k if k.style or commonest == "neutral" else k.but(style="neutral") for k in asked]
    return script.model_copy(update={"style": script.style or commonest, "keyframes": asked})


def read_shelf(path: Path) -> dict[str, Script]:
    document = read_document(path)
    if not isinstance(document, dict) or {normal(str(key)) for key in document} & {"keyframes", "summary"}:
        return {script_id(path.stem): short_script(document, str(path))}
    scripts = {script_id(name): short_script(given, f"{path}, {name}") for name, given in document.items()}
    if len(scripts) < len(document):
        raise InputError(f'{path}: two scripts have the id "{Counter(map(script_id, document)).most_common(1)[0][0]}".')
    return scripts


def _read_once(path: Path) -> dict[str, Plain]:
    """Parsing YAML takes a second for 300 scripts, so the result is cached under the file's name and contents."""
    with path.open("rb") as file:
        digest = sha256(path.name.encode(errors="replace") + file.read(MAX_BYTES + 1)).hexdigest()
    if not (cached := cache_folder() / "shelves" / f"{digest[:32]}.json").is_file():
        write_whole(cached, json.dumps({name: script.plain() for name, script in read_shelf(path).items()}).encode())
    return json.loads(cached.read_bytes())


def shelves_in(folder: Path) -> dict[Path, dict[str, Plain]]:
    """The scripts of every file, in subfolders too."""
    files = sorted(p for p in folder.rglob("[!.]*") if p.suffix.lower() in _SUFFIXES and p.is_file())
    shelves, homes = {path: _read_once(path) for path in files}, {}
    for path, shelf in shelves.items():
        for name in shelf:
            if homes.setdefault(name, path) != path:
                raise InputError(f'The script "{name}" is in both {homes[name]} and {path}. Rename one.')
    return shelves


def scripts_in(folder: Path) -> dict[str, Plain]:
    return {name: script for shelf in shelves_in(folder).values() for name, script in shelf.items()}


def _showing(own: Facts) -> Plain:
    """A skill's short script is the skill alone, under its caption."""
    return {"summary": own.caption, "style": own.style or "neutral", "keyframes": [{"skill": own.name}]}


def own_scripts() -> dict[str, Plain]:
    """The user's files, and one for each of their skills. Those that need a skill that was removed are left out."""
    skills, styles = {*skill_names()}, {None, *style_names()}
    shown = {script_id(f"my {own.facts.id}"): _showing(own.facts) for own in repertoire().skills.values()}
    return {
        name: script
        for name, script in (shown | scripts_in(user_folder())).items()
        if script["style"] in styles
        and all(keys["skill"] in skills and keys.get("style") in styles for keys in script["keyframes"])
    }


def file_for(name: str, shelves: dict[Path, dict[str, Plain]], replace: bool = False) -> Path:
    """Where a script of the user's is to be kept, given the `shelves` that they have. No other script is lost."""
    home = next((path for path, shelf in shelves.items() if name in shelf), None)
    if home and len(shelves[home]) > 1:
        raise InputError(f'"{name}" is already one of the scripts in {home}. Change it there, or give this another id.')
    if home and not replace:
        raise InputError(f'"{name}" is already in {home}. Give this another id, or pass --replace.')
    if not home and (user_folder() / f"{name}.yaml").exists():
        raise InputError(f'{user_folder() / f"{name}.yaml"} holds other scripts. Give "{name}" another id.')
    return home or user_folder() / f"{name}.yaml"


def shelve(name: str, script: Script, path: Path) -> None:
    document = script.plain() if script_id(path.stem) == name else {name: script.plain()}
    write_whole(
        path, (json.dumps(document, indent=2) if path.suffix.lower() == ".json" else to_yaml(document)).encode()
    )
