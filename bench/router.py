"""A router's programs: BusyBox's applets, linked dynamically with musl.

Both are built by their own makefiles, in the way that is measured.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import dataclasses
import re
import shlex
import shutil
from pathlib import Path
from typing import Any

from . import inputs
from .build import Build, Result, lzma_size
from .common import ask, digest, empty_folder, locked, remembered, run, weigh
from .configs import FED, Config
from .debian import source_tree
from .programs import Program, workload

# Without these, an applet lacks options or runs a slower form.
FEATURES = ("SH_IS_ASH FEATURE_SH_MATH ASH_ECHO ASH_PRINTF ASH_TEST LFS "
            "ASH_OPTIMIZE_FOR_SIZE FEATURE_AWK_LIBM FEATURE_SORT_BIG")


def applet(name: str, arguments: str, size: int, *scripts: str) -> Program:
    def files() -> dict[str, bytes]:
        text = inputs.text(size)
        return {"text": text, "other": text.replace(b"7", b"8"),
                **{s: workload(s)[s] for s in scripts}}
    return Program(name, None, "", arguments=arguments, files=files)


APPLETS = [
    applet("ash", "tally.sh", 12_000, "tally.sh"),
    applet("awk", "-f report.awk text", 8000, "report.awk"),
    applet("sed", r"-E s/([a-z]+)e\b/<\1>/g text", 15_000),
    applet("grep", "-c -i -E (th|wh)[a-z]+s|[0-9]{3} text", 60_000),
    applet("sort", "-k2 text", 100_000),
    applet("diff", "text other", 100_000),
    applet("gzip", "-c text", 80_000),
    applet("sha256sum", "text", 300_000),
    applet("hexdump", "-C text", 10_000),
    applet("wc", "text", 300_000),
]


def make(folder: Path, jobs: int, *words: str | Path) -> list[Any]:
    """Run make, and return its seconds and kilobytes."""
    usage = weigh(["make", f"-j{jobs}", *words], folder)
    return [usage.seconds, usage.kilobytes]


def musl_flags(flags: list[str]) -> list[str]:
    """musl's system calls cannot be assembled as MIPS16."""
    return [flag for flag in flags if "mips16" not in flag]


def build_musl(gcc: str, folder: Path, flags: list[str],
               jobs: int) -> list[Any]:
    """Make FOLDER/lib/libc.so, and FOLDER/specs for the programs on it."""
    tree, machine = source_tree("musl"), ask(gcc, "-dumpmachine")
    run([tree / "configure", f"--target={machine}",
         f"--prefix={folder}", f"--syslibdir={folder}/lib",
         "--disable-static", f"CC={gcc}", f"CFLAGS={shlex.join(flags)}",
         f"CROSS_COMPILE={machine}-"], empty_folder(folder))
    cost = make(folder, jobs, "lib/libc.so", "install-headers")
    make(folder, jobs, "all")
    # The kernel's headers are beside those of the compiler's own C library.
    found = run([gcc, "-M", "-xc", "/dev/null", "-include", "linux/stddef.h"])
    header, = re.findall(r"(\S+)/linux/stddef.h", found.output)
    for name in "linux", "asm", "asm-generic":
        (folder / "include" / name).symlink_to(Path(header) / name)
    (folder / "specs").write_text(run(
        ["sh", tree / "tools/musl-gcc.specs.sh", folder / "include",
         folder / "lib", "/lib/libc.so"]).output)
    return cost


def build_busybox(gcc: str, folder: Path, flags: list[str],
                  jobs: int) -> list[Any]:
    """Make FOLDER/busybox_unstripped."""
    words = ["-C", str(source_tree("busybox")), f"O={empty_folder(folder)}",
             f"CROSS_COMPILE={ask(gcc, '-dumpmachine')}-",
             f"CC={shlex.join([gcc, *flags])}"]
    make(folder, jobs, *words, "allnoconfig")
    wanted = [*FEATURES.split(), *(p.name.upper() for p in APPLETS)]
    config = folder / ".config"
    config.write_text(re.sub(rf"# (CONFIG_({'|'.join(wanted)})) is not set",
                             r"\1=y", config.read_text()))
    make(folder, jobs, *words, "oldconfig")
    return make(folder, jobs, *words)


def install(build: Build, jobs: int) -> tuple[Path, dict[str, Any]]:
    """The root folder of BUILD's firmware, and its sizes and costs."""
    top, root = build.folder.parent, build.folder.parent / "root"
    wide = musl_flags(build.flags)
    key = digest(ask(build.tools.gcc, "--version"), Path(__file__), wide,
                 build.config, build.tailor_flags() and build.tools.plugin_key)
    musl = top.parent.parent / "musl" / top.name
    with locked(musl):
        first = remembered(musl / ".done", key, lambda: build_musl(
            build.tools.gcc, musl, [*wide, *build.tailor_flags()], jobs))
    second = remembered(
        top / ".busybox", digest(key, build.flags), lambda: build_busybox(
            build.tools.gcc, top / "busybox",
            [f"-specs={musl}/specs", *build.flags, *build.tailor_flags()],
            jobs))

    (empty_folder(root) / "lib").mkdir()
    files = [Path(shutil.copy(musl / "lib/libc.so", root / "lib")),
             Path(shutil.copy(top / "busybox/busybox_unstripped",
                              root / "busybox"))]
    image = b""
    for file in files:
        run([build.tools.binutil("strip"), file, "-o", top / "stripped"])
        image += (top / "stripped").read_bytes()
    return root, {
        "text": build.text_size(files), "packed": lzma_size(image),
        "seconds": first[0] + second[0], "kilobytes": max(first[1], second[1])}


def rehearse(builds: list[Build], jobs: int) -> Path:
    """The meter's feedback from the applets of BUILDS, built without it."""
    top = builds[0].folder.parent.parent / "rehearsal"
    config = Config("rehearsal", ("-g",))
    stock = [Build(b.tools, b.workload, config, b.flags, top / b.folder.name)
             for b in builds]
    measure(stock, jobs)
    run([builds[0].tools.meter, "feedback", "-o", "feedback.json",
         *(build.folder / "run.json" for build in stock)], top)
    return top / "feedback.json"


def measure(builds: list[Build], jobs: int) -> dict[Build, Result]:
    """Each applet's sizes and costs are those of the whole firmware."""
    firmwares: dict[Path, tuple[Path, dict[str, Any]]] = {}
    results = {}
    for build in builds:
        if build.folder.parent not in firmwares:
            if FED in build.config.flags:
                build.feedback_file = rehearse(
                    [b for b in builds if b.config == build.config], jobs)
            firmwares[build.folder.parent] = install(build, jobs)
        root, costs = firmwares[build.folder.parent]
        build.binary = root / "busybox"
        build.tools = dataclasses.replace(build.tools, model=(
            *build.tools.model, "--root", str(root),
            "--argv0", build.workload.program.name))
        results[build] = Result(**costs, **build.simulate())
    return results
