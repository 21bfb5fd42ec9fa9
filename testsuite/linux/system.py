"""Boots Linux, musl and BusyBox, all from tailor, against a stock system.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
import shlex
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from bench import common, configs, router
from bench.build import lzma_size
from bench.common import Failure
from outside.suite import Suite, add_list_option, make_parser

from . import kernel, machine
from .__main__ import console_faults
from .machine import Console

LIBRARY_TEST = Path(__file__).with_name("library.c")

PARTS = ["kernel", "musl", "busybox"]
# The benchmark's name for the flags of each.
MODES = {"mips32": "router", "mips16": "router-mips16"}
# The kernel chooses its own level and ABI.
KERNEL_FLAGS = ["-mtune=24kc", "-fno-caller-saves"]

# The shell is the first process, and init.c takes its place at the end.
SCRIPT = """\
export PATH=/bin
workload() {{
  cd "/data/$1"
  "$@" >output 2>&1
  echo "init: $1: exit $?, $(wc -c <output) bytes, $(sha256sum <output)"
}}
{workloads}
library
echo "init: library: exit $?"
exec /init
"""
# diff exits with 1.
WORKED = re.compile(r"init: (\w+): exit [01], [1-9]")

Builder = Callable[[str, Path, list[str], int], object]


class System(NamedTuple):
    # The folders of the three builds.
    kernel: Path
    musl: Path
    busybox: Path
    # The command that builds a program for it.
    compiler: list[str]


def build_kernel(gcc: str, folder: Path, flags: list[str], jobs: int) -> None:
    kernel.build(common.empty_folder(folder), gcc, flags, jobs)


def build_system(suite: Suite, mode: str, extra: list[str],
                 tailored: list[str]) -> System:
    """The parts in TAILORED are tailor's, and the others are kept in the
    cache.  The flags in EXTRA are for all."""
    gcc, jobs = suite.gcc, suite.options.jobs

    def own(part: str) -> list[str]:
        return suite.tailor_flags if part in tailored else []

    def build(part: str, name: str, builder: Builder, flags: list[str],
              *inputs: object) -> Path:
        def fill(folder: Path) -> None:
            if part != "kernel":
                print(f"building {folder}", file=sys.stderr)
            builder(gcc, folder, [*flags, *own(part)], jobs)

        key = common.digest(common.ask(gcc, "--version"), flags, own(part),
                            *inputs)
        if part not in tailored:
            return common.cached(f"system/{name}-{key}", fill)[0]
        folder = suite.out / name
        common.remembered(folder / ".done", key, lambda: fill(folder))
        return folder

    flags = [*KERNEL_FLAGS, *extra]
    linux = (build("kernel", "kernel", build_kernel, flags, kernel.CONFIG,
                   kernel.unpack_source().name) if "kernel" in tailored
             else kernel.stock_build(gcc, flags, jobs))
    flags = [*configs.base_flags(MODES[mode]), *extra]
    recipe = Path(router.__file__)
    musl = build("musl", "musl", router.build_musl, router.musl_flags(flags),
                 recipe)
    flags = [f"-specs={musl}/specs", *flags]
    busybox = build("busybox", f"busybox-{mode}", router.build_busybox, flags,
                    recipe, musl / ".done")
    return System(linux, musl, busybox, [gcc, *flags, *own("busybox")])


def lay_out(system: System, folder: Path) -> Iterator[str]:
    """Put SYSTEM's files in FOLDER, and list them for the initramfs."""
    def file(name: str, contents: bytes) -> str:
        source = name.replace("/", "_")
        (folder / source).write_bytes(contents)
        return f"file {name} {source} 755 0 0"

    for name in "bin", "lib", "data":
        yield f"dir /{name} 755 0 0"
    yield file("/lib/libc.so", (system.musl / "lib/libc.so").read_bytes())
    yield file("/bin/busybox",
               (system.busybox / "busybox_unstripped").read_bytes())
    # GCC must leave the work to the library.
    common.run([*system.compiler, "-fno-builtin", LIBRARY_TEST,
                "-o", "library"], folder)
    yield "file /bin/library library 755 0 0"
    for applet in router.APPLETS:
        yield f"slink /bin/{applet.name} busybox 777 0 0"
        yield f"dir /data/{applet.name} 755 0 0"
        for name, contents in applet.files().items():
            yield file(f"/data/{applet.name}/{name}", contents)
    yield file("/start", SCRIPT.format(workloads="\n".join(
        shlex.join(["workload", applet.name, *applet.arguments.split()])
        for applet in router.APPLETS)).encode())


def boot(system: System, folder: Path) -> Console:
    files = [*lay_out(system, common.empty_folder(folder))]
    initramfs = machine.make_initramfs(system.compiler, system.kernel, folder,
                                       files)
    return machine.boot(system.kernel, initramfs, folder / "console.log",
                        "rdinit=/bin/ash -- /start")


def did_all_work(console: Console) -> bool:
    worked = [found[1] for line in console.output
              if (found := WORKED.match(line))]
    return (worked == [applet.name for applet in router.APPLETS]
            and {"init: library: exit 0", "init: done"} <= {*console.output})


def images(suite: Suite, system: System) -> Iterator[bytes]:
    """What the flash would hold of each of the PARTS."""
    objcopy = common.ask(suite.gcc, "-print-prog-name=objcopy")
    for option, file in (("-Obinary", system.kernel / "vmlinux"),
                         ("-S", system.musl / "lib/libc.so"),
                         ("-S", system.busybox / "busybox_unstripped")):
        common.run([objcopy, option, file, suite.out / "image"])
        yield (suite.out / "image").read_bytes()


def print_sizes(suite: Suite, stock: System, tailor: System) -> None:
    def columns(old: int, new: int) -> str:
        return f"{old:>12,}{new:>11,}{new / old - 1:>+8.1%}"

    print(f"  {'bytes':8}{'stock':>12}{'tailor':>11}{'':8}"
          f"{'stock, LZMA':>12}{'tailor':>11}")
    for part, old, new in zip(PARTS, images(suite, stock),
                              images(suite, tailor)):
        print(f"  {part:8}{columns(len(old), len(new))}"
              f"{columns(lzma_size(old), lzma_size(new))}", flush=True)


def check(suite: Suite, mode: str, extra: list[str]) -> bool:
    folder = suite.out / configs.folder_name(" ".join([mode, *extra]))
    stock = build_system(suite, mode, extra, [])
    expected = boot(stock, folder / "stock")
    if not did_all_work(expected):
        raise Failure(f"the stock system fails: see {folder}/stock")
    try:
        tailor = build_system(suite, mode, extra, suite.options.parts)
        found = boot(tailor, folder / "tailor")
    except Failure as error:
        faults = [f"it does not compile: {error}"]
    else:
        faults = [*console_faults(expected, found)]
        print(f"{mode}: {len(found.output)} lines of output, and "
              f"{len(found.traces)} traces")
        print_sizes(suite, stock, tailor)
    for fault in faults:
        print(f"\nDIFFERENT: {fault}")
    print(f"{suite.name}: {len(faults)} DIFFERENT; see {folder}", flush=True)
    return not faults


def main() -> bool:
    parser = make_parser("check-system", __doc__)
    add_list_option(parser, "mode", [*MODES])
    add_list_option(parser, "part", PARTS)
    options = parser.parse_args()
    if options.only or options.slice or not options.modes:
        parser.error("choose the tests with --modes")
    if not common.ask(options.gcc, "-dumpmachine").startswith("mipsel-"):
        parser.error("the compiler must be for mipsel")
    suite = Suite(parser.prog, options)
    with common.locked(suite.out, announce=True):
        return all([check(suite, mode, flags)
                    for flags in options.flags or [[]]
                    for mode in options.modes])


if __name__ == "__main__":
    common.exit_with("check-system", main)
