"""The manual covers the product, and speaks only of what exists.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import re
import subprocess

from bench.common import Failure

from .machine import GCC, SOURCE, MachineTest
from .transcripts import pages, refreshed


class PagesTest(MachineTest):
    def setUp(self) -> None:
        self.machine = self.new_machine()
        self.machine.install_build()
        self.texts = {page: page.read_text(encoding="utf-8")
                      for page in [SOURCE / "README.md", *pages()]}

    def test_readme_leads_to_a_faster_program_and_its_page(self) -> None:
        self.follow_readme(self.machine)

    def test_stale_output_and_failing_commands_are_noticed(self) -> None:
        page = "```sh\nx=1\n```\n\n```console\n$ echo $x \\\n  2\n{}\n```\n"
        self.assertEqual(refreshed(page.format("stale"), self.machine),
                         page.format("1 2"))
        with self.assertRaises(Failure):
            refreshed("```sh\nfalse\ntrue\n```\n", self.machine)

    def test_every_argument_option_and_pass_is_described(self) -> None:
        manual = "".join(self.texts.values())
        listing = self.machine.run(
            f"{GCC} -fplugin=tailor -fplugin-arg-tailor-help -S -xc -")
        arguments, passes = (
            re.findall(r"^  ([a-z][a-z-]+)", part, re.MULTILINE)
            for part in listing.split("Passes,"))
        self.assertIn("bisect", arguments)
        self.assertIn("prolog", passes)
        for name in arguments:
            self.assertTrue(re.search(f"`{name}[=`]", manual), name)
        for name in passes:
            with self.subTest(name):
                self.assertIn(f"[`{name}`](",
                              self.texts[SOURCE / "doc/arguments.md"])
                if (SOURCE / f"doc/{name}.md" not in self.texts
                        and f"`{name}`" not in
                        self.texts[SOURCE / "doc/safeguards.md"]):
                    text = self.texts[SOURCE / f"doc/passes/{name}.md"]
                    self.assertIn(f"side-by-side {name} ", text)
                    self.assertRegex(text, r"\n## (Paper|Background)\n")
        for name in re.findall(r"^    ([a-z-]+) ", listing, re.MULTILINE):
            self.assertIn(f"`{name}`", self.texts[SOURCE / "doc/arguments.md"])
        for tool in ("meter", "report", "diffenc"):
            man = (SOURCE / f"doc/tailor-{tool}.1").read_text()
            for option in re.findall(
                    r"--\w+", self.machine.run(f"tailor-{tool} --help")):
                self.assertIn(option, man.replace("\\-", "-"), tool)

    def test_links_and_paths_lead_somewhere(self) -> None:
        for page, text in self.texts.items():
            for link in re.findall(r"\]\(([^):#]+\.md)", text):
                self.assertTrue((page.parent / link).exists(), (page, link))
            for path in re.findall(
                    r"(?<![\w/=])(?:doc|testsuite|tools|plugin|include)"
                    r"/[a-z/-]+\.[a-z]+", text):
                self.assertTrue((SOURCE / path).exists(), (page, path))
        for page in (SOURCE / "doc").glob("*.md"):
            self.assertIn(f"doc/{page.name}", self.texts[SOURCE / "README.md"])

    def test_make_has_the_goals_that_are_named(self) -> None:
        rules = subprocess.run(
            ["make", "-qp", "always"], capture_output=True, errors="replace",
            env={**os.environ, "MAKEFLAGS": ""}).stdout
        goals = re.findall(r"^([\w-]+):", rules, re.MULTILINE)
        for page, text in self.texts.items():
            for goal in re.findall(
                    r"(?:`|^    (?:sudo )?)make (?:-j\d )?([a-z][\w-]+)", text,
                    re.MULTILINE):
                self.assertTrue(goal in goals, (page, goal))
