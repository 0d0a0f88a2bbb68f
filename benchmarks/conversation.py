"""Times a long conversation on a stored stage, beside the bare performing, and watches what it keeps."""

import argparse
import resource
import tempfile
import time
from itertools import cycle

import numpy as np
from playact.agent import Agent, Conversation
from playact.controller.body import FPS
from playact.tools import Stages

COMMANDS = ["sit on the sofa", "get up", "touch the lamp", "put the box on the table", "sit in the armchair"]
COMMANDS += ["where is the box?", "put the box on the floor", "lie on the sofa"]
BRIEF = ["touch the lamp", "where is the box?", "stand still for 1 second", "touch the lamp", "/undo"]
BRIEF += ["walk to the armchair", "where is the lamp?", "is there a bed?"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--turns", type=int, default=1000)
parser.add_argument("--scene", default="apartment")
options = parser.parse_args()

with tempfile.TemporaryDirectory() as folder:
    stage = Stages(folder).create(options.scene)
    talk = Conversation(Agent(stage))
    stage.warm_up()
    talk.say("stand still")
    print(f"{'command':<28}{'motion [s]':>11}{'turn [s]':>10}{'CPU [s]':>9}{'of which performing':>21}")
    for command in COMMANDS:
        stage.describe_scene()  # as the REPL does while the user types
        before, began, cpu = stage.mark(), time.perf_counter(), time.process_time()
        turn = talk.say(command)
        seconds, performing = time.perf_counter() - began, sum(node.wall_seconds for node in stage.nodes(before))
        cpu, motion = time.process_time() - cpu, len(turn.route) / FPS
        print(f"{command:<28}{motion:>11.1f}{seconds:>10.2f}{cpu:>9.2f}{performing / seconds:>21.0%}")

    print(f"\n{'turns':>6}{'CPU a turn [ms]':>17}{'peak memory [MB]':>18}{'on disk [MB]':>14}{'of which motion':>17}")
    take, times = stage.take(), []
    frame_bytes = sum(rows[0].nbytes for rows in (take.qpos, take.qvel, take.ctrl))
    for number, line in zip(range(1, options.turns + 1), cycle(BRIEF)):
        began = time.process_time()
        if line == "/undo":
            talk.undo()
        elif (turn := talk.say(line)).status in ("partial", "failed"):
            print(f"turn {number}: {turn.reply}")
        times.append(time.process_time() - began)
        if number % (part := max(options.turns // 5, 1)) == 0:
            memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
            disk = (Stages(folder).folder / str(stage.id) / "tree.sqlite").stat().st_size / 1e6
            motion = stage.get_state()["seconds"] * FPS * frame_bytes / 1e6
            print(f"{number:>6}{np.mean(times[-part:]) * 1e3:>17.0f}{memory:>18.0f}{disk:>14.1f}{motion:>17.1f}")
