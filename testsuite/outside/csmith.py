"""Runs random programs from Csmith, with varied flags.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import shutil
import subprocess
from pathlib import Path
from random import Random

from bench import common

from .compare import Case, compare, reproducer_folder
from .suite import (Suite, Verdict, limited, make_parser, target_flags,
                    write_script)

HEADERS = "/usr/include/csmith"

# Most programs end at once, and the others hardly ever.
RUN_SECONDS = 1

# One of each list is drawn for each program.
SHAPES = [["", "--max-funcs 5", "--max-funcs 6 --max-block-depth 3"],
          ["", "--no-volatiles"], ["", "", "--no-pointers", "--no-structs"],
          ["", "--inline-function"], ["", "--no-longlong --no-math64"]]
FLAGS = [["-O2", "-O2", "-O2", "-O3", "-Os"], ["", "", "-fPIC"],
         ["", "", "-g"], ["", "-fno-inline"], ["", "-funwind-tables"],
         ["", "", "", "-fno-omit-frame-pointer", "-funroll-loops",
          "-fstack-protector-all", "-fno-ipa-ra", "-fno-pie -no-pie"]]
MIPS_FLAGS = [["-mtune=24kc", "-mtune=24kc", ""],
              ["", "", "-mno-branch-likely", "-mbranch-likely"]]


def draw(random: Random, choices: list[list[str]]) -> list[str]:
    return " ".join(map(random.choice, choices)).split()


def make_case(suite: Suite, seed: int, flags: list[str] | None) -> Case:
    random = Random(seed)
    command = ["csmith", "--seed", str(seed), "--no-argc",
               *draw(random, SHAPES), "-o", "random.c"]
    folder, _ = common.cached(f"csmith/{seed}-{common.digest(command)}",
                              lambda into: common.run(command, into).output)
    if flags is None:
        flags = draw(random, FLAGS + target_flags(suite.gcc, MIPS_FLAGS))
    return Case(f"seed-{seed}", folder / "random.c", (*flags, f"-I{HEADERS}"),
                RUN_SECONDS, checks_itself=False)


def reduce(suite: Suite, folder: Path) -> None:
    """Shrink the program in FOLDER, keeping its behaviour defined."""
    errors = ["uninitialized", "return-type", "implicit-int", "int-conversion",
              "implicit-function-declaration", "incompatible-pointer-types",
              "format", "return-local-addr"]
    sanitized = ["gcc", "-O1", f"-I{HEADERS}", "-fsanitize=address,undefined",
                 "-fno-sanitize=alignment", "-fno-sanitize-recover=all",
                 *(f"-Werror={name}" for name in errors),
                 "random.c", "-o", "sanitized"]
    write_script(folder / "interesting.sh", f"""\
{common.shell_line([folder / "reproduce.sh"])} || exit 1
# A fault in the compiler itself needs no valid program.
test -s tailor.s || exit 0
{common.shell_line(sanitized)} &&
  {common.shell_line(limited(["./sanitized"], RUN_SECONDS))}
""")
    shutil.copy(folder / "random.c", folder / "original.c")
    print(f"reducing {folder}/random.c; progress is in cvise.log", flush=True)
    with open(folder / "cvise.log", "w") as log:
        status = subprocess.call(
            ["cvise", "--tidy", "-n", str(suite.options.jobs),
             "interesting.sh", "random.c"], cwd=folder, stdout=log, stderr=log)
    print("C-Vise failed" if status else
          f"reduced to {(folder / 'random.c').stat().st_size} bytes")


def main() -> bool:
    parser = make_parser("check-random", __doc__)
    parser.add_argument("--count", type=common.positive, default=2000,
                        help="programs, from the seed on (%(default)s)")
    parser.add_argument("--reduce", action="store_true",
                        help="reduce each difference with C-Vise")
    options = parser.parse_args()
    common.require("csmith", "csmith")
    if not Path(HEADERS).is_dir():
        raise common.Failure(f"{HEADERS} is missing: install the Debian "
                             "package libcsmith-dev")
    if options.reduce:
        common.require("cvise", "cvise")
    suite = Suite(parser.prog, options)
    seeds = suite.choose(range(options.seed, options.seed + options.count),
                         "seed-{}".format)
    tests = [(seed, flags) for flags in options.flags or [None]
             for seed in seeds]
    verdicts = suite.each(
        tests, lambda test: compare(suite, make_case(suite, *test)),
        lambda test: f"seed {test[0]}")
    for test, verdict in zip(tests, verdicts):
        if options.reduce and verdict is Verdict.DIFFERENT:
            reduce(suite, reproducer_folder(suite, make_case(suite, *test)))
    return suite.conclude(verdicts)


if __name__ == "__main__":
    common.exit_with("check-random", main)
