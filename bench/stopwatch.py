"""Times the builds of a program on this machine's own processor.

Each placement links the objects in another order, with gaps between them.
The builds of one placement run in turns, so that they meet the same load.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import median

from .build import Build
from .common import cached, run

# A gap is a multiple of a function's alignment, up to a page.
GAP_STEP, GAP_STEPS = 16, 256
GAPS_IN_A_LINK = 8


def gap(gcc: str, size: int) -> Path:
    """An object that holds SIZE bytes of unused text."""
    def make(folder: Path) -> None:
        (folder / "gap.s").write_text(
            f'.text\n.skip {size}\n.section .note.GNU-stack,""\n')
        run([gcc, "-c", "gap.s"], folder)

    return cached(f"objects/native-gap-{size}", make)[0] / "gap.o"


def place(build: Build, placement: int) -> Path:
    """Link BUILD anew.  Its program's other builds get the same order."""
    random = Random(f"{build.binary.name} {placement}")
    objects: list[str | Path] = [*build.objects()]
    random.shuffle(objects)
    for last in [0] + [len(objects)] * (GAPS_IN_A_LINK - 1):
        size = GAP_STEP * random.randint(1, GAP_STEPS)
        objects.insert(random.randint(0, last), gap(build.tools.gcc, size))
    build.run_linker(objects, "placed")
    return build.folder / "placed"


def seconds(build: Build, binary: Path) -> float:
    """The CPU time of one run.  The meter's run has left the inputs."""
    no_variables: dict[str, str] = {}
    with subprocess.Popen(
            ["program", *build.workload.program.arguments.split()],
            executable=binary, cwd=build.folder / "run", env=no_variables,
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return float(usage.ru_utime + usage.ru_stime)


def time_builds(builds: Sequence[Build], placements: int,
                rounds: int) -> dict[Build, list[float]]:
    """The seconds of each of one program's BUILDS in each placement.  Those
    of the first are a median, and each other's are that times the median of
    its ratios to the first in the same round."""
    times: dict[Build, list[float]] = {build: [] for build in builds}
    for placement in range(placements):
        turns = [(build, place(build, placement)) for build in builds]
        taken = []
        for _ in range(rounds + 1):
            taken.append({build: seconds(build, binary)
                          for build, binary in turns})
            turns.reverse()
        # The first round fills the caches of files.
        del taken[0]
        first = builds[0]
        usual = median(one[first] for one in taken)
        for build in builds:
            times[build].append(
                usual * median(one[build] / one[first] for one in taken))
    return times
