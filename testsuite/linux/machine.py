"""Boots a kernel on an emulated Malta board, and reads its console.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bench import common
from outside.suite import attempt

BOOT_SECONDS = 60
FILES = """\
dir /dev 755 0 0
nod /dev/console 600 0 0 c 5 1
dir /proc 755 0 0
file /init init 755 0 0
"""

# Time is counted in insns, so that a busy host changes nothing.  QEMU may
# then never wake a waiting processor, so the kernel is told not to wait.
QEMU = ["qemu-system-mipsel", "-M", "malta", "-cpu", "24Kf", "-m", "64",
        "-nodefaults", "-nic", "none", "-display", "none", "-no-reboot",
        "-icount", "shift=2,sleep=off", "-serial", "stdio"]

TASK = re.compile(r"task:(\S+)\s+state:.* pid:(\d+)")
FRAME = re.compile(r"\[<[0-9a-f]+>\] ([\w.]+)\+0x")
TROUBLE = re.compile(r"Oops|BUG|WARNING|Kernel panic|Unhandled|Can't analyze")


class Console(NamedTuple):
    # What the programs printed, and the kernel's complaints.
    output: list[str]
    # For each task, the functions on its stack, innermost first.
    traces: dict[str, list[str]]


def read_console(text: str) -> Console:
    console = Console([], {})
    trace: list[str] = []
    for line in text.splitlines():
        if line.startswith("init: ") or TROUBLE.search(line):
            console.output.append(line)
        elif task := TASK.search(line):
            trace = console.traces[f"{task[1]} ({task[2]})"] = []
        elif frame := FRAME.search(line):
            # GCC names its copies of f "f.part.0", "f.isra.0" and so on.
            trace.append(frame[1].partition(".")[0])
    return console


def make_initramfs(compiler: Sequence[str], kernel: Path, folder: Path,
                   more: Sequence[str] = ()) -> Path:
    """Pack init.c into FOLDER, with a tool from the build in KERNEL.  MORE
    are further lines of that tool's list of files."""
    common.run([*compiler, Path(__file__).with_name("init.c"), "-o", "init"],
               folder)
    (folder / "files").write_text(FILES + "".join(f"{m}\n" for m in more))
    common.run(["sh", "-c", '"$0" files >initramfs',
                kernel / "usr/gen_init_cpio"], folder)
    return folder / "initramfs"


def boot(kernel: Path, initramfs: Path, log: Path, words: str = "") -> Console:
    """Run the vmlinux in the folder KERNEL, keeping its console in LOG.
    WORDS end its command line."""
    common.require(QEMU[0], "qemu-system-mips")
    ran = attempt([*QEMU, "-kernel", kernel / "vmlinux", "-initrd", initramfs,
                   "-append", f"console=ttyS0 panic=-1 nowait {words}"],
                  log.parent, BOOT_SECONDS)
    log.write_text(ran.output + ran.errors)
    return read_console(ran.output)
