"""Compares Linux's behaviour and call traces between stock and tailor.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import difflib
from collections.abc import Iterator
from pathlib import Path

from bench import common, configs
from bench.common import Failure
from outside.suite import Suite, make_parser
from trust import disassembly, scanners

from . import kernel, machine
from .machine import Console


def console_faults(stock: Console, tailor: Console) -> Iterator[str]:
    """Inlining and tail calls change a trace, but not where it ends."""
    if lines := [*difflib.unified_diff(stock.output, tailor.output, "stock",
                                       "tailor", n=1, lineterm="")]:
        yield "the output differs:\n" + "\n".join(lines[:20])
    for task, expected in stock.traces.items():
        found = tailor.traces.get(task)
        # The kernel starts workers as the load of the moment asks.
        if found is None and task.startswith("kworker"):
            continue
        if expected and expected[-1] not in (found or []):
            yield (f"the trace of {task} falls short:\n"
                   f"  stock:  {' '.join(expected)}\n"
                   f"  tailor: {' '.join(found or [])}")


def scan_faults(stock: scanners.Counts,
                tailor: scanners.Counts) -> Iterator[str]:
    for kind, old, new in zip(("calls", "accesses"), stock, tailor):
        if len(new.wrong) > len(old.wrong):
            yield f"a scan is wrong at {new} {kind}, against stock's {old}"


def examine(suite: Suite, name: str, build: Path,
            initramfs: Path) -> tuple[Console, scanners.Counts]:
    """Boot and scan the kernel in BUILD, leaving logs beside INITRAMFS."""
    console = machine.boot(build, initramfs,
                           initramfs.with_name(f"{name}.log"))
    counts = scanners.count(disassembly.listing(
        common.ask(suite.gcc, "-print-prog-name=objdump"), build / "vmlinux"))
    print(f"{name}: {len(console.output)} lines of output, and "
          f"{sum(map(len, console.traces.values()))} frames in "
          f"{len(console.traces)} traces;\n  {counts}", flush=True)
    return console, counts


def check(suite: Suite, flags: list[str]) -> bool:
    folder = suite.out / configs.folder_name(" ".join(["malta", *flags]))
    jobs = suite.options.jobs
    stock_build = kernel.stock_build(suite.gcc, flags, jobs)
    initramfs = machine.make_initramfs(
        [suite.gcc, "-O2", "-static"], stock_build,
        common.empty_folder(folder))
    stock, old = examine(suite, "stock", stock_build, initramfs)
    if "init: done" not in stock.output or not any(stock.traces.values()):
        raise Failure(f"the stock kernel fails: see {folder}/stock.log")
    try:
        kernel.build(folder / "tailor", suite.gcc,
                     [*flags, *suite.tailor_flags], jobs)
    except Failure as error:
        faults = [f"it does not compile: {error}"]
    else:
        tailor, new = examine(suite, "tailor", folder / "tailor", initramfs)
        faults = [*console_faults(stock, tailor), *scan_faults(old, new)]
    for fault in faults:
        print(f"\nDIFFERENT: {fault}")
    print(f"{suite.name}: {len(faults)} DIFFERENT; see {folder}")
    return not faults


def main() -> bool:
    parser = make_parser("check-linux", __doc__)
    options = parser.parse_args()
    if options.only or options.slice:
        parser.error("there is only one test")
    if not common.ask(options.gcc, "-dumpmachine").startswith("mipsel-"):
        parser.error("the compiler must be for mipsel")
    suite = Suite(parser.prog, options)
    with common.locked(suite.out, announce=True):
        return all([check(suite, flags) for flags in options.flags or [[]]])


if __name__ == "__main__":
    common.exit_with("check-linux", main)
