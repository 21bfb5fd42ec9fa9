"""tailor, installed in each way, and run after its sources have gone.

Each test builds tailor afresh, and installs it for a copy of the compiler.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import shlex
import shutil
from pathlib import Path

from bench.common import Failure
from manual.machine import GCC, SOURCE, TARGET, Machine, MachineTest


def files_in(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file()}


class PackageTest(MachineTest):
    def test_package_runs_the_main_job(self) -> None:
        package, = Path("build/deb").resolve().glob("tailor_*.deb")
        machine = self.new_machine()
        with self.assertRaisesRegex(Failure, "inaccessible plugin file"):
            self.follow_readme(machine)
        machine.run(f"dpkg-deb -x {shlex.quote(str(package))} ..")
        self.follow_readme(machine)
        self.assertRegex(
            machine.run(f"dpkg-deb -f {shlex.quote(str(package))} Depends"),
            rf"gcc-12-{TARGET} \(<< 12\.")
        self.assertIn("With prolog", machine.run(
            "cd ../usr/share/doc/tailor/examples\n"
            "./side-by-side prolog passes/prolog.c"))
        self.assertIn("likely", machine.run(
            f"{GCC} -O2 -fplugin=tailor -fplugin-arg-tailor-only=alias "
            "-fplugin-arg-tailor-alias-measure=1 -c prog.c\n"
            f"{GCC} -O2 -static prog.o -o probed "
            "../usr/share/doc/tailor/examples/alias-probe.c\n"
            "qemu-mipsel probed"))
        self.assertTrue(
            (machine.prefix / "share/man/man7/tailor.7.gz").exists())


class CloneTest(MachineTest):
    def clone(self, machine: Machine) -> None:
        machine.run(f"git clone {shlex.quote(SOURCE.as_uri())} 'tailor é'")

    def test_clone_with_a_toolchain_of_its_own(self) -> None:
        machine = self.new_machine("my sdk é")
        self.clone(machine)
        before = files_in(machine.prefix)
        prefix = shlex.quote(str(machine.prefix))
        # Only the compiler's path is given: its folder is not in PATH.
        build = f"PATH={shlex.quote(os.environ['PATH'])}; cd 'tailor é'\n"
        output = machine.run(
            f"{build}autoconf; mkdir out; cd out\n"
            f"../configure --prefix={prefix} CXXFLAGS=-O0 "
            f"--with-target-gcc={prefix}/bin/{GCC}\n"
            f"make -j{os.environ['TAILOR_JOBS']} all demo\n"
            "make install install-in-prefix")
        self.assertIn("give -iplugindir=", output)
        self.assertTrue(
            (machine.prefix / f"lib/tailor/{TARGET}/tailor.so").exists())
        machine.run(f"{build}make -C out uninstall uninstall-in-prefix")
        self.assertEqual(files_in(machine.prefix), before)

        # An upgrade of the compiler calls for a new plugin.
        self.assertNotIn("PCH", machine.run(f"{build}make -C out install"))
        headers = machine.plugins / "include"
        system_headers = headers.readlink()
        headers.unlink()
        shutil.copytree(system_headers, headers)
        with open(headers / "plugin-version.h", "a") as version:
            version.write("/* Upgraded.  */\n")
        self.assertIn("PCH", machine.run(
            f"{build}make -C out build/{TARGET}/pch/tailor/gcc.h.gch"))

        shutil.rmtree(machine.home / "tailor é")
        self.assertIn("tailor: prolog:", machine.run(
            f"{GCC} -O2 -S -fopt-info-optimized-optall -fplugin=tailor "
            f'-iplugindir="$({GCC} -print-file-name=plugin)" '
            "doc/examples/passes/prolog.c"))
        # With no space in its path, GCC finds the plugin unaided.
        moved = machine.prefix.rename(machine.prefix.with_name("sdk"))
        machine.environment["PATH"] = f"{moved}/bin:{os.environ['PATH']}"
        self.follow_readme(machine)

    def test_configure_explains_what_it_cannot_use(self) -> None:
        machine = self.new_machine()
        self.clone(machine)
        shutil.rmtree(machine.plugins)
        for compilers, complaint in (
                (GCC, "has no plugin headers"),
                ("/absent/gcc", "cannot run /absent/gcc"),
                ("vax-linux-gnu-gcc", "Debian package gcc-vax-linux-gnu"),
                ("gcc,gcc", "two compilers target"),
                ("", "needs the name of a compiler")):
            with self.assertRaisesRegex(Failure, complaint):
                machine.run("cd 'tailor é'; autoconf\n"
                            f"./configure --with-target-gcc={compilers}")
