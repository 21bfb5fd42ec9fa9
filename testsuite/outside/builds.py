"""Compiles the benchmark's programs both with and without tailor.

SPDX-License-Identifier: GPL-3.0-or-later
"""

from collections.abc import Sequence
from pathlib import Path

from bench import common, configs
from bench.build import Build, Tools, Workload
from bench.common import Failure
from bench.prepare import Unit

from .suite import Suite


class Builds:
    """One program's objects, both ways."""

    def __init__(self, suite: Suite, work: Workload, flags: list[str],
                 folder: Path) -> None:
        self.work = work
        tools = Tools(suite.gcc, Path("build/bin/tailor-meter").resolve(),
                      suite.plugin, "", common.digest(suite.plugin))
        self.stock, self.tailor = (
            Build(tools, work, config, flags, folder / config.name)
            for config in (configs.STOCK, configs.Config(
                "tailor", suite.own_flags, suite.plugin_arguments)))
        # Whether tailor failed on a file that the stock compiler takes.
        self.broken = False

    def compile_unit(self, unit: Unit) -> None:
        self.stock.compile_unit(unit)
        try:
            self.tailor.compile_unit(unit)
        except Failure as error:
            self.broken = True
            print(f"\nDIFFERENT: {self.work.program.name}: {error}",
                  flush=True)


def compile_all(suite: Suite, all_builds: Sequence[Builds]) -> None:
    """The largest files go first, so that no job is left to run alone."""
    steps = [(builds, unit) for builds in all_builds
             for unit in dict.fromkeys(builds.work.units)]
    suite.each(sorted(steps, key=lambda step: -step[1].size),
               lambda step: step[0].compile_unit(step[1]),
               lambda step: step[1].source)
