"""Measures differential encoding on builds that the benchmark has left.

    make bench-diffenc

builds the ten programs with and without the pass, and then runs this.  For
each build it counts the program's own functions, and checks the round trip of
the whole executable, statically and along the path of its workload.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import csv
import re
import shutil
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from bench import common
from bench.common import Command, Failure, comma_list, own_functions, run
from bench.programs import MAIN, Program

TOOL = Path("build/bin/tailor-diffenc").resolve()
COLUMNS = ["fields", "out_of_range", "repairs", "direct_bits", "net_bits"]
TOTALS = r"(\d+) instructions decoded exactly; (\d+) rep"


def own_rows(binary: Path, options: Command, nm: str) -> list[dict[str, str]]:
    """What "count" says of the functions that are not the library's."""
    own = own_functions(binary.parent, nm)
    table = run([TOOL, "count", *options, binary]).output.splitlines()
    return [row for row in csv.DictReader(table, delimiter="\t")
            if (row["function"], int(row["bytes"])) in own]


def count(binary: Path, bits: str, nm: str) -> Counter[str]:
    totals: Counter[str] = Counter()
    for row in own_rows(binary, ["--bits", bits], nm):
        totals.update({column: int(row[column]) for column in COLUMNS})
    return totals


def round_trip(program: Program, binary: Path, options: Command) -> str:
    """Encode with OPTIONS, decode and follow; return what the last says."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run([TOOL, "encode", *options, binary, "stream", "blank"], folder)
        run([TOOL, "decode", "stream", "blank", "rebuilt"], folder)
        if (folder / "rebuilt").read_bytes() != binary.read_bytes():
            raise Failure(f"{binary} is not rebuilt exactly")
        shutil.copymode(binary, folder / "rebuilt")
        for file, contents in program.files().items():
            (folder / file).write_bytes(contents)
        log = subprocess.run(
            [TOOL, "follow", "--functions", "stream", "rebuilt",
             *program.arguments.split()],
            cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE, errors="replace", check=False).stderr
    if not re.search(TOTALS, log):
        raise Failure(f"{binary} was not followed to its end: {log[-1000:]}")
    return log


def repair_rate(program: Program, binary: Path, bits: str) -> float:
    """The repairs that run in each hundred instructions."""
    log = round_trip(program, binary, [
        "--bits", bits, "--profile", binary.with_name("run.json")])
    instructions, repairs = re.findall(TOTALS, log)[-1]
    return 100 * int(repairs) / int(instructions)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--nm", default="mipsel-linux-gnu-nm")
    parser.add_argument("--results", type=Path, default=Path("build/bench/O2"))
    parser.add_argument("--bits", default="4")
    parser.add_argument("--count-only", action="store_true")
    parser.add_argument("-p", "--programs", type=comma_list)
    parser.add_argument("builds", nargs="+", help="the first is the baseline")
    options = parser.parse_args()

    baseline: dict[str, int] = {}
    for build in options.builds:
        print(f"{build:24}", *COLUMNS, "change% run_per_100")
        totals: Counter[str] = Counter()
        ratios, rates = [], []
        for program in MAIN:
            name = program.name
            if options.programs and name not in options.programs:
                continue
            binary = options.results.resolve() / build / name / name
            counts = count(binary, options.bits, options.nm)
            totals.update(counts)
            far = counts["out_of_range"]
            ratios.append(far / baseline.setdefault(name, far))
            rates.append(float("nan") if options.count_only
                         else repair_rate(program, binary, options.bits))
            print_row(name, counts, ratios[-1], rates[-1])
        print_row("total, or mean", totals, statistics.geometric_mean(ratios),
                  statistics.fmean(rates))
    return True


def print_row(name: str, counts: Counter[str], ratio: float,
              rate: float) -> None:
    print(f"  {name:22}", *(f"{counts[c]:{len(c)}}" for c in COLUMNS),
          f"{100 * ratio - 100:7.1f} {rate:11.1f}", flush=True)


if __name__ == "__main__":
    common.exit_with("bench-diffenc", main)
