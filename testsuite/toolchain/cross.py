"""Builds a cross compiler for the Nintendo 64's processor, with newlib.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bench import common
from bench.common import Failure

TARGET = "mips64-elf"


class Part(NamedTuple):
    package: str
    # Where the package puts its source, under /usr/src.
    archive: str
    options: str
    # Each is made with "all-" in front, and then with "install-".
    goals: str
    # Those in the package, beside the archive, that the build needs.
    patches: tuple[str, ...] = ()


PARTS = [
    Part("binutils-source", "binutils/binutils-*.tar.*",
         "--disable-werror --disable-gprofng --disable-libctf",
         "binutils gas ld"),
    # Debian takes the manuals out of GCC, and patches its makefile to suit.
    Part("gcc-12-source", "gcc-12/gcc-*.tar.*",
         "--enable-languages=c --enable-plugin --with-arch=vr4300 "
         "--with-newlib --without-headers --without-isl --disable-lto "
         "--disable-gcov --disable-analyzer --disable-fixed-point",
         "gcc target-libgcc", ("debian/patches/gcc-gfdl-build.diff",)),
    Part("newlib-source", "newlib/newlib-*.tar.*",
         "--disable-libgloss --enable-newlib-io-long-long", "target-newlib"),
]

# The tools are used once, so it is their own build that should be quick.
SHARED_OPTIONS = [f"--target={TARGET}", "--disable-multilib", "--disable-nls",
                  "--disable-dependency-tracking", "CFLAGS=-O0",
                  "CXXFLAGS=-O0", "CFLAGS_FOR_TARGET=-O1"]


def archive_of(part: Part) -> Path:
    if archives := sorted(Path("/usr/src").glob(part.archive)):
        return archives[-1]
    raise Failure("a source is missing: install the Debian package "
                  f"{part.package}, or run ./bootstrap suites")


def install(part: Part, prefix: Path, jobs: int) -> None:
    archive = archive_of(part)
    print(f"building {archive.name} for {TARGET}", file=sys.stderr)
    work = prefix / "work"
    source, build = work / "source", work / "build"

    def run(command: Sequence[str | Path]) -> None:
        # The make that started this suite must not steer these.
        common.run(["env", "MAKEFLAGS=",
                    f"PATH={prefix}/bin:{os.environ['PATH']}", *command],
                   build)

    def configure() -> None:
        common.empty_folder(build)
        # GCC's build needs only the self-tests of its testsuite.
        common.run(["tar", "-xf", archive, "--strip-components=1",
                    "--exclude=gcc/testsuite/g*"], common.empty_folder(source))
        for patch in part.patches:
            common.run(["patch", "-p2", "-i", archive.parent / patch], source)
        run([source / "configure", f"--prefix={prefix}", *SHARED_OPTIONS,
             *part.options.split()])

    common.remembered(work / ".configured", part.package, configure)
    for verb, at_once in ("all", jobs), ("install", 1):
        run(["make", f"-j{at_once}", "MAKEINFO=true",
             *(f"{verb}-{goal}" for goal in part.goals.split())])
    shutil.rmtree(work)


def compiler(jobs: int) -> Path:
    """The toolchain's GCC.  It is kept, and a build that was cut short goes
    on from where it stopped."""
    key = common.digest(PARTS, SHARED_OPTIONS,
                        [archive_of(part).name for part in PARTS])
    prefix, _ = common.cached(f"toolchain/{key}", lambda folder: None)
    with common.locked(prefix, announce=True):
        for part in PARTS:
            common.remembered(prefix / f".{part.package}", key,
                              lambda: install(part, prefix, jobs))
    return prefix / f"bin/{TARGET}-gcc"
