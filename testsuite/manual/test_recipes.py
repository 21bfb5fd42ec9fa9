"""The recipes of doc/build-systems.md, taken from the page itself.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import itertools
import re

from bench.common import require

from .machine import GCC, MachineTest
from .transcripts import BLOCK, RECIPES

# Where each recipe leaves the program.
PROGRAMS = {"Make": "blur", "Autotools": "with-autotools/blur",
            "CMake": "with-cmake/blur", "Meson": "with-meson/blur"}
REPORT = 'FLAGS="$FLAGS -fplugin-arg-tailor-report=$PWD/reports"\n'


def blocks(heading: str) -> list[str]:
    text = RECIPES.read_text(encoding="utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [block[2] for block in BLOCK.finditer(section)]


class RecipesTest(MachineTest):
    def setUp(self) -> None:
        for program, package in (("automake", "automake"), ("cmake", "cmake"),
                                 ("meson", "meson"), ("ccache", "ccache")):
            require(program, package)
        self.machine = self.new_machine()
        self.machine.install_build()
        self.project = self.machine.home / "doc/examples/project"

    def shell(self, *parts: str) -> str:
        return self.machine.run("".join([*blocks("The flags"), *parts]))

    def test_each_system_plain_with_lto_and_with_a_profile(self) -> None:
        generate, train, use = blocks("With a profile")
        for (system, program), lto, profile in itertools.product(
                PROGRAMS.items(), (False, True), (False, True)):
            with self.subTest(system, lto=lto, profile=profile):
                self.machine.clear_home()
                recipe, = blocks(system)
                steps = blocks("With -flto") if lto else []
                if profile:
                    steps += [generate, recipe,
                              train.replace("./blur", program), use]
                output = self.shell(
                    "$GCC -O2 -mtune=24kc -static *.c -o stock\n", *steps,
                    REPORT, recipe, f"tailor-meter compare stock {program}\n",
                    "tailor-report --top 99 reports\n")
                self.assert_faster(output)
                self.assertNotIn("missing-profile", output)
                self.assertRegex(output, r" (blur|main)\S* \(\w+\.c:\d+\)")
                self.assertEqual("calls in the profile" in output, profile)
                self.assertEqual(
                    lto, any(self.project.glob("reports/*ltrans*")))

    def build(self, settings: str, *steps: str) -> dict[str, bytes]:
        """Make the project afresh, and return its objects and program."""
        self.shell(*steps, f'make -B CC=$GCC CFLAGS="$FLAGS" '
                           f'LDFLAGS="$FLAGS" {settings}\n')
        return self.products()

    def products(self) -> dict[str, bytes]:
        return {name: (self.project / name).read_bytes()
                for name in ("main.o", "draw.o", "blur.o", "blur")}

    def test_parallel_make_gives_the_same_objects_and_reports(self) -> None:
        def reports() -> dict[str, bytes]:
            return {path.name: path.read_bytes()
                    for path in (self.project / "reports").iterdir()}

        serial, first = self.build("-j1", REPORT), reports()
        self.assertEqual(len(first), 3)
        self.shell("rm -r reports\n")
        self.assertTrue(self.build("-j8", REPORT) == serial)
        self.assertTrue(reports() == first)
        self.assertTrue(self.build("-j8") == serial)
        self.assertFalse(self.build("CFLAGS='-O2 -mtune=24kc'") == serial)

    def test_parallel_lto_gives_the_same_program(self) -> None:
        programs, reports = set(), set()
        for jobs in (1, 4):
            programs.add(self.build(
                f"-j{jobs}", REPORT, f'FLAGS="$FLAGS -flto={jobs} -fno-inline '
                                     '-flto-partition=1to1"\n')["blur"])
            # A new link replaces the reports of the last.
            reports.add(len(list(self.project.glob("reports/*ltrans*"))))
        self.assertEqual((len(programs), reports), (1, {3}))

    def test_ccache_hits_until_the_plugin_changes(self) -> None:
        def hits() -> int:
            output = self.shell("ccache --zero-stats\n", *blocks("ccache"),
                                "ccache --print-stats\n")
            self.assertTrue(self.products() == uncached)
            return sum(map(int, re.findall(
                r"^(?:direct|preprocessed)_cache_hit\t(\d+)", output,
                re.MULTILINE)))

        self.shell(*blocks("Make"))
        uncached = self.products()
        self.assertEqual([hits(), hits()], [0, 3])
        with open(self.machine.plugins / "tailor.so", "ab") as plugin:
            plugin.write(b"changed")
        self.assertEqual([hits(), hits()], [0, 3])
        self.assertIn(str(self.machine.prefix),
                      self.machine.run(f"{GCC} -print-file-name=plugin"))
