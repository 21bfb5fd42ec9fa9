"""Compiles, links and measures one program in one configuration.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import lzma
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .common import (Failure, Usage, ask, cached, digest, empty_folder,
                     plugin_flags, remembered, run, weigh)
from .configs import FED, ORDERED, TRAINED, Config
from .prepare import Unit
from .programs import WORKLOADS, Program

# The calls that fixed-world.c answers, so that runs repeat.
FIXED_CALLS = ("time", "clock", "gettimeofday", "getrusage", "getpid",
               "__time64", "__gettimeofday64", "__getrusage64")
RUN_SECONDS = 600


@dataclass(frozen=True)
class Tools:
    gcc: str
    meter: Path
    plugin: Path | None
    # These stand for the contents of the two.
    meter_key: str
    plugin_key: str
    # The meter's options.
    model: tuple[str, ...] = ()

    def binutil(self, name: str) -> str:
        return f"{ask(self.gcc, '-dumpmachine')}-{name}"


@dataclass(frozen=True)
class Workload:
    """A program, ready to build and run."""

    program: Program
    units: list[Unit]
    files: Mapping[str, bytes]

    @property
    def key(self) -> str:
        return digest(self.program.arguments, sorted(self.files.items()))


@dataclass(frozen=True)
class Result:
    # As the program is linked, and then in each of the meter's placements.
    cycles: int
    placements: list[int]
    causes: dict[str, int]
    # Stands for the exit status and all that was written.
    output: str
    # These two are None where the linker generates the code.
    text: int | None
    packed: int | None
    seconds: float
    kilobytes: int
    instructions: int = 0
    # For a native program, its CPU seconds in each real placement.
    times: list[float] = field(default_factory=list)


def lzma_size(image: bytes) -> int:
    return len(lzma.compress(image, lzma.FORMAT_ALONE))


class Build:
    """Call compile_unit for each unit, on any threads, and then measure."""

    def __init__(self, tools: Tools, workload: Workload, config: Config,
                 base: list[str], folder: Path) -> None:
        self.tools = tools
        self.workload = workload
        self.config = config
        self.flags = [flag for flag in (*base, *config.flags)
                      if flag not in (FED, ORDERED)]
        self.folder = folder
        self.feedback_file: Path | None = None
        self.binary = folder / workload.program.name
        self.uses_lto = any(flag.startswith("-flto") for flag in self.flags)
        # For each unit, its key and what compiling it cost.
        self.compiled: dict[str, tuple[str, list[Any]]] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def compiler(self) -> list[str]:
        if self.config.clang:
            machine = ask(self.tools.gcc, "-dumpmachine")
            return ["clang", f"--target={machine}",
                    *["-march=mips32r2"] * machine.startswith("mips")]
        return [self.tools.gcc]

    def tailor_flags(self) -> list[str]:
        if self.config.plugin_arguments is None:
            return []
        assert self.tools.plugin
        fed = ([f"feedback={self.feedback_file or self.feedback()}"]
               if FED in self.config.flags else [])
        return plugin_flags(self.tools.plugin,
                            [*self.config.plugin_arguments, *fed])

    def rehearse(self, config: Config, folder: Path) -> None:
        """Build and run the program another way, in FOLDER."""
        build = Build(self.tools, self.workload, config, [], folder)
        for unit in self.workload.units:
            build.run_compiler(unit, folder)
        build.link()
        build.simulate()

    def key(self, *more: object) -> str:
        return digest(ask(self.tools.gcc, "--version"), *more,
                      self.workload.key,
                      [(unit.source, unit.key, unit.flags)
                       for unit in self.workload.units])

    def feedback(self) -> Path:
        """The meter's feedback from a stock build's run."""
        config = Config("rehearsal", (*self.flags, "-g"))

        def make(folder: Path) -> None:
            self.rehearse(config, folder)
            run([self.tools.meter, "feedback", "run.json",
                 "-o", "feedback.json"], folder)

        key = self.key(config, self.tools.meter_key, self.tools.model)
        folder, _ = cached(f"fed/{self.binary.name}-{key}", make)
        return folder / "feedback.json"

    def training(self) -> Path:
        """The folder of the counts from a stock build's run."""
        flags = tuple("-fprofile-generate" if flag == TRAINED else flag
                      for flag in self.flags)
        return cached(
            f"trained/{self.binary.name}-{self.key(flags)}",
            lambda into: self.rehearse(Config("training", flags), into))[0]

    def run_compiler(self, unit: Unit, folder: Path) -> list[Any]:
        # GCC knows a static function's counts by the folder that they were
        # written for, so they cannot be copied.
        counts = (["-dumpdir", f"{self.training()}/"]
                  if TRAINED in self.flags else [])
        usage = weigh([*self.compiler(), "-w", *self.flags, *counts,
                       *unit.flags, *self.tailor_flags(), "-c", unit.source,
                       "-o", folder / f"{unit.stem}.o"], unit.folder)
        print(usage.output, end="", file=sys.stderr)
        return [usage.seconds, usage.kilobytes]

    def compile_unit(self, unit: Unit) -> None:
        """Stock objects are shared through the cache.  tailor's are not."""
        key = digest(ask(*self.compiler(), "--version"), self.flags,
                     unit.source, unit.key, unit.flags,
                     TRAINED in self.flags and str(self.training()))
        if self.config.plugin_arguments is None:
            shared, cost = cached(f"objects/{unit.stem}-{key}",
                                  lambda into: self.run_compiler(unit, into))
            (self.folder / f".{unit.stem}.done").unlink(missing_ok=True)
            shutil.copy(shared / f"{unit.stem}.o", self.folder)
        else:
            key = digest(key, self.tools.plugin_key,
                         self.config.plugin_arguments,
                         FED in self.config.flags and str(self.feedback()))
            cost = remembered(self.folder / f".{unit.stem}.done", key,
                              lambda: self.run_compiler(unit, self.folder))
        self.compiled[unit.stem] = key, cost

    def objects(self) -> list[str]:
        return [f"{unit.stem}.o" for unit in self.workload.units]

    def link_in_order(self) -> dict[str, Any]:
        """Link once more, in the order that the meter gives."""
        self.link("-Wl,-Map=map")
        self.simulate()
        run([self.tools.meter, "order", "run.json", "map", "-o", "order.ld"],
            self.folder)
        return self.link("-Wl,-T,order.ld")

    def run_linker(self, inputs: Sequence[str | Path], name: str) -> Usage:
        gcc, source = self.tools.gcc, WORKLOADS / "fixed-world.c"
        world, _ = cached(
            f"objects/world-{digest(ask(gcc, '--version'), source)}",
            lambda into: run([gcc, "-O2", "-c", source], into).output)
        return weigh([gcc, "-w", *self.flags, "-static",
                      *(self.tailor_flags() if self.uses_lto else []),
                      *inputs, world / "fixed-world.o", "-lm",
                      *(f"-Wl,--wrap={call}" for call in FIXED_CALLS),
                      "-o", name], self.folder)

    def link(self, *more: str) -> dict[str, Any]:
        usage = self.run_linker([*more, *self.objects()], self.binary.name)
        if self.uses_lto:
            return {"text": None, "packed": None,
                    "costs": [[usage.seconds, usage.kilobytes]]}
        return {"text": self.text_size(self.objects()),
                "packed": self.packed_size(), "costs": []}

    def text_size(self, files: Sequence[str | Path]) -> int:
        sections = run([self.tools.binutil("size"), "-A", *files],
                       self.folder).output.splitlines()
        return sum(int(line.split()[1]) for line in sections
                   if line.startswith(".text"))

    def packed_size(self) -> int:
        """The bytes of the program's own code and data after LZMA.  They are
        linked first, as blank addresses would compress too well."""
        run([self.tools.gcc, "-w", *self.flags, "-static", "-nostdlib",
             "-Wl,-e,main,--unresolved-symbols=ignore-all,--noinhibit-exec",
             *self.objects(), "-o", "own.elf"], self.folder)
        run([self.tools.binutil("objcopy"), "-O", "binary", "own.elf",
             "own.bin"], self.folder)
        return lzma_size((self.folder / "own.bin").read_bytes())

    def simulate(self) -> dict[str, Any]:
        program = self.workload.program
        place = empty_folder(self.folder / "run")
        for name, contents in self.workload.files.items():
            (place / name).write_bytes(contents)
        profile = self.folder / "run.json"
        profile.unlink(missing_ok=True)
        with open(place / "stdout", "wb") as out, \
                open(place / "stderr", "wb") as err:
            status = subprocess.call(
                ["timeout", str(RUN_SECONDS), self.tools.meter, "run", "-q",
                 *self.tools.model, "-o", profile, self.binary,
                 *program.arguments.split()],
                cwd=place, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        if not profile.exists():
            complaint = (place / "stderr").read_text(errors="replace")
            raise Failure(f"{self.binary} did not finish: "
                          + (complaint[-1000:] or "it ran out of time"))
        written = [place / name for name in ("stdout", program.product)
                   if name and (place / name).exists()]
        if self.config.name == "stock" and not any(
                path.stat().st_size for path in written):
            raise Failure(f"{self.binary} wrote nothing: see {place}/stderr")
        totals = json.loads(profile.read_text())
        return {"cycles": totals["cycles"], "causes": totals["causes"],
                "instructions": totals["instructions"],
                "placements": [each["cycles"] for each in totals.get(
                    "placements", {"each": []})["each"]],
                "output": digest(status, *written)}

    def measure(self) -> Result:
        keys, costs = zip(*(self.compiled[unit.stem]
                            for unit in self.workload.units))
        is_ordered = ORDERED in self.config.flags
        linked = remembered(self.folder / ".linked",
                            digest(keys, WORKLOADS / "fixed-world.c",
                                   Path(__file__), is_ordered
                                   and (self.tools.meter_key,
                                        self.tools.model)),
                            lambda: (self.link_in_order() if is_ordered
                                     else self.link()))
        measured = remembered(
            self.folder / ".measured",
            digest(self.binary, self.workload.key, self.tools.meter_key,
                   self.tools.model, Path(__file__)),
            self.simulate)
        if is_ordered:
            # The meter's placements would shuffle the order away.
            measured["placements"] = [measured["cycles"]
                                      for _ in measured["placements"]]
        seconds, kilobytes = zip(*costs, *linked["costs"])
        return Result(text=linked["text"], packed=linked["packed"],
                      seconds=sum(seconds), kilobytes=max(kilobytes),
                      **measured)
