"""A user's machine in a folder: a compiler of its own, and a shell.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from bench.common import Failure, ask

SOURCE = Path(__file__).resolve().parents[2]
TARGET = "mipsel-linux-gnu"
# The compiler that the manual is written for.
GCC = f"{TARGET}-gcc-12"


def copy_toolchain(prefix: Path) -> Path:
    """Lay Debian's GCC out again in PREFIX, and return its plugin folder.

    GCC finds its parts from where its driver is, so the copy has plugins of
    its own.  The other parts are links.
    """
    driver = Path(shutil.which(GCC) or GCC).resolve()
    old_prefix = driver.parents[1]
    parts = Path(ask(GCC, "-print-libgcc-file-name")).resolve().parent
    new_parts = prefix / parts.relative_to(old_prefix)
    for folder in (prefix / "bin", new_parts / "plugin"):
        folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(driver, prefix / "bin" / GCC)
    (prefix / TARGET).symlink_to(old_prefix / TARGET)
    for part in parts.iterdir():
        if part.name != "plugin":
            (new_parts / part.name).symlink_to(part)
    (new_parts / "plugin/include").symlink_to(parts / "plugin/include")
    return new_parts / "plugin"


class Machine:
    """Commands run in HOME, and look in PREFIX/bin first."""

    def __init__(self, folder: Path, prefix: str = "usr") -> None:
        self.home = folder / "home"
        self.prefix = folder / prefix
        self.plugins = copy_toolchain(self.prefix)
        self.environment = {
            "PATH": f"{self.prefix}/bin:{os.environ['PATH']}",
            "HOME": str(self.home), "LC_ALL": "C"}
        self.clear_home()

    def clear_home(self) -> None:
        """Leave only the examples there, where a checkout has them."""
        shutil.rmtree(self.home, ignore_errors=True)
        for name in ("doc/examples", "runtime"):
            shutil.copytree(SOURCE / name, self.home / name)

    def install_build(self) -> None:
        """Put in what has been built under the current folder."""
        shutil.copy(f"build/{TARGET}/tailor.so", self.plugins)
        for program in Path("build/bin").glob("tailor-*"):
            (self.prefix / "bin" / program.name).symlink_to(program.resolve())

    def run(self, script: str) -> str:
        """All that SCRIPT prints.  Each of its commands must succeed."""
        done = subprocess.run(
            ["sh", "-ec", script], cwd=self.home, env=self.environment,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
        if done.returncode != 0:
            raise Failure(f"this failed:\n{script}\n{done.stdout[-3000:]}")
        return done.stdout


class MachineTest(unittest.TestCase):
    def new_machine(self, prefix: str = "usr") -> Machine:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        return Machine(Path(folder), prefix)

    def assert_faster(self, comparison: str) -> None:
        """Check the output of "tailor-meter compare"."""
        self.assertIn("Both print the same", comparison)
        ratio = comparison.split("modelled cycles: ")[1].split("x")[0]
        self.assertGreater(float(ratio), 1.05, comparison)

    def follow_readme(self, machine: Machine) -> None:
        """Do what the README says to do once tailor is installed."""
        commands = [
            line for line in (SOURCE / "README.md").read_text().splitlines()
            if line.startswith((f"    {GCC}", "    tailor-", "        -f"))]
        shutil.copy(SOURCE / "doc/examples/demo.c", machine.home / "prog.c")
        output = machine.run("\n".join(commands))
        self.assert_faster(output)
        self.assertRegex(output, r"Gain by function.*\n.*\(prog\.c:\d+\)")
        self.assertIn("struct buffer *b",
                      (machine.home / "report.html").read_text())
