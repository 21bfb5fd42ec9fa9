"""Builds real programs with and without tailor, and compares them.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import contextlib
import dataclasses
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import board, common, configs, router, stopwatch, tables, targets
from .build import Build, Result, Tools, Workload
from .common import Failure, comma_list
from .configs import STOCK, Config
from .groups import GROUPS, programs_named
from .prepare import Unit, units_of
from .programs import KERNELS, Program


def parse_options() -> argparse.Namespace:
    parser = common.make_parser("bench", __doc__.splitlines()[0])
    add = parser.add_argument
    add("-p", "--programs", type=comma_list, metavar="A,B",
        help=f"programs, or the groups {', '.join(GROUPS)} (main)")
    add("--skip", type=comma_list, default=[], metavar="A,B",
        help="leave these programs out")
    add("-c", "--config", action="append", default=[], metavar="WORDS",
        help="add a build with these arguments for tailor and -flags for the "
             "compiler; 'NAME:' in front names it, 'stock' leaves tailor out")
    add("--each", type=comma_list, default=[], metavar="A,B",
        help="add a build with each of these passes alone")
    add("--without", type=comma_list, default=[], metavar="A,B",
        help="add the default build, and one without each of these passes")
    add("--peers", type=comma_list, default=[], metavar="A,B",
        help=f"add all, or some of {', '.join(configs.PEERS)}")
    add("--base", default="O2",
        help=f"flags for every build, or one of {', '.join(configs.BASES)}")
    add("--core", help="the meter's model (the base's or the target's own)")
    add("--placements", type=common.positive, metavar="N",
        help="average the speed over N placements, and give its error")
    add("--rounds", type=common.positive, metavar="N",
        help="also time N runs of each native build in each placement")
    add("--board", type=Path, metavar="FILE",
        help="pack the programs, with a script that times them, in FILE")
    add("--causes", action="store_true", help="print cycles by cause")
    add("--details", action="store_true",
        help="print each build's own table even if there are several")
    add("--meter", type=Path, default=Path("build/bin/tailor-meter"))
    options = parser.parse_args()
    options.target = targets.target_of(options.gcc)
    options.core = options.core or configs.CORES.get(options.base,
                                                     options.target.core)
    if options.rounds and not (targets.is_native(options.gcc)
                               and (options.placements or 0) >= 4):
        parser.error("--rounds needs this machine's own compiler, and "
                     "--placements of 4 or more")
    options.is_router = options.base.startswith("router")
    if options.is_router and (options.programs or options.board):
        parser.error("a router has its own programs, and takes neither "
                     "--programs nor --board")
    options.programs = options.programs or [
        "applets" if options.is_router else "main"]
    return options


def choose_programs(options: argparse.Namespace) -> dict[str, list[Program]]:
    groups = {"applets": router.APPLETS} if options.is_router else GROUPS
    wanted = programs_named(options.programs, groups)
    skipped = programs_named(options.skip, groups)
    if options.target != targets.MIPS and any(p in KERNELS for p in wanted):
        raise Failure("the kernels are built only for MIPS")
    chosen = {title: members for title, group in groups.items()
              if (members := [p for p in group
                              if p in wanted and p not in skipped])}
    if not chosen:
        raise Failure("no program is chosen")
    return chosen


def choose_configs(options: argparse.Namespace) -> list[Config]:
    texts = options.config + [f"only={name}" for name in options.each]
    if options.without or not texts:
        texts += ["tailor", *(f"disable={name}" for name in options.without)]
    peers = configs.PEERS if options.peers == ["all"] else options.peers
    chosen = list(dict.fromkeys([STOCK, *map(configs.parse_config, texts),
                                 *map(configs.peer, peers)]))
    if len({configs.folder_name(c.name) for c in chosen}) < len(chosen):
        raise Failure("two builds have one name: put 'NAME:' before one")
    return chosen


def run_builds(builds: list[Build], jobs: int) -> dict[Build, Result]:
    """Measure BUILDS, but for those that fail, whose errors are printed."""
    steps = sorted(((build, unit) for build in builds
                    for unit in build.workload.units),
                   key=lambda step: -step[1].size)
    progress = common.Progress(len(steps))
    waiting = {build: len(build.workload.units) for build in builds}
    results = {}
    lock = threading.Lock()

    def take(step: tuple[Build, Unit]) -> None:
        build, unit = step
        try:
            if build in waiting:
                build.compile_unit(unit)
            with lock:
                last = waiting.get(build) == 1
                if build in waiting:
                    waiting[build] -= 1
            if last:
                results[build] = build.measure()
        except Failure as error:
            with lock:
                if waiting.pop(build, None) is not None:
                    print(f"\nbench: {error}", file=sys.stderr)
        progress.step(f"{build.config.name}: {unit.source}")

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(take, steps))
    return results


def add_times(options: argparse.Namespace,
              results: dict[Build, Result]) -> None:
    """Time the builds of each program together, with no other job running."""
    programs: dict[str, list[Build]] = {}
    for build in sorted(results, key=lambda build: build.config != STOCK):
        programs.setdefault(build.binary.name, []).append(build)
    for builds in programs.values():
        for build, times in stopwatch.time_builds(
                builds, options.placements, options.rounds).items():
            results[build].times.extend(times)


def report(options: argparse.Namespace, group: str,
           results: dict[str, tables.Results]) -> bool:
    """Print one group's tables, and return whether all outputs agree."""
    stock = results[STOCK.name]
    others = {name: r for name, r in results.items() if name != STOCK.name}
    target = options.target
    measure = ("instructions" if target.core == targets.COUNTER
               else f"modelled {options.core} cycles")
    flags = configs.base_flags(options.base, target)[len(target.flags):]
    print(f"\n== {group}: {measure}, against stock {' '.join(flags)}")
    if options.causes:
        for name, build in results.items():
            tables.print_causes(name, stock, build)
    if options.details or len(others) <= 1:
        for name, build in (others or results).items():
            tables.print_details(name, stock, build, target)
    if len(others) > 1:
        tables.print_overview(stock, others, target)
    if options.rounds:
        tables.print_times(stock, others)
    return not any(tables.fault(stock[name], build[name])
                   for build in results.values() for name in stock)


def find_tools(options: argparse.Namespace, plugin: Path | None) -> Tools:
    meter = options.meter.resolve()
    model = meter.parent.parent / "lib/tailor/meter.so"
    if not meter.exists() or not model.exists():
        raise Failure(f"{options.meter} is missing: run make")
    placements = (["--placements", str(options.placements)]
                  if options.placements and not options.rounds else [])
    return Tools(options.gcc, meter, plugin, common.digest(meter, model),
                 common.digest(plugin), ("--core", options.core, *placements))


def main() -> bool:
    options = parse_options()
    groups, chosen = choose_programs(options), choose_configs(options)
    base = configs.base_flags(options.base, options.target)
    out = options.out.resolve()
    if options.target != targets.MIPS:
        out /= targets.processor(options.gcc)
    out /= configs.folder_name(options.base)
    with contextlib.ExitStack() as stack:
        plugin = None
        if any(config.plugin_arguments is not None for config in chosen):
            plugin = stack.enter_context(
                common.snapshot(common.chosen_plugin(options)))
        tools = find_tools(options, plugin)
        for name in sorted(configs.folder_name(c.name) for c in chosen):
            stack.enter_context(common.locked(out / name, announce=True))
        workloads = [Workload(p, [] if options.is_router else units_of(p),
                              p.files())
                     for group in groups.values() for p in group]
        builds = {(config.name, w.program.name): Build(
            tools, w, config, base,
            out / configs.folder_name(config.name) / w.program.name)
            for config in chosen for w in workloads}
        results = (router.measure if options.is_router else run_builds)(
            list(builds.values()), options.jobs)
        if options.rounds:
            add_times(options, results)

    (out / "results.json").write_text(json.dumps([
        {"build": config, "program": name, **dataclasses.asdict(results[b])}
        for (config, name), b in builds.items() if b in results], indent=1))
    agree = True
    for title, group in groups.items():
        agree &= report(options, title, {
            config.name: {p.name: results.get(builds[config.name, p.name])
                          for p in group} for config in chosen})
    if options.board and agree:
        board.pack(options.board, results)
        print(f"\nOn the board, unpack {options.board} and run "
              "tailor-board/run.")
    return agree


if __name__ == "__main__":
    common.exit_with("bench", main)
