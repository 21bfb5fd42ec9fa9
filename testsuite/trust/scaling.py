"""Measures how tailor's own time and memory grow with a function's size.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bench import common, configs

# From one size to the next, the cost of each insn may grow by this factor.
TOLERANCE = 3
# Costs below these are noise.
LEAST_SECONDS = 0.1
LEAST_MEGABYTES = 8

# The remarks of passes that leave a function alone for its size.
STANDING_ASIDE = {
    "not run: the function is too large": "stood aside",
    "a branch may be too far": "stood aside after allocation",
}


def straight(insns: int) -> str:
    return "".join(f"p[{i % 97}] += p[{i * 7 % 89}] ^ x; x += p[{i % 13}] * x;"
                   f" *(volatile int *) q = x;\n" for i in range(insns // 7))


def branches(insns: int) -> str:
    return "".join(f"if (p[{i % 97}] > x) x += g (q[{i % 89}]);\n"
                   for i in range(insns // 9))


def loops(insns: int) -> str:
    return "".join(f"for (int i = 0; i < q[{i % 97}]; i++) x += p[i] * x;"
                   " p = h (x);\n" for i in range(insns // 20))


def switch(insns: int) -> str:
    arms = "".join(f"case {i}: x = g (x + {i}) ^ q[{i % 89}]; break;\n"
                   for i in range(insns // 10))
    return f"while (*p) switch (*p++) {{ {arms} }}"


# The body of a function of about so many insns, and the sizes to try.
SHAPES: dict[str, tuple[Callable[[int], str], list[int]]] = {
    "straight": (straight, [1000, 10000, 100000]),
    "branches": (branches, [1000, 10000, 100000]),
    "loops": (loops, [1000, 10000, 100000]),
    "switch": (switch, [1000, 10000]),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    # The whole compilation's time over the stock compiler's.
    slowdown: float
    slowest: str
    stood_aside: str


def measure(stock: list[str], tailor: list[str], body: str) -> Cost:
    with tempfile.TemporaryDirectory(prefix="tailor-") as scratch:
        folder = Path(scratch)
        (folder / "f.c").write_text(
            "int g (int), *h (int);\n"
            f"int f (int *p, int *q, int x) {{ {body} return x; }}\n")
        base = common.weigh(stock, folder)
        ours = common.weigh([*tailor, "-ftime-report", "-fopt-info-missed"],
                            folder)
    rows = [(float(user), name) for name, user in re.findall(
        r"(?m)^ (tailor-\S+)\s*:\s*([\d.]+)", ours.output)]
    return Cost(sum(seconds for seconds, _ in rows),
                max(0, ours.kilobytes - base.kilobytes) / 1024,
                ours.seconds / base.seconds,
                max(rows, default=(0, ""))[1],
                next((verdict for remark, verdict in STANDING_ASIDE.items()
                      if remark in ours.output), ""))


def main() -> bool:
    parser = common.make_parser("check-scaling", __doc__.splitlines()[0])
    parser.add_argument("--shapes", type=common.comma_list, default=[*SHAPES],
                        metavar="A,B", help=f"some of {', '.join(SHAPES)}")
    parser.add_argument("--largest", type=common.positive, default=100000,
                        metavar="INSNS", help="(%(default)s)")
    parser.add_argument("-c", "--config", default="", metavar="WORDS",
                        help="arguments for tailor, and -flags")
    options = parser.parse_args()
    if unknown := set(options.shapes) - set(SHAPES):
        parser.error(f"unknown shape '{unknown.pop()}'")
    config = configs.parse_config(options.config)
    # GCC's own threading of jumps would take minutes.
    gcc = [options.gcc, "-O2", "-fno-thread-jumps", "-S", "f.c",
           *config.flags]
    plugin = common.chosen_plugin(options).resolve()
    stock = [*gcc, *common.plugin_flags(plugin, ["only=none"])]
    tailor = [*gcc,
              *common.plugin_flags(plugin, config.plugin_arguments or ())]

    print("shape       insns  seconds  megabytes  compile  slowest stage")
    linear = True
    for name in options.shapes:
        make_body, sizes = SHAPES[name]
        last: tuple[int, Cost] | None = None
        for size in (size for size in sizes if size <= options.largest):
            cost = measure(stock, tailor, make_body(size))
            verdict = cost.stood_aside
            if last:
                factor = TOLERANCE * size / last[0]
                if (cost.seconds > factor * max(last[1].seconds, LEAST_SECONDS)
                        or cost.megabytes
                        > factor * max(last[1].megabytes, LEAST_MEGABYTES)):
                    verdict, linear = "SUPERLINEAR", False
            print(f"{name:9}{size:8}{cost.seconds:9.2f}{cost.megabytes:11.0f}"
                  f"{cost.slowdown:9.2f}  {cost.slowest} {verdict}",
                  flush=True)
            last = size, cost
    return linear


if __name__ == "__main__":
    common.exit_with("check-scaling", main)
