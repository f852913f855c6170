"""Timing whole processes."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
ABIDE = str(BUILD / "abide")


@dataclass
class Timing:
    cpu: float
    wall: float
    mebibytes: float
    output: str


def run_once(command: list[str], feed: list[str] | None = None) -> Timing:
    """`time` reports the memory, since a child forked from Python starts at Python's size."""
    feeder = subprocess.Popen(feed, stdout=subprocess.PIPE) if feed else None
    with tempfile.TemporaryFile("w+") as output, tempfile.NamedTemporaryFile("r") as memory:
        start = time.perf_counter()
        child = subprocess.Popen(["/usr/bin/time", "-q", "-f", "%M", "-o", memory.name, *command],
                                 stdin=feeder.stdout if feeder else subprocess.DEVNULL, stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        # clingo's 10, 20 and 30 are answers.
        if os.waitstatus_to_exitcode(status) not in (0, 1, 10, 20, 30):
            sys.exit(f"failed: {shlex.join(command)}")
        if feeder:
            feeder.wait()
        output.seek(0)
        return Timing(usage.ru_utime + usage.ru_stime, wall, int(memory.read()) / 1024, output.read())


def best_of(runs: int, *commands: list[str]) -> list[Timing]:
    """The commands take turns, so that a busy moment hits them alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [Timing(min(t.cpu for t in turns), min(t.wall for t in turns), max(t.mebibytes for t in turns),
                   turns[0].output) for turns in zip(*rounds)]
