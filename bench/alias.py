"""Measures the alias oracle on the benchmark's programs.

    make bench-alias

builds each with probes, runs its workload, and prints the shares of queries by
answer and by stage, and the rates of misspeculation.  It fails if a run
aborts, as one does if an answer "independent" is contradicted.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import json
import os
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from . import common
from .common import Failure, empty_folder, run
from .groups import programs_named
from .prepare import units_of
from .programs import Program
from .tables import print_table

RUNTIME = Path(__file__).resolve().parents[1] / "runtime/alias-probe.c"
PROOFS = ["gcc_objects", "inspection", "residues", "private_frame"]
GUESSES = ["gcc_types", "regions", "hot_paths", "aggressive_regions", "names",
           "origins"]
COLUMNS = ["precision", "proved", "gcc_objects", "misspeculation", "always"]


@dataclass(frozen=True)
class Measurement:
    # The figures of COLUMNS, and each stage's share of the queries.
    figures: list[float]
    shares: dict[str, float]
    # For each stage that guesses, the pairs that ran and that overlapped.
    runs: dict[str, tuple[int, int]]


def build(program: Program, options: argparse.Namespace, folder: Path) -> None:
    flags = [options.gcc, "-w", "-O2", "-mtune=24kc"]
    plugin = [f"-fplugin={options.plugin.resolve()}",
              *(f"-fplugin-arg-tailor-{word}" for word in
                ("only=alias", "alias-measure=1", f"report={folder}"))]
    for unit in units_of(program):
        run([*flags, *unit.flags, *plugin, "-c", unit.source,
             "-o", folder / f"{unit.stem}.o"], unit.folder)
    run([*flags, "-static", *sorted(folder.glob("*.o")), RUNTIME, "-lm",
         "-o", program.name], folder)


def measure(program: Program, options: argparse.Namespace) -> Measurement:
    folder = empty_folder(options.out.resolve() / program.name)
    build(program, options, folder)
    counts: Counter[str] = Counter()
    for path in folder.glob("*.json"):
        report = json.loads(path.read_text())
        counts.update(report["alias"])
        counts.update(report.get("alias_stages", {}))

    for name, contents in program.files().items():
        (folder / name).write_bytes(contents)
    log = folder / "totals"
    done = subprocess.run(
        [options.qemu, program.name, *program.arguments.split()], cwd=folder,
        env={**os.environ, "TAILOR_ALIAS_LOG": str(log)}, check=False,
        stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode < 0 or not log.exists():
        raise Failure(f"{program.name} did not finish: "
                      + done.stderr.decode(errors="replace")[-1000:])
    totals = json.loads(log.read_text())

    proved = counts["dependent"] + counts["independent"]
    answered = proved + counts["likely_independent"]
    percent = 100 / (answered + counts["unknown"])
    return Measurement(
        [*(percent * n for n in (answered, proved, counts["gcc_objects"])),
         totals["misspeculation_percent"],
         totals["always_speculating_percent"]],
        {stage: percent * counts[stage] for stage in PROOFS + GUESSES},
        dict(zip(GUESSES, totals["guesses"])))


def misspeculation(results: list[Measurement], stages: list[str]) -> str:
    """The mean rate of STAGES, over the programs in which they guessed."""
    rates = [100 * sum(r.runs[stage][1] for stage in stages) / pairs
             for r in results
             if (pairs := sum(r.runs[stage][0] for stage in stages))]
    return f"{fmean(rates):.2f}" if rates else "-"


def print_stages(results: list[Measurement]) -> None:
    """Each stage's figures, and those of all the stages up to it."""
    rows = [["%", "share", "precision so far", "misspeculation", "so far"]]
    precision = 0.0
    guesses: list[str] = []
    for stage in PROOFS + GUESSES:
        share = fmean(r.shares[stage] for r in results)
        precision += share
        own = [stage] if stage in GUESSES else []
        guesses += own
        rows.append([stage, f"{share:.1f}", f"{precision:.1f}",
                     misspeculation(results, own),
                     misspeculation(results, guesses)])
    print_table(rows)


def print_row(name: str, figures: list[float]) -> None:
    print(f"{name:9}", *(f"{figure:{len(column)}.2f}"
                         for column, figure in zip(COLUMNS, figures)),
          flush=True)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--gcc", default="mipsel-linux-gnu-gcc-12")
    parser.add_argument("--qemu", default="qemu-mipsel")
    parser.add_argument("--plugin", type=Path,
                        default=Path("build/mipsel-linux-gnu/tailor.so"))
    parser.add_argument("--out", type=Path, default=Path("build/bench-alias"))
    parser.add_argument("programs", nargs="*", default=["main"],
                        help="programs or groups (main)")
    options = parser.parse_args()
    programs = programs_named(options.programs)

    print(f"{'%':9}", *COLUMNS)
    results = []
    for program in programs:
        results.append(measure(program, options))
        print_row(program.name, results[-1].figures)
    print_row("mean", [*map(fmean, zip(*(r.figures for r in results)))])
    print_stages(results)
    return True


if __name__ == "__main__":
    common.exit_with("bench-alias", main)
