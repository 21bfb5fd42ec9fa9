"""The benchmark's groups of programs.

SPDX-License-Identifier: GPL-3.0-or-later
"""

from collections.abc import Mapping, Sequence

from .common import Failure
from .control import CONTROL
from .programs import EXTRA, KERNELS, MAIN, NESTS, STATE_LOOPS, Program
from .training import TRAINING

GROUPS = {"control": CONTROL, "main": MAIN, "extra": EXTRA,
          "training": TRAINING, "kernels": KERNELS, "nests": NESTS,
          "state-loops": STATE_LOOPS}


def programs_named(names: Sequence[str],
                   groups: Mapping[str, Sequence[Program]] = GROUPS
                   ) -> list[Program]:
    """The programs that NAMES stand for, each a program or one of GROUPS."""
    known = [*groups, *(p.name for group in groups.values() for p in group)]
    for name in names:
        if name not in known:
            raise Failure(f"unknown program '{name}': choose from "
                          + ", ".join(known))
    return [program for title, group in groups.items() for program in group
            if {title, program.name} & {*names}]
