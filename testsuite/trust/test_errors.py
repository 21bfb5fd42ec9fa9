"""The plugin's arguments, and what comes of using it wrongly.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import json
import os
import re
import resource
import subprocess

from bench import common

from .harness import PluginTest

SOURCE = """
static __attribute__ ((noinline)) int g (int *p) { return *p + 1; }
int f (int *p, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += p[i] * p[i];
  return s ? g (p) + s : 0;
}
"""
PASSES = "only=unroll,calls,prolog,schedule,delay-slots"


class ErrorTest(PluginTest):
    def refuses(self, arguments: list[str], message: str) -> None:
        done = self.compile(SOURCE, arguments)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, rf"\A[^\n]*error: tailor: {message}\n\Z")

    def test_unwritable_folder(self) -> None:
        self.refuses(["report=test.c/reports"], "cannot write reports in "
                     "'test.c/reports': Not a directory")

    def test_bad_numbers(self) -> None:
        for text in "x", "-1", "1.5", "3x", "99999999999999999999999":
            self.refuses([f"bisect={text}"],
                         f"'bisect' needs a whole number .*, not '{text}'")

    def test_misspelt_names(self) -> None:
        self.refuses(["disable=shedule"],
                     r"unknown pass 'shedule'; did you mean 'schedule'\?")
        self.refuses(["verfy"],
                     r"unknown argument 'verfy'; did you mean 'verify'\?")

    def test_values(self) -> None:
        self.refuses(["report"], "'report' needs a value")
        self.refuses(["verify=yes"], "'verify' takes no value")

    def test_wrong_version(self) -> None:
        ours = common.ask(self.gcc, "-dumpfullversion")
        other = "9" * len(ours)
        image = self.plugin.read_bytes()
        self.plugin = self.folder / "tailor.so"
        self.plugin.write_bytes(
            image.replace(f"{ours}\0".encode(), f"{other}\0".encode()))
        done = self.compile(SOURCE, [])
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"built for GCC version {other}, but this is version "
                      f"{ours}", done.stderr)

    def test_report(self) -> None:
        self.assembly(SOURCE, [PASSES, "report=new/é folder"])
        [path] = (self.folder / "new/é folder").iterdir()
        report = json.loads(path.read_text())
        self.assertEqual(report["format"], 1)
        self.assertIn("f", [entry["name"] for entry in report["functions"]])

    def test_killed_while_reporting(self) -> None:
        """A limit on file size kills the compiler in mid-report."""
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

        done = subprocess.run(
            self.command(SOURCE, [PASSES, "report=out"], "-o", os.devnull),
            cwd=self.folder, capture_output=True, preexec_fn=limit)
        self.assertNotEqual(done.returncode, 0)
        self.assertEqual([*(self.folder / "out").glob("*.json")], [])
        self.assertTrue([*(self.folder / "out").iterdir()],
                        "it was killed too soon to prove anything")

    def test_no_report_after_an_error(self) -> None:
        self.compile(SOURCE + "?", ["report=out"])
        self.assertEqual([*(self.folder / "out").iterdir()], [])

    def test_bisect(self) -> None:
        def changes(*arguments: str) -> list[str]:
            text = self.compile(SOURCE, [PASSES, *arguments],
                                "-fopt-info-all").stderr
            return [line for line in text.splitlines()
                    if "optimized: tailor:" in line]

        every = changes()
        self.assertTrue(every)
        for count in range(len(every) + 1):
            self.assertEqual(changes(f"bisect={count}"), every[:count])
        labels = re.compile(r"(?<=[$.]L)\d+")
        self.assertEqual(
            labels.sub("", self.assembly(SOURCE, [PASSES, "bisect=0"])),
            labels.sub("", self.assembly(SOURCE, ["only=none"])))
        self.assertIn(every[0].split(": ")[-1].split(" (about")[0],
                      self.compile(SOURCE, [PASSES, "bisect=1"]).stderr)

    def test_help(self) -> None:
        text = self.compile("", ["help", "version"]).stderr
        for row in r"bisect=N", r"verify", r"prolog +(on|off)", r"tailor \d":
            self.assertRegex(text, rf"(?m)^ *{row}")

    def test_idle_targets_say_so(self) -> None:
        machine = common.ask(self.gcc, "-dumpmachine")
        abis: list[list[str]] = [[]]
        if machine.startswith("x86_64"):
            abis += [["-m32"], ["-mx32"]]
        for flags in abis:
            listing, version = (self.compile("", [word], *flags).stderr
                                for word in ("help", "version"))
            is_idle = not re.search(r"(?m)^ +[a-z-]+ +on ", listing)
            self.assertTrue(is_idle or not flags)
            for text in listing, version:
                self.assertEqual(is_idle, bool(re.search(
                    "No pass is on(.|\n)*-fplugin-arg-tailor-enable=", text)))

    def test_low_levels(self) -> None:
        for level in "-O0", "-Og":
            self.assertEqual(self.assembly(SOURCE, [PASSES], level),
                             self.assembly(SOURCE, ["only=none"], level))
