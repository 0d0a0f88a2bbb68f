"""Options and exit statuses that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

UNDONE, BAD_INPUT = 1, 2
Theme = Annotated[str, Argument(help="What happens, or just a mood.")]
SCENE_HELP = "apartment, studio, or a scene file."
SCENE = Option("--scene", metavar="NAME|FILE", help=SCENE_HELP)
SceneName = Annotated[str, SCENE]
Out = Annotated[Path | None, Option(help="The take's folder. By default, a new one under takes/.")]
SEED = Option(min=0, help="The same seed gives the same take on the same machine.")
Seed = Annotated[int, SEED]
RETRIES = Option(min=0, max=100, help="Further tries at a keyframe that fails.")
Retries = Annotated[int, RETRIES]
Model = Annotated[str | None, Option(envvar="PLAYACT_MODEL", help="A language model to direct. By default, none.")]
BaseUrl = Annotated[str | None, Option(envvar="PLAYACT_BASE_URL", help="The model's OpenAI-compatible endpoint.")]
Budget = Annotated[
    str | None,
    Option(envvar="PLAYACT_BUDGET", metavar="NAME=N,...", help="A model's limits in a turn: steps, tokens, replans..."),
]
Direct = Annotated[bool, Option("--direct", help="The model writes the script with no retrieval, as a baseline.")]
Device = Annotated[
    str, Option(metavar="cpu|cuda", help="With cuda, the policy runs on the GPU, and the physics on MuJoCo Warp.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON document, and all else on stderr.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace a take that is already at --out.")]
Preview = Annotated[bool, Option(help="Write preview.html.")]
